"""What Hydra says to each override of a line, once the search path and the primary config are known."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.queries.project import Project
from truedoc.settings.hydra.applying import apply
from truedoc.settings.hydra.groups import OF_HYDRA_ITSELF, chooses_a_config, outlook
from truedoc.settings.hydra.model import Accepted, Answer, Refused
from truedoc.settings.hydra.nodes import Node, at
from truedoc.settings.hydra.overrides import Line, Override
from truedoc.settings.hydra.sources import SearchPath, why_open

_HYDRAS_KEYS = {
    "hydra": (
        *("mode", "searchpath", "run", "sweep", "hydra_logging", "job_logging", "sweeper", "launcher", "callbacks"),
        *("help", "hydra_help", "output_subdir", "overrides", "job", "runtime", "verbose"),
    ),
    "hydra.run": ("dir",),
    "hydra.sweep": ("dir", "subdir"),
    "hydra.job": ("name", "chdir", "override_dirname", "id", "num", "config_name", "env_set", "env_copy", "config"),
}
"""The mappings of Hydra's own config to which no plugin adds."""


class Judged(NamedTuple):
    answers: dict[Override, Answer]
    roots: tuple[Node, ...]
    """Each config that the program may get, with the overrides applied."""
    awaits_a_choice: bool
    """The line names no primary config, or a group is left empty."""


def is_for_hydra_itself(override: Override) -> bool:
    return override.key.startswith(("hydra.", "hydra/"))


def judge(project: Project, search: SearchPath, names: Sequence[str | None], line: Line) -> Judged | Unknown:
    """Hydra's answer to each override. One is refused only if every config that the line may lead to refuses it."""
    of_groups = [each for each in line.overrides if chooses_a_config(project, search, each)]
    found = outlook(project, search, names, of_groups)
    if isinstance(found, Unknown):
        return found
    answers = dict(found.answers)
    roots = [each.root for each in found.configs]
    for override in line.overrides:
        if is_for_hydra_itself(override):
            answers[override] = of_hydra_itself(override)
        elif override not in answers and any(override.key in each.optional for each in found.configs):
            answers[override] = Unknown(f"the reader may supply the optional group `{override.key}`")
        elif override not in answers and ("/" in override.key or "@" in override.key):
            answers[override] = _of_no_group(project, search, override)
        elif override not in answers:
            applied = [apply(root, override) for root in roots]
            answers[override] = _mildest([answer for answer, _ in applied])
            roots = [root for _, root in applied]
    answers |= _beside_unseen_configs(found.answers, answers)
    may_sweep = line.is_multirun or line.only_shows or any(each.key == "hydra.mode" for each in line.overrides)
    if not may_sweep and not any(at(root, ("hydra", "mode")) for root in roots):
        for override in line.overrides:
            if (
                _is_plainly_a_sweep(override)
                and not is_for_hydra_itself(override)
                and not isinstance(answers[override], Refused)
            ):
                answers[override] = Refused("sweep", override.value_location(), override.key)
    return Judged(answers, tuple(roots), None in names or any(each.has_empty_group for each in found.configs))


def _beside_unseen_configs(choices: dict[Override, Answer], answers: dict[Override, Answer]) -> dict[Override, Answer]:
    """Takes back the refusals of keys that may come from a chosen config which isn't in the repository."""
    unseen = [
        each.key
        for each, answer in choices.items()
        if isinstance(answer, Unknown) and each.is_literal and not each.is_sweep and not is_for_hydra_itself(each)
    ]
    packages = tuple(f"{key.rpartition('@')[2].replace('/', '.')}." for key in unseen)
    return {
        override: Unknown("the line chooses a config that isn't known, which may have this key")
        for override, answer in answers.items()
        if isinstance(answer, Refused) and answer.fault == "key" and override.key.startswith(packages)
    }


def _mildest(answers: Sequence[Answer]) -> Answer:
    """One answer for all the configs of a line: accepted if any accepts, or else unknown if any is."""
    if len(answers) > 1 and any(isinstance(each, Accepted) for each in answers):
        return Accepted()
    return next((each for each in answers if not isinstance(each, Refused)), answers[0])


def _is_plainly_a_sweep(override: Override) -> bool:
    return override.is_literal and override.is_sweep and all(override.alternatives())


def _of_no_group(project: Project, search: SearchPath, override: Override) -> Answer:
    """The answer for a key that only a group can have, such as `db/engine` or `db@store`, where there is none."""
    group = override.key.partition("@")[0]
    if reason := why_open(project, search) or ("it adds a key" if override.prefix and group == override.key else None):
        return Unknown(f"`{group}` is no known config group, but {reason}")
    missing = Namespace(open_to=None).lacks(group, "the search path has no such group")
    return Refused("key", override.key_location(), override.key, missing, grounds=missing.grounds())


def of_hydra_itself(override: Override) -> Answer:
    """The answer for a key under `hydra`. Those vary with its version and plugins, so only a slip is refused."""
    path = override.path
    for depth in range(1, len(path)):
        names = _HYDRAS_KEYS.get(".".join(path[:depth]))
        if names is None:
            break
        if path[depth] not in names:
            keys = Namespace(open_to="another version of Hydra may have other keys")
            missing = keys.lacks(path[depth], "Hydra has no such key", names)
            if override.prefix or (near := missing.slip()) is None:
                break
            meant = ".".join((*path[:depth], near, *path[depth + 1 :]))
            return Refused("key", override.key_location(), override.key, missing, meant, grounds=missing.grounds())
        if depth == len(path) - 1:
            return Accepted()
    return OF_HYDRA_ITSELF
