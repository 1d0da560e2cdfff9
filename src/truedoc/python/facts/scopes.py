"""The names that the body of a module or class binds."""

from __future__ import annotations

import ast
from itertools import zip_longest
from types import EllipsisType

from truedoc.python.facts.expressions import (
    call_of,
    docstring_span,
    lines_of,
    name_location,
    nested_blocks,
    optional_text,
    strings_in,
    targets_of,
    text_of,
    unpacked,
)
from truedoc.python.facts.functions import FunctionReader
from truedoc.python.facts.model import Binding, Class, Function, Import, Variable
from truedoc.syntax.python.nodes import TypeStatement
from truedoc.syntax.python.trees import FunctionNode, bounded_parameters, node_location, string_value
from truedoc.text import Source
from truedoc.text.regex import regex

_SETATTR = regex(r"""(?:setattr\(\s*(?:self|cls|type\(self\)|self\.__class__)\s*,|__setattr__\((?:\s*self\s*,)?)\s*""")
_LITERAL_NAME = regex(r"""["'](\w+)["']\s*,""")
_WRITES_DICT = regex(
    r"(?:\.__dict__|vars\(self\))(?:\.update\(|\.setdefault\(|\[[^\]\n]{1,200}\]\s*=(?!=)|\s*\|?=(?!=))|self\.__class__\s*=(?!=)"
)
_WRITES_LOCALS = regex(r"(?:locals|vars)\(\)(?:\.update\(|\[)|update_wrapper\(\s*self\b|wraps\(\w+\)\(self\)")
_MAY_WRITE_LOCALS = ("locals()", "vars()", "update_wrapper(", ")(self)")
_COPIES_STATE = frozenset({"__setattr__", "__setstate__", "__copy__", "__deepcopy__", "__delattr__"})


