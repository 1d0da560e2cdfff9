"""Finds what took the place of a name that is gone."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from truedoc.evidence.lookup import Found
from truedoc.history.line_diff import hunks, place_now
from truedoc.python.attributes import class_names
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.inference import member
from truedoc.python.names import module_names
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, location_of
from truedoc.queries.project import Project

_MOST_NEWCOMERS = 200
_COMPARED_CHARACTERS = 4000
_SAME_MODULE = 80
_SAME_BODY = 92
"""A body so alike shows a rename whatever the new name is. One that is only similar needs a similar name."""
_SIMILAR_BODY = 70
_SIMILAR_NAME = 60
_SAME_ASSIGNMENT = 90
_RELATED_NAME = 50
_IN_PLACE = 25
_CERTAIN = 300
"""More than any body and name add up to."""
# Likeness runs from 0 to 100, for bodies and for names.


def names_in(project: Project, owner: Symbol) -> tuple[str, ...]:
    if isinstance(owner, PyClass):
        return class_names(project, owner)
    return module_names(project, owner) if isinstance(owner, PyModule) else ()


def kind_of(project: Project, symbol: Symbol) -> str:
    """What a message calls the symbol: `class`, `method`, `attribute` and so on."""
    match symbol:
        case PyFunction():
            return decoration(project, symbol).kind
        case PyVariable():
            return "attribute" if symbol.owner else "variable"
    return {PyModule: "module", PyClass: "class"}.get(type(symbol), "name")


def replacement(
    project: Project, base: Project, owners: tuple[Symbol, Symbol], name: str, old: Symbol
) -> tuple[str, Symbol] | None:
    """The one new name of the namespace that is evidently the old thing. `owners` are the old and the new namespace."""
    had, has = names_in(base, owners[0]), names_in(project, owners[1])
    newcomers = _members(project, owners[1], (each for each in has if each not in had and not each.startswith("_")))
    rivals = _members(base, owners[0], (each for each in had if each not in has and each != name))
    scored = []
    for each, new in newcomers.items():
        score = _fit(project, base, (name, old), (each, new))
        # A new name serves only the old one that it fits best.
        if score and not any(_fit(project, base, rival, (each, new)) > score for rival in rivals.items()):
            scored.append((score, each, new))
    scored.sort(key=lambda each: -each[0])
    return scored[0][1:] if scored and (len(scored) == 1 or scored[0][0] > scored[1][0]) else None


def _members(project: Project, owner: Symbol, names: Iterable[str]) -> dict[str, Symbol]:
    answers = ((name, member(project, owner, name)) for name in islice(names, _MOST_NEWCOMERS))
    return {name: answer.value for name, answer in answers if isinstance(answer, Found)}


def _fit(project: Project, base: Project, old: tuple[str, Symbol], new: tuple[str, Symbol]) -> float:
    """Their likeness, and more where the change writes the new definition in the place of the old."""
    likeness = _likeness(project, base, *old, *new)
    was, now = location_of(old[1]), location_of(new[1])
    if not likeness or was is None or now is None or was.path != now.path:
        return likeness
    is_in_place = any(was.line in each.old and now.line in each.new for each in hunks(project, was.path))
    is_on_its_line = is_in_place and place_now(project, was).line == now.line
    return likeness + _IN_PLACE * (is_in_place + is_on_its_line)


def _likeness(project: Project, base: Project, old_name: str, old: Symbol, new_name: str, new: Symbol) -> float:
    """How much speaks for the new symbol being the old one under another name. 0 where too little does."""
    from rapidfuzz import fuzz

    if isinstance(old, PyModule) and isinstance(new, PyModule) and old.files and new.files:
        sources = base.source(old.files[0]), project.source(new.files[0])
        texts = [source.text[:_COMPARED_CHARACTERS] if source else "" for source in sources]
        return alike if all(texts) and (alike := fuzz.ratio(*texts)) >= _SAME_MODULE else 0
    if not isinstance(old, (PyClass, PyFunction, PyVariable)) or not isinstance(new, (PyClass, PyFunction, PyVariable)):
        return 0
    if isinstance(old, PyClass) != isinstance(new, PyClass):
        return 0
    is_member = not isinstance(old, PyClass) and old.owner is not None
    if is_member and (new_name == f"get_{old_name}" or old_name == f"get_{new_name}"):
        return _CERTAIN
    if type(old) is not type(new):
        return 0
    bodies = [
        definition_text(side, symbol.location)[:_COMPARED_CHARACTERS].replace(name, "")
        for side, symbol, name in ((base, old, old_name), (project, new, new_name))
    ]
    body, spelling = fuzz.ratio(*bodies), fuzz.ratio(old_name.lower(), new_name.lower())
    if isinstance(old, PyVariable):
        # One short line is much like another.
        is_on_same_line = old.location[:2] == new.location[:2]
        is_renamed = body >= _SAME_ASSIGNMENT and (spelling >= _RELATED_NAME or is_on_same_line)
    else:
        is_renamed = body >= _SAME_BODY or (body >= _SIMILAR_BODY and spelling >= _SIMILAR_NAME)
    return body + spelling if is_renamed else 0
