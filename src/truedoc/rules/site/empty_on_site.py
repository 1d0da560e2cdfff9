"""An API entry, a section or a page of the source produced nothing in the built site.

Some causes show only when the docs are built, such as a module that raises on import. Sphinx then warns, exits 0 and
publishes the page with a hole in it. This compares what each source promises with what its HTML holds. The empty
entries of one package are one finding.

Wrong:

    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.price
    -- shop/__init__.py --
    def price():
        "What it costs."
    -- site/index.html --
    <main></main>

Right:

    -- site/index.html --
    <main><dl><dt id="shop.price">shop.price()</dt><dd>What it costs.</dd></dl></main>

It stays silent on what `only`, `ifconfig` or a template may leave out, on sections that hold only components or
directives which show nothing, and where a rule that reads the sources has found the cause.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from truedoc.discovery.sites import is_built
from truedoc.document.blocks import Block, CodeBlock, Directive, Paragraph, Table
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.document.sections import Section, outline
from truedoc.findings import VERIFIED, Outcome, Problem, Unverified
from truedoc.generators.catalogue import generator_of
from truedoc.python.entries import entry_target
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.sites.assembly import including_pages
from truedoc.sites.built.html import BuiltPage, built_page, title_key
from truedoc.sites.built.pairing import Build, build_of, the_build
from truedoc.text import Location
from truedoc.text.regex import regex

RULE = Rule(
    "error",
    "policy",
    yields_to=("unresolved-autodoc", "autodoc-import-fails", "missing-include", "malformed-directive", "wrong-dialect"),
)

_CONDITIONAL = frozenset({"only", "ifconfig", "todo", "todolist", "raw"})
_MAY_SHOW_NOTHING = regex(
    r"(?:py:)?(?:(?:current)?module|index|meta|highlight|role|default-.*|(?:rst-|css)?class|contents|sectnum|program"
    r"|tabularcolumns|test(?:setup|cleanup)|\w+author|replace|unicode|toctree|version\w+|deprecated|eval-rst|.*-block"
    r"|.*:namespace.*|target-notes|footbibliography|bibliography)"
)
_CONDITION = regex(r"\{%-?\s*(?:if|for)\b")
_READ_THE_LOG = "the build's warnings name the cause; make them fail it, with Sphinx's `-W` or MkDocs' `--strict`"


def check(document: Document, project: Project) -> Iterator[Outcome]:
    site, build = document.page.site, the_build(project)
    if document.owner or site is None:
        return
    if build is None:
        if build_of(project, site) is None:
            yield Unverified(Location.of_line(document.path), "`--site` holds no page of this site")
        return
    if site.config != build.site.config:
        return
    hosts = [document.path] if document.path in build.pages else including_pages(project, document.path)
    pages = [page for host in hosts if host in build.pages and (page := built_page(project, build.pages[host]))]
    if not pages:
        if is_built(site, document.path) and not including_pages(project, document.path):
            yield _without_page(document, build)
    elif not pages[0].is_redirect:
        outcomes = [*_entries(project, document, pages), *_sections(project, document, pages[0])]
        is_whole = document.path in build.pages or _is_included_whole(project, document)
        yield from (each for each in outcomes if is_whole or not isinstance(each, Problem))


def _is_included_whole(project: Project, document: Document) -> bool:
    """Whether the pages that include a file take the whole of it."""
    name = re.escape(document.path.rpartition("/")[2])
    in_part = re.compile(rf"{name}(?::|.*\n\s*:?(?:start|end)|.*start=)")
    hosts = map(project.source, including_pages(project, document.path))
    return not any(host and in_part.search(host.text) for host in hosts)


def _without_page(document: Document, build: Build[Site]) -> Outcome:
    location = Location.of_line(document.path)
    if document.path in build.pages:
        return Unverified(location, "its built page can't be read")
    if generator_of(build.site).may_drop_pages(build.site) or (document.front_matter or {}).get("draft"):
        return Unverified(location, "the build may leave this page out on purpose")
    help = "build the site again, or exclude the page in the site's settings"
    return Problem(location, "the built site has no page for this file", "page", help, group="pages")


def _is_conditional(block: Block | None) -> bool:
    holders = (block, *block.ancestors()) if block else ()
    return any(isinstance(each, Directive) and each.name in _CONDITIONAL for each in holders)


def _has_conditions(document: Document) -> bool:
    """Whether a template may leave part of the page out. A tag that is shown as code is none."""
    starts = [document.text.offset(match.start()) for match in _CONDITION.finditer(document.text.text)]
    shown = [block.text for block in document.code_blocks] + [code.text for code in document.inline_code]
    return any(not any(each.start <= start < each.end for each in shown) for start in starts)


def _entries(project: Project, document: Document, pages: list[BuiltPage]) -> Iterator[Outcome]:
    entries = [entry for entry in document.api_entries if entry.tool != "manual"]
    names = _shown_names(pages) if entries else set()
    unlinked = {name for page in pages for name in page.unlinked_names}
    has_conditions = _has_conditions(document)
    for entry in entries:
        name = entry_target(project, document, entry)[0]
        location = entry.target.location()
        if name in names or name.rpartition(".")[2] in unlinked or _is_shown_as_written(entry, names):
            yield VERIFIED
            for member in entry.members:
                is_name = member.text.isidentifier() and member.text.lower() not in ("true", "false", "none", "null")
                if is_name and f"{name}.{member.text}" not in names and member.text not in unlinked:
                    yield _empty_entry(member.location(), f"{name}.{member.text}", f"members of {name}")
        elif has_conditions or _is_conditional(entry.block) or _may_leave_no_trace(entry, pages):
            yield Unverified(location, "the build may rightly show no name for this entry")
        else:
            yield _empty_entry(location, name, name.partition(".")[0])


def _is_shown_as_written(entry: ApiEntry, names: set[str]) -> bool:
    """Whether the page shows the target as written, which the build may have found in another module than we did."""
    written = entry.target.text.replace("::", ".")
    return written in names and bool("." in written or entry.within or not entry.module)


def _shown_names(pages: list[BuiltPage]) -> set[str]:
    """Every run of parts in the pages' dotted ids: a member vouches for its class and its module."""
    names = set()
    for each in (each for page in pages for each in page.ids if "." in each or each.startswith("module-")):
        parts = each.removeprefix("module-").partition("--")[0].split(".")[:20]
        names |= {".".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}
    return names


