"""Reads a module in parts: its long definitions are parsed one at a time, and only when something asks for them."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from truedoc.python.facts.masking import masked_source
from truedoc.python.facts.model import Binding, Class, Function, Skeleton
from truedoc.python.facts.modules import module_facts, read_module
from truedoc.python.facts.scopes import ScopeReader
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Source
from truedoc.text.regex import regex

_SHORTEST_MODULE = 5_000
_SHORTEST_DEFINITION = 300
_STATEMENT_START = regex(r"\n(?=[^\s)\]}])")
_DECLARES_GLOBAL = regex(r"global(?<!\wglobal)\s")
_HEADER = regex(r"(class|def|async def) +(\w+)")


class _Definition(NamedTuple):
    name: str
    is_class: bool
    start: int
    """Of its first decorator."""
    end: int


@stored_query
def module_skeleton(project: Project, path: str) -> Skeleton:
    """Much cheaper than `module_facts` where only some of the names matter. Never raises."""
    source = project.source(path)
    if source and len(source.text) >= _SHORTEST_MODULE:
        with suppress(RecursionError):
            if skeleton := _skeleton(source, masked_source(project, path)):
                return skeleton
    return Skeleton(module_facts(project, path), {})


@stored_query
def unread_definition(project: Project, path: str, name: str) -> tuple[Binding, ...]:
    """One that the skeleton left out. Empty where it can't be parsed."""
    source = project.read(path)
    start, end = module_skeleton(project, path).unread[name]
    if tree := parse_text("\n" * (source.line_of(start) - 1) + source.text[start:end]):
        with suppress(RecursionError):
            scope = ScopeReader(source)
            scope.read(tree.body)
            return scope.members.get(name, ())
    return module_facts(project, path).members.get(name, ())


def _skeleton(source: Source, masked: str) -> Skeleton | None:
    """None where the module has to be read as a whole."""
    definitions = _separable_definitions(masked)
    tree = parse_text(_hollowed(source, definitions)) if definitions else None
    if tree is None:
        return None
    facts, unread = read_module(source, tree), {}
    for name, _, start, end in definitions:
        bindings, line = facts.members.get(name, ()), source.line_of(start)
        if any(isinstance(each, (Class, Function)) and each.location.line == line for each in bindings):
            if len(bindings) > 1:
                return None
            facts.members[name], unread[name] = (), (start, end)
    return Skeleton(facts, unread)


def _separable_definitions(masked: str) -> list[_Definition]:
    """The long top-level definitions that have no bearing on the module's other names."""
    starts = [0, *(match.end() for match in _STATEMENT_START.finditer(masked))]
    found = []
    decorated_from = None
    for start, end in zip(starts, [*starts[1:], len(masked)], strict=True):
        first = start if decorated_from is None else decorated_from
        decorated_from = first if masked.startswith("@", start) else None
        if header := _HEADER.match(masked, start):
            found.append(_Definition(header[2], header[1] == "class", first, end))
    counts = Counter(each.name for each in found)
    return [
        each
        for each in found
        if each.end - each.start >= _SHORTEST_DEFINITION
        and counts[each.name] == 1
        and each.name.isascii()
        and not each.name.startswith("__")
        and not _DECLARES_GLOBAL.search(masked, each.start, each.end)
    ]


def _hollowed(source: Source, definitions: list[_Definition]) -> str:
    """The text with an empty definition in place of each of these, and every other line where it was."""
    parts, position = [], 0
    for name, is_class, start, end in definitions:
        breaks = "\n" * (source.line_of(end) - source.line_of(start))
        parts += [source.text[position:start], f"class {name}: 0" if is_class else f"def {name}(): 0", breaks]
        position = end
    return "".join([*parts, source.text[position:]])


def bindings_in(project: Project, path: str, name: str) -> tuple[Binding, ...]:
    """The bindings of a top-level name that may be the last."""
    skeleton = module_skeleton(project, path)
    return unread_definition(project, path, name) if name in skeleton.unread else skeleton.facts.members.get(name, ())
