"""Every piece of Python in a page."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from itertools import accumulate

from truedoc.document.languages import default_language
from truedoc.document.model import Document
from truedoc.python.modules import is_own
from truedoc.queries.project import Project, query
from truedoc.snippets.pieces import Piece, pieces
from truedoc.snippets.python.kernel import why_it_may_run
from truedoc.snippets.python.parse import Attempt, parse
from truedoc.snippets.python.sessions import PROMPT, Typed, raised_in, split_session
from truedoc.snippets.python.snippet import Failure, PythonSnippet
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import mask
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FOREIGN_CELL = regex(r"\s*%%(?!time\b|timeit\b|capture\b|prun\b|(?:write)?file +(?:-a +)?\S+\.py\b)")
_EVIDENT = regex(
    r"(?m)^[ \t]*+(?:from [\w.]+ import [\w(*]|import [a-z_][\w.]*(?: as \w+)?(?:, [\w.]+)*$|(?:async )?def \w+[(\[]"
    r"|class \w+(?:\[.+\])?(?:\([\w., =\[\]]*\))?:$|(?:async )?for [\w, ()]+ in .+:$|(?:async )?with [\w.]+\(.*:$)"
)
_NOT_SOURCE = regex(
    r"""(?m)^[ \t]*+(?:Traceback \(|File "|\$ |[-+] ?(?:from|import|def) |\{[%{]|</?\w+[ >]|\.\. \w+::)"""
)
_CODE_START = regex(
    r"""(?:\s++|#.*+)*+(?:[@"']|\.\.\.|(?:from|import|def|class|async|for|with|if|try|while|return|await|yield)\b"""
    r"""|[\w.]++(?:[(\[]|[\w, ]* = ))"""
)
_CALL_OR_ASSIGNMENT = regex(r"[\w\]]\(|\w = ")
_LINE_WITH_A_CALL = regex(r"(?m)^[ \t]*+((?:\w++ = )?(\w++)\.[\w.]++\(.*\))$")
_TYPED_PYTHON = regex(r"(?m)(?:>>>|\]:) (?:import |from |[\w., ]{1,200}(?:\w[(\[]| = ))")
_COMPLETION = regex(r"(?i)\A[\w.]+\.\s*\Z|[<\[]tab[>\]]")
_MAX_REJOINED_ENTRIES = 200


@query
def python_snippets(project: Project, document: Document) -> tuple[PythonSnippet, ...]:
    """A page's Python, parsed, in reading order. An unlabelled block or a diff counts where it evidently is Python."""
    snippets = []
    for piece in pieces(project, document):
        if piece.language == "python" and not _FOREIGN_CELL.match(piece.code.text):
            snippets.append(_snippet(piece))
        elif piece.language == "text" and (snippet := _unlabelled(project, piece)):
            snippets.append(snippet)
    return tuple(snippets)


def _unlabelled(project: Project, piece: Piece) -> PythonSnippet | None:
    text, block = piece.code.text, piece.block
    piece = piece._replace(language="python")
    if PROMPT.search(text) and not _EVIDENT.search(text):
        # Other programs prompt with `>>>` too.
        return _snippet(piece) if _TYPED_PYTHON.search(text) else None
    if piece.origin != "diff" and (
        (block.is_labelled and block.language) or default_language(block) not in ("text", "python")
    ):
        return None
    is_evident = _is_evident(project, text)
    if not is_evident and not _CALL_OR_ASSIGNMENT.search(text):
        return None
    snippet = _snippet(piece)
    return snippet if is_evident or (snippet.tree and not snippet.failures) else None


def _is_evident(project: Project, text: str) -> bool:
    """Whether it starts as code, and has a statement that only Python has or a whole line that calls the project."""
    if not _CODE_START.match(text) or _NOT_SOURCE.search(text):
        return False
    calls = _LINE_WITH_A_CALL.finditer(text)
    return bool(_EVIDENT.search(text)) or any(is_own(project, call[2]) and parse_text(call[1]) for call in calls)


def _snippet(piece: Piece) -> PythonSnippet:
    code = piece.code
    if (">>>" in code.text or "]:" in code.text) and PROMPT.search(mask(code.text)):
        return _session(piece)
    attempt = parse(code.dedent() if code.text[0] in " \t" else code)
    failures, doubt = (Failure(attempt.code, attempt.flaw),) if attempt.flaw else (), attempt.doubt
    if attempt.flaw and piece.origin == "diff" and not _is_sure_in_a_hunk(attempt.flaw):
        failures, doubt = (), "a diff shows only part of the file"
    elif attempt.flaw and (reason := why_it_may_run(piece.block, code)):
        failures, doubt = (), reason
    return PythonSnippet(piece, attempt.code, attempt.tree, failures, doubt, is_exact=attempt.is_exact)


def _is_sure_in_a_hunk(flaw: Flaw) -> bool:
    """Whether the flaw is one that showing only a hunk can't cause.

    A hunk may start or end inside brackets or a string, and a hand-written one is indented loosely.
    """
    return not re.search("indent|never closed|unmatched|triple-quoted|`except`", flaw.message)


def _session(piece: Piece) -> PythonSnippet:
    entries = split_session(piece.code)
    parts: list[Fragment] = []
    raised: list[str | None] = []
    failures: list[Failure] = []
    doubt = None
    is_exact = True
    # Definitions often stand above the session that uses them; so do a banner and a shell command.
    first = PROMPT.search(piece.code.text)
    if first and _CODE_START.match(piece.code.text) and (preamble := parse(piece.code[: first.start()])).tree:
        parts.append(preamble.code)
        raised.append(None)
    index = 0
    while index < len(entries):
        attempt, count = _parse_entry(entries, index)
        index += count
        exception = raised_in(entries[index - 1].unprompted)
        is_exact &= attempt.is_exact
        if attempt.tree:
            code = attempt.code
            parts.append(code if code.text.endswith("\n") else Fragment.join([code, code[len(code) :].replaced("\n")]))
            raised.append(exception)
        elif entries[index - 1].unprompted and _COMPLETION.search(entries[index - 1].code.text):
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


def _parse_entry(entries: list[Typed], index: int) -> tuple[Attempt, int]:
    """The entry at `index`, with those that continue it because the author wrote `>>>` or nothing for `...`."""
    entry = entries[index]
    count = 1
    limit = min(len(entries) - index, _MAX_REJOINED_ENTRIES)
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
    for end in range(2, min(len(everything), _MAX_REJOINED_ENTRIES) + 1):
        if parse_text("".join([part.text for part in everything[:end]]).lstrip(" ")):
            return parse(Fragment.join(everything[:end])), count
    whole = parse(Fragment.join(everything))
    if whole.tree:
        return whole, count
    return joined if count > 1 else alone, count


def _end_of_brackets(entries: list[Typed]) -> int:
    """How many entries it takes to close the brackets that the first opens, or 0 if they stay open."""
    depth = 0
    for count, entry in enumerate(entries, start=1):
        masked = mask(entry.code.text)
        depth += sum(map(masked.count, "([{")) - sum(map(masked.count, ")]}"))
        if depth <= 0:
            return count
    return 0


def _continues(text: str) -> bool:
    return bool(re.match(r"[ \t]+\S|[)\]}]|(?:else|elif|except|finally)\b", text))
