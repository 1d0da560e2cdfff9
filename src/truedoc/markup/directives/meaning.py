"""Turns a directive, already split into its parts, into blocks and claims."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from truedoc.document.blocks import Block, CodeBlock, Directive
from truedoc.document.claims import Anchor, Include, Link
from truedoc.markup import html
from truedoc.markup.directives import names
from truedoc.markup.directives.python_domain import add_summary, enter_entry, python_name
from truedoc.markup.directives.roles import split_title
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.directives.tables import add_csv_table, add_list_table
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LINE_BREAK = regex(r"\s*\n\s*")
_SIGN_OF_MARKUP = regex(r"[:}]`[^`\n]+`|^[ \t]*(?:\.\. [\w:-]+::|(?:```|:::)+\{)", re.MULTILINE)
_SHOWS_SOURCE = regex(r"example|demo|code|rst|rest|myst|source|literal|jinja|template|raw|output")


class Written(NamedTuple):
    """A directive's parts. The name is in lower case, and the body is dedented."""

    text: Fragment
    parent: Block | None
    name: str
    argument: Fragment | None
    options: dict[str, Fragment]
    body: Fragment | None


def add_directive(
    state: DirectiveState,
    written: Written,
    read_body: Callable[[Directive], object],
    read_inline: Callable[[Fragment, Block], object],
) -> Block:
    """Add a directive's block and claims, calling back for the parts of it that are markup."""
    text, parent, name, argument, options, body = written
    builder = state.builder
    if label := options.get("name"):
        builder.anchors.append(Anchor("label", label))
    # A plot that names its script has a caption for a body.
    if body and names.is_code(name) and not (name == "plot" and argument):
        return builder.add(_code_block(state, written, body))
    directive = builder.add(
        Directive(text, parent, name, argument, options, body=body, is_admonition=name in names.ADMONITIONS)
    )
    if claim := _CLAIMS.get(name):
        claim(state, directive)
    if argument and name in names.TITLED:
        read_inline(argument, directive)
    if name == "csv-table":
        add_csv_table(builder, directive, read_inline)
    elif body and name in ("parsed-literal", "line-block"):
        faults = len(builder.faults)
        read_inline(body, directive)
        del builder.faults[faults:]

    outer = state.within, state.entry
    enter_entry(state, directive, python_name(state, name))
    if body and not names.is_known(name):
        _read_unknown(state, directive, body, read_body)
    elif body and (name in names.MARKUP_BODY or ":" in name):
        first = len(builder.blocks)
        read_body(directive)
        if name == "list-table":
            add_list_table(builder, directive, first)
    state.within, state.entry = outer
    return directive


def _code_block(state: DirectiveState, written: Written, body: Fragment) -> CodeBlock:
    text, parent, name, argument, options, _ = written
    plain = {key: value.text for key, value in options.items()}
    if name in names.FIXED_CODE:
        return CodeBlock(text, parent, body, names.FIXED_CODE[name], "directive", options=plain)
    form: Any = "cell" if name == "code-cell" else "directive"
    if not argument:
        return CodeBlock(text, parent, body, state.language, form, is_labelled=False, options=plain)
    label = argument[: len(argument.text.split()[0])]
    return CodeBlock(text, parent, body, label.text.lower(), form, label=label, options=plain)


def _read_unknown(
    state: DirectiveState, directive: Directive, body: Fragment, read: Callable[[Directive], object]
) -> None:
    """Reads the body of an unknown directive.

    What it defines is kept; what it claims, only if it is evidently markup.
    """
    builder = state.builder
    doubtful: list[list[Any]] = [builder.faults]
    if _SHOWS_SOURCE.search(directive.name) or not _SIGN_OF_MARKUP.search(body.text):
        doubtful += [builder.blocks, builder.inline_code, builder.links, builder.references, builder.includes]
        doubtful += [builder.api_entries, builder.fields, builder.comments]
    lengths = [len(found) for found in doubtful]
    read(directive)
    for found, length in zip(doubtful, lengths, strict=True):
        del found[length:]


def _path(written: Fragment) -> Fragment:
    return written.sub(_LINE_BREAK, "")


def _include(state: DirectiveState, directive: Directive) -> None:
    # A name in angle brackets is one of docutils' own files.
    if directive.argument:
        form: Any = directive.name
        if not directive.argument.text.startswith("<"):
            state.builder.includes.append(Include(form, _path(directive.argument), directive, directive.options))


def _data_file(state: DirectiveState, directive: Directive) -> None:
    if path := directive.options.get("file"):
        state.builder.includes.append(Include("literalinclude", _path(path), directive))


def _raw(state: DirectiveState, directive: Directive) -> None:
    _data_file(state, directive)
    if directive.body and directive.argument and "html" in directive.argument.text.lower().split():
        html.scan(state.builder, directive.body, directive)


def _toctree(state: DirectiveState, directive: Directive) -> None:
    for line in directive.body.lines() if directive.body else ():
        title, target = split_title(line.strip())
        if "://" in target.text or target.text.startswith("mailto:"):
            state.builder.links.append(Link(target, directive, title, form="directive"))
        elif target.text not in ("", "self") and not target.text.startswith(":"):
            state.builder.includes.append(Include("toctree", target, directive, directive.options))


def _image(state: DirectiveState, directive: Directive) -> None:
    links = state.builder.links
    if directive.argument:
        links.append(Link(_path(directive.argument), directive, is_image=True, form="directive"))
    if (target := directive.options.get("target")) and not target.text.endswith("_"):
        links.append(Link(_path(target), directive))


def _embed(state: DirectiveState, directive: Directive) -> None:
    if directive.argument and directive.argument.text.startswith(("#", "xref:")):
        state.builder.links.append(Link(directive.argument, directive))


def _contents(state: DirectiveState, directive: Directive) -> None:
    state.builder.anchors.append(Anchor("target", directive.argument or directive.text[:1].replaced("Contents")))


def _highlight(state: DirectiveState, directive: Directive) -> None:
    if directive.argument:
        state.language = directive.argument.text.lower()


def _default_domain(state: DirectiveState, directive: Directive) -> None:
    if directive.argument:
        state.domain = directive.argument.text.lower()


def _default_role(state: DirectiveState, directive: Directive) -> None:
    state.default_role = directive.argument.text.lower() if directive.argument else ""


_CLAIMS: dict[str, Callable[[DirectiveState, Directive], None]] = {
    "autosummary": add_summary,
    "contents": _contents,
    "csv-table": _data_file,
    "default-domain": _default_domain,
    "default-role": _default_role,
    "embed": _embed,
    "figure": _image,
    "highlight": _highlight,
    "image": _image,
    "include": _include,
    "literalinclude": _include,
    "raw": _raw,
    "toctree": _toctree,
}
