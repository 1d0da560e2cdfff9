"""The facts of one module: its names and its exports."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from truedoc.python.facts.deprecations import warning_in
from truedoc.python.facts.expressions import docstring_span, nested_blocks
from truedoc.python.facts.lazy import LazyNames
from truedoc.python.facts.model import ModuleFacts
from truedoc.python.facts.scopes import ScopeReader, is_main_guard
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.invalid import blame_module
from truedoc.syntax.python.trees import FunctionNode, dotted_name, string_value, syntax_tree
from truedoc.text import Source
from truedoc.text.regex import regex

# Each pattern comes with a word that it needs, which is much quicker to look for.
_NAMESPACE_TRICKS = (
    ("globals()", r"(?<! in )globals\(\)(?!\.(?:get|keys|items|values|copy)\(|\[[^\]\n]{0,200}\](?!\s*=[^=]))"),
    ("sys.modules", r"sys\.modules(?:\[[^\n]{1,200}\]\s*=(?!=)|\.(?:update|setdefault)\(|(?:\[|\.get\()__name__)"),
    ("sys.meta_path", r"sys\.meta_path(?:\.(?:append|insert)|\s*\+?=)"),
    ("__path__", r"(?m)^[ \t]*__path__(?:\s*\+?=|\.(?:append|insert|extend))"),
    ("global_enum", r"@(?:enum\.)?global_enum"),
)
# What follows the name of a collection that is assigned, or added to.
_CHANGE = r"(?:\.(?:update|add|append|extend|setdefault)\(|(?:\[[^\n]*\]|:[^=\n]*)?\s*[+|]?=(?!=))"
_TOP_LEVEL_TRICKS = regex(r"\b(?:locals\(\)|vars\(\)|exec\()")
_TAKES_NAME_HARMLESSLY = regex(r"log|warn|print|deprecat|version", re.IGNORECASE)


@stored_query
def module_facts(project: Project, path: str) -> ModuleFacts:
    """What a module binds. A file that can't be read or parsed has no members, and says why in `open_because`."""
    source, tree = project.source(path), syntax_tree(project, path)
    if source is None or tree is None:
        return ModuleFacts({}, open_because=blame_module(path) if source else f"{path} can't be read")
    try:
        return read_module(source, tree)
    except RecursionError:
        return ModuleFacts({}, open_because=f"{path} is nested too deeply")


def read_module(source: Source, tree: ast.Module) -> ModuleFacts:
    scope = ScopeReader(source)
    scope.read(tree.body)
    members = scope.members
    for variable in scope.globals:
        members[variable.name] = (*members.get(variable.name, ()), variable)
    statements = list(top_level(tree.body))
    deprecations = [warning] if "warn" in source.text and (warning := warning_in(source, tree.body)) else []
    lazy_names = None
    if len(members.get("__getattr__", ())) == 1 and (hook := _getattr_hook(statements)):
        lazy = LazyNames(source, hook, _constant_tables(source, tree))
        lazy_names = lazy.names
        deprecations += lazy.deprecations
    return ModuleFacts(
        members=members,
        stars=tuple(scope.stars),
        exports=_exports(source, statements) if "__all__" in members else None,
        deprecations=tuple(deprecations),
        lazy_names=lazy_names,
        open_because=_why_open(source, statements),
        docstring=docstring_span(source, tree.body[0] if tree.body else None),
        conditional=tuple(sorted(scope.conditional)),
    )


def _getattr_hook(statements: list[ast.stmt]) -> ast.FunctionDef | None:
    functions = (each for each in reversed(statements) if isinstance(each, ast.FunctionDef))
    return next((each for each in functions if each.name == "__getattr__"), None)


