"""The types of values: of variables and properties, and of what calling or awaiting gives."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Generator, Iterable
from dataclasses import replace

from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.python.attributes import attribute, inherited
from truedoc.python.builtin_types import CONCRETE, function_result, item_of, method_result
from truedoc.python.classes import ancestors, flavour
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Function, Variable
from truedoc.python.generics import Solution, across, either, filled, loosened, members_of
from truedoc.python.hint_reader import declared_type
from truedoc.python.modules import readable_module
from truedoc.python.names import global_symbol, is_dotted_name
from truedoc.python.returned_values import BUILTIN, returned_at
from truedoc.python.stated_results import (
    as_called,
    constructed,
    context_manager,
    is_no_builtin,
    is_self_type,
    known_of,
    may_be_converted,
    returns_receiver,
)
from truedoc.python.symbols import (
    NONE,
    UNTYPED,
    Builtin,
    BuiltinMethod,
    Either,
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    PyVariable,
    Symbol,
)
from truedoc.queries.project import Project, query
from truedoc.text.obstacles import outside_package

_DEEPEST_INFERENCE = 6
_MOST_ASSIGNMENTS = 8


@query
def resolve(project: Project, dotted: str) -> Lookup[Symbol]:
    """What an absolute dotted name stands for. A name outside the known packages is `Unknown`."""
    first, _, rest = dotted.partition(".")
    if not is_dotted_name(dotted):
        return Unknown(f"`{dotted}` is not a dotted name")
    if (module := readable_module(project, first)) is None:
        return Unknown(outside_package(first))
    return resolve_in(project, module, rest) if rest else Found(module)


def resolve_in(project: Project, owner: Symbol, dotted: str) -> Lookup[Symbol]:
    """What a chain of attributes such as `Cart.add` stands for, starting from the owner."""
    answer: Lookup[Symbol] = Found(owner)
    names = dotted.split(".")
    for index, name in enumerate(names):
        if not isinstance(answer, Found):
            break
        # In a dotted name, what follows a `dict` or a `str` is as likely a key or a value as an attribute.
        if isinstance(value_of(project, answer.value), (Builtin, Either)):
            return Unknown("its type is not one class of a known package")
        owner, answer = answer.value, member(project, answer.value, name)
        # `from .cart import cart` hides the module behind the function, yet `shop.cart.Cart` can be imported.
        hidden = readable_module(project, f"{owner.name}.{name}") if isinstance(owner, PyModule) else None
        if hidden and answer != Found(hidden) and (rest := ".".join(names[index + 1 :])):
            visible = resolve_in(project, answer.value, rest) if isinstance(answer, Found) else answer
            through_module = resolve_in(project, hidden, rest)
            is_better = isinstance(through_module, Found) or not isinstance(visible, (Found, Unknown))
            return through_module if is_better else visible
    return answer


def member(project: Project, owner: Symbol, name: str) -> Lookup[Symbol]:
    """The definition behind `owner.name`. A class answers for its instances' attributes too."""
    return attribute(project, value_of(project, owner), name)


def value_of(project: Project, symbol: Symbol, depth: int = 0) -> Symbol:
    """What a variable holds, or a property of an instance gives. Anything else is its own value."""
    if isinstance(symbol, PyVariable):
        return _variable_value(project, symbol, depth + 1) if depth < _DEEPEST_INFERENCE else UNTYPED
    if isinstance(symbol, PyFunction) and decoration(project, symbol).kind == "property":
        is_read = isinstance(symbol.receiver, Instance) and depth < _DEEPEST_INFERENCE
        return returned(project, symbol, depth=depth + 1) if is_read else UNTYPED
    if isinstance(symbol, Either):
        return across(symbol, lambda each: value_of(project, each, depth))
    return symbol


def _variable_value(project: Project, variable: PyVariable, depth: int) -> Symbol:
    owner, name = variable.owner, variable.facts.name
    if owner and flavour(project, owner) == "enum" and name in owner.facts.members and not name.startswith("_"):
        return Instance(owner) if variable.facts.value else UNTYPED
    value = assigned_value(project, variable, depth)
    if value == NONE or (isinstance(value, (Builtin, Either)) and may_be_converted(project, variable)):
        return UNTYPED
    if owner and isinstance(value, Instance) and inherited(project, ancestors(project, value.cls), "__get__"):
        return UNTYPED
    # A subclass may put something more special there.
    return loosened(value) if owner else value


