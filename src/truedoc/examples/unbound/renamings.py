"""Finds the class or function that an unbound name is the old or new name of, after a half-finished renaming."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from truedoc.discovery.checked import checked_files
from truedoc.document.model import Document
from truedoc.examples.completeness import imports_of
from truedoc.examples.inventory import take_inventory
from truedoc.examples.names import BUILTINS
from truedoc.examples.unbound.model import LookAlike
from truedoc.examples.unbound.variables import is_inside
from truedoc.examples.uses import Unbound, Uses
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, location_of
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.syntax.python.trees import all_nodes
from truedoc.text import Fragment, Location
from truedoc.text.spelling import differs_in_number, is_renaming, is_typo, style_of, words_of
from truedoc.text.suggest import Likeness, nearest
from truedoc.vocabulary.lookups import names_starting, near_names, occurs, occurs_in_core

_FEWEST_WORDS = 3
"""With fewer, as in `open_database`, a helper of the reader's shares a word with the project's names by chance."""
_FEWEST_OWN_PEERS = 2
_MOST_CANDIDATES = 20


class Definition(NamedTuple):
    """A class or function of the project's."""

    name: str
    place: Location | None
    reason: str
    """What singles it out, as a clause."""


def imported_instead(uses: Uses, use: Unbound) -> LookAlike | None:
    """An import of a like name that goes unused: in the use's own block if it stands there, or else on the page."""
    near = [each for each in _near_in_reach(use) if _comes_from_outside(uses, each[0])]
    if not near:
        return None
    snippet = use.setting.snippet
    reads, own = take_inventory([snippet]).reads, imports_of(snippet)
    idle = {name: text for name, text in near if not (reads if name in own else uses.inventory.reads)[name]}
    # Another block may import a helper of the reader's, and `open_till` is then no slip for their `spare_till`.
    sure = {*own, *(each.name for each in uses.names if each.kind == "import" and each.symbol and each.owner)}
    idle = {name: text for name, text in idle.items() if name in sure or _is_of_one_kind(use.name, name)}
    name = nearest(use.name, idle, cutoff=Likeness.ANY)
    return LookAlike(name, idle[name], f"the example imports `{name}` and never uses it") if name else None


def on_the_page(project: Project, document: Document, uses: Uses, use: Unbound, *, is_alone: bool) -> LookAlike | None:
    """What the page imports or defines under a like name.

    One that is used too, or is the page's own, counts only if nothing else spells the unbound name.
    """
    if instead := imported_instead(uses, use):
        return instead
    near = {
        name: text
        for name, text in _near_in_reach(use)
        if _has_other_ending(use.name, name) and not uses.inventory.bindings[name] and not is_inside(use, name)
    }
    name = nearest(use.name, near, cutoff=Likeness.ANY)
    if name is None:
        return None
    is_distinctive = len(words_of(name)) >= _FEWEST_WORDS
    is_singled_out = is_distinctive or (is_alone and _comes_from_outside(uses, name) and name[0].isupper())
    if not is_singled_out or not _is_spelled_only_here(project, document, use.name):
        return None
    return LookAlike(name, near[name], f"the page has `{name}`, and nothing else spells `{use.name}`")


def in_the_source(project: Project, document: Document, uses: Uses, use: Unbound) -> Definition | None:
    """The project's class or function that an excerpt means by a name which nothing else spells.

    The name is a slip away from it, or differs in its last word while the block's like names are all the project's.
    """
    name = use.name
    if len(words_of(name)) < _FEWEST_WORDS or not _is_class_or_function(use) or occurs(project, name):
        return None
    near = [each for each in near_names(project, name).typos if not differs_in_number(name, each)]
    if not near and _is_among_own_names(project, uses, use):
        start = name[: name.lower().rindex(words_of(name)[-1])]
        near = [each for each in names_starting(project, start) if _has_other_ending(name, each)]
    homes = {each: homes_of(project, each) for each in near[:_MOST_CANDIDATES]}
    defined = {each: found[0][1] for each, found in homes.items() if found}
    callables = [each for each, symbol in defined.items() if isinstance(symbol, (PyClass, PyFunction))]
    meant = nearest(name, callables, cutoff=Likeness.ANY)
    if meant is None or not _is_spelled_only_here(project, document, name):
        return None
    reason = f"the project has `{meant}`, and nothing else spells `{name}`"
    return Definition(meant, location_of(defined[meant]), reason)


def _near_in_reach(use: Unbound) -> list[tuple[str, Fragment]]:
    return [each for each in use.in_reach if is_renaming(use.name, each[0])] if _is_class_or_function(use) else []


def _is_class_or_function(use: Unbound) -> bool:
    return use.role == "callee" or style_of(use.name) == "class"


def _is_of_one_kind(name: str, other: str) -> bool:
    """Whether two like names are classes, or share more than one word, or their first."""
    ours, theirs = words_of(name), words_of(other)
    return style_of(name) == "class" or is_typo(name, other) or ours[0] == theirs[0] or len({*ours} & {*theirs}) > 1


def _comes_from_outside(uses: Uses, name: str) -> bool:
    """Whether the page neither assigns nor defines the name. If it is bound at all, an import binds it."""
    return not uses.inventory.bindings[name] and name not in uses.inventory.definitions


def _has_other_ending(name: str, other: str) -> bool:
    """Whether only their last words differ. Another first word makes the reader's own kind: `BookListView`."""
    return words_of(name)[:-1] == words_of(other)[:-1] and is_renaming(name, other)


def _is_among_own_names(project: Project, uses: Uses, use: Unbound) -> bool:
    """Whether the block's other callees, bases and annotations are all in the source, and several are defined there.

    Names that the page imports don't count towards those: a name that is left unimported beside them is the reader's
    own helper.
    """
    nodes = use.setting.snippet.nodes
    named = [each.func for each in nodes if isinstance(each, ast.Call)]
    named += [base for each in nodes if isinstance(each, ast.ClassDef) for base in each.bases]
    hints = [each.annotation for each in nodes if isinstance(each, ast.arg) and each.annotation]
    named += [part for each in hints for part in all_nodes(each) if isinstance(part, ast.Name)]
    names = {each.id for each in named if isinstance(each, ast.Name)} - BUILTINS - {use.name}
    peers = [each for each in names if _comes_from_outside(uses, each)]
    if not all(occurs_in_core(project, each) for each in peers):
        return False
    unimported = [each for each in peers if each not in uses.inventory.globals]
    return sum(bool(homes_of(project, each)) for each in unimported) >= _FEWEST_OWN_PEERS


def _is_spelled_only_here(project: Project, document: Document, name: str) -> bool:
    return not occurs(project, name) and _files_spelling(project, name) in ([], [document.path])


@stored_query
def _files_spelling(project: Project, name: str) -> list[str]:
    """The checked files that have the name as a word."""
    word = re.compile(rf"{re.escape(name)}\b")
    return [path for path in checked_files(project) if word.search(text_of(project, path))]
