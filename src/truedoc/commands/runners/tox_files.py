"""The environments, factors and labels that a project's tox settings declare."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from truedoc.packaging.tox_names import ANY_NAME, MOST_NAMES, expanded_names, range_of_factors
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.settings_files import ini_file, ini_text, toml_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_CONDITION = regex(r"(?m)^([\w!{},.*? -]{1,300}?) *:(?:\s|$)")
_TOML_CONDITION = regex(r"factor(?:\.|\[['\"])([\w.-]+)")
_SUBSTITUTION = regex(r"\{[^{}]*[\[:]")
_PLUGIN = regex(r"(?i)\btox[-_](?!uv|gh|venv|docker|pyenv|conda|pdm|wheel|extra)[\w-]+")
_MOST_ENTRIES = 200


class ToxFile(NamedTuple):
    environments: tuple[str, ...]
    factors: frozenset[str]
    """What may be joined by `-` into a name that is listed nowhere."""
    labels: tuple[str, ...]
    open_to: str | None
    """Why it may have other environments too."""


class _Declared(NamedTuple):
    listed: list[str]
    """The environments that run by default, or under a label."""
    defined: list[str]
    """Those with a section of their own, whose names count only as a whole."""
    conditions: list[str]
    labels: list[str]
    requires: str
    is_computed: bool


def configures_tox(project: Project, path: str) -> bool:
    """Whether tox would read this file. `setup.cfg` and `pyproject.toml` need a section for it."""
    source = project.source(path)
    is_shared = posixpath.basename(path) in ("setup.cfg", "pyproject.toml")
    return source is not None and (not is_shared or "[tox:tox]" in source.text or "[tool.tox" in source.text)


@stored_query
def tox_file(project: Project, path: str) -> ToxFile:
    declared = _declared(project, path)
    if declared is None:
        return ToxFile((), frozenset(), (), "it is malformed or too large")
    listed, defined, conditions, labels, requires, is_computed = declared
    names = tuple(dict.fromkeys((*listed, *defined)))
    factors = {factor.lstrip("!") for name in (*listed, *conditions) for factor in name.split("-")}
    open_to = None
    if is_computed or len(names) >= MOST_NAMES or any(ANY_NAME in each or "?" in each for each in (*factors, *names)):
        open_to = "some of its environments are computed"
    elif plugin := _PLUGIN.search(requires):
        open_to = f"the plugin `{plugin[0]}` may add environments"
    elif (own := project.source(posixpath.join(posixpath.dirname(path), "toxfile.py"))) and "env" in own.text:
        open_to = "`toxfile.py` may add environments"
    return ToxFile(names, frozenset(factors.union(names)), tuple(dict.fromkeys(labels)), open_to)


def _declared(project: Project, path: str) -> _Declared | None:
    if not path.endswith(".toml"):
        sections = ini_file(project, path)
        return None if sections is None else _from_ini(sections)
    table = toml_file(project, path)
    if table is None:
        return None
    if posixpath.basename(path) == "pyproject.toml":
        table = mapping(table, "tool", "tox")
    if isinstance(legacy := table.get("legacy_tox_ini"), str):
        sections = ini_text(legacy)
        return None if sections is None else _from_ini(sections)
    return _from_toml(table)


def _from_ini(sections: dict[str, dict[str, str]]) -> _Declared:
    core = sections.get("tox") or sections.get("tox:tox") or {}
    listed = re.sub(r"#.*|\\\n", "", core.get("env_list") or core.get("envlist") or "")
    labelled = [line.partition("=") for line in core.get("labels", "").split("\n") if "=" in line]
    own = [keys for name, keys in sections.items() if name.startswith("testenv")]
    conditions = [each for keys in sections.values() for value in keys.values() for each in _CONDITION.findall(value)]
    return _Declared(
        listed=expanded_names("\n".join([_CONDITION.sub("", listed), *(names for _, _, names in labelled)])),
        defined=expanded_names(
            "\n".join(name.removeprefix("testenv:") for name in sections if name.startswith("testenv:"))
        ),
        conditions=expanded_names("\n".join(conditions)),
        labels=[
            *(label.strip() for label, _, _ in labelled),
            *(label for keys in own for label in re.findall(r"[\w.-]+", keys.get("labels", ""))),
        ],
        requires=core.get("requires", ""),
        is_computed=bool(_SUBSTITUTION.search(listed)),
    )


def _from_toml(table: dict[str, Any]) -> _Declared | None:
    entries = table.get("env_list") or table.get("envlist") or []
    if len(entries if isinstance(entries, list) else ()) + len(mapping(table, "env_base")) > _MOST_ENTRIES:
        return None
    listed = [_toml_names(entry) for entry in entries] if isinstance(entries, list) else [None]
    bases = [
        _toml_product([[name], *_as_groups(mapping(base).get("factors"))])
        for name, base in mapping(table, "env_base").items()
    ]
    labelled = mapping(table, "labels")
    own = [*mapping(table, "env").values(), *mapping(table, "env_base").values(), table.get("env_run_base")]
    return _Declared(
        listed=[name for names in (*listed, *bases, *map(strings, labelled.values())) for name in names or ()],
        defined=list(mapping(table, "env")),
        conditions=_TOML_CONDITION.findall(repr(own)),
        labels=[*labelled, *(label for keys in own for label in strings(mapping(keys).get("labels")))],
        requires=" ".join(strings(table.get("requires"))),
        is_computed=None in listed or None in bases,
    )


def _as_groups(factors: Any) -> list[Any]:
    """`["a", "b"]` is one group of factors, and `[["a"], ["b"]]` is two."""
    is_nested = isinstance(factors, list) and any(not isinstance(each, str) for each in factors)
    return factors if is_nested else [factors]


def _toml_names(entry: Any) -> list[str] | None:
    """The names that an entry of a list stands for. None where they are taken from elsewhere."""
    match entry:
        case str():
            return None if _SUBSTITUTION.search(entry) else expanded_names(entry)
        case list() if all(isinstance(each, str) for each in entry):
            return entry
        case {"product": list(groups)}:
            return _toml_product(groups)
        case {"prefix": str(prefix)}:
            start, stop = (end if isinstance(end, int) else None for end in (entry.get("start"), entry.get("stop")))
            return [prefix + number for number in range_of_factors(start, stop)]
        case dict() if len(entry) == 1:  # a group under a label
            (values,) = entry.values()
            return _toml_names(values) if isinstance(values, list) or "prefix" in mapping(values) else None
    return None


def _toml_product(groups: Sequence[Any]) -> list[str] | None:
    choices = [names for group in groups if (names := _toml_names(group)) is not None]
    if len(choices) < len(groups):
        return None
    return ["-".join(variant) for variant in islice(product(*choices), MOST_NAMES)]