def assigned_value(project: Project, variable: PyVariable, depth: int = 0) -> Symbol:
    """The value that all assignments to a variable agree on. A descriptor may give its readers something else."""
    owner, name = variable.owner, variable.facts.name
    telling = [each for each in variable.assignments if each.annotation or each.value not in (None, "None")]
    is_declared = bool(telling and telling[0].annotation and owner and name in owner.facts.members)
    considered = telling[:1] if is_declared else telling[:_MOST_ASSIGNMENTS]
    values = {_assigned(project, variable, each, depth) for each in considered}
    return values.pop() if len(values) == 1 else UNTYPED


def _assigned(project: Project, variable: PyVariable, assignment: Variable, depth: int) -> Symbol:
    if assignment.annotation and not assignment.annotation.endswith("Final"):
        declared = declared_type(project, variable.module, assignment.annotation, variable.owner, ())
        maker = assignment.call.callee if assignment.call and isinstance(declared, Builtin) else "..."
        if not maker.endswith("Field") and is_no_builtin(project, evaluate(project, variable.module, maker, depth)):
            return UNTYPED
        return filled(declared, known_of(project, variable.receiver, variable.owner))
    if assignment.call:
        return call_result(project, evaluate(project, variable.module, assignment.call.callee, depth), depth)
    return UNTYPED if variable.owner else evaluate(project, variable.module, assignment.value or "...", depth)


def evaluate(project: Project, module: PyModule, dotted: str, depth: int = 0) -> Symbol:
    """The value of a dotted name that is written at the top level of a module."""
    if not is_dotted_name(dotted):
        return UNTYPED
    first, *rest = dotted.split(".")
    symbol = value_of(project, global_symbol(project, module, first), depth)
    for name in rest:
        answer = attribute(project, symbol, name)
        if not isinstance(answer, Found):
            return UNTYPED
        symbol = value_of(project, answer.value, depth)
    return symbol


def call_result(project: Project, callee: Symbol, depth: int = 0) -> Symbol:
    """What a call gives, whatever its arguments are."""
    if depth >= _DEEPEST_INFERENCE:
        return UNTYPED
    match callee := value_of(project, callee, depth):
        case PyClass():
            return constructed(project, callee)
        case PyFunction():
            return returned(project, callee, depth=depth + 1)
        case Instance():
            return special_result(project, callee, "__call__", depth + 1)
        case Builtin() if callee.cls in (type, Callable):
            return callee.argument(0)
        case BuiltinMethod():
            return method_result(callee, None)
        case External():
            return function_result(callee)
        case Either():
            return across(callee, lambda each: call_result(project, each, depth + 1))
    return UNTYPED


def returned(
    project: Project,
    function: PyFunction,
    *,
    overload: Function | None = None,
    solution: Solution | None = None,
    depth: int = 0,
) -> Symbol:
    """What calling the function gives. A call may have chosen an overload, and solved some type variables."""
    facts, decorated = function.facts, decoration(project, function)
    if decorated.obscured_by:
        return Opaque(f"`@{decorated.obscured_by}` may change what `{function.qualname}` returns")
    if overload is None and len({each.returns for each in function.overloads}) > 1:
        return Opaque(f"what `{function.qualname}` returns depends on the overload")
    stated = overload or (function.overloads[0] if function.overloads else facts)
    result = _body_result(project, function, stated, solution or {}, depth)
    if decorated.context:
        inner = item_of(result) if isinstance(result, Builtin) else UNTYPED
        return context_manager(inner, is_async=decorated.context == "async")
    return as_called(result, is_async=stated.is_async, is_generator=facts.is_generator, is_stub=facts.is_placeholder)


def _body_result(project: Project, function: PyFunction, stated: Function, solution: Solution, depth: int) -> Symbol:
    """What the function's body returns, by its annotation or else its `return` statements. No coroutine is made yet."""
    receiver, facts = function.receiver, function.facts
    this = Instance(receiver, is_exact=False) if isinstance(receiver, PyClass) else receiver
    if stated.returns is None:
        result = _evident_result(project, function, this, depth)
        return Builtin(Iterable, (result,)) if facts.is_generator else result
    if this and facts.parameters and is_self_type(facts.parameters[0].annotation, stated.returns):
        return this
    declared = declared_type(project, function.module, stated.returns, function.owner, stated.type_parameters)
    known = {name: value for name, value in known_of(project, this, function.owner).items() if value != UNTYPED}
    result = filled(declared, {**solution, **known})
    # `-> "Cart"` on a method that returns `self` still gives the subclass that it was called on.
    if isinstance(result, Instance) and this and returns_receiver(facts):
        return replace(this, arguments=result.arguments) if result.cls == this.cls and result.arguments else this
    if (
        isinstance(result, Builtin)
        and result.cls in CONCRETE
        and _body_contradicts(project, function, result, this, depth)
    ):
        return Opaque(f"`{function.qualname}` returns something else than its annotation says")
    return result


