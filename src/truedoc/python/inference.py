"""The types of values: of variables and properties, and of what calling, awaiting, entering or iterating gives."""

from __future__ import annotations

from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.python.attributes import attribute, inherited
from truedoc.python.classes import ancestors, flavour, machinery
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Function, Variable
from truedoc.python.modules import readable_module
from truedoc.python.names import global_symbol, is_dotted_name
from truedoc.python.symbols import UNTYPED, Instance, Opaque, PyClass, PyFunction, PyModule, PyVariable, Symbol, Wrapped
from truedoc.python.type_hints import annotated_type
from truedoc.queries.project import Project, query

_DEEPEST_INFERENCE = 6
_MOST_ASSIGNMENTS = 8


@query
def resolve(project: Project, dotted: str) -> Lookup[Symbol]:
    """What an absolute dotted name stands for. A name outside the known packages is `Unknown`."""
    first, _, rest = dotted.partition(".")
    if not is_dotted_name(dotted):
        return Unknown(f"`{dotted}` is not a dotted name")
    if (module := readable_module(project, first)) is None:
        return Unknown(f"`{first}` is not one of the project's packages")
    return resolve_in(project, module, rest) if rest else Found(module)


def resolve_in(project: Project, owner: Symbol, dotted: str) -> Lookup[Symbol]:
    """What a chain of attributes such as `Cart.add` stands for, starting from the owner."""
    answer: Lookup[Symbol] = Found(owner)
    names = dotted.split(".")
    for index, name in enumerate(names):
        if not isinstance(answer, Found):
            break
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
        return _returned(project, symbol, depth + 1) if isinstance(symbol.receiver, Instance) else UNTYPED
    return symbol


def _variable_value(project: Project, variable: PyVariable, depth: int) -> Symbol:
    owner, name = variable.owner, variable.facts.name
    if owner and flavour(project, owner) == "enum" and name in owner.facts.members and not name.startswith("_"):
        return Instance(owner) if variable.facts.value else UNTYPED
    telling = [each for each in variable.assignments if each.annotation or each.value not in (None, "None")]
    if telling and telling[0].annotation and owner and name in owner.facts.members:
        telling = telling[:1]
    values = {_assigned(project, variable, each, depth) for each in telling[:_MOST_ASSIGNMENTS]}
    value = values.pop() if len(values) == 1 else UNTYPED
    if owner and isinstance(value, Instance):
        is_descriptor = inherited(project, ancestors(project, value.cls), "__get__")
        # A subclass may put something more special there.
        return UNTYPED if is_descriptor else Instance(value.cls, is_exact=False)
    return value


def _assigned(project: Project, variable: PyVariable, assignment: Variable, depth: int) -> Symbol:
    if assignment.annotation and not assignment.annotation.endswith("Final"):
        return annotated_type(project, variable.module, assignment.annotation, variable.owner, None)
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
    if depth >= _DEEPEST_INFERENCE:
        return UNTYPED
    match callee := value_of(project, callee, depth):
        case PyClass():
            return _constructed(project, callee)
        case PyFunction():
            return _returned(project, callee, depth + 1)
        case Instance():
            return _method_result(project, callee, "__call__", depth + 1)
    return UNTYPED


def _constructed(project: Project, cls: PyClass) -> Symbol:
    for ancestor in ancestors(project, cls):
        if isinstance(ancestor, PyClass):
            if reason := machinery(project, ancestor).changes_constructor:
                return Opaque(reason)
            if "__new__" in ancestor.facts.members:
                return Instance(cls, is_exact=False) if _makes_own_kind(ancestor) else UNTYPED
    return Instance(cls)


def _makes_own_kind(cls: PyClass) -> bool:
    """Whether `__new__` returns nothing but what it built or keeps, as opposed to the result of some other class."""
    returned = [name for each in cls.facts.members["__new__"] for name in getattr(each, "returned", ["other()"])]
    return all(not name.endswith("()") or name.endswith(".__new__()") for name in returned)


