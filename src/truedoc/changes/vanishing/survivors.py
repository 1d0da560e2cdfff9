"""Whether a word that a file has lost lives on: elsewhere in the code, in pieces, or in what a class inherits."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Literal

from truedoc.changes.vanishing.difference import KINDS, difference
from truedoc.changes.vanishing.model import ANY_KEYWORD, HOLE, PYTHON_NAMES, Kind, Role, Spelling
from truedoc.changes.vanishing.spellings import has_roles, product_files, spellings
from truedoc.commands.own_code import why_others_take_options
from truedoc.evidence.lookup import Found, Missing
from truedoc.python.inference import member
from truedoc.python.modules import module_at
from truedoc.python.symbols import Symbol
from truedoc.queries.project import Project, query
from truedoc.routes.templates import fits, segments
from truedoc.settings.environment import is_prefix
from truedoc.settings.other_readers import template_with
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.vocabulary.example_uses import is_example_source
from truedoc.vocabulary.lookups import occurs_in_core, sources_with
from truedoc.vocabulary.words import bare_code

Fate = Literal["gone", "namesake", "kept"]
"""`namesake`: the thing is gone, but the code has its word in another role."""

_STRINGS: frozenset[Role] = frozenset({"key", "string", "command", "variable"})
_SUPPLY_A_NAME: frozenset[Role] = PYTHON_NAMES | _STRINGS | {"member", "borrowed"}
_KEPT_BY: dict[Kind, frozenset[Role]] = {
    "hook": frozenset({"hook", "method", "function", "member"}) | _STRINGS,
    "class": _SUPPLY_A_NAME,
    "function": _SUPPLY_A_NAME,
    "constant": _SUPPLY_A_NAME,
    "method": _SUPPLY_A_NAME,
    "field": _SUPPLY_A_NAME | {"parameter"},
    "attribute": _SUPPLY_A_NAME,
    "parameter": _STRINGS | {"parameter", "field"},
    "option": frozenset({"option"}),
    "route": frozenset({"route"}),
    "variable": _STRINGS | {"passed"},
    "command": frozenset({"command"}),
    "key": _STRINGS,
    "string": _STRINGS,
}
_MAY_BE_KEPT_BY: dict[Kind, frozenset[Role]] = {
    "class": frozenset({"setting"}),
    "function": frozenset({"setting"}),
    "field": frozenset({"setting", "keyword"}),
    "attribute": frozenset({"parameter", "keyword"}),
    "parameter": frozenset({"setting"}),
    "variable": frozenset({"field"}),
    "command": _STRINGS,
    "key": frozenset({"field", "attribute", "parameter", "member", "borrowed", "keyword", "setting"}),
    "string": PYTHON_NAMES | {"parameter", "member", "borrowed", "setting"},
}
"""These count unless the diff shows a rename: a key may fill a field, and a registry may go by functions' names."""

_SEARCHABLE = regex(r"[A-Za-z]\w+")
_MOST_PARTS = 8


def fate(project: Project, lost: Spelling, kind: Kind, *, is_renamed: bool) -> Fate:
    if kind == "route":
        return "kept" if _is_still_routed(project, lost.word) else "gone"
    keepers = _KEPT_BY[kind] if is_renamed else _KEPT_BY[kind] | _MAY_BE_KEPT_BY.get(kind, frozenset())
    has_namesake = False
    for path in files_with(project, lost.word):
        if path not in product_files(project):
            continue
        if not has_roles(project, path):
            if _spells(project, path, lost.word.lstrip("-")):
                return "kept"
            continue
        found = spellings(project, path).get(lost.word, [])
        if is_example_source(project, path):
            found = [each for each in found if each.role in KINDS and each.is_firm]
        if any(each.role in keepers for each in found):
            return "kept"
        has_namesake |= any(each.role not in ("piece", "setting") for each in found)
    if _is_built_from_parts(project, lost.word) or (not is_renamed and _is_derived(project, lost.word, kind)):
        return "kept"
    return "namesake" if has_namesake else "gone"


def files_with(project: Project, word: str) -> Iterator[str]:
    """The source files that may have a word, tests and examples too."""
    longest = max(_SEARCHABLE.findall(word), key=len, default=None)
    if longest is None:
        return
    yield from sources_with(project, longest, longest)
    # A command is named after its function.
    if "-" in word.lstrip("-"):
        snake = word.lstrip("-").replace("-", "_")
        yield from sources_with(project, snake, snake)


def _spells(project: Project, path: str, word: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(word)}(?!\w)", bare_code(project, path)) is not None


def _folded(word: str) -> str:
    return "".join(words_of(word))


@query
def _gained_roles(project: Project) -> dict[str, set[Role]]:
    """The roles in which the change adds each word, however its parts are joined."""
    found: dict[str, set[Role]] = {}
    for word, places in difference(project).gained.items():
        found.setdefault(_folded(word), set()).update(each.role for each in places)
    return found


