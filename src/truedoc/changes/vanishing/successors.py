"""Finds in the diff the word that took a lost one's place."""

from __future__ import annotations

from collections import defaultdict

from truedoc.changes.vanishing.difference import difference
from truedoc.changes.vanishing.model import Role, Spelling
from truedoc.changes.vanishing.ownership import is_surely_ours
from truedoc.history.line_diff import Hunk, hunks
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

_NAME = regex(r"[A-Za-z]\w*")
_NAMES_OF_A_TELLING_LINE = 3
_FEWEST_SIGNS = 2
_MOST_NEWCOMERS = 2000


def successor(project: Project, base: Project, lost: Spelling) -> str | None:
    """The new word of the same role that has the most signs of a rename, if it alone does and has two or more.

    The signs are: the rest of its line is the same, it stands where the old one stood, and the two share a word.
    """
    # A number marks a version or a size, of which others have many.
    if not lost.is_firm and any(map(str.isdigit, lost.word)) and not is_surely_ours(base, lost):
        return None
    hunk = next((each for each in hunks(project, lost.path) if lost.line in each.old), None)
    signs: dict[str, int] = defaultdict(int)
    for new in _newcomers(project).get(lost.role, ())[:_MOST_NEWCOMERS]:
        is_near = hunk is not None and new.path == lost.path and new.line in hunk.new
        if new.word == lost.word or not (is_near or new.path == _moved_to(project, lost.path)):
            continue
        rest = _rest_of_line(base, lost, lost.word, new.word)
        has_same_line = _rest_of_line(project, new, lost.word, new.word) == rest
        is_in_place = hunk is not None and is_near and _is_opposite(hunk, lost, new, has_same_line=has_same_line)
        is_alike = not set(words_of(lost.word)).isdisjoint(words_of(new.word))
        # One item of a list is much like another, and code may well turn from one word of others' to the next.
        is_rewritten = hunk is not None and len(hunk.old) == len(hunk.new)
        fewest_names = 1 if is_rewritten else _NAMES_OF_A_TELLING_LINE
        if is_alike or (len(_NAME.findall(rest)) >= fewest_names and is_surely_ours(base, lost)):
            signs[new.word] = max(signs[new.word], has_same_line + is_in_place + is_alike)
    ranked = sorted(signs, key=lambda word: -signs[word])
    if not ranked or signs[ranked[0]] < _FEWEST_SIGNS:
        return None
    return ranked[0] if len(ranked) == 1 or signs[ranked[0]] > signs[ranked[1]] else None


@query
def _newcomers(project: Project) -> dict[Role, list[Spelling]]:
    """What the change adds, by role. A word that it only moves isn't new."""
    change = difference(project)
    found: dict[Role, list[Spelling]] = {}
    for word, places in change.gained.items():
        moved = {each.role for each in change.lost.get(word, ())}
        for each in places:
            if each.role not in moved and not word.startswith("_"):
                found.setdefault(each.role, []).append(each)
    return found


@query
def _moved_to(project: Project, path: str) -> str | None:
    """The new file that has most of a deleted one's lines."""
    base = project.base
    if base is None or project.kind(path) is not None:
        return None
    old = _lines(base, path)
    added = (each for each in difference(project).paths if base.kind(each) is None)
    return next((each for each in added if 2 * len(old & _lines(project, each)) > len(old)), None)


@query
def _lines(side: Project, path: str) -> frozenset[str]:
    source = side.source(path)
    return frozenset(filter(None, map(str.strip, source.text.split("\n")))) if source else frozenset()


def _is_opposite(hunk: Hunk, lost: Spelling, new: Spelling, *, has_same_line: bool) -> bool:
    """Whether the hunk rewrites the one's line as the other's."""
    from_start = lost.line - hunk.old.start == new.line - hunk.new.start
    from_end = hunk.old.stop - lost.line == hunk.new.stop - new.line
    if has_same_line:
        return from_start or from_end
    return from_start and (from_end or min(len(hunk.old), len(hunk.new)) == 1)


def _rest_of_line(side: Project, spelling: Spelling, *words: str) -> str:
    """Its line without these words, in any of the ways to join their parts."""
    source = side.source(spelling.path)
    line = source.line_text(spelling.line).strip() if source else ""
    for word in sorted((each.lstrip("-") for each in words), key=len, reverse=True):
        for form in (word, word.replace("-", "_"), word.replace("_", "-")):
            line = line.replace(form, "")
    return line
