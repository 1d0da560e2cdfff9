"""What a call gives where its arguments decide that: by singling out overloads, or by filling type variables."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import Literal

from truedoc.evidence.lookup import Found
from truedoc.examples.uses import Argument
from truedoc.examples.values import PageClass, PageInstance, held
from truedoc.python.admission import excludes, rules_out
from truedoc.python.attributes import attribute
from truedoc.python.binding import Arguments, Signature, bind
from truedoc.python.builtin_types import CONCRETE, literal_type
from truedoc.python.classes import ancestors, flavour
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Function, Parameter, Variable
from truedoc.python.generics import Solution, either, members_of, variables_in
from truedoc.python.hint_reader import declared_type
from truedoc.python.inference import call_result, returned
from truedoc.python.slots import parameter_slots, without_receiver
from truedoc.python.symbols import NONE, UNTYPED, Builtin, Instance, PyClass, PyFunction, Symbol
from truedoc.python.type_arguments import class_variables, solved
from truedoc.python.type_hints import literal_values
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression

_MOST_OVERLOADS = 40

_Fit = Literal["yes", "maybe", "no"]
_Placed = list[tuple[Parameter, Argument]]


def result_of_call(project: Project, callee: Symbol, arguments: tuple[Argument, ...], shape: Arguments) -> Symbol:
    """What calling a symbol of the code with these arguments gives."""
    if isinstance(callee, Instance) and isinstance(method := attribute(project, callee, "__call__"), Found):
        callee = method.value if isinstance(method.value, PyFunction) else callee
    if isinstance(callee, PyClass):
        return _constructed(project, callee, arguments, shape)
    is_complete = not shape.has_star and not shape.has_double_star
    if not isinstance(callee, PyFunction) or not is_complete or len(callee.overloads) > _MOST_OVERLOADS:
        return call_result(project, callee)
    results = []
    for facts in callee.overloads or (callee.facts,):
        placed = _placed(project, callee, facts, arguments, shape)
        fit = _fit(project, callee, facts, placed) if callee.overloads and placed is not None else "yes"
        if placed is not None and fit != "no":
            solution = _solution(project, callee, facts, placed)
            results.append(returned(project, callee, overload=facts, solution=solution))
            if fit == "yes":
                break
    return either(results) if results else call_result(project, callee)


def _placed(
    project: Project, callee: PyFunction, facts: Function, arguments: tuple[Argument, ...], shape: Arguments
) -> _Placed | None:
    """Each argument with its parameter. None where the call doesn't bind."""
    slots = parameter_slots(facts.parameters, callee.module)
    if decoration(project, callee).is_bound(callee):
        slots = without_receiver(slots)
    bound = bind((Signature(facts.name, tuple(slots), facts.location),), shape)
    if bound.mismatches:
        return None
    named = {each.name: each for each in facts.parameters}
    rest = {each.kind: each for each in facts.parameters if each.is_variadic}
    placed = []
    for each in arguments:
        catch_all = rest.get("var-positional" if isinstance(each.key, int) else "var-keyword")
        if parameter := named.get(bound.slots[each.key].name) if each.key in bound.slots else catch_all:
            placed.append((parameter, each))
    return placed


def _declared(project: Project, callee: PyFunction, facts: Function, parameter: Parameter) -> Symbol:
    if parameter.annotation is None:
        return UNTYPED
    return declared_type(project, callee.module, parameter.annotation, callee.owner, facts.type_parameters)


def _given(argument: Argument) -> Symbol:
    """The argument's value, or `UNTYPED` where it rests on a guess that has no support."""
    value = UNTYPED if argument.typed.doubt else argument.typed.value
    return Builtin(type, (held(PageInstance(value)),)) if isinstance(value, PageClass) else held(value)


def _solution(project: Project, callee: PyFunction, facts: Function, placed: _Placed) -> Solution:
    if facts.name != "__init__":
        result = declared_type(project, callee.module, facts.returns or "None", callee.owner, facts.type_parameters)
        if not variables_in(result):
            return {}
    return solved(project, [(_declared(project, callee, facts, each), _given(given)) for each, given in placed])


