"""The words that a change takes out of the code, each with its kind and its edit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.changes.vanishing.difference import KINDS, difference
from truedoc.changes.vanishing.model import PYTHON_NAMES, Kind, Spelling, Vanished
from truedoc.changes.vanishing.openness import may_work_without_it, owner_of
from truedoc.changes.vanishing.ownership import (
    has_left_for_another_repository,
    has_own_prefix,
    is_out_of_reach,
    is_surely_ours,
    was_shared,
)
from truedoc.changes.vanishing.spellings import spellings
from truedoc.changes.vanishing.successors import successor
from truedoc.changes.vanishing.survivors import leftovers
from truedoc.findings import Related
from truedoc.history.line_diff import place_now
from truedoc.queries.project import Project, query
from truedoc.text import Location
from truedoc.text.regex import regex

_CHECKS_A_VALUE = regex(r"Literal\[|choices ?=|Choice\(|[=!]= | in [(\[{]")
_NEAR_LINES = 25
_MOST_PLACES = 30
"""How many of a word's places are searched for its successor."""


def vanished_words(project: Project, kind: Kind) -> Iterator[Vanished]:
    """All that has vanished of one kind, sorted. Nothing without a base."""
    base = project.base
    for word, places in sorted(difference(project).lost.items()):
        if base and any(_kind_of(base, each) == kind for each in places):
            yield from (each for each in vanished(project, word) if each.kind == kind)


@query
def vanished(project: Project, word: str) -> tuple[Vanished, ...]:
    """Each kind of thing that had this word and is gone, the most telling first."""
    base = project.base
    if base is None:
        return ()
    lost = [each for each in difference(project).lost.get(word, ()) if not is_out_of_reach(base, each)]
    lost = [each for each in lost if not has_left_for_another_repository(project, each)]
    by_kind = ((kind, [each for each in lost if _kind_of(base, each) == kind]) for kind in KINDS)
    return tuple(filter(None, (_judged(project, base, kind, places) for kind, places in by_kind if places)))


def _kind_of(base: Project, lost: Spelling) -> str:
    """The kind of a lost word: its role, except that any string such as `SHOP_DATA_DIR` is a variable."""
    is_a_string = lost.role in ("string", "key", "passed", "value")
    return "variable" if is_a_string and has_own_prefix(base, lost.word) else lost.role


def _judged(project: Project, base: Project, kind: Kind, places: Sequence[Spelling]) -> Vanished | None:
    """What has vanished at these places of one word. None where it lives on, or may never have been ours."""
    # Whatever has moved needs no closer look.
    places = sorted(places, key=lambda each: not each.is_firm)[:_MOST_PLACES]
    places = [each for each in places if leftovers(project, base, each, kind, is_renamed=True) is not None]
    if not places:
        return None
    is_shared = was_shared(base, places)
    renames = {each: new for each in places if (new := successor(project, base, each))}
    ours = (each for each in places if is_surely_ours(base, each) and (kind == "option" or not is_shared))
    ours = (each for each in ours if not _went_with_all_choices(project, base, each))
    sure = [*renames, *(each for each in ours if each not in renames and not may_work_without_it(project, base, each))]
    if not sure or (kind == "route" and not sure[0].is_firm):
        return None
    was, new = sure[0], renames.get(sure[0])
    left = leftovers(project, base, was, kind, is_renamed=new is not None)
    if left is None:
        return None
    verb = f"renames `{was.word}` to `{new}`" if new else f"removes `{was.word}`"
    edit = Related(place_now(project, Location.of_line(was.path, was.line)), f"this change {verb} here")
    owners = frozenset(each.owner.rpartition(".")[2] for each in sure if each.owner)
    return Vanished(
        was.word,
        kind,
        was,
        edit,
        successor=new,
        has_namesake=left.has_namesake or is_shared,
        is_orphan=new is None and was.role in PYTHON_NAMES and bool(was.owner) and owner_of(project, was) is None,
        rivals=left.rivals,
        owners=owners,
        siblings=_siblings(base, was),
    )


def _went_with_all_choices(project: Project, base: Project, lost: Spelling) -> bool:
    """Whether a whole set of choices is gone from its file. Then the value may only have ceased to be checked."""
    if lost.role != "string" or not _CHECKS_A_VALUE.search(base.read(lost.path).line_text(lost.line)):
        return False
    siblings = _siblings(base, lost)
    return bool(siblings) and siblings.isdisjoint(spellings(project, lost.path))


def _siblings(base: Project, was: Spelling) -> frozenset[str]:
    places = (each for listed in spellings(base, was.path).values() for each in listed)
    alike = (each for each in places if (each.role, each.owner) == (was.role, was.owner))
    # A file's keys and strings belong to many sets, which only nearness tells apart.
    is_loose = was.role in ("key", "string") and not was.owner
    near = (each for each in alike if not is_loose or abs(each.line - was.line) <= _NEAR_LINES)
    return frozenset(each.word for each in near if each.word != was.word)
