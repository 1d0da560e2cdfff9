"""Which commands of a script file are meant to run, and to succeed."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.syntax.shell.model import Command, Script
from truedoc.text.regex import regex

_FAILS_ON_SUCCESS = regex(r"[;\s]*+then\s++exit [1-9]")
_LEAD_IN_REACH = 20


def meant_to_work(script: Script) -> Iterator[Command]:
    """The commands that should succeed.

    Left out are `! shop`, the test of `if shop; then exit 1`, and all that follows an unconditional `exit`.
    """
    for command in script.commands:
        source, start = command.text.source.text, command.text.start
        before = source[source.rfind("\n", 0, start) + 1 : start].strip()
        if command.name == "exit" and not before and not command.arms and _starts_a_statement(source, start):
            return
        if before != "!" and not (before == "if" and _FAILS_ON_SUCCESS.match(source, command.text.end)):
            yield command


def _starts_a_statement(source: str, start: int) -> bool:
    """Whether it is at the margin, and the line above doesn't lead into it."""
    is_at_margin = source[start - 1 : start] in ("", "\n")
    return is_at_margin and not source[max(0, start - _LEAD_IN_REACH) : start].rstrip().endswith(("||", "&&", "\\"))
