"""Every piece of Python in a page."""

from __future__ import annotations

import ast
import re

from truedoc.document.languages import default_language
from truedoc.document.model import Document
from truedoc.python.modules import is_own
from truedoc.queries.project import Project, query
from truedoc.snippets.pieces import Piece, pieces
from truedoc.snippets.python.kernel import why_it_may_run
from truedoc.snippets.python.parse import parse
from truedoc.snippets.python.sessions import CODE_START, PROMPT, parse_session
from truedoc.snippets.python.snippet import Failure, PythonSnippet
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import CALL_OR_ASSIGNMENT, mask
from truedoc.syntax.python.trees import parse_text
from truedoc.text.regex import regex

_FOREIGN_CELL = regex(r"\s*%%(?!time\b|timeit\b|capture\b|prun\b|(?:write)?file +(?:-a +)?\S+\.py\b)")
_EVIDENT = regex(
    r"(?m)^[ \t]*+(?:from [\w.]+ import [\w(*]|import [a-z_][\w.]*(?: as \w+)?(?:, [\w.]+)*$|(?:async )?def \w+[(\[]"
    r"|class \w+(?:\[.+\])?(?:\([\w., =\[\]]*\))?:$|(?:async )?for [\w, ()]+ in .+:$|(?:async )?with [\w.]+\(.*:$)"
)
_NOT_SOURCE = regex(
    r"""(?m)^[ \t]*+(?:Traceback \(|File "|\$ |[-+] ?(?:from|import|def) |\{[%{]|</?\w+[ >]|\.\. \w+::)"""
)
_LINE_WITH_A_CALL = regex(r"(?m)^[ \t]*+((?:\w++ = )?(\w++)\.[\w.]++\(.*\))$")
_TYPED_PYTHON = regex(r"(?m)(?:>>>|\]:) (?:import |from |[\w., ]{1,200}(?:\w[(\[]| = ))")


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


def python_nodes(project: Project, document: Document) -> list[ast.AST]:
    """Every node of all the page's Python that parses."""
    return [node for snippet in python_snippets(project, document) for node in snippet.nodes]


def _unlabelled(project: Project, piece: Piece) -> PythonSnippet | None:
    """The snippet of a block or hunk that no label calls Python, if it evidently is."""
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
    if not is_evident and not CALL_OR_ASSIGNMENT.search(text):
        return None
    snippet = _snippet(piece)
    return snippet if is_evident or (snippet.tree and not snippet.failures) else None


def _is_evident(project: Project, text: str) -> bool:
    """Whether it starts as code, and has a statement that only Python has or a whole line that calls the project."""
    if not CODE_START.match(text) or _NOT_SOURCE.search(text):
        return False
    calls = _LINE_WITH_A_CALL.finditer(text)
    return bool(_EVIDENT.search(text)) or any(is_own(project, call[2]) and parse_text(call[1]) for call in calls)


def _snippet(piece: Piece) -> PythonSnippet:
    code = piece.code
    if (">>>" in code.text or "]:" in code.text) and PROMPT.search(mask(code.text)):
        return parse_session(piece)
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
