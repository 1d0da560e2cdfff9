"""An example imports a module or a name that the package doesn't have.

The reader gets an `ImportError` on the first line that they copy. The finding suggests a near name, or says where the
name lives if the package has it elsewhere. With `--python`, imports from installed packages are checked too.

Wrong:

    -- shop/__init__.py --
    def price(sku): ...
    -- README.md --
    ```python
    from shop import prices
    ```

Right:

    -- README.md --
    ```python
    from shop import price
    ```

It is `proved`, with two exceptions.

The package may have a name such as `app` or `utils`, which the reader's project may have too. It is then `likely` if
the name is a slip, git shows its removal, or the other imports from that package hold.

Something unseen may supply the name. It needs a slip or git's record where:

- the project's own code imports it too;
- the module calls a helper that sets names through the caller's frame or `sys.modules`;
- the package is a folder with no module in it;
- the project requires another distribution of the package's name, or the page installs `shop-redis` for `shop.redis`;
- the module lacks most of the many names that the page asks of it.

It is only `possible` under `except ImportError`, where any part of the import is a stand-in such as `my_plugin`, where
the page shows it as a mistake or the old way, and where another block of the page defines or exports the name.

It stays silent on packages whose source isn't known, on modules that compute their names, on compiled and generated
modules, on a name that the module hands to such a helper, and on a module that the page has the reader create.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.other_languages import blocks_in_other_languages
from truedoc.examples.page import example_uses
from truedoc.findings import Outcome, Unverified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import verdict

RULE = Rule("error", "code", needs=("code_blocks", "includes"), skips_history=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use in example_uses(project, document).names:
        if use.kind in ("module", "import"):
            yield verdict(project, document, use, "ImportError", "ModuleNotFoundError")
    for block, language in blocks_in_other_languages(project, document):
        yield Unverified(
            block.code.strip().lines()[0].location(), f"examples in {language} aren't read", is_fallback=True
        )
