"""The YAML block at the top of a page."""

from __future__ import annotations

import re
from typing import Any

from truedoc.markup.markdown.reading import Reading
from truedoc.syntax.settings_files import yaml_loader
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FRONT_MATTER = regex(r"(?P<before>\s*+)(?P<opener>---)[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = regex(r"\+\+\+\n(?:.*\n)*?\+\+\+(?:\n|\Z)")
_FIRST_KEY = regex(r"(?:[ \t]*(?:#.*)?\n)*+[\w-]+:(?:\s|\Z)")
_UNCLOSED = regex(r"(---)[ \t]*\n(?:title|layout|id|description|permalink|slug|sidebar_\w+): ")
_MAX_LENGTH = 100_000


def read_front_matter(reading: Reading, text: Fragment) -> int:
    """Read the front matter, and return where the page proper starts."""
    match = _FRONT_MATTER.match(text.text, 0, _MAX_LENGTH)
    if match is None:
        if unclosed := _UNCLOSED.match(text.text):
            message = "this front matter is never closed, so it shows as text"
            reading.fault("malformed-markup", text.group(unclosed, 1), message, "end it with a line of `---`")
        toml = _TOML.match(text.text, 0, _MAX_LENGTH) if reading.flavour.dialect == "github" else None
        return toml.end() if toml else 0
    has_keys = _FIRST_KEY.match(match["yaml"]) is not None
    if not has_keys and (match["before"] or re.search(r"(?m)^[^#\n]", match["yaml"])):
        return 0  # two rules with text between them
    data = _load(reading, text.group(match, "yaml"), is_reported=not match["before"])
    if match["before"]:
        if data is None:
            return 0
        if reading.flavour.dialect not in ("quarto", "github") and reading.builder.page.kind == "text":
            message = f"{reading.flavour.renderer} reads front matter only on the first line, so this shows as text"
            shown = text[: match.end("opener")]
            reading.fault("malformed-markup", shown, message, "remove the blank before `---`", "---", is_safe=True)
    reading.builder.front_matter = data or {}
    return match.end()


def _load(reading: Reading, text: Fragment, *, is_reported: bool) -> dict[str, Any] | None:
    import yaml

    loader = yaml_loader()(text.text)
    try:
        data = loader.get_single_data()
    except yaml.constructor.ConstructorError:
        return {}  # a tag that only the generator knows
    except yaml.MarkedYAMLError as error:
        if is_reported and reading.flavour.is_certain and "{{" not in text.text and "{%" not in text.text:
            _report(reading, text, error)
        return None
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    finally:
        loader.dispose()
    return {str(key): value for key, value in data.items()} if isinstance(data, dict) else None


def _report(reading: Reading, text: Fragment, error: Any) -> None:
    is_left_open = re.search("quoted scalar|flow|simple key", error.context or "")
    mark = (error.context_mark if is_left_open else None) or error.problem_mark
    lines = text.lines()
    line = lines[min(mark.line, len(lines) - 1)].strip()
    help = "put quotes around a value that holds `: `" if line.text.count(": ") > 1 else None
    reading.fault("malformed-markup", line, f"the front matter is not valid YAML: {error.problem}", help)
