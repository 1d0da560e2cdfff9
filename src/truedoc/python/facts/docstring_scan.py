"""Finds docstrings without parsing.

Every module's docstrings are read, but few modules' facts are needed, and this scan is several times faster than
`ast.parse`. It also copes with syntax that is newer than the interpreter.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from truedoc.python.facts.masking import masked_source
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex

# In masked text: a line that opens a definition, or a string that is alone on its line.
_LANDMARK = regex(
    r"""\n(?P<indent>[ \t]*+)(?:(?P<keyword>def|class|async[ \t]++def)[ \t]++(?P<name>\w++)
    |(?P<string>[rRuU]?"++)[ \t]*+(?=\n))""",
    re.VERBOSE,
)
_INLINE_DOCSTRING = regex(r':[ \t]*+([rRuU]?"++)[ \t]*+\Z')
_ASSIGNMENT = regex(r"([ \t]*+)(?:type[ \t]++)?(self\.)?([^\W\d]\w*+)[ \t]*+(?:=(?!=)|:[ \t]*+[^\s=])")
_BLOCK_WORDS = frozenset({"else", "try", "finally", "except", "lambda"})
_LONGEST_STATEMENT = 2000


class _Enclosing(NamedTuple):
    indent: int
    qualname: str
    kind: Literal["class", "function"]
    start: int


@stored_query
def docstrings(project: Project, path: str) -> tuple[Docstring, ...]:
    """A module's docstrings in order, those of attributes included. Raises `Unreadable`."""
    return tuple(_Scanner(project.read(path).text, masked_source(project, path)).scan())


@lru_cache(maxsize=64)
def _block_opener(deepest: int) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]{{0,{deepest}}}+(?:if|elif|else|try|except|finally|with|for|while)\b[^\n]*:[ \t]*\n")


class _Scanner:
    def __init__(self, text: str, masked: str) -> None:
        self._text = text
        # The leading newline puts every offset here one too high.
        self._masked = f"\n{masked}\n"
        self._scopes: list[_Enclosing] = []
        self._closed_up_to = 0
        self._counted_up_to = 0
        self._open_brackets = 0
        self._known_line = (0, 1)

    def scan(self) -> list[Docstring]:
        found: list[Docstring] = []
        scopes, masked = self._scopes, self._masked
        previous = 0
        # No docstring stands below the last string.
        for match in _LANDMARK.finditer(masked, 0, masked.find("\n", masked.rfind('"') + 1) + 1):
            indent = len(match["indent"])
            if match["keyword"]:
                previous = match.start() + 1
                self._open(match, indent)
                line_end = masked.find("\n", previous)
                inline = masked[line_end - 1] != ":" and _INLINE_DOCSTRING.search(masked, previous, line_end)
                if inline and self._depth(previous, inline.start()) == 0:
                    found.append(self._of_scope(scopes[-1], inline.span(1)))
            elif docstring := self._claim(previous, match, indent):
                found.append(docstring)
                previous = match.start() + 1
        return found

    def _open(self, match: re.Match[str], indent: int) -> None:
        self._close(indent, match.start())
        self._counted_up_to, self._open_brackets = match.start(), 0
        kind: Literal["class", "function"] = "class" if match["keyword"] == "class" else "function"
        self._scopes.append(_Enclosing(indent, self._qualified(match["name"]), kind, match.start() + 1))

    def _close(self, indent: int, position: int) -> None:
        """Leave the scopes that don't hold a statement at this indent and position."""
        scopes = self._scopes
        while scopes and scopes[-1].indent >= indent:
            scopes.pop()
        # An `if` or `try` between the two may have ended a scope that the indent alone seems to continue.
        while scopes and self._is_dedented(scopes[-1], self._closed_up_to, position):
            scopes.pop()
        self._closed_up_to = position

    def _is_dedented(self, scope: _Enclosing, start: int, end: int) -> bool:
        return _block_opener(scope.indent).search(self._masked, start, end + 1) is not None

    def _qualified(self, name: str) -> str:
        if not self._scopes:
            return name
        outer = self._scopes[-1]
        return f"{outer.qualname}.{name}" if outer.kind == "class" else f"{outer.qualname}.<locals>.{name}"

    def _depth(self, start: int, end: int) -> int:
        text = self._masked[start:end]
        return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))

    def _claim(self, previous: int, match: re.Match[str], indent: int) -> Docstring | None:
        """The docstring that a lone string is, if any. `previous` is where some earlier statement starts."""
        masked, span = self._masked, match.span("string")
        end = match.start()
        while end > 0 and masked[end - 1] in " \t\n\f":
            end -= 1
        if end == 0:
            return Docstring("", "module", 1, span[0] - 1, span[1] - 1)
        if masked[end - 1] in ",([{\\+%" or (masked[end - 1] == '"' and self._is_lone_string(end)):
            return None
        self._open_brackets += self._depth(self._counted_up_to, end)
        self._counted_up_to = end
        start = None if self._open_brackets else self._statement_start(previous, end)
        if start is None:
            return None
        if masked[end - 1] == ":":
            return self._of_scope(self._scopes[-1], span) if self._scopes and self._scopes[-1].start == start else None
        assignment = _ASSIGNMENT.match(masked, start)
        if not assignment or len(assignment[1]) != indent or assignment[3] in _BLOCK_WORDS:
            return None
        self._close(indent, start - 1)
        qualname = self._attribute_name(assignment[3], on_self=bool(assignment[2]))
        line = self._line_of(start - 1)
        return Docstring(qualname, "attribute", line, span[0] - 1, span[1] - 1) if qualname else None

    def _is_lone_string(self, end: int) -> bool:
        return not self._masked[self._masked.rfind("\n", 0, end) + 1 : end].lstrip(" \tfrbuFRBU").strip('"')

    def _statement_start(self, earliest: int, end: int) -> int | None:
        depth = 0
        for _ in range(_LONGEST_STATEMENT):
            start = self._masked.rfind("\n", 0, end) + 1
            depth += self._depth(start, end)
            if depth > 0 or start < earliest:
                return None
            if depth == 0 and self._masked[start - 2 : start - 1] != "\\":
                return start
            end = start - 1
        return None

    def _attribute_name(self, name: str, *, on_self: bool) -> str | None:
        scopes = self._scopes
        if not on_self:
            return None if scopes and scopes[-1].kind == "function" else self._qualified(name)
        in_constructor = len(scopes) > 1 and scopes[-2].kind == "class" and scopes[-1].qualname.endswith(".__init__")
        return f"{scopes[-2].qualname}.{name}" if in_constructor else None

    def _line_of(self, offset: int) -> int:
        """Counts from the last offset asked for, as most modules never need a table of their lines."""
        known, line = self._known_line
        line += self._text.count("\n", known, offset) - self._text.count("\n", offset, known)
        self._known_line = (offset, line)
        return line

    def _of_scope(self, scope: _Enclosing, span: tuple[int, int]) -> Docstring:
        return Docstring(scope.qualname, scope.kind, self._line_of(scope.start - 1), span[0] - 1, span[1] - 1)


class Docstring(NamedTuple):
    qualname: str
    """Empty for the module's own. What a function defines is named as Python does: `outer.<locals>.inner`."""
    kind: Literal["module", "class", "function", "attribute"]
    line: int
    """The line of the `def`, `class` or assignment; 1 for the module."""
    start: int
    end: int
    """Offsets in `Source.text` of the whole literal, with its prefix and quotes."""