def top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The simple statements and definitions outside any function or class."""
    for statement in body:
        if not (blocks := nested_blocks(statement)):
            yield statement
        elif not is_main_guard(statement):
            for block in blocks:
                yield from top_level(block)


def _constant_tables(source: Source, tree: ast.Module) -> dict[str, ast.expr]:
    """The collections that are assigned once at the top level, and that nothing in the module adds to."""
    tables = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                is_table = isinstance(value, (ast.Dict, ast.Set, ast.List, ast.Tuple, ast.Call))
                if is_table and len(re.findall(rf"\b{name}{_CHANGE}", source.text)) == 1:
                    tables[name] = value
    return tables


def _why_open(source: Source, statements: list[ast.stmt]) -> str | None:
    """Why the module may have names that no statement of it binds."""
    text = source.text
    hooks = [each for each in statements if isinstance(each, FunctionNode) and each.name in ("__getattr__", "__dir__")]
    for word, pattern in _NAMESPACE_TRICKS:
        if word not in text:
            continue
        if any(not _holds(hooks, source.line_of(match.start())) for match in re.finditer(pattern, text)):
            return f"{source.path} uses `{word}`"
    simple = [each for each in statements if not isinstance(each, (FunctionNode, ast.ClassDef))]
    if "locals()" in text or "vars()" in text or "exec(" in text:
        for match in _TOP_LEVEL_TRICKS.finditer(text):
            if _holds(simple, source.line_of(match.start())) and not _is_only_read(text, match):
                return f"{source.path} uses `{match[0].rstrip('()')}()`"
    for statement in simple:
        if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
            callee = dotted_name(call.func) or ""
            arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
            if "__name__" in map(dotted_name, arguments) and not _TAKES_NAME_HARMLESSLY.search(callee):
                return f"{source.path} hands itself to `{callee}`"
    return None


def _is_only_read(text: str, namespace: re.Match[str]) -> bool:
    """Whether `locals()` is only indexed for reading, at once or through a variable that holds it."""
    read = r"\[[^\]\n]{0,200}\](?!\s*=[^=])"
    holder = re.fullmatch(r"(\w+) = ", text[text.rfind("\n", 0, namespace.start()) + 1 : namespace.start()])
    if holder and text[namespace.end() : namespace.end() + 1] in ("\n", "\r"):
        return len(re.findall(rf"\b{holder[1]}\b(?!{read})", text)) == 1
    return bool(re.compile(read).match(text, namespace.end()))


def _holds(statements: Sequence[ast.stmt], line: int) -> bool:
    return any(each.lineno <= line <= (each.end_lineno or each.lineno) for each in statements)


def _exports(source: Source, statements: list[ast.stmt]) -> tuple[str, ...]:
    """The entries of `__all__`, in the form of `ModuleFacts.exports`."""
    entries: list[str] = []
    is_assigned = False
    additions = 0
    for statement in statements:
        match statement:
            case (
                ast.Assign([ast.Name("__all__")], value)
                | ast.AnnAssign(ast.Name("__all__"), _, ast.expr() as value)
                | ast.AugAssign(ast.Name("__all__"), _, value)
            ):
                entries += _export_entries(value)
                is_assigned = True
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), "extend" | "append" as how), [value])):
                entries += _export_entries(value if how == "extend" else ast.List([value]))
                additions += 1
    # An `@export` decorator adds to the list from inside a function.
    has_hidden_additions = len(re.findall(r"__all__\.(?:append|extend|insert)\(", source.text)) > additions
    if has_hidden_additions or not (is_assigned or entries):
        entries.append("*")
    return tuple(dict.fromkeys(entries))


def _export_entries(value: ast.expr) -> list[str]:
    match value:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            entries = []
            for item in items:
                if isinstance(item, ast.Starred):
                    entries += _export_entries(item.value)
                else:
                    entries.append(string_value(item) or "*")
            return entries
        case ast.BinOp(left, ast.Add(), right):
            return _export_entries(left) + _export_entries(right)
        case ast.Call(ast.Name("list" | "tuple" | "sorted"), [inner]) | ast.Call(ast.Attribute(inner, "copy"), []):
            return _export_entries(inner)
        case ast.Attribute(module, "__all__") if dotted_name(module):
            return [f"*{dotted_name(module)}"]
        case ast.Name("__all__"):
            return []
    return ["*"]
