"""The YAML block at the top of a page."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from truedoc.markup.markdown.reading import Reading
from truedoc.text import Fragment
from truedoc.text.regex import regex

if TYPE_CHECKING:
    from truedoc.syntax.data.yaml_nodes import InvalidYaml

_FRONT_MATTER = regex(r"(?P<before>\s*+)(?P<opener>---)[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = regex(r"\s*+\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
_JSON = regex(r'\s*+(?=\{\s*+")')
_FIRST_KEY = regex(r"(?:[ \t]*(?:#.*)?\n)*+[\w-]+:(?:\s|\Z)")
_UNCLOSED = regex(r"(---)[ \t]*\n(?:title|layout|id|description|permalink|slug|sidebar_\w+): ")
_MAX_LENGTH = 100_000


def read_front_matter(reading: Reading, text: Fragment) -> int:
    """Read the front matter, and return where the page proper starts."""
    if reading.flavour.dialect == "hugo" and (end := _read_toml_or_json(reading, text)):
        return end
    match = _FRONT_MATTER.match(text.text, 0, _MAX_LENGTH)
    if match is None:
        if unclosed := _UNCLOSED.match(text.text):
            message = "this front matter is never closed, so it shows as text"
            reading.fault("malformed-markup", text.group(unclosed, 1), message, "end it with a line of `---`")
        toml = _TOML.match(text.text, 0, _MAX_LENGTH) if reading.flavour.dialect == "github" else None
        return toml.end() if toml else 0
    if _is_text_between_rules(match):
        return 0
    data = _load(reading, text.group(match, "yaml"), is_reported=not match["before"])
    if match["before"]:
        if data is None:
            return 0
        if reading.flavour.dialect not in ("quarto", "github", "hugo") and reading.builder.page.kind == "text":
            message = f"{reading.flavour.renderer} reads front matter only on the first line, so this shows as text"
            shown = text[: match.end("opener")]
            # `Note: this is a draft` between two rules is YAML too, and would be hidden.
            is_safe = all(key.islower() for key in data)
            reading.fault("malformed-markup", shown, message, "remove the blank before `---`", "---", is_safe=is_safe)
    _keep(reading, data or {})
    return match.end()


def yaml_front_matter(text: str) -> dict[str, Any]:
    """The keys and values that `read_front_matter` finds in YAML, without reading the rest of the page."""
    from truedoc.syntax.data.yaml_nodes import InvalidYaml

    match = _FRONT_MATTER.match(text, 0, _MAX_LENGTH)
    if match is None or _is_text_between_rules(match):
        return {}
    try:
        return _as_mapping(match["yaml"]) or {}
    except InvalidYaml:
        return {}


def _is_text_between_rules(match: re.Match[str]) -> bool:
    has_keys = _FIRST_KEY.match(match["yaml"]) is not None
    return not has_keys and bool(match["before"] or re.search(r"(?m)^[^#\n]", match["yaml"]))


def _keep(reading: Reading, data: dict[str, Any]) -> None:
    ignores_case = reading.flavour.dialect == "hugo"
    reading.builder.front_matter = {key.lower(): value for key, value in data.items()} if ignores_case else data


def _read_toml_or_json(reading: Reading, text: Fragment) -> int | None:
    """Read front matter in one of Hugo's other formats, and return where it ends. None where there is none."""
    import json
    import tomllib

    from truedoc.syntax.data.strict import toml_table

    try:
        if toml := _TOML.match(text.text, 0, _MAX_LENGTH):
            _keep(reading, toml_table(toml["toml"]))
        elif opener := _JSON.match(text.text):
            data, end = json.JSONDecoder().raw_decode(text.text, opener.end())
            _keep(reading, data)
            return end
    except tomllib.TOMLDecodeError as error:
        _report_toml(reading, text, str(error))
    except (ValueError, RecursionError):
        pass
    return toml.end() if toml else None


def _report_toml(reading: Reading, text: Fragment, error: str) -> None:
    problem, _, place = error.partition(" (at ")
    number = re.search(r"line (\d+)", place)
    line = text.strip().lines()[int(number[1]) if number else 0].strip()
    reading.fault("malformed-markup", line, f"the front matter is not valid TOML: {problem}")


def _load(reading: Reading, text: Fragment, *, is_reported: bool) -> dict[str, Any] | None:
    """The front matter's keys and values. None where the text is no YAML mapping."""
    from truedoc.syntax.data.yaml_nodes import InvalidYaml

    try:
        return _as_mapping(text.text)
    except InvalidYaml as error:
        if is_reported and reading.flavour.is_certain and "{{" not in text.text and "{%" not in text.text:
            _report(reading, text, error)
        return None


def _as_mapping(text: str) -> dict[str, Any] | None:
    """None where the YAML is no mapping. Raises `InvalidYaml`."""
    from truedoc.syntax.data.yaml_nodes import plain_data

    try:
        data = plain_data(text)
    except LookupError:
        return {}  # a tag that only the generator knows
    except RecursionError:
        return None
    return {str(key): value for key, value in data.items()} if isinstance(data, dict) else None


def _report(reading: Reading, text: Fragment, error: InvalidYaml) -> None:
    is_left_open = re.search("quoted scalar|flow|simple key", error.context)
    offset = error.context_offset if is_left_open and error.context_offset is not None else error.offset
    if offset is None:
        return
    lines = text.lines()
    line = lines[min(text.text.count("\n", 0, offset), len(lines) - 1)].strip()
    help = "put quotes around a value that holds `: `" if line.text.count(": ") > 1 else None
    reading.fault("malformed-markup", line, f"the front matter is not valid YAML: {error.problem}", help)
