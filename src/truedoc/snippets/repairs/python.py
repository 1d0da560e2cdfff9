"""The small repairs of Python, and what makes the repaired statement ordinary."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from keyword import iskeyword

from truedoc.snippets.python.errors import flaw_of
from truedoc.snippets.python.excerpts import completed
from truedoc.snippets.python.parse import tree_or_error
from truedoc.snippets.repairs.punctuation import punctuation_repairs, tokens_near
from truedoc.snippets.repairs.search import Candidate, Reading, edited, is_repairable, replaced_throughout
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import indent_of, logical_lines, mask
from truedoc.syntax.python.trees import all_nodes, parse_text
from truedoc.text import Fragment
from truedoc.text.regex import regex

_THROUGHOUT = (
    # Python 2's `print` and `except`.
    (regex(r"(?m)^([ \t]*+print) ([^\n#(][^\n#]*+)"), r"\1(\2)"),
    (regex(r"(?m)^([ \t]*+except [\w.]++), (?=\w++:)"), r"\1 as "),
    # A blank or a comment after a continuation.
    (regex(r"(?m)\\[ \t]++(?:#.*+)?$"), r"\\"),
    # `import shop import Till`, and two imports that have run together.
    (regex(r"(?m)^([ \t]*+)import(?= [\w.]++ import )"), r"\1from"),
    (regex(r"(?<=\w)(?=from [\w.]++ import )"), ";"),
    (regex(r"(?m)^([ \t]*+from [\w.]++ import)(?=\w)"), r"\1 "),
    # A path or URL among arguments or items, without its quotes.
    (regex(r"(?<=[(\[=])((?:https?://|\.{0,2}/)[\w./-]++)(?=[,)\]])"), r'"\1"'),
    # `count: 2` among arguments, and `"count"=2` in a dictionary.
    (regex(r"""(?m)((?:^|[(,])[ \t]*+\w++): (?=["'\d]|(?i:true|false)\b)(?=[^\n]{0,200}[,)])"""), r"\1="),
    (regex(r"""(?<=["']) ?=(?!=)"""), ":"),
)
_KEYWORD_OF_ARGUMENT = regex(r"(?<=[(,])(\s*+)\w++ ?=(?!=)")
_HEADER_WITHOUT_KEYWORD = regex(r"[ \t]*+(?:async )?(?=\w++\(.*:\s*$)")
_BEFORE_ARGUMENTS = regex(r'\b(\w++)( ++)(?=\w++=(?!=)|")')
_CLAUSES = ("else", "elif", "except", "finally")
_LITERALS = (ast.Constant, ast.Dict, ast.List, ast.Tuple, ast.Set, ast.UnaryOp, ast.unaryop, ast.expr_context)
_MOST_STATEMENTS = 500
_MOST_EDITS = 4
_MOST_EDITS_OF_A_VALUE = 2
"""A lone call or display that needs more is a printed object, which follows rules of its own."""


def is_python_slip(code: Fragment, flaw: Flaw) -> bool:
    """Whether a small repair makes ordinary Python of this code, in which shorthand is already masked."""
    is_about_indent = "indent" in flaw.message or flaw.text.text in _CLAUSES
    return (is_about_indent and _is_only_misindented(code)) or is_repairable(code.text, _read, _repairs, _MOST_EDITS)


def _is_only_misindented(code: Fragment) -> bool:
    """Whether each statement is ordinary Python by itself."""
    spans = logical_lines(mask(code.text))
    if len(spans) > _MOST_STATEMENTS:
        return False
    trees = (parse_text(completed(code[start:end].strip()).text) for start, end in spans)
    return all(tree and all(_is_ordinary(each) or _is_filler(each) for each in tree.body) for tree in trees)


def _read(code: Fragment, lines: tuple[int, ...]) -> Reading:
    result = tree_or_error(code.text)
    if lines and isinstance(result, SyntaxError) and result.msg.startswith(("expected an indented", "expected 'exc")):
        # A header that has just been mended may be the last line of an excerpt.
        result = parse_text(completed(code).text) or result
    if isinstance(result, SyntaxError):
        return Reading(flaw_of(code, result))
    if result is None:
        return Reading()
    mended = [_statement_at(result, line) for line in lines]
    is_printed = len(lines) > _MOST_EDITS_OF_A_VALUE and all(isinstance(each, ast.Expr) for each in result.body)
    return Reading(is_ordinary=not is_printed and all(map(_is_ordinary, mended)))


