"""Whether a call fits what it calls."""

from __future__ import annotations

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.attributes import attribute
from truedoc.python.binding import Arguments, Bound, bind
from truedoc.python.callables import signatures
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
    if bound.mismatches and (reason := _why_replaceable(project, value_of(project, callee), arguments)):
        return Unknown(reason)
    return Found(bound)


def _why_replaceable(project: Project, callee: Symbol, arguments: Arguments) -> str | None:
    if isinstance(callee, Instance) and isinstance(method := attribute(project, callee, "__call__"), Found):
        callee = method.value
    if not isinstance(callee, (PyFunction, PyClass)):
        return None
    name, owner = ("__init__", callee) if isinstance(callee, PyClass) else (callee.facts.name, callee.owner)
    home = owner.facts.name if owner else callee.module.name.rpartition(".")[2]
    if path := next((path for target, path in patches_of(project, callee.module, name) if target == home), None):
        return f"{path} replaces `{home}.{name}`"
    if owner and name == "__call__" and any("Protocol" in base for base in owner.facts.bases):
        return f"what implements `{owner.qualname}` may take more than the protocol promises"
    if owner and name in owner.facts.attributes:
        return f"`{owner.qualname}` replaces `{name}` on its instances"
    receiver = callee.receiver if isinstance(callee, PyFunction) else None
    if isinstance(receiver, Instance) and not receiver.is_exact:
        return _why_overridden(project, receiver.cls, name, arguments)
    return None


def _why_overridden(project: Project, cls: PyClass, name: str, arguments: Arguments) -> str | None:
    """Names a subclass whose method of this name may take the arguments."""
    derived = subclasses(project, cls)
    if derived is None:
        return f"it may be of a subclass of `{cls.qualname}`"
    for child in derived:
        override = attribute(project, Instance(child), name)
        found = signatures(project, override.value) if isinstance(override, Found) else None
        if not isinstance(found, Found) or not bind(found.value, arguments).mismatches:
            return f"it may be of the subclass `{child.qualname}`"
    return None
