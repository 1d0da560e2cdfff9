"""Says why a settings file or a settings script can't be read."""

from __future__ import annotations

import posixpath

from truedoc.queries.project import Project
from truedoc.syntax.python.parsing import parse_python
from truedoc.syntax.settings_files import TOO_DEEP_TO_PARSE, Format, settings_file
from truedoc.text import Source, Unreadable
from truedoc.text.regex import regex

_TEMPLATE_TAG = regex(r"\{\{|\{%")
_FORMATS: dict[str, Format] = {".yml": "yaml", ".yaml": "yaml", ".json": "json", ".toml": "toml", ".cfg": "ini"}
_FORMATS |= dict.fromkeys((".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"), "javascript")


def refusal_of(project: Project, path: str) -> Unreadable | None:
    """Why a settings file can't be read. None where it is sound, a template, or in a language that isn't parsed."""
    try:
        source = project.read(path)
    except Unreadable as refusal:
        return refusal
    if "/" in path and has_template_tags(source.text):
        return None
    suffix = posixpath.splitext(path)[1]
    if suffix in _FORMATS:
        return settings_file(project, path, _FORMATS[suffix]).refusal
    return python_refusal(source) if suffix == ".py" else None


def has_template_tags(text: str) -> bool:
    return _TEMPLATE_TAG.search(text) is not None


def python_refusal(source: Source) -> Unreadable | None:
    """Why no supported version of Python parses a file."""
    try:
        parse_python(source.text, explain=True)
    except SyntaxError as error:
        return Unreadable(f"it is not valid Python: {error.msg.partition('. ')[0]}", error.lineno or 1)
    except (RecursionError, MemoryError):
        return Unreadable(TOO_DEEP_TO_PARSE)
    return None
