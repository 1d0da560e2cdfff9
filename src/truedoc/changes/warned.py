"""Whether a revision warns its users off a name or parameter."""

from __future__ import annotations

import ast
import re

from truedoc.evidence.lookup import Found, Missing
from truedoc.python.marks import deprecations, docstring_of
from truedoc.python.modules import find_module
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, location_of
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Location
from truedoc.text.regex import regex

_WARNS = regex(r"deprecat|will be removed|FutureWarning|RemovedIn", re.IGNORECASE)
_DOCSTRING_MARK = regex(
    r"^\W*(?:warning\W+)?deprecated\b|\b(?:this|it)\s+(?:\w+\s+){0,2}(?:is|has\s+been|was)\s+(?:\w+\s+)?deprecated",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_A_PARAMETER = regex(r"\b(?:param(?:eter)?|arg(?:ument)?|keyword|passing|option)s?\b", re.IGNORECASE)
# What starts a docstring's entry, a field or a condition.
_OPENS = regex(r"\s*(?::\w+ |(?:el)?if\b|\w+ ?(?:\(.{0,200}\))? ?:(?:\s|$))")
_LINES_NEAR = 4


def definition_text(project: Project, place: Location | None) -> str:
    """The statement that starts on a line, with its body."""
    source = project.source(place.path) if place else None
    if place is None or source is None:
        return ""
    first = source.line_text(place.line)
    depth = len(first) - len(first.lstrip())
    end = re.compile(rf"\n[ \t]{{0,{depth}}}[^\s)\]}}#]").search(source.text, source.offset(place.line))
    return source.text[source.offset(place.line) : end.start() if end else None].rstrip()


def is_marked(project: Project, symbol: Symbol) -> bool:
    """The symbol as a whole is deprecated, by a warning, a decorator or its docstring."""
    if any(not each.parameter for each in deprecations(project, symbol)):
        return True
    if isinstance(symbol, PyFunction) and _always_warns(definition_text(project, symbol.location)):
        return True
    docstring = docstring_of(project, symbol) or ""
    return any(
        # An indented mark belongs to the entry of a parameter.
        not docstring[docstring.rfind("\n", 0, mark.end()) + 1].isspace()
        and not _ABOUT_A_PARAMETER.search(docstring[mark.start() : mark.end() + 80].partition("\n\n")[0])
        for mark in _DOCSTRING_MARK.finditer(docstring)
    )


def _always_warns(function: str) -> bool:
    """A `FutureWarning` on every call deprecates a function, whatever its words."""
    if "FutureWarning" not in function:
        return False
    definition = parse_text(f"if True:\n{function}" if function[0].isspace() else function)
    if definition is None:
        return False
    body = next((n.body for n in ast.walk(definition) if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef))), [])
    first = next((each for each in body if not isinstance(each, ast.Import) and not _is_docstring(each)), None)
    return isinstance(first, ast.Expr) and "FutureWarning" in ast.unparse(first)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def was_announced(project: Project, owner: Symbol | None, name: str, symbol: Symbol) -> bool:
    """Any sign that users were warned. It errs towards yes, since it only excuses a break."""
    holders = [symbol, *([owner] if owner else [])]
    if isinstance(symbol, (PyClass, PyFunction, PyVariable)):
        holders.append(symbol.module)
    if isinstance(symbol, (PyFunction, PyVariable)) and symbol.owner:
        holders.append(symbol.owner)
    if any(is_marked(project, each) for each in holders):
        return True
    if owner and any(each.parameter == name for each in deprecations(project, owner)):
        return True
    if isinstance(symbol, PyVariable):
        return _is_remarked_on(project, symbol.location) or bool(
            symbol.owner and speaks_against(project, symbol.owner, name)
        )
    if isinstance(owner, PyModule) and _says_so_nearby(_module_hook(project, owner), name):
        return True
    return isinstance(symbol, PyFunction) and _says_so_in_a_line(definition_text(project, symbol.location), name)


@query
def was_retired(project: Project, module: str) -> bool:
    """Whether the change deletes a package around this module, whose own code had said that the feature would go."""
    base, parts = project.base, module.split(".")
    for count in range(2, len(parts) + 1):
        name = ".".join(parts[:count])
        old = find_module(base, name) if base and isinstance(find_module(project, name), Missing) else None
        if base and isinstance(old, Found):
            inside = tuple(f"{folder}/" for folder in old.value.folders) or old.value.files
            sources = filter(None, (base.source(path) for path in project.changed_files() if path.startswith(inside)))
            notice = re.compile(rf"(?i)\b{parts[count - 1]}\W+(?:\w+ )?(?:will be removed|(?:is|has been) deprecated)")
            return any(notice.search(source.text) for source in sources)
    return False


def speaks_against(project: Project, callee: Symbol, parameter: str) -> bool:
    """Whether a function or class deprecates a parameter, in whatever way, or hands it to a function that does."""
    if any(each.parameter == parameter for each in deprecations(project, callee)):
        return True
    if isinstance(callee, (PyFunction, PyClass)):
        for decorator in callee.facts.decorators:
            given = [*decorator.keywords, *decorator.arguments, *decorator.keywords.values()]
            if re.search(r"deprecat|renam|alias", decorator.callee) and parameter in re.findall(
                r"\w+", " ".join(given)
            ):
                return True
    text = definition_text(project, location_of(callee))
    # The signature names every parameter, so it is no evidence.
    if _says_so_nearby(re.sub(r"(?s)def \w+\(.{0,4000}?\)[^\n()]*:\n", "", text), parameter):
        return True
    if not isinstance(callee, (PyFunction, PyClass)):
        return False
    helpers = (global_symbol(project, callee.module, name) for name in set(re.findall(r"(?<![\w.])(\w+)\(", text)))
    return any(
        mark.parameter == parameter
        for helper in helpers
        if isinstance(helper, PyFunction)
        for mark in deprecations(project, helper)
    )


def _says_so_nearby(text: str, name: str) -> bool:
    """Whether a warning's line names it, or the lines that lead up to it or follow a `deprecated` directive."""
    word, lines = re.compile(rf"\b{re.escape(name)}\b"), text.split("\n")
    for index, line in enumerate(lines):
        if _WARNS.search(line):
            start = index
            while start > max(index - _LINES_NEAR, 0) and lines[start].strip() and not _OPENS.match(lines[start]):
                start -= 1
            if word.search("\n".join(lines[start : index + 1 + _LINES_NEAR * ("deprecated::" in line)])):
                return True
    return False


def _says_so_in_a_line(text: str, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\W{{1,6}}(?:\w+ )?(?:is|has been) (?:\w+ )?deprecated", text))


def _is_remarked_on(project: Project, place: Location) -> bool:
    source = project.source(place.path)
    text, line = definition_text(project, place), place.line - 1
    while source and source.line_text(line).lstrip().startswith("#"):
        text, line = text + source.line_text(line), line - 1
    return bool(_WARNS.search(text))


def _module_hook(project: Project, module: PyModule) -> str:
    source = project.source(module.files[0]) if module.files else None
    start = source.text.find("\ndef __getattr__") if source else -1
    if source is None or start < 0:
        return ""
    return definition_text(project, Location.of_line(source.path, source.line_of(start + 1)))
