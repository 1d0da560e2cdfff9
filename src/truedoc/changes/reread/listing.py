"""The list of passages to reread, as a report shows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from urllib.parse import quote

from truedoc.changes.pages import is_for_users
from truedoc.changes.reread.likeness import Words, stems_in
from truedoc.changes.reread.passages import Described, name_key, passages_of
from truedoc.changes.reread.ranking import Tie, best_ties
from truedoc.changes.reread.subjects import Alteration, alterations
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.findings import Passage
from truedoc.history.line_diff import Hunk, diff_lines, hunks, new_span, old_line
from truedoc.queries.project import Project, ask_each, query
from truedoc.sites.repository_urls import remote_file_url
from truedoc.text import Location
from truedoc.text.plurals import counted

_SEPARATORS = str.maketrans("", "", " _-\\")
_MOST_LINES_OF_A_SIDE = 6
_WIDEST_LINE = 160


def passages_to_reread(project: Project, is_reported: Callable[[str], bool]) -> tuple[Passage, ...]:
    """The few passages that describe code which the change altered, and that it left untouched. The best is first."""
    base = project.base
    altered = alterations(project, base) if base else []
    ties = best_ties(
        altered,
        _untouched_passages(project, altered, is_reported),
        lambda alteration: _words_in_hunk(project, alteration.path, alteration.hunk),
        lambda passage: _words_at(project, passage.location),
    )
    return tuple(_passage(project, tie) for tie in ties)


def _untouched_passages(
    project: Project, altered: Sequence[Alteration], is_reported: Callable[[str], bool]
) -> list[Described]:
    names = {name_key(each.subject.name).translate(_SEPARATORS).lower() for each in altered}
    files = filter(is_reported, checked_files(project) if names else ())
    pages = [path for path in files if _may_name(project, path, names) and is_for_users(project, path)]
    passages = (each for on_page in ask_each(project, passages_of, pages).values() for each in on_page)
    return [each for each in passages if not _is_touched(project, each.location)]


def _may_name(project: Project, path: str, names: set[str]) -> bool:
    page = page_at(project, path)
    if page is None or page.kind in ("module", "script") or (source := project.source(path)) is None:
        return False
    letters = source.text.translate(_SEPARATORS).lower()
    return any(name in letters for name in names)


def _is_touched(project: Project, place: Location) -> bool:
    edits = hunks(project, place.path) if place.path in project.changed_files() else ()
    # Lines that were cut right after a passage were its last ones, or the next passage.
    return any(hunk.new.start <= place.end_line and place.line < hunk.new.stop for hunk in edits)


@query
def _words_in_hunk(project: Project, path: str, hunk: Hunk) -> Words:
    return stems_in(" ".join(diff_lines(project, path, hunk)))


@query
def _words_at(project: Project, place: Location) -> Words:
    source = project.read(place.path)
    return stems_in(" ".join(map(source.line_text, range(place.line, place.end_line + 1))))


def _passage(project: Project, tie: Tie) -> Passage:
    place, title, _ = tie.passage
    subject, closeness, path, hunk = tie.alteration
    alters = {"own": "alters", "part": "alters a part of", "use": "alters a use of"}[closeness]
    named = f"this change {alters} `{subject.title}`"
    return Passage(
        location=place,
        title=title,
        link=_link(project, place),
        subject=subject.title,
        reason=named if tie.is_named else f"{named}, in words that the passage has too",
        hunk=new_span(project, path, hunk),
        diff=_abridged(diff_lines(project, path, hunk)),
    )


def _abridged(diff: list[str]) -> tuple[str, ...]:
    """The first lines of each side, so that a long removal doesn't hide what takes its place."""
    kept = []
    for mark in "-+":
        side = [line for line in diff if line.startswith(mark) and line[1:].strip()]
        kept += [
            line if len(line) <= _WIDEST_LINE else f"{line[:_WIDEST_LINE]}…" for line in side[:_MOST_LINES_OF_A_SIDE]
        ]
        if rest := len(side[_MOST_LINES_OF_A_SIDE:]):
            kept.append(f"… {counted(rest, 'more line')}")
    return tuple(kept)


def _link(project: Project, place: Location) -> str:
    """The passage's address on the repository's host, or else from the project's root.

    The address is that at the base revision, which has the same text and, unlike the change, has been pushed.
    """
    first = old_line(project, place.path, place.line) if place.path in project.changed_files() else place.line
    if first and project.base:
        lines = range(first, first + place.end_line - place.line + 1)
        if url := remote_file_url(project.base, place.path, lines):
            return url
    return f"{quote(place.path, errors='replace')}#L{place.line}-L{place.end_line}"
