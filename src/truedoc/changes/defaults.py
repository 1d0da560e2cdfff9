"""The defaults to which a change gives another value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.edited import changed_constants, edited_modules
from truedoc.changes.fallbacks import UNSET, fallbacks_of
from truedoc.changes.inputs import Input
from truedoc.changes.revisions import compared_inputs
from truedoc.history.line_diff import added_lines, old_line, removed_lines
from truedoc.queries.project import Project, query
from truedoc.syntax.python.literals import COMPUTED, constant, is_same_value, literal, written_value
from truedoc.text import Location
from truedoc.text.regex import regex

_LINES_OF_A_DECLARATION = 12
_WORD = regex(r"\w+")
_TOKEN = regex(r"""-?[\w.]+|"[^"\n]*"|'[^'\n]*'""")


class ChangedDefault(NamedTuple):
    input: Input
    """As the new revision declares it."""
    old: str
    new: str
    """Both as in `Input.default`."""
    edit: Location


@query
def changed_defaults(project: Project) -> tuple[ChangedDefault, ...]:
    """The changed defaults of public and private things alike. Another spelling of a value is no change."""
    base = project.base
    if base is None:
        return ()
    before, after = compared_inputs(project)
    earlier = {(each.kind, each.family, name): each for each in before for name in each.names}
    found = []
    for now in after:
        was = earlier.get((now.kind, now.family, now.name))
        old, new = _values(project, base, was, now) if was else (None, None)
        if old and new and not is_same_default(old, new) and not _are_sentinels(old, new):
            found.append(ChangedDefault(now, old, new, _edit(project, now, old, new)))
    edits = {each.edit[:2] for each in found}
    return (*found, *(each for each in _of_constants(project) if each.edit[:2] not in edits))


def _are_sentinels(old: str, new: str) -> bool:
    """Whether both are members of private enums, which no caller can pass and which only say "not given"."""
    return old.startswith("_") and new.startswith("_")


def _values(project: Project, base: Project, was: Input, now: Input) -> tuple[str | None, str | None]:
    """What a user who leaves the input out got, and gets."""
    if was.default is None or now.default is None:
        return None, None
    if not is_same_default(was.default, now.default):
        return _in_effect(project, base, was, now.default), _in_effect(project, project, now, was.default)
    if now.default in UNSET and _may_be_refilled(project, now):
        return _only(fallbacks_of(base, was, ())), _only(fallbacks_of(project, now, ()))
    return None, None


def _may_be_refilled(project: Project, declared: Input) -> bool:
    """Whether the change may alter what its module puts in place of an input that wasn't given."""
    path, name = declared.location.path, declared.name.lstrip("-").replace("-", "_")
    if any(name in line for line in added_lines(project, path)):
        return True
    constants = [each.name for each in changed_constants(project)]
    lines = project.read(path).text.split("\n") if constants else []
    return any(name in line and any(each in line for each in constants) for line in lines)


def _only(fallbacks: set[str]) -> str | None:
    """The one value that the code fills in. None where it has several, or computes one."""
    return min(fallbacks) if len(fallbacks) == 1 and COMPUTED not in fallbacks else None


def _of_constants(project: Project) -> Iterator[ChangedDefault]:
    """The changed constants. Each may be a default in a way that isn't read, which matters if a page says so."""
    for name, old, new, place in changed_constants(project):
        words = [word for word in name.split("_") if word and word != "DEFAULT"]
        if words and not is_same_default(old, new) and "None" not in (old, new):
            names = tuple(dict.fromkeys((name, "_".join(words))))
            yield ChangedDefault(Input("constant", place.path, names, place, new), old, new, place)


def is_same_default(one: str, other: str) -> bool:
    """Whether they come to the same, as `30`, `30.0` and `"30"` do, and as all that is empty or off does."""
    first, second = _comparable(one), _comparable(other)
    if first or second:
        return is_same_value(first, second)
    # Zero is a quantity, where `None` is the lack of one.
    types = {type(first), type(second)}
    return type(None) not in types or types.isdisjoint((int, float))


def _comparable(default: str) -> object:
    value = written_value(default)
    return list(value) if isinstance(value, tuple) else value


def _in_effect(project: Project, side: Project, declared: Input, other: str) -> str | None:
    """The value that a user of one revision gets, where the code fills in an unset default. None if there's no telling.

    `other` is the default of the other revision.
    """
    if declared.default not in UNSET:
        return declared.default
    edited = edited_modules(project, project.base or project)
    if fallbacks := fallbacks_of(side, declared, edited):
        return _only(fallbacks)
    # The value may have moved, to a constant, a settings file or a callee.
    lines_of = added_lines if side is project else removed_lines
    code = (path for path in project.changed_files() if path in edited or path == declared.location.path)
    tokens = (token for path in code for line in lines_of(project, path) for token in _TOKEN.findall(line))
    is_telling = constant(other) not in (True, False)
    return None if is_telling and other in map(literal, tokens) else declared.default


def _edit(project: Project, now: Input, old: str, new: str) -> Location:
    """Where the change writes the new value: in a constant, in the declaration, or where the code fills it in."""
    place = now.location
    source = project.read(place.path)
    lines = range(place.line, min(place.line + _LINES_OF_A_DECLARATION, len(source.line_starts)) + 1)
    words = set(_WORD.findall(" ".join(map(source.line_text, lines))))
    for each in changed_constants(project):
        if (each.old, each.new) == (old, new) and each.name in words:
            return each.location
    written = [line for line in lines if old_line(project, place.path, line) is None]
    if place.line in written:
        return place
    line = next((n for n in written if new in map(literal, _TOKEN.findall(source.line_text(n)))), None)
    return Location.of_line(place.path, line) if line else place
