"""Raw HTML and JSX inside a page: its links, anchors, code and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.blocks import Block
from truedoc.document.claims import Anchor, Code, Link
from truedoc.generators.catalogue import generator_of
from truedoc.markup.builder import DocumentBuilder
from truedoc.text import Fragment
from truedoc.text.regex import regex

_EXPRESSION = r"\{(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"
_QUOTED = r"""(?:"[^"]*+"|'[^']*+')"""
TAG = regex(
    r"<(?P<closes>/?)(?P<name>[A-Za-z][\w.:-]*+)(?=[\s/>])"
    rf"(?P<attributes>(?:=\s*+{_QUOTED}|{_EXPRESSION}|[^<>])*+)>"
)
_MARKUP = regex(rf"<!--|{TAG.pattern}")
_ATTRIBUTE = regex(rf"""([^\s=/"'{{}}]++)(?:\s*+=\s*+({_QUOTED}|{_EXPRESSION}|\S*+))?""")
_COMMENT = regex(r"(?s)<!--.*?(?:-->|\Z)")
_ENTITY = regex(r"&(?:\w{2,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_CANDIDATE = regex(r"(?:^|,\s)\s*+([^\s,]++)")
_RAW_TEXT = {name: regex(f"(?i)</{name}") for name in ("script", "style", "textarea")}
_HOOK_FOR_A_SCRIPT = regex(r"(?:on|@|x-on:|v-on:)click.*|data-(?:[a-z]+-)?(?:toggle|target|slide|dismiss)|uk-toggle")
_CODE_END = regex(r"([^<\n]{1,500})</(?:code|tt)>")


def scan(builder: DocumentBuilder, text: Fragment, block: Block | None = None, mask: str | None = None) -> None:
    """Add what a piece of HTML links to, defines and comments on.

    `mask` is text of the same length in which templates are overwritten, so that their quotes end no attribute.
    """
    mask = text.text if mask is None else mask
    position = 0
    in_pre = False
    while match := _MARKUP.search(mask, position):
        position = match.end()
        name = (match["name"] or "").lower()
        if not name:
            end = mask.find("-->", position)
            position = len(mask) if end < 0 else end
            builder.comments.append(text[match.end() : position])
        elif name == "pre":
            in_pre = not match["closes"]
        if not name or match["closes"]:
            continue
        _read_tag(builder, match["name"], attributes(text, match), block)
        if name in _RAW_TEXT and not match[0].endswith("/>"):
            closing = _RAW_TEXT[name].search(mask, position)
            position = closing.start() if closing else len(mask)
        elif name in ("code", "tt") and not in_pre and (code := _CODE_END.match(mask, position)):
            builder.inline_code.append(Code(unescaped(text.group(code, 1)), block))


def attributes(text: Fragment, tag: re.Match[str]) -> dict[str, Fragment]:
    """The attributes of a match of `TAG`, without their quotes. A JSX expression keeps its braces."""
    found: dict[str, Fragment] = {}
    for match in _ATTRIBUTE.finditer(tag.string, *tag.span("attributes")):
        start, end = match.span(2) if match[2] else (match.end(), match.end())
        if match[2] and match[2][0] in "\"'" and end - start > 1 and match[2][-1] == match[2][0]:
            start, end = start + 1, end - 1
        elif end == tag.end("attributes") and match[2] and match[2].endswith("/") and "/" not in match[2][:-1]:
            end -= 1
        found.setdefault(match[1].lower(), text[start:end])
    return found


def without_comments(text: str) -> str:
    """The text with as many blanks in place of each comment. One that is never closed runs to the end."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text) if "<!--" in text else text


def unescaped(text: Fragment) -> Fragment:
    """The text with characters in place of its HTML entities."""
    if "&" not in text.text:
        return text
    from html import unescape

    return text.sub(_ENTITY, lambda match: unescape(match[0]))


def _read_tag(builder: DocumentBuilder, name: str, values: dict[str, Fragment], block: Block | None) -> None:
    for key, value in values.items():
        is_expression = value.text.startswith("{") and not value.text.startswith(("{{", "{%"))
        if not value.text.strip() or is_expression:
            continue
        if key == "id" or (key == "name" and name.lower() == "a"):
            builder.anchors.append(Anchor("id", unescaped(value)))
        elif key == "href" and value.text.startswith("#") and _is_a_control(name, values):
            continue
        elif name.islower() or name.isupper() or name == "Link":  # a component gives its attributes its own meaning
            is_image = name.lower() in ("img", "source") or key == "poster"
            for target in _targets(name, key, value):
                builder.links.append(Link(unescaped(target.strip()), block, is_image=is_image, form="html"))
        elif (site := builder.page.site) and key in generator_of(site).link_attributes.get(name, ()):
            builder.links.append(Link(unescaped(value.strip()), block, is_image=key != "href", form="html"))


def _is_a_control(name: str, values: dict[str, Fragment]) -> bool:
    """Whether a tag's `#name` is no place to jump to: a script handles the click, or it names an SVG symbol."""
    has_role = "role" in values and values["role"].text in ("button", "tab")
    return name == "use" or has_role or any(map(_HOOK_FOR_A_SCRIPT.fullmatch, values))


def _targets(name: str, key: str, value: Fragment) -> Iterator[Fragment]:
    if key in ("href", "src", "poster") or (name, key) == ("Link", "to"):
        yield value
    elif key == "srcset" and "{" not in value.text and "data:" not in value.text:
        yield from (value.group(match, 1) for match in _CANDIDATE.finditer(value.text))
