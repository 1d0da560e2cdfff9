"""Where a fenced block ends: as its author meant, with a note of how the renderer disagrees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.marks import NOTHING
from truedoc.markup.markdown.prose import ends_in_prose, likely_prose_start, prose_start, starts_in_prose
from truedoc.markup.markdown.region import LINE_PREFIX, LIST_MARKER, Margin, Region
from truedoc.text.regex import regex

_FENCE_LINE = regex(rf"(?m)^{LINE_PREFIX}{NOTHING}*+(?P<marker>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+){NOTHING}*+(?P<info>.*)")
_LABEL = regex(r" ?[\w{][^\n]{0,200}")
_GLUED_CLOSER = regex(r"(?m)(?<=[^\s`])[ \t]?```[ \t]*$")
_BOTCHED_CLOSER = regex(r"(?m)^[ \t>]*+(?:`{2,}+|~{3,}+|'''(?=\n\n)|´´´|···)[ \t]*$")
_SHOWS_MARKUP = regex(
    r"\s*(?:markdown|md|mdx|myst|rst|qmd|jinja2?|liquid|diff|patch|\{(?!code|python|r\b|\.))", re.IGNORECASE
)
_FREE_TEXT = ("", "text", "txt", "plaintext", "none")
_LONG_QUOTES = ('"""', "'''")
_HEREDOC = regex(r"<<-?\s*['\"]?[A-Z]")
_SHORTEST_FENCE = 3
_INDENT_OF_CODE = 4
_LOOK_AHEAD = 200
_LOOK_BACK = 20_000

Flaw = Literal["unclosed", "hidden", "nested", "misfit", "outdented", "overlong"]


class Extent(NamedTuple):
    body_end: int
    end: int
    flaw: Flaw | None = None
    """`hidden`: a later block's fence closes it. `nested`: a fence in its content does. `misfit`: the renderer doesn't
    accept its closer. `outdented`: a line of it is outside its container. `overlong`: a longer fence makes one block
    of several.
    """
    witness: int = 0
    """Where the flaw shows."""
    swallows: bool = False
    """Text that is no part of it shows as code."""
    is_guess: bool = False
    """The renderer does close it, so the flaw rests on what the author seems to have meant."""


def _gap_after(quotes: int) -> int:
    """How many columns belong to a line's quote marks rather than to its indent: the one space after the last."""
    return 1 if quotes else 0


