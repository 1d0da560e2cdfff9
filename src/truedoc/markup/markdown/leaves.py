"""Small blocks that one dialect or another adds, and that hold no further Markdown."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, CodeBlock, Directive, Opaque
from truedoc.document.claims import Anchor, ApiEntry
from truedoc.markup.markdown.fence_faults import admonition_help
from truedoc.markup.markdown.marks import STATEMENT
from truedoc.markup.markdown.reading import Reading, require_shallow
from truedoc.markup.markdown.region import Carved, Margin, Region
from truedoc.text.regex import regex

_ID = regex(r"""[{:\s]#([\w:.-]+)|\bid=["']([^"']+)|\sid=([\w:.-]+)""")
_AUTODOC = regex(r"\[\[autodoc\]\][ \t]+(?P<name>\S+).*(?P<members>(?:\n+[ \t]*-[ \t]+\S+[ \t]*(?![^\n]))*)")
_MEMBER = regex(r"-[ \t]+(\S+)")
_DOCTEST = regex(r"(?:\n(?![ \t]*(?:```|\n|\Z)).*)*")
_MATHEMATICS = regex(r"\$\$(?:[^$\n]|\$(?!\$)|\n(?![ \t]*(?:\n|```)))*+\$\$[^\n]{0,40}+(?![^\n])")
_END_OF_MATHEMATICS = regex(r"\$\$\s*(?:\(\S+\)|\{.*\})?\s*$")
_LONGEST_ENDING = 45
_EQUATION_LABEL = regex(r"\$\$\s*(?:\((\S+)\)|\{#([\w:-]+))")
_WITHOUT_A_GAP = r"(?:[^\n]|\n(?![ \t]*(?:\n|```|\\\[))){0,5000}?"
_LATEX = regex(rf"(?:\\begin(\{{\w+\*?\}}){_WITHOUT_A_GAP}\\end\1|\\\[{_WITHOUT_A_GAP}\\\])[ \t]*(?![^\n])")


def skip_raw_html(reading: Reading, region: Region, lead: re.Match[str]) -> int | None:
    """The offset at which a comment or a `<pre>` ends, so that no fence or admonition is carved from inside it."""
    opener = region.mask[lead.end("prefix") : lead.end()]
    end = region.mask.find("-->" if opener == "<!--" else f"</{opener[1:]}", lead.end())
    if end >= 0:
        return end
    if opener == "<!--" and reading.flavour.is_commonmark and len(lead["prefix"]) < 4:
        message = "this comment is never closed, so it hides the rest of the page"
        reading.fault("malformed-markup", region.text[lead.end("prefix") : lead.end()], message, "end it with `-->`")
        return len(region.mask)
    return None


def carve_unseen(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves a line that shows nothing, such as the definition of an abbreviation."""
    return Carved(lead.end("prefix"), region.line_end(lead.end()), lambda parent: None)


def carve_mathematics(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves mathematics between two `$$`, with any label after it."""
    match = _MATHEMATICS.match(region.mask, lead.end("prefix"))
    if match is None or not _END_OF_MATHEMATICS.search(match[0][-_LONGEST_ENDING:]):
        return None

    def read(parent: Block | None) -> None:
        reading.builder.add(Opaque(region.text.group(match), parent))
        if label := _EQUATION_LABEL.search(region.mask, match.start() + 2, match.end()):
            reading.builder.anchors.append(Anchor("label", region.text.group(label, label.lastindex or 0)))

    return Carved(match.start(), match.end(), read)


def carve_latex(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    r"""Carves one of LaTeX's environments, or mathematics from `\[` to `\]`. Many renderers leave these to MathJax."""
    match = _LATEX.match(region.mask, lead.end("prefix"))
    if match is None:
        return None
    return Carved(
        match.start(), match.end(), lambda parent: reading.builder.add(Opaque(region.text.group(match), parent))
    )


def note_rst_directive(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a reST directive in Markdown, and reports it."""
    flavour = reading.flavour
    # Docstrings are often reST that no page shows.
    if flavour.is_docstring or lead["prefix"].strip():
        return None
    start, line_end = lead.end("prefix"), region.line_end(lead.end())
    require_shallow(len(lead["prefix"]) // 4, region.text, start)
    end = Margin.of(lead["prefix"]).deeper(2).end_of_lines(region.mask, line_end)
    end = max(region.trimmed_end(start, end), line_end)

    def read(parent: Block | None) -> None:
        head = region.text[start : lead.end()]
        name = head.text[3:-2]
        help = f"write a fence that opens with `{{{name}}}`" if flavour.dialect == "myst" else None
        message = f"`{head.text}` is a reST directive, which {flavour.renderer} shows as text"
        reading.fault("wrong-dialect", head, message, help or admonition_help(reading, name))
        reading.builder.add(Opaque(region.text[start:end], parent))

    return Carved(start, end, read)


def carve_template(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves a line that holds only template tags."""
    start, end = lead.end("prefix"), lead.end()
    shows = STATEMENT in lead[0]
    return Carved(start, end, lambda parent: shows and reading.builder.add(Opaque(region.text[start:end], parent)))


def add_ids(reading: Reading, region: Region, start: int, end: int) -> None:
    """Add the id that an attribute list gives."""
    for match in _ID.finditer(region.mask, start, end):
        name = region.text.group(match, match.lastindex or 0)
        reading.builder.anchors.append(Anchor("label" if reading.flavour.dialect == "myst" else "id", name))


def carve_attributes(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves an attribute list on a line of its own, which belongs to the block beside it."""
    start, end = lead.end("prefix"), lead.end()
    return Carved(start, end, lambda parent: add_ids(reading, region, start, end))


def carve_target(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves MyST's `(label)=`."""
    start = lead.end("prefix")
    name = region.text[start + 1 : region.trimmed_end(start, lead.end()) - 2]
    return Carved(start, lead.end(), lambda parent: reading.builder.anchors.append(Anchor("label", name)))


def carve_line_comment(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves MyST's `% comment`, or the `+++` between two cells."""
    end = region.line_end(lead.end())
    return Carved(
        lead.end("prefix"), end, lambda parent: reading.builder.comments.append(region.text[lead.end() : end])
    )


def carve_autodoc(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves doc-builder's `[[autodoc]] name`, and the list of members under it."""
    match = _AUTODOC.match(region.mask, lead.end("prefix"))
    if match is None:
        return None

    def read(parent: Block | None) -> None:
        text = region.text
        target = text.group(match, "name")
        block = reading.builder.add(Directive(text.group(match), parent, "autodoc", target))
        listed = [text.group(each, 1) for each in _MEMBER.finditer(region.mask, *match.span("members"))]
        members = tuple(member for member in listed if member.text not in ("all", "none"))
        has_all = not listed or any(member.text == "all" for member in listed)
        options = {"members": "" if has_all else ", ".join(member.text for member in listed)}
        reading.builder.api_entries.append(ApiEntry("doc-builder", "", target, block, members=members, options=options))

    return Carved(match.start(), match.end(), read)


def carve_doctest(reading: Reading, region: Region, lead: re.Match[str]) -> Carved:
    """Carves a docstring's bare `>>>` paragraph, which Markdown would take for three quotes."""
    start = lead.start() + lead[0].index(">")
    rest = _DOCTEST.match(region.mask, region.line_end(start))
    end = rest.end() if rest else lead.end()

    def read(parent: Block | None) -> None:
        code = Margin(0, start - lead.start()).strip(region[lead.start() : end]).text
        reading.builder.add(CodeBlock(region.text[start:end], parent, code, "pycon", "doctest"))

    return Carved(start, end, read, is_fence=True)
