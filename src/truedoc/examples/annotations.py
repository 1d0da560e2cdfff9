"""The types that an example's annotations give to its variables and parameters."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.examples.expressions import Evaluator
from truedoc.examples.guesses import Guess
from truedoc.examples.inventory import last_name
from truedoc.examples.names import BUILTINS
from truedoc.examples.page_classes import page_member
from truedoc.examples.values import UNKNOWN, PageClass, PageInstance, Super, Typed, as_symbol
from truedoc.python.symbols import UNTYPED, Instance, PyClass, PyFunction, Wrapped
from truedoc.python.type_hints import annotated_type


def annotated(state: Evaluator, node: ast.expr | None) -> Typed:
    """A value of the type that an annotation names."""
    match node:
        case None:
            return UNKNOWN
        case ast.Constant(str(name)) if name.isidentifier():
            return _quoted_type(state, name, node)
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return annotated(state, inner) if not isinstance(inner, ast.BinOp) else state.evaluate(inner)
        case ast.Subscript(head, inner) if last_name(head) == "Optional":
            state.evaluate(head, "annotation")
            return annotated(state, inner)
        case ast.Subscript(head, inner) if last_name(head) in ("list", "List", "Sequence", "Iterable", "Iterator"):
            state.evaluate(head, "annotation")
            value, guess = annotated(state, inner)
            return Typed(Wrapped("iterable", as_symbol(value) or UNTYPED), guess)
    return _instance_of(state.evaluate(node, "annotation"))


def _quoted_type(state: Evaluator, name: str, node: ast.expr) -> Typed:
    quoted = state.text(node)
    binding = next((scope.names[name] for scope in state.scope.chain() if name in scope.names), None)
    is_known = name in BUILTINS or name in state.inventory.globals or name in state.inventory.definitions
    if not binding and not is_known and not state.stars and len(quoted) == len(name) + 2:
        state.note_unbound(name, node, quoted[1:-1], "annotation")
    return _instance_of(binding.typed) if binding else UNKNOWN


def _instance_of(typed: Typed) -> Typed:
    if isinstance(typed.value, PyClass):
        return Typed(Instance(typed.value, is_exact=False), typed.guess)
    return Typed(PageInstance(typed.value, False), typed.guess) if isinstance(typed.value, PageClass) else UNKNOWN


def inherited_type(state: Evaluator, cls: PageClass, method: str, parameter: str) -> Typed:
    """The type of an override's parameter, as the method of a base in the code declares it."""
    answer = page_member(state.project, Super(cls), method)
    base = answer.value if isinstance(answer, Found) and method != "__init__" else None
    if isinstance(base, PyFunction):
        for each in base.facts.parameters:
            if each.name == parameter and each.annotation and not each.kind.startswith("var-"):
                value = annotated_type(state.project, base.module, each.annotation, base.owner, None)
                return Typed(value, Guess(f"the page doesn't say what `{parameter}` is"))
    return UNKNOWN