def _returned(project: Project, function: PyFunction, depth: int) -> Symbol:
    facts, decorated = function.facts, decoration(project, function)
    if decorated.obscured_by:
        return Opaque(f"`@{decorated.obscured_by}` may change what `{function.qualname}` returns")
    if len({each.returns for each in function.overloads}) > 1:
        return Opaque(f"what `{function.qualname}` returns depends on the overload")
    receiver = function.receiver
    this = Instance(receiver, is_exact=False) if isinstance(receiver, PyClass) else receiver
    returns = function.overloads[0].returns if function.overloads else facts.returns
    if returns is None:
        result = UNTYPED if facts.is_generator else _evident_result(project, function, this, depth)
    elif this and facts.parameters and _is_self_type(facts.parameters[0].annotation, returns):
        result = this
    else:
        result = annotated_type(project, function.module, returns, function.owner, this)
        # `-> "Cart"` on a method that returns `self` still gives the subclass that it was called on.
        if isinstance(result, Instance) and this and _returns_receiver(facts):
            result = this
    if decorated.context:
        inner = result.inner if isinstance(result, Wrapped) else UNTYPED
        return Wrapped("context" if decorated.context == "context" else "async-context", inner)
    return Wrapped("awaitable", result) if facts.is_async and not facts.is_generator else result


def _returns_receiver(facts: Function) -> bool:
    first = facts.parameters[0].name if facts.parameters else ""
    return first not in facts.changes and set(facts.returned) - {"None"} == {"cls()" if first == "cls" else "self"}


def _is_self_type(first_annotation: str | None, returns: str) -> bool:
    """Whether the signature is like `(self: T) -> T` or `(cls: type[T]) -> T`."""
    name = returns.strip("\"'")
    written = (first_annotation or "").strip("\"'")
    return written == name or written.lower().endswith(f"type[{name}]".lower())


def _evident_result(project: Project, function: PyFunction, this: Instance | None, depth: int) -> Symbol:
    """What a function with no return annotation gives, where it returns only its receiver or one call's result."""
    facts = function.facts
    returned = set(facts.returned) - {"None"}
    if len(returned) != 1:
        return UNTYPED
    text = returned.pop()
    if this and _returns_receiver(facts):
        return this
    local = {*facts.locals, *(each.name for each in facts.parameters)}
    if not text.endswith("()") or text.removesuffix("()").partition(".")[0] in local:
        return UNTYPED
    result = call_result(project, evaluate(project, function.module, text.removesuffix("()"), depth), depth)
    return Instance(result.cls, is_exact=False) if function.owner and isinstance(result, Instance) else result


def _method_result(project: Project, value: Symbol, name: str, depth: int = 0) -> Symbol:
    method = attribute(project, value, name) if isinstance(value, Instance) else None
    return call_result(project, method.value, depth) if isinstance(method, Found) else UNTYPED


def awaited(project: Project, symbol: Symbol) -> Symbol:
    value = value_of(project, symbol)
    return value.inner if isinstance(value, Wrapped) and value.kind == "awaitable" else UNTYPED


def entered(project: Project, symbol: Symbol, *, is_async: bool = False) -> Symbol:
    """What `with symbol as x` binds."""
    value = value_of(project, symbol)
    if isinstance(value, Wrapped):
        kind = "async-context" if is_async else "context"
        return value.inner if value.kind == kind else UNTYPED
    if is_async:
        return awaited(project, _method_result(project, value, "__aenter__"))
    return _method_result(project, value, "__enter__")


def iterated(project: Project, symbol: Symbol, *, is_async: bool = False) -> Symbol:
    """What `for x in symbol` binds."""
    value = value_of(project, symbol)
    if isinstance(value, Instance):
        value = _method_result(project, value, "__aiter__" if is_async else "__iter__")
    kind = "async-iterable" if is_async else "iterable"
    return value.inner if isinstance(value, Wrapped) and value.kind == kind else UNTYPED
