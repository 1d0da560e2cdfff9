"""Reads a module in parts: its long definitions are parsed one at a time, and only when something asks for them.

That saves time where the docs name a few things of a large module. It also lets a definition that doesn't parse hide
only itself, and not its whole module.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from truedoc.python.facts.model import Binding, Class, Function, Skeleton
from truedoc.python.facts.modules import module_facts, read_module
from truedoc.python.facts.scopes import ScopeReader
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.structure import Definition, Structure, module_structure
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Source
from truedoc.text.regex import regex

# In characters. Below these, parsing in parts costs more than it saves.
_SHORTEST_MODULE = 5_000
_SHORTEST_DEFINITION = 300
_DECLARES_GLOBAL = regex(r"global(?<!\wglobal)\s")


@stored_query
def module_skeleton(project: Project, path: str) -> Skeleton:
    """A module's facts with some definitions left unread: far cheaper than `module_facts` where few names matter."""
    source = project.source(path)
    if source and len(source.text) >= _SHORTEST_MODULE:
        with suppress(RecursionError):
            if skeleton := _skeleton(source, module_structure(project, path)):
                return skeleton
    return Skeleton(module_facts(project, path), {})


@stored_query
def unread_definition(project: Project, path: str, name: str) -> tuple[Binding, ...]:
    """The bindings of a name that the skeleton left unread, parsed now. Empty where they can't be parsed."""
    source = project.source(path)
    start, end = module_skeleton(project, path).unread[name]
    if source and (tree := parse_text("\n" * (source.line_of(start) - 1) + source.text[start:end])):
        with suppress(RecursionError):
            scope = ScopeReader(source)
            scope.read(tree.body)
            return scope.members.get(name, ())
    return module_facts(project, path).members.get(name, ())


def _skeleton(source: Source, structure: Structure) -> Skeleton | None:
    """The module read without its separable definitions. None where it has to be read as a whole."""
    definitions = _separable_definitions(structure)
    tree = parse_text(_hollowed(source, definitions)) if definitions else None
    if tree is None:
        return None
    facts, unread = read_module(source, tree), {}
    for definition in definitions:
        bindings, line = facts.members.get(definition.name, ()), source.line_of(definition.start)
        if not any(isinstance(each, (Class, Function)) and each.location.line == line for each in bindings):
            # A later statement has replaced it.
            continue
        if len(bindings) > 1:
            return None
        facts.members[definition.name] = ()
        unread[definition.name] = (definition.start, definition.end)
    return Skeleton(facts, unread)


def _separable_definitions(structure: Structure) -> list[Definition]:
    """The long top-level definitions that have no bearing on the module's other names."""
    found = structure.top_level_definitions()
    counts = Counter(each.name for each in found)
    return [
        each
        for each in found
        if each.end - each.start >= _SHORTEST_DEFINITION
        and counts[each.name] == 1
        # Python normalises other names, so the parser may spell them differently.
        and each.name.isascii()
        # `__getattr__` and `__dir__` speak for the whole module.
        and not each.name.startswith("__")
        and not _DECLARES_GLOBAL.search(structure.masked, each.start, each.end)
    ]


def _hollowed(source: Source, definitions: list[Definition]) -> str:
    """The text with an empty definition in place of each of these, and every other line where it was."""
    parts, position = [], 0
    for each in definitions:
        empty = f"class {each.name}: 0" if each.kind == "class" else f"def {each.name}(): 0"
        parts += [source.text[position : each.start], empty, "\n" * source.text.count("\n", each.start, each.end)]
        position = each.end
    return "".join([*parts, source.text[position:]])


def bindings_in(project: Project, path: str, name: str) -> tuple[Binding, ...]:
    """The bindings of a top-level name that may be the last."""
    skeleton = module_skeleton(project, path)
    return unread_definition(project, path, name) if name in skeleton.unread else skeleton.facts.members.get(name, ())