def _statement_at(tree: ast.Module, line: int) -> ast.stmt | None:
    """The innermost statement on this line, or the definition that a decorator there belongs to."""
    around = [
        node
        for node in all_nodes(tree)
        if isinstance(node, ast.stmt)
        and min(each.lineno for each in [node, *getattr(node, "decorator_list", ())]) <= line <= (node.end_lineno or 0)
    ]
    # The body of `if tea: ...` says nothing about the header.
    return max(around, key=lambda node: (node.lineno, -node.col_offset), default=None)


def _is_ordinary(statement: ast.stmt | None) -> bool:
    """Whether it does something, or spells out data. Words and output can be bent into `a, b` or `name: value`."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is not None
    if not isinstance(statement, ast.Expr):
        return statement is not None
    value = statement.value
    if isinstance(value, (ast.Dict, ast.List)):
        nodes = list(ast.walk(value))
        return all(isinstance(node, _LITERALS) for node in nodes) and any(isinstance(node, ast.Dict) for node in nodes)
    return isinstance(value, (ast.Call, ast.Await, ast.Yield, ast.YieldFrom))


def _is_filler(statement: ast.stmt) -> bool:
    """Whether it is a docstring, a `...` or a field's declaration, which are ordinary only among other statements."""
    if isinstance(statement, ast.AnnAssign):
        return not isinstance(statement.annotation, ast.Constant)
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _repairs(text: str, flaw: Flaw) -> Iterator[Candidate]:
    yield from replaced_throughout(text, flaw, _THROUGHOUT)
    yield from _of_the_line(text, flaw)
    yield from _of_the_arguments(text, flaw)
    yield from punctuation_repairs(text, flaw)
    yield from _of_the_opening(text)
    yield from _of_the_indent(text, flaw)
    yield from _of_a_token(text, flaw)


def _of_the_line(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Supplies a colon, a continuation, `def`, or the body of a stub."""
    source = flaw.text.source
    start, line = source.offset(flaw.text.line), source.line_text(flaw.text.line)
    end = start + len(mask(text)[start : start + len(line)].rstrip())
    yield edited(text, end, end, ":")
    if not line.rstrip().endswith(":"):
        yield edited(text, end, start + len(line), "\\")
    elif "function definition" in flaw.message:
        yield edited(text, end, end, " ...")
    if header := _HEADER_WITHOUT_KEYWORD.match(line):
        yield edited(text, start + header.end(), start + header.end(), "def ")


def _of_the_opening(text: str) -> Iterator[Candidate]:
    """Supplies the `(` of `Till count=2)`, however far above the `)` that shows it to be missing."""
    masked = mask(text)
    if masked.count(")") > masked.count("("):
        gaps = (gap for gap in _BEFORE_ARGUMENTS.finditer(masked) if not iskeyword(gap[1]))
        yield from (edited(text, *gap.span(2), "(") for gap in gaps)


def _of_the_indent(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Aligns a statement with the one before, where it is off by too little for a level of its own."""
    if flaw.message != "unexpected indent":
        return
    for (before, _), (start, end) in pairwise(logical_lines(mask(text))):
        if start <= flaw.text.start < end and indent_of(text[start:end]) == indent_of(text[before:start]) + 1:
            yield edited(text, start, start + 1, "")


def _of_the_arguments(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Mends a call or a signature whose only fault is the order of its arguments, by making that order allowed."""
    if "follows" not in flaw.message:
        return
    masked = mask(text)
    for start, end in logical_lines(masked):
        if start <= flaw.text.start < end:
            if "default" in flaw.message:
                yield edited(text, start, end, text[start:end].replace("(", "(*, ", 1))
            else:
                yield edited(text, start, end, _KEYWORD_OF_ARGUMENT.sub(r"\1", masked[start:end].replace('"', "1")))


def _of_a_token(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Mends one token: a doubled or stray mark, `=` for `==`, a missing `as`, or a name with a space in it."""
    tokens = tokens_near(text, flaw)
    is_with = any(token[0] == "with" for token in tokens)
    for previous, token in pairwise(tokens):
        ends_line = not token.string[token.end() :].partition("\n")[0].strip()
        is_doubled = token[0] == previous[0] and token[0] in ":@"
        if is_doubled or (ends_line and token[0] in ".:" and previous[0] == ")"):
            yield edited(text, *token.span(), "")
        elif token[0] == "=" and any(each[0] in ("if", "elif", "while", "assert", "lambda") for each in tokens):
            yield edited(text, *token.span(), "==")
        elif is_with and previous[0] == ")" and token[0].isidentifier():
            yield edited(text, token.start(), token.start(), "as ")
        elif previous[0].isidentifier() and token[0].isidentifier():
            # A space has got into a name that the block otherwise spells whole.
            for name in (previous[0] + token[0], f"{previous[0]}_{token[0]}"):
                if re.search(rf"\b{name}\b", text):
                    yield edited(text, previous.start(), token.end(), name)
