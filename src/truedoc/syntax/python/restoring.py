"""Puts the meaning of newer syntax back into a tree that was parsed without it."""

from __future__ import annotations

import ast
import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any, Literal, TypeVar

from truedoc.syntax.python.interpolation import (
    PLAIN_STRING_OR_COMMENT,
    Field,
    Malformed,
    Span,
    has_fields,
    prefix_before,
    read_interpolated,
)
from truedoc.syntax.python.newer import Construct
from truedoc.syntax.python.nodes import IS_LAZY, TYPE_PARAMETERS, TemplateString, TypeParameter, TypeStatement, Unpacked
from truedoc.syntax.python.scanner import mask, strings_and_comments
from truedoc.text.regex import regex

Parser = Callable[[str, Literal["exec", "eval"]], ast.AST]
Place = tuple[int, int]
"""A line from 1 and a byte column from 0, as `ast` counts."""
_Node = TypeVar("_Node", bound=ast.AST)

_TYPE_PARAMETER = regex(r"\s*+(?P<stars>\*{0,2})\s*+(?P<name>[^\W\d]\w*+)\s*+(?=[:=]|\Z)")
_NAMED_BOUND = regex(r":\s*+([\w.]++)\s*+(?:=|\Z)")
_ESCAPE = regex(r"(?s)\\(?:N\{[^}]*+\}|[0-7]{1,3}|[xuU][0-9a-fA-F]{0,8}|[\n\\'\"abfnrtvN])")


