"""Whether a project writes its docstrings with Sphinx's fields, or with Google's or NumPy's sections."""

from __future__ import annotations

from collections import Counter

from truedoc.python.survey import own_module_files
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.text.regex import regex

_SIGNS = {
    "field": regex(r"\n[ \t]+:(?:param|returns?)\b"),
    "section": regex(r"\n[ \t]+(?:Args|Parameters|Returns):?\r?\n"),
}
_FEWEST_MODULES_OF_A_STYLE = 10
_LEAST_LEAD_OF_A_STYLE = 4
"""The project's style is in at least this many times as many modules as a foreign one."""


@stored_query
def is_foreign_style(project: Project, construct: str) -> bool:
    """Whether few modules use this construct, `field` or `section`, and many use the other."""
    by_module = ask_each(project, _constructs_in, own_module_files(project))
    counts = Counter(each for constructs in by_module.values() for each in constructs)
    others = counts.total() - counts[construct]
    return others >= max(_FEWEST_MODULES_OF_A_STYLE, _LEAST_LEAD_OF_A_STYLE * counts[construct])


@stored_query
def _constructs_in(project: Project, path: str) -> tuple[str, ...]:
    source = project.source(path)
    return tuple(construct for construct, sign in _SIGNS.items() if source and sign.search(source.text))
