"""Blocks between two lines of colons or slashes, in MyST, Quarto, PyMdown Blocks and the Node generators."""

from __future__ import annotations

import re
from functools import partial

from truedoc.document.blocks import Block, Directive, Opaque
from truedoc.document.claims import Anchor
from truedoc.markup.markdown import myst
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
_MARKER_LINE = regex(r"(?m)^[ \t>]*+(?P<marker>:{3,}+|/{3,}+|`{3,}+|~{3,}+)(?P<rest>[^`\n]*+)$")


def _closer(reading: Reading, region: Region, lead: re.Match[str]) -> re.Match[str] | None:
    """The line that closes a container, past any fenced code and any container in it."""
    marker = region.mask[lead.end("prefix") : lead.end()]
    depth, fence = 0, ""
    first: re.Match[str] | None = None
    for line in _MARKER_LINE.finditer(region.mask, lead.end()):
        found, is_bare = line["marker"], not line["rest"].strip()
        if first is None and is_bare and found.startswith(marker):
            first = line
        if fence:
            fence = "" if is_bare and found.startswith(fence) else fence
        elif found[0] in "`~":
            fence = found
        elif found[0] == marker[0] and not is_bare:
            depth += 1
        elif found[0] == marker[0]:
            if depth == 0 or len(found) > len(marker):
                return line
            depth -= 1
    reading.count_unclosed(region.text.group(lead))
    return first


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
    closer = _closer(reading, region, lead)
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
        _report_colons(reading, line, head.text, body, is_closed=closer is not None)
        if dialect == "myst" and (directive := myst.directive_at(reading.flavour, head.text)):
            myst.read_directive(reading, text, head.group(directive, 1), head[directive.end() :], body, parent)
        elif is_directive or closer is None:
            reading.builder.add(Opaque(text, parent))
        else:
            _add(reading, text, head, body, parent)

    return Carved(start, end, read)


def _report_colons(reading: Reading, line: Fragment, head: str, body: Region, *, is_closed: bool) -> None:
    """Reports a `:::` block that this site doesn't know, or that is never closed."""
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
    elif not is_closed and (flavour.dialect != "myst" or re.search(r"\n\n#{1,6} ", body.mask)):
        message = "this block is never closed, so it takes in the rest of the page"
        reading.fault("unclosed-fence", line, message, "close it with a line of as many colons")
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
    closer = _closer(reading, region, lead)
    if closer is None:
        return _unclosed_slashes(reading, region, start, line_end)

    def read(parent: Block | None) -> None:
        body = Margin.of(lead["prefix"]).strip(region[line_end + 1 : closer.start()])
        options = _SLASH_OPTIONS.match(body.mask)
        length = options.end() if options else 0
        _add_ids(reading, body.text[:length])
        _add(reading, region.text[start : closer.end()], region.text[lead.end() : line_end], body[length:], parent)

    return Carved(start, closer.end(), read)


def _unclosed_slashes(reading: Reading, region: Region, start: int, end: int) -> Carved | None:
    """Carves the first line of a PyMdown admonition that nothing closes, and reports it."""
    line = region.text[start:end].strip()
    if not _ADMONITIONS.match(line.text.lstrip("/ ")):
        return None

    def read(parent: Block | None) -> None:
        reading.builder.add(Opaque(line, parent))
        message = "this block is never closed, so it takes in the rest of the page"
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