def _body_contradicts(
    project: Project, function: PyFunction, stated: Builtin, this: Instance | None, depth: int
) -> bool:
    """Whether a `return` gives something else than the builtin class that the annotation names."""
    if stated == NONE:
        return bool(set(function.facts.returned) - {"None"})
    # The class's own code tells, whatever a subclass does.
    own = this and replace(this, is_exact=True)
    for text in _summaries(project, function)[:_MOST_ASSIGNMENTS]:
        if text.endswith("()"):
            maker = _returned_callee(project, function, text, own, depth)
        else:
            value = _summarised(project, function, text, own, depth)
            maker = value.cls if isinstance(value, Instance) else value
        if is_no_builtin(project, maker):
            return True
    return False


def _evident_result(project: Project, function: PyFunction, this: Instance | None, depth: int) -> Symbol:
    """What a function with no return annotation returns or yields, where its body shows that."""
    facts = function.facts
    texts = [each for each in facts.returned if each != "None"]
    is_overridable = function.owner is not None and not (this and this.is_exact)
    if not texts and not facts.is_generator:
        return UNTYPED if facts.is_placeholder or is_overridable or "NotImplementedError" in facts.raises else NONE
    if this and returns_receiver(facts) and not facts.is_generator:
        return this
    summaries = _summaries(project, function)
    result = either(_summarised(project, function, each, this, depth) for each in summaries[:_MOST_ASSIGNMENTS])
    # What an unannotated method of an unknown subclass returns has nothing to do with the base's literal.
    if is_overridable and any(isinstance(each, Builtin) for each in members_of(result)):
        return UNTYPED
    if result == NONE or len(summaries) > _MOST_ASSIGNMENTS:
        return UNTYPED
    return loosened(result) if function.owner else result


def _summaries(project: Project, function: PyFunction) -> tuple[str, ...]:
    """What the function returns or yields, as in `returned_summaries`. Its body is parsed only where facts won't do."""
    facts = function.facts
    texts = tuple(each for each in facts.returned if each != "None")
    if facts.is_generator or any(each == "..." or each in facts.locals for each in texts):
        return returned_at(project, facts.location.path, str(facts.location.line))
    return texts


def _summarised(project: Project, function: PyFunction, text: str, this: Instance | None, depth: int) -> Symbol:
    """The value that one of `_summaries` stands for."""
    first, _, rest = text.partition(".")
    if text == "self" and this and "self" not in function.facts.changes:
        return this
    if first == "self" and rest.isidentifier() and this and this.is_exact:
        answer = attribute(project, this, rest)
        if isinstance(answer, Found) and isinstance(answer.value, PyVariable):
            return value_of(project, answer.value, depth)
        return UNTYPED
    return call_result(project, _returned_callee(project, function, text, this, depth), depth)


def _returned_callee(project: Project, function: PyFunction, text: str, this: Instance | None, depth: int) -> Symbol:
    """What an entry of `Function.returned` calls, where that is a name of the module or a method of `self`."""
    facts = function.facts
    first, _, rest = text.removesuffix("()").partition(".")
    if not text.endswith("()"):
        return UNTYPED
    if first == BUILTIN:
        return External(f"builtins.{rest}")
    if first == "self" and this and this.is_exact and rest.isidentifier():
        method = attribute(project, this, rest)
        return method.value if isinstance(method, Found) else UNTYPED
    if first in facts.locals or any(each.name == first for each in facts.parameters):
        return UNTYPED
    return evaluate(project, function.module, text.removesuffix("()"), depth)


def special_result(project: Project, value: Symbol, name: str, depth: int = 0) -> Symbol:
    """What a special method of an instance gives, such as `__enter__`."""
    method = attribute(project, value, name) if isinstance(value, Instance) else None
    if not isinstance(method, Found) or isinstance(method.value, External):
        return UNTYPED
    return call_result(project, method.value, depth)


def awaited(project: Project, symbol: Symbol) -> Symbol:
    """What `await symbol` gives."""
    match value := value_of(project, symbol):
        case Either():
            return across(value, lambda each: awaited(project, each))
        case Builtin() if issubclass(value.cls, Awaitable):
            return value.argument(0)
        case Instance():
            steps = special_result(project, value, "__await__")
            return steps.argument(2) if isinstance(steps, Builtin) and steps.cls is Generator else UNTYPED
    return UNTYPED
