"""Reads `truedoc.toml` or `[tool.truedoc]` into a `Config`, and refuses what doesn't fit."""

from __future__ import annotations

import types
import typing
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, Literal

from truedoc.config.errors import UsageError
from truedoc.config.schema import NO_SITE, REQUIRED, Allowance, Config, settings_of
from truedoc.text import Source, Unreadable
from truedoc.text.suggest import Likeness, did_you_mean, nearest


def load_config(path: Path, rule_names: Collection[str], generator_names: Collection[str]) -> Config:
    """The settings in a file. `rule_names` holds what may be selected: rules and families."""
    import tomllib

    try:
        table = tomllib.loads(Source.from_bytes(path.name, path.read_bytes()).text)
        if path.name == "pyproject.toml":
            tools = table.get("tool")
            table = tools.get("truedoc", {}) if isinstance(tools, dict) else {}
        config: Config = _convert(table, Config, "")
        for setting in settings_of(Config):
            if setting.names_rules:
                value = getattr(config, setting.attribute) or ()
                for names in value.values() if isinstance(value, dict) else [value]:
                    require_known(names, rule_names, "rule")
        for index, allowance in enumerate(config.allow):
            _require_narrow(allowance, f"allow[{index}]")
            require_known(filter(None, [allowance.rule]), rule_names, "rule")
        for index, site in enumerate(config.sites):
            _expect_one_of(site.generator, [*generator_names, NO_SITE], f"sites[{index}].generator")
    except OSError as error:
        raise UsageError(f"can't read {path}: {error.strerror}") from None
    except RecursionError:
        raise UsageError(f"{path}: it is nested too deeply") from None
    except (Unreadable, tomllib.TOMLDecodeError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
    return config


def require_known(names: Iterable[str], known: Collection[str], noun: str) -> None:
    """Raise a `UsageError` for the first name that isn't known, suggesting the nearest."""
    for name in names:
        if name not in known:
            advice = did_you_mean(nearest(name, known, cutoff=Likeness.FAINT))
            raise UsageError(f"unknown {noun} `{name}`" + (f"; {advice}" if advice else ""))


def _require_narrow(allowance: Allowance, key: str) -> None:
    if not (allowance.rule or allowance.subject or allowance.paths):
        raise UsageError(f"`{key}` would allow everything; give it a `rule`, a `subject` or `paths`")


def _convert(value: Any, kind: Any, key: str) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return _convert(value, arguments[0], key)  # TOML has no null
    if origin is Literal:
        _expect_one_of(value, arguments, key)
        return value
    if origin is tuple:
        _expect(isinstance(value, list), key, "a list")
        return tuple(_convert(item, arguments[0], f"{key}[{index}]") for index, item in enumerate(value))
    if origin is dict:
        _expect(isinstance(value, dict), key, "a table")
        return {name: _convert(item, arguments[1], f'{key}."{name}"') for name, item in value.items()}
    if kind is str:
        _expect(isinstance(value, str) and bool(value.strip()), key, "a string that isn't empty")
        return value
    return _convert_table(value, kind, key)


def _convert_table(table: Any, kind: Any, key: str) -> Any:
    _expect(isinstance(table, dict), key or "tool.truedoc", "a table")
    settings = {setting.key: setting for setting in settings_of(kind)}
    require_known(table, settings, f"key of `{key}`:" if key else "key")
    values = {}
    for name, setting in settings.items():
        if name in table:
            values[setting.attribute] = _convert(table[name], setting.kind, f"{key}.{name}".lstrip("."))
        elif setting.default is REQUIRED:
            raise UsageError(f"`{key}` lacks the key `{name}`")
    return kind(**values)


def _expect_one_of(value: Any, choices: Collection[str], key: str) -> None:
    _expect(value in choices, key, "one of " + ", ".join(f'"{choice}"' for choice in choices))


def _expect(holds: bool, key: str, wanted: str) -> None:
    if not holds:
        raise UsageError(f"`{key}` must be {wanted}")
