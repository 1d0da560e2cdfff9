"""Whether a word that a file has lost lives on, or only has namesakes."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.changes.vanishing.composed import is_built_from_parts, is_derived, is_still_routed
from truedoc.changes.vanishing.difference import KINDS, difference
from truedoc.changes.vanishing.in_strings import SETTINGS
from truedoc.changes.vanishing.model import OWNED, PYTHON_NAMES, STRINGS, Kind, Role, Spelling
from truedoc.changes.vanishing.openness import may_work_without_it, owner_of
from truedoc.changes.vanishing.spellings import files_with, has_roles, product_files, spellings, spells
from truedoc.queries.project import Project, query
from truedoc.vocabulary.example_uses import is_example_source
from truedoc.vocabulary.lookups import matches_in_core

_SUPPLY_A_NAME: frozenset[Role] = PYTHON_NAMES | STRINGS | {"member", "borrowed"}
_KEPT_BY: dict[Kind, frozenset[Role]] = {
    "hook": STRINGS | {"hook", "method", "function", "member"},
    "class": _SUPPLY_A_NAME,
    "function": _SUPPLY_A_NAME,
    "constant": _SUPPLY_A_NAME,
    "method": _SUPPLY_A_NAME,
    "field": _SUPPLY_A_NAME | {"parameter"},
    "attribute": _SUPPLY_A_NAME,
    "parameter": STRINGS | {"parameter", "field"},
    "option": frozenset({"option"}),
    "route": frozenset({"route"}),
    "variable": STRINGS | {"passed"},
    "command": frozenset({"command"}),
    "key": STRINGS,
    "string": STRINGS,
}
_MAY_BE_KEPT_BY: dict[Kind, frozenset[Role]] = {
    "class": frozenset({"setting"}),
    "function": frozenset({"setting"}),
    "field": frozenset({"setting", "keyword"}),
    "attribute": frozenset({"parameter", "keyword"}),
    "parameter": frozenset({"setting"}),
    "variable": frozenset({"field"}),
    "command": STRINGS,
    "key": frozenset({"class", "field", "parameter", "member", "setting"}),
    "string": PYTHON_NAMES | {"parameter", "member", "borrowed", "setting"},
}
"""These count unless the diff shows a rename: a key may fill a field, and a registry may go by functions' names."""

_ONLY_USE_WORDS = (".zsh", ".fish", ".mako", ".service")
"""Completions, templates and service units."""
_MOST_FILES_WITH_NAMESAKES = 12


class Leftovers(NamedTuple):
    """What the code still has of a word whose thing is gone."""

    has_namesake: bool = False
    rivals: frozenset[str] = frozenset()


def leftovers(project: Project, base: Project, lost: Spelling, kind: Kind, *, is_renamed: bool) -> Leftovers | None:
    """What the code still has of a lost word. None where the thing itself lives on."""
    if kind == "route":
        return None if is_still_routed(project, lost.word) else Leftovers()
    namesakes = _namesakes(project, lost.word)
    if namesakes is None:
        return None
    keepers = [each for each in namesakes if _may_supply(project, each, kind, is_renamed=is_renamed)]
    if keepers and not _are_unrelated(project, base, lost, keepers):
        return None
    if is_built_from_parts(project, lost.word) or (not is_renamed and is_derived(project, lost, kind)):
        return None
    rivals = frozenset(_last_name(each.owner or each.path) for each in keepers if each.role != "member")
    return Leftovers(any(each.role not in ("piece", "setting") for each in namesakes), rivals)


@query
def _namesakes(project: Project, word: str) -> list[Spelling] | None:
    """Where the product spells a word now. None where it is common, or stands in a file whose roles aren't known."""
    found: list[Spelling] = []
    paths = [path for path in dict.fromkeys(files_with(project, word)) if path in product_files(project)]
    # An option may be declared without its dashes, and a command by its function.
    forms = {word.lstrip("-"), word.lstrip("-").replace("-", "_"), word.removeprefix("--no-").lstrip("-")}
    paths = [path for path in paths if any(spells(project, path, form) for form in forms)]
    if len(paths) > _MOST_FILES_WITH_NAMESAKES and "-" not in word:
        return None
    for path in paths:
        if has_roles(project, path):
            places = spellings(project, path).get(word, [])
            is_example = is_example_source(project, path)
            found += [each for each in places if not is_example or (each.role in KINDS and each.is_firm)]
        elif spells(project, path, word.lstrip("-")) and not path.endswith(_ONLY_USE_WORDS):
            return None
    return found


def _may_supply(project: Project, namesake: Spelling, kind: Kind, *, is_renamed: bool) -> bool:
    """Whether a namesake may keep a word of this kind working."""
    if namesake.role in _KEPT_BY[kind]:
        return True
    if is_renamed or namesake.role not in _MAY_BE_KEPT_BY.get(kind, ()):
        return False
    if kind == "key" and namesake.role == "member":
        return SETTINGS.search(namesake.owner) is not None
    return _is_filled_from_a_mapping(project, namesake) if (kind, namesake.role) == ("key", "parameter") else True


def _is_filled_from_a_mapping(project: Project, parameter: Spelling) -> bool:
    """Whether its function is a constructor, which a config may name, or is called with `**`."""
    name = _last_name(parameter.owner)
    return name[:1].isupper() or any(matches_in_core(project, name, rf"{re.escape(name)}\([^()]{{0,500}}\*\*"))


def _are_unrelated(project: Project, base: Project, lost: Spelling, keepers: list[Spelling]) -> bool:
    """Whether the definitions that remain are other owners', which the change neither moved it to nor derives from."""
    is_of_a_class = all(each.owner or each.role == "member" for each in keepers)
    if lost.role not in (*OWNED, "function") or not (is_of_a_class or lost.role == "hook"):
        return False
    owners = {_last_name(each.owner) for each in keepers if each.role in (*OWNED, "function", "attribute")}
    if not owners or _last_name(lost.owner) in owners - {""} or any(each.role in STRINGS for each in keepers):
        return False
    # A hook that only got a body is still there.
    if any((each.path, each.owner) == (lost.path, lost.owner) for each in keepers):
        return False
    gained = difference(project).gained.get(lost.word, ())
    if any(each.role in (*PYTHON_NAMES, "parameter", "borrowed") for each in gained):
        return False
    has_owner = lost.role == "parameter" or owner_of(project, lost) is not None
    return has_owner and not may_work_without_it(project, base, lost)


def _last_name(dotted: str) -> str:
    return dotted.rpartition(".")[2]
