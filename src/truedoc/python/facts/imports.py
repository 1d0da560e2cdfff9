"""The imports that run when a module is imported.

An import graph takes in most of a package, so only the top-level statements that hold an import are parsed.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import filterfalse

from truedoc.python.facts.expressions import name_location
from truedoc.python.facts.model import ImportedModule
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import BUILTIN_NAMES
from truedoc.syntax.python.structure import Structure, module_structure
from truedoc.syntax.python.trees import dotted_name, is_lazy, parse_text
from truedoc.text import Source
from truedoc.text.regex import regex

_IMPORT_IN_CLASS_BODY = regex(r"\n(?: {1,4}|\t)(?:import|from) ")
_CATCHES_IMPORT_ERRORS = frozenset({"ImportError", "ModuleNotFoundError", "Exception", "BaseException"})


@stored_query
def import_time_imports(project: Project, path: str) -> tuple[ImportedModule, ...]:
    """The imports that must succeed for a module to load: not those in functions, conditions or a forgiving `try`."""
    source = project.source(path)
    if source is None or "import" not in source.text:
        return ()
    tree = parse_text(_only_imports(source.text, module_structure(project, path)))
    return tuple(_unguarded_imports(source, tree.body)) if tree else ()


def _only_imports(text: str, structure: Structure) -> str:
    """The top-level statements that may import, each on the lines where it was."""
    kinds = {definition.start: definition.kind for definition in structure.definitions}
    parts, position = [], 0
    for start, end in structure.top_level:
        statement, kind = structure.masked[start:end], kinds.get(start)
        if kind == "function" or "import" not in statement:
            continue
        if kind != "class" or _IMPORT_IN_CLASS_BODY.search(statement):
            parts += ["\n" * text.count("\n", position, start), text[start:end]]
            position = end
    return "".join(parts)


def _unguarded_imports(source: Source, body: list[ast.stmt]) -> Iterator[ImportedModule]:
    for statement in filterfalse(is_lazy, body):
        match statement:
            case ast.Import(names):
                for alias in names:
                    yield ImportedModule(alias.name, (), name_location(source, alias, alias.name))
            case ast.ImportFrom(module, names, level):
                written = "." * level + (module or "")
                location = name_location(source, statement, written, skip=len("from"))
                yield ImportedModule(written, tuple(alias.name for alias in names), location)
            case ast.ClassDef():
                yield from _unguarded_imports(source, statement.body)
            case ast.If(ast.UnaryOp(ast.Not(), test), block, _) | ast.If(test, _, block) if _is_type_checking(test):
                yield from _unguarded_imports(source, block)
            case ast.Try(block, handlers, _, final):
                if not any(map(_survives_import_error, handlers)):
                    yield from _unguarded_imports(source, block)
                yield from _unguarded_imports(source, final)


def _is_type_checking(test: ast.expr) -> bool:
    return (dotted_name(test) or "").endswith("TYPE_CHECKING")


def _survives_import_error(handler: ast.ExceptHandler) -> bool:
    caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    names = [dotted_name(each) or "Exception" for each in caught]
    may_catch = any(name in _CATCHES_IMPORT_ERRORS or name not in BUILTIN_NAMES for name in names)
    return may_catch and not (len(handler.body) == 1 and isinstance(handler.body[0], ast.Raise))
