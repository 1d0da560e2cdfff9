"""What it takes on trust to say that a page's key is one of the project's, and what agrees with that."""

from __future__ import annotations

import re
from collections.abc import Sequence

from truedoc.commands.grounds import with_removal
from truedoc.evidence.lookup import Missing, Namespace
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project, stored_query
from truedoc.settings.composed import composed_siblings
from truedoc.settings.defaults import agrees, read_with_siblings
from truedoc.settings.model import SETTINGS_SUFFIXES
from truedoc.settings.shapes import key_in
from truedoc.settings.uses import Use
from truedoc.settings.written import MOST_SIBLINGS, is_reused
from truedoc.syntax.python.literals import written_value
from truedoc.text.spelling import is_compound, words_of
from truedoc.vocabulary.lookups import matches_in_core, occurs_in_core

_MATCHED_BY_OVERLAP = "the mapping is matched to its schema only by the keys that they share"
_LEAST_WEIGHT = 4
"""What the project's keys around a key must weigh to tie it to the project."""
_WEIGHT_OF_A_COMPOUND = 2
_WEIGHT_OF_A_PLAIN_WORD = 0.5
_MOST_STRANGERS = 1
"""A mapping with more other keys that the project doesn't know is passed on to some other program."""
_SHORTEST_LIST = 4
_FEWEST_IN_OWN_FILE = 3


def keys_of(use: Use) -> str | None:
    """The cause that the keys of one schema or model share."""
    is_declared = use.shapes and use.shapes[0].kind != "reads"
    return f"keys of `{use.shapes[0].name}`" if is_declared and use.group.origin != "mention" else None


def key_grounds(project: Project, use: Use, missing: Missing) -> Grounds:
    """The doubts and witnesses of the finding that nothing reads this key."""
    name, text = use.setting.name, use.setting.text
    # A key that is given a value is used as code, and no sentence bends that.
    is_in_sentence = use.group.origin == "mention" and text.source.text.startswith("`", text.end)
    grounds = missing.grounds(is_in_sentence=is_in_sentence)
    is_unspelled = not any(occurs_in_core(project, each) for each in (name, name.replace("-", "_")))
    if is_unspelled and any(words_of(each) == words_of(name) for each in missing.candidates):
        grounds = grounds.witnessed("slip", f"the source spells it `{missing.candidates[0]}`")
    if use.is_stated:
        return grounds
    grounds = grounds.doubted("referent", _why_key_may_be_foreign(use, missing))
    grounds = grounds.doubted("namespace", _why_of_another_kind(use))
    if _may_be_picked(use, missing):
        return grounds
    if deeper := next((each for each in missing.candidates if each.endswith(f".{name}")), None):
        grounds = grounds.witnessed("source", f"the key belongs one level further in, as `{deeper}`")
    # Where a slip already speaks against a key, its neighbours need only say whose it is.
    if is_unspelled or grounds.witness("slip"):
        grounds = grounds.witnessed("source", _telling_neighbours(project, use))
        # A reference lists more than the keys of one model, so there the entries that hold don't suffice.
        # And the keys that hold elsewhere say nothing of a mapping that is itself full of strangers.
        if grounds.witnesses or not (use.is_entry or _count_strangers(project, use) > _MOST_STRANGERS):
            grounds = grounds.among(keys_of(use))
    return grounds if grounds.witnesses and len(grounds.doubts) == 1 else with_removal(project, grounds, name)


def _count_strangers(project: Project, use: Use) -> int:
    """How many other keys of the mapping are not declared, spelled or there to be reused."""
    others = (each for each in use.siblings[:MOST_SIBLINGS] if each.name != use.setting.name)
    undeclared = (each for each in others if not any(key_in(shape, each.name) for shape in use.shapes))
    return sum(not occurs_in_core(project, each.name) and not is_reused(each) for each in undeclared)


def _why_key_may_be_foreign(use: Use, missing: Missing) -> str | None:
    """Why the key may be another program's, or the reader's own.

    An open namespace already carries the first doubt, so there only a plain word adds one.
    """
    if not missing.open_to:
        return _MATCHED_BY_OVERLAP
    is_plain = not any(map(is_compound, (*use.path[-2:], use.group.holder if use.shapes else "", *missing.candidates)))
    return "a plain word may be a name that the reader picks" if is_plain or _may_be_picked(use, missing) else None


def _why_of_another_kind(use: Use) -> str | None:
    """Why the mapping may be of a kind that a plugin brings, which shares most keys with the project's own kind."""
    if not use.is_unplaced:
        return None
    return f"`{'.'.join(use.path[:-1])}` may be of another kind than `{use.shapes[0].name}`"


def _may_be_picked(use: Use, missing: Missing) -> bool:
    """Whether a plain word is only near some string of the source, as any name that the reader picks may be."""
    return not use.shapes and not any(map(is_compound, (use.setting.name, *missing.candidates)))


