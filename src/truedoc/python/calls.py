"""Whether a call fits what it calls."""

from __future__ import annotations

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.attributes import attribute
from truedoc.python.binding import Arguments, Bound, bind
from truedoc.python.callables import signatures, traced_signatures
from truedoc.python.catch_alls import unseen
from truedoc.python.inference import value_of
from truedoc.python.survey import patches_of, subclasses
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol
from truedoc.queries.project import Project


def check_call(project: Project, callee: Symbol, arguments: Arguments) -> Found[Bound] | Unknown:
    """Binds a call. It is `Unknown` rather than a mismatch where a subclass or a patch may take the callee's place."""
    found = signatures(project, callee)
    if isinstance(found, Unknown):
        return found
    bound = bind(found.value, arguments)
    if bound.strays and isinstance(traced := traced_signatures(project, callee), Found):
        bound = bind(traced.value, arguments)
    reason = None if _fits(bound) else _why_replaceable(project, value_of(project, callee), bound)
    if reason is None:
        return Found(bound)
    if bound.mismatches:
        return Unknown(reason)
    return Found(bound._replace(signature=unseen(bound.signature, reason)))


def accepted_call(project: Project, callee: Symbol, arguments: Arguments) -> Bound | None:
    """The call bound to a callee whose written parameters take it. None otherwise, or if they take any call."""
    found = traced_signatures(project, callee)
    if isinstance(found, Unknown):
        return None
    bound = bind(found.value, arguments)
    rest = bound.signature.catch_all
    is_unwritten = bool(bound.strays) and rest is not None and rest.fate == "wrapped"
    takes_anything = bool(bound.signature.slots) and all(each.is_variadic for each in bound.signature.slots)
    return bound if _fits(bound) and not is_unwritten and not takes_anything else None


def presumed_call(project: Project, callee: Symbol, keywords: tuple[str, ...]) -> Bound | None:
    """Binds a call's keywords to what is written, where a decorator, metaclass or base hides the real signature."""
    if not keywords or isinstance(signatures(project, callee), Found):
        return None
    found = traced_signatures(project, callee)
    if isinstance(found, Unknown):
        return None
    bounds = (bind([each], Arguments(0, keywords, has_star=True, has_double_star=True)) for each in found.value)
    bound = min(bounds, key=lambda each: len(each.strays))
    return bound if bound.signature.takes("var-keyword") else None


def _fits(bound: Bound) -> bool:
    """Whether the call binds, and all its keywords may be of use."""
    rest = bound.signature.catch_all
    return not bound.mismatches and not (bound.strays and rest and rest.fate in ("unwanted", "ignored"))


def _why_replaceable(project: Project, callee: Symbol, bound: Bound) -> str | None:
    """Why something else may be called in the callee's place, which the call fits."""
    if isinstance(callee, Instance) and isinstance(method := attribute(project, callee, "__call__"), Found):
        callee = method.value
    if not isinstance(callee, (PyFunction, PyClass)):
        return None
    name, owner = ("__init__", callee) if isinstance(callee, PyClass) else (callee.facts.name, callee.owner)
    home = owner.facts.name if owner else callee.module.name.rpartition(".")[2]
    if path := next((path for target, path in patches_of(project, callee.module, name) if target == home), None):
        return f"{path} replaces `{home}.{name}`"
    if owner and name == "__call__" and any("Protocol" in base for base in owner.facts.bases):
        # No implementation can be expected to do without what the protocol requires.
        if {each.kind for each in bound.mismatches} == {"missing"}:
            return None
        return f"what implements `{owner.qualname}` may take more than the protocol promises"
    if owner and name in owner.facts.attributes:
        return f"`{owner.qualname}` replaces `{name}` on its instances"
    receiver = callee.receiver if isinstance(callee, PyFunction) else None
    if isinstance(receiver, Instance) and not receiver.is_exact:
        return _why_overridden(project, receiver.cls, name, bound.arguments)
    return None


def _why_overridden(project: Project, cls: PyClass, name: str, arguments: Arguments) -> str | None:
    """Names a subclass whose method of this name may take the arguments."""
    derived = subclasses(project, cls)
    if derived is None:
        return f"it may be of a subclass of `{cls.qualname}`"
    for child in derived:
        override = attribute(project, Instance(child), name)
        found = traced_signatures(project, override.value) if isinstance(override, Found) else None
        if not isinstance(found, Found) or _fits(bind(found.value, arguments)):
            return f"it may be of the subclass `{child.qualname}`"
    return None
