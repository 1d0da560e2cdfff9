"""What a function does with its `**kwargs`, or with another mapping that may hold them."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from truedoc.python.facts.exits import always_raises, always_reaches, complaint, refusal
from truedoc.python.facts.expressions import nested_blocks
from truedoc.python.facts.mentions import is_new_dict, key_used, only_reads, takes_nothing, widest_copy
from truedoc.python.facts.model import Forward, Handover, KwargsUse
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import FunctionNode, Parents, before_star, dotted_name, name_bound_by, unparsed

_MOST_COPIES = 6
# Functions of the standard library that call their first argument with the others.
_CALLS_LATER = frozenset({"partial", "functools.partial", "to_thread", "asyncio.to_thread"})
_MAY_SKIP = (ast.Lambda, ast.IfExp, ast.BoolOp, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SEES_ALL_LOCALS = ("locals", "vars", "currentframe")

NodesWith = Callable[[str], Iterable[ast.AST]]
"""Gives a function's nodes: at least those whose lines hold a word."""


def kwargs_use(function: FunctionNode, name: str, nodes_with: NodesWith) -> KwargsUse:
    """What becomes of the keys of the mapping `name`, which is a parameter or an attribute such as `self.options`."""
    return _Reader(function, name, nodes_with).read()


class _Reader:
    """Follows the mapping, and each variable that it is copied to, through one function."""

    def __init__(self, function: FunctionNode, name: str, nodes_with: NodesWith) -> None:
        self._function = function
        self._nodes_with = nodes_with
        self._parameters = _parameter_names(function)
        self._parents: Parents = dict.fromkeys(function.body, function)
        self._names = [name]
        """The mapping, and the variables that hold copies of it."""
        self._copying: set[ast.AST] = set()
        self._keys: Counter[str] = Counter()
        self._subscripted: Counter[str] = Counter()
        self._refused: list[str] = []
        self._forwards: list[Forward] = []
        self._forwarding: list[ast.AST] = []
        """The statements that are sure to forward it once they run."""
        self._handovers: list[Handover] = []
        self._stored: list[str] = []
        self._refusals: list[ast.AST] = []
        self._messages: set[ast.AST] = set()
        """The statements that raise or warn about what is left."""
        self._is_lost = self._is_listed = self._is_replaced = self._adds_keys = False

    def read(self) -> KwargsUse:
        body = self._function.body
        for name in self._names:
            self._follow(name)
        if not (self._keys or self._forwards or self._handovers or self._messages):
            self._is_lost |= any(self._calls(each) for each in _SEES_ALL_LOCALS)
        refused = tuple(key for key in self._refused if self._keys[key] == 1)
        return KwargsUse(
            keys=tuple(self._keys),
            forwards=tuple(self._forwards),
            handovers=tuple(self._handovers),
            stored=tuple(dict.fromkeys(self._stored)),
            kept_parameters=self._kept_parameters() if self._stored else {},
            needed=tuple(key for key, count in self._subscripted.items() if count == self._keys[key]),
            refused=refused,
            refuses_rest=always_reaches(body, self._refusals),
            complains=bool(self._messages),
            is_exhaustive=always_reaches(body, [*self._forwarding, *self._refusals]),
            adds_keys=self._adds_keys or len(self._names) > 1,
            is_listed=self._is_listed,
            is_replaced=self._is_replaced,
            is_lost=self._is_lost,
        )

    def _nodes(self, word: str) -> list[ast.AST]:
        nodes = list(self._nodes_with(word))
        for node in nodes:
            self._parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
        return nodes

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What holds the node, from the inside out, short of the function."""
        while (node := self._parents.get(node, self._function)) is not self._function:
            yield node

    def _follow(self, name: str) -> None:
        nodes = self._nodes(name)
        for statement in (each for each in nodes if isinstance(each, (ast.If, ast.For, ast.Assert))):
            self._note_guard(statement, name)
        mentions = [each for each in nodes if isinstance(each, (ast.Name, ast.Attribute)) and dotted_name(each) == name]
        mentions = [each for each in mentions if not self._is_shadowed_or_in_message(each, name)]
        for mention in mentions:
            if isinstance(mention.ctx, ast.Load):
                self._note_use(mention, name)
        self._is_lost |= any(isinstance(each, (ast.Global, ast.Nonlocal)) and name in each.names for each in nodes)
        for mention in mentions:
            self._adds_keys |= isinstance(self._parents[mention], ast.AugAssign)
            self._is_replaced |= isinstance(mention.ctx, ast.Store) and self._replaces(mention)

    def _replaces(self, target: ast.expr) -> bool:
        """Whether an assignment to the mapping's name may drop its keys."""
        statement = self._parents[target]
        if statement in self._copying or isinstance(statement, ast.AugAssign):
            return False
        # `options = {}` may come before `options.update(kwargs)`.
        return not self._copying or any(getattr(each, "lineno", 0) < target.lineno for each in self._copying)

    def _is_shadowed_or_in_message(self, mention: ast.AST, name: str) -> bool:
        """Whether a mention means an inner function's parameter, or only words an error or a warning."""
        for outer in self._around(mention):
            if outer in self._messages:
                return True
            if isinstance(outer, (FunctionNode, ast.Lambda)) and name in _parameter_names(outer):
                return True
        return False

    def _note_guard(self, statement: ast.stmt, name: str) -> None:
        """Records a statement that raises or warns about the keys that are left, or that raises for one key."""

        def is_mapping(node: ast.expr) -> bool:
            return dotted_name(node) == name

        parent = self._parents[statement]
        blocks = nested_blocks(parent) if isinstance(parent, ast.stmt) else []
        block = next((each for each in (getattr(parent, "body", []), *blocks) if statement in each), [statement])
        if raising := refusal(statement, block[block.index(statement) + 1 :], is_mapping):
            self._refusals.append(statement)
            self._messages.update([*raising, *([statement] if isinstance(statement, ast.For) else [])])
        elif warning := complaint(statement, is_mapping):
            self._messages.update(warning)
        match statement:
            case ast.If(ast.Compare(_, [ast.In()]) as test, body) if parent is self._function and always_raises(body):
                if (key := key_used(test, name)) and always_reaches(block, [statement]):
                    self._refused.append(key)

    def _note_use(self, mention: ast.expr, name: str) -> None:
        """Records what one read of the mapping does: take a key, copy it, forward it or hand it over."""
        parent = self._parents[mention]
        keyed = self._parents[parent] if isinstance(parent, ast.Attribute) else parent
        if (key := key_used(keyed, name)) is not None:
            self._keys[key] += 1
            if isinstance(keyed, ast.Subscript) and isinstance(keyed.ctx, ast.Load):
                self._subscripted[key] += 1
            return
        node = widest_copy(mention, self._parents)
        is_updated = getattr(parent, "attr", None) == "update" or isinstance(parent, ast.Subscript)
        self._adds_keys |= node is not mention or is_updated
        if takes_nothing(node, self._parents):
            return
        if only_reads(node, self._parents):
            self._is_listed = True
            return
        holder = self._parents[node]
        call = self._parents[holder] if isinstance(holder, ast.keyword) else holder
        match call:
            case _ if any(isinstance(each, ast.ClassDef) for each in self._around(node)):
                self._is_lost = True
            case ast.Assign([target]) | ast.AnnAssign(target):
                self._note_copy(target, call)
            case ast.AugAssign(ast.Name() as target, ast.BitOr()) if self._is_own_dict(target.id):
                self._note_copy(target, call)
            case ast.Call(ast.Attribute(ast.Name() as target, "update")) if self._is_own_dict(target.id):
                self._note_copy(target, self._parents[call])
            case ast.Call() if isinstance(holder, ast.keyword) and holder.arg is None:
                self._note_forward(call)
            case ast.Call() if isinstance(holder, ast.keyword) or node in call.args:
                self._note_handover(call, node, holder)
            case _:
                self._is_lost = True

    def _note_copy(self, target: ast.expr, statement: ast.AST) -> None:
        self._copying.add(statement)
        match target:
            case ast.Name(name) if name in self._names:
                pass
            case ast.Name(name) if len(self._names) < _MOST_COPIES:
                self._names.append(name)
                # On another path the variable holds something else.
                self._is_replaced |= self._parents[statement] is not self._function
            case ast.Attribute(ast.Name("self"), name):
                self._stored.append(name)
            case _:
                self._is_lost = True

    def _note_forward(self, call: ast.Call) -> None:
        callee, arguments = call.func, call.args
        statements = self._sure_to_make(call)
        if dotted_name(callee) in _CALLS_LATER and arguments:
            callee, arguments, statements = arguments[0], arguments[1:], []
        stars = [unparsed(each.value) for each in arguments if isinstance(each, ast.Starred)]
        named = {each.arg: each.value for each in call.keywords if each.arg}
        given = {str(index): each for index, each in enumerate(before_star(arguments))} | named
        names = {key: each.id for key, each in given.items() if isinstance(each, ast.Name)}
        forward = Forward(
            callee=self._callee_text(callee),
            positional=len(arguments) - len(stars),
            keywords=tuple(named),
            star=", ".join(stars),
            parameters={key: name for key, name in names.items() if name in self._parameters and not self._binds(name)},
            is_certain=always_reaches(self._function.body, statements),
        )
        self._forwards.append(forward)
        self._forwarding += statements

    def _sure_to_make(self, call: ast.Call) -> list[ast.AST]:
        """The statement that holds a call, in a list. Empty where the statement may run without making the call."""
        holder = next(each for each in self._around(call) if isinstance(each, (ast.stmt, *_MAY_SKIP)))
        return [holder] if isinstance(holder, ast.stmt) else []

    def _note_handover(self, call: ast.Call, node: ast.AST, holder: ast.AST) -> None:
        positions = [str(index) for index, each in enumerate(before_star(call.args)) if each is node]
        key = holder.arg if isinstance(holder, ast.keyword) else next(iter(positions), None)
        if key is None:
            self._is_lost = True
        else:
            is_certain = always_reaches(self._function.body, self._sure_to_make(call))
            self._handovers.append(Handover(self._callee_text(call.func), key, is_certain))

    def _callee_text(self, callee: ast.expr) -> str:
        match callee:
            case ast.Attribute(ast.Call(ast.Name("super")), method):
                return f"super().{method}"
        text = dotted_name(callee)
        root = (text or "").partition(".")[0]
        return text if text and (root == "self" or not self._binds(root)) else "..."

    def _binds(self, name: str) -> bool:
        """Whether anything in the body binds the name."""
        return any(name_bound_by(node) == name for node in self._nodes_with(name))

    def _calls(self, name: str) -> bool:
        calls = (each for each in self._nodes_with(f"{name}(") if isinstance(each, ast.Call) and not each.args)
        return any((dotted_name(each.func) or "").rpartition(".")[2] == name for each in calls)

    def _is_own_dict(self, name: str) -> bool:
        """Whether it is a variable that only ever holds a dict which the function has made."""
        values = [
            getattr(self._parents[each], "value", None) for each in self._nodes(name) if name_bound_by(each) == name
        ]
        return name not in self._parameters and bool(values) and all(map(is_new_dict, values))

    def _kept_parameters(self) -> dict[str, str]:
        """The parameters that are stored unchanged, as by `self.factory = factory`, keyed by the attribute."""
        kept = {}
        for statement in self._function.body:
            match statement:
                case ast.Assign([target], ast.Name(name)) | ast.AnnAssign(target, _, ast.Name(name)):
                    owner, _, attribute = (dotted_name(target) or "").partition(".")
                    if owner == "self" and name in self._parameters and not self._binds(name):
                        kept[attribute] = name
        return kept


def _parameter_names(function: FunctionNode | ast.Lambda) -> set[str]:
    return {node.arg for node, _, _ in declared_parameters(function.args)}
