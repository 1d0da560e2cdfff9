"""Whether a note in a docstring or on a page retires the very thing that it stands beside."""

from __future__ import annotations

import re

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project, stored_query
from truedoc.text.deprecation import successors_in
from truedoc.vocabulary.lookups import matches_in_core, occurs

_FEWEST_PLACES_THAT_TEACH = 3


def note_grounds(project: Project, name: str, note: str) -> Grounds:
    """The grounds for taking `name` to be deprecated, where the code gives no warning and only this note says so."""
    grounds = CERTAIN.doubted("referent", "a note may be about an old name or one way of using it")
    successors = successors_in(note)
    if any(name in each.split(".") for each in successors):
        return grounds
    successor = next((each for each in successors if occurs(project, each.rpartition(".")[2])), None)
    if successor and _is_in_good_standing(project, name):
        return grounds.doubted("model", "the guides teach it in several places, and the project's own code calls it")
    return grounds.witnessed("source", successor and f"it names `{successor}` as the successor")


@stored_query
def _is_in_good_standing(project: Project, name: str) -> bool:
    """Whether the project's own code calls it, and its current pages do so several times."""
    word = re.escape(name)
    call = rf"{word}(?<!\w{word})(?<!def {word})(?<!class {word})\("
    if not any(matches_in_core(project, name, call)):
        return False
    sources = filter(None, (project.source(path) for path in text_pages(project) if not is_marked_past(project, path)))
    return sum(len(re.findall(call, each.text)) for each in sources) >= _FEWEST_PLACES_THAT_TEACH
