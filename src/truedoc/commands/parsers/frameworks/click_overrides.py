"""Tells from its source whether a method of a program's click class changes what click would do."""

from __future__ import annotations

import ast

from truedoc.commands.parsers.frameworks.common import own_methods
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.values import Function, Instance
from truedoc.syntax.python.trees import unparsed

_GIVEN_THE_WORDS = ("__call__", "main", "make_context", "parse_args")
_LOOSENING = ("allow_extra_args", "ignore_unknown_options")


def parsing_overrides(instance: Instance) -> list[str]:
    """The methods and attributes with which a class may accept more than its parameters."""
    own = own_methods(instance)
    found = [name for name in _GIVEN_THE_WORDS if name in own and _changes_words(instance, name)]
    found += [name for name in _LOOSENING if name in own or truth(instance.attributes.get(name)) is not False]
    return [*found, *own & {"make_parser"}]


def rewrites_on_invoking(instance: Instance) -> bool:
    """Whether its `invoke` touches the words that name the subcommand. Most only catch errors."""
    return any(
        isinstance(node, ast.Attribute) and node.attr.endswith("args") and unparsed(node.value).startswith("c")
        for node in _nodes(instance, "invoke")
    )


def survives_refusal(instance: Instance, method: str) -> bool:
    """Whether a method catches an error and goes on, rather than only saying more about it."""
    for handler in _nodes(instance, method):
        if isinstance(handler, ast.ExceptHandler) and not isinstance(handler.body[-1], ast.Raise):
            if all(isinstance(each, ast.Pass) for each in handler.body):
                return True
            inner = list(ast.walk(handler))
            if any(isinstance(each, (ast.Return, ast.Assign)) or getattr(each, "attr", "") == method for each in inner):
                return True
    return False


def _nodes(instance: Instance, method: str) -> list[ast.AST]:
    """Those of every definition of a method in the program's own classes."""
    lineage = instance.cls.readable_lineage if instance.cls else []
    functions = [each.lookup(method) for each in lineage if method in each.attributes]
    return [node for each in functions if isinstance(each, Function) for node in ast.walk(each.node)]


def _changes_words(instance: Instance, method: str) -> bool:
    """Whether an override does more than look at `args` and hand it to the method that it overrides."""
    nodes = _nodes(instance, method)
    for node in nodes:
        target = node.value if isinstance(node, (ast.Attribute, ast.Subscript)) else node
        is_written = isinstance(node, ast.Attribute) or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if (is_written and getattr(target, "id", "") == "args") or getattr(node, "attr", "") in _LOOSENING:
            return True
    calls = [each for each in nodes if isinstance(each, ast.Call) and getattr(each.func, "attr", "") == method]
    given = [getattr(each, "value", each) for call in calls for each in (*call.args, *call.keywords)]
    is_handed_on = all(isinstance(each, ast.Name) for each in given) and "args" in map(unparsed, given)
    return not is_handed_on or survives_refusal(instance, method)
