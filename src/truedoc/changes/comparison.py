"""Compares the two revisions of something that both of them have."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from truedoc.changes import shims
from truedoc.changes.abstracts import new_demands
from truedoc.changes.awaitables import may_give_awaitable
from truedoc.changes.model import Change, Effect, NewForm
from truedoc.changes.parameters import OF_POSITIONS, ParameterBreak, parameter_breaks
from truedoc.changes.passing import why_not_passed
from truedoc.changes.renames import kind_of
from truedoc.changes.results import other_result
from truedoc.deprecation.announcements import speaks_against, speaks_against_positions
from truedoc.deprecation.definitions import looks_deprecated
from truedoc.evidence.lookup import Found
from truedoc.history.line_diff import place_now
from truedoc.python.binding import Signature
from truedoc.python.callables import signatures
from truedoc.python.decorators import decoration
from truedoc.python.deprecations import deprecations
from truedoc.python.facts.model import Function
from truedoc.python.survey import patches_of
from truedoc.python.symbols import Instance, PyClass, PyFunction, PyModule, PyVariable, Symbol, location_of
from truedoc.queries.project import Project
from truedoc.text.regex import regex

_CALLED = ("method", "classmethod", "staticmethod")
_STARS = {"var-positional": "*", "var-keyword": "**"}
_KEEP = "keep the old form working for a release, with a `FutureWarning` that names the new one"
_DEPRECATED = Effect("deprecated")
_MAY_HOLD_A_FUNCTION = regex(r"Callable|Any|[tT]ype\[|Func|Callback|Handler|Factory")
_OPENS_A_LITERAL = regex(r"""[-\d"'\[{(]|True|False""")


def differences(
    project: Project, base: Project, name: str, old: Symbol, new: Symbol, positions_used: int
) -> Iterator[Change]:
    """Breaks and new deprecations of the thing itself, not of its members."""
    place = location_of(new)
    if place is None or not isinstance(new, (PyModule, PyClass, PyFunction, PyVariable)):
        return
    last = name.rpartition(".")[2]
    if looks_deprecated(project, new) and not looks_deprecated(base, old):
        message = f"`{name}` is newly deprecated"
        yield Change("deprecation", name, message, place, cause=location_of(old), words=(last,), effect=_DEPRECATED)
    if isinstance(old, PyClass) and isinstance(new, PyClass):
        yield from new_demands(project, base, name, old, new)
    if form := _other_form(project, base, old, new):
        message, cause = f"`{name}` {form.predicate}", location_of(old)
        yield Change("break", name, message, place, cause=cause, words=(last,), help=_KEEP, effect=form.effect)
    elif isinstance(old, (PyClass, PyFunction)) and isinstance(new, (PyClass, PyFunction)):
        yield from _of_parameters(project, base, name, old, new, positions_used)


def _other_form(project: Project, base: Project, old: Symbol, new: Symbol) -> NewForm | None:
    """How the thing must now be used differently. None where it needn't."""
    if _is_obscured(base, old) or _is_obscured(project, new):
        return None
    if predicate := _other_access(project, base, old, new):
        return NewForm(predicate)
    if not isinstance(old, PyFunction) or not isinstance(new, PyFunction) or _loses_its_setter(project, base, old, new):
        return None
    if old.facts.is_async == new.facts.is_async:
        return other_result(project, base, old, new)
    if new.facts.is_async and not may_give_awaitable(base, old):
        return NewForm("is now `async`, so a plain call no longer runs it", Effect("async", "gained"))
    if old.facts.is_async and not may_give_awaitable(project, new):
        return NewForm("is no longer `async`, so it can't be awaited", Effect("async", "lost"))
    return None


def _is_obscured(project: Project, symbol: Symbol) -> bool:
    """Whether an unknown decorator may have turned a function into anything."""
    return isinstance(symbol, PyFunction) and bool(decoration(project, symbol).obscured_by)


def _other_access(project: Project, base: Project, old: Symbol, new: Symbol) -> str | None:
    """A predicate that says how a member is now read, called or assigned in another way. None where it isn't."""
    was, now = kind_of(base, old), kind_of(project, new)
    # An attribute that may hold a function is called just as a method is.
    is_data = was == "property" or (isinstance(old, PyVariable) and old.owner and _is_plain_data(old))
    if is_data and now in _CALLED:
        return f"was {'an' if was == 'attribute' else 'a'} {was}, and is now a method that must be called"
    if not isinstance(old, PyFunction) or not isinstance(new, PyFunction):
        return None
    if was in _CALLED and now == "property" and "Callable" not in (new.facts.returns or ""):
        return "was a method, and is now a property that can't be called"
    if was in ("classmethod", "staticmethod") and now == "method":
        return f"was a {was}, and now needs an instance"
    is_read_only = [each.callee for each in new.facts.decorators] == ["property"]
    return "can no longer be assigned to" if is_read_only and _loses_its_setter(project, base, old, new) else None


def _is_plain_data(variable: PyVariable) -> bool:
    facts = variable.facts
    if facts.annotation:
        return not _MAY_HOLD_A_FUNCTION.search(facts.annotation)
    return bool(_OPENS_A_LITERAL.match(facts.value or ""))


