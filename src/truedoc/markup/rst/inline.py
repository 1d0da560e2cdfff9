"""The claims that running text makes: code, roles, links and references."""

from __future__ import annotations

import re
from dataclasses import replace

from truedoc.document.blocks import Block
from truedoc.document.claims import Anchor, Code, Link, Reference
from truedoc.markup.directives.names import CODE_ROLES
from truedoc.markup.directives.roles import add_default_role, add_role, as_one_line, split_title
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.rst.faults.inline import inline_faults
from truedoc.markup.rst.spans import Span, find_spans, may_start
from truedoc.text import Fragment
from truedoc.text.regex import regex

_URL = regex(r"https?://[-\w.!~*'()\[\];/:@&=+$,%?#{}]*[\w~/=+}]")
_MAY_BE_STRAY = regex(r"[`:]|\]\(|\*\*")
_EMAIL = regex(r"[\w.+-]++@[\w-]++(?:\.[\w-]++)*+")
_BLANKS = regex(r"\\?\s+|\\")


def read_inline(state: DirectiveState, text: Fragment, block: Block | None) -> list[Span]:
    spans = find_spans(text.text)
    for span in spans:
        if span.kind == "literal":
            state.builder.inline_code.append(Code(text[span.low : span.high], block))
        elif span.kind not in ("emphasis", "unclosed") and text.text.find("`", span.low, span.high) < 0:
            _add_claims(state, span, text[span.low : span.high], block)
    if state.builder.page.dialect != "plain" and (spans or _MAY_BE_STRAY.search(text.text)):
        is_page, found = state.builder.owner is None, state.builder.faults
        slips = inline_faults(text, spans, is_page=is_page, after=found[-1].text if found else None)
        found += [replace(each, needs_word_bounds=each.rule == "malformed-markup") for each in slips]
    if "://" in text.text:
        _add_bare_urls(state, text, spans, block)
    return spans


def add_destination(
    state: DirectiveState, written: Fragment, block: Block | None, label: Fragment | None = None
) -> None:
    """What a target or an embedded link points to: a URL, or with a final underscore, another target.

    docutils puts `mailto:` before an email address by itself.
    """
    text = written.text
    if text.endswith("_") and not text.endswith("\\_") and "://" not in text:
        state.builder.references.append(Reference("target", as_one_line(written[:-1].strip("`")), block, label=label))
    elif not _EMAIL.fullmatch(text):
        state.builder.links.append(Link(written.sub(_BLANKS, _unescaped_blank), block, label))


def _unescaped_blank(match: re.Match[str]) -> str:
    return " " if match[0].startswith("\\ ") else ""


def _add_claims(state: DirectiveState, span: Span, content: Fragment, block: Block | None) -> None:
    builder = state.builder
    if span.kind == "role":
        if span.role:
            is_escaped = span.role != "code" and span.role in CODE_ROLES and "\\" in content.text
            add_role(state, span.role, as_one_line(content) if is_escaped else content, block)
        else:
            add_default_role(state, content, block)
    elif span.kind == "target":
        builder.anchors.append(Anchor("label", as_one_line(content), "explicit"))
    elif span.kind == "footnote":
        if content.text[0] not in "#*" and not content.text.isdigit():
            builder.references.append(Reference("role", content, block, "citation"))
        elif content.text not in ("#", "*"):
            builder.references.append(Reference("footnote", content, block))
    elif span.kind == "substitution":
        builder.references.append(Reference("substitution", as_one_line(content), block))
        if span.suffix == "_":
            builder.references.append(Reference("target", as_one_line(content), block))
        elif span.suffix:
            state.anonymous_links.append(content)
    elif not span.role:
        _add_reference(state, span, content, block)


def _add_reference(state: DirectiveState, span: Span, content: Fragment, block: Block | None) -> None:
    title, target = split_title(content)
    if target is not content and (title is None or content.text[len(title)].isspace()):
        add_destination(state, target, block, title)
        if span.suffix == "_":
            address = as_one_line(target).text if target.text.endswith("_") else "".join(target.text.split())
            state.builder.anchors.append(Anchor("target", as_one_line(title or target), "link", address))
    elif span.suffix == "__":
        state.anonymous_links.append(content)
    elif "://" not in content.text:
        state.builder.references.append(Reference("target", as_one_line(content), block))


def _add_bare_urls(state: DirectiveState, text: Fragment, spans: list[Span], block: Block | None) -> None:
    starts = [0, *[span.end for span in spans]]
    ends = [*[span.start for span in spans], len(text)]
    for start, end in zip(starts, ends, strict=True):
        for match in _URL.finditer(text.text, start, end):
            if may_start(text.text, match.start()):
                state.builder.links.append(Link(text.group(match), block, form="bare"))
