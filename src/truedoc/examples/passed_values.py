"""The literals that an example passes, held against the callee's checks and against its annotations."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from truedoc.context.stand_ins import has_stand_in
from truedoc.discovery.checked import checked_files
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.page import example_uses
from truedoc.examples.page_annotations import page_parameter
from truedoc.examples.page_classes import lineage
from truedoc.examples.uses import Argument, CallUse
from truedoc.python.admission import expectations
from truedoc.python.attributes import class_names
from truedoc.python.binding import Slot
from truedoc.python.inference import value_of
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol
from truedoc.python.vetting.allowances import has_like_default, is_allowed
from truedoc.python.vetting.coercion import has_plain_type, is_refused, is_validated, rewrites_fields
from truedoc.python.vetting.landing import InField, landing, validators_of
from truedoc.python.vetting.misfits import Misfit, literal_class, misfit_in
from truedoc.python.vetting.paths import Rejection
from truedoc.python.vetting.rejections import rejection
from truedoc.python.vetting.tables import UNSURE
from truedoc.python.vetting.treatment import HANDED_ON, PLAIN, Treatment, treatment
from truedoc.queries.project import Project, stored_query
from truedoc.snippets.python.find import python_nodes
from truedoc.syntax.python.trees import all_nodes, dotted_name, last_name, parse_expression, string_value
from truedoc.text.spelling import words_of

_ADDING_METHODS = ("update", "append", "add", "extend", "setdefault", "insert")


class Rejected(NamedTuple):
    node: ast.expr
    """The argument, or the element of it that is rejected."""
    value: object
    by: Rejection


class Mistyped(NamedTuple):
    misfit: Misfit
    annotation: str
    treatment: Treatment


def slot_of(call: CallUse, argument: Argument) -> Slot | None:
    """The slot that an argument fills. A position counts only if the call binds, since otherwise it may be off."""
    if not isinstance(call.answer, Found):
        return None
    bound = call.answer.value
    if isinstance(argument.key, str):
        return bound.slots.get(argument.key)
    gathering = next((each for each in bound.signature.slots if each.kind == "var-positional"), None)
    return None if bound.mismatches else bound.slots.get(argument.key, gathering)


def rejected(project: Project, document: Document, call: CallUse, argument: Argument) -> Rejected | None:
    """The callee's check that a literal argument fails, unless the docs' own code supplies the value."""
    node, slot = argument.value, slot_of(call, argument)
    value = _value_of(node)
    is_off = isinstance(call.answer, Found) and call.answer.value.mismatches and isinstance(argument.key, int)
    if call.callee is None or value is UNSURE or is_off:
        return None
    found = rejection(project, call.callee, argument.key, value)
    if found and found.item is not None and isinstance(node, ast.List) and isinstance(value, list):
        node, value = node.elts[found.item], value[found.item]
    if found is None or _is_blank(node, slot) or _is_supplied(project, document, node, found):
        return None
    return None if _is_adapted(project, document, call.callee) else Rejected(node, value, found)


def _is_adapted(project: Project, document: Document, callee: Symbol) -> bool:
    """Whether the receiver may be of a class of the page's that replaces a table or method of the project's class."""
    receiver = callee.receiver if isinstance(callee, PyFunction) else None
    base = receiver.cls if isinstance(receiver, Instance) else receiver
    if base is None:
        return False
    derived = (each.cls for each in example_uses(project, document).classes if base in lineage(each.cls))
    replaced = {name for each in derived for name in (*each.members, *each.attributes)} - {"__init__"}
    return not replaced.isdisjoint(class_names(project, base))


def _value_of(node: ast.expr) -> object:
    """The value of a literal, or `UNSURE`. That includes `None` and empty ones, which pages write for "your value"."""
    if literal_class(node) is None:
        return UNSURE
    try:
        value = node.value if isinstance(node, ast.Constant) else ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return UNSURE
    return value if value or isinstance(value, (int, float)) else UNSURE


def _is_blank(node: ast.expr, slot: Slot | None) -> bool:
    """Whether a string only says what goes there: `"<your id>"`, `"ORDER_ID"`, `"a|b"`, or the parameter's own name."""
    text = string_value(node)
    if text is None:
        return isinstance(node, ast.Constant) and (node.value is None or node.value is ...)
    is_name = slot is not None and words_of(text.rstrip("0123456789_-")) == words_of(slot.name)
    return is_name or has_stand_in(text) or "|" in text or (text.isupper() and "_" in text)