def _loses_its_setter(project: Project, base: Project, old: PyFunction, new: PyFunction) -> bool:
    are_properties = kind_of(base, old) == kind_of(project, new) == "property"
    return are_properties and _has_setter(old) and not _has_setter(new)


def _has_setter(getter: PyFunction) -> bool:
    bindings = getter.owner.facts.members.get(getter.facts.name, ()) if getter.owner else ()
    return any(d.callee.endswith(".setter") for each in bindings if isinstance(each, Function) for d in each.decorators)


def _signature(project: Project, callee: PyClass | PyFunction) -> Signature | None:
    if isinstance(callee, PyFunction) and callee.owner:
        if decoration(project, callee).kind == "property":
            return None
        receiver = callee.receiver if isinstance(callee.receiver, PyClass) else callee.owner
        callee = dataclasses.replace(callee, receiver=Instance(receiver))
    found = signatures(project, callee)
    return found.value[0] if isinstance(found, Found) and len(found.value) == 1 else None


def _of_parameters(
    project: Project, base: Project, name: str, old: PyClass | PyFunction, new: PyClass | PyFunction, positions: int
) -> Iterator[Change]:
    before, after = _signature(base, old), _signature(project, new)
    if before is None:
        return
    for mark in deprecations(project, new):
        slot = next((each for each in before.slots if each.name == mark.parameter), None)
        if slot and not speaks_against(base, old, slot.name):
            message = f"the parameter `{slot.name}` of `{name}` is newly deprecated"
            subject, words = f"{name}({slot.name})", (slot.name,)
            yield Change("deprecation", subject, message, mark.location, slot.location, words, effect=_DEPRECATED)
    if after is None:
        return

    def is_excused(parameter: str) -> bool:
        is_shimmed = parameter in after.keywords or after.takes("var-keyword") or bool(new.facts.decorators)
        return speaks_against(base, old, parameter) or (is_shimmed and speaks_against(project, new, parameter))

    breaks = list(parameter_breaks(before, after, positions, is_excused))
    if any(each.fault in OF_POSITIONS for each in breaks) and speaks_against_positions(base, old):
        breaks = [each for each in breaks if each.fault not in OF_POSITIONS]
    # Spelling out the keywords that `**kwargs` stood for is no break.
    if _drops_kwargs(old, new) and before.takes("var-keyword") and set(after.keywords) <= set(before.keywords):
        breaks.append(ParameterBreak("removed", before.slots[-1], None))
    # A constructor may be wrapped from outside its class.
    if not breaks or any(target == new.facts.name for target, _ in patches_of(project, new.module, "__init__")):
        return
    for found in breaks:
        unnoticed = why_not_passed(base, old, (before, after), found, positions)
        yield _described(project, name, found, new, after)._replace(unnoticed=unnoticed)


def _drops_kwargs(old: PyClass | PyFunction, new: PyClass | PyFunction) -> bool:
    if not isinstance(old, PyFunction) or not isinstance(new, PyFunction) or old.facts.kwargs is None:
        return False
    # What it only pops by name is a shim for old keywords, which were deprecated already.
    return old.facts.kwargs.escapes and all(each.kind != "var-keyword" for each in new.facts.parameters)


def _described(
    project: Project, name: str, found: ParameterBreak, callee: PyClass | PyFunction, signature: Signature
) -> Change:
    slot = found.old or found.new
    assert slot is not None
    last, parameter = name.rpartition(".")[2], _STARS.get(slot.kind, "") + slot.name
    successor = found.new.name if found.new else ""
    advice = f"go on accepting `{parameter}` for a release, with a `FutureWarning`"
    predicate, help = {
        "removed": ("is removed", advice),
        "renamed": (f"is renamed to `{successor}`", advice),
        "moved": ("is at another position", "keep the order, and add new parameters at the end or as keyword-only"),
        "required": ("is now required", "keep its default, with a `FutureWarning` where it is left out"),
        "added": ("is new and required", "give it a default"),
        "keyword-only": ("is now keyword-only", "go on accepting it by position for a release, with a `FutureWarning`"),
        "positional-only": ("is now positional-only", advice),
    }[found.fault]
    if found.fault == "renamed":
        help = shims.for_parameter(callee.facts.name, slot.name, successor, is_class=isinstance(callee, PyClass))
    # The constructor of a dataclass is made from its fields, so it stands where the class does.
    is_a_field = isinstance(callee, PyClass) and signature.location == callee.location
    if found.new:
        place = found.new.location
    elif is_a_field and slot.location.path in project.changed_files():
        place = place_now(project, slot.location)
    else:
        place = signature.location
    return Change(
        "break",
        subject=f"{name}({parameter})",
        message=f"the parameter `{parameter}` of `{name}` {predicate}",
        location=place,
        cause=slot.location,
        words=(slot.name,) if found.fault in ("removed", "renamed") else (slot.name, last),
        help=help,
        effect=Effect("removed") if found.fault == "removed" else Effect("other", predicate),
    )
