"""Reads a page of a built site."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from truedoc.generators.base.slugs import skeleton
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_MOST_UNCLOSED = 5000
_NESTING = regex(r"<(/?)(?:div|span|section|blockquote|[uod]l|table|b|i|em|strong|font)\b")
_CONTENT = ("article", "[role=main]", "main", ".body")
_LINKS = "a[href], link[href], img[src], script[src], source[src], video[src], audio[src], iframe[src], object[data]"
_LOADED = regex(r"stylesheet|icon")
_SIGNATURES = "dl[class] > dt, .doc-heading, .doc-signature, .autodoc-signature, .autosummary td:first-child"
_UNRESOLVED = "span.xref.std, span.xref.myst, span.problematic, a.problematic"
_UNRENDERED_TITLE = regex(r"# +([^\n{]{1,200})")
_FETCHED = "a.reference.external[title^='(in ']"
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_INLINE_CODE = frozenset({"code", "tt", "kbd", "samp", "cite"})
_VERBATIM = frozenset({"pre", "script", "textarea", "svg", "math", "template", "noscript", "style"})
_VERBATIM_CLASS = regex(
    r"(?:^| )(?:math|arithmatex|mermaid|sig|sig-name|descname|highlight|output_area|jp-Output\w*)(?: |$)"
)
_MEDIA = frozenset({"img", "video", "audio", "iframe", "object", "embed", "canvas", "input", "table"})
_INLINE = frozenset({"a", "span", "em", "strong", "b", "i", "sub", "sup", "abbr", "small"})


CODE = "`\ufffc`"
"""Stands in a page's text for each piece of inline code."""


class BuiltLink(NamedTuple):
    url: str
    is_asset: bool
    in_content: bool
    """It is in the page's own text, not in what the theme puts around it."""


class BuiltHeading(NamedTuple):
    title: str
    is_empty: bool
    """Nothing shows between it and the next heading of its level or above."""


class BuiltPage(NamedTuple):
    ids: frozenset[str]
    links: tuple[BuiltLink, ...]
    headings: tuple[BuiltHeading, ...]
    text: str
    """The page's own text, a block to a line, without code and mathematics."""
    unlinked_names: frozenset[str]
    """The names in API signatures that have no id, and in summary tables."""
    is_redirect: bool
    has_api_text: bool
    """mkdocstrings has rendered something in it."""
    titles: frozenset[str]
    """The `title_key` of each heading, the theme's too, and of each that broken markup has left as text."""
    letters: str
    """The skeleton of all its text."""
    labelled_links: frozenset[tuple[str, str]]
    """The skeleton of each link's text in the page's own text, with its URL."""
    unresolved: frozenset[str]
    """The skeleton of the text of each reference that Sphinx or docutils marks as leading nowhere."""
    has_fetched_links: bool
    """It has a link that intersphinx took from another project's inventory."""


@query
def built_page(project: Project, path: str) -> BuiltPage | None:
    """What a file of the built site holds. None where it is missing, unreadable, or nested too deeply to parse."""
    from selectolax.lexbor import LexborHTMLParser

    source = project.source(path)
    if source is None or _is_too_deep(source.text):
        return None
    tree = LexborHTMLParser(source.text)
    content = _content_of(tree)
    if content is None:
        return None
    named = (node.attributes for node in tree.css("[id], a[name]"))
    # With a `<base>`, relative links don't start at the page, so none of them is followed.
    has_base = tree.css_first("base[href]") is not None
    anchors = [] if has_base else content.css("a[href]")
    text, headings = _read(content)
    all_text = (tree.body or content).text()
    titles = [node.text() for node in tree.css(", ".join(_HEADINGS))] + _UNRENDERED_TITLE.findall(all_text)
    return BuiltPage(
        ids=frozenset(name for each in named for key in ("id", "name") if (name := each.get(key))),
        links=() if has_base else _links(tree, content),
        headings=headings,
        text=text,
        unlinked_names=_unlinked_names(content),
        is_redirect=tree.css_first("meta[http-equiv=refresh i]") is not None,
        has_api_text=any(node.text().strip() for node in content.css(".doc-contents")),
        titles=frozenset(map(title_key, titles)),
        letters=skeleton(all_text),
        labelled_links=frozenset((skeleton(each.text()), (each.attributes["href"] or "").strip()) for each in anchors),
        unresolved=frozenset(skeleton(node.text()) for node in content.css(_UNRESOLVED)),
        has_fetched_links=content.css_first(_FETCHED) is not None,
    )


