"""The exceptions that a function raises, itself or through the project's functions that it calls."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute
from truedoc.python.bodies import body_nodes
from truedoc.python.classes import ancestors
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import end_of_block
from truedoc.python.inference import call_result
from truedoc.python.names import global_symbol
from truedoc.python.stdlib import stdlib_class
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol
from truedoc.queries.project import Project, query
from truedoc.syntax.python.scanner import indent_of
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, RECEIVERS
from truedoc.syntax.python.trees import dotted_name
from truedoc.text import Fragment
from truedoc.text.regex import regex

_CALLEE = regex(r"(?<![\w.])[A-Za-z_][\w.]*+(?=\()")
_MAY_FAIL = (ast.Call, ast.Subscript, ast.Await, ast.BinOp, ast.Assert, ast.Import, ast.ImportFrom)
_LONGEST_BODY = 50_000
_MOST_HELPERS = 12


class Raised(NamedTuple):
    written: str
    """What follows `raise`, up to any bracket: `errors.SoldOut.for_sku`."""
    name: str
    """The exception, as its docs would name it: `errors.SoldOut`."""
    lineage: tuple[str, ...]
    function: PyFunction


class Helpers(NamedTuple):
    functions: tuple[PyFunction, ...]
    """The functions of the project that it calls, directly or through each other."""
    is_complete: bool
    """No other code of the project is called by its name or through `self`."""


@query
def raised_by(project: Project, function: PyFunction) -> tuple[Raised, ...]:
    """The exception of each `raise` in the function itself, be it a class or the result of a factory."""
    found = []
    for written in function.facts.raises:
        name, symbol = written, _callee(project, function, written) if written else None
        holder = written.rpartition(".")[0]
        if isinstance(symbol, PyFunction) and isinstance(made := call_result(project, symbol), Instance):
            is_its_own = bool(holder) and global_symbol(project, function.module, holder) == made.cls
            name = holder if is_its_own else made.cls.facts.name
            found.append(Raised(written, name, _class_lineage(project, made.cls), function))
        else:
            found.append(Raised(written, name, lineage_of(project, function, name), function))
    return tuple(found)


def lineage_of(project: Project, function: PyFunction, name: str) -> tuple[str, ...]:
    """The last names of an exception and its bases; only its own where those aren't known."""
    last = name.rpartition(".")[2]
    symbols = [global_symbol(project, function.module, name)] if name else []
    if last and last not in BUILTIN_NAMES and not isinstance(symbols[0], PyClass):
        symbols = [symbol for _, symbol in homes_of(project, last)]
    if len(symbols) == 1 and isinstance(symbols[0], PyClass):
        return _class_lineage(project, symbols[0])
    builtin = stdlib_class(f"builtins.{last}")
    return tuple(each.__name__ for each in builtin.__mro__) if builtin else (last,)


def _class_lineage(project: Project, cls: PyClass) -> tuple[str, ...]:
    order = ancestors(project, cls)
    known = [each for each in order if isinstance(each, (PyClass, type))]
    names = tuple(each.facts.name if isinstance(each, PyClass) else each.__name__ for each in known)
    return names if len(known) == len(order) else (cls.facts.name,)


def helpers_of(project: Project, function: PyFunction) -> Helpers:
    """Follows the calls of a function, other than those that make its exceptions."""
    reached, is_complete = [function], True
    for caller in reached:
        body = body_text(project, caller)
        for name in sorted(set(_CALLEE.findall(body.text if body else "")) - set(caller.facts.raises)):
            callee = _callee(project, caller, name)
            if not isinstance(callee, PyFunction):
                is_own = isinstance(callee, PyClass) or name.startswith(("self.", "cls.", "super"))
                is_complete = is_complete and not is_own
            elif callee.location not in [each.location for each in reached]:
                if len(reached) > _MOST_HELPERS:
                    return Helpers(tuple(reached[1:]), is_complete=False)
                reached.append(callee)
                is_complete = is_complete and not _may_do_more(project, callee)
    return Helpers(tuple(reached[1:]), is_complete)


def _may_do_more(project: Project, function: PyFunction) -> bool:
    """Whether a decorator or an override does the work. A function that only raises has done its own."""
    facts = function.facts
    is_abstract = facts.is_placeholder and facts.raises in ((), ("NotImplementedError",))
    return is_abstract or bool(decoration(project, function).obscured_by)


def _callee(project: Project, caller: PyFunction, name: str) -> Symbol | None:
    """What a dotted name means in a function: a global, or a method of `self` or of a class, inherited or not."""
    holder, _, last = name.rpartition(".")
    owner: Symbol | None = global_symbol(project, caller.module, holder) if holder else None
    if caller.owner and holder in RECEIVERS:
        owner = Instance(caller.owner)
    if isinstance(owner, (PyClass, Instance)):
        answer = attribute(project, owner, last)
        return answer.value if isinstance(answer, Found) else None
    return global_symbol(project, caller.module, name)


def is_translated(project: Project, name: str, raised: Raised) -> bool:
    """Whether the function turns the exception `name` into `raised`.

    That takes a `try` around all that may fail, with an `except name:` that always raises the other.
    """
    nodes = body_nodes(project, raised.function) or []
    for attempt in (each for each in nodes if isinstance(each, ast.Try)):
        handler = next((each for each in attempt.handlers if name in _caught_by(each)), None)
        raises = [each for each in ast.walk(handler) if isinstance(each, ast.Raise)] if handler else []
        if handler and raises == handler.body[-1:] and _written(raises[0]) == raised.written:
            covered = {node for each in (*attempt.body, handler) for node in ast.walk(each)}
            return all(each in covered for each in nodes if isinstance(each, _MAY_FAIL))
    return False


def _caught_by(handler: ast.ExceptHandler) -> list[str]:
    classes = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return [(dotted_name(each) or "").rpartition(".")[2] for each in classes if each]


def _written(statement: ast.Raise) -> str | None:
    value = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
    return dotted_name(value) if value else None


def body_text(project: Project, function: PyFunction) -> Fragment | None:
    """What follows the docstring, or else the `def`, up to the next line that is no deeper than the `def`."""
    source, facts = project.source(function.location.path), function.facts
    if source is None:
        return None
    line = source.line_text(function.location.line)
    start = facts.docstring[1] if facts.docstring else source.offset(function.location.line) + len(line)
    end = end_of_block(source.text, start, indent_of(line))
    return Fragment.of(source, start, min(end, start + _LONGEST_BODY))
