"""What a definition says of a parameter beside its annotation, that lets a literal of another type pass."""

from __future__ import annotations

import re

from truedoc.python.binding import Slot
from truedoc.python.classes import family
from truedoc.python.facts.model import Class, Function
from truedoc.python.symbols import PyClass, PyFunction, Symbol
from truedoc.python.vetting.misfits import Misfit, literal_class
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes, parse_expression

# How docstrings name each class.
_SPELLINGS: dict[type, str] = {
    str: r"str(?:ing)?s?",
    bytes: r"bytes",
    bool: r"bool(?:ean)?s?|True|False",
    int: r"int(?:eger)?s?",
    float: r"floats?",
    list: r"lists?|sequences?|iterables?",
    tuple: r"tuples?|sequences?|iterables?",
    set: r"sets?|iterables?",
    dict: r"dict(?:ionary|ionaries|s)?|mappings?",
}


def is_allowed(project: Project, callee: Symbol, slot: Slot, misfit: Misfit) -> bool:
    """Whether the parameter's default is of the misfit's class, or its docstring names that class or value."""
    if has_like_default(slot, misfit):
        return True
    spelling = _SPELLINGS.get(misfit.cls, misfit.cls.__name__)
    value = getattr(misfit.node, "value", None)
    quoted = rf"""|["'`]{re.escape(value)}["'`]""" if isinstance(value, str) else ""
    entries = (entry for text in _docstrings(project, callee) for entry in _entries(text, slot.name))
    return any(re.search(rf"(?i)\b(?:{spelling})\b{quoted}", entry) for entry in entries)


def has_like_default(slot: Slot, misfit: Misfit) -> bool:
    """Whether the parameter's default holds a literal of the misfit's class."""
    default = parse_expression(slot.default) if slot.default else None
    return default is not None and any(literal_class(each) is misfit.cls for each in all_nodes(default))


def _docstrings(project: Project, callee: Symbol) -> list[str]:
    definitions: list[Function | Class] = [callee.facts] if isinstance(callee, PyFunction) else []
    for cls in family(project, callee) if isinstance(callee, PyClass) else ():
        definitions += [
            cls.facts,
            *(each for each in cls.facts.members.get("__init__", ()) if isinstance(each, Function)),
        ]
    sources = ((project.source(each.location.path), each.docstring) for each in definitions)
    return [source.text[span[0] : span[1]] for source, span in sources if source and span]


def _entries(docstring: str, name: str) -> list[str]:
    """The docstring's descriptions of a parameter: each line that opens with its name, and the deeper ones below."""
    marker, head = r"(?:[-*] |[:@](?:param|type|arg) )?", rf"(?:\w+ )?[`*]*{re.escape(name)}\b(?! ?=)"
    opening = rf"(?m)^([ \t]*){marker}({head}.*(?:\n\1[ \t]+\S.*)*)"
    return [match[2] for match in re.finditer(opening, docstring.lstrip("rRuU\"'"))]
