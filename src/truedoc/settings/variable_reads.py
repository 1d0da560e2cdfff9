"""The environment variables that one module reads, each with the value that it falls back on."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from truedoc.queries.project import Project, stored_query
from truedoc.settings.environment import own_prefixes
from truedoc.settings.model import Key
from truedoc.syntax.python.literals import literal
from truedoc.syntax.python.trees import all_nodes, dotted_name, node_location, node_text, string_value, syntax_tree
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

_VARIABLE = regex(r"[A-Z][A-Z0-9_]*[A-Z0-9]")
_ENVIRONMENT_WORDS = frozenset({"env", "environ", "getenv", "envvar", "environment"})
_WRITING_WORDS = frozenset({"set", "setdefault", "pop", "update", "unset", "append", "add"})
_DECLARING_KEYWORDS = ("envvar", "env_var", "env")

_Read = tuple[ast.expr, ast.expr | None]
"""What names the variable, and its fallback."""


@stored_query
def variables_read(project: Project, path: str) -> tuple[Key, ...]:
    """Those in `os.getenv("NAME", 1)`, `environ["NAME"]`, `env_flag("NAME")` and `option(envvar="NAME")`.

    A constant that holds a name with the project's own prefix counts too. What the module only sets doesn't.
    """
    source = project.source(path)
    tree = syntax_tree(project, path) if source and "env" in source.text.lower() else None
    if source is None or tree is None:
        return ()
    constants = _constants(tree)
    found: dict[str, Key] = {}
    for node in all_nodes(tree):
        for written, fallback in _reads(node):
            named = constants.get(dotted_name(written) or "", written)
            name = string_value(named) or ""
            if not _VARIABLE.fullmatch(name):
                continue
            key = found.setdefault(name, Key(name, node_location(source, named)))
            if fallback:
                default = literal(node_text(source, constants.get(dotted_name(fallback) or "", fallback)))
                found[name] = key._replace(defaults=tuple(dict.fromkeys((*key.defaults, default))))
    for value in constants.values():
        name = string_value(value) or ""
        if _VARIABLE.fullmatch(name) and name.startswith(own_prefixes(project)):
            found.setdefault(name, Key(name, node_location(source, value)))
    return tuple(found.values())


def _constants(tree: ast.Module) -> dict[str, ast.expr]:
    """What the module and its classes assign, by the name through which their code reaches it."""
    scopes = [("", tree.body), *((f"{each.name}.", each.body) for each in tree.body if isinstance(each, ast.ClassDef))]
    found = {}
    for prefix, body in scopes:
        for statement in body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    found[prefix + name] = value
    return found


def _reads(node: ast.AST) -> Iterator[_Read]:
    match node:
        case ast.BoolOp(ast.Or(), [ast.Call(callee, [name], []), fallback]) if _is_reader(callee):
            yield name, fallback
        case ast.Subscript(holder, name, ast.Load()) | ast.Compare(name, [ast.In() | ast.NotIn()], [holder]):
            if (dotted_name(holder) or "").endswith("environ"):
                yield name, None
        case ast.Call(callee, arguments, keywords):
            given = {each.arg: each.value for each in keywords}
            if arguments and _is_reader(callee):
                yield arguments[0], given.get("default") or next(iter(arguments[1:]), None)
            for declared in filter(None, map(given.get, _DECLARING_KEYWORDS)):
                yield from ((name, given.get("default")) for name in getattr(declared, "elts", [declared]))


def _is_reader(callee: ast.expr) -> bool:
    words = {word for part in (dotted_name(callee) or "").split(".")[-2:] for word in words_of(part)}
    return not words.isdisjoint(_ENVIRONMENT_WORDS) and words.isdisjoint(_WRITING_WORDS)
