"""Follows a function's `**kwargs` through the project: into callees, into helpers, and into attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from truedoc.python.binding import Signatures, Slot
from truedoc.python.bodies import function_at
from truedoc.python.catch_alls import KEPT, Reach, combined, reach_of_callee
from truedoc.python.classes import readable_ancestors, untraced_base
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.facts.expressions import nodes_near
from truedoc.python.facts.kwargs import kwargs_use
from truedoc.python.facts.model import Forward, Function, Handover, KwargsUse
from truedoc.python.forward_targets import Target, instance_of, target_of
from truedoc.python.survey import subclasses
from truedoc.python.symbols import Instance, PyClass, PyFunction, method_symbol
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location

_MOST_STEPS = 40
TOO_FAR = "its arguments are passed on too many times"


@dataclass(slots=True)
class Trail:
    """One search for a signature. Functions forward to each other in circles, so its steps are counted."""

    project: Project
    resolver: Callable[[Trail, Target], Signatures]
    is_thorough: bool
    """It also follows what can't close the signature, and reads helpers. Few calls need that."""
    steps: int = 0

    def may_step(self) -> bool:
        self.steps += 1
        return self.steps <= _MOST_STEPS


def reach_of_kwargs(trail: Trail, function: PyFunction, catch_all: Slot) -> Reach:
    """What becomes of the keywords that fall into the function's catch-all."""
    use = function.facts.kwargs
    if use is None or function.facts.is_placeholder or (use.escapes and not trail.is_thorough):
        return KEPT
    return _reach(trail, function, use, catch_all, {})


def _reach(trail: Trail, function: PyFunction, use: KwargsUse, catch_all: Slot, relays: dict[str, str]) -> Reach:
    """What becomes of the keywords in a mapping that the function uses as `use` says.

    `relays` maps each callee such as `self.factory` to the parameter that it was set from, in the function whose
    `**kwargs` the search started with.
    """
    if not trail.may_step():
        return Reach("unseen", TOO_FAR)
    forwarded = [_of_forward(trail, function, use, each, relays) for each in use.forwards]
    handed = [_of_handover(trail, function, each, catch_all) for each in use.handovers]
    handed += [_of_attribute(trail, function, use, each, catch_all) for each in use.stored]
    reach = combined(use, catch_all, forwarded, handed)
    # The body of a generator doesn't run when it is called.
    return reach._replace(fate="unwanted") if reach.fate == "refused" and function.facts.is_generator else reach


def _of_forward(trail: Trail, function: PyFunction, use: KwargsUse, forward: Forward, relays: dict[str, str]) -> Reach:
    is_own = use is function.facts.kwargs
    parameters = [each.name for each in function.facts.parameters if each.name not in RECEIVERS]
    relay = forward.callee if is_own and forward.callee in parameters else relays.get(forward.callee)
    if relay:
        return Reach("unseen", f"it goes to whatever `{relay}` is", relay=relay)
    reach = reach_of_callee(trail.resolver(trail, target_of(trail.project, function, forward.callee)), forward)
    return reach if is_own else reach._replace(relay=None)


def _of_handover(trail: Trail, function: PyFunction, handover: Handover, catch_all: Slot) -> Reach:
    """What a helper does with the mapping that it is handed."""
    helper = target_of(trail.project, function, handover.callee)
    if not isinstance(helper, PyFunction) or helper.facts.is_placeholder:
        return KEPT
    decorated = decoration(trail.project, helper)
    parameters = [each for each in helper.facts.parameters if not each.is_variadic]
    by_position = [each for each in parameters if each.kind != "keyword-only"]
    by_position = by_position[1:] if decorated.is_bound(helper) else by_position
    names = {str(index): each.name for index, each in enumerate(by_position)}
    names |= {each.name: each.name for each in parameters}
    if decorated.hides_signature or handover.key not in names:
        return KEPT
    use = _use_in(trail.project, helper, names[handover.key])
    return _reach(trail, helper, use, catch_all, {}) if use else KEPT


def _of_attribute(trail: Trail, function: PyFunction, use: KwargsUse, name: str, catch_all: Slot) -> Reach:
    """What the methods of the object do with the attribute in which the mapping is stored."""
    project, this = trail.project, instance_of(function)
    if this is None or untraced_base(project, this.cls) or (not this.is_exact and subclasses(project, this.cls) != ()):
        return KEPT
    classes = readable_ancestors(project, this.cls)
    if any(isinstance(binding, Function) for each in classes for binding in each.facts.members.get(name, ())):
        return KEPT
    relays = {
        f"self.{attribute}": parameter
        for attribute, parameter in use.kept_parameters.items()
        if use is function.facts.kwargs and _is_set_once(classes, attribute)
    }
    reaches = []
    for method in _methods_that_spell(project, this, classes, f".{name}"):
        inner = _use_in(project, method, f"self.{name}")
        if inner is None:
            return KEPT
        if inner.keys or inner.forwards or inner.escapes or inner.complains:
            reaches.append(_reach(trail, method, inner, catch_all, relays))
    # What is merely kept is there for others to read. No method need ever be called, so none is sure to refuse.
    return combined(KwargsUse(kept_parameters={}), catch_all, (), reaches) if reaches else KEPT


def _is_set_once(classes: list[PyClass], attribute: str) -> bool:
    """Whether the classes assign the attribute in one place only. An entry of `__slots__` doesn't count."""
    return sum(each.value is not None for cls in classes for each in cls.facts.attributes.get(attribute, ())) == 1


def _methods_that_spell(project: Project, this: Instance, classes: list[PyClass], text: str) -> Iterator[PyFunction]:
    for cls in classes:
        if text in definition_text(project, cls.location):
            spelling = (each for each in cls.facts.methods if text in definition_text(project, each.location))
            yield from (method_symbol(cls, each, this) for each in spelling)


def _use_in(project: Project, function: PyFunction, name: str) -> KwargsUse | None:
    return _mapping_use(project, function.location.path, str(function.location.line), name)


@stored_query
def _mapping_use(project: Project, path: str, line: str, name: str) -> KwargsUse | None:
    """What the function that starts on a line does with a mapping. A module's facts say so only of `**kwargs`."""
    node, source = function_at(project, Location.of_line(path, int(line))), project.source(path)
    return kwargs_use(node, name, partial(nodes_near, source, node)) if node and source else None
