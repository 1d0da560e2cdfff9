"""Reads what one file defines for links and references to point at."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Block, CodeBlock, Directive, Heading
from truedoc.document.defined import Definitions, Element, Tab, Title, normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Unknown
from truedoc.generators.catalogue import all_generators, generator_of
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.sites.include_paths import locate_include
from truedoc.sites.placed_labels import placed_labels
from truedoc.syntax.values import mapping, plain
from truedoc.text import Unreadable
from truedoc.text.regex import regex

WRITTEN_BY_TEMPLATE = "a template writes part of"
"""How `Definitions.unseen` starts for a page with a loop or a value of Jinja or Liquid."""

_RST_TARGET = regex(r"(?m)^[ \t#]*\.\. _`?([^\n`]{1,200}?)`?:(?:[ \t]+(\S)|[ \t]*$)")
_RST_SUBSTITUTION = regex(r"(?m)^[ \t]*\.\. \|([^|\n]+)\|")
_MYST_TARGET = regex(r"(?m)^[ \t]*\(([^()\n]+)\)=[ \t]*$")
_LINK_DEFINITION = regex(r"(?m)^ {0,3}\[([^\]\n]+)\]:")
_LOOSE_TITLE = regex(r"(?m)^(?:#{1,6} +(.+)|(\S.*)\n(?:={3,}|-{3,}|~{3,}|\^{3,})[ \t]*$)")
_HTML_ID = regex(r"""\s(?:id|name)=["']?([^\s"'<>]+)""")
_TEMPLATE_LINE = regex(r"(?m)^[ \t]*(?:\{\{(?![<%])|\{%-?\s*(?:include(?!-markdown)|for)\b|#+ .*\{[{%])")
_LONGEST_BASE_TAG = 20
"""How far `baseurl` may be from its braces. A line that starts with `{{ site.baseurl }}` writes only a URL."""
_DOCUTILS_INCLUDE = regex(r"include::[ \t]+<[\w.-]+>")
_PRINTS_MARKUP = regex(r"(?:output|results)\W{1,3}asis")
_PULLS_IN_MARKUP = frozenset({"include", "snippet", "liquid", "macro", "shortcode", "import", "element"})
# One of these is in the lowered text of every page with such an include. Each opens with fixed text, for speed.
_SIGNS_OF_AN_INCLUDE = (
    regex(r"include(?<!literalinclude)\s*::"),
    regex(r"\{(?:\{<|%[-+]?)?\s*include"),
    regex(r"<(?:include|snippet)"),
    regex(r"@include"),
    regex(r"8<-"),
    regex(r"""from +['"][./@!][^'"\n]+\.\w+['"]"""),
    regex(r"""import +['"][./@!][^'"\n]+\.\w+['"]"""),
)


@stored_query
def definitions(project: Project, path: str) -> Definitions:
    """What a file itself defines, without what it includes."""
    try:
        read = documents(project, path) if page_at(project, path) else ()
        if len(read) == 1 and read[0].owner is None:
            return definitions_of(project, read[0])
        return scan_definitions(project.read(path).text, path)
    except (Unreadable, RecursionError):
        return Definitions(unseen=f"{path} can't be read")


def is_mdx(project: Project, path: str) -> bool:
    page = page_at(project, path)
    return page is not None and page.kind == "text" and page.dialect == "mdx"


@stored_query
def routing_of(project: Project, path: str) -> dict[str, Any]:
    """A page's `Definitions.routing`. MDX is not parsed for it, since a site needs it of every version's pages."""
    if not is_mdx(project, path):
        return mapping(definitions(project, path).routing)
    from truedoc.markup.markdown.front_matter import yaml_front_matter

    return mapping(_routing(yaml_front_matter(text_of(project, path))))


@stored_query
def may_include(project: Project, path: str) -> bool:
    """Whether a page may pull in markup, going by a glance that spares parsing it."""
    source = project.source(path)
    if source is None or path.endswith(".ipynb"):
        return True
    text = source.text.lower()
    return any(sign.search(text) for sign in _SIGNS_OF_AN_INCLUDE)


def definitions_of(project: Project, document: Document) -> Definitions:
    """What a parsed page or docstring defines."""
    text = document.text.text
    names: dict[str, set[str]] = {kind: set() for kind in ("id", "label", "target", "substitution", "footnote")}
    for anchor in document.anchors:
        names[anchor.kind].add(anchor.name.text if anchor.kind == "id" else normal_name(anchor.name.text))
    titles = [
        Title(heading.plain, heading.level, heading.explicit_id, heading.title.text) for heading in document.headings
    ]
    includes, unseen = _included(project, document)
    placed = placed_labels(document)
    stubs = (each.options.get("toctree") for each in document.directives if each.name == "autosummary")
    return Definitions(
        tuple(titles),
        ids=frozenset(names["id"]),
        labels=frozenset(names["label"]),
        targets=frozenset(names["target"]),
        substitutions=frozenset(names["substitution"]),
        footnotes=frozenset(names["footnote"]),
        includes=includes,
        api_targets=tuple(entry.target.text for entry in document.api_entries),
        directives=frozenset(directive.name for directive in document.directives if not _is_alert(directive)),
        tabs=tuple(_tabs(document)) if document.page.dialect == "mkdocs" else (),
        stub_folders=tuple(stub.text for stub in stubs if stub is not None),
        routing=_routing(document.front_matter) if document.front_matter else {},
        unseen=unseen or _generated_text(document),
        has_standard_include="<" in text and bool(_DOCUTILS_INCLUDE.search(text)),
        titled_labels=placed.titled,
        untitled_labels=placed.untitled,
        elements=tuple(map(_element, document.directives)) if document.page.dialect == "mdx" else (),
    )


def _is_alert(directive: Directive) -> bool:
    """Whether it is a quote such as `> [!NOTE]`, which runs no directive or shortcode of that name."""
    return directive.is_admonition and directive.text.text.lstrip().startswith(">")


def _element(directive: Directive) -> Element:
    written = {key: value.text for key, value in directive.options.items()}
    return Element(directive.name, {key: text for key, text in written.items() if text and text[0] != "{"})


def _tabs(document: Document) -> Iterator[Tab]:
    """Each tab, under the last heading that stands beside it or beside a block that holds it."""
    if not any(each.name == "tab" for each in document.directives):
        return
    numbers = {heading: number for number, heading in enumerate(document.headings)}
    last_heading_in: dict[Block | None, int] = {}
    for block in document.blocks:
        if isinstance(block, Heading):
            last_heading_in[block.parent] = numbers[block]
        elif isinstance(block, Directive) and block.name == "tab" and block.argument:
            above = [last_heading_in[each] for each in (None, *block.ancestors()) if each in last_heading_in]
            yield Tab(block.argument.text, max(above, default=None))


def _routing(front_matter: dict[str, Any]) -> Any:
    """What any generator needs of front matter to route a page, since a site may serve a page that is not its own."""
    keys = (key for each in all_generators().values() for key in (*each.routing_keys, *each.redirect_keys))
    return plain({key: _as_json(front_matter[key]) for key in keys if key in front_matter})[0]


def _as_json(value: Any) -> Any:
    """A value of front matter as the cache can store it. Dates and other scalars become strings."""
    if isinstance(value, dict):
        return {key: str(each) if isinstance(each, date) else each for key, each in value.items()}
    return value if isinstance(value, (list, type(None))) else str(value)


def _included(project: Project, document: Document) -> tuple[tuple[str, ...], str | None]:
    """The files whose markup a document pulls in, and why there may be more."""
    paths, unseen = [], None
    for include in document.includes:
        is_code = isinstance(include.block, CodeBlock) or {"literal", "code"} & include.options.keys()
        if include.form in _PULLS_IN_MARKUP and not is_code:
            match locate_include(project, document.page, document.path, include):
                case Found(path):
                    paths.append(path)
                case Unknown():
                    unseen = f"{document.path} includes `{include.target.text}`, which isn't known"
    return tuple(dict.fromkeys(paths)), unseen


def _generated_text(document: Document) -> str | None:
    """Why a page has text that only its build writes: a template's loop, or a cell that prints markup."""
    site, text = document.page.site, document.text.text
    if site is None:
        return None
    may_expand = document.templates or generator_of(site).expands_templates(site)
    if may_expand and "{" in text:
        for match in _TEMPLATE_LINE.finditer(text):
            in_code = document.is_in_code_block(document.text.offset(match.end() - 1))
            if not in_code and "baseurl" not in text[match.start() : match.end() + _LONGEST_BASE_TAG]:
                return f"{WRITTEN_BY_TEMPLATE} {document.path}"
    return f"code writes part of {document.path}" if "asis" in text and _PRINTS_MARKUP.search(text) else None


def scan_definitions(text: str, path: str) -> Definitions:
    """The definitions in text that is no page, such as `rst_epilog`. It errs towards finding too many."""
    targets = _RST_TARGET.findall(text) if ".. _" in text else []
    labels = [name for name, destination in targets if not destination] + _MYST_TARGET.findall(text)
    titles = [(marked or underlined).strip("# ") for marked, underlined in _LOOSE_TITLE.findall(text)]
    return Definitions(
        tuple(Title(title, 1, None, title) for title in titles),
        ids=frozenset(_HTML_ID.findall(text)),
        labels=frozenset(map(normal_name, labels)),
        targets=frozenset(map(normal_name, [*(name for name, _ in targets), *_LINK_DEFINITION.findall(text), *titles])),
        substitutions=frozenset(map(normal_name, _RST_SUBSTITUTION.findall(text))),
        unseen=f"{path} includes other files" if re.search(r"include:: +[^<\s]|--8<--", text) else None,
        has_standard_include=bool(_DOCUTILS_INCLUDE.search(text)),
    )


@stored_query
def labels_written_in(project: Project, path: str) -> frozenset[str]:
    """The labels in a module, script or template, found without parsing it."""
    source = project.source(path)
    if source is None or ".. _" not in source.text:
        return frozenset()
    return frozenset(normal_name(name) for name, _ in _RST_TARGET.findall(source.text))


def with_included(project: Project, paths: Iterable[str]) -> list[str]:
    """The files, then all that they include, the nearest first."""
    reached = list(paths)
    for path in reached:
        reached += [included for included in definitions(project, path).includes if included not in reached]
    return reached
