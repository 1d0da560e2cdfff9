"""An example teaches a deprecated name, argument, option or config key without saying so.

Readers build on what is about to go. The evidence for this warning is a mark in the code (`@deprecated`, the project's
own decorator, a `warnings.warn` that always runs, a deprecated option or schema key), or the "deprecated" with which a
docstring or the reference itself labels the thing.

Wrong:

    -- shop/__init__.py --
    import warnings

    def price(sku): ...

    def cost(sku):
        warnings.warn("cost() is deprecated; use price()", DeprecationWarning)
        return price(sku)
    -- README.md --
    ```python
    from shop import cost

    cost("tea")
    ```

Right:

    -- README.md --
    ```python
    from shop import price

    price("tea")
    ```

It is `likely` where the example takes the name from an earlier block or without an import, and `possible` where the
page shows it as the old way, or in the docstring of the module that defines it. It is `possible` too where a whole
feature seems to be going: the notice names another deprecated class, or a docstring uses something of its own package
that has no notice at all.

It stays silent where the example's section, or any sentence of the page that names the thing, speaks of deprecation;
in the docstring of what is deprecated; on a warning that only some values set off; on a `deprecated` note that is
about one parameter or member; and on mentions in prose.
"""

from collections.abc import Iterator

from truedoc.deprecation.uses import deprecated_in_examples
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("warning", "code", needs=("code_blocks", "includes"), skips_history=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use, grounds in deprecated_in_examples(project, document):
        if not use.is_admitted:
            related = (Related(use.mark.location, "deprecated here"),)
            yield Problem(use.location, f"{use.title} is deprecated", use.title, use.notice, related, grounds=grounds)
