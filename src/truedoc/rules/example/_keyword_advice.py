"""Which parameter a keyword that the callee lacks was meant to be."""

from __future__ import annotations

import ast
from functools import partial

from truedoc.examples.uses import CallUse
from truedoc.history.hindsight import in_hindsight
from truedoc.python.admission import rules_out
from truedoc.python.binding import Bound
from truedoc.python.deprecations import deprecations, mark_of_parameter
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.suggest import Fit, Suggestion, suggest, sure_name, weigh

_TYPES_OF_DISPLAYS: dict[type, type] = {ast.List: list, ast.Dict: dict, ast.JoinedStr: str}


def meant_keyword(
    project: Project, call: CallUse, bound: Bound, keyword: str, unused: tuple[str, ...]
) -> Suggestion | None:
    """The suggestion among the `unused` keywords: a like one, the only one that the call lacks, or git's successor."""
    fit = partial(_fit, project, call, bound, keyword)
    meant = suggest(keyword, unused, fit=fit)
    if not sure_name(meant) and keyword not in bound.signature.refused:
        meant = _only_one_left(project, call, bound, keyword, unused) or meant
    fitting = tuple(each for each in unused if _may_take(project, call, bound, keyword, each))
    return in_hindsight(project, keyword, bound.signature.location.path, fitting, meant)


def _only_one_left(
    project: Project, call: CallUse, bound: Bound, keyword: str, unused: tuple[str, ...]
) -> Suggestion | None:
    """The one required parameter that the call lacks, or else the one that it could still pass, if that is akin."""
    required = [each.name for each in bound.mismatches if each.kind == "missing" and each.name in unused]
    left = required or [each for each in unused if not each.startswith("_")]
    if len(left) != 1:
        return None
    fit, kin = _fit(project, call, bound, keyword, left[0]), kinship(keyword, left[0])
    if required and kin <= Kinship.FAINT:
        is_alone = _strangers(bound) == [keyword]
        return Suggestion(left[0], kin is not Kinship.CONTRARY) if is_alone and fit is Fit.GOOD else None
    return weigh(keyword, left[0], fit=fit, is_singled_out=kin > Kinship.FAINT)


def _strangers(bound: Bound) -> list[str]:
    return [*(each.name for each in bound.mismatches if each.kind == "unknown-keyword"), *bound.strays]


def _fit(project: Project, call: CallUse, bound: Bound, keyword: str, parameter: str) -> Fit:
    if parameter.startswith("_") and not keyword.startswith("_"):
        return Fit.WRONG
    kin = kinship(keyword, parameter)
    if not _may_take(project, call, bound, keyword, parameter):
        return Fit.POOR if kin >= Kinship.SLIP else Fit.WRONG
    # Two keywords can't both become it.
    rivals = (kinship(each, parameter) for each in _strangers(bound) if each != keyword)
    is_contested = any(each >= max(kin, Kinship.PARTIAL) for each in rivals)
    is_deprecated = call.callee and mark_of_parameter(deprecations(project, call.callee), parameter)
    return Fit.POOR if is_contested or is_deprecated else Fit.GOOD


def _may_take(project: Project, call: CallUse, bound: Bound, keyword: str, parameter: str) -> bool:
    """Whether a parameter's annotation leaves room for the literal that the keyword passes."""
    value = next(each.value for each in call.arguments if each.key == keyword)
    passed = type(value.value) if isinstance(value, ast.Constant) else _TYPES_OF_DISPLAYS.get(type(value))
    slot = next((each for each in bound.signature.slots if each.name == parameter), None)
    if not (slot and slot.module and slot.annotation and passed) or passed is type(...):
        return True
    return not rules_out(project, slot.module, None, parse_expression(slot.annotation), passed)
