"""Parses what was typed at a Python or IPython prompt, apart from what it printed."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.kernel import why_it_may_run
from truedoc.snippets.python.parse import Attempt, parse
from truedoc.snippets.python.snippet import Failure, PythonSnippet
from truedoc.syntax.python.scanner import bracket_balance, mask
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Fragment
from truedoc.text.regex import regex

PROMPT = regex(r"(?m)^([ \t]*+)(?:>>>|In ?\[[\d ]*\]:)(?: |$)")
_CONTINUATION = regex(r"[ \t]*(?:\.\.\.\.?:|\.\.\.)(?: |$)")
_EXCEPTION = regex(r"(?m)^[ \t]*(?:\w+\.)*+([A-Z]\w*(?:Error|Exception|Exit|Interrupt|Iteration))\b(?=[:( ]|$)")
_LAST_LINE = regex(r"(?m)^[ \t]*(?:\w+\.)*+([A-Z]\w*)(?::|$)")
CODE_START = regex(
    r"""(?:\s++|#.*+)*+(?:[@"']|\.\.\.|(?:from|import|def|class|async|for|with|if|try|while|return|await|yield)\b"""
    r"""|[\w.]++(?:[(\[]|[\w, ]* = ))"""
)
_COMPLETION = regex(r"(?i)\A[\w.]+\.\s*\Z|[<\[]tab[>\]]")
_MOST_REJOINED_ENTRIES = 200


class _Entry(NamedTuple):
    """What was typed at one prompt."""

    code: Fragment
    unprompted: list[Fragment]
    """The lines up to the next prompt: output, or more code from an author who left out the `...`."""


def parse_session(piece: Piece) -> PythonSnippet:
    """One snippet of all the entries that parse. Each of the others is a failure, unless something excuses it."""
    entries = _split(piece.code)
    parts: list[Fragment] = []
    raised: list[str | None] = []
    failures: list[Failure] = []
    doubt = None
    is_exact = True
    # Definitions often stand above the session that uses them; so do a banner and a shell command.
    first = PROMPT.search(piece.code.text)
    if first and CODE_START.match(piece.code.text) and (preamble := parse(piece.code[: first.start()])).tree:
        parts.append(preamble.code)
        raised.append(None)
    index = 0
    while index < len(entries):
        attempt, count = _parse_entry(entries, index)
        index += count
        last = entries[index - 1]
        exception = _raised_in(last.unprompted)
        is_exact &= attempt.is_exact
        if attempt.tree:
            code = attempt.code
            parts.append(code if code.text.endswith("\n") else Fragment.join([code, code[len(code) :].replaced("\n")]))
            raised.append(exception)
        elif last.unprompted and _COMPLETION.search(last.code.text):
            doubt = "it shows what the Tab key completes"
        elif attempt.flaw and (reason := why_it_may_run(piece.block, attempt.code)):
            doubt = reason
        elif attempt.flaw and exception not in ("SyntaxError", "IndentationError", "TabError"):
            failures.append(Failure(attempt.code, attempt.flaw))
        doubt = doubt or attempt.doubt
    code = Fragment.join(parts) if parts else piece.code[:0]
    tree = parse_text(code.text) if parts else None
    raising: dict[ast.stmt, str] = {}
    last_lines = list(accumulate([part.text.count("\n") for part in parts]))
    for statement in tree.body if tree else ():
        if exception := raised[bisect_right(last_lines, statement.lineno - 1)]:
            raising[statement] = exception
    return PythonSnippet(piece, code, tree, tuple(failures), doubt, is_session=True, is_exact=is_exact, raising=raising)


def _split(code: Fragment) -> list[_Entry]:
    """What was typed at each prompt. Any lines before the first prompt are left out."""
    entries: list[tuple[list[Fragment], list[Fragment]]] = []
    for line in code.lines(keep_ends=True):
        if prompt := PROMPT.match(line.text):
            entries.append(([line[prompt.end() :]], []))
        elif entries and not entries[-1][1] and (more := _CONTINUATION.match(line.text)):
            entries[-1][0].append(line[more.end() :])
        elif entries:
            entries[-1][1].append(line)
    return [_Entry(Fragment.join(typed), rest) for typed, rest in entries]


def _raised_in(output: list[Fragment]) -> str | None:
    """The exception that some output shows."""
    text = "".join([line.text for line in output])
    _, traceback, rest = text.partition("Traceback (")
    if traceback:
        named = _EXCEPTION.search(rest) or _LAST_LINE.search(rest)
        return named[1] if named else "Exception"
    named = _EXCEPTION.search(text)
    return named[1] if named and (named.start() == 0 or 'File "' in text) else None


def _parse_entry(entries: list[_Entry], index: int) -> tuple[Attempt, int]:
    """Parses the entry at `index`, and tells how many entries that took.

    It takes several where the author continued a statement with `>>>`, or with no prompt, in place of `...`.
    """
    entry = entries[index]
    count = 1
    limit = min(len(entries) - index, _MOST_REJOINED_ENTRIES)
    while count < limit and _continues(entries[index + count].code.text):
        count += 1
    alone = parse(entry.code)
    end = _end_of_brackets(entries[index : index + limit]) if alone.flaw else 0
    if end > count and (closed := parse(Fragment.join(each.code for each in entries[index : index + end]))).tree:
        return closed, end
    if alone.is_exact and count == 1:
        return alone, 1
    group = entries[index : index + count]
    typed = [each.code for each in group]
    if count > 1 and (joined := parse(Fragment.join(typed))).tree:
        return joined, count
    if alone.tree:
        return alone, 1
    everything = [part for each in group for part in (each.code, *each.unprompted)]
    for end in range(2, min(len(everything), _MOST_REJOINED_ENTRIES) + 1):
        if parse_text("".join([part.text for part in everything[:end]]).lstrip(" ")):
            return parse(Fragment.join(everything[:end])), count
    whole = parse(Fragment.join(everything))
    if whole.tree:
        return whole, count
    return joined if count > 1 else alone, count


def _end_of_brackets(entries: list[_Entry]) -> int:
    """How many entries it takes to close the brackets that the first opens, or 0 if they stay open."""
    depth = 0
    for count, entry in enumerate(entries, start=1):
        depth += bracket_balance(mask(entry.code.text))
        if depth <= 0:
            return count
    return 0


def _continues(text: str) -> bool:
    """Whether an entry can only be the continuation of the one before."""
    return bool(re.match(r"[ \t]+\S|[)\]}]|(?:else|elif|except|finally)\b", text))
