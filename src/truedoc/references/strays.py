"""Items of a parameter list that may be something else: a key, a remark, or the rest of a wrapped sentence."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Definition
from truedoc.document.model import Document
from truedoc.markup.docstrings.items import SECTIONS
from truedoc.python.definition_text import definition_text
from truedoc.python.facts.model import Function
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted, factories, implementations
from truedoc.references.other_inputs import why_of_other_inputs
from truedoc.references.parameters import Listed, ParameterList
from truedoc.syntax.python.scanner import indent_of
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text.regex import regex
from truedoc.vocabulary.words import bare_code

_ANNOUNCES_PARTS = regex(
    r"(?i):$|\b(?:following|these) (?:\w+ )?(?:keys|fields|entries)\b|\b(?:keys|fields|entries) (?:\w+ )?below\b"
    r"|\b(?:one|any) of$"
)
_BREAKS_OFF = regex(r"(?:,|\b(?:an?|the|and|or|is|are|as|e\.g\.|i\.e\.|its|their|following|whose))$")
_MAPPING = regex(r"(?i)\W*(?:optional\W+)?(?:dict|mapping)")
_TRIPLE_QUOTED = regex(r"""(?s)(\"{3}|'{3}).*?(?:\1|\Z)""")
_ENDING_LENGTH = 300
_LONGEST_NAME = 80


def why_no_parameter(
    project: Project, document: Document, listing: ParameterList, listed: Listed, accepted: Accepted
) -> str | None:
    """Why an item whose name the code lacks may not be meant as a parameter, if anything suggests that."""
    name = listed.name.text
    return (
        _why_part_of_another(listing, listed, accepted)
        or _why_a_key(project, name, accepted)
        or _why_of_inner_function(listing, name)
        or _why_of_a_relative(project, listing, name)
        or _why_not_of_its_base(project, listing, name, accepted)
        or _why_a_field(project, listing, name, accepted)
        or _why_unpacked(project, listing, listed, accepted)
        or _why_a_metavar(name, accepted)
        or (why_of_other_inputs(project, document, listing, accepted) if document.owner else None)
        or (_why_past_the_list(listing, listed, accepted) if document.owner else None)
        or (_why_unlike_the_others(listing, listed, accepted) if document.owner else None)
        or (_why_in_a_nested_section(document, listing, listed, accepted) if document.owner else None)
    )


def _why_part_of_another(listing: ParameterList, listed: Listed, accepted: Accepted) -> str | None:
    earlier = [each for each in listing.parameters if each.name.start < listed.name.start]
    if earlier and len(listed.about) == 1 and _BREAKS_OFF.search(_ending(earlier[-1])):
        return "it may be the rest of the sentence above"
    holder = next((each for each in reversed(earlier) if each.name.text in accepted.slots), None)
    # An announcement that is followed by indented lines has had its list already.
    if holder and _ANNOUNCES_PARTS.search(ending := _ending(holder)) and not re.search(r":\s*\n", ending):
        return f"it may be a part of `{holder.name.text}`"
    if holder and holder.is_typed and _MAPPING.match(holder.about[0].text) and _ending(holder)[-1:].isalpha():
        return f"it may be a key of `{holder.name.text}`, whose sentence hasn't ended"
    return None


def _ending(listed: Listed) -> str:
    return listed.about[-1].text[-_ENDING_LENGTH:].rstrip() if listed.about else ""


def _why_a_key(project: Project, name: str, accepted: Accepted) -> str | None:
    """Why it may be a key or an option: the code looks the name up as a string."""
    code = bare_code(project, accepted.location.path)
    for match in re.finditer(rf"""(?:\[|\.get\(|\.pop\()["']{re.escape(name)}["']""", code) if name in code else ():
        word = re.search(r"\w+$", code[max(0, match.start() - _LONGEST_NAME) : match.start()])
        if word and word[0] in accepted.slots and not accepted.slots[word[0]].is_variadic:
            return f"it is a key of `{word[0]}`"
    body = _TRIPLE_QUOTED.sub("", definition_text(project, accepted.location))
    spellings = re.escape(name).replace("_", "[-_]")
    is_read = re.search(rf"""[\[(]\s*["']-{{0,2}}{spellings}["'](?!\] = )""", body)
    return "the code reads it as a string, so it may be a key or an option" if is_read else None


def _why_of_inner_function(listing: ParameterList, name: str) -> str | None:
    """Why it may belong to an inner function, as when a decorator's docstring describes its wrapper."""
    pending = list(listing.symbol.facts.inner) if isinstance(listing.symbol, PyFunction) else []
    for inner in pending:
        if isinstance(inner, Function):
            if any(each.name == name for each in inner.parameters):
                return f"it may be the parameter of the inner function `{inner.name}`"
            pending += inner.inner
    return None


def _why_of_a_relative(project: Project, listing: ParameterList, name: str) -> str | None:
    """Why it may belong to a factory of the class, or to an implementation of the abstract method."""
    symbol = listing.symbol
    for other in implementations(project, symbol):
        if any(each.name == name for each in other.facts.parameters):
            return f"it may be the parameter of `{other.qualname}`"
    names = {each.name.text for each in listing.parameters}
    for factory in factories(project, symbol) if isinstance(symbol, PyClass) else ():
        if names <= {each.name for each in factory.facts.parameters}:
            return f"it may be the parameter of the factory `{factory.qualname}`"
    return None


