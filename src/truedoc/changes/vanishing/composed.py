"""Whether the code still makes a word that it no longer spells: from parts, or through a framework."""

from __future__ import annotations

import posixpath
from itertools import chain, combinations, pairwise

from truedoc.changes.vanishing.difference import difference
from truedoc.changes.vanishing.model import HOLE, PYTHON_NAMES, STRINGS, Kind, Role, Spelling
from truedoc.changes.vanishing.spellings import files_with, has_roles, product_files, spellings, spells
from truedoc.history.line_diff import hunks
from truedoc.queries.project import Project, query
from truedoc.routes.templates import fits, segments
from truedoc.settings.environment import is_prefix
from truedoc.settings.other_readers import template_with
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import occurs_in_core, sources_with

_SEPARATOR = regex(r"[-_.:]")
_MOST_PARTS = 8
_HANDLES_ANY_WORD = regex(r"[(,] *\*\*[\w.]+|\.items\(\)|\b[gs]etattr\(")


def _folded(word: str) -> str:
    """The same for `dry_run`, `--dry-run` and `DryRun`."""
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
    return frozenset(_folded(each.word) for each in places if each.role in STRINGS or each.role == "piece")


def is_built_from_parts(project: Project, word: str) -> bool:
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
        if not unspelled and not new_roles.isdisjoint({"piece", *STRINGS}):
            return True
        if "piece" in new_roles and len(unspelled) == 1 and _is_a_word(project, unspelled[0]):
            return True
    return False


def _is_a_word(project: Project, words: list[str]) -> bool:
    return any(occurs_in_core(project, each) for each in ("_".join(words), "-".join(words), "_".join(words).upper()))


def is_derived(project: Project, lost: Spelling, kind: Kind) -> bool:
    """Whether a framework may make the word of something else, as it does `--dry-run` of a parameter `dry_run`."""
    word = lost.word
    if kind in PYTHON_NAMES:
        return kind in ("field", "attribute", "method") and template_with(project, word) is not None
    if _gives_way_to_general_code(project, lost) or _is_matched_by_an_end(project, lost):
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


def _is_matched_by_an_end(project: Project, lost: Spelling) -> bool:
    """Whether the code tests for the word's start or its end, as `bias.endswith("_only")` does.

    Any such test may accept a registered string. For the other kinds, it must be new.
    """
    cuts = [match.span() for match in _SEPARATOR.finditer(lost.word, 2)]
    for end in (part for low, high in cuts for part in (lost.word[:high], lost.word[low:], lost.word[high:])):
        places = [*difference(project).gained.get(end, ())]
        if lost.role == "string":
            quoted = (sources_with(project, end.strip("-.:"), f"{quote}{end}{quote}") for quote in "\"'")
            paths = product_files(project).intersection(chain.from_iterable(quoted))
            places += [each for path in sorted(paths) for each in spellings(project, path).get(end, ())]
        if any(each.role == "piece" and each.owner for each in places):
            return True
    return False


def _gains_a_template_for_options(project: Project) -> bool:
    return any(each.role == "piece" for each in difference(project).gained.get("--", ()))


@query
def _file_stems(project: Project) -> frozenset[str]:
    """The product's files and folders, by which a loader may find a plugin or a config."""
    names = {name for path in product_files(project) for name in posixpath.splitext(path)[0].split("/")}
    return frozenset(map(_folded, names))


def is_still_routed(project: Project, route: str) -> bool:
    """Whether the code still has the path, or the change adds one that covers it or splits a prefix off or on."""
    for path in files_with(project, route):
        if path in product_files(project):
            found = spellings(project, path).get(route, ())
            if any(each.is_firm for each in found) or (not has_roles(project, path) and spells(project, path, route)):
                return True
    change = difference(project)
    if _is_filled_in(project, route):
        return True
    for new, places in change.gained.items():
        if not new.startswith("/") or new == "/" or all(each.role not in ("route", "piece") for each in places):
            continue
        if route.endswith(new) or fits(segments(route), segments(new)):
            return True
        # A router's prefix may have moved into its paths, or the other way round.
        if (new.endswith(route) and new.removesuffix(route) in change.lost) or _is_split_at(project, route, new):
            return True
    return False


def _is_filled_in(project: Project, route: str) -> bool:
    """Whether a new template such as `f"/{kind}"` may make the path of words that the change adds."""
    gained = difference(project).gained.items()
    pieces = [word for word, places in gained if "/" in word and any(each.role == "piece" for each in places)]
    spelled = {part for piece in pieces for part in piece.split("/")}
    rest = [part for part in route.split("/") if part not in (HOLE, "", *spelled)]
    return bool(pieces and rest) and all(_folded(part) in _gained_roles(project) for part in rest)


def _is_split_at(project: Project, route: str, prefix: str) -> bool:
    """Whether a route starts with a new prefix, and goes on with a parameter or with a path that is new too."""
    rest = route.removeprefix(prefix)
    return rest != route and (rest == f"/{HOLE}" or rest in difference(project).gained)
