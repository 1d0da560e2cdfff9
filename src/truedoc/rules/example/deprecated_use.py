"""An example or a link offers a deprecated name, argument, option or config key without saying so.

Readers build on what is about to go.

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

It is `proved` by a mark in the code: `@deprecated`, the project's own decorator, a `warnings.warn` that always runs, or
a deprecated option or schema key. The label on an option's or a key's entry proves it too. It is `likely` where:

- the example takes the name from an earlier block, or without an import;
- the text offers a cross-reference to it: in a "See also" box, or after words such as "use" and "see";
- only a note in the docstring or the reference deprecates a Python name, and it names another thing as the successor.
  Any other note may be about an old name, or one way of using it.

It is only `possible` where:

- the page shows it as the old way, or a comment on its line names the successor;
- it stands in the docstring of the module that defines it;
- a cross-reference only names it as an example, or stands in that module, and its sentence doesn't say to use it;
- a whole feature seems to be going: the notice names another deprecated class, or a docstring uses something of its own
  package that has no notice at all;
- only a note deprecates it, while the guides call it in several places and the project's own code calls it too;
- it stands in an example script that `example-scripts` doesn't name, which is often kept to show the old feature.

It stays silent on:

- an example whose section, or any sentence of the page that names the thing, speaks of deprecation;
- the docstring of what is deprecated, and other mentions in prose;
- a warning that only some values set off;
- a `deprecated` note that is about one parameter or member, or stands in the entry of an alias.
"""

from collections.abc import Iterator

from truedoc.config.patterns import matches
from truedoc.deprecation.pointers import deprecated_in_links
from truedoc.deprecation.uses import deprecated_in_examples
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("warning", "code", needs=("code_blocks", "includes", "references"), skips_history=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    is_unnamed_script = document.page.kind == "script" and not matches(project.config.example_scripts, document.path)
    doubt = "a script that still runs may keep it on purpose" if is_unnamed_script else None
    links = [(each, each.grounds) for each in deprecated_in_links(project, document)]
    for use, grounds in (*deprecated_in_examples(project, document), *links):
        if not use.is_admitted:
            related = (Related(use.mark.location, "deprecated here"),)
            message = f"{use.title} is deprecated"
            yield Problem(
                use.location, message, use.title, use.notice, related, grounds=grounds.doubted("context", doubt)
            )
