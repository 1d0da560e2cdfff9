"""Tells a definition that has moved, or is named by a wrong path, from one that only has the same name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.modules import module_at
from truedoc.python.names import module_attribute, module_names
from truedoc.python.suitability import Usage, fit_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import Project
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.path_kinds import is_outside_product, is_test_file
from truedoc.text.spelling import is_compound, style_of
from truedoc.text.suggest import Fit

_FEWEST_NAMES_OF_TWINS = 2
_MOST_NAMED = 2
_MOST_DEFINITIONS = 3
"""A name with more is a helper that modules write for themselves."""
_NAMES_OF_ANY_MODULE = frozenset({"base", "meta", "mixin", "main", "logger", "log", "app", "setup", "t"})
"""These say nothing of what a definition is, so a namesake in another branch of the package is no lead."""


class Home(NamedTuple):
    """Where the definition is that a wrong dotted name was meant for."""

    dotted: str
    symbol: Symbol
    is_sure: bool
    """It is so surely the one meant that a fix may be offered."""
    rivals: tuple[str, ...] = ()
    """The dotted names that are just as likely."""

    @property
    def advice(self) -> str:
        return f"it is {' or '.join(f'`{each}`' for each in (self.dotted, *self.rivals))}"


def likely_home(
    project: Project, written: str, owner: Symbol | None, homes: Iterable[tuple[str, Symbol]], usage: Usage
) -> Home | None:
    """Which of the definitions in `homes` the dotted name `written` means. `owner` is what lacks its last part.

    It is the one whose path agrees most with the written one. Where many agree equally, every module of a family has
    the name, and none is meant.
    """
    related = [
        (dotted, symbol) for dotted, symbol in homes if not _is_unrelated(project, written, owner, dotted, symbol)
    ]
    fits = {dotted: fit_of(project, symbol, usage) for dotted, symbol in related}
    related = [each for each in related if fits[each[0]] is not Fit.WRONG]
    ranks = {
        dotted: (fits[dotted], _agreement(written, dotted, symbol), "._" not in dotted) for dotted, symbol in related
    }
    highest = max(ranks.values(), default=None)
    best = [each for each in related if ranks[each[0]] == highest]
    if not best or len(best) > _MOST_NAMED:
        return None
    dotted, symbol = best[0]
    if written.rpartition(".")[2].lower() in _NAMES_OF_ANY_MODULE and not _is_in_line(owner, dotted):
        return None
    is_by_chance = _is_plain_word(written) and not _is_in_line(owner, dotted)
    is_everywhere = len(related) > _MOST_DEFINITIONS and not _is_in_line(owner, dotted)
    if is_everywhere or (is_by_chance and fits[dotted] is Fit.POOR):
        return None
    is_sure = len(related) == 1 and fits[dotted] is Fit.GOOD and not is_by_chance
    return Home(dotted, symbol, is_sure, tuple(each for each, _ in best[1:]))


def _is_unrelated(project: Project, written: str, owner: Symbol | None, dotted: str, symbol: Symbol) -> bool:
    """Whether a definition only shares the name: it is a test's, another version's, or that of a twin module."""
    place = location_of(symbol)
    if place and is_outside_product(place.path) and not _is_in_line(owner, dotted):
        return True
    if place and is_test_file(place.path) and not any(part.startswith("test") for part in written.split(".")):
        return True
    if any(kinship(old, new) is Kinship.CONTRARY for old, new in _differing_parts(written, dotted)):
        return True
    if place is None or not isinstance(owner, PyModule):
        return False
    module = module_at(project, place.path)
    is_named = module.name.rpartition(".")[2] in written.removeprefix(owner.name).split(".")
    return not is_named and _are_twins(project, owner, module)


def _differing_parts(written: str, dotted: str) -> list[tuple[str, str]]:
    """The parts at one depth that differ, as `v1` and `v2` do in `shop.v1.Till` and `shop.v2.Till`."""
    old, new = written.split("."), dotted.split(".")
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return [(was, now) for was, now in pairs if was != now and was[-1:].isdigit()]


def _are_twins(project: Project, one: PyModule, other: PyModule) -> bool:
    """Whether each module has its own definitions of the same names, as two back ends do."""
    if one == other or one.folders:
        return False
    shared = set(module_names(project, one)).intersection(module_names(project, other))
    public = (name for name in shared if not name.startswith("_"))
    own = [name for name in public if _defines(project, one, name) and _defines(project, other, name)]
    return len(own) >= _FEWEST_NAMES_OF_TWINS


def _defines(project: Project, module: PyModule, name: str) -> bool:
    answer = module_attribute(project, module, name)
    symbol = answer.value if isinstance(answer, Found) else None
    return isinstance(symbol, (PyClass, PyFunction)) and symbol.module == module


def _agreement(written: str, dotted: str, symbol: Symbol) -> int:
    """How well two paths agree: the written modules that lead to the definition, less the other modules in `dotted`."""
    defined = full_name(symbol) if isinstance(symbol, (PyClass, PyFunction, PyVariable)) else ""
    old, new = written.split(".")[:-1], dotted.split(".")[:-1]
    agreeing = sum(_is_among(part, (*new, *defined.split(".")[:-1])) for part in old)
    return agreeing - sum(not _is_among(part, old) for part in new)


def _is_among(part: str, parts: Iterable[str]) -> bool:
    return any(kinship(part, each) >= Kinship.SLIP for each in parts)


def _is_plain_word(written: str) -> bool:
    """Whether it ends in a name such as `run` or `config`, which unrelated modules have."""
    name = written.rpartition(".")[2]
    return style_of(name) == "snake" and not is_compound(name)


def _is_in_line(owner: Symbol | None, dotted: str) -> bool:
    """Whether the definition at `dotted` lies inside the owner, or in a package around the owner."""
    inner, module = f"{full_name(owner) if owner else ''}.", f"{dotted.rpartition('.')[0]}."
    return inner.startswith(module) or module.startswith(inner)
