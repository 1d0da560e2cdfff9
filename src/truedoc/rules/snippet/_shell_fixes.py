"""The repairs of a shell block's slips, and what the next line shows of them."""

from __future__ import annotations

import re
from typing import Literal

from truedoc.context.lexicon.tools import COMMON_PROGRAM, SINGLE_HYPHEN_PROGRAMS
from truedoc.findings import Fix
from truedoc.syntax.shell.blanks import awaits_blank
from truedoc.syntax.shell.model import Script, Slip
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NEXT_LINE = regex(r"[^\n]*+\n(?:[ \t]*+\n)*+(?P<margin>[ \t]*+)(?P<line>[^\n]*+)")
_NO_COMMAND = regex(r"--?[A-Za-z]|[|<>]|&&|\+{0,2}[a-z_]\w*+(?:\.\w++)++=|\w++://")
_OPENS_A_BODY = regex(r"\b(?:do|then|else) [^\n]*+\Z|\{ [^\n]*+\Z")
_LONGEST_CLUSTER = 3
"""A name this short may be a run of one-letter options, as in `rm -rf`, or a long option, as in `--rm`."""

Sequel = Literal["more", "command", "unclear"]


def sequel_of(script: Script, slip: Slip) -> Sequel:
    """Whether the line after a slip evidently holds more of its command, or another command."""
    command, below = slip.command, _NEXT_LINE.match(slip.after)
    if below is None or not below["line"]:
        return "command"
    before = [word.value for word in command.words if word.text.start < slip.text.start]
    # After `do` or `then`, the next command is indented too.
    is_indented = len(below["margin"]) > slip.indent and not _OPENS_A_BODY.search(slip.before)
    if not before or is_indented or _NO_COMMAND.match(below["line"]):
        return "more"
    program = below["line"].split()[0]
    if COMMON_PROGRAM.fullmatch(program) or any(each.name == program for each in script.commands):
        return "unclear" if before[0] in ("env", "sudo", "time", "nohup") else "command"
    is_amid_continued_lines = command.text.line < slip.text.line and below["line"].rstrip().endswith("\\")
    return "more" if is_amid_continued_lines else "unclear"


def fix_of(script: Script, slip: Slip) -> Fix | None:
    text = slip.text
    match slip.kind:
        case "blank-after-backslash":
            return _without_blanks(script, slip)
        case "dangling-backslash":
            return _without_backslash(script, slip)
        case "glued-continuation":
            return Fix.unsafe(text[:0].location(), " ")
        case "doubled-backslash":
            return Fix.unsafe(text.source.location(text[-1:].start, _end_of_blanks(text)), "")
        case "missing-backslash" if slip.command.comment is None and slip.after.startswith("\n"):
            return Fix.unsafe(text[len(text) :].location(), " \\")
    return None


def _without_blanks(script: Script, slip: Slip) -> Fix | None:
    text, sequel = slip.text, sequel_of(script, slip)
    if sequel == "command":
        return None
    if slip.before.endswith((" ", "\t")):
        return (Fix.safe if sequel == "more" else Fix.unsafe)(text[1:].location(), "")
    # The blank parted the word from the next line, which may have no indent of its own. A folder may end in `\`.
    is_safe = sequel == "more" and "\\" not in slip.before.rpartition(" ")[2]
    return (Fix.safe if is_safe else Fix.unsafe)(text.location(), " \\")


def _without_backslash(script: Script, slip: Slip) -> Fix | None:
    """None where it is rather the blank line below that is too much, or an argument that is lacking."""
    text, command = slip.text, slip.command
    below = _NEXT_LINE.match(slip.after)
    has_more = below is not None and not below["line"].startswith("#") and sequel_of(script, slip) == "more"
    if has_more or awaits_blank([word.value for word in command.words]):
        return None
    gap = text.source.text[command.text.end : text.start]
    start = text.start if gap.strip(" ") else text.start - len(gap)
    return Fix.unsafe(text.source.location(start, text.end), "")


def _end_of_blanks(text: Fragment) -> int:
    blanks = re.compile(r"[ \t]*").match(text.source.text, text.end)
    return blanks.end() if blanks else text.end


def hyphens_for(program: str, dashes: str, name: str) -> str | None:
    """The hyphens that an option's typographic dashes stand for. None where one is as likely as two."""
    if len(name) == 1 or (program in SINGLE_HYPHEN_PROGRAMS and len(dashes) == 1):
        return "-"
    return None if len(dashes) == 1 and len(name) <= _LONGEST_CLUSTER else "--"
