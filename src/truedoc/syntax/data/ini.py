"""Reads the INI of an example, as `configparser` would. What it can't read is passed over, never called wrong."""

from __future__ import annotations

from truedoc.syntax.data.tree import Entry, Mapping, Node, Scalar, Unstated
from truedoc.text import Fragment
from truedoc.text.regex import regex

_HEADER = regex(r"\s*\[([^\]\n]{1,200})\]\s*(?:[#;].*)?")
_PAIR = regex(r"\s*([A-Za-z_][\w.-]{0,200})[ \t]*[=:][ \t]*(.*)")
_NO_PLAIN_VALUE = regex(r"^$|%\(|[{<#;]|\.\.\.")


def parse_ini(code: Fragment) -> Mapping:
    """Each section as a mapping under its name. Pairs that come before any header stand at the top."""
    root = section = Mapping(code)
    indent_of_key: int | None = None
    for line in code.lines():
        content = line.text.lstrip()
        indent = len(line.text) - len(content)
        if not content or content[0] in "#;":
            continue
        if indent_of_key is not None and indent > indent_of_key:
            # The value goes on.
            section.entries[-1] = section.entries[-1]._replace(value=Unstated(line))
            continue
        indent_of_key = None
        if header := _HEADER.fullmatch(line.text):
            section = Mapping(line)
            root.entries.append(Entry(header[1], line.group(header, 1), section))
        elif pair := _PAIR.fullmatch(line.text):
            section.entries.append(Entry(pair[1], line.group(pair, 1), _value(line.group(pair, 2).strip())))
            indent_of_key = indent
    return root


def _value(text: Fragment) -> Node:
    return Unstated(text) if _NO_PLAIN_VALUE.search(text.text) else Scalar(text, text.text)