def _is_supplied(project: Project, document: Document, node: ast.expr, found: Rejection) -> bool:
    """Whether the page's code changes a table or registers computed keys, or the docs register this very value."""
    names = {name for table in found.tables for name in table.names}
    registrars = sorted({name for table in found.tables for name in table.additions.registrars})
    is_registry = any(table.additions.is_changed for table in found.tables)
    text = string_value(node)
    for each in python_nodes(project, document) if names else ():
        is_changed = isinstance(each, (ast.Subscript, ast.Attribute)) and not _only_reads(each)
        if is_changed and names.intersection(_last_names(each)):
            return True
        if isinstance(each, ast.Call) and last_name(each) in registrars and not _has_string(each):
            return True
        is_declared = isinstance(each, (ast.Assign, ast.AnnAssign)) and string_value(each.value) == text
        if is_registry and text and (is_declared or _names_definition(each, text)):
            return True
    return bool(text) and any(_is_registered_in_docs(project, each, text or "") for each in registrars)


def _has_string(call: ast.Call) -> bool:
    return any(string_value(each) for each in (*call.args, *(keyword.value for keyword in call.keywords)))


def _only_reads(node: ast.Subscript | ast.Attribute) -> bool:
    if not isinstance(node.ctx, ast.Load):
        return False
    return isinstance(node, ast.Subscript) or node.attr not in _ADDING_METHODS


def _last_names(node: ast.AST) -> list[str]:
    return [(dotted_name(each) or "").rpartition(".")[2] for each in (node, getattr(node, "value", None))]


def _names_definition(node: ast.AST, text: str) -> bool:
    """Whether it is a definition that a registry may know by this key: by its own name, or by a decorator's string."""
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return False
    strings = [string_value(part) for each in node.decorator_list for part in all_nodes(each)]
    return text in strings or set(words_of(text)) <= set(words_of(node.name))


@stored_query
def _is_registered_in_docs(project: Project, registrar: str, key: str) -> bool:
    # The project's own function may wrap the registrar, and is then named much like it.
    call = re.compile(rf"""{re.escape(registrar.strip("_"))}\w*\([^()]{{0,200}}?["']{re.escape(key)}\\?["']""")
    sources = filter(None, map(project.source, checked_files(project)))
    return any(key in each.text and call.search(each.text) for each in sources)


def mistyped(project: Project, document: Document, call: CallUse, argument: Argument) -> Mistyped | None:
    """How a literal argument misses its annotation, unless the callee is seen to provide for it."""
    slot = slot_of(call, argument)
    if slot is None or call.setting.is_inline or literal_class(argument.value) is None:
        return None
    if slot.module is None:
        declared = page_parameter(project, document, slot)
        misfit = misfit_in(project, declared.expected, argument.value) if declared else None
        if declared is None or misfit is None or _is_blank(misfit.node, slot) or has_like_default(slot, misfit):
            return None
        return Mistyped(misfit, declared.annotation, PLAIN)
    callee = value_of(project, call.callee) if call.callee else None
    misfit = _misfit_of_slot(project, callee, slot, argument.value) if callee else None
    if callee is None or misfit is None or _is_blank(misfit.node, slot) or is_allowed(project, callee, slot, misfit):
        return None
    found = _treatment(project, callee, argument, misfit)
    return None if found is None or found.kind == "provided-for" else Mistyped(misfit, slot.annotation or "", found)


def why_unjudged(project: Project, slot: Slot, literal: ast.expr) -> str | None:
    """Why a literal with no problem wasn't shown to be of its parameter's type either."""
    annotation = parse_expression(slot.annotation or "...")
    expected = expectations(project, slot.module, None, annotation) if slot.module else ()
    traced = tuple(each for each in expected if each.cls is not object)
    if traced and misfit_in(project, traced, literal) is None:
        return None
    return f"`{slot.name}` may take more than its annotation is seen to admit"


def _misfit_of_slot(project: Project, callee: Symbol, slot: Slot, node: ast.expr) -> Misfit | None:
    """The part of a literal that fits neither the slot's annotation nor that of any overload."""
    function = callee if isinstance(callee, PyFunction) else None
    owner = function.owner if function else None
    if isinstance(callee, PyClass):
        owner = callee
    annotations = [slot.annotation] + [
        next((each.annotation for each in overload.parameters if each.name == slot.name), None)
        for overload in (function.overloads if function else ())
    ]
    found = None
    for annotation in reversed(annotations):
        if annotation is None or slot.module is None:
            return None
        found = misfit_in(project, expectations(project, slot.module, owner, parse_expression(annotation)), node)
        if found is None:
            break
    return found


def _treatment(project: Project, callee: Symbol, argument: Argument, misfit: Misfit) -> Treatment | None:
    landed = landing(project, callee, argument.key)
    if landed is None:
        return HANDED_ON
    if not isinstance(landed, InField) or not is_validated(project, landed.cls):
        return treatment(project, landed, argument.key, argument.value, misfit)
    has_validator = validators_of(project, landed) or rewrites_fields(project, landed.cls)
    if has_validator or not has_plain_type(project, landed.field):
        return None
    value = _value_of(misfit.node)
    is_all_refused = all(isinstance(each.cls, type) and is_refused(value, each.cls) for each in misfit.expected)
    return Treatment("fails", landed.field.location) if is_all_refused else None
