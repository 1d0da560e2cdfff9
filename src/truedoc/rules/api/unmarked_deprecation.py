"""The code or schema deprecates something, and its reference entry doesn't say so.

Readers adopt it from the reference, and learn the truth from a warning at run time or from its removal. This covers
what API entries render, members and listed parameters included; headings and lists that name a function or class; and
the entries of config keys and command-line options.

The evidence for this warning is a mark in the code: `@deprecated`, the project's own decorator, a `warnings.warn` that
always runs, or a deprecated field, schema key or option.

Wrong:

    -- shop/__init__.py --
    import warnings

    def cost(sku):
        "Return the price."
        warnings.warn("cost() is deprecated; use price()", DeprecationWarning)
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.cost

Right:

    -- docs/index.rst --
    .. autofunction:: shop.cost

       .. deprecated:: 2.0
          Use ``price()``.

It stays silent where the docstring, the entry, its section or its page says so, where the class or module around it is
marked, where the decorator or the site adds the note by itself, on a warning that only some values set off, and on
the members of what an `autosummary` lists, which may get no more than a row in a table.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from truedoc.commands.invocations import invocations
from truedoc.commands.model import Option, Program
from truedoc.commands.programs import Target, program_of, providers
from truedoc.document.blocks import Block, Definition, Directive, Heading, ListItem, Table
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found
from truedoc.findings import VERIFIED, Outcome, Problem, Related, Unverified
from truedoc.python.facts.model import Deprecation
from truedoc.python.inference import resolve_in
from truedoc.python.marks import deprecations, docstring_of
from truedoc.python.names import global_symbol
from truedoc.python.symbols import External, PyClass, PyFunction, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import Project, query
from truedoc.references.find import python_references
from truedoc.references.listings import title_subject
from truedoc.references.parameters import parameter_lists
from truedoc.references.rendered import inherited_docstring, is_rendered, rendered_by
from truedoc.rules.base import Rule
from truedoc.settings.uses import setting_uses
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

RULE = Rule("warning", needs=("api_entries", "headings", "fields", "tables"), skips_history=True)

_SAYS_SO = regex(
    r"(?i)deprecat|\blegacy\b|obsolete|(?:will be|to be|been|is being) (?:removed|renamed)|backwards?[- ]compat"
    r"|no longer|superseded|replaced (?:by|with)|versionremoved|弃用|废弃"
)
_SILENT_DECORATORS = ("warnings.", "typing.", "typing_extensions.", "deprecated.deprecated", "deprecated.classic.")
_LONGEST_QUOTE = 200


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.fields or not document.owner:
        yield from _parameters(project, document)
    if not document.owner:
        yield from _entries(project, document)
        yield from _written_by_hand(project, document)
        yield from _settings(project, document)


def _verdict(is_marked: bool, location: Location, title: str, mark: Deprecation) -> Outcome:
    if is_marked:
        return VERIFIED
    said = mark.message if len(mark.message) <= _LONGEST_QUOTE else f"{mark.message[:_LONGEST_QUOTE]}…"
    help = f"mark it as deprecated; the code says: {said}" if said else "mark it as deprecated"
    message = f"{title} is deprecated, but its reference entry doesn't say so"
    return Problem(location, message, title, help, (Related(mark.location, "deprecated here"),))


def _own_mark(project: Project, symbol: Symbol) -> Deprecation | None:
    return next((each for each in deprecations(project, symbol) if not each.parameter), None)


def _entries(project: Project, document: Document) -> Iterator[Outcome]:
    for entry in document.api_entries:
        covered: list[str] = []
        for rendered, symbol in rendered_by(project, document, entry):
            mark = _own_mark(project, symbol)
            if mark is None or rendered.name.startswith(tuple(covered)):
                continue
            covered.append(f"{rendered.name}.")
            if entry.tool == "autosummary" and not rendered.is_named:
                yield Unverified(rendered.entry, "a template decides whether the member gets an entry")
                continue
            is_marked = _page_says_so(project, document, entry.target, entry.block, rendered.name) or (
                entry.tool != "manual" and _renders_a_note(project, document, symbol, mark)
            )
            yield _verdict(is_marked, rendered.entry, f"`{rendered.name}`", mark)


def _written_by_hand(project: Project, document: Document) -> Iterator[Outcome]:
    for heading in document.headings if not document.api_entries else ():
        subject = title_subject(project, document, heading)
        if subject and (mark := _own_mark(project, subject.symbol)):
            is_marked = _page_says_so(project, document, heading.title, heading, subject.name)
            yield _verdict(is_marked, heading.title.location(), f"`{subject.name}`", mark)
    for text, form, block, name, answer in python_references(project, document):
        if form == "member" and isinstance(answer, Found) and (mark := _own_mark(project, answer.value)):
            yield _verdict(_page_says_so(project, document, text, block, name), text.location(), f"`{name}`", mark)


def _parameters(project: Project, document: Document) -> Iterator[Outcome]:
    for listing in parameter_lists(project, document):
        symbol = listing.symbol
        marks = {each.parameter: each for each in deprecations(project, symbol)}
        if not marks or "" in marks or (document.owner and not _is_in_reference(project, symbol)):
            continue
        for listed in listing.parameters:
            name = listed.name.text
            if name in marks and listed.about:
                is_marked = any(_SAYS_SO.search(each.text) for each in listed.about)
                is_marked = is_marked or _says_so_of(document.text.text, name)
                title = f"the parameter `{name}` of `{symbol.qualname}`"
                yield _verdict(is_marked, listed.name.location(), title, marks[name])


def _is_in_reference(project: Project, symbol: PyClass | PyFunction) -> bool:
    return is_rendered(project, full_name(symbol).removesuffix(".__init__"))


def _settings(project: Project, document: Document) -> Iterator[Outcome]:
    for use in setting_uses(project, document):
        if not use.is_entry:
            continue
        name, text = use.setting.name, use.setting.text
        if key := use.deprecated_by:
            title, mark = f"the key `{'.'.join(use.path)}`", Deprecation(key.deprecation or "", key.location)
        elif name.startswith("--") and (place := _deprecated_option(project, document, name)):
            title, mark = f"the option `{name}`", Deprecation("", place)
        else:
            continue
        holders = [each for each in document.blocks if each.text.start <= text.start < each.text.end]
        block = next((each for each in holders if not isinstance(each, (Table, Directive))), None)
        is_marked = use.setting.is_marked_deprecated or _page_says_so(project, document, text, block, name)
        yield _verdict(is_marked, text.location(), title, mark)


def _deprecated_option(project: Project, document: Document, name: str) -> Location | None:
    """Where the page's programs deprecate an option, if every command that has it does."""
    options = _options_by_name(project, document).get(name, [])
    return options[0].location if options and all(each.deprecated for each in options) else None


