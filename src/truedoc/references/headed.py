"""Reference pages whose headings name a module, its classes and their functions, often each with a signature."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found, Lookup, Missing
from truedoc.python.entries import documented_packages
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, Symbol
from truedoc.queries.project import Project, query
from truedoc.references.listings import Holder, holder_above, named, named_by_heading
from truedoc.references.meanings import is_in_subclass, is_python_itself
from truedoc.references.model import PythonReference
from truedoc.references.signature_blocks import Declaration, declarations, opening_declaration
from truedoc.references.titles import read_title
from truedoc.syntax.python.standard_names import CONSTRUCTORS
from truedoc.text import Fragment
from truedoc.vocabulary.lookups import occurs, quoted_at

_FEWEST_HELD_FOR_A_BARE_HEADING = 2
_LEAST_SHARE_HELD_FOR_A_BARE_HEADING = 0.65


class Declared(NamedTuple):
    """A signature in a block, with the callable that the headings above it make it stand for."""

    declaration: Declaration
    symbol: PyClass | PyFunction


class _Entry(NamedTuple):
    """A name that a heading or a signature files under a module or a class."""

    name: Fragment
    section: Section
    holder: Holder
    answer: Lookup[Symbol]
    declaration: Declaration | None
    is_declared: bool
    """Something shows that it is a function or a class, and no command, key or topic."""
    is_guessed: bool = False
    """No heading names the holder, which is then the project's package."""


def headed_references(project: Project, document: Document) -> Iterator[PythonReference]:
    """The references in headings and signatures. One that misses counts only if it can only be meant as a member."""
    by_holder: dict[Symbol, list[_Entry]] = {}
    for entry in _entries(project, document):
        by_holder.setdefault(entry.holder.symbol, []).append(entry)
    cause = f"entries of the reference in `{document.path}`"
    for entries in by_holder.values():
        held = sum(isinstance(each.answer, Found) for each in entries)
        missed = sum(isinstance(each.answer, Missing) for each in entries)
        for entry in entries:
            name = f"{entry.holder.name}.{entry.name.text}"
            reference = PythonReference(entry.name, "heading", entry.section.heading, name, entry.answer, cause=cause)
            if isinstance(entry.answer, Missing) and _is_meant_as_member(project, entry, held, missed):
                yield reference._replace(support=_why_gone(project, entry, held, missed))
            elif isinstance(entry.answer, Found) and entry.is_declared:
                yield reference


def declared_signatures(project: Project, document: Document) -> Iterator[Declared]:
    """The signatures in blocks that stand for a callable of the project."""
    seen = set()
    for section in outline(project, document).sections:
        for declaration, answer, _ in _declared_in(project, document, section):
            symbol = answer.value if isinstance(answer, Found) else None
            seen.add(declaration.name.start)
            is_of_namesake = declaration.takes_self and isinstance(symbol, PyFunction) and symbol.owner is None
            if declaration.parameters and isinstance(symbol, (PyClass, PyFunction)) and not is_of_namesake:
                yield Declared(declaration, symbol)
    # A dotted name says for itself what it stands for.
    for each in (declaration for block in document.code_blocks for declaration in declarations(block)):
        is_dotted = each.is_evident and each.parameters and "." in each.name.text and each.name.start not in seen
        if is_dotted and (subject := named(project, document, each.name.text)):
            yield Declared(each, subject.symbol)


def _entries(project: Project, document: Document) -> Iterator[_Entry]:
    for section in outline(project, document).sections if not document.api_entries else ():
        titled = _of_heading(project, document, section)
        if titled:
            yield titled
        for declaration, answer, holder in _declared_in(project, document, section):
            is_repeated = titled and titled.name.text == declaration.last_name
            if holder and not is_repeated and "." not in declaration.name.text:
                yield _Entry(declaration.name, section, holder, answer, declaration, is_declared=True)


def _of_heading(project: Project, document: Document, section: Section) -> _Entry | None:
    title = read_title(section.heading.title)
    if title is None:
        return None
    opening = opening_declaration(section)
    if "." in title.name.text:
        return _of_dotted_heading(project, document, section, title.name, opening)
    declaration = opening if opening and opening.last_name == title.name.text else None
    if not title.is_code and not (declaration and declaration.is_evident):
        return None
    stated = holder_above(project, document, section)
    holder = stated or _package(project)
    is_declared = title.is_declared or bool(declaration and (declaration.is_evident or stated))
    if holder is None or not (stated or (declaration and declaration.is_evident)):
        return None
    answer = _member(project, holder, title.name.text)
    return _Entry(title.name, section, holder, answer, declaration, is_declared, is_guessed=stated is None)


