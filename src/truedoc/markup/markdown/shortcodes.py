"""Hugo's shortcodes, which it expands before it reads the Markdown, even in code."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from truedoc.document.blocks import Block, CodeBlock, Directive, Opaque
from truedoc.document.claims import Link
from truedoc.generators.catalogue import generator_of
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Margin, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_QUOTED = r'"(?:[^"\\\n]|\\.)*+"|`[^`]*+`'
SHORTCODE = regex(
    r"\{\{(?P<mark>[<%])\s*+(?P<closes>/?)\s*+(?P<name>\w[\w./-]*+)"
    rf"(?P<rest>(?:{_QUOTED}|(?![>%]\}}\}}|\{{\{{)[^\"`]){{0,2000}}+)[>%]\}}\}}"
)
"""A call or its closing tag. One that is only shown, as `{{</* note */>}}` is, doesn't match."""

_ARGUMENT = regex(rf"(?:(?P<key>[\w-]+)=)?(?P<value>{_QUOTED}|[^\s\"`]+)")
_SIGN_OF_MARKDOWN = regex(r"(?m)^[ \t]*+(?:```|~~~|#{2,6} )|(?<![\w\])])\[[^\[\]\n]+\]\(|`[^`\n]+`|\{\{[<%]")
_REFERENCES = ("ref", "relref")


def arguments_of(text: Fragment, call: re.Match[str]) -> dict[str, Fragment]:
    """A call's arguments without their quotes. Those without a name go by their position: `0`, `1`."""
    found: dict[str, Fragment] = {}
    for position, match in enumerate(_ARGUMENT.finditer(call.string, *call.span("rest"))):
        value = text.group(match, "value")
        found[match["key"] or str(position)] = value[1:-1] if value.text[0] in '"`' else value
    return found


def carve_shortcode(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a shortcode that has a line of its own, with all up to its closing tag if it has one."""
    opener = SHORTCODE.match(region.text.text, lead.end("prefix"))
    if opener is None:
        return None
    closer = None if opener["closes"] else _closing_tag(reading, region, opener)
    start, end = opener.start(), (closer or opener).end()
    text = region.text[start:end]
    if opener["closes"] or region.mask[end : region.line_end(end)].strip():
        return Carved(
            start, opener.end(), lambda parent: reading.builder.add(Opaque(region.text.group(opener), parent))
        )

    def read(parent: Block | None) -> None:
        options = arguments_of(region.text, opener)
        inner = region[opener.end() : closer.start() if closer else opener.end()]
        body = Margin(lead["prefix"].count(">"), 0).strip(inner).dedented()
        if opener["name"] == "highlight" and closer and (label := options.get("0")):
            code = body[body.line_end(0) + 1 : body.line_start(len(body.mask))].text
            reading.builder.add(CodeBlock(text, parent, code, label.text.lower(), "fence", label=label))
            return
        content = body.text if body.mask.strip() else None
        directive = Directive(text, parent, opener["name"].lower(), options.get("title"), options, body=content)
        reading.builder.add(directive)
        if content and _shows_markdown(reading, opener, content):
            reading.read(body, directive)

    return Carved(start, end, read, is_fence=opener["name"] == "highlight")


def _closing_tag(reading: Reading, region: Region, opener: re.Match[str]) -> re.Match[str] | None:
    name = opener["name"]
    if _closes_itself(opener) or name not in _closed_names(region.text.text):
        return None
    depth = 0
    for tag in SHORTCODE.finditer(region.text.text, opener.end()):
        if tag["name"] != name or _closes_itself(tag):
            continue
        depth += -1 if tag["closes"] else 1
        if depth < 0:
            return tag
    reading.count_unclosed(region.text.group(opener))
    return None


@lru_cache(maxsize=8)
def _closed_names(text: str) -> frozenset[str]:
    return frozenset(tag["name"] for tag in SHORTCODE.finditer(text) if tag["closes"])


def _closes_itself(tag: re.Match[str]) -> bool:
    return tag["rest"].rstrip().endswith("/")


def _shows_markdown(reading: Reading, opener: re.Match[str], body: Fragment) -> bool:
    """Whether a body is rendered as Markdown. Where the site lacks the shortcode's template, its looks decide."""
    site = reading.builder.page.site
    use = generator_of(site).use_of_body(site, opener["name"]) if site else None
    if use is not None:
        return use == "markdown" or (use == "verbatim" and opener["mark"] == "%")
    return opener["mark"] == "%" or _SIGN_OF_MARKDOWN.search(body.text) is not None


def add_links(builder: DocumentBuilder) -> None:
    """Add the pages that `ref` and `relref` name, in place of the links that they start, and each figure's image."""
    pages: dict[int, tuple[Fragment, Fragment]] = {}
    # A site's own template of such a name gives the arguments its own meaning.
    replaced = builder.page.site.settings.get("own_shortcodes", ()) if builder.page.site else ()
    for template in builder.templates:
        call = SHORTCODE.fullmatch(template.text)
        if call is None or call["name"] not in (*_REFERENCES, "figure") or call["name"] in replaced:
            continue
        options = arguments_of(template, call)
        if call["name"] == "figure":
            if image := options.get("src"):
                builder.links.append(Link(image, None, is_image=True))
        elif len(options) == 1 and (page := options.get("0") or options.get("path")):
            pages[template.start] = template, page
    for index, link in enumerate(builder.links):
        if link.target and link.target.start in pages:
            template, page = pages[link.target.start]
            rest = link.target[len(template) :]
            if not rest or rest.text.startswith("#"):
                del pages[link.target.start]
                builder.links[index] = replace(link, target=Fragment.join([page, rest]), form="directive")
    builder.links += [Link(page, None, form="directive") for _, page in pages.values()]
