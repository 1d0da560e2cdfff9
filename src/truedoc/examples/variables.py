"""Whether the docs use a module's name for a variable, as they do with `kiln = Kiln()`."""

from __future__ import annotations

import re

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.evidence.lookup import Missing
from truedoc.python.attributes import attribute
from truedoc.python.instances import instances_named_after
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Instance, PyClass, PyModule
from truedoc.queries.project import Project, stored_query

_MOST_MAKERS = 10


def instance_in_the_docs(project: Project, module: PyModule, name: str, member: str) -> Instance | None:
    """The instance that a variable `name` may hold, whose class may have the member.

    The class is either named like the module, or is one that some page calls to make such a variable.
    """
    shown = [symbol for maker in makers_of(project, name) for _, symbol in homes_of(project, maker)]
    instances = [*instances_named_after(project, module), *(Instance(cls) for cls in shown if isinstance(cls, PyClass))]
    return next((each for each in instances if not isinstance(attribute(project, each, member), Missing)), None)


@stored_query
def makers_of(project: Project, name: str) -> list[str]:
    """What any page calls to make a variable of this name: `Kiln` for `kiln = pottery.Kiln(3)`."""
    # The name comes first so that the search is fast. What is before it must be the start of a statement.
    assignment = re.compile(rf"{re.escape(name)} = (?:await )?(?:\w{{1,80}}\.){{0,9}}(\w{{1,80}})\(")
    makers: dict[str, None] = {}
    for path in checked_files(project):
        page = page_at(project, path)
        source = project.source(path) if page and page.kind != "module" else None
        text = source.text if source else ""
        for match in assignment.finditer(text):
            if text[match.start() - 1 : match.start()] in ("", "\n", " ", "\t", '"'):
                makers[match[1]] = None
    return list(makers)[:_MOST_MAKERS]
