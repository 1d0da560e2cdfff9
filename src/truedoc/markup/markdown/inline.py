"""What running text holds: code, links, references, roles and anchors."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from typing import Any, Literal

from truedoc.document.blocks import Block
from truedoc.document.claims import Code, Link, Reference
from truedoc.generators.catalogue import generator_of
from truedoc.markup import html
from truedoc.markup.directives.roles import add_role
from truedoc.markup.markdown import inline_faults
from truedoc.markup.markdown.events import Event
from truedoc.markup.markdown.leaves import add_ids
from truedoc.markup.markdown.links import target_at
from truedoc.markup.markdown.marks import CODE, LINK, OTHER, STRONG, VALUE
from truedoc.markup.markdown.reading import Reading, normalised
from truedoc.markup.markdown.region import Region, overwritten
from truedoc.syntax.pandoc_formats import CROSS_REFERENCE_TYPES
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ROLE = regex(r"\{([A-Za-z][\w:+.-]*)\}$")
_BRACKETS = regex(
    r"(?<![\\\]\[A-Za-z\d_)])\[(?P<text>(?:[^\[\]\\]|\\.|\[[^\[\]]{0,200}\]){1,999}+)\](?:\[(?P<label>[^\[\]]{0,999})\])?"
    r"|\[(?P<footnote>\^[\w-]{1,99})\]"
)
_URL = regex(r"\bhttps?://[^\s<>\"\x01-\x06\u3000-\u303f\uff00-\uffef]++")
_ATTRIBUTES = regex(r"\{:? *[#.\w][^{}\n]{0,300}\}")
_MATHEMATICS = regex(r"\$\$[^$]{1,2000}\$\$|\$(?=\S)[^$\n]{1,300}(?<=\S)\$(?!\d)|\\\\?\((?:(?!\\\().){1,300}?\\\)")
_BRACKETED_MATHEMATICS = regex(r"(?s)\\\[(?:(?!\\\[).){1,2000}?\\\]")
_SIGN_OF_AN_ADDRESS = regex(r"[./#]")
_MDX_EXPRESSION = regex(r"(?s)(?<!\\)\{(?:/\*(?P<comment>(?:(?!\{/\*).){0,2000}?)\*/\s*|(?:[^{}]|\{[^{}]*+\})*+)\}")
_SUBSTITUTION = regex(r"\{\{[^{}\n]{1,200}\}\}")
_CROSS_REFERENCE = regex(rf"(?<![\w\\./])@\{{?((?i:{CROSS_REFERENCE_TYPES})(?:-\w+)(?:[:./-]\w+)*)")
_CITED_NAME = regex(r"(?<![\w\\./])@([A-Za-z]\w*+(?:[:.-]\w++)*+)(?![/@])")
_INTERESTING = regex(r"@|\[|\]|\{|`|://|\*\*")  # plain alternatives let the search skip ahead
_PLAIN_EVENTS = frozenset({"Text", "SoftBreak", "HardBreak", "Emphasis", "/Emphasis"})
_KIND = itemgetter(0)
_INLINE_LANGUAGE = regex(r"(?:#!|:::)[\w+-]+ +")
_CODE_BREAK = regex(r"\n[ \t]*(?:>[ \t]*)*|\\\|")
_HTML_CODE = regex(r"(?i)<(code|tt|kbd)>[^<\n]{0,500}</\1>")


def read_inline(reading: Reading, region: Region, events: list[Event], start: int, end: int, block: Block) -> str:
    """Add what a stretch of running text holds. Returns its prose: the stretch with all of that overwritten."""
    prose = region.mask[start:end]
    if _PLAIN_EVENTS.issuperset(map(_KIND, events)) and not _INTERESTING.search(prose):
        return prose
    return _Inline(reading, region, start, end, block).read(events)


class _Inline:
    """Reads one stretch of running text. `read_spans` has what is read so far, each with its mark for the prose."""

    def __init__(self, reading: Reading, region: Region, start: int, end: int, block: Block) -> None:
        self.reading = reading
        self.builder = reading.builder
        self.dialect = reading.flavour.dialect
        self.region = region
        self.start = start
        self.end = end
        self.block = block
        self.read_spans: list[tuple[int, int, str]] = []
        self.open_links: list[dict[str, Any]] = []

    def read(self, events: list[Event]) -> str:
        mask = self.region.mask
        if self.dialect == "mdx" and "{/*" in mask[self.start : self.end]:
            events = self._without_comments(events)
        last_end = html_end = self.start
        for kind, value, low, high in events:
            if kind == "Code":
                self._code(low, high)
            elif kind in ("Link", "Image"):
                self.open_links.append(value)
                high = low + 1
            elif kind in ("/Link", "/Image"):
                self._link(self.open_links.pop(), low, high, last_end, is_image=kind == "/Image")
            elif kind == "InlineHtml" and low >= html_end:
                element = _HTML_CODE.match(mask, low, self.end)
                html_end = element.end() if element else high
                html.scan(self.builder, self.region.text[low:html_end], self.block, mask[low:html_end])
                self.read_spans.append((low, html_end, OTHER))
            elif kind == "Strong":
                self.read_spans += ((low, low + 2, STRONG), (high - 2, high, STRONG))
            elif kind == "FootnoteReference":
                self.read_spans.append((low, high, OTHER))
            last_end = high
        spans = sorted(self.read_spans, key=lambda span: (span[0], -span[1]))
        patches = [(low - self.start, mark * (high - low)) for low, high, mark in spans if low >= self.start]
        prose = overwritten(mask[self.start : self.end], patches)[: self.end - self.start]
        prose = self._prose(prose) if _INTERESTING.search(prose) else prose
        if "`" in prose or "**" in prose:
            inline_faults.check_delimiters(self.reading, self.region.text[self.start : self.end], prose, self.block)
        return prose

    def _without_comments(self, events: list[Event]) -> list[Event]:
        """Adds MDX's `{/* comments */}`, and returns the events that lie outside them."""
        for match in _MDX_EXPRESSION.finditer(self.region.mask, self.start, self.end):
            low, high = match.span()
            is_in_code = (kind == "Code" and start < low < end for kind, _, start, end in events)
            if match["comment"] is not None and not any(is_in_code):
                self.builder.comments.append(self.region.text.group(match, "comment"))
                self.read_spans.append((low, high, OTHER))
                events = [event for event in events if not low <= event[2] < high]
        return events

    def _code(self, low: int, high: int) -> None:
        """Adds inline code, or the MyST role that it belongs to."""
        mask, text = self.region.mask, self.region.text
        written = mask[low:high]
        ticks = len(written) - len(written.lstrip("`"))
        content = text[low + ticks : high - ticks].strip()
        if "\n" in written or "\\|" in written:
            content = content.sub(_CODE_BREAK, lambda match: "|" if match[0] == "\\|" else " ")
        before = mask[low - 1 : low] if low > self.start else ""
        role = _ROLE.search(mask, max(self.start, low - inline_faults.LONGEST_ROLE), low) if before == "}" else None
        self.read_spans.append((role.start() if role else low, high, CODE))
        if role and self.dialect == "myst":
            add_role(self.reading.state, role[1], content, self.block)
            return
        if before in ("}", ":") or mask.startswith("_", high):
            inline_faults.check_code(self.reading, self.region, low, high)
        if before == "[" and mask.startswith("]", high) and self._is_reference(high + 1):
            return
        if self.dialect == "mkdocs" and (language := _INLINE_LANGUAGE.match(content.text)):
            content = content[language.end() :]
        if content.text:
            self.builder.inline_code.append(Code(content, self.block))

    def _is_reference(self, after: int) -> bool:
        """Whether bracketed code names what it refers to, so that it is read as a reference and not again as code."""
        if self.open_links:
            return False
        following = self.region.mask[after : after + 2]
        if self.dialect == "doc-builder":
            return not following.startswith(("(", "["))
        return self.dialect == "mkdocs" and following == "[]"

    def _link(self, link: dict[str, Any], low: int, high: int, last_end: int, *, is_image: bool) -> None:
        """Adds an inline link or an autolink. `last_end` is where the event before its closing one ends."""
        mask, text = self.region.mask, self.region.text
        self.read_spans.append((low, high, LINK))
        if link["link_type"] == "Autolink":
            self.builder.links.append(Link(text[low + 1 : high - 1], self.block))
        elif link["link_type"] == "Inline":
            middle = mask.find("](", last_end, high)
            if middle < 0:
                return
            target, _ = target_at(self.region, middle + 2, high - 1)
            if not _SIGN_OF_AN_ADDRESS.search(target.text) and low in self._formulas:
                return  # as in `$f[x](y)$`
            if inline_faults.check_target(self.reading, target):
                return
            opening = "![" if is_image else "["
            label = text[low + len(opening) : middle]
            self.builder.links.append(Link(target, self.block, label, is_image))

    @cached_property
    def _formulas(self) -> set[int]:
        """The offsets that lie in mathematics, which pyromark reads as Markdown."""
        patterns = (_MATHEMATICS, _BRACKETED_MATHEMATICS)
        matches = (match for each in patterns for match in each.finditer(self.region.mask, self.start, self.end))
        return {offset for match in matches for offset in range(*match.span())}

    def _prose(self, prose: str) -> str:
        """Read what pyromark left as text."""
        text = self.region.text[self.start : self.end]
        if "$" in prose or "\\(" in prose:
            prose = _MATHEMATICS.sub(lambda match: OTHER * len(match[0]), prose)
        if "{" in prose:
            prose = self._braces(prose, text)
        if "]" in prose or "[" in prose:
            prose = inline_faults.read_broken_links(self.reading, text, prose, self.block)
            for match in _BRACKETS.finditer(prose):
                self._brackets(match, text)
        for match in self._cross_references(prose) if "@" in prose else ():
            self.builder.references.append(Reference("element", text.group(match, 1), self.block))
        for match in _URL.finditer(prose) if "://" in prose else ():
            url = text[match.start() : match.start() + _url_length(match[0])]
            self.builder.links.append(Link(html.unescaped(url), self.block, form="bare"))
        return prose

    def _cross_references(self, prose: str) -> Iterable[re.Match[str]]:
        site = self.builder.page.site
        if self.dialect == "quarto":
            return _CROSS_REFERENCE.finditer(prose)
        return _CITED_NAME.finditer(prose) if site and generator_of(site).cites_any_label else ()

    def _braces(self, prose: str, text: Fragment) -> str:
        """Adds the ids of attribute lists and the dialect's expressions, and returns the prose without the latter."""
        lacks_attributes = self.dialect == "mkdocs" and not self.reading.flavour.may_have("attr_list")
        if self.dialect in ("mkdocs", "jekyll", "quarto", "myst", "vitepress") and not lacks_attributes:
            for match in _ATTRIBUTES.finditer(prose):
                add_ids(self.reading, self.region, self.start + match.start(), self.start + match.end())
        pattern = {"mdx": _MDX_EXPRESSION, "myst": _SUBSTITUTION, "vitepress": _SUBSTITUTION}.get(self.dialect)
        if pattern is None:
            return prose
        self.builder.templates += [text.group(match) for match in pattern.finditer(prose)]
        return pattern.sub(lambda match: VALUE * len(match[0]), prose)

    def _brackets(self, match: re.Match[str], text: Fragment) -> None:
        """Notes brackets that pyromark left as text, which may be a use of a label or a footnote."""
        group = next(name for name in ("footnote", "label", "text") if match[name])
        target = text.group(match, group)
        name, key = target.text, normalised(target.text)
        if VALUE in match[0] or LINK in match[group] or name in (" ", "x", "X", "TOC") or name[0] in "![" or not key:
            return
        kind: Literal["label", "shortcut", "api", "footnote"] = "shortcut" if match["label"] is None else "label"
        is_code = not match[group].strip(CODE)
        if re.fullmatch(r"\^[\w-]+", name):
            kind, target = "footnote", target[1:]
        elif is_code:
            target = target.strip("`")
            if kind == "shortcut" and self.dialect == "doc-builder":
                kind = "api"
        label = text.group(match, "text") if group == "label" else None
        self.reading.uses.append((key, Reference(kind, target, self.block, label=label)))


def _url_length(url: str) -> int:
    """The length of a bare URL without the punctuation of the sentence around it."""
    end = len(url)
    surplus = {")": url.count(")") - url.count("("), "]": url.count("]") - url.count("[")}
    while url[end - 1] in "?!.,:;*_~'|" or surplus.get(url[end - 1], 0) > 0:
        if url[end - 1] in surplus:
            surplus[url[end - 1]] -= 1
        end -= 1
    return end
