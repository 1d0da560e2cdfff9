"""How an example got at one of the project's definitions, and whether it may mean a namesake instead."""

from __future__ import annotations

import re
from collections.abc import Callable

from truedoc.document.model import Document
from truedoc.examples.guesses import Guess, bare_reason
from truedoc.examples.page import example_uses
from truedoc.examples.page_classes import lineage
from truedoc.examples.uses import CallUse, NameUse, Setting
from truedoc.findings.grounds import Grounds
from truedoc.python.indirections import why_indirect, why_replaced
from truedoc.python.other_definitions import (
    Definition,
    namesakes_of,
    namesakes_of_word,
    top_definition,
    with_namesakes,
)
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, Symbol
from truedoc.queries.project import Project, query
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.text.regex import regex

_DISPATCHES = regex(r"(?i)dispatch|regist")
_MOST_MODULES_IN_A_ROW = 10

_Ways = dict[tuple[Symbol | None, str], NameUse]
"""One use for each owner and name by which a page gets at one symbol."""


def unless_a_namesake_accepts(
    project: Project,
    document: Document,
    grounds: Grounds,
    definition: Definition | None,
    *,
    setting: Setting,
    guess: Guess | None,
    accepts: Callable[[Definition], bool],
) -> Grounds:
    """The grounds of a problem with a definition, lowered where the example may mean a namesake for which it holds."""
    top = top_definition(definition)
    reason = _why_unsure(project, document, top, setting, guess) if top else None
    if definition is None or reason is None:
        return grounds
    is_word = setting.is_inline and setting.snippet.code.text.startswith(f"{definition.facts.name}(")
    namesakes = namesakes_of_word(project, definition) if is_word else namesakes_of(project, definition)
    return with_namesakes(grounds, reason, namesakes, accepts)


def called_definition(project: Project, document: Document, call: CallUse) -> Definition | None:
    """The project's definition that a call meets. For a page's class, it is the base that gives it its constructor."""
    if call.callee is not None:
        return call.callee if isinstance(call.callee, Definition) else None
    return _constructing_bases(project, document).get(call.name)


def indirect_calls(project: Project, document: Document, call: CallUse) -> str | None:
    """The cause that a call shares with the others into its module, if that module has the callee only indirectly."""
    for use in _ways_to(project, document, call.callee, call.setting):
        if isinstance(use.owner, PyModule) and why_indirect(project, use.owner, use.name):
            return f"calls into `{use.owner.name}`"
    return None


def _why_unsure(
    project: Project, document: Document, top: Definition, setting: Setting, guess: Guess | None
) -> str | None:
    """The first uncertain step between an example and a top-level class or function."""
    name, ways = top.facts.name, _ways_to(project, document, top, setting)
    if not ways and example_uses(project, document).inventory.reads[name]:
        return f"no import of the page names `{name}`"
    if not ways:
        return bare_reason(guess)
    for use in ways:
        if reason := _why_step_is_unsure(project, document, use):
            return reason
    if decorator := next((each.callee for each in top.facts.decorators if _DISPATCHES.search(each.callee)), None):
        return f"`@{decorator}` may put another `{name}` in its place"
    if any(use.kind == "attribute" for use in ways):
        return None
    if setting.is_inline:
        return f"`{name}` in a sentence may be something else"
    is_imported_here = any(use.setting.snippet is setting.snippet for use in ways)
    return None if is_imported_here else _why_another_home(project, document, top)


def _why_step_is_unsure(project: Project, document: Document, use: NameUse) -> str | None:
    """What is uncertain about this name, or about the names of the modules that it is taken from."""
    if use.kind == "name":
        return use.guess.reason if use.guess else None
    for _ in range(_MOST_MODULES_IN_A_ROW):
        if not isinstance(use.owner, PyModule):
            break
        reason = use.doubt or why_indirect(project, use.owner, use.name) or why_replaced(project, use.owner, use.name)
        outer = _ways_to(project, document, use.owner, use.setting)
        if reason or not outer:
            return reason
        use = outer[0]
    return None


@query
def _why_another_home(project: Project, document: Document, top: Definition) -> str | None:
    """Why another block's import may not hold here: the page also names a module that has a namesake."""
    name = top.facts.name
    for dotted, symbol in homes_of(project, name):
        if symbol == top or not isinstance(symbol, Definition):
            continue
        for home in map(re.escape, (dotted.rpartition(".")[0], symbol.module.name)):
            named = rf"{home}(?:\.{name}\b| import [\w, ]{{0,200}}\b{name}\b)"
            # Any page names the top-level package, but one that names a submodule is about it.
            if re.search(rf"{named}|{home}(?!\.?\w)" if "." in home else named, document.text.text):
                return f"the block doesn't import `{name}`, of which the page speaks of several"
    return None


def _ways_to(project: Project, document: Document, symbol: Symbol | None, setting: Setting) -> list[NameUse]:
    """The uses by which the block gets at a module, class or function, or else those by which the page does."""
    if not isinstance(symbol, (PyModule, PyClass, PyFunction)):
        return []
    ways = _ways(project, document)
    return list((ways.get((symbol, setting.snippet)) or ways.get((symbol, None), {})).values())


@query
def _ways(project: Project, document: Document) -> dict[tuple[Symbol, PythonSnippet | None], _Ways]:
    found: dict[tuple[Symbol, PythonSnippet | None], _Ways] = {}
    for use in example_uses(project, document).names:
        if isinstance(symbol := use.symbol, (PyModule, PyClass, PyFunction)):
            for snippet in (use.setting.snippet,) if use.setting.is_inline else (use.setting.snippet, None):
                found.setdefault((symbol, snippet), {}).setdefault((use.owner, use.name), use)
    return found


@query
def _constructing_bases(project: Project, document: Document) -> dict[str, PyClass]:
    """The base of each of the page's classes that has no constructor of its own, by the name of that class."""
    bases = {}
    for use in example_uses(project, document).classes:
        base = lineage(use.cls)[-1]
        if isinstance(base, PyClass) and "__init__" not in use.cls.members:
            bases[use.cls.node.name] = base
    return bases
