"""The callable whose parameters a page's list or table gives, as far as the text around it says."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Directive, Table
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found
from truedoc.python.callables import signatures
from truedoc.python.symbols import PyClass, PyFunction, Symbol
from truedoc.queries.project import Project
from truedoc.references.listings import CODE_NAME, Named, named, named_by_heading, title_subject
from truedoc.references.titles import read_title, topic_of
from truedoc.text.regex import regex

_SPEAKS_OF_PARAMETERS = regex(r"\b(?:param(?:eter)?s|arg(?:ument)?s|kwargs)\b", re.IGNORECASE)
_TITLE_OF_PARAMETERS = regex(r"\W*(?:keyword |optional )?(?:param(?:eter)?s?|arg(?:ument)?s?)\W*", re.IGNORECASE)
_END_OF_SENTENCE = regex(r"[.!?]\s")
_PYTHON = regex(r"(?i)\bpython")
_LONGEST_LEAD = 400
_MOST_NAMES_OF_A_LEAD = 4


def subject_of_list(project: Project, document: Document, block: Block, names: set[str]) -> Named | None:
    """The callable whose parameters a list or table gives: the text must announce them, and the names largely agree."""
    shape = outline(project, document)
    lead, section = shape.lead_in(block), shape.section_at(block.text.start)
    is_adjacent = lead is not None and len(block.text.source.text[lead.text.end : block.text.start].strip()) == 0
    words = lead.text.text[-_LONGEST_LEAD:] if lead and is_adjacent else ""
    labels = [words, *(cell.text for cell in (block.header[:1] if isinstance(block, Table) else ()))]
    lineage = section.lineage() if section else []
    if lineage and _TITLE_OF_PARAMETERS.fullmatch(lineage[0].heading.plain):
        labels.append(lineage.pop(0).heading.plain)
    is_titled = any(_TITLE_OF_PARAMETERS.fullmatch(label) for label in labels)
    is_announced = words.endswith(":") and _SPEAKS_OF_PARAMETERS.search(words.replace("argument ", "args "))
    if is_titled or is_announced:
        headed = title_subject(project, document, lineage[0].heading) if lineage else None
        in_lead = [named(project, document, name) for name in CODE_NAME.findall(words)[-_MOST_NAMES_OF_A_LEAD:]]
        subjects = [*in_lead, headed or _page_subject(project, document, lineage)]
    else:
        headed, subjects = None, [_function_over_table(project, document, block, words)]
    agreeing = [(len(names & keywords_of(project, each.symbol)), each) for each in subjects if each]
    if not agreeing:
        return None
    shared, subject = max(agreeing, key=lambda each: each[0])
    if _is_about_a_parameter(project, subject, words, names) or _is_beside_python(document, block):
        return None
    is_evident = is_titled and subject is headed and (shared or len(names) == 1)
    return subject if is_evident or 2 * shared >= len(names) else None


def column_titles(table: Table) -> list[str]:
    return [cell.text.strip("*` ").lower() for cell in table.header]


def _page_subject(project: Project, document: Document, lineage: list[Section]) -> Named | None:
    """What the front matter's title names, for a list under no heading, or under none but "Constructor"."""
    headings = [each.heading.plain.lower() for each in lineage]
    written = (document.front_matter or {}).get("title")
    if headings not in ([], ["constructor"]) or not isinstance(written, str):
        return None
    text = document.text[:0].replaced(written)
    name = title.name.text if (title := read_title(text)) else topic_of(text)
    subject = named(project, document, name) if name else None
    return subject if subject and (not headings or isinstance(subject.symbol, PyClass)) else None


def _function_over_table(project: Project, document: Document, block: Block, words: str) -> Named | None:
    """The function under whose heading an unlabelled table of names stands first.

    The fields of a result have types too, so without a column of defaults no sentence may come before it.
    """
    shape = outline(project, document)
    section = shape.section_at(block.text.start)
    if not isinstance(block, Table) or block.parent or section is None or column_titles(block)[:1] != ["name"]:
        return None
    if any(each.startswith("default") for each in column_titles(block)):
        is_plain = not words or words.endswith(".")
    else:
        is_plain = "type" in column_titles(block) and shape.lead_in(block) is None
    is_first = block is next((each for each in section.blocks if isinstance(each, Table)), None)
    subject = named_by_heading(project, document, section.heading) if is_plain and is_first else None
    return subject if subject and isinstance(subject.symbol, PyFunction) else None


def _is_about_a_parameter(project: Project, subject: Named, words: str, names: set[str]) -> bool:
    """Whether the sentence that leads in names an unlisted parameter, and not the callable: "`hook` is given:"."""
    sentence = _END_OF_SENTENCE.split(words)[-1] if words.endswith(":") else ""
    mentioned = {each.rpartition(".")[2] for each in CODE_NAME.findall(sentence)}
    is_of_callable = subject.symbol.facts.name in mentioned
    return not is_of_callable and not keywords_of(project, subject.symbol).isdisjoint(mentioned - names)


def _is_beside_python(document: Document, block: Block) -> bool:
    """Whether the block is in a tab for another language, beside a tab that has Python in its title."""
    for holder in block.ancestors():
        if isinstance(holder, Directive) and not _is_for_python(holder):
            siblings = (each for each in document.directives if each.parent is holder.parent)
            if any(each.name == holder.name and _is_for_python(each) for each in siblings):
                return True
    return False


def _is_for_python(container: Directive) -> bool:
    return any(_PYTHON.search(each.text) for each in (container.argument, *container.options.values()) if each)


def keywords_of(project: Project, symbol: Symbol) -> set[str]:
    """The keywords that a call may pass, those behind a forwarded `**kwargs` included."""
    found = signatures(project, symbol)
    return {name for each in found.value for name in each.keywords} if isinstance(found, Found) else set()
