"""Whether callers are likely to have passed a parameter in the way that a change breaks."""

from __future__ import annotations

import re

from truedoc.changes.parameters import MANY_PARAMETERS, OF_POSITIONS, ParameterBreak
from truedoc.python.binding import Signature
from truedoc.python.classes import ancestors
from truedoc.python.definition_text import definition_text
from truedoc.python.names import own_member
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.vocabulary.lookups import matches_in_core

_EARLY_POSITIONS = 2


def why_not_passed(
    base: Project,
    old: PyClass | PyFunction,
    signatures: tuple[Signature, Signature],
    found: ParameterBreak,
    positions: int,
) -> str | None:
    """A clause that says why no caller is likely to be hit by the break, or None where one may be.

    `signatures` are the old and the new. `positions` is the most arguments that the docs pass by position.
    """
    if found.old is None:
        return None
    if found.fault == "renamed" and found.new and found.new.name in _parameters_of_overridden(base, old):
        return "the method that it overrides always had the new name"
    named = signatures[0].by_position
    if found.old.kind == "var-positional" and positions <= len(named) and _only_passes_on(base, old, found.old.name):
        return "it was only passed on, and no page gives it anything"
    is_late_option = not found.old.is_required and found.old in named[max(positions, _EARLY_POSITIONS) :]
    if found.fault in OF_POSITIONS and is_late_option:
        if any(len(each.by_position) >= MANY_PARAMETERS for each in signatures):
            return "it is a later one of many options, and no page passes it by position"
        if _is_passed_by_name(base, old.facts.name, found.old.name):
            return "the project itself passes it by name, and no page passes it by position"
    return None


def _is_passed_by_name(project: Project, callee: str, parameter: str) -> bool:
    word = re.escape(callee)
    return any(matches_in_core(project, callee, rf"{word}(?<!def {word})\([^()]{{0,400}}\b{re.escape(parameter)}="))


def _parameters_of_overridden(project: Project, method: PyClass | PyFunction) -> set[str]:
    owner = method.owner if isinstance(method, PyFunction) else None
    above = [each for each in ancestors(project, owner)[1:] if isinstance(each, PyClass)] if owner else []
    overridden = (own_member(project, each, method.facts.name) for each in above)
    return {slot.name for each in overridden if isinstance(each, PyFunction) for slot in each.facts.parameters}


def _only_passes_on(project: Project, callee: PyClass | PyFunction, name: str) -> bool:
    """Whether `*name` stands beside `**kwargs`, as it does in a signature that is meant to fit any call."""
    text, word = definition_text(project, callee.location), re.escape(name)
    is_read = re.search(rf"(?<![*\w]){word}\b", text)
    return not is_read and bool(re.search(rf"\*{word}\b[^()]*\*\*", text))
