"""How far a path in a sentence may follow its file to where git says that it went."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.context.lexicon.roles import ARCHIVE_PATH
from truedoc.history.moves import Departure
from truedoc.history.successors import has_kept_its_lines, is_the_same, lost_names, spells
from truedoc.queries.project import Project
from truedoc.text import Fragment
from truedoc.text.regex import regex

# The end of a sentence, a paragraph, an item or a table's row.
_BOUNDARY = regex(r"[.!?](?=\s)|。|\n[ \t]*+(?:\n|[-*+|#] |\d+[.)] |```|\.\. |:[\w-]+: )")
_REACH = 400
_PATH = regex(r"[\w.:~-]*+/[\w./~-]*+|[\w-]+\.(?:py|md|rst|ya?ml|toml|json|sh|txt)\b")
_CODE = regex(r"`++([^`\n]++)`++")
_NAME = regex(r"[A-Za-z_]\w++")
_PLAINLY_A_NAME = regex(r"\b(?:[A-Z]\w*+|[a-z]\w*_\w+|\w+(?=\())")
_CLASS_OR_CALL = regex(r"[A-Z][a-z]\w*+|\w++(?=\()")
# What follows a path to name a part of the file: `::TestTill`, `:main`, `#total`.
_MEMBER = regex(r"(?:::?|#)(?!L\d)([A-Za-z_]\w*+)")
_LINE_NUMBER = regex(r"`*+(?::\d|#L\d|,? \(?lines? \d)")


class Fit(NamedTuple):
    """Whether the successor bears out what the page says of the old file."""

    lacks: str | None = None
    """What the page looks for in it in vain. The new path would then be as wrong as the old."""
    is_sure: bool = False


def fit_of(project: Project, gone: Departure, path: Fragment, *, names_members: bool = True) -> Fit:
    """Whether the moved file still has what the sentence around its old path looks for in it.

    With `names_members`, a `::name` or `#name` after the path is one of those things. Otherwise it is an anchor.
    """
    assert gone.now is not None
    text = path.source.text
    before = _BOUNDARY.split(text[max(0, path.start - _REACH) : path.start])[-1]
    after = _BOUNDARY.split(text[path.end : path.end + _REACH], maxsplit=1)[0]
    member = _MEMBER.match(after) if names_members else None
    if member and not spells(project, gone.now, member[1]):
        return Fit(f"`{member[1]}`")
    sentence = _PATH.sub(" ", f"{before} {after}")
    code = " ".join(_CODE.findall(sentence))
    is_python = gone.path.endswith(".py")
    names = [*_NAME.findall(code), *(_PLAINLY_A_NAME.findall(sentence) if is_python else ())]
    if lost := lost_names(project, gone, [*([member[1]] if member else ()), *names]):
        return Fit(f"`{lost[0]}`")
    if _LINE_NUMBER.match(after) and not has_kept_its_lines(project, gone):
        return Fit()
    # The name may have left the file before the file moved.
    subjects = _CLASS_OR_CALL.findall(code) if is_python else []
    is_off_topic = bool(subjects) and not any(spells(project, gone.now, name) for name in subjects)
    # What was put away is no longer what a current page should send its readers to.
    is_retired = bool(ARCHIVE_PATH.search(gone.now)) and not ARCHIVE_PATH.search(gone.path)
    return Fit(is_sure=is_the_same(project, gone) and not is_off_topic and not is_retired)


def story_of(gone: Departure, fit: Fit) -> str:
    """What became of the file, with what its successor lacks."""
    if fit.lacks is None or gone.is_now_a_package:
        return gone.story
    return f"`{gone.path}` went {gone.when}, and `{gone.now}`, which has most of it, lacks {fit.lacks}"
