"""The blocks of Python-Markdown and its extensions: admonitions, tabs, snippets and mkdocstrings entries."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Directive, ListItem, Opaque
from truedoc.document.claims import ApiEntry, Include
from truedoc.markup.markdown.fence_faults import admonition_help
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import LIST_MARKER, Carved, Margin, Region
from truedoc.text import Fragment
from truedoc.text.excerpts import quoted, quoted_at_length
from truedoc.text.regex import regex

_WORDS = r"[\w-]++(?: ++[\w-]++)*+"
_VALID = {
    "!": regex(rf'!!! ?{_WORDS}(?: +".*")?\s*'),
    "?": regex(rf'\?\?\?\+? ?(?:{_WORDS}(?: +".*")?|(?<= ) *".*")\s*'),
    "=": regex(r'===(?:\+!?|!\+?)? +".*"\s*'),
}
_EXTENSIONS = {"!": "admonition", "?": "pymdownx.details", "=": "pymdownx.tabbed"}
_HEAD = regex(r"(?P<marker>!!!+|\?\?\?\+?|===[+!]{0,2})\s*(?P<name>[\w-]*)[:：]?\s*(?P<title>.*)")
_KINDS = regex(
    r"(?i)notes?|abstract|summary|tldr|info|todo|tips?|hint|important|success|check|done|question|help|faq|warning|"
    r"caution|attention|failure|fail|missing|danger|error|bug|examples?|quote|cite"
)
_FENCE = regex(r"(?m)^[ \t>]*+(?:```+|~~~+)([^`\n]*)$")
_STARTS_ANOTHER_BLOCK = regex(r'(?m)^(?:=== "|!!! |##+ )')
_LOOK_BACK = 2000
_LONGEST_SNIPPET_NAME = 1000
_SNIPPET = regex(r"""(?m)^[ \t>]*+(?P<escape>;*)-+8<-+(?:[ \t]+(?:"(?P<a>[^"\n]+)"|'(?P<b>[^'\n]+)'))?[ \t]*$""")
_SNIPPET_PARTS = regex(r"(?P<path>.*?)(?::(?P<lines>[-\d]*(?:[:,][-\d]*)*)|:(?P<section>[A-Za-z][\w-]*))?")
_IDENTIFIER = regex(r"::: ?(?P<name>[^\s:]\S*)[ \t]*$", re.MULTILINE)
_YAML_OPTION = regex(r"(?m)^[ \t]*+(?P<key>\w+):[ \t]*(?P<value>[^#\n]*)")
_YAML_LIST = regex(r"\s*\[[^\]]*\]|(?:[ \t]*(?:#.*)?\n(?:[ \t]*- .*)?)*")
_MEMBER = regex(r"#.*|([A-Za-z_][\w.]*)")


