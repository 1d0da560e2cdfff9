"""What the owner of an attribute most likely is, judged by the other attributes that the docs read from it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.conventions import readings_in_the_docs, readings_on_the_page
from truedoc.examples.page import example_uses
from truedoc.examples.page_classes import lineage
from truedoc.examples.page_scan import methods_called_on
from truedoc.examples.uses import NameUse
from truedoc.examples.values import PageClass, PageInstance, Super, Value
from truedoc.packaging.packages import module_name
from truedoc.python.attributes import class_names
from truedoc.python.inference import member
from truedoc.python.modules import is_installed, module_at
from truedoc.python.names import global_symbol, is_dotted_name, module_names
from truedoc.python.survey import homes_of, subclasses
from truedoc.python.symbols import Instance, PyClass, PyModule, Symbol
from truedoc.queries.project import Project, query, stored_query
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.structure import module_structure
from truedoc.syntax.python.trees import last_name
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import core_files_with

_FEWEST_HELD_FOR_EACH_LACKED = 2
_MOST_PEERS_TRACED = 4
_MOST_DEFINERS = 6
"""A method that more files define says little about its owner, and reading them all is slow."""


_Names = frozenset[str]

Basis = Literal["type", "page", "name", "members"]
"""What leads to an owner, strongest first.

- `type`: the example's own types, or the convention for a name that it doesn't bind.
- `page`: the page makes the variable from this class, though what that gives isn't known.
- `name`: other pages do, or the class is called like the variable.
- `members`: only that it has the other attributes which the page reads.
"""


class Owner(NamedTuple):
    """A class or module of the project's that an attribute may be meant to belong to."""

    symbol: PyClass | PyModule
    basis: Basis
    held: frozenset[str]
    """The page's other attributes on the same owner that it has."""
    lacked: int
    """How many of them neither it nor the page shows."""
    peers: int = 0
    """How many other attributes it has of those that the docs read from it. Other pages count only if most hold."""


def likely_owner(project: Project, document: Document, use: NameUse) -> Owner | None:
    """The class or module that an attribute is read from.

    Where the owner's type isn't known, it is the candidate that has most of the page's other attributes on it.
    """
    if use.node is None or use.holder is None:
        return None
    written = use.owner_text
    candidates: dict[PyClass | PyModule, Basis] = dict.fromkeys(_own_namespaces(use.holder), "type")
    if use.is_untyped:
        for symbol, basis in _by_name(project, document, last_name(use.node.value)):
            candidates.setdefault(symbol, basis)
        longest = _attributes_by_owner(project, document)[written][: _MOST_PEERS_TRACED + 1]
        for symbol in _definers(project, [name for name in longest if name != use.name]):
            candidates.setdefault(symbol, "members")
    owners = []
    for symbol, basis in candidates.items():
        held, lacked = _held_and_lacked(project, document, symbol, written)
        others = held - {use.name} if use.name in held else held
        owners.append(Owner(symbol, basis, others, len(lacked) - (use.name in lacked)))
    best = max(owners, key=lambda each: len(each.held), default=None)
    return best._replace(peers=_peers(project, best, written, use.name)) if best else None


def member_names(project: Project, symbol: PyClass | PyModule) -> tuple[str, ...]:
    return class_names(project, symbol) if isinstance(symbol, PyClass) else module_names(project, symbol)


def is_in_family(project: Project, symbol: PyClass | PyModule, name: str) -> bool:
    """Whether the class or module has the name, or one of its subclasses does."""
    if isinstance(member(project, symbol, name), Found):
        return True
    derived = subclasses(project, symbol) if isinstance(symbol, PyClass) else None
    return any(name in each.facts.members or name in each.facts.attributes for each in derived or ())


def _peers(project: Project, owner: Owner, written: str, name: str) -> int:
    """The value of `Owner.peers`, for an owner that the docs write as `written`."""
    if written in RECEIVERS or not is_dotted_name(written):
        return len(owner.held)
    held, lacked = _called_in_the_docs(project, owner.symbol, written)
    held -= {name}
    do_most_hold = len(held) >= _FEWEST_HELD_FOR_EACH_LACKED * (len(lacked) - (name in lacked))
    return len(owner.held | held) if do_most_hold else len(owner.held)


