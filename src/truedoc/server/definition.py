"""Go to definition, from a Python name in an example, a cross-reference, an API entry or running text."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup
from truedoc.markup.documents import documents
from truedoc.python import inference
from truedoc.python.inference import awaited, call_result, resolve, resolve_in
from truedoc.python.protocols import entered
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Opaque, Symbol, location_of
from truedoc.queries.project import Project
from truedoc.snippets.python.find import python_snippets
from truedoc.text import Fragment, Location, Unreadable
from truedoc.text.regex import regex

_DOTTED = regex(r"\w+(?:\.\w+)*")
_WORD_END = regex(r"\w*")


def definitions(project: Project, path: str, line: int, column: int) -> list[Location]:
    """Where the name at this place is defined. A bare name that several modules define gives each of them."""
    try:
        source = project.read(path)
        offset = source.offset(line, column)
        document = next((each for each in documents(project, path) if _holds(each.text, offset)), None)
        name = _name_at(source.line_text(line), column - 1)
        if document is None or not name:
            return []
        page = _Examples(project)
        symbol = page.symbol_at(document, Location(path, line, column, line, column), offset)
        symbols = [symbol] if symbol and location_of(symbol) else _named(project, document, page, name, offset)
    except (Unreadable, RecursionError):
        return []
    return list(dict.fromkeys(filter(None, map(location_of, symbols))))


def _holds(text: Fragment, offset: int) -> bool:
    return text.start <= offset <= text.end


def _name_at(line: str, index: int) -> str:
    """The dotted name as far as the part that the cursor is on."""
    match = next((each for each in _DOTTED.finditer(line) if each.start() <= index <= each.end()), None)
    rest = _WORD_END.match(line, index)
    return line[match.start() : rest.end()] if match and rest else ""


def _named(project: Project, document: Document, page: _Examples, name: str, offset: int) -> list[Symbol]:
    for scope in _scopes(document, offset):
        if symbol := _found(resolve(project, f"{scope}.{name}".lstrip("."))):
            return [symbol]
    first, _, rest = name.partition(".")
    homes = [page.names[first]] if first in page.names else [symbol for _, symbol in homes_of(project, first)]
    return list(filter(None, (_found(resolve_in(project, home, rest)) if rest else home for home in homes)))


def _scopes(document: Document, offset: int) -> Iterator[str]:
    """The dotted names that a name at this offset may be relative to, nearest first."""
    for claims in (document.references, document.api_entries):
        for claim in claims:
            if _holds(claim.target, offset):
                yield from (f"{claim.module}.{claim.within}".strip("."), claim.module)
    for entry in document.api_entries:
        if any(_holds(member, offset) for member in entry.members):
            yield from (f"{entry.module}.{entry.target.text}", entry.target.text)
    if owner := document.owner:
        parts = owner.qualname.split(".") if owner.qualname else []
        yield from (".".join([owner.module, *parts[:length]]) for length in range(len(parts), -1, -1))
    yield ""


def _found(answer: Lookup[Symbol]) -> Symbol | None:
    return answer.value if isinstance(answer, Found) else None


class _Examples:
    """Follows the imports and assignments of a page's examples, in reading order, up to the cursor."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.names: dict[str, Symbol] = {}

    def symbol_at(self, document: Document, cursor: Location, offset: int) -> Symbol | None:
        for snippet in python_snippets(self._project, document):
            if snippet.code.start > offset:
                break
            for node in _in_order(snippet.tree) if snippet.tree else ():
                if isinstance(node, (ast.Name, ast.Attribute)):
                    place = snippet.location(node) if isinstance(node, ast.Name) else snippet.name_location(node)
                    if place.start <= cursor.start <= place.end:
                        return self._value(node)
                self._bind(node)
        return None

    def _bind(self, node: ast.AST) -> None:
        project = self._project
        match node:
            case ast.Import():
                for alias in node.names:
                    bound = alias.name if alias.asname else alias.name.partition(".")[0]
                    self._set(alias.asname or bound, _found(resolve(project, bound)))
            case ast.ImportFrom():
                for alias in node.names:
                    self._set(alias.asname or alias.name, _found(resolve(project, f"{node.module}.{alias.name}")))
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                self._set(name, self._value(node.value))
            case ast.withitem(optional_vars=ast.Name(id=name)):
                manager = self._value(node.context_expr)
                inner = (entered(project, manager, is_async=each) for each in (False, True) if manager)
                self._set(name, next(filter(location_of, inner), None))

    def _set(self, name: str, symbol: Symbol | None) -> None:
        self.names[name] = symbol or Opaque("the page binds it to something unknown")

    def _value(self, node: ast.expr | None) -> Symbol | None:
        match node:
            case ast.Name():
                return self.names.get(node.id)
            case ast.Attribute() if owner := self._value(node.value):
                return _found(inference.member(self._project, owner, node.attr))
            case ast.Call() if callee := self._value(node.func):
                return call_result(self._project, callee)
            case ast.Await() if awaitable := self._value(node.value):
                return awaited(self._project, awaitable)
        return None


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    """Each node after its parts, as Python evaluates a value before it binds it."""
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child)
    yield node