def carve_indented(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves an admonition, a collapsible block or a tab, whose body is indented by four columns."""
    start, line_end = lead.end("prefix"), region.line_end(lead.end())
    line = region.text[start:line_end].strip()
    head = _HEAD.match(line.text)
    if head is None:
        return None
    margin = Margin.of(lead["prefix"]).deeper(4)
    end = max(region.trimmed_end(start, _body_end(region, margin, line_end)), line_end)
    sign = line.text[0]
    is_valid = _VALID[sign].fullmatch(region.mask, start, line_end) is not None
    if sign == "=":
        is_meant = end > line_end and not line.text.endswith("=") and reading.flavour.dialect == "mkdocs"
    else:
        is_meant = bool(_KINDS.fullmatch(head["name"])) and not line.text.endswith(("!!", "??"))
    is_native = reading.flavour.dialect == "mkdocs"
    if not (is_meant or (is_valid and (is_native or end > line_end))):
        return None

    def read(parent: Block | None) -> None:
        has_fault = _report_head(reading, line, head, lead["prefix"], is_valid=is_valid, has_body=end > line_end)
        is_in_item = isinstance(parent, ListItem) and not reading.flavour.is_docstring
        if not has_fault and is_in_item and _follows_item_line(region, lead):
            message = "this block shows as text, because no blank line parts it from the first lines of its list item"
            reading.fault("malformed-directive", line, message, "add a blank line above it")
        body = margin.strip(region[line_end + 1 : end]) if end > line_end else None
        text = region.text[start:end]
        if has_fault and body is None:
            reading.read(region[start + len(head["marker"]) : end].dedented(), parent)
            return
        quoted = re.search(r'"(.*)"', line.text)
        title = line.group(quoted, 1) if quoted else None
        name = "tab" if sign == "=" else head["name"].lower() or "details"
        block = Directive(text, parent, name, title, body=body.text if body else None, is_admonition=sign != "=")
        reading.builder.add(block)
        if quoted and re.search(r"[`\[<]", quoted[1]):
            reading.read_title(region[start + quoted.start(1) : start + quoted.end(1)], block)
        if body:
            reading.read(body, block)

    return Carved(start, end, read)


def _follows_item_line(region: Region, lead: re.Match[str]) -> bool:
    """Whether no blank line parts a block from the first line of the list item above it."""
    piece = re.split(r"\n[ \t>]*\n", region.mask[max(0, lead.start() - _LOOK_BACK) : lead.start()])[-1]
    return LIST_MARKER.match(piece) is not None and not LIST_MARKER.match(lead["prefix"])


def _body_end(region: Region, margin: Margin, position: int) -> int:
    """The body's end. A fence with an outdented line stays whole, so that its closer isn't taken for an opener."""
    while True:
        end = margin.end_of_lines(region.mask, position)
        fences = _FENCE.findall(region.mask, position, end)
        closer = _FENCE.search(region.mask, end) if len(fences) % 2 and fences[-1].strip() else None
        if closer is None or closer[1].strip() or _STARTS_ANOTHER_BLOCK.search(region.mask[end : closer.end()]):
            return end
        position = closer.end()


def _report_head(
    reading: Reading, line: Fragment, head: re.Match[str], prefix: str, *, is_valid: bool, has_body: bool
) -> bool:
    """Reports a first line that opens no admonition or tab on this site, and returns whether it did."""
    flavour = reading.flavour
    sign = line.text[0]
    what = "tab" if sign == "=" else "admonition"
    if flavour.dialect != "mkdocs":
        message = f"this is an MkDocs {what}, which {flavour.renderer} shows as text"
        reading.fault("wrong-dialect", line, message, admonition_help(reading, head["name"]))
    elif not is_valid:
        title = (line.text[head.end("marker") :] if sign == "=" else head["title"]).strip(" \"'“”")
        name = "" if sign == "=" else " " + head["name"].lower()
        mended = head["marker"].replace("!!!!", "!!!") + name + (f' "{title}"' if title else "")
        message = f"{quoted(line.text)} opens no {what}, so it shows as text"
        # Without an indented body, the mended line would open an empty box.
        replacement = mended if has_body or title else None
        reading.fault(
            "malformed-directive", line, message, f"write {quoted_at_length(mended)}", replacement, is_safe=not title
        )
    elif flavour.lacks(_EXTENSIONS[sign]):
        message = f"the site doesn't enable `{_EXTENSIONS[sign]}`, so this {what} shows as text"
        reading.fault("malformed-directive", line, message, "add it to `markdown_extensions`", marker=head["marker"])
    elif _is_misaligned(reading, prefix):
        message = f"this {what} is indented by {len(prefix)}, so it shows as text"
        reading.fault("malformed-directive", line, message, "indent it by a multiple of four spaces")
    else:
        return False
    return True


def _is_misaligned(reading: Reading, prefix: str) -> bool:
    """Whether a block's indentation is no multiple of four, where Python-Markdown needs it to be."""
    is_free = (
        reading.flavour.is_docstring or not reading.has_indented_code or reading.flavour.has("mdx_truly_sane_lists")
    )
    return not is_free and not prefix.strip(" ") and len(prefix) % 4 != 0


def carve_tight_heading(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a heading such as `#Title`, for which Python-Markdown needs no space."""
    if lead["prefix"] or reading.flavour.has("pymdownx.saneheaders"):
        return None
    start, end = lead.start(), region.line_end(lead.end())
    marks, title = region[start : lead.end()], region[lead.end() : end]
    text = Fragment.join([marks.text, title.text[:0].replaced(" "), title.text])
    return Carved(start, end, lambda parent: reading.read(Region(text, f"{marks.mask} {title.mask}"), parent))


def carve_snippet(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a `--8<--` line, or the list of files between two such lines."""
    marker = _SNIPPET.match(region.mask, lead.start())
    if marker is None or marker["escape"]:
        return None
    start, end = lead.end("prefix"), marker.end()
    if not (marker["a"] or marker["b"]):
        closer = _SNIPPET.search(region.mask, end)
        if closer is None or reading.flavour.dialect != "mkdocs":
            return None
        end = closer.end()

    def read(parent: Block | None) -> None:
        text = region.text[start:end]
        if reading.flavour.dialect != "mkdocs":
            message = f"this is an MkDocs snippet, which {reading.flavour.renderer} shows as text"
            reading.fault("wrong-dialect", text, message)
        elif reading.flavour.lacks("pymdownx.snippets"):
            message = "the site doesn't enable `pymdownx.snippets`, so this line shows as text"
            reading.fault("malformed-directive", text, message, "add it to `markdown_extensions`", marker="8<")
        add_snippets(reading, text, reading.builder.add(Opaque(text, parent)))

    return Carved(start, end, read)


def add_snippets(reading: Reading, text: Fragment, block: Block) -> None:
    """Add the `--8<--` includes of a text, in their one-line and their block form."""
    if reading.flavour.dialect != "mkdocs" or not reading.flavour.may_have("pymdownx.snippets"):
        return
    names: list[Fragment] = []
    opened: int | None = None
    for marker in _SNIPPET.finditer(text.text):
        if marker["escape"]:
            continue
        if marker["a"] or marker["b"]:
            names.append(text.group(marker, "a" if marker["a"] else "b"))
        elif opened is None:
            opened = marker.end()
        else:
            names += text[opened : marker.start()].lines()
            opened = None
    for name in map(Fragment.strip, names):
        if (
            name.text
            and not name.text.startswith(";")
            and (parts := _SNIPPET_PARTS.fullmatch(name.text[:_LONGEST_SNIPPET_NAME]))
        ):
            options = {key: name.group(parts, key) for key in ("lines", "section") if parts[key]}
            reading.builder.includes.append(Include("snippet", name.group(parts, "path"), block, options))


def carve_mkdocstrings(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves an API entry such as `::: shop.Cart`, with the options that are indented under it."""
    start = lead.end("prefix")
    head = _IDENTIFIER.match(region.mask, start)
    if head is None or LIST_MARKER.match(lead["prefix"]):
        return None
    margin = Margin.of(lead["prefix"]).deeper(2)
    end = max(region.trimmed_end(start, margin.end_of_lines(region.mask, head.end())), head.end())

    def read(parent: Block | None) -> None:
        target, settings = region.text.group(head, "name"), region.text[head.end() : end]
        block = reading.builder.add(Directive(region.text[start:end], parent, "mkdocstrings", target))
        options: dict[str, str] = {}
        members: list[Fragment] = []
        for option in _YAML_OPTION.finditer(settings.text):
            options.setdefault(option["key"], option["value"].strip())
            if option["key"] == "members" and (listed := _YAML_LIST.match(settings.text, option.end("key") + 1)):
                names = _MEMBER.finditer(settings.text, *listed.span())
                members += [settings.group(name, 1) for name in names if name[1]]
        options.pop("options", None)
        if members:
            options["members"] = ", ".join(member.text for member in members)
        default = reading.flavour.options("mkdocstrings").get("default_handler", "python")
        if options.get("handler", default) == "python" and re.fullmatch(r"[\w.]+", target.text):
            entry = ApiEntry("mkdocstrings", "", target, block, members=tuple(members), options=options)
            reading.builder.api_entries.append(entry)

    return Carved(start, end, read)
