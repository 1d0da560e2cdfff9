"""Whether a word that a file has lost lives on: elsewhere in the code, in pieces, or in what a class inherits."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from truedoc.changes.vanishing.difference import KINDS, difference
from truedoc.changes.vanishing.in_strings import SETTINGS
from truedoc.changes.vanishing.model import ANY_KEYWORD, HOLE, OWNED, PYTHON_NAMES, Kind, Role, Spelling
from truedoc.changes.vanishing.spellings import has_roles, product_files, spellings
from truedoc.commands.own_code import why_others_take_options
from truedoc.evidence.lookup import Found, Missing
from truedoc.history.line_diff import hunks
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
from truedoc.vocabulary.lookups import matches_in_core, occurs_in_core, sources_with
from truedoc.vocabulary.words import bare_code

_STRINGS: frozenset[Role] = frozenset({"key", "string", "command", "variable", "value"})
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
    "key": frozenset({"field", "parameter", "member", "setting"}),
    "string": PYTHON_NAMES | {"parameter", "member", "borrowed", "setting"},
}
"""These count unless the diff shows a rename: a key may fill a field, and a registry may go by functions' names."""

_SEARCHABLE = regex(r"[A-Za-z]\w+")
_MOST_PARTS = 8
_MOST_FILES_WITH_NAMESAKES = 12
_HANDLES_ANY_WORD = regex(r"[(,] *\*\*[\w.]+|\.items\(\)|\b[gs]etattr\(")


class Leftovers(NamedTuple):
    """What the code still has of a word whose thing is gone."""

    has_namesake: bool = False
    rivals: frozenset[str] = frozenset()


def leftovers(project: Project, base: Project, lost: Spelling, kind: Kind, *, is_renamed: bool) -> Leftovers | None:
    """None where the word lives on."""
    if kind == "route":
        return None if _is_still_routed(project, lost.word) else Leftovers()
    namesakes = _namesakes(project, lost.word)
    if namesakes is None:
        return None
    keepers = [each for each in namesakes if _may_supply(project, each, kind, is_renamed=is_renamed)]
    if keepers and not _are_unrelated(project, base, lost, keepers):
        return None
    if _is_built_from_parts(project, lost.word) or (not is_renamed and _is_derived(project, lost, kind)):
        return None
    rivals = frozenset(_last_name(each.owner or each.path) for each in keepers if each.role != "member")
    return Leftovers(any(each.role not in ("piece", "setting") for each in namesakes), rivals)


@query
def _namesakes(project: Project, word: str) -> list[Spelling] | None:
    """Where the product spells a word now. None where it is common, or stands in a file whose roles we can't tell."""
    found: list[Spelling] = []
    paths = [path for path in dict.fromkeys(files_with(project, word)) if path in product_files(project)]
    paths = [path for path in paths if "-" in word or _spells(project, path, word)]
    if len(paths) > _MOST_FILES_WITH_NAMESAKES:
        return None
    for path in paths:
        if has_roles(project, path):
            places = spellings(project, path).get(word, [])
            is_example = is_example_source(project, path)
            found += [each for each in places if not is_example or (each.role in KINDS and each.is_firm)]
        elif _spells(project, path, word.lstrip("-")):
            return None
    return found


def _may_supply(project: Project, namesake: Spelling, kind: Kind, *, is_renamed: bool) -> bool:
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
    if not owners or _last_name(lost.owner) in owners - {""} or any(each.role in _STRINGS for each in keepers):
        return False
    # A hook that only got a body is still there.
    if any((each.path, each.owner) == (lost.path, lost.owner) for each in keepers):
        return False
    gained = difference(project).gained.get(lost.word, ())
    if any(each.role in (*PYTHON_NAMES, "parameter", "borrowed") for each in gained):
        return False
    has_owner = lost.role == "parameter" or _owner(project, lost) is not None
    return has_owner and not may_work_without_it(project, base, lost)


def _last_name(dotted: str) -> str:
    return dotted.rpartition(".")[2]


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


def _is_derived(project: Project, lost: Spelling, kind: Kind) -> bool:
    """Whether a framework may make the word of something else, as it does `--dry-run` of a parameter `dry_run`."""
    word = lost.word
    if kind in PYTHON_NAMES:
        return kind in ("field", "attribute", "method") and template_with(project, word) is not None
    if _gives_way_to_general_code(project, lost):
        return True
    words = words_of(word)
    forms = {"".join(words), "".join(words[1:] if words[:1] == ["no"] else words)}
    if any(_gained_roles(project).get(form, set()) - {kind, "passed", "keyword", "borrowed"} for form in forms):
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


def _gives_way_to_general_code(project: Project, lost: Spelling) -> bool:
    """Whether the lines that replace it newly handle words without spelling them, as `connect(**config)` does."""
    hunk = next((each for each in hunks(project, lost.path) if lost.line in each.old), None)
    if hunk is None:
        return False
    counts = []
    for side, lines in ((project.base, hunk.old), (project, hunk.new)):
        source = side.source(lost.path) if side else None
        text = " ".join(map(source.line_text, lines)) if source else ""
        counts.append(len(_HANDLES_ANY_WORD.findall(text)))
    return counts[1] > counts[0]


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
