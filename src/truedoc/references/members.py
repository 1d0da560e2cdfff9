"""Lists and tables whose items each open with a name, under the name of the class or package that has them."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import Block, Definition, Table
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found, Missing
from truedoc.packaging.packages import packages
from truedoc.python.inference import resolve_in
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.listings import Named, lists_of, section_subject, title_subject
from truedoc.references.meanings import absolute, is_in_subclass, is_python_itself
from truedoc.references.model import PythonReference
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import occurs, quoted_at

_MEMBER = regex(r"[-*+] +\**`+(?:(?:async )?def )?\.(?P<name>[^\W\d]\w*)[`(]")
_EXPORT = regex(r"(?:[-*+] +)?`+(?P<name>[A-Z][a-z]\w*|[a-z]\w*(?=\(\)))(?:\(\))?`")
_COLUMN_OF_MEMBERS = regex(r"(?i)\W*(?:attribute|field|propert(?:y|ie)|method|member)s?\W*")
_MEMBER_CELL = regex(r"[`*]*(?:async |await )?\.?(?P<name>[^\W\d]\w*)(?:\(.*\))?[`*]*")
_FEWEST_EXPORTS = 4
_LEAST_SHARE_EXPORTED = 0.7
_FEWEST_ROWS_HELD = 2
_LEAST_SHARE_OF_ROWS_HELD = 0.6


def listed_exports(project: Project, document: Document) -> list[PythonReference]:
    """The references in items or terms that each open with a name, where nearly all are one package's exports."""
    terms: dict[object, list[Block]] = {}
    for block in document.blocks:
        if isinstance(block, Definition) and not block.is_field:
            terms.setdefault((block.parent, outline(project, document).section_at(block.text.start)), []).append(block)
    found: list[PythonReference] = []
    for blocks in (*lists_of(project, document), *terms.values()):
        led = [(each.text.group(match, "name"), each) for each in blocks if (match := _EXPORT.match(each.text.text))]
        for package in dict.fromkeys(each.name for each in packages(project)) if len(led) >= _FEWEST_EXPORTS else ():
            references = [
                PythonReference(text, "member", block, *absolute(project, f"{package}.{text.text}"))
                for text, block in led
            ]
            hits = [each for each in references if isinstance(each.answer, Found)]
            if len(hits) >= max(_FEWEST_EXPORTS - 1, _LEAST_SHARE_EXPORTED * len(led)):
                found += [each for each in references if each in hits or not _may_be_foreign(project, each.text.text)]
    return found


def _may_be_foreign(project: Project, name: str) -> bool:
    return is_python_itself(name) or occurs(project, name)


def listed_members(project: Project, document: Document) -> list[PythonReference]:
    """The references in items such as `.total` under a heading that names a class.

    A list counts only if at least half of its items are members.
    """
    found: list[PythonReference] = []
    if "`." not in document.text.text and "`def ." not in document.text.text:
        return found
    for items in lists_of(project, document):
        matches = [(item, match) for item in items if (match := _MEMBER.match(item.text.text))]
        subject = section_subject(project, document, items[0].text) if matches and items[0].parent is None else None
        if subject and isinstance(subject.symbol, PyClass):
            references = [_member_of(project, subject, item.text.group(match, "name"), item) for item, match in matches]
            if 2 * sum(isinstance(each.answer, Found) for each in references) >= len(references):
                found += references
    return found


def tabled_members(project: Project, document: Document) -> Iterator[PythonReference]:
    """The references in a table of attributes, fields or methods under the name of a class, where most rows hold."""
    for table in document.tables:
        is_of_members = table.header and _COLUMN_OF_MEMBERS.fullmatch(table.header[0].text)
        subject = _class_above(project, document, table) if is_of_members else None
        if subject is None or not isinstance(cls := subject.symbol, PyClass):
            continue
        names = [
            row[0].group(match, "name") for row in table.rows if row and (match := _MEMBER_CELL.fullmatch(row[0].text))
        ]
        references = [_member_of(project, subject, name, table) for name in names]
        held = sum(isinstance(each.answer, Found) for each in references)
        if held >= max(_FEWEST_ROWS_HELD, _LEAST_SHARE_OF_ROWS_HELD * len(names)):
            yield from (each for each in references if not _may_be_a_key(project, cls, each))


def _member_of(project: Project, cls: Named, name: Fragment, block: Block) -> PythonReference:
    return PythonReference(name, "member", block, f"{cls.name}.{name.text}", resolve_in(project, cls.symbol, name.text))


def _class_above(project: Project, document: Document, table: Table) -> Named | None:
    """What the table's section documents, or the one around a section such as "Attributes"."""
    section = outline(project, document).section_at(table.text.start)
    if section and section.parent and _COLUMN_OF_MEMBERS.fullmatch(section.heading.plain):
        section = section.parent
    return title_subject(project, document, section.heading) if section else None


def _may_be_a_key(project: Project, cls: PyClass, reference: PythonReference) -> bool:
    """Whether a row that misses may be an alias, a key of the serialised form, an argument or a subclass's member."""
    if not isinstance(reference.answer, Missing):
        return False
    name = reference.text.text
    constructor = resolve_in(project, cls, "__init__")
    function = constructor.value if isinstance(constructor, Found) else None
    if isinstance(function, PyFunction) and any(each.name == name for each in function.facts.parameters):
        return True
    # An alias generator gives `orderId` for `order_id`, and a table may give the name in words.
    is_respelled = any(words_of(each) == words_of(name) for each in reference.answer.candidates)
    return is_respelled or bool(quoted_at(project, name)) or is_in_subclass(project, cls, name)