def _may_leave_no_trace(entry: ApiEntry, pages: list[BuiltPage]) -> bool:
    if entry.tool == "mkdocstrings":
        # Without its root heading, an entry is only its docstring.
        return any(page.has_api_text for page in pages)
    return entry.kind == "module" and bool({"noindex", "no-index"} & entry.options.keys())


def _empty_entry(location: Location, name: str, group: str) -> Problem:
    return Problem(location, f"the built page shows nothing for `{name}`", name, _READ_THE_LOG, group=group)


def _sections(project: Project, document: Document, page: BuiltPage) -> Iterator[Outcome]:
    emptiness: dict[str, list[bool]] = {}
    own = {title_key(heading.plain) for heading in document.headings}
    for heading, following in zip_longest(page.headings, page.headings[1:]):
        # What a section pulls in may start with a heading of its own.
        has_gained = following is not None and title_key(following.title) not in own and bool(document.includes)
        emptiness.setdefault(title_key(heading.title), []).append(heading.is_empty and not has_gained)
    sections = [each for each in outline(project, document).sections if each.heading.parent is None]
    titles = [title_key(section.heading.plain) for section in sections]
    with_entries = {entry.block for entry in document.api_entries if entry.tool != "manual"}
    has_conditions = _has_conditions(document)
    for index, (section, title) in enumerate(zip(sections, titles, strict=True)):
        promised = [block for block in section.blocks if _promises_content(block)]
        if not promised or not with_entries.isdisjoint(section.blocks):
            continue
        built = emptiness.get(title, [])
        if has_conditions or not title or len(built) != titles.count(title):
            yield Unverified(section.heading.title.location(), "its heading can't be told on the built page")
        else:
            yield _empty_section(section, promised) if built[titles[:index].count(title)] else VERIFIED


def _promises_content(block: Block) -> bool:
    if _is_conditional(block):
        return False
    holders = (each for each in (block, *block.ancestors()) if isinstance(each, Directive))
    # A component may be drawn only in the browser.
    if any(_MAY_SHOW_NOTHING.fullmatch(each.name) or each.text.text.startswith("<") for each in holders):
        return False
    if isinstance(block, CodeBlock):
        return block.form != "cell" and not re.search(
            r":hide:|hide-|remove-|test(?:setup|cleanup)", block.text.text[:300]
        )
    if isinstance(block, Paragraph):
        return bool(re.match(r"[\w*`]|--8<--", block.text.text.lstrip()))
    return isinstance(block, (Directive, Table))


def _empty_section(section: Section, promised: list[Block]) -> Problem:
    first = promised[0].text
    location = first.source.location(first.start, max(block.text.end for block in promised))
    title = section.heading.plain
    return Problem(location, f"this shows nothing on the built page, so `{title}` is empty", title, _READ_THE_LOG)
