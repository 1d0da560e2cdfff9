"""Entries of a Python API reference: autodoc, autosummary, and those written by hand."""

from __future__ import annotations

import re
from typing import Literal

from truedoc.document.blocks import Directive
from truedoc.document.claims import ApiEntry, DocumentedField, FieldKind
from truedoc.markup.directives.names import AUTODOC, PYTHON_OBJECTS
from truedoc.markup.directives.state import DirectiveState
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NAME = regex(r"\s*(?:async\s+|@|~)?([\w.]+(?:::[\w.]+)?)(?:\[[^\]\n]*\])?[ \t]*(?=\(|$|[:=]|->)")
_CONTINUATION = regex(r"\\\n[ \t]*")
_MEMBER = regex(r"[^\s,]+")
_FIELD = regex(r"(\w+)\s+(?:(\S.*)\s)?((?:\\?\*){0,2})([\w.~!\\]+)")
_BACKSLASH = regex(r"\\")
_EXCEPTION = regex(r"[A-Za-z_][\w.]*")
_FIELD_KINDS: dict[str, FieldKind] = {
    "arg": "parameter",
    "argument": "parameter",
    "param": "parameter",
    "parameter": "parameter",
    "key": "keyword",
    "keyword": "keyword",
    "kwarg": "keyword",
    "kwparam": "keyword",
    "cvar": "attribute",
    "ivar": "attribute",
    "var": "attribute",
    "except": "raises",
    "exception": "raises",
    "raise": "raises",
    "raises": "raises",
}
_LONGEST_TERM = 399


def python_name(state: DirectiveState, name: str) -> str:
    """A directive's name within the Python domain; empty for one of another domain."""
    if name.startswith("py:"):
        return name[3:]
    return name if name in AUTODOC or state.domain == "py" else ""


def enter_entry(state: DirectiveState, directive: Directive, name: str) -> None:
    """Record an entry, and set the state for its body. A module stays current after it."""
    argument = directive.argument
    if argument is None:
        return
    if name in ("module", "currentmodule", "automodule"):
        entries = [] if name == "currentmodule" else _entries(state, directive, name, argument)
        state.builder.api_entries += entries
        state.module = "" if argument.text == "None" else argument.text.split()[0]
    elif (name in AUTODOC or name in PYTHON_OBJECTS) and (entries := _entries(state, directive, name, argument)):
        state.builder.api_entries += entries
        entry = entries[0]
        # With several signatures, the fields describe them all together.
        state.entry = entry if entry.tool == "manual" and len(entries) == 1 else None
        target = entry.target.text
        if state.within and not target.startswith(state.within + "."):
            target = f"{state.within}.{target}"
        state.within = target if entry.kind in ("class", "exception") else target.rpartition(".")[0]


def _entries(state: DirectiveState, directive: Directive, name: str, argument: Fragment) -> list[ApiEntry]:
    options = {key: value.text for key, value in directive.options.items()}
    listed = directive.options.get("members")
    members = tuple(listed.group(match) for match in _MEMBER.finditer(listed.text)) if listed else ()
    tool: Literal["autodoc", "manual"] = "autodoc" if name in AUTODOC else "manual"
    kind, module = name.removeprefix("auto"), options.get("module", state.module)
    signatures = [argument]
    if "\n" in argument.text:
        signatures = argument.sub(_CONTINUATION, "").lines()[: 1 if tool == "autodoc" or kind == "module" else None]
    entries = []
    for line in signatures:
        if match := _NAME.match(line.text):
            signature = line[match.end() :] if line.text.startswith("(", match.end()) else None
            target = line.group(match, 1)
            entries.append(
                ApiEntry(
                    tool,
                    kind,
                    target,
                    directive,
                    module,
                    within=state.within,
                    signature=signature,
                    members=members,
                    options=options,
                )
            )
    return entries


def add_summary(state: DirectiveState, directive: Directive) -> None:
    options = {key: value.text for key, value in directive.options.items()}
    for line in directive.body.lines() if directive.body else ():
        if match := re.match(r"\s*~?([A-Za-z_][\w.]*)(?![\w.]*[{<])", line.text):
            target = line.group(match, 1)
            entry = ApiEntry("autosummary", "", target, directive, state.module, state.within, options=options)
            state.builder.api_entries.append(entry)


def add_field(state: DirectiveState, term: Fragment, description: Fragment | None) -> None:
    """Record a field such as `param int count`, where a docstring or a hand-written entry holds it."""
    if state.entry is None and state.builder.owner is None:
        return
    kind = _FIELD_KINDS.get(term.text.partition(" ")[0])
    if kind is None:
        return
    fields = state.builder.fields
    if kind == "raises":
        for found in list(_EXCEPTION.finditer(term.text))[1:]:
            if found[0] != "or" and not term.text.startswith(":", found.end()):
                fields.append(DocumentedField(kind, term.group(found), 0, None, description, state.entry))
    elif len(term) <= _LONGEST_TERM and (match := _FIELD.fullmatch(term.text)):
        name, stated = term.group(match, 4).sub(_BACKSLASH, ""), term.group(match, 2) if match[2] else None
        fields.append(DocumentedField(kind, name, match[3].count("*"), stated, description, state.entry))
