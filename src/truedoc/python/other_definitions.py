"""The guard against checking a claim against the wrong one of several definitions that share a name.

Where the way from the text to a definition took an uncertain step, and a namesake accepts the claim as it is written,
the text more likely means the namesake. The caller says what was uncertain, and what it is to accept its claim.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeAlias

from truedoc.evidence.lookup import Found
from truedoc.findings.grounds import Grounds
from truedoc.packaging.packages import module_name
from truedoc.python.facts.model import Class
from truedoc.python.facts.modules import module_facts
from truedoc.python.inference import member
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol, full_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import PYTHON_SUFFIXES, is_in_tests
from truedoc.vocabulary.lookups import core_files_with

Definition: TypeAlias = PyClass | PyFunction

_MOST_FILES_WITH_METHODS = 20


def with_namesakes(
    grounds: Grounds, why_unsure: str | None, namesakes: Iterable[Definition], accepts: Callable[[Definition], bool]
) -> Grounds:
    """The grounds, lowered to `possible` if the way is unsure and a namesake accepts the claim. History stands."""
    taker = next(filter(accepts, namesakes), None) if why_unsure else None
    if taker is None:
        return grounds
    reason = f"{why_unsure}, and it would be right for `{full_name(taker)}`"
    return grounds.doubted("referent", why_unsure).doubted("model", reason)


def top_definition(symbol: Symbol | None) -> Definition | None:
    """The class or function by whose name a page gets at a symbol: for a method or an object, that is its class."""
    if isinstance(symbol, PyFunction):
        return top_definition(symbol.receiver or symbol.owner) or symbol
    if isinstance(symbol, Instance):
        return symbol.cls
    return symbol if isinstance(symbol, PyClass) else None


@query
def namesakes_of(project: Project, definition: Definition) -> tuple[Definition, ...]:
    """The project's other top-level definitions of this name. For a method, those of its class's namesakes."""
    top = top_definition(definition) or definition
    homes = (symbol for _, symbol in homes_of(project, top.facts.name))
    others = [each for each in homes if isinstance(each, Definition) and each != top]
    others = [each for each in others if not is_in_tests(each.location.path)]
    if top == definition:
        return tuple(others)
    is_bound = isinstance(definition, PyFunction) and isinstance(definition.receiver, Instance)
    classes = (each for each in others if isinstance(each, PyClass))
    return _methods(project, (Instance(each) if is_bound else each for each in classes), definition.facts.name)


@query
def namesakes_of_word(project: Project, definition: Definition) -> tuple[Definition, ...]:
    """Like `namesakes_of`, for a bare name in a heading or a sentence, which may as well be any class's method."""
    if not isinstance(definition, PyFunction) or definition.owner:
        return namesakes_of(project, definition)
    name = definition.facts.name
    owners = (global_symbol(project, module_at(project, path), cls) for path, cls in _classes_with(project, name))
    objects = (Instance(each) for each in owners if isinstance(each, PyClass))
    return (*namesakes_of(project, definition), *_methods(project, objects, name))


def _methods(project: Project, owners: Iterable[Symbol], name: str) -> tuple[PyFunction, ...]:
    answers = (member(project, owner, name) for owner in owners)
    return tuple(each.value for each in answers if isinstance(each, Found) and isinstance(each.value, PyFunction))


@stored_query
def _classes_with(project: Project, method: str) -> list[tuple[str, str]]:
    """The file and the name of each top-level class whose body binds this name."""
    paths = core_files_with(project, method, rf"[ \t]def {re.escape(method)}\b")
    modules = (path for path in paths if path.endswith(PYTHON_SUFFIXES) and module_name(project, path))
    return [
        (path, name)
        for path in islice(modules, _MOST_FILES_WITH_METHODS)
        for name, bindings in module_facts(project, path).members.items()
        if any(isinstance(each, Class) and method in each.members for each in bindings)
    ]