class Fence:
    """The opening line of a fenced block, from which `extent` works out where the block ends."""

    def __init__(self, flavour: Flavour, region: Region, opener: re.Match[str]) -> None:
        self.flavour = flavour
        self.region = region
        self.margin = Margin.of(opener["prefix"])
        self.start = opener.end("prefix")
        self.marker = region.mask[self.start : opener.end()].lstrip(NOTHING)
        self.line_end = region.line_end(opener.end())
        self.body_start = min(self.line_end + 1, len(region.mask))
        self.info = region.mask[opener.end() : self.line_end].rstrip(NOTHING)
        self.container = self._container(opener)

    def _container(self, opener: re.Match[str]) -> Margin:
        """The margin of the list item or quote that holds the fence."""
        quotes, indent = self.margin
        if indent <= _gap_after(quotes) or LIST_MARKER.match(opener["prefix"]):
            return Margin(quotes, indent if indent > 1 else 0)
        if self.flavour.is_docstring or self.flavour.dialect == "mkdocs":
            return self.margin
        above = self.region.mask[max(0, opener.start() - _LOOK_BACK) : opener.start()]
        for line in reversed(above.split("\n")):
            marker = LIST_MARKER.match(line)
            content = line.lstrip(" \t>")
            if marker and Margin.of(marker[0]).indent <= indent:
                return Margin(quotes, Margin.of(marker[0]).indent)
            if content and (marker is None and Margin.of(line[: -len(content)]).indent <= _gap_after(quotes)):
                break
        return Margin(quotes, indent if indent >= _INDENT_OF_CODE and not self.flavour.has_jsx else 0)

    def _lines(self, position: int) -> Iterator[re.Match[str]]:
        """The following fence lines of this kind."""
        region = self.region
        while (found := region.mask.find(self.marker[:_SHORTEST_FENCE], position)) >= 0:
            start = region.line_start(found)
            line = _FENCE_LINE.match(region.mask, start) if start >= position else None
            if line and line["marker"][0] == self.marker[0]:
                yield line
            position = region.line_end(found)

    def _is_level(self, line: re.Match[str]) -> bool:
        """Whether a fence line stands where it could end this block, and not deep in its content."""
        quotes, indent = Margin.of(line["prefix"])
        deepest = max(self.container.indent + _INDENT_OF_CODE - 1 + _gap_after(quotes), self.margin.indent)
        return quotes <= self.margin.quotes and indent <= deepest and len(line["marker"]) >= len(self.marker)

    def _bare_run(self, position: int) -> list[re.Match[str]]:
        """The unlabelled fence lines up to the next labelled one. They pair up unless one has lost its partner."""
        lines = (line for line in islice(self._lines(position), _LOOK_AHEAD) if line["marker"] == self.marker)
        return list(takewhile(lambda line: not line["info"].strip(), lines))

    def extent(self) -> Extent:
        """Where the block ends as its author meant it, with any flaw for which the renderer disagrees."""
        inner: re.Match[str] | None = None
        for line in self._lines(self.body_start):
            if not self._is_level(line):
                continue
            if not line["info"].strip():
                if not LIST_MARKER.match(line["prefix"]):
                    return self._closed_at(line, inner)
            elif inner is None and _LABEL.fullmatch(line["info"]):
                inner = line
            if self._container_end(line.start()) < line.start() - 1:
                break
        return self._unclosed(self._container_end(len(self.region.mask)), "unclosed")

    def _container_end(self, limit: int) -> int:
        """Where the list item or quote that holds the fence ends, or `limit` if that comes first."""
        if self.container == (0, 0):
            return limit
        return self.container.end_of_lines(self.region.mask, self.line_end, limit)

    def _closed_at(self, closer: re.Match[str], inner: re.Match[str] | None) -> Extent:
        """The extent of a block that a bare fence seems to close. `inner` is the first labelled fence before that."""
        body_end, end = closer.start(), closer.end("marker")
        container_end = self._container_end(closer.end())
        if container_end < closer.end():
            is_own = inner is None and len(self._bare_run(closer.end())) % 2 == 0
            is_own = is_own and not self._lies_in_another_block(closer, container_end)
            if not is_own or Margin.of(closer["prefix"]).quotes < self.margin.quotes:
                return self._unclosed(container_end, "unclosed")
            return Extent(body_end, end, "outdented", container_end + 1)
        if inner is not None:
            return self._holding(inner, closer)
        if swallowed := self._swallowed_fence(body_end):
            return Extent(body_end, end, "overlong", swallowed.start(), swallows=True)
        body = self.region.mask[self.body_start : body_end]
        is_empty = not (body + self.info).strip()
        is_suspect = not _SHOWS_MARKUP.match(self.info) and (is_empty or self._ends_in_page_text(body))
        is_suspect = is_suspect and not _FENCE_LINE.match(self.region.mask, closer.end() + 1)
        if is_suspect and len(run := self._bare_run(closer.end())) % 2 and len(run) < _LOOK_AHEAD - 1:
            following = self.region.mask[closer.end() : run[0].start()]
            # If the closer really opens a block, then code follows it, with no fence of another length.
            if following.strip() and not ends_in_prose(following) and not _FENCE_LINE.search(following):
                return self._unclosed(body_end, "hidden")._replace(is_guess=True)
        is_exact = closer["marker"] == self.marker and Margin.of(closer["prefix"]) == self.margin
        if self.flavour.dialect == "mkdocs" and not is_exact:
            return self._inexact(closer)
        return Extent(body_end, end)

    def _lies_in_another_block(self, line: re.Match[str], start: int) -> bool:
        """Whether a fence of the other kind, opened after `start`, is still open at a line."""
        others = _FENCE_LINE.finditer(self.region.mask, max(start, line.start() - _LOOK_BACK), line.start())
        return sum(each["marker"][0] != self.marker[0] for each in others) % 2 == 1

    def _swallowed_fence(self, body_end: int) -> re.Match[str] | None:
        """The first of the page's own fences that a longer one has taken in.

        Formatters do that to a block which was never closed: they make its fence longer than those that it swallowed.
        A quoted block is whole, whereas the last swallowed one has given its closer to the outer block.
        """
        if len(self.marker) == _SHORTEST_FENCE or _SHOWS_MARKUP.match(self.info):
            return None
        inside = takewhile(lambda line: line.start() < body_end, self._lines(self.body_start))
        flush = [line for line in inside if Margin.of(line["prefix"]) == self.margin]
        if not flush or not _LABEL.fullmatch(flush[-1]["info"]):
            return None
        mask = self.region.mask
        before = self.margin.strip(self.region[self.body_start : flush[-1].start()]).mask
        is_in_string = any(before.count(quotes) % 2 for quotes in _LONG_QUOTES) or _HEREDOC.search(before)
        if is_in_string or not before.strip() or not mask[flush[-1].end() : body_end].strip():
            return None
        if self.info.strip() in _FREE_TEXT and (prose_start(before) is None or starts_in_prose(before)):
            return None
        return flush[0]

    def _ends_in_page_text(self, body: str) -> bool:
        """Whether a body ends in prose that stands where the page's own would. A quoted docstring's lies deeper."""
        if not ends_in_prose(body):
            return False
        paragraph = body.rstrip(" \t\n>").rpartition("\n\n")[2]
        margins = (line[: len(line) - len(line.lstrip(" \t>"))] for line in paragraph.split("\n") if line)
        return any(Margin.of(margin).indent < self.margin.indent + _INDENT_OF_CODE for margin in margins)

    def _inexact(self, closer: re.Match[str]) -> Extent:
        """The extent of a block in MkDocs whose closer differs from its opener.

        Python-Markdown wants the closer to repeat the opener exactly, and takes any other fence for content.
        """
        for line in islice(self._lines(closer.end()), _LOOK_AHEAD):
            if line["marker"] == self.marker and Margin.of(line["prefix"]) == self.margin:
                if line["info"].strip() or len(self._bare_run(line.end())) % 2:
                    break
                return Extent(line.start(), line.end("marker"))
        return Extent(closer.start(), closer.end("marker"), "misfit", closer.start())

    def _holding(self, inner: re.Match[str], closer: re.Match[str]) -> Extent:
        """The extent of a block whose content holds what looks like the opener of another block."""
        is_content = self.flavour.dialect == "mkdocs" and Margin.of(inner["prefix"]) != self.margin
        if is_content and Margin.of(closer["prefix"]) != self.margin:
            return self._inexact(closer)
        if outer := self._outer_closer(closer):
            return Extent(outer.start(), outer.end("marker"), "nested", closer.start(), swallows=True, is_guess=True)
        if is_content or not self._has_swallowed(inner, closer):
            return Extent(closer.start(), closer.end("marker"))
        return self._unclosed(inner.start(), "hidden")._replace(is_guess=True)

    def _has_swallowed(self, inner: re.Match[str], closer: re.Match[str]) -> bool:
        """Whether a block that the renderer closes shows part of the page as code, rather than quoting a fence."""
        if _SHOWS_MARKUP.match(self.info) and not self.info.lstrip().startswith("{"):
            return False
        before = self.margin.strip(self.region[self.body_start : inner.start()]).mask
        after = self.region.mask[inner.start() : closer.start()]
        if any(before.count(quotes) % 2 and quotes in after for quotes in _LONG_QUOTES):
            return False
        inside = takewhile(lambda line: line.start() < closer.start(), self._lines(inner.end()))
        others = [line["info"] for line in inside if self._is_level(line)]
        # An inner block with an ending of its own is quoted whole, and so are several in a row.
        if len(others) > 1 or not all(map(_LABEL.fullmatch, others)):
            return False
        if not before.strip():
            return True
        if self.info.strip() in _FREE_TEXT:
            # Sentences are at home in such a block, so only a turn to them from other text or a blank line tells.
            return prose_start(before) is not None and not starts_in_prose(before)
        if prose_start(before) is not None or likely_prose_start(before) is not None:
            return True
        # Without prose, it takes a fence that stands as the page's own would: flush, and set off or of the same kind.
        is_flush = Margin.of(inner["prefix"]).indent <= self.margin.indent
        return is_flush and ("\n\n" in before or inner["info"].strip() == self.info.strip())

    def _outer_closer(self, closer: re.Match[str]) -> re.Match[str] | None:
        """The fence that was meant to close a block whose content holds whole blocks with the same fence."""
        may_hold_several = _SHOWS_MARKUP.match(self.info)
        lines = islice(self._lines(closer.end()), _LOOK_AHEAD)
        for line in lines:
            if not line["info"].strip():
                return line if line["marker"] == self.marker and len(self._bare_run(line.end())) % 2 == 0 else None
            if not may_hold_several:
                break
            next(lines, None)
        return None

    def _unclosed(self, limit: int, flaw: Flaw) -> Extent:
        """The extent of a block that nothing closes properly: up to a botched closer, or to where prose takes over."""
        mask = self.region.mask
        limit = max(limit, self.body_start)
        body = mask[self.body_start : limit]
        if not _SHOWS_MARKUP.match(self.info):
            prose = prose_start(body)
            prose = likely_prose_start(body) if prose is None else prose
        else:
            heading = re.search(r"\n\n#{1,6} \w", body)
            prose = heading.start() + 2 if heading else None
        cut = limit if prose is None else self.body_start + prose
        botched = list(_BOTCHED_CLOSER.finditer(mask, self.body_start, cut))
        closers = botched[-1:] or list(_GLUED_CLOSER.finditer(mask, self.body_start, cut))
        if closers and not (closers[0][0].endswith("'''") and body.count("'''") % 2 == 0):
            closer = closers[0]
            swallows = flaw == "hidden" or bool(mask[closer.end() : limit].strip())
            return Extent(closer.start(), closer.end(), "misfit", closer.start(), swallows)
        end = max(self.region.trimmed_end(self.start, cut), self.line_end)
        return Extent(min(end + 1, cut), end, flaw, limit, flaw == "hidden" or prose is not None)