def _why_not_of_its_base(project: Project, listing: ParameterList, name: str, accepted: Accepted) -> str | None:
    """A class that only inherits its constructor may list what its instances take, as a tool or a command does."""
    cls = listing.symbol
    if not isinstance(cls, PyClass) or not cls.facts.bases or cls.facts.decorators:
        return None
    if "__init__" in cls.facts.members or not accepted.slots.keys().isdisjoint(cls.facts.members):
        return None
    if any(each.name.text in accepted.slots for each in listing.parameters):
        return None
    if not re.search(rf"\b{re.escape(name)}\b", bare_code(project, cls.location.path)):
        return None
    return "the list names nothing of the inherited constructor, and the module has this name elsewhere"


def _why_a_field(project: Project, listing: ParameterList, name: str, accepted: Accepted) -> str | None:
    """Why it may be a part of a listed parameter: the code has `order.count` or `sku, count = order`."""
    body, word = _TRIPLE_QUOTED.sub("", definition_text(project, accepted.location)), re.escape(name)
    holders = re.findall(rf"(?<![\w.])(\w+)\.{word}\b(?!\()", body)
    holders += re.findall(rf"(?m)^[\w, ]*\b{word}\b[\w, ]* = (\w+)$", body)
    listed = {each.name.text for each in listing.parameters} & accepted.slots.keys() - {*RECEIVERS}
    return next((f"it is a part of `{each}`" for each in holders if each in listed), None)


def _why_unpacked(project: Project, listing: ParameterList, listed: Listed, accepted: Accepted) -> str | None:
    """Why it may be a key of the last true item, which it follows: the code unpacks that as `**options`."""
    true_items = [each.name for each in listing.parameters if each.name.text in accepted.slots]
    if not true_items or true_items[-1].start > listed.name.start:
        return None
    holder = true_items[-1].text
    is_complete = accepted.slots.keys() <= {*RECEIVERS, *(each.text for each in true_items)}
    if accepted.slots[holder].is_variadic or not is_complete:
        return None
    is_unpacked = re.search(rf"[(,]\s*\*\*{re.escape(holder)}\b", definition_text(project, accepted.location))
    return f"it may be a key of `{holder}`, which the code unpacks" if is_unpacked else None


def _why_a_metavar(name: str, accepted: Accepted) -> str | None:
    """Why it may be an argument as a command's help shows it, in capitals."""
    is_declared = name.lower() in accepted.slots or name.lower() in accepted.tolerated
    if accepted.is_decorated and len(name) > 1 and name.isupper() and is_declared:
        return f"a command's help may show `{name.lower()}` in capitals"
    return None


def _why_past_the_list(listing: ParameterList, listed: Listed, accepted: Accepted) -> str | None:
    """Why the list may have ended before it: other text stands at the margin since the last true item."""
    source, line = listed.name.source, listed.name.line
    earlier = [
        each.name.line for each in listing.parameters if each.name.text in accepted.slots and each.name.line < line
    ]
    if not earlier or source.line_text(line).lstrip().startswith(":"):
        return None
    items = {each.name.line for each in listing.parameters if not each.name.text.istitle()}
    between = (source.line_text(number) for number in range(earlier[-1] + 1, line) if number not in items)
    is_interrupted = any(each.strip() and indent_of(each) <= indent_of(source.line_text(line)) for each in between)
    return "other text interrupts the list, so it may belong to that" if is_interrupted else None


def _why_unlike_the_others(listing: ParameterList, listed: Listed, accepted: Accepted) -> str | None:
    """Why it may be a remark: any line that opens with a word and a colon parses as an item, and this one looks odd."""
    name = listed.name
    line = name.source.line_text(name.line).strip()
    if listed.stars or line.startswith(":"):
        return None
    true_items = [each for each in listing.parameters if each.name.text in accepted.slots and not each.stars]
    if ":" not in line and len(listed.about) == 1 and listed.is_typed and line.endswith(")"):
        return "it has no colon and no description, so it may be the rest of a sentence"
    if listed.is_typed:
        return None
    if name.text in SECTIONS:
        return "it is named like a section, so it may be a remark"
    used = {word for each in true_items for part in each.about for word in re.findall(r"\w+", part.text)}
    if name.text.isupper() and name.text in used:
        return "it may explain a symbol that another item uses"
    if name.text.istitle() and name.text.isalpha() and len(name.text) > 1:
        return "it is capitalised like a remark or a title"
    if true_items and all(each.is_typed for each in true_items):
        return "it alone has no type, so it may be a remark"
    return None


def _why_in_a_nested_section(
    document: Document, listing: ParameterList, listed: Listed, accepted: Accepted
) -> str | None:
    """Why its list may be about something else: it is indented under other text, and names no true parameter."""
    holders = [each for each in document.blocks if isinstance(each, Definition) and _holds(each, listed)]
    section = next((each for each in reversed(holders) if not each.is_field), None)
    if section is None or not _is_nested(document, section):
        return None
    if any(each.name.text in accepted.slots and _holds(section, each) for each in listing.parameters):
        return None
    return "its list is nested in other text, and may be about something else"


def _is_nested(document: Document, section: Block) -> bool:
    """Whether it is deeper than the docstring's margin. The line of the opening quotes has no margin of its own."""
    margins = [each.text.location().column for each in document.blocks if each.text.line > document.text.line]
    return bool(margins) and section.text.location().column > min(margins)


def _holds(block: Block, listed: Listed) -> bool:
    return block.text.start <= listed.name.start < block.text.end
