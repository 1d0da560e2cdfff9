"""The problems of arguments that lie outside their parameter's `Literal`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.context.stand_ins import has_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.examples.guesses import with_guess
from truedoc.examples.passed_values import rejected
from truedoc.examples.uses import Argument, CallUse
from truedoc.findings import Fix, Problem, Related
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.binding import Bound, Slot
from truedoc.python.callables import signatures
from truedoc.python.type_hints import literal_values, literal_words
from truedoc.python.vetting.coercion import converts
from truedoc.queries.project import Project
from truedoc.text.listing import in_backticks
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean, nearest, suggest
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.words import bare_code

_MOST_VALUES_LISTED = 8


def outside_literals(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Problem]:
    for argument in call.arguments:
        if not call.doubt and (allowed := _allowed_instead(project, call, bound, argument)):
            slot, text = bound.slots[argument.key], call.setting.snippet.text_of(argument.value)
            written = text.text.strip("\"'")
            strings = [each for each in allowed if isinstance(each, str)]
            meant = suggest(written, strings)
            listed = in_backticks(map(repr, allowed[:_MOST_VALUES_LISTED]))
            if len(allowed) > _MOST_VALUES_LISTED:
                listed += ", …"
            if slot.module and literal_words(project, slot.module, slot.annotation or ""):
                listed += ", or a number"
            if _is_enforced(project, document, call, argument):
                grounds = with_guess(CERTAIN, call.guess).among(None)
            else:
                grounds = _grounds_of_value(project, call, written, nearest(written, strings))
            yield Problem(
                text.location(),
                f"`{slot.name}` of `{bound.signature.name}()` can't be `{text.text}`",
                f"{bound.signature.name}({slot.name}={written})",
                did_you_mean(meant) or f"it is one of {listed}",
                (Related(slot.location, "declared here"),),
                Fix.suggested(text[1:-1].location(), meant) if len(written) + 2 == len(text) else None,
                grounds=grounds,
            )


def _is_enforced(project: Project, document: Document, call: CallUse, argument: Argument) -> bool:
    """Whether the callee is sure to raise for the value, and the example doesn't expect that."""
    if call.setting.is_inline or call.setting.caught:
        return False
    refusal = rejected(project, document, call, argument)
    return refusal is not None and not any(table.additions.is_changed for table in refusal.by.tables)


def _grounds_of_value(project: Project, call: CallUse, written: str, near: str | None) -> Grounds:
    grounds = Grounds().doubted("namespace", "Python doesn't hold a call to a `Literal`, and plugins may add values")
    grounds = grounds.witnessed("slip", f"it is one slip from `{near}`" if near and is_typo(written, near) else None)
    if not written.isidentifier() or not occurs(project, written):
        grounds = grounds.witnessed("source", f"nothing in the source is named `{written}`")
    return with_guess(grounds, call.guess).among(None)


def _allowed_instead(project: Project, call: CallUse, bound: Bound, argument: Argument) -> list[object]:
    """The values of the parameter's `Literal`, where the argument is none of them."""
    slot, node = bound.slots.get(argument.key), argument.value
    if not slot or not call.callee or not isinstance(node, ast.Constant) or node.value in (None, ...):
        return []
    if repr(node.value) == slot.default or (isinstance(node.value, str) and _is_blank(node.value)):
        return []
    found = signatures(project, call.callee)
    overloads = () if isinstance(found, Unknown) else found.value
    allowed: list[object] = []
    for each in [one for signature in overloads for one in signature.slots if one.name == slot.name]:
        values = _choices(project, each, node.value)
        if values is None or node.value in values:
            return []
        allowed += [value for value in values if value not in allowed]
    return [] if allowed and _is_handled(project, slot, node.value, allowed) else allowed


def _choices(project: Project, slot: Slot, value: object) -> tuple[object, ...] | None:
    """All the values of this one's kind that the parameter takes. None where they aren't listed."""
    if not slot.module or not slot.annotation:
        return None
    # A string such as "3" or "10GB" may be read as a number.
    is_word = isinstance(value, str) and value.isidentifier() and not converts(float, value)
    words = literal_words(project, slot.module, slot.annotation) if is_word else None
    return words or literal_values(project, slot.module, slot.annotation)


def _is_handled(project: Project, slot: Slot, value: object, allowed: list[object]) -> bool:
    """Whether the code takes more than its annotation admits."""
    if not isinstance(value, str):
        return False
    code, name = bare_code(project, slot.location.path), re.escape(slot.name)
    is_other_case = value.lower() in [each.lower() for each in allowed if isinstance(each, str)]
    if is_other_case and re.search(rf"{name}\)?(?:\.strip\(\))?\.(?:lower|upper|casefold)\(", code):
        return True
    test = rf"""\b{name} (?:== |in [(\[{{][^\n)\]}}]{{0,200}})["']{re.escape(value)}["'][^\n]*\n(?!\s*raise)"""
    return bool(re.search(test, code))


def _is_blank(value: str) -> bool:
    return has_stand_in(value) or "|" in value