class Restorer:
    """Puts what the constructs mean in the place of their stand-ins. `parse` is for the code inside them."""

    def __init__(self, text: str, masked: str, constructs: list[Construct], parse: Parser) -> None:
        self._parse = parse
        self._text, self._masked, self._constructs = text, masked, constructs
        self._lines = text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._places = [self._place(each.span[0]) for each in constructs]

    def restore(self, node: ast.AST) -> None:
        for name, child in ast.iter_fields(node):
            if isinstance(child, list):
                child[:] = map(self._restored, child)
            else:
                setattr(node, name, self._restored(child))

    def _restored(self, node: Any) -> Any:
        if not isinstance(node, ast.AST):
            return node
        if not isinstance(node, (ast.stmt, ast.expr)):
            self.restore(node)
            return node
        start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
        first = bisect_left(self._places, start)
        holds_any = first < len(self._places) and self._places[first] < end
        # A decorator lies before its definition.
        if holds_any or getattr(node, "decorator_list", None):
            self.restore(node)
        return self._meant(node, self._constructs[first], self._places[first]) if holds_any else node

    def _meant(self, node: ast.stmt | ast.expr, construct: Construct, place: Place) -> ast.AST:
        """What a node stands for, given the first construct in it."""
        starts_it = place == (node.lineno, node.col_offset)
        match construct.kind, node:
            case "string", ast.Constant():
                return self._string(node)
            case "exceptions", ast.Name():
                return self._expression(construct.span)
            case "lazy", ast.Import() | ast.ImportFrom():
                setattr(node, IS_LAZY, True)
            case "alias", ast.Assign() if starts_it:
                written, *parameters = construct.items
                name = self._at(written, ast.Name(self._text[slice(*written)], ast.Store()))
                return self._generic(ast.copy_location(TypeStatement(name, node.value), node), parameters)
            case "type parameters", ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                header = self._masked[self._offset(node.lineno, node.col_offset) : construct.span[0]]
                return node if ":" in header else self._generic(node, list(construct.items))
            case "unpacking", ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                before = self._masked[self._offset(node.lineno, node.col_offset) + 1 : construct.span[0]]
                return node if before.strip() else self._unpacking(node, construct)
        return node

    def _generic(self, node: _Node, parameters: list[Span]) -> _Node:
        declared = []
        for start, end in parameters:
            if self._masked[start:end].strip() == "...":  # as docs abridge them
                continue
            found = _TYPE_PARAMETER.match(self._masked, start, end)
            if found is None or not self._is_bound_and_default(found.end(), end):
                raise self._error("invalid syntax", end - len(self._masked[start:end].lstrip()))
            bound = _NAMED_BOUND.match(self._masked, found.end(), end)
            declared.append(TypeParameter(found["name"], bound[1] if bound else None))
        setattr(node, TYPE_PARAMETERS, tuple(declared))
        return node

    def _is_bound_and_default(self, start: int, end: int) -> bool:
        """Whether what follows a type parameter's name is sound. It is written as after any parameter's name."""
        rest = re.sub(r"=\s*\*", "=", self._text[start:end], count=1)
        try:
            return not rest or bool(self._parse(f"def _(_{rest}\n): 0", "exec"))
        except SyntaxError:
            return False

    def _unpacking(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, star: Construct) -> ast.expr:
        span = star.span[0], self._offset(node.elt.end_lineno or 0, node.elt.end_col_offset or 0)
        node.elt = self._at(span, Unpacked([node.elt]))
        if star.stand_in == " ":
            return node
        return ast.copy_location(ast.DictComp(node.elt, self._at(span, Unpacked([])), node.generators), node)

    def _string(self, node: ast.Constant) -> ast.expr:
        """The node for a run of adjacent literals of which one has fields."""
        start = self._offset(node.lineno, node.col_offset)
        end = self._offset(node.end_lineno or 0, node.end_col_offset or 0)
        parts: list[ast.expr] = []
        is_template = False
        for quote_at, literal_end in strings_and_comments(self._text[start:end]):
            quote_at, prefix = start + quote_at, prefix_before(self._text, start + quote_at)
            if self._text[quote_at] == "#":
                continue
            is_template |= "t" in prefix
            if not has_fields(prefix):
                literal = prefix + self._text[quote_at : start + literal_end]
                parts.append(self._at((start, end), ast.Constant(ast.literal_eval(literal))))
                continue
            try:
                parts += self._parts(read_interpolated(self._text, quote_at).parts, (start, end), "r" in prefix)
            except Malformed as flaw:
                raise self._error(str(flaw), quote_at - len(prefix)) from None
        return self._at((start, end), (TemplateString if is_template else ast.JoinedStr)(_merged(parts)))

    def _parts(self, parts: list[Span | Field], whole: Span, is_raw: bool) -> Iterator[ast.expr]:
        for part in parts:
            if not isinstance(part, Field):
                written = self._text[slice(*part)]
                yield self._at(whole, ast.Constant(written if is_raw else _unescaped(written)))
                continue
            if part.conversion not in (None, "s", "r", "a"):
                raise Malformed("f-string: invalid conversion character: expected 's', 'r', or 'a'")
            if part.echo:
                yield self._at(whole, ast.Constant(_without_comments(self._text[slice(*part.echo)])))
            conversion = part.conversion or ("r" if part.echo and part.format is None else None)
            format = None
            if part.format is not None:
                format = self._at(whole, ast.JoinedStr(_merged(list(self._parts(part.format, whole, is_raw)))))
            value = self._field_value(part.expression)
            yield self._at(whole, ast.FormattedValue(value, ord(conversion) if conversion else -1, format))

    def _field_value(self, span: Span) -> ast.expr:
        if not mask(self._text[slice(*span)]).strip():
            raise Malformed("f-string: empty expression not allowed")
        try:
            return self._expression(span)
        except SyntaxError:
            raise Malformed("f-string: invalid syntax") from None

    def _expression(self, span: Span) -> ast.expr:
        """The expression that is written here, parsed by itself and moved to its place."""
        written = self._text[slice(*span)]
        try:
            tree = self._parse(f"({written}\n)", "eval")
        except SyntaxError:
            raise self._error("invalid syntax", span[0]) from None
        assert isinstance(tree, ast.Expression)
        line, column = self._place(span[0])
        is_bare = tree.body.col_offset == 0 and tree.body.lineno == 1
        for node in ast.walk(tree.body):
            for line_field, column_field in (("lineno", "col_offset"), ("end_lineno", "end_col_offset")):
                if number := getattr(node, line_field, None):
                    setattr(node, line_field, number + line - 1)
                    if number == 1:
                        setattr(node, column_field, getattr(node, column_field) + column - len("("))
        if is_bare:
            # A tuple has taken in the brackets that were put around it.
            self._at((span[1] - len(written.lstrip()), span[0] + len(written.rstrip())), tree.body)
        return tree.body

    def _at(self, span: Span, node: _Node) -> _Node:
        places = (*self._place(span[0]), *self._place(span[1]))
        vars(node).update(zip(("lineno", "col_offset", "end_lineno", "end_col_offset"), places, strict=True))
        return node

    def _place(self, offset: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        column = offset - self._line_starts[line - 1]
        text = self._lines[line - 1]
        return line, column if text.isascii() else len(text[:column].encode(errors="surrogatepass"))

    def _offset(self, line: int, column: int) -> int:
        text = self._lines[line - 1]
        if not text.isascii():
            column = len(text.encode(errors="surrogatepass")[:column].decode(errors="ignore"))
        return self._line_starts[line - 1] + column

    def _error(self, message: str, offset: int) -> SyntaxError:
        line = bisect_right(self._line_starts, offset)
        return SyntaxError(message, ("", line, offset - self._line_starts[line - 1] + 1, ""))


def _unescaped(written: str) -> str:
    try:
        return _ESCAPE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape"), written)
    except UnicodeError:
        raise Malformed("f-string: invalid escape") from None


def _without_comments(code: str) -> str:
    return PLAIN_STRING_OR_COMMENT.sub(lambda found: "" if found[0].startswith("#") else found[0], code)


def _merged(parts: list[ast.expr]) -> list[ast.expr]:
    """The parts with adjacent texts joined, and empty ones dropped."""
    merged: list[ast.expr] = []
    for part in parts:
        last = merged[-1] if merged else None
        if isinstance(part, ast.Constant) and isinstance(last, ast.Constant):
            last.value = f"{last.value!s}{part.value!s}"
        elif not isinstance(part, ast.Constant) or part.value:
            merged.append(part)
    return merged
