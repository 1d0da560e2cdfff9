"""Blocks between two lines of colons or slashes, in MyST, Quarto, PyMdown Blocks and the Node generators."""

from __future__ import annotations

import re
from functools import partial

from truedoc.document.blocks import Block, Directive, Opaque
from truedoc.document.claims import Anchor
from truedoc.markup.markdown import myst
from truedoc.markup.markdown.container_ends import Ending, ending_of
from truedoc.markup.markdown.fence_faults import admonition_help
from truedoc.markup.markdown.mkdocs import carve_mkdocstrings
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Margin, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ADMONITIONS = regex(r"(?:callout-)?(?:note|tip|info|warning|danger|caution|important|hint|success|admonition)")
_WITH_COLONS = ("myst", "mdx", "quarto", "vitepress", "starlight")
_HEAD = regex(r"\s*(?:\{(?:[^{}]*?\s)?\.)?(?P<name>[\w-]*)[\s|\[]*(?P<title>[^{}\]]*)")
_LONGEST_HEAD = 1000
_ID = regex(r"""[{\s]#([\w:.-]+)|\bid: *["']?([\w-]+)""")
_SLASH_OPTIONS = regex(r"(?: {4}[\w-]+:.*\n(?: {5}.*\n)*)*")
_HEADING = regex(r"\n\n#{1,6} ")
_SECOND_PARAGRAPH = regex(r"\S[ \t]*+\n(?:[ \t]*+\n)++[ \t]*+\S")


