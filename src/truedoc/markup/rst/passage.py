"""The text that is being read as reST, as the readers of its blocks and the checks for faults share it."""

from __future__ import annotations

import re
from functools import cached_property

from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.rst.lines import Line, span
from truedoc.text import Fragment


class Passage:
    """A page, a docstring or a table's cell, with the document that it adds to. Each `Line` is a line of `text`."""

    def __init__(self, state: DirectiveState, text: Fragment) -> None:
        self.state = state
        self.builder = state.builder
        self.text = text
        self._mentions: dict[re.Pattern[str], bool] = {}

    def content(self, line: Line) -> Fragment:
        """The line without its indent."""
        _, start, content = line
        return self.text[start : start + len(content)]

    def span(self, lines: list[Line], start: int, end: int) -> Fragment:
        """`lines[start:end]` as written, without the indent of the first."""
        return span(self.text, lines[start], lines[end - 1])

    def group(self, line: Line, match: re.Match[str], group: int | str = 0) -> Fragment:
        """The part that a group covers, for a match on the line's content."""
        return self.text[line.start + match.start(group) : line.start + match.end(group)]

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        """Whether the pattern matches anywhere in the text. Each pattern is searched for only once."""
        if pattern not in self._mentions:
            self._mentions[pattern] = pattern.search(self.text.text) is not None
        return self._mentions[pattern]

    @cached_property
    def directive_names(self) -> frozenset[str]:
        """The names of the text's well-formed directives: `tabs`, where it has `.. tabs::`."""
        return frozenset(re.findall(r"\.\. ([\w-]+)::(?:\s|$)", self.text.text))
