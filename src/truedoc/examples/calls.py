"""Binds the calls of an example to what they call."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.examples.arguments import arguments_of
from truedoc.examples.inventory import first_name, last_name
from truedoc.examples.names import Names
from truedoc.examples.page_calls import page_signatures
from truedoc.examples.uses import Argument, CallUse
from truedoc.examples.values import (
    Typed,
    as_symbol,
)
from truedoc.python.binding import Arguments, bind
from truedoc.python.calls import check_call
from truedoc.python.symbols import (
    Opaque,
)


def record_call(
    state: Names, node: ast.Call, typed: Typed, values: dict[ast.expr, Typed]
) -> tuple[tuple[Argument, ...], Arguments]:
    """Records a call of `typed`, and gives its arguments. `values` says what each expression among them is."""
    callee, guess = typed
    symbol = as_symbol(callee)
    arguments, shape = arguments_of(state.setting, node, values)
    if symbol:
        answer = check_call(state.project, symbol, shape)
    else:
        found = page_signatures(state.project, callee)
        answer = Found(bind(found.value, shape)) if isinstance(found, Found) else found
    if not (state.setting.is_inline and isinstance(callee, Opaque)):
        name, text = last_name(node.func), state.text(node.func)
        root = first_name(node.func)
        state.uses.calls.append(CallUse(name, text, symbol, arguments, answer, state.setting, guess, root))
    return arguments, shape