def carve_colons(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a block that opens with `:::`: a directive, an admonition, a div, or in MkDocs an API entry."""
    dialect = reading.flavour.dialect
    start, line_end = lead.end("prefix"), region.line_end(lead.end())
    head = region.text[lead.end() : line_end]
    is_directive = myst.directive_at(reading.flavour, head.text) is not None
    name = re.match(r"\s*([\w.-]*)", head.text)
    is_admonition = bool(name and _ADMONITIONS.fullmatch(name[1]))
    if dialect == "mkdocs" and not (is_directive or is_admonition):
        return carve_mkdocstrings(reading, region, lead)
    is_native = dialect in _WITH_COLONS
    if not (is_directive or is_admonition) and (not is_native or (name and "." in name[1])):
        return None
    ending = ending_of(reading, region, lead, minds_length=is_native and dialect != "quarto")
    closer = ending.closer
    if not (is_native or is_directive or closer):
        return None
    if closer is None and not (is_directive or is_admonition or dialect == "quarto"):
        return None
    body_end, end = closer.span() if closer else (len(region.mask), len(region.mask))
    if closer is None and dialect != "myst":
        body_end = end = line_end

    def read(parent: Block | None) -> None:
        text = region.text[start:end]
        body = Margin.of(lead["prefix"]).strip(region[line_end + 1 : max(body_end, line_end + 1)])
        line = region.text[start:line_end].strip()
        overrun = _overrun(reading, region, lead, ending, parent)
        _report_colons(reading, line, head.text, overrun)
        if dialect == "myst" and (directive := myst.directive_at(reading.flavour, head.text)):
            myst.read_directive(reading, text, head.group(directive, 1), head[directive.end() :], body, parent)
        elif is_directive or closer is None:
            reading.builder.add(Opaque(text, parent))
        else:
            _add(reading, text, head, body, parent)

    return Carved(start, end, read)


def _overrun(reading: Reading, region: Region, lead: re.Match[str], ending: Ending, parent: Block | None) -> str | None:
    """The message for a container that lacks a closer of its own. None where it has one, or looks as if it had."""
    mask, start = region.mask, region.line_end(lead.end())
    dialect = reading.flavour.dialect
    if ending.closer and ending.lender:
        names = (_name_in(mask[lead.end() : start]), _name_in(ending.lender["rest"]))
        are_alike = names[0] == names[1] or all(map(_ADMONITIONS.fullmatch, names))
        if not are_alike and not _HEADING.search(mask, start, ending.lender.start()):
            return None
        line = region.text.source.line_of(region.text.offset(ending.lender.start("marker")))
        return f"this block is not closed before the one on line {line}, so it takes that in"
    if ending.closer:
        return None
    if parent is not None or lead["prefix"]:
        # It ends with the block, item or quote that holds it. Only Pandoc needs the line all the same.
        return "this block is never closed" if dialect == "quarto" else None
    sign_of_more = _HEADING if dialect == "myst" else _SECOND_PARAGRAPH
    if dialect == "quarto" or sign_of_more.search(mask, start):
        return "this block is never closed, so it takes in the rest of the page"
    return None


def _name_in(head: str) -> str:
    """`note` for ` note Title`, `{note}` and `note[Title]`."""
    return re.split(r"[^\w-]", head.lstrip(" {"), maxsplit=1)[0]


def _report_colons(reading: Reading, line: Fragment, head: str, overrun: str | None) -> None:
    """Reports a `:::` block that this site doesn't know, or else its `overrun`."""
    flavour = reading.flavour
    directive = myst.DIRECTIVE_NAME.match(head)
    name = directive[1] if directive else re.split(r"[\s\[{]", head.strip())[0]
    report = partial(reading.fault, "malformed-directive", line)
    if directive and flavour.dialect not in ("myst", "quarto"):
        message = f"`{{{name}}}` is a MyST directive, which {flavour.renderer} shows as text"
        reading.fault("wrong-dialect", line, message, admonition_help(reading, name))
    elif flavour.dialect not in _WITH_COLONS:
        if not flavour.has("customblocks", "markdown_fenced_divs"):
            message = f"this is a Docusaurus admonition, which {flavour.renderer} shows as text"
            reading.fault("wrong-dialect", line, message, admonition_help(reading, name))
    elif flavour.setting("has_callout_elements"):
        # A script may expand any other container before the build.
        if _ADMONITIONS.fullmatch(name):
            message = "this is a Docusaurus admonition, which the site shows as text"
            reading.fault("wrong-dialect", line, message, admonition_help(reading, name))
    elif flavour.dialect == "myst" and myst.lacks_extension(reading, "colon_fence"):
        message = "the site doesn't enable `colon_fence`, so this shows as text"
        report(message, "add it to `myst_enable_extensions`", marker=":::")
    elif overrun:
        reading.fault("unclosed-fence", line, overrun, "close it with a line of as many colons")
    elif flavour.page.site and _ADMONITIONS.fullmatch(name):
        _report_admonition(reading, line, head, name)


def _report_admonition(reading: Reading, line: Fragment, head: str, name: str) -> None:
    """Reports a first line that is another generator's. A site with a fixed set of `containers` states them."""
    flavour, known = reading.flavour, reading.flavour.setting("containers")
    report = partial(reading.fault, "malformed-directive", line)
    title = head.strip().removeprefix(name)
    if flavour.dialect in ("mdx", "starlight") and head.startswith(" "):
        mended = line.text.replace(head.rstrip(), head.strip())
        message = "a space after the colons makes this admonition show as text"
        is_known = not isinstance(known, list) or name in known
        report(message, f"write `{mended}`", mended if is_known else None, is_safe=True)
    elif not isinstance(known, list):
        return
    elif name not in known:
        kinds = ", ".join(f"`{each}`" for each in known if _ADMONITIONS.fullmatch(each))
        report(
            f"the site has no `{name}` admonition, so this one isn't shown as one", f"use one of {kinds}", marker=name
        )
    elif flavour.dialect in ("mdx", "starlight") and title.startswith(" "):
        mended = line.text.replace(head.strip(), f"{name}[{title.strip()}]")
        report("the site doesn't show a title that has no brackets", f"write `{mended}`", mended)


def carve_slashes(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves one of PyMdown's blocks between two lines of `///`."""
    start, line_end = lead.end("prefix"), region.line_end(lead.end())
    closer = ending_of(reading, region, lead, minds_length=True).closer
    if closer is None:
        return _unclosed_slashes(reading, region, lead)

    def read(parent: Block | None) -> None:
        body = Margin.of(lead["prefix"]).strip(region[line_end + 1 : closer.start()])
        options = _SLASH_OPTIONS.match(body.mask)
        length = options.end() if options else 0
        _add_ids(reading, body.text[:length])
        _add(reading, region.text[start : closer.end()], region.text[lead.end() : line_end], body[length:], parent)

    return Carved(start, closer.end(), read)


def _unclosed_slashes(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves the first line of a PyMdown block that nothing closes, and reports what it takes in."""
    start, end = lead.end("prefix"), region.line_end(lead.end())
    line = region.text[start:end].strip()
    name = _name_in(line.text.lstrip("/"))
    if not _ADMONITIONS.match(name) and not reading.flavour.has(f"pymdownx.blocks.{name}"):
        return None

    def read(parent: Block | None) -> None:
        reading.builder.add(Opaque(line, parent))
        if message := _overrun(reading, region, lead, Ending(None), parent):
            reading.fault("unclosed-fence", line, message, "close it with a line of as many slashes")

    return Carved(start, end, read)


def _add(reading: Reading, text: Fragment, head: Fragment, body: Region, parent: Block | None) -> None:
    """Adds a container as a directive, and reads its body."""
    match = _HEAD.match(head.text[:_LONGEST_HEAD])
    name = match["name"].lower() if match and match["name"] else "div"
    title = head.group(match, "title").strip() if match and not head.text.lstrip().startswith("{") else None
    content = body.text if body.mask.strip() else None
    is_admonition = bool(_ADMONITIONS.fullmatch(name))
    block = reading.builder.add(Directive(text, parent, name, title or None, body=content, is_admonition=is_admonition))
    if "{" in head.text or name.endswith("caption"):
        _add_ids(reading, head)
    reading.read(body, block)


def _add_ids(reading: Reading, text: Fragment) -> None:
    reading.builder.anchors += [Anchor("id", text.group(each, each.lastindex or 0)) for each in _ID.finditer(text.text)]
