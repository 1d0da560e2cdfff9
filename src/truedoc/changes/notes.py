"""What the release notes say: what a change adds to them, and what the old ones announce."""

from __future__ import annotations

import re

from truedoc.changes.note_homes import (
    NOT_A_NOTE,
    RELEASE_HEADING,
    holds_fragments,
    note_homes,
    open_section,
)
from truedoc.context.lexicon.audiences import ANNOUNCES_AN_ADDITION
from truedoc.context.lexicon.roles import MIGRATION_PATH
from truedoc.history.line_diff import added_lines
from truedoc.queries.project import Project, query
from truedoc.text.deprecation import has_the_word, release_note_retires
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, style_of, words_of

_WORD = regex(r"(?<!-)-*+\w[\w-]*")


@query
def added_notes(project: Project) -> str:
    """All the text that the change adds to changelogs, fragments and migration guides."""
    homes = [each.path for each in note_homes(project)]

    def is_a_note(path: str) -> bool:
        is_a_guide = MIGRATION_PATH.search(path) and not NOT_A_NOTE.search(path)
        return bool(is_a_guide) or any(path == home or is_within(path, home) for home in homes)

    paths = filter(is_a_note, project.changed_files())
    return "\n".join(line for path in paths for line in added_lines(project, path)).replace("\\_", "_")


def was_noted(base: Project, name: str) -> bool:
    """Whether the old notes say of a name, written as code, that it is deprecated."""
    return any(release_note_retires(text, name) for text in _deprecating_notes(base))


@query
def _deprecating_notes(project: Project) -> tuple[str, ...]:
    homes = [each.path for each in note_homes(project)]
    paths = (path for path in project.files() if path.startswith(tuple(homes)) and not NOT_A_NOTE.search(path))
    return tuple(source.text for source in filter(None, map(project.source, paths)) if has_the_word(source.text))


def is_unreleased(base: Project, name: str) -> bool:
    """Whether the old notes announce a name as new in the coming release, so that no user can rely on it yet."""
    return any(name in _WORD.findall(each.partition("(")[0])[-1:] for each in _coming_additions(base))


@query
def _coming_additions(project: Project) -> tuple[str, ...]:
    """The code that the open section of a changelog, or a fragment, says is added."""
    texts = []
    for home in note_homes(project):
        if holds_fragments(project, home):
            fragments = (project.source(f"{home.path}/{name}") for name in project.listing(home.path))
            texts += [each.text for each in fragments if each]
            continue
        source = None if home.is_folder else project.source(home.path)
        if source and (opening := open_section(source.text)):
            rest = source.text[opening.end() :].partition("\n")[2]
            texts.append(RELEASE_HEADING.split(rest, maxsplit=1)[0])
    return tuple(match[1] for text in texts for match in ANNOUNCES_AN_ADDITION.finditer(text))


def names(text: str, word: str) -> bool:
    """Whether the text has the word. A plain word may open a sentence, so its letter case doesn't count.

    A class may be named in words: "the gift card" names `GiftCard`.
    """
    if style_of(word) == "class" and is_compound(word) and re.search(rf"(?i)\b{' '.join(words_of(word))}\b", text):
        return True
    flags = re.IGNORECASE if word.isalpha() and word.islower() else 0
    edge = r"[\w-]" if word.startswith("-") else r"\w"
    return bool(re.search(rf"(?<!{edge}){re.escape(word)}(?!{edge})", text, flags))
