"""Binds the calls of an example to what they call."""

from __future__ import annotations

import ast
from functools import partial

from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.arguments import arguments_of
from truedoc.examples.guesses import weaker
from truedoc.examples.inventory import first_name
from truedoc.examples.origins import guess_if_replaced
from truedoc.examples.page_calls import page_signatures
from truedoc.examples.tracking import Tracker
from truedoc.examples.uses import Argument, CallUse
from truedoc.examples.values import Typed, Value, as_symbol
from truedoc.python.binding import Arguments, Bound, bind
from truedoc.python.calls import check_call
from truedoc.python.catch_alls import with_relayed
from truedoc.python.inference import member
from truedoc.python.symbols import UNTYPED, External, Opaque, PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name, last_name


def record_call(
    state: Tracker, node: ast.Call, typed: Typed, values: dict[ast.expr, Typed], *, is_partial: bool = False
) -> tuple[tuple[Argument, ...], Arguments]:
    """Records a call of `typed`, and gives its arguments. `values` says what each expression among them is.

    A partial call leaves any of its arguments for later.
    """
    callee, guess = typed
    symbol = as_symbol(callee)
    arguments, shape = arguments_of(state.setting, node, values)
    if is_partial:
        shape = shape._replace(has_star=True, has_double_star=True)
    answer: Found[Bound] | Unknown
    if symbol:
        answer = check_call(state.project, symbol, shape)
    else:
        found = page_signatures(state.project, callee, partial(_resolve, state))
        answer = Found(bind(found.value, shape)) if isinstance(found, Found) else found
    if isinstance(answer, Found) and answer.value.strays:
        answer = Found(_relayed(state, answer.value, arguments))
    if isinstance(answer, Found) and answer.value.mismatches:
        holder = node.func
        if isinstance(holder, ast.Attribute) and isinstance(callee, PyFunction):
            holder = holder.value
        guess = weaker(guess, guess_if_replaced(state, holder))
    if not (state.setting.is_inline and isinstance(callee, Opaque)):
        name, text = last_name(node.func), state.text(node.func)
        root = first_name(node.func)
        state.uses.calls.append(CallUse(name, text, symbol, arguments, answer, state.setting, guess, root))
    return arguments, shape


def record_partial(state: Tracker, node: ast.Call, values: dict[ast.expr, Typed]) -> None:
    """Records `functools.partial(price, count=2)` as the start of a call of `price`."""
    if not node.args or not dotted_name(node.args[0]) or isinstance(values[node.args[0]].value, (External, Opaque)):
        return
    call = ast.copy_location(ast.Call(node.args[0], node.args[1:], node.keywords), node)
    record_call(state, call, values[node.args[0]], values, is_partial=True)


def _relayed(state: Tracker, bound: Bound, arguments: tuple[Argument, ...]) -> Bound:
    """The call with the keywords that its catch-all hands to another argument, as `Hook(Audit, level=2)` to `Audit`."""
    rest = bound.signature.catch_all
    given = {bound.slots[each.key].name: each.typed for each in arguments if each.key in bound.slots}
    if rest is None or rest.relay not in given or given[rest.relay].doubt:
        return bound
    found = page_signatures(state.project, _as_defined(state, given[rest.relay].value), partial(_resolve, state))
    return bound._replace(signature=with_relayed(bound.signature, found))


def _as_defined(state: Tracker, value: Value) -> Value:
    """The page's own class, where a later block imports it from the reader's module. Any other value as it is."""
    name = value.name.rpartition(".")[2] if isinstance(value, External) else None
    namesakes = [each.cls for each in state.uses.classes if each.cls.node.name == name]
    # A class that derives from its namesake isn't the one that is imported.
    return namesakes[0] if len(namesakes) == 1 and value not in namesakes[0].bases else value


def _resolve(state: Tracker, node: ast.expr) -> Value:
    """What a name or a chain of attributes is bound to. Unlike evaluating it, this records no use."""
    if isinstance(node, ast.Attribute):
        return _attribute(state.project, _resolve(state, node.value), node.attr)
    binding = state.scope.nearest_binding(node.id) if isinstance(node, ast.Name) else None
    return binding.typed.value if binding and not binding.typed.doubt and not binding.has_rival else UNTYPED


def _attribute(project: Project, owner: Value, name: str) -> Value:
    if isinstance(owner, External):
        return External(f"{owner.name}.{name}")
    answer = member(project, as_symbol(owner) or UNTYPED, name)
    return answer.value if isinstance(answer, Found) else UNTYPED