def value_grounds(project: Project, use: Use, value: str, choices: Sequence[str], *, suits_a_namesake: bool) -> Grounds:
    """The doubts and witnesses of the finding that a key doesn't take this value.

    `suits_a_namesake` says that another key of the same name does take it. The key's name is then no witness.
    """
    grounds = Namespace(open_to=None).lacks(value, "the key doesn't take it", tuple(choices)).grounds()
    if use.is_stated:
        return grounds
    grounds = grounds.doubted("referent", _MATCHED_BY_OVERLAP)
    grounds = grounds.doubted("namespace", _why_of_another_kind(use))
    by_name = None if suits_a_namesake else _telling_name(use)
    return grounds.witnessed("source", by_name or _telling_neighbours(project, use) or _whole_own_file(use))


def _whole_own_file(use: Use) -> str | None:
    """A witness, where a mapping tops a file or section named after the project and its one model has every key."""
    if not use.group.owner or len(use.path) > 1 or len(use.shapes) > 1 or len(use.siblings) < _FEWEST_IN_OWN_FILE:
        return None
    shape = use.shapes[0]
    has_all = all(key_in(shape, each.name) for each in use.siblings)
    return f"`{use.group.owner}` is the project's own, and `{shape.name}` has all of its keys" if has_all else None


def default_grounds(project: Project, use: Use, stated: str) -> Grounds:
    """The doubts and witnesses of the finding that the page's default isn't the key's."""
    name = use.setting.name
    grounds = CERTAIN.doubted("referent", "the entry is matched to its declaration by name")
    variable = name.lstrip("-").replace("-", "_")
    for path, value in _values_given_later(project, variable):
        if agrees(stated, repr(written_value(value))):
            return grounds.doubted("context", f"`{path}` sets it to the page's value, which may be the one in effect")
    if name in composed_siblings(project, use):
        return grounds.witnessed("source", f"the product's configs have `{'.'.join(use.path)}`")
    is_option = name.startswith("-")
    for path, value in _values_in_settings_files(project, variable if is_option else name):
        if agrees(stated, repr(written_value(value))):
            return grounds.doubted("namespace", f"`{path}` gives it the page's value")
    if is_option:
        return grounds.witnessed("source", "the page is about the program that has this option")
    witness = _telling_name(use) or _telling_neighbours(project, use) or _same_list(use)
    if not witness and read_with_siblings(project, use):
        witness = "the same module reads the entries beside it, and their defaults hold"
    return grounds.witnessed("source", witness)


def _same_list(use: Use) -> str | None:
    """A witness, where a reference lists the keys of one model and no others, and most of its other defaults hold."""
    if not use.is_entry or len(use.shapes) != 1 or not keys_of(use):
        return None
    shape = use.shapes[0]
    entries = [(each, key) for each in use.siblings if (key := key_in(shape, each.name))]
    if len(entries) < len(use.siblings) or len(entries) < max(_SHORTEST_LIST, len(shape.keys) / 2):
        return None
    stated = [(each.default.text, key) for each, key in entries if each.default and each is not use.setting]
    verdicts = [agrees(text, default) for text, key in stated for default in key.defaults]
    holds = verdicts.count(True) > 2 * verdicts.count(False) and verdicts.count(True) > 1
    return f"the entries beside it are the other keys of `{shape.name}`, and their defaults hold" if holds else None


def _telling_name(use: Use) -> str | None:
    name = use.setting.name
    return f"`{name}` is a name of the project's own" if is_compound(name) else None


def _telling_neighbours(project: Project, use: Use) -> str | None:
    """A witness, where the project has more keys beside and above this one than chance would explain."""
    others = [each.name for each in use.siblings[:MOST_SIBLINGS] if each.name != use.setting.name]
    if keys_of(use):
        known = [name for name in others if any(key_in(shape, name) for shape in use.shapes)]
    else:
        known = [name for name in others if occurs_in_core(project, name)]
    if len(others) - len(known) > _MOST_STRANGERS:
        return None
    known += [name for name in use.path[:-1] if occurs_in_core(project, name)]
    weight = sum(_WEIGHT_OF_A_COMPOUND if is_compound(name) else _WEIGHT_OF_A_PLAIN_WORD for name in known)
    return f"the project has the {len(known)} keys around it" if weight >= _LEAST_WEIGHT else None


@stored_query
def _values_given_later(project: Project, name: str) -> tuple[tuple[str, str], ...]:
    """The path and the value of each place where code replaces a setting: `args.size = 8`, `size or 8`."""
    word = re.escape(name)
    matches = matches_in_core(project, name, rf"{word}(?:(?<=\.{word}) =| or) ([^\s,)]+)")
    paths = {match[1]: place.path for place, match in matches if place.path.endswith(".py")}
    return tuple((path, value) for value, path in paths.items())


@stored_query
def _values_in_settings_files(project: Project, name: str) -> tuple[tuple[str, str], ...]:
    """The path and the value of each place where a settings file of the product sets a key of this name."""
    matches = matches_in_core(project, name, rf"{re.escape(name)}[\"']? ?[:=] ?([^\s,]+)")
    paths = {match[1]: place.path for place, match in matches if place.path.endswith(SETTINGS_SUFFIXES)}
    return tuple((path, value) for value, path in paths.items())