@query
def _called_in_the_docs(project: Project, symbol: PyClass | PyModule, written: str) -> tuple[_Names, _Names]:
    """Of the methods that any page calls on `written`, those that the symbol has and those that it lacks."""
    called = frozenset(methods_called_on(project, written))
    held = frozenset(each for each in called if is_in_family(project, symbol, each))
    return held, called - held


@query
def _held_and_lacked(
    project: Project, document: Document, symbol: PyClass | PyModule, written: str
) -> tuple[_Names, _Names]:
    """Of the page's attributes on `written`, those that the symbol has, and those that the page doesn't show either."""
    names = frozenset(_attributes_by_owner(project, document)[written])
    inventory = example_uses(project, document).inventory
    held = frozenset(name for name in names if is_in_family(project, symbol, name))
    shown = (inventory.definitions, inventory.own_attributes, inventory.patched)
    return held, frozenset(name for name in names - held if not any(name in each for each in shown))


@query
def _attributes_by_owner(project: Project, document: Document) -> dict[str, list[str]]:
    """The attributes that the page reads from each owner. The longest come first, since a long name tells the most."""
    found: dict[str, set[str]] = {}
    for use in example_uses(project, document).names:
        if use.node:
            found.setdefault(use.owner_text, set()).add(use.name)
    return {owner: sorted(names, key=lambda each: (-len(each), each)) for owner, names in found.items()}


def _own_namespaces(value: Value) -> list[PyClass | PyModule]:
    """The project's class or module that a value is or is of; for a class of the page, its bases in the project."""
    if isinstance(value, (PageClass, PageInstance, Super)):
        symbols = lineage(value if isinstance(value, PageClass) else value.cls)
    else:
        symbols = [value.cls if isinstance(value, Instance) else value]
    namespaces = [each for each in symbols if isinstance(each, (PyClass, PyModule))]
    return [each for each in namespaces if not is_installed(each.module if isinstance(each, PyClass) else each)]


def _by_name(project: Project, document: Document, name: str) -> Iterator[tuple[PyClass | PyModule, Basis]]:
    """What the page and the docs bind a name to, and the class that is called like it."""
    if not name or name in RECEIVERS:
        return
    on_the_page = readings_on_the_page(project, document, name)
    symbols: list[Symbol] = [*on_the_page, *_documented_class(project, document, name)]
    symbols += [each for each, _ in readings_in_the_docs(project, name).most_common()]
    symbols += [each for _, each in homes_of(project, "".join(word.capitalize() for word in words_of(name)))]
    for symbol in symbols:
        for namespace in _own_namespaces(symbol):
            yield namespace, "page" if list(on_the_page) == [symbol] else "name"


def _documented_class(project: Project, document: Document, name: str) -> list[Symbol]:
    """The class in which a docstring stands, if it is called like the variable: `GiftCart` for `cart`."""
    holder = document.owner.holder if document.owner else None
    if not holder or words_of(holder)[-1:] != words_of(name)[-1:]:
        return []
    return [global_symbol(project, module_at(project, document.path), holder)]


def _definers(project: Project, methods: list[str]) -> Iterator[PyClass]:
    """The classes that define the first few of these methods."""
    for method in methods[:_MOST_PEERS_TRACED]:
        for path, name in _classes_defining(project, method):
            if isinstance(cls := global_symbol(project, module_at(project, path), name), PyClass):
                yield cls


@stored_query
def _classes_defining(project: Project, method: str) -> list[tuple[str, str]]:
    """The path and name of each top-level class of the project with this method. Empty where many files define one."""
    paths = list(core_files_with(project, method, rf"def {re.escape(method)}\("))
    return [
        (path, each.parent.name)
        for path in (paths if len(paths) <= _MOST_DEFINERS else ())
        if path.endswith(".py") and module_name(project, path)
        for each in module_structure(project, path).definitions
        if each.name == method and each.parent and each.parent.kind == "class" and not each.parent.parent
    ]