@query
def _options_by_name(project: Project, document: Document) -> dict[str, list[Option]]:
    run = [each.program for each in invocations(project, document) if isinstance(each.program, Program)]
    text = "" if run else document.text.text
    named = [each for each in providers(project) if each in text and re.search(rf"(?<![\w-]){re.escape(each)}\b", text)]
    programs = (*run, *(program_of(project, Target("program", each)) for each in named[:4]))
    # A page runs one program many times, and its tree may hold hundreds of commands.
    distinct = {id(each): each for each in programs if isinstance(each, Program)}.values()
    options: dict[str, list[Option]] = {}
    for option in (option for each in distinct for _, command in each.root.walk() for option in command.options):
        for name in option.names:
            options.setdefault(name, []).append(option)
    return options


def _page_says_so(project: Project, document: Document, text: Fragment, block: Block | None, name: str) -> bool:
    """In the entry itself, in the headings above it or the text under them, or in a sentence that names it."""
    source, shape = text.source, outline(project, document)
    section = shape.section_at(text.start)
    around = [source.line_text(text.line), str(document.front_matter)]
    around += [block.text.text] if block else []
    entries = {each.block for each in document.api_entries}
    for each in section.lineage() if section else ():
        around.append(each.heading.plain)
        is_its_own = each is section and (isinstance(block, Heading) or len(entries.intersection(each.blocks)) == 1)
        for inner in each.blocks:
            # Notes that open a section hold for all of it; what follows an entry is about that entry.
            if not is_its_own and (inner in entries or inner.text.end > text.start or not _is_a_note(inner)):
                break
            around.append(inner.text.text)
    if section and block in entries:
        # An entry's text needn't be indented under it: it runs up to the next entry.
        later = dropwhile(entries.__contains__, (each for each in section.blocks if each.text.start > text.start))
        around += [each.text.text for each in takewhile(lambda each: each not in entries, later)]
    lead = shape.lead_in(block) if block and not isinstance(block, Heading) else None
    around += [lead.text.text] if lead and block and lead.parent is block.parent else []
    return any(map(_SAYS_SO.search, around)) or _says_so_of(document.text.text, name.rpartition(".")[2])


def _is_a_note(block: Block) -> bool:
    return not isinstance(block, (Table, ListItem, Definition))


def _says_so_of(text: str, name: str) -> bool:
    """Whether one sentence, item or `deprecated` note has both the name and the word."""
    word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    for match in _SAYS_SO.finditer(text):
        before = re.split(r"\n\s*(?:\n|[-*|:]|\w+(?: \(.*\))?: )", text[max(0, match.start() - 200) : match.start()])[
            -1
        ]
        after = re.split(r"(?i)\n\n(?!   )|\n\s*[-*|:]|\buse\b", text[match.end() : match.end() + 200])[0]
        if word.search(before) or word.search(after):
            return True
    return False


def _renders_a_note(project: Project, document: Document, symbol: Symbol, mark: Deprecation) -> bool:
    texts = [docstring_of(project, symbol) or inherited_docstring(project, symbol)]
    if isinstance(symbol, PyClass) and isinstance(constructor := resolve_in(project, symbol, "__init__"), Found):
        texts.append(docstring_of(project, constructor.value))
    if isinstance(symbol, (PyFunction, PyVariable)) and symbol.owner and _own_mark(project, symbol.owner):
        texts.append(docstring_of(project, symbol.owner))
    if any(_SAYS_SO.search(each) for each in texts if each):
        return True
    if isinstance(symbol, PyVariable):
        return True  # Tools that render a model's fields show their options.
    if not isinstance(symbol, (PyClass, PyFunction)) or mark.location != symbol.location:
        return False
    site = document.page.site
    if site and "deprecat" in str(site.extensions).lower():
        return True
    decorators = (global_symbol(project, symbol.module, each.callee) for each in symbol.facts.decorators)
    return any(_may_edit_docstring(project, each) for each in decorators)


def _may_edit_docstring(project: Project, decorator: Symbol) -> bool:
    if isinstance(decorator, External):
        return "deprecat" in decorator.name.lower() and not decorator.name.startswith(_SILENT_DECORATORS)
    place = location_of(decorator)
    source = project.source(place.path) if place else None
    return source is None or bool(re.search(r"\.__doc__ *\+?=(?!=)(?! *\w+\.__doc__\n)", source.text))
