"""Binds the functions and classes that a page defines."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from truedoc.context.omissions import notes_an_omission
from truedoc.examples.annotations import inherited_type, named_type
from truedoc.examples.decorated import decorated_value
from truedoc.examples.expressions import Evaluator
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.inventory import bound_names
from truedoc.examples.operations import page_result
from truedoc.examples.scope import VARYING, Scope, generic_scope
from truedoc.examples.uses import ClassUse
from truedoc.examples.values import UNKNOWN, PageClass, PageFunction, PageInstance, Typed, Value, held, released
from truedoc.python.builtin_types import CONCRETE, fixed_items
from truedoc.python.generics import either
from truedoc.python.inference import call_result
from truedoc.python.returned_values import returned_summaries
from truedoc.python.symbols import NONE, UNTYPED, Builtin, Instance, PyClass, PyFunction, Symbol
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import FunctionNode, all_nodes, last_name, own_nodes, parse_expression
from truedoc.text import Fragment
from truedoc.text.regex import regex

_COMPUTED_ATTRIBUTES = regex(r"__getattr|setattr|__dict__|vars\(")
_PLAIN_DATACLASS = regex(r"(?:dataclasses\.)?dataclass(?:\((?:frozen=True)?\))?")
_ELISION = regex(r"""[\s>"]*(?:#.*)?(?:\.\.\.|…)|class .*: \.\.\.$""")
# The first `...` is the prompt.
_ELISION_IN_SESSION = regex(r"\s*\.\.\.\s+(?:#\s*)?\.\.\.")
_LINES_AFTER = 2
_CHARACTERS_AFTER = 80
_LONGEST_LINE = 200


def define_function(state: Evaluator, node: FunctionNode) -> Scope:
    """Binds the function's name, and gives the scope in which its body is to be followed."""
    snippet, written = state.setting.snippet, node.args
    for value in (*node.decorator_list, *written.defaults, *filter(None, written.kw_defaults)):
        state.evaluate(value, "callee" if value in node.decorator_list else "value")
    cls = state.scope.cls if state.scope.kind == "class" else None
    generic = generic_scope(state.scope, node)
    body = Scope("function", generic, frozenset(bound_names(node.body)), cls=cls, function=node)
    outer, state.scope = state.scope, generic
    starred = [each for each in (written.vararg, written.kwarg) if each]
    parameters = [*written.posonlyargs, *written.args, *written.kwonlyargs, *starred]
    types = [state.annotated(each.annotation) for each in parameters]
    generic.cls, generic.function = cls, node
    returns = state.annotated(node.returns).value if node.returns else _evident_result(state, node)
    returns = UNTYPED if _body_contradicts(node, returns) else returns
    generic.function = None
    state.scope = body
    for each, typed in zip(parameters, types, strict=True):
        if cls and each is parameters[0] and each.arg == "self":
            typed = Typed(PageInstance(cls, is_exact=False))
        elif cls and cls.bases and not each.annotation:
            typed = inherited_type(state, cls, node.name, each.arg)
        elif node.decorator_list and isinstance(typed.value, Builtin):
            traced = Guess(f"a decorator may hand `{node.name}` something that only stands for `{each.arg}`")
            typed = typed._replace(guess=weaker(typed.guess, traced))
        state.bind(each.arg, UNKNOWN if each in starred else typed, snippet.text_of(each)[: len(each.arg)])
    state.scope = outer
    text = snippet.defined_name(node)
    function = PageFunction(node, snippet, text.location(), "method" if cls else "function", returns)
    is_overloaded = cls is not None and node.name in outer.names
    state.bind(node.name, VARYING if is_overloaded else decorated_value(state, function), text)
    return body


def _body_contradicts(node: FunctionNode, stated: Value) -> bool:
    """Whether the function returns a new object of some class where its annotation names a builtin one."""
    if not isinstance(stated, Builtin):
        return False
    items = fixed_items(stated) or ()
    for value in (each.value for each in own_nodes(node) if isinstance(each, ast.Return)):
        pairs = zip(value.elts, items, strict=False) if isinstance(value, ast.Tuple) else [(value, stated)]
        for given, part in pairs:
            is_object = isinstance(given, ast.Call) and last_name(given)[:1].isupper()
            if is_object and isinstance(part, Builtin) and part.cls in CONCRETE:
                return True
    return False


def _evident_result(state: Evaluator, node: FunctionNode) -> Value:
    """What a function with no return annotation gives, where it returns only what known functions and classes make."""
    result = either(_summarised(state, each) for each in returned_summaries(node))
    if any(isinstance(each, ast.Yield) for each in own_nodes(node)):
        return Builtin(Iterable, (result,))
    return UNTYPED if result == NONE else released(result)


