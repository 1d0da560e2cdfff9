"""Loads settings files of any format. Each is parsed once, to its value or to the reason why it has none."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from truedoc.queries.project import Project, query
from truedoc.syntax.values import COMPUTED
from truedoc.text import Source, Unreadable

Format = Literal["yaml", "json", "toml", "ini", "javascript"]

TOO_DEEP_TO_PARSE = "it is nested deeper than its parser's limit"


class SettingsFile(NamedTuple):
    value: Any = None
    """None where the file is missing, or doesn't parse."""
    refusal: Unreadable | None = None
    """Why it doesn't parse."""


def yaml_file(project: Project, path: str) -> Any:
    """A YAML file's data, whose strings are `Written`.

    `!!python/name:x` gives `x`, and what any other custom tag marks is `COMPUTED`.
    """
    return settings_file(project, path, "yaml").value


def optional_yaml(project: Project, path: str) -> Any:
    """As `yaml_file`, but an empty mapping for a file that states nothing, so that None means unreadable."""
    value, refusal = settings_file(project, path, "yaml")
    is_unreadable = refusal is not None or (project.kind(path) is not None and project.source(path) is None)
    return {} if value is None and not is_unreadable else value


def json_file(project: Project, path: str) -> Any:
    """A JSON file's data, whose strings are `Written`."""
    return settings_file(project, path, "json").value


def javascript_file(project: Project, path: str) -> Any:
    """What a file of JavaScript, TypeScript or JSON exports, in the values of `syntax.javascript.model`.

    It is `COMPUTED` where the file is missing or doesn't parse.
    """
    value = settings_file(project, path, "javascript").value
    return COMPUTED if value is None else value


def toml_file(project: Project, path: str) -> dict[str, Any] | None:
    table: dict[str, Any] | None = settings_file(project, path, "toml").value
    return table


@query
def written_toml(project: Project, path: str) -> dict[str, Any] | None:
    """As `toml_file`, but its strings are `Written`. That takes a second, slower reading."""
    from truedoc.syntax.data.toml_settings import with_places

    table, source = toml_file(project, path), project.source(path)
    return with_places(table, source) if table and source else table


def ini_file(project: Project, path: str) -> dict[str, dict[str, str]] | None:
    """The keys of each section. `%(name)s` in a value stays as written."""
    sections: dict[str, dict[str, str]] | None = settings_file(project, path, "ini").value
    return sections


def ini_text(text: str) -> dict[str, dict[str, str]] | None:
    """As `ini_file`, for INI that another file holds as a string."""
    try:
        return _load_ini(Source("", text))
    except Unreadable:
        return None


@query
def settings_file(project: Project, path: str, format: Format) -> SettingsFile:
    source = project.source(path)
    if source is None:
        return SettingsFile()
    try:
        return SettingsFile(_load_javascript(project, source) if format == "javascript" else _LOADERS[format](source))
    except Unreadable as refusal:
        # A copy, since the traceback of the original would keep the parser's state alive.
        return SettingsFile(refusal=Unreadable(str(refusal), refusal.line))
    except (RecursionError, MemoryError):
        return SettingsFile(refusal=Unreadable(TOO_DEEP_TO_PARSE))
    except ValueError:  # a number with more digits than Python converts
        return SettingsFile()


def _load_yaml(source: Source) -> Any:
    from truedoc.syntax.data.yaml_settings import yaml_settings

    return yaml_settings(source)


def _load_json(source: Source) -> Any:
    from truedoc.syntax.data.json_settings import json_settings

    return json_settings(source)


def _load_javascript(project: Project, source: Source) -> Any:
    from truedoc.syntax.javascript.modules import default_export

    return default_export(project, source)


def _load_toml(source: Source) -> dict[str, Any]:
    from truedoc.syntax.data.strict import toml_table

    try:
        return toml_table(source.text)
    except ValueError as error:
        problem, _, place = str(error).partition(" (at ")
        raise Unreadable(f"it is not valid TOML: {problem}", _line_named_in(place)) from None


def _load_ini(source: Source) -> dict[str, dict[str, str]]:
    import configparser

    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(source.text)
    except configparser.Error as error:
        cause = "it is not valid INI: expected a `[section]` or `key = value`"
        raise Unreadable(cause, _line_named_in(str(error))) from None
    return {section: dict(parser[section]) for section in parser.sections()}


def _line_named_in(message: str) -> int:
    """3 for `line 3, column 1` or `line: 3`; 1 where no line is named."""
    match = re.search(r"line:? +(\d+)", message)
    return int(match[1]) if match else 1


_LOADERS: dict[Format, Callable[[Source], Any]] = {
    "yaml": _load_yaml,
    "json": _load_json,
    "toml": _load_toml,
    "ini": _load_ini,
}
