"""The elements, comments and module code of MDX, and the elements of doc-builder."""

from __future__ import annotations

import re
from functools import lru_cache

from truedoc.document.blocks import Block, Directive, Opaque
from truedoc.document.claims import Include
from truedoc.generators.catalogue import generator_of
from truedoc.markup import html
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Margin, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ADMONITIONS = ("tip", "admonition", "note", "warning", "info", "callout")
_MODULE_CODE = regex(r"""(?:import (?:[\w{*][^'"]{0,2000}?\sfrom )?['"]|export (?:const|let|function|default|\{))""")
_IMPORTED = regex(r"""(?:from|import) +['"](?:!!raw-loader!)?((?:[./]|@site/)[^'"\n]+\.\w+)['"]""")
_COMMENT = regex(r"(?s)\{/\*((?:(?!\{/\*).)*?)\*/\s*\}")
_OWN_SNIPPET = regex(r"(?m)^(?:import|export)\b[\w\s{},]{1,500}?\bSnippet\b")
_JSON_OPTION = regex(r'"([\w-]+)"\s*:\s*"([^"\n]*)"')


def carve_comment(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    comment = _COMMENT.match(region.mask, lead.end("prefix"))
    if comment is None:
        return None

    def read(parent: Block | None) -> None:
        reading.builder.comments.append(region.text.group(comment, 1))
        reading.read(region[comment.end() : end].dedented(), parent)

    end = region.line_end(comment.end())
    return Carved(comment.start(), end, read)


def carve_module_code(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves `import` and `export` statements, which run to the next blank line outside their brackets."""
    start, mask = lead.start(), region.mask
    if lead["prefix"] or not _MODULE_CODE.match(mask, start):
        return None
    blank = re.compile(r"\n[ \t]*\n(?![ \t]|[)}\]])|\Z").search(mask, start)
    end = blank.start() if blank else len(mask)
    text = region.text[start:end]

    def read(parent: Block | None) -> None:
        for match in _IMPORTED.finditer(text.text):
            reading.builder.includes.append(Include("import", text.group(match, 1), None))

    return Carved(start, end, read)


def _closing_tag(mask: str, name: str, position: int) -> re.Match[str] | None:
    depth = 0
    tags = re.compile(rf"</{re.escape(name)}\s*>|<{re.escape(name)}(?=[\s>])")
    for tag in tags.finditer(mask, position):
        if tag[0][1] != "/":
            whole = html.TAG.match(mask, tag.start())
            if whole is None or not whole[0].endswith("/>"):
                depth += 1
        elif depth == 0:
            return tag
        else:
            depth -= 1
    return None


def carve_element(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    start = lead.end("prefix")
    tag = html.TAG.match(region.mask, start)
    if tag is None:
        return None
    closer = None if tag[0].endswith("/>") else _closing_tag(region.mask, tag["name"], tag.end())
    if closer is None and not tag[0].endswith("/>"):
        reading.count_unclosed(region.text.group(tag))
    end = (closer or tag).end()
    if region.mask[end : region.line_end(end)].strip():
        return None  # it opens a paragraph

    def read(parent: Block | None) -> None:
        name, text = tag["name"].lower(), region.text[start:end]
        body = region[tag.end() : closer.start() if closer else tag.end()]
        body = Margin(lead["prefix"].count(">"), 0).strip(body).dedented()
        if name in ("literalinclude", "include"):
            _add_include(reading, name, body, reading.builder.add(Opaque(text, parent)))
            return
        options = html.attributes(region.text, tag)
        if tag["name"] == "Snippet" and (path := _snippet_file(reading, options)):
            reading.builder.includes.append(Include("element", path, reading.builder.add(Opaque(text, parent))))
            return
        title = options.get("label") or options.get("title") or options.get("id")
        content = body.text if body.mask.strip() else None
        is_admonition = name in _ADMONITIONS and closer is not None
        block = reading.builder.add(
            Directive(text, parent, name, title, options, body=content, is_admonition=is_admonition)
        )
        if not name.startswith("hfoption"):
            html.scan(reading.builder, region.text.group(tag), block)
        if content and not body.mask.lstrip().startswith("{`") and name not in ("codeblock", "code"):
            reading.read(body, block)

    return Carved(start, end, read)


def _snippet_file(reading: Reading, options: dict[str, Fragment]) -> Fragment | None:
    """The file of a `Snippet` element, where the site's generator includes it."""
    site, path = reading.flavour.page.site, options.get("file")
    if not (site and generator_of(site).snippet_folders and path) or path.text.startswith("{"):
        return None
    return None if _has_own_snippet(path.source.text) else path


@lru_cache(maxsize=8)
def _has_own_snippet(text: str) -> bool:
    """Whether a page imports or defines a component of that name."""
    return _OWN_SNIPPET.search(text) is not None


def _add_include(reading: Reading, name: str, body: Region, block: Block) -> None:
    options = {match[1]: body.text.group(match, 2) for match in _JSON_OPTION.finditer(body.mask)}
    if path := options.pop("path", None):
        reading.builder.includes.append(
            Include("include" if name == "include" else "literalinclude", path, block, options)
        )
