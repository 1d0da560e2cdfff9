"""What a tox environment installs."""

from __future__ import annotations

import re
import shlex
from typing import Any, NamedTuple

from truedoc.packaging.declared.folder import PACKAGING_FILES
from truedoc.packaging.declared.pyproject import pyproject_table
from truedoc.packaging.tox_names import ANY_NAME, expanded_names
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import ini_file, toml_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_REFERENCE = regex(r"\{\[([^\]]+)\]([\w-]+)\}")
_CONDITION = regex(r"([\w!{},-]+):\s+(.*)")
_ROOT = regex(r"\{(?:toxinidir|tox_root)\}")
_KEYS = ("deps", "extras", "dependency_groups", "commands_pre", "commands", "skip_install", "package")
_MAX_REFERENCE_DEPTH = 4
_MAX_LENGTH = 20_000


class ToxEnvironment(NamedTuple):
    path: str
    deps: list[str]
    extras: list[str]
    groups: list[str]
    commands: list[str]
    """Each as a line of shell."""
    installs_project: bool


def tox_environment(project: Project, name: str) -> ToxEnvironment | None:
    """What a tox environment installs and runs. None where it isn't declared, or can't be followed."""
    if (sections := ini_file(project, "tox.ini")) is not None:
        path, values = "tox.ini", _from_ini(sections, name)
    elif (table := toml_file(project, "tox.toml")) is not None:
        path, values = "tox.toml", _from_toml(table, name)
    else:
        path, values = "pyproject.toml", _from_toml(pyproject_table(project, "", "tool", "tox"), name)
    if values is None:
        return None
    is_skipped = any(value.lower() in {"true", "skip"} for value in values["skip_install"] + values["package"])
    is_packaged = any(project.kind(file) for file in PACKAGING_FILES)
    return ToxEnvironment(
        path,
        deps=[re.sub(r"^-r\s*", "-r ", _ROOT.sub(".", line).replace("{/}", "/")) for line in values["deps"]],
        extras=re.findall(r"[\w.-]+", " ".join(values["extras"])),
        groups=re.findall(r"[\w.-]+", " ".join(values["dependency_groups"])),
        commands=[_ROOT.sub(".", line) for line in values["commands_pre"] + values["commands"]],
        installs_project=is_packaged and not is_skipped,
    )


def _from_ini(sections: dict[str, dict[str, str]], name: str) -> dict[str, list[str]] | None:
    base, own = sections.get("testenv", {}), sections.get(f"testenv:{name}")
    if (own is None and f"{name}:" not in base.get("commands", "")) or "base" in (own or {}):
        return None
    stated = base | (own or {})
    if sections.get("tox", {}).get("skipsdist", "").lower() == "true":
        stated.setdefault("skip_install", "false" if stated.get("usedevelop") else "true")
    values = {}
    for key in _KEYS:
        text = stated.get(key, "")
        for _ in range(_MAX_REFERENCE_DEPTH):
            text = _REFERENCE.sub(lambda match: sections.get(match[1], {}).get(match[2], "{}"), text[:_MAX_LENGTH])
        values[key] = [line for line in (_applied(line.strip(), name) for line in text.split("\n")) if line]
    return values


def _applied(line: str, name: str) -> str:
    """The line without its condition: `furo` for `docs: furo`. Empty where it is surely for other environments.

    One shared factor is enough, since the others may be a platform's, and a requirement too many accuses nobody.
    """
    conditional = _CONDITION.fullmatch(line)
    if conditional is None:
        return line
    condition, rest = conditional.groups()
    factors = {factor for each in expanded_names(condition) for factor in each.split("-")}
    may_hold = "!" in condition or not factors.isdisjoint([ANY_NAME, *name.split("-")])
    return rest if may_hold else ""


def _from_toml(table: dict[str, Any], name: str) -> dict[str, list[str]] | None:
    if name not in mapping(table, "env"):
        return None
    stated = mapping(table, "env_run_base") | mapping(table, "env", name)
    values = {}
    for key in _KEYS:
        value = stated.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not key.startswith("commands") and any(isinstance(item, dict) for item in items):
            return None
        values[key] = [shlex.join(strings(item)) if isinstance(item, list) else str(item) for item in items]
    return values
