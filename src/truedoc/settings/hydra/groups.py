"""Judges the overrides that choose from config groups, and composes each config that the line may lead to."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from truedoc.context.stand_ins import has_stand_in
from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.queries.project import Project
from truedoc.settings.hydra.composition import Choice, Composed, Selection, compose
from truedoc.settings.hydra.model import Accepted, Answer, Fault, Refused
from truedoc.settings.hydra.overrides import Override, split_items, unquoted
from truedoc.settings.hydra.sources import SearchPath, is_group, load, options_of, why_open
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.suggest import suggest, sure_name

_MOST_COMPOSITIONS = 64
_PLAIN_NAME = regex(r"[\w./+-]+")
OF_HYDRA_ITSELF = Unknown("it sets Hydra itself, to which plugins add")
_TOO_MANY = Unknown("the line leaves too many config groups open")


class Outlook(NamedTuple):
    """The configs of a line: several where it sweeps over a group, or leaves the choice open."""

    configs: tuple[Composed, ...]
    answers: dict[Override, Answer]
    """For the overrides of groups."""


def chooses_a_config(project: Project, search: SearchPath, override: Override) -> bool:
    is_mapping = (override.value or "").lstrip().startswith("{")
    is_hydras = override.key.startswith("hydra/")
    return not is_mapping and (is_hydras or is_group(project, search, override.key.partition("@")[0]))


def outlook(
    project: Project, search: SearchPath, names: Sequence[str | None], overrides: Sequence[Override]
) -> Outlook | Unknown:
    """The configs that a line may lead to, and the answers to its `overrides` of groups.

    In place of a wrong choice, each of the group's configs is tried. So the rest of the line is still judged, and gets
    no blame for that mistake.
    """
    answers: dict[Override, Answer] = {}
    alternatives = []
    for override in overrides:
        answers[override], selections = _selections(project, search, override)
        left_out = [Choice("none", override.key, None)] if override.word.is_optional else []
        alternatives.append([*(_choice(override, each) for each in selections), *left_out])
    pending = [(name, each) for name in names for each in islice(product(*alternatives), _MOST_COMPOSITIONS + 1)]
    configs: list[Composed] = []
    faults: list[dict[int, Fault]] = []
    has_wrong_choice = any(isinstance(each, Refused) for each in answers.values())
    for _ in range(_MOST_COMPOSITIONS):
        if not pending:
            break
        name, choices = pending.pop(0)
        found = compose(project, search, name, choices)
        if isinstance(found, Unknown) and configs and has_wrong_choice:
            continue  # It is only one of the configs that stand in for a wrong choice.
        if isinstance(found, Unknown):
            return found
        if found.value.unchosen and (options := _options_for(project, search, found.value.unchosen[0], choices)):
            pending += [(name, (*choices, each)) for each in options]
            continue
        faults.append(_misfits(choices, found.value))
        mended = tuple(_mended(each, faults[-1].get(index)) for index, each in enumerate(choices))
        found = compose(project, search, name, mended)
        if isinstance(found, Unknown):
            return found
        configs.append(found.value)
    if pending:
        return _TOO_MANY
    for index, override in enumerate(overrides):
        if all(index in each for each in faults):
            answers[override] = _misfit(override, faults[0][index], configs[0])
        elif _is_never_loaded(override, overrides, configs) and override.prefix != "++":
            answers[override] = Accepted()
    return Outlook(tuple(configs), answers)


def _selections(project: Project, search: SearchPath, override: Override) -> tuple[Answer, list[Selection]]:
    """The answer to an override of a group, and each selection that the override may make."""
    group, value = override.key.partition("@")[0], override.value
    every: list[Selection] = [*options_of(project, search, group)] or [None]
    if group.startswith("hydra/"):
        return OF_HYDRA_ITSELF, [value]
    if override.prefix == "++":
        return Refused("forced", override.word.content.location(0, 2), override.key), every
    if override.prefix == "~":
        return Accepted(), [unquoted(value) if value and override.is_literal else None]
    selections = [_selection(each) for each in override.alternatives()]
    names = [name for each in selections for name in (each if isinstance(each, tuple) else [each]) if name is not None]
    if not override.is_literal or not all(map(_PLAIN_NAME.fullmatch, names)):
        return Unknown(f"the line doesn't spell out which config of `{group}` it means"), every
    for name in names:
        if load(project, search, f"{group}/{name}") is None:
            start = override.word.value.rfind(name)
            location = override.word.content.location(start, start + len(name))
            return absent_config(project, search, group, name, location), [*every, None]
    return Accepted(), selections


def _selection(text: str) -> Selection:
    if text.startswith("[") and text.endswith("]"):
        return tuple(unquoted(each) for each in split_items(text[1:-1]) if each)
    return None if text == "null" else unquoted(text)


def absent_config(project: Project, search: SearchPath, group: str, name: str, location: Location) -> Refused | Unknown:
    """The answer for a config that no known source has. The group of a primary config is `""`."""
    if reason := why_open(project, search):
        return Unknown(f"`{name}` may be found elsewhere: {reason}")
    paths = [posixpath.join(folder, group, f"{name.removesuffix('.yaml')}.yaml") for folder in search.folders]
    if has_stand_in(name) or name.isupper() or name.startswith("/") or any(map(project.is_ignored, paths)):
        return Unknown(f"`{name}` may be the reader's own config")
    folder, _, stem = name.removesuffix(".yaml").rpartition("/")
    options = options_of(project, search, posixpath.join(group, folder).strip("/"))
    missing = Namespace(open_to=None).lacks(stem, "the search path has no such config", options)
    near = sure_name(suggest(stem, options))
    meant = near and posixpath.join(folder, near) + (".yaml" if name.endswith(".yaml") else "")
    return Refused(
        "choice" if group else "config", location, name, missing, meant, detail=group, grounds=missing.grounds()
    )


def _choice(override: Override, selection: Selection) -> Choice:
    if override.key.startswith("hydra/"):
        return Choice("add", override.key, selection)
    if override.prefix == "~":
        return Choice("delete", override.key, selection)
    return Choice("add" if override.prefix == "+" else "set", override.key, selection)


def _options_for(project: Project, search: SearchPath, key: str, choices: tuple[Choice, ...]) -> list[Choice]:
    """The choices that could fill a group that is `???`. None are left where the line itself sets the group."""
    is_tried = any(each.key == key and each.action == "set" for each in choices)
    return [] if is_tried else [Choice("set", key, each) for each in options_of(project, search, key.partition("@")[0])]


def _misfits(choices: tuple[Choice, ...], config: Composed) -> dict[int, Fault]:
    """The choices that don't fit the defaults lists, by their indexes."""
    faults: dict[int, Fault] = {}
    for index, choice in enumerate(choices):
        if choice.action == "add" and choice.key in config.repeated:
            faults[index] = "listed"
        elif choice.action in ("set", "delete") and choice.key not in config.listed:
            faults[index] = "unlisted"
    return faults


def _mended(choice: Choice, fault: Fault | None) -> Choice:
    """The choice as it should have been written: with a `+` only if its group isn't listed."""
    if fault is None or choice.action == "delete":
        return choice
    return choice._replace(action="set" if fault == "listed" else "add")


def _misfit(override: Override, fault: Fault, config: Composed) -> Refused:
    location = override.word.content.location(0, len(override.prefix) + len(override.key))
    if fault == "listed":
        return Refused(fault, location, override.key, meant=override.key, where=config.listed.get(override.key))
    group = override.key.partition("@")[0]
    placed = [key for key in config.listed if key.partition("@")[0] == group and key != override.key]
    if placed:
        return Refused(fault, location, override.key, meant=override.prefix + placed[0], where=config.listed[placed[0]])
    return Refused(fault, location, override.key, meant=None if override.prefix else f"+{override.key}")


def _is_never_loaded(override: Override, overrides: Sequence[Override], configs: list[Composed]) -> bool:
    """Whether Hydra wouldn't miss the chosen config: its group is optional, or the line chooses again."""
    is_chosen_twice = sum(each.key == override.key for each in overrides) > 1
    return is_chosen_twice or any(override.key in each.optional for each in configs)
