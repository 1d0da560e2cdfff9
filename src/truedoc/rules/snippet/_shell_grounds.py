"""Whether a line of a shell block is meant to be pasted, and so whether a slip in it is a mistake."""

import re
from bisect import bisect_right

from truedoc.context.lexicon.omissions import STANDS_FOR_OPTIONS
from truedoc.context.lexicon.tools import COMMON_PROGRAM
from truedoc.document.model import Document
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project, query
from truedoc.rules.snippet._shell_fixes import sequel_of
from truedoc.snippets.shell import shell_scripts
from truedoc.syntax.python.scanner import mask
from truedoc.syntax.shell.model import Command, Script, Slip
from truedoc.text.regex import regex

DASH = regex(r"(-?[‐‑‒–—−]{1,2}-?)([A-Za-z][A-Za-z\d_-]*)(?:=|$)")
"""An option that starts with a typographic dash. The groups are the dashes and the name."""
ANY_DASH = regex(r" -?[‐‑‒–—−]")
_PROSE = regex(r"[A-Za-z]'[a-z]|\w[,:] |[a-z][.?!]$")
_MOST_PICKED = 5
# The rest of a line, and the options and ellipses on the lines below, which a slip has cut off.
_REST_OF_COMMAND = regex(r".*+(?:\n[ \t]*+(?:-|\[-|\.\.\.|…).*+)*+")
# An ellipsis, an optional part, or an option with a column of description.
_SKETCH = regex(r"(?m)(?<!\S)(?:\.\.\.|…)(?!\S)|\[--?\w|^[ \t]*+-\S++(?: \S++)?  ++[A-Za-z]++ [a-z]")
_FOREIGN_ASSIGNMENT = regex(r"[\w.]++ = ")
_REACH = 5_000
_FEWEST_KINDS_OF_A_PASTE = 3
# Damage from copying: lines that have run together, and typographic quotes and dashes.
_SIGNS_OF_A_PASTE = (regex(r"\\ ++--?\w"), regex(r"[“”‘’]"), ANY_DASH)
_ARGUMENT_OF_CALL = regex(r"""\((?:\)|.*[="'])""")


def is_garbled(script: Script) -> bool:
    """Whether it has too many kinds of flaw for one of them to be a slip."""
    # Both are the one decision to annotate the options.
    kinds = {"comment-in-command" if slip.kind == "comment-after-backslash" else slip.kind for slip in script.slips}
    signs = sum(any(sign.search(command.text.text) for command in script.commands) for sign in _SIGNS_OF_A_PASTE)
    return len(kinds) + signs >= _FEWEST_KINDS_OF_A_PASTE


def grounds_of_slip(script: Script, slip: Slip) -> Grounds:
    if slip.kind == "dangling-backslash" and _may_be_cut_short(script, slip):
        return CERTAIN.doubted("referent", "the block may show only the start of the command")
    if slip.kind == "dangling-backslash" and _is_ended_by_a_blank_line(script, slip):
        return CERTAIN.doubted("context", "the blank line after it ends the command, so the block runs as meant")
    if slip.kind != "blank-after-backslash":
        return grounds_of_command(script, slip.command)
    sequel = sequel_of(script, slip)
    if sequel != "more" and _may_be_an_argument(slip, is_last=sequel == "command"):
        return CERTAIN.doubted("referent", "the escaped blank may be an argument")
    return grounds_of_command(script, slip.command, is_never_meant=sequel == "more")


def _may_be_an_argument(slip: Slip, *, is_last: bool) -> bool:
    """Whether a lone escaped blank ends a command of one line, or follows an option that may take it."""
    if slip.text.text != "\\ " or slip.command.text.line < slip.text.line:
        return False
    before = [word.value for word in slip.command.words if word.text.start < slip.text.start]
    return is_last or before[-1].startswith("-")


