"""The facts of one function. Its statements are walked, but its expressions only where a word calls for it."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from truedoc.python.facts.deprecations import function_deprecations
from truedoc.python.facts.expressions import (
    call_of,
    docstring_span,
    lines_of,
    name_location,
    nested_blocks,
    nodes_near,
    optional_text,
    targets_of,
    unpacked,
)
from truedoc.python.facts.kwargs import kwargs_use
from truedoc.python.facts.model import Class, Function, Parameter, Variable
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import FunctionNode, bounded_parameters, dotted_name
from truedoc.text import Source

# Functions that leave their first argument as it is.
_ONLY_LOOKS = frozenset(
    {"add", "append", "callable", "getattr", "hasattr", "isclass", "isinstance", "issubclass", "signature", "wraps"}
)


class FunctionReader:
    """Reads the facts of one function.

    After `read`, `attributes` holds each attribute that it sets, with the name of the object, and `globals` the names
    that it declares global.
    """

    def __init__(self, source: Source, node: FunctionNode, read_class: Callable[[ast.ClassDef], Class]) -> None:
        self._source = source
        self._node = node
        self._read_class = read_class
        self._parameters = {parameter.name: parameter for parameter in _parameters(source, node.args)}
        self._raises: dict[str, None] = {}
        self._returned: dict[str, None] = {}
        self._changes: dict[str, None] = {}
        self._locals: set[str] = set()
        self._inner: list[Function | Class] = []
        self.attributes: list[tuple[str, Variable]] = []
        self.globals: list[Variable] = []

    def read(self) -> Function:
        source, node = self._source, self._node
        self._walk(node.body)
        text = lines_of(source, node)
        first = next(iter(self._parameters), "")
        is_given_class = node.name == "__init_subclass__" and first
        if (is_given_class or (first in self._returned and first != "self")) and self._hands_on(first):
            self._changes[f"{first}.*"] = None
        defaults = {name: each.default for name, each in self._parameters.items() if each.default}
        is_async = isinstance(node, ast.AsyncFunctionDef)
        kwargs = kwargs_use(node, node.args.kwarg.arg, partial(nodes_near, source, node)) if node.args.kwarg else None
        return Function(
            name=node.name,
            location=name_location(source, node, node.name, skip=len("async def" if is_async else "def")),
            parameters=tuple(self._parameters.values()),
            returns=optional_text(source, node.returns),
            decorators=tuple(call_of(source, each) for each in node.decorator_list),
            is_async=is_async,
            is_generator="yield" in text and self._yields(),
            is_placeholder=all(map(_is_filler, node.body)),
            docstring=docstring_span(source, node.body[0]),
            kwargs=kwargs,
            raises=tuple(self._raises),
            deprecations=tuple(function_deprecations(source, node, defaults)) if "warn" in text else (),
            returned=tuple(self._returned),
            changes=tuple(self._changes),
            locals=self._called_locals(),
            inner=tuple(self._inner),
            type_parameters=bounded_parameters(node),
        )

    def _called_locals(self) -> tuple[str, ...]:
        """The local names with which a returned expression starts, such as `cls` in `return cls()`."""
        roots = {each.removesuffix("()").partition(".")[0] for each in self._returned}
        return tuple(sorted(roots & {*self._locals, *(each.name for each in self._inner)}))

    def _yields(self) -> bool:
        nodes = nodes_near(self._source, self._node, "yield", nested=False)
        return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes)

    def _hands_on(self, name: str) -> bool:
        """Whether the function passes this parameter as the first argument to a call that may change it."""
        return any(
            isinstance(node, ast.Call)
            and any(dotted_name(argument) == name for argument in node.args[:1])
            and (dotted_name(node.func) or "").rpartition(".")[2] not in _ONLY_LOOKS
            for node in nodes_near(self._source, self._node, name)
        )

    def _walk(self, body: list[ast.stmt]) -> None:
        for statement in body:
            if type(statement) is ast.Expr:
                continue
            if type(statement) is ast.Assign:
                for target in statement.targets:
                    for each in unpacked(target):
                        self._assign(each, statement.value if each is target else None, None)
            elif type(statement) is ast.Return:
                self._returned[_summary(statement.value)] = None
            elif type(statement) is ast.If:
                self._walk(statement.body)
                self._walk(statement.orelse)
            else:
                self._walk_other(statement)

    def _walk_other(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.Raise):
            raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
            self._raises[dotted_name(raised) or ""] = None
        elif isinstance(statement, ast.AnnAssign):
            self._assign(statement.target, statement.value, statement.annotation)
        elif isinstance(statement, FunctionNode):
            inner = FunctionReader(self._source, statement, self._read_class)
            self._inner.append(inner.read())
            self.attributes += inner.attributes
            self.globals += inner.globals
        elif isinstance(statement, ast.ClassDef):
            self._inner.append(self._read_class(statement))
        elif isinstance(statement, (ast.Import, ast.ImportFrom)):
            self._locals.update(alias.asname or alias.name for alias in statement.names)
        elif isinstance(statement, ast.Global):
            self.globals += [
                Variable(name, name_location(self._source, statement, name), value="...") for name in statement.names
            ]
        else:
            for target in targets_of(statement):
                self._assign(target, None, None)
            for block in nested_blocks(statement):
                self._walk(block)

    def _assign(self, target: ast.expr, value: ast.expr | None, annotation: ast.expr | None) -> None:
        if type(target) is ast.Name:
            self._locals.add(target.id)
            if target.id in self._parameters:
                self._changes[target.id] = None
        elif type(target) is ast.Attribute and type(target.value) is ast.Name:
            receiver = target.value.id
            if receiver in self._parameters and receiver != "self":
                self._changes[f"{receiver}.{target.attr}"] = None
            self.attributes.append((receiver, self._attribute(target, value, annotation)))

    def _attribute(self, target: ast.Attribute, value: ast.expr | None, annotation: ast.expr | None) -> Variable:
        source = self._source
        location = name_location(source, target, target.attr, skip=len(dotted_name(target.value) or ""))
        stated = optional_text(source, annotation)
        if isinstance(value, ast.Name) and value.id in self._parameters and value.id not in self._changes:
            stated = stated or _type_in_body(self._parameters[value.id])
        # Any other value would be read in the wrong scope.
        call = call_of(source, value) if isinstance(value, ast.Call) else None
        if call and ((root := call.callee.partition(".")[0]) in self._parameters or root in self._locals):
            call = None
        text = optional_text(source, value) if isinstance(value, ast.Constant) else None
        return Variable(target.attr, location, stated, text or "...", call)


def _type_in_body(parameter: Parameter) -> str | None:
    """The type of what a parameter holds. The annotation of `*args` or `**kwargs` is that of each value in it."""
    if not parameter.is_variadic or not parameter.annotation:
        return parameter.annotation
    if parameter.annotation.startswith("*") or "Unpack[" in parameter.annotation:
        return None
    container = "tuple[{}, ...]" if parameter.kind == "var-positional" else "dict[str, {}]"
    return container.format(parameter.annotation)


def _parameters(source: Source, arguments: ast.arguments) -> list[Parameter]:
    return [
        Parameter(
            node.arg,
            kind,
            default=optional_text(source, default),
            annotation=optional_text(source, node.annotation),
            location=name_location(source, node, node.arg),
        )
        for node, kind, default in declared_parameters(arguments)
    ]


def _summary(value: ast.expr | None) -> str:
    """A returned value, in the form of `Function.returned`."""
    match value:
        case None | ast.Constant(None):
            return "None"
        case ast.Await(inner):
            return "await " + _summary(inner)
        case ast.Call(ast.Name("cast") | ast.Attribute(_, "cast"), [_, inner]):
            return _summary(inner)
        case ast.Call(ast.Name("update_wrapper") | ast.Attribute(_, "update_wrapper"), [wrapper, _]):
            return _summary(wrapper)
        case ast.Call(callee):
            return f"{name}()" if (name := dotted_name(callee)) else "..."
    return dotted_name(value) or "..."


def _is_filler(statement: ast.stmt) -> bool:
    """Whether a statement does no work: a docstring, `...`, `pass` or `raise`."""
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, (ast.Pass, ast.Raise))