def _of_dotted_heading(
    project: Project, document: Document, section: Section, dotted: Fragment, opening: Declaration | None
) -> _Entry | None:
    """The entry of a heading such as `Cart.add` over a signature of that name. Without one it is read as prose."""
    prefix, _, last = dotted.text.rpartition(".")
    owner = named(project, document, prefix) if opening and opening.is_evident and opening.last_name == last else None
    if owner is None or not isinstance(owner.symbol, PyClass):
        return None
    holder, answer = Holder(owner.name, owner.symbol), resolve_in(project, owner.symbol, last)
    return _Entry(dotted[-len(last) :], section, holder, answer, opening, is_declared=True)


def _package(project: Project) -> Holder | None:
    names = documented_packages(project)
    answer = resolve(project, names[0]) if len(names) == 1 else None
    return Holder(names[0], answer.value) if isinstance(answer, Found) and isinstance(answer.value, PyModule) else None


def _member(project: Project, holder: Holder, name: str) -> Lookup[Symbol]:
    """The holder's member of this name, or else any definition of it, since pages file things loosely."""
    answer = resolve_in(project, holder.symbol, name)
    homes = homes_of(project, name) if isinstance(answer, Missing) else ()
    return Found(homes[0][1]) if homes else answer


@query
def _declared_in(
    project: Project, document: Document, section: Section
) -> tuple[tuple[Declaration, Lookup[Symbol], Holder | None], ...]:
    """Each declaration in the section's first block, with its lookup and the holder that it should be a member of."""
    opening = opening_declaration(section)
    if opening is None:
        return ()
    subject = named_by_heading(project, document, section.heading)
    is_class = subject is not None and isinstance(subject.symbol, PyClass)
    around = holder_above(project, document, section)
    own = Holder(subject.name, subject.symbol) if subject and isinstance(subject.symbol, PyClass) else None
    found: list[tuple[Declaration, Lookup[Symbol], Holder | None]] = []
    in_class: Holder | None = None
    for each in declarations(opening.block):
        if not each.is_nested:
            in_class = None
        if not each.is_evident:
            continue
        holder = in_class if each.is_nested else own or around
        if subject and not each.is_nested and each.last_name == subject.symbol.facts.name:
            found.append((each, Found(subject.symbol), None))
            in_class = own
        elif holder and isinstance(holder.symbol, PyClass) and each.last_name in CONSTRUCTORS:
            found.append((each, Found(holder.symbol), None))
        elif each.has_keyword and not each.is_nested and not (is_class and each.takes_self):
            # Under another name than the heading's, it is the reader's own callback or subclass.
            other = named(project, document, each.name.text) if each.parameters is None else None
            if other and isinstance(other.symbol, PyClass) and subject is None and around:
                in_class = Holder(other.name, other.symbol)
        elif holder and "." not in each.name.text:
            found.append((each, resolve_in(project, holder.symbol, each.name.text), holder))
    return tuple(found)


def _is_meant_as_member(project: Project, entry: _Entry, held: int, missed: int) -> bool:
    """Whether a name that its holder lacks can be nothing else: no command, hook, or member of another class."""
    name, holder = entry.name.text, entry.holder.symbol
    if is_python_itself(name) and not isinstance(holder, PyClass):
        return False
    is_spelled = occurs(project, name)
    if not entry.is_declared:
        needed = max(_FEWEST_HELD_FOR_A_BARE_HEADING, _LEAST_SHARE_HELD_FOR_A_BARE_HEADING * (held + missed))
        return held >= needed and not is_spelled
    if entry.is_guessed:
        return not is_spelled and held >= missed
    if not is_spelled:
        return True
    # What the source spells may be a hook that it looks up, or the method of a class that has no heading.
    if entry.declaration is None or (entry.declaration.has_keyword and quoted_at(project, name)):
        return False
    if isinstance(holder, PyClass):
        is_method = entry.declaration.takes_self or "." in entry.declaration.name.text
        return is_method and not is_in_subclass(project, holder, name)
    return not entry.declaration.takes_self and not entry.declaration.has_keyword


def _why_gone(project: Project, entry: _Entry, held: int, missed: int) -> str | None:
    """The witness for an entry that misses. `held` and `missed` count the entries under the same holder."""
    name = entry.name.text
    if not occurs(project, name):
        # With a keyword and nothing beside it that holds, it may be what the reader is to write.
        is_plain_signature = entry.declaration is not None and not entry.declaration.has_keyword
        return "no source has that name" if held >= missed or is_plain_signature else None
    is_fitting = held >= missed and not quoted_at(project, name)
    return f"most entries under `{entry.holder.name}` are its members" if is_fitting else None