def is_main_guard(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False


class ScopeReader:
    """Reads one body. `attributes` collects what its methods set on `self`, and `globals` what they declare global."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.members: dict[str, tuple[Binding, ...]] = {}
        self.stars: list[Import] = []
        self.attributes: dict[str, tuple[Variable, ...]] = {}
        self.globals: list[Variable] = []
        self.open_because: str | None = None
        self.conditional: set[str] = set()
        self._depth = 0

    def read(self, body: list[ast.stmt], *, is_certain: bool = True) -> None:
        """Records what the statements bind. A binding that is certain to run replaces the earlier ones."""
        for statement, following in zip_longest(body, body[1:]):
            if isinstance(statement, FunctionNode):
                self._function(statement, is_certain)
            elif isinstance(statement, ast.ClassDef):
                self._bind(statement.name, self._class(statement), is_certain)
            elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
                self._assignment(statement, following, is_certain)
            elif isinstance(statement, TypeStatement):
                self._alias(statement, following, is_certain)
            elif isinstance(statement, (ast.Import, ast.ImportFrom)):
                self._import(statement, is_certain)
            elif not is_main_guard(statement):
                self._other(statement)

    def _other(self, statement: ast.stmt) -> None:
        targets = targets_of(statement)
        if isinstance(statement, (ast.If, ast.While)) and ":=" in lines_of(self._source, statement):
            targets += [node.target for node in ast.walk(statement.test) if isinstance(node, ast.NamedExpr)]
        for target in targets:
            self._variable(target, ...)
        self._depth += 1
        for block in nested_blocks(statement):
            self.read(block, is_certain=False)
        self._depth -= 1

    def _bind(self, name: str, binding: Binding, is_certain: bool) -> None:
        self.members[name] = (binding,) if is_certain else (*self.members.get(name, ()), binding)
        if self._depth:
            self.conditional.add(name)
        elif is_certain:
            self.conditional.discard(name)

    def _function(self, node: FunctionNode, is_certain: bool) -> None:
        reader = FunctionReader(self._source, node, self._class)
        function = reader.read()
        self._bind(node.name, function, is_certain and not self._keeps_earlier_binding(function))
        self.globals += reader.globals
        receiver = function.parameters[0].name if function.parameters else ""
        # A constructor or factory sets attributes on the object that it goes on to return.
        is_factory = receiver == "cls" or any(each.callee == "staticmethod" for each in function.decorators)
        for name, variable in reader.attributes:
            if name == receiver or (is_factory and name in function.returned):
                self._attribute(variable)
        if node.name not in _COPIES_STATE:
            self._find_indirect_attributes(node)

    def _keeps_earlier_binding(self, function: Function) -> bool:
        """Whether it adds to what its name already stands for, as after `@overload` or under `@size.setter`."""
        last = self.members.get(function.name, (None,))[-1]
        if isinstance(last, Function) and last.is_overload:
            return True
        # A dataclass keeps a field that a property of the same name stands in front of.
        if isinstance(last, Variable) and last.annotation is not None:
            return True
        return function.is_accessor

    def _attribute(self, variable: Variable) -> None:
        self.attributes[variable.name] = (*self.attributes.get(variable.name, ()), variable)

    def _find_indirect_attributes(self, node: FunctionNode) -> None:
        """Notes what `setattr(self, "size", ...)` sets. A computed name, or a write to `__dict__`, opens the class."""
        text = lines_of(self._source, node)
        for match in _SETATTR.finditer(text) if "setattr" in text else ():
            if literal := _LITERAL_NAME.match(text, match.end()):
                start = self._source.offset(node.lineno) + literal.start(1)
                location = self._source.location(start, start + len(literal[1]))
                self._attribute(Variable(literal[1], location, value="..."))
            else:
                self.open_because = f"`{node.name}` sets attributes by computed names"
        if ("__dict__" in text or "vars(" in text or "__class__" in text) and _WRITES_DICT.search(text):
            self.open_because = f"`{node.name}` writes to `__dict__`"

    def _class(self, node: ast.ClassDef) -> Class:
        source = self._source
        scope = ScopeReader(source)
        scope.read(node.body)
        self.globals += scope.globals
        text = lines_of(source, node)
        if any(mark in text for mark in _MAY_WRITE_LOCALS) and _WRITES_LOCALS.search(text):
            scope.open_because = "it gets attributes by computed names"
        return Class(
            name=node.name,
            location=name_location(source, node, node.name, skip=len("class")),
            bases=tuple(text_of(source, base) for base in node.bases),
            keywords={keyword.arg or "**": text_of(source, keyword.value) for keyword in node.keywords},
            decorators=tuple(call_of(source, each) for each in node.decorator_list),
            docstring=docstring_span(source, node.body[0]),
            members=scope.members,
            attributes=scope.attributes,
            open_because=scope.open_because,
            type_parameters=bounded_parameters(node),
        )

    def _assignment(self, node: ast.Assign | ast.AnnAssign, following: ast.stmt | None, is_certain: bool) -> None:
        docstring = docstring_span(self._source, following)
        if isinstance(node, ast.AnnAssign):
            annotation = text_of(self._source, node.annotation)
            self._variable(node.target, node.value, annotation=annotation, docstring=docstring, is_certain=is_certain)
            return
        for target in node.targets:
            for each in unpacked(target):
                self._variable(each, node.value if each is target else ..., docstring=docstring, is_certain=is_certain)

    def _alias(self, node: TypeStatement, following: ast.stmt | None, is_certain: bool) -> None:
        docstring = docstring_span(self._source, following)
        self._variable(node.name, node.value, annotation="TypeAlias", docstring=docstring, is_certain=is_certain)

    def _variable(
        self,
        target: ast.expr,
        value: ast.expr | EllipsisType | None,
        *,
        annotation: str | None = None,
        docstring: tuple[int, int] | None = None,
        is_certain: bool = False,
    ) -> None:
        """`value` is None where the name is only declared, and `...` where it isn't evident, as in a loop."""
        if not isinstance(target, ast.Name):
            return
        source, name = self._source, target.id
        earlier = self.members.get(name, ())
        annotation = annotation or next((each.annotation for each in earlier if isinstance(each, Variable)), None)
        text = "..." if value is ... else optional_text(source, value)
        call = call_of(source, value) if isinstance(value, ast.Call) else None
        location = name_location(source, target, name)
        self._bind(name, Variable(name, location, annotation, text, call, docstring), is_certain and value is not None)
        if name == "__slots__" and isinstance(value, ast.expr):
            slots = [single] if (single := string_value(value)) else strings_in(value)
            for slot in slots or ():
                self._attribute(Variable(slot, location))
            if slots is None:
                self.open_because = "its `__slots__` are computed"

    def _import(self, node: ast.Import | ast.ImportFrom, is_certain: bool) -> None:
        for alias in node.names:
            location = node_location(self._source, alias)
            if isinstance(node, ast.Import):
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                self._bind(alias.asname or module, Import(module, None, location), is_certain)
                continue
            imported = Import("." * node.level + (node.module or ""), alias.name, location)
            if alias.name == "*":
                self.stars.append(imported)
            else:
                self._bind(alias.asname or alias.name, imported, is_certain)
