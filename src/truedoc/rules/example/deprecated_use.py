"""An example or a link offers a deprecated name, argument, option or config key without saying so.

Readers build on what is about to go. It is proved by a mark in the code: `@deprecated`, the project's own decorator, a
`warnings.warn` that always runs, or a deprecated option or schema key; or by the label on an option's or a key's entry.

A note on a Python name, in its docstring or the reference, may be about an old name or one way of using it. Without a
mark in the code, it is `likely` only where it names another thing as the successor. Even then it is `possible` where
the guides call the thing in several places and the project's own code calls it too.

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
page shows it as the old way, where a comment on its line names the successor, or in the docstring of the module that
defines it. It is `possible` too where a whole feature seems to be going: the notice names another deprecated class, or
a docstring uses something of its own package that has no notice at all. So it is in an example script, unless
`example-scripts` names it: such a file is often kept to show or test the old feature.

A cross-reference to what the code marks is `likely` where the text offers it: in a "See also" box, or after words such
as "use" and "for example".

It stays silent where the example's section, or any sentence of the page that names the thing, speaks of deprecation;
in the docstring of what is deprecated; on a warning that only some values set off; on a `deprecated` note that is
about one parameter or member, or stands in the entry of an alias; and on other mentions in prose.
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