def _content_of(tree: LexborHTMLParser) -> LexborNode | None:
    """The element that holds the page's own text, without what the theme puts around it."""
    for selector in _CONTENT:
        if len(nodes := tree.css(selector)) == 1:
            return nodes[0]
    section = tree.css_first("section[id], div.section")
    return tree.body if section is None else section.parent


def _links(tree: LexborHTMLParser, content: LexborNode) -> tuple[BuiltLink, ...]:
    """The page's links and assets, each once."""
    inner = {node.mem_id for node in content.css(_LINKS)}
    links = (_link(node, node.mem_id in inner) for node in tree.css(_LINKS))
    return tuple(dict.fromkeys(filter(None, links)))


def _unlinked_names(content: LexborNode) -> frozenset[str]:
    signatures = (node.text(separator=" ") for node in content.css(_SIGNATURES) if "." not in (node.id or ""))
    return frozenset(name for text in signatures for name in re.findall(r"\w+", text.partition("(")[0]))


def title_key(title: str) -> str:
    """What a heading is compared by: the same with and without the number that the build gives it."""
    return skeleton(title).lstrip("0123456789")


def _is_too_deep(html: str) -> bool:
    """Whether the HTML is nested too deeply for the parser, which takes quadratic time over nesting."""
    depth = 0
    for closes in _NESTING.findall(html):
        depth = max(0, depth - 1) if closes else depth + 1
        if depth > _MOST_UNCLOSED:
            return True
    return False


def _link(node: LexborNode, in_content: bool) -> BuiltLink | None:
    attributes = node.attributes
    url = (attributes.get("href") or attributes.get("src") or attributes.get("data") or "").strip()
    if not url or (node.tag == "link" and not _LOADED.search(attributes.get("rel") or "")):
        return None
    return BuiltLink(url, node.tag != "a", in_content)


def _read(content: LexborNode) -> tuple[str, tuple[BuiltHeading, ...]]:
    """The text of a page's content, and its headings."""
    parts: list[str] = []
    titles: list[tuple[int, str]] = []
    filled: set[int] = set()
    for level, text, shows in _pieces(content):
        if level:
            if titles and titles[-1][0] < level:
                filled.add(len(titles))
            titles.append((level, text.strip()))
        else:
            parts.append(text)
            if shows:
                filled.add(len(titles))
    headings = (BuiltHeading(title, number not in filled) for number, (_, title) in enumerate(titles, 1))
    return "".join(parts), tuple(headings)


def _pieces(content: LexborNode) -> Iterator[tuple[int, str, bool]]:
    """The page's pieces in reading order: each a heading's level or 0, its text, and whether a reader sees anything."""
    pending: list[LexborNode | None] = [content]
    while pending:
        node = pending.pop()
        if node is None:
            yield 0, "\n", False
            continue
        tag = node.tag or ""
        if tag == "-text":
            text = node.text_content or ""
            yield 0, text, bool(text.strip())
        elif tag in _HEADINGS:
            yield _HEADINGS[tag], node.text(), True
            words = (each.text() for each in node.iter(include_text=True) if each.tag == "-text")
            yield 0, f"\n{CODE.join(words)}\n", False
        elif tag in _INLINE_CODE:
            yield 0, CODE, True
        elif tag in _VERBATIM or _is_verbatim(node):
            yield 0, " ", tag == "script" or tag == "svg" or bool(node.text().strip())
        elif not tag.startswith(("-", "_")):
            if tag not in _INLINE:
                yield 0, "\n", tag in _MEDIA and (tag != "table" or bool(node.text().strip()))
                pending.append(None)
            pending += reversed(list(node.iter(include_text=True)))


def _is_verbatim(node: LexborNode) -> bool:
    return node.tag in ("div", "span", "dt") and bool(_VERBATIM_CLASS.search(node.attributes.get("class") or ""))