@query
def _strings_in_changed_files(project: Project) -> frozenset[str]:
    files = (spellings(project, path) for path in difference(project).paths)
    places = (each for file in files for listed in file.values() for each in listed)
    return frozenset(_folded(each.word) for each in places if each.role in _STRINGS or each.role == "piece")


def _is_built_from_parts(project: Project, word: str) -> bool:
    """Whether two or three strings add up to the word, at least one of them new.

    Beside a new piece of a template such as `f"SHOP_{name}"`, any word of the source may fill the hole.
    """
    words = words_of(word)[:_MOST_PARTS]
    gained, strings = _gained_roles(project), _strings_in_changed_files(project)
    inner = range(1, len(words))
    for cuts in (*combinations(inner, 1), *combinations(inner, 2)):
        parts = [words[start:end] for start, end in pairwise((0, *cuts, len(words)))]
        new_roles = {role for part in parts for role in gained.get("".join(part), ())}
        unspelled = [part for part in parts if "".join(part) not in strings]
        if not unspelled and not new_roles.isdisjoint({"piece", *_STRINGS}):
            return True
        if "piece" in new_roles and len(unspelled) == 1 and _is_a_word(project, unspelled[0]):
            return True
    return False


def _is_a_word(project: Project, words: list[str]) -> bool:
    return any(occurs_in_core(project, each) for each in ("_".join(words), "-".join(words), "_".join(words).upper()))


def _is_derived(project: Project, word: str, kind: Kind) -> bool:
    """Whether a framework may make the word of something else, as it does `--dry-run` of a parameter `dry_run`."""
    if kind in PYTHON_NAMES:
        return kind in ("field", "attribute", "method") and template_with(project, word) is not None
    words = words_of(word)
    forms = {"".join(words), "".join(words[1:] if words[:1] == ["no"] else words)}
    if any(_gained_roles(project).get(form, set()) - {kind, "passed", "keyword"} for form in forms):
        return True
    if kind == "variable":
        splits = (("_".join(words[:cut]), words[cut:]) for cut in range(1, len(words)))
        return any(
            _is_a_word(project, tail) and (is_prefix(project, head.upper()) or is_prefix(project, head))
            for head, tail in splits
        )
    if kind == "option":
        return _gains_a_template_for_options(project) and _is_a_word(project, words)
    return template_with(project, word) is not None or "".join(words) in _file_stems(project)


def _gains_a_template_for_options(project: Project) -> bool:
    return any(each.role == "piece" for each in difference(project).gained.get("--", ()))


@query
def _file_stems(project: Project) -> frozenset[str]:
    """The product's files and folders, by which a loader may find a plugin or a config."""
    names = {name for path in product_files(project) for name in posixpath.splitext(path)[0].split("/")}
    return frozenset(map(_folded, names))


def _is_still_routed(project: Project, route: str) -> bool:
    """Whether the code still has the path, or the change adds one that covers it or splits a prefix off or on."""
    for path in files_with(project, route):
        if path in product_files(project):
            found = spellings(project, path).get(route, ())
            if any(each.is_firm for each in found) or (not has_roles(project, path) and _spells(project, path, route)):
                return True
    change = difference(project)
    for new, places in change.gained.items():
        if not new.startswith("/") or new == "/" or all(each.role not in ("route", "piece") for each in places):
            continue
        if route.endswith(new) or fits(segments(route), segments(new)):
            return True
        # A router's prefix may have moved into its paths, or the other way round.
        if (new.endswith(route) and new.removesuffix(route) in change.lost) or _is_rest_of(route, new, project):
            return True
    return False


def _is_rest_of(route: str, prefix: str, project: Project) -> bool:
    rest = route.removeprefix(prefix)
    return rest != route and (rest == f"/{HOLE}" or rest in difference(project).gained)


def may_work_without_it(project: Project, base: Project, lost: Spelling) -> bool:
    """Whether something out of sight may supply the word: a base class, `__getattr__`, `**kwargs` or another parser."""
    if lost.role == "option":
        return project.kind(lost.path) == "file" and why_others_take_options(project, lost.path) is not None
    if lost.role == "parameter":
        now = spellings(project, lost.path)
        is_defined = any(each.role in PYTHON_NAMES for each in now.get(lost.owner.rpartition(".")[2], ()))
        return not is_defined or any(each.owner == lost.owner for each in now.get(ANY_KEYWORD, ()))
    if lost.role not in PYTHON_NAMES or lost.role == "hook":
        return False
    if (owner := _owner(project, lost)) is not None:
        return not isinstance(member(project, owner, lost.word), Missing)
    # The owner went too. If it was open to any name, this one may have overridden another package's.
    former = _owner(base, lost)
    return bool(lost.owner) and (former is None or not isinstance(member(base, former, f"{lost.word}_"), Missing))


def _owner(side: Project, spelling: Spelling) -> Symbol | None:
    """The module or class that holds a name, if this side has it."""
    if side.kind(spelling.path) != "file":
        return None
    owner: Symbol = module_at(side, spelling.path)
    for name in filter(None, spelling.owner.split(".")):
        answer = member(side, owner, name)
        if not isinstance(answer, Found):
            return None
        owner = answer.value
    return owner