def grounds_of_command(script: Script, command: Command, *, is_never_meant: bool = False) -> Grounds:
    """The grounds of a slip in a command, which may be a sketch. The witness is that nothing else keeps it from
    running.

    A slip that `is_never_meant` is wrong even in a sketch, provided that the block is known to be shell.
    """
    if is_never_meant and script.origin != "guessed":
        return CERTAIN
    if script.origin == "guessed" and not all(each.is_plausible for each in script.commands):
        return CERTAIN.doubted("referent", "the block has no label, and holds other text too")
    grounds = CERTAIN.doubted("referent", "the command may be a sketch")
    source = command.text.source
    end = min(script.code.end, command.text.end + _REACH)
    rest = _REST_OF_COMMAND.match(source.text, command.text.end, end)
    whole = source.text[command.text.start : rest.end() if rest else command.text.end]
    if _SKETCH.search(mask(whole)) or _FOREIGN_ASSIGNMENT.match(whole):
        return grounds
    return grounds.witnessed("slip", "a small repair makes it an ordinary command")


def _may_be_cut_short(script: Script, slip: Slip) -> bool:
    """Whether a `\\` ends the block, and nothing shows that the command is whole: a shebang, or its many options."""
    is_last = slip.command.text.end >= max(each.text.end for each in script.commands)
    return (
        is_last and not script.code.text.startswith("#!") and _program_and_option_count(slip.command)[1] <= _MOST_PICKED
    )


def _is_ended_by_a_blank_line(script: Script, slip: Slip) -> bool:
    """Whether another command follows the gap after a `\\`, rather than more arguments or nothing."""
    index = bisect_right(script.commands, slip.text.start, key=lambda each: each.text.start)
    if index == len(script.commands) or slip.text.source.line_text(slip.text.line + 1).strip(" \t>"):
        return False
    following = script.commands[index]
    if following.text.location().column > slip.command.text.location().column:
        return False  # It is indented, as the rest of a command is.
    return is_surely_a_command(script, following) or (following.name.startswith("./") and len(following.words) > 1)


def is_surely_a_command(script: Script, command: Command) -> bool:
    """Whether it is surely a command, and not a line of output or prose."""
    if not command.is_plausible:
        return False
    if script.has_prompts or command.assignments or COMMON_PROGRAM.fullmatch(command.name):
        return True
    if any(re.match(r"--?[A-Za-z]", word.value) or DASH.match(word.value) for word in command.words):
        return True
    if script.origin != "labelled":
        return False
    return bool(command.heredocs) or "/" in command.name or " \\" in command.text.text or _is_all_commands(script)


def _is_all_commands(script: Script) -> bool:
    """Whether no line reads as output or prose, going by the first few."""
    return all(each.is_plausible and not _PROSE.search(each.text.text[:400]) for each in script.commands[:50])


def is_excerpt(project: Project, document: Document, command: Command) -> bool:
    """Whether it picks a few options out of a command that the page gives in full."""
    program, count = _program_and_option_count(command)
    is_picked = count <= _MOST_PICKED and (count > 0 or program.endswith((".py", ".sh")))
    return is_picked and _most_options(project, document).get(program, 0) >= 2 * count + 2


@query
def _most_options(project: Project, document: Document) -> dict[str, int]:
    most: dict[str, int] = {}
    for script in shell_scripts(project, document):
        for program, count in map(_program_and_option_count, script.commands):
            most[program] = max(count, most.get(program, 0))
    return most


def _program_and_option_count(command: Command) -> tuple[str, int]:
    """The script or program that it runs, and how many options it has."""
    values = [word.value for word in command.words]
    program = next((value for value in values if value.endswith((".py", ".sh"))), " ".join(values[:2]))
    return program, sum(value.startswith("-") for value in values)


def is_unintended(slip: Slip) -> bool:
    """Whether a slip is no shorthand, unlike a comment that stands for more options or a `\\` after `...`."""
    words = slip.command.words
    if slip.kind == "comment-in-command":
        return not STANDS_FOR_OPTIONS.search(slip.text.text)
    if slip.kind == "parenthesis":
        is_argument = bool(words) and slip.text.start > words[0].text.start
        return is_argument and bool(_ARGUMENT_OF_CALL.search(slip.text.text))
    if slip.kind in ("dangling-backslash", "missing-backslash"):
        return not any(word.has_ellipsis or word.is_optional for word in words if word.text.end >= slip.text.start - 1)
    return True
