"""Glances at a module, so that a question about a whole package parses none of it."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.python.facts.model import Glance
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.structure import Structure, module_structure
from truedoc.text.regex import regex

# The start of `LIMIT = 1`, `LIMIT: int = 1`, `type Sku = str` or `type Pair[T] = ...`.
_VARIABLE = regex(r"(\w++)[ \t]*+(?::[^=\n]{1,200})?=(?!=)|type[ \t]++(\w++)[ \t]*+[\[=]")
# What follows the bracket in `class Cart(Base, metaclass=Meta)` or `class Cart[T](Base)`.
_BASES = regex(r"[ \t]*+class[ \t]++\w++(?:\[(?s:.){0,1000}?\])?[ \t]*+\(([^()]{1,1000})")
_LAST_NAME = regex(r"(\w++)(?![.=])")

# `shop.Cart.size = 1`, but not `self.size = 1`.
_ASSIGNMENT = regex(
    r"\n *+(?=[\w)\]]*+\.[\w.)\]]++ *+[:=])"  # rules out most lines before any backtracking
    r"(?!self\.\w++ *+[:=])(?:[\w.]{0,200}\.)?(\w++)[)\]]?\.(\w++) *+(?::[^=\n]{1,200})?=(?!=)"
)
# A top-level `add_shortcuts(Cart)` is called for what it does to the class.
_CLASS_HANDED_ON = regex(r"\n(?=[\w.])(?![\w.]*register\()[\w.]{1,200}+\(\s*+(_?[A-Z]\w*+)\s*+[,)]")
# `carts[0].size = 1` and `cart().size = 1`.
_INDIRECT_ASSIGNMENT = regex(r"\.(?<=[)\]]\.)(\w++) = ")
_SETATTR = regex(r"""setattr(?:__)?\(\s*+(?:[\w.]{0,200}\.)?(\w++)\s*+,\s*+(?:["'](\w++)["']\s*+,)?""")


@stored_query
def glance(project: Project, path: str) -> Glance:
    source = project.source(path)
    if source is None:
        return Glance()
    structure = module_structure(project, path)
    return Glance(
        defines=tuple(dict.fromkeys(_top_level_names(structure))),
        subclasses=tuple(_subclasses(structure)),
        patches=tuple(dict.fromkeys(_patches(source.text))),
    )


def _top_level_names(structure: Structure) -> Iterator[str]:
    for definition in structure.top_level_definitions():
        yield definition.name
    for statement in structure.top_level:
        if variable := _VARIABLE.match(structure.masked, *statement):
            yield variable[1] or variable[2]


def _subclasses(structure: Structure) -> Iterator[tuple[str, str]]:
    for definition in structure.definitions:
        if definition.kind == "class" and (bases := _BASES.match(structure.masked, *definition.header)):
            yield from ((base, definition.name) for base in _LAST_NAME.findall(bases[1]))


def _patches(text: str) -> list[tuple[str, str]]:
    """Each attribute that the text may set on something, with the name of that thing.

    Strings are searched too: code in a template, or an example in a docstring, also shows what may be set.
    """
    text = "\n" + text.replace("\t", " ")
    patches = [(name, target) for target, name in _ASSIGNMENT.findall(text)]
    patches += [(name, "") for name in _INDIRECT_ASSIGNMENT.findall(text)]
    if "setattr" in text:
        patches += [(name or "*", target) for target, name in _SETATTR.findall(text) if target != "self"]
    patches += [("*", target) for target in _CLASS_HANDED_ON.findall(text)]
    return patches