def _summarised(state: Evaluator, summary: str) -> Symbol:
    """The value of one entry of `returned_summaries`, as the page's names stand here."""
    method = state.scope.method()
    if summary == "self" and method and method.cls:
        return held(PageInstance(method.cls, is_exact=False))
    written = parse_expression(summary.removesuffix("()")) if summary.endswith("()") else None
    callee, guess = state.peek(written) if written else UNKNOWN
    if guess:
        return UNTYPED
    return call_result(state.project, callee) if isinstance(callee, (PyClass, PyFunction)) else page_result(callee)


def define_class(state: Evaluator, node: ast.ClassDef, run: Callable[[list[ast.stmt]], None]) -> None:
    """Binds the class, after `run` has followed its body."""
    snippet = state.setting.snippet
    for each in (*node.decorator_list, *(keyword.value for keyword in node.keywords)):
        state.evaluate(each)
    outer, state.scope = state.scope, generic_scope(state.scope, node)
    written = [state.evaluate(each) for each in node.bases]
    bases = tuple(UNTYPED if typed.doubt else typed.value for typed in written)
    decorators = [snippet.text_of(each).text for each in node.decorator_list]
    is_dataclass = len(decorators) == 1 and _PLAIN_DATACLASS.fullmatch(decorators[0]) is not None
    text = snippet.defined_name(node)
    cls = PageClass(node, snippet, text.location(), bases, is_dataclass, _why_open(state, node, is_dataclass))
    for base in (named_type(state, each) for each in node.bases if isinstance(each, ast.Subscript)):
        if isinstance(base.value, Instance) and not base.doubt:
            cls.base_arguments[base.value.cls] = base.value.arguments
    if _omits_constructor(outer, node):
        cls.open_because = cls.open_because or _shown_in_parts(node)
    state.scope = body = Scope("class", state.scope, cls=cls)
    run(node.body)
    state.scope = outer
    cls.members = {name: binding.typed.value for name, binding in body.names.items()}
    for inner in all_nodes(node):
        if isinstance(inner, ast.Attribute) and isinstance(inner.ctx, ast.Store):
            cls.attributes[inner.attr] = UNTYPED
    for statement in node.body:
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
            cls.attributes[statement.target.id] = cls.members.get(statement.target.id, UNTYPED)
    guess = next((each.guess for each in written if each.guess), None)
    state.uses.classes.append(ClassUse(cls, state.setting, guess))
    state.bind(node.name, Typed(cls), text)


def _why_open(state: Evaluator, node: ast.ClassDef, is_dataclass: bool) -> str | None:
    """Why a class of the page may have other attributes, or another constructor, than its body shows."""
    snippet = state.setting.snippet
    text = snippet.text_of(node)
    if node.keywords or (node.decorator_list and not is_dataclass):
        return f"a decorator or metaclass may change `{node.name}`"
    if _COMPUTED_ATTRIBUTES.search(text.text) or "extra" in text.text:
        return f"`{node.name}` may compute its attributes"
    is_stub = all(isinstance(each, (ast.Pass, ast.Expr)) for each in node.body) and not node.bases
    if is_stub or _shows_an_omission(snippet, text) or snippet.piece.origin == "diff":
        return f"the page shows only a part of `{node.name}`"
    return None


def _shows_an_omission(snippet: PythonSnippet, definition: Fragment) -> bool:
    """Whether a comment or a loose `...` stands for members that are left out, in the class or just below it."""
    written = definition.source.text[definition.start : definition.end + _CHARACTERS_AFTER]
    lines = written.split("\n")[: definition.text.count("\n") + 1 + _LINES_AFTER]
    elision = _ELISION_IN_SESSION if snippet.is_session else _ELISION
    return notes_an_omission("\n".join(lines)) or any(elision.match(line[:_LONGEST_LINE]) for line in lines)


def _omits_constructor(scope: Scope, node: ast.ClassDef) -> bool:
    """Whether the class is shown again, without the constructor that it had before."""
    earlier = scope.names[node.name].typed.value if node.name in scope.names else None
    if not isinstance(earlier, PageClass) or "__init__" in bound_names(node.body):
        return False
    is_same = list(map(last_name, node.bases)) == list(map(last_name, earlier.node.bases))
    return is_same and ("__init__" in earlier.members or earlier.open_because == _shown_in_parts(earlier.node))


def _shown_in_parts(node: ast.ClassDef) -> str:
    return f"the page shows `{node.name}` in parts"
