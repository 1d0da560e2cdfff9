"""Works out which names a module's `__getattr__` can serve."""

from __future__ import annotations

import ast

from truedoc.python.facts.deprecations import warning_in
from truedoc.python.facts.expressions import strings_in
from truedoc.python.facts.model import Deprecation
from truedoc.syntax.python.trees import dotted_name, string_value
from truedoc.text import Source

_Names = dict[str, str]
"""Each name, with the module that its table gives for it, if any."""


class LazyNames:
    """Follows the tests that a module's `__getattr__` makes of its argument.

    `names` is all that it serves, or None where it may serve others too. `tables` holds the module's literal
    collections that are never changed.
    """

    def __init__(self, source: Source, function: ast.FunctionDef, tables: dict[str, ast.expr]) -> None:
        self._source = source
        self._tables = tables
        self._argument = next((each.arg for each in [*function.args.posonlyargs, *function.args.args]), "")
        self._looked_up: dict[str, _Names] = {}
        self._served: _Names = {}
        self.deprecations: list[Deprecation] = []
        self.names = self._served if self._refuses_the_rest(function.body) else None

    def _refuses_the_rest(self, body: list[ast.stmt]) -> bool | None:
        """Whether the block raises for every name that it doesn't serve. None where it runs on past its end."""
        for statement in body:
            verdict: bool | None = None
            match statement:
                case ast.Raise():
                    return True
                case ast.If():
                    verdict = self._branch(statement)
                case ast.Try([ast.Assign(_, ast.Subscript(table, key)), *_], [handler]) if self._is_argument(key):
                    names = self._table(table)
                    self._served.update(names or {})
                    return names is not None and bool(self._refuses_the_rest(handler.body))
                case ast.Assign([ast.Name(target)], value):
                    if target == self._argument:
                        return False
                    if (names := self._lookup(value)) is not None:
                        self._looked_up[target] = names
                case ast.Expr() | ast.Import() | ast.ImportFrom() | ast.Global():
                    pass
                case _:
                    return False
            if verdict is not None:
                return verdict
        return None

    def _branch(self, statement: ast.If) -> bool | None:
        names, is_positive = self._tested(statement.test)
        if names is None:
            return False
        self._served.update(names)
        hit, miss = (statement.body, statement.orelse) if is_positive else (statement.orelse, statement.body)
        self.deprecations += filter(None, (warning_in(self._source, hit, name) for name in names))
        return self._refuses_the_rest(miss)

    def _tested(self, test: ast.expr) -> tuple[_Names | None, bool]:
        """The names that a test picks out, and whether it is true for them (`in`) rather than false (`not in`)."""
        match test:
            case ast.Compare(ast.Name(self._argument), [ast.Eq() | ast.NotEq() as how], [ast.Constant(str(name))]):
                return {name: ""}, isinstance(how, ast.Eq)
            case ast.Compare(left, [ast.In() | ast.NotIn() as how], [table]) if self._is_argument(left):
                return self._table(table), isinstance(how, ast.In)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as how], [ast.Constant(None)]):
                return self._lookup(left), isinstance(how, ast.IsNot)
            case ast.UnaryOp(ast.Not(), operand):
                names, is_positive = self._tested(operand)
                return names, not is_positive
        return self._lookup(test), True

    def _lookup(self, node: ast.expr) -> _Names | None:
        """The names for which `TABLE.get(name)`, or a variable that holds its result, has a value."""
        match node:
            case ast.Name(name):
                return self._looked_up.get(name)
            case ast.NamedExpr(_, value):
                return self._lookup(value)
            case ast.Call(ast.Attribute(table, "get"), [key]) if self._is_argument(key):
                return self._table(table)
        return None

    def _is_argument(self, node: ast.expr) -> bool:
        return dotted_name(node) == self._argument

    def _table(self, node: ast.expr) -> _Names | None:
        table = self._tables.get(node.id) if isinstance(node, ast.Name) else node
        if (names := strings_in(table)) is None:
            return None
        if isinstance(table, ast.Dict):
            return {name: string_value(value) or "" for name, value in zip(names, table.values, strict=True)}
        return dict.fromkeys(names, "")