def _constructed(project: Project, cls: PyClass, arguments: tuple[Argument, ...], shape: Arguments) -> Symbol:
    """An instance, with the type arguments that the class's own constructor or fields give it."""
    result, variables = call_result(project, cls), class_variables(project, cls)
    if not isinstance(result, Instance) or not variables or shape.has_star or shape.has_double_star:
        return result
    answer = attribute(project, result, "__init__")
    method = answer.value if isinstance(answer, Found) else None
    if isinstance(method, PyFunction):
        is_own = method.owner == cls and not method.overloads
        placed = _placed(project, method, method.facts, arguments, shape) if is_own else None
        solution = _solution(project, method, method.facts, placed or [])
    else:
        solution = _solution_of_fields(project, cls, arguments)
    return replace(result, arguments=tuple(solution.get(each.name, UNTYPED) for each in variables))


def _solution_of_fields(project: Project, cls: PyClass, arguments: tuple[Argument, ...]) -> Solution:
    if flavour(project, cls) != "dataclass" or sum(isinstance(each, PyClass) for each in ancestors(project, cls)) > 1:
        return {}
    members = [group[0] for group in cls.facts.members.values() if group]
    fields = {each.name: each.annotation for each in members if isinstance(each, Variable) and each.annotation}
    if any("ClassVar" in text or "KW_ONLY" in text for text in fields.values()):
        return {}
    texts: dict[int | str, str] = dict([*enumerate(fields.values()), *fields.items()])
    given = [each for each in arguments if each.key in texts]
    pairs = [(declared_type(project, cls.module, texts[each.key], cls, ()), _given(each)) for each in given]
    return solved(project, pairs)


def _fit(project: Project, callee: PyFunction, overload: Function, placed: _Placed) -> _Fit:
    """Whether the overload takes these arguments, and the implementation's defaults for the others."""
    fits = {_argument_fit(project, callee, overload, each, given.value, _given(given)) for each, given in placed}
    passed = {each.name for each, _ in placed}
    defaults = {each.name: each.default for each in callee.facts.parameters if each.default}
    for each in overload.parameters:
        default = parse_expression(defaults[each.name]) if each.name in defaults.keys() - passed else None
        if isinstance(default, ast.Constant) and default.value not in (None, ...):
            fit = _argument_fit(project, callee, overload, each, default, literal_type(default.value))
            fits.add("no" if fit == "no" else "yes")
    # `self: Box[int]` chooses by the receiver, which isn't followed.
    if overload.parameters and overload.parameters[0].name == "self" and overload.parameters[0].annotation:
        fits.add("maybe")
    if "no" in fits:
        return "no"
    return "maybe" if "maybe" in fits else "yes"


def _argument_fit(
    project: Project, callee: PyFunction, overload: Function, parameter: Parameter, node: ast.expr, given: Symbol
) -> _Fit:
    """Whether an overload's parameter takes the argument `node`, whose value is `given`."""
    text = parameter.annotation
    if text is None:
        return "yes"
    allowed = literal_values(project, callee.module, text)
    if allowed is not None and isinstance(node, ast.Constant) and node.value is not ...:
        return "yes" if node.value in allowed else "no"
    declared = members_of(_declared(project, callee, overload, parameter))
    if isinstance(given, Builtin) and given.cls in CONCRETE:
        if rules_out(project, callee.module, callee.owner, parse_expression(text), given.cls):
            return "no"
        is_plain = allowed is None and "Literal" not in text and not given.arguments
        is_named = Builtin(given.cls) in declared or declared == (given,) == (NONE,)
        return "yes" if is_plain and is_named else "maybe"
    if isinstance(given, Instance):
        return _instance_fit(project, given, declared)
    return "maybe"


def _instance_fit(project: Project, given: Instance, declared: tuple[Symbol, ...]) -> _Fit:
    order = ancestors(project, given.cls)
    if any(isinstance(each, Instance) and each.cls in order and not each.arguments for each in declared):
        return "yes"
    return "no" if all(excludes(project, each, given) for each in declared) else "maybe"
