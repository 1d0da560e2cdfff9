"""The attributes of the classes that a page defines."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.examples.values import PageClass, PageFunction, PageInstance, PageMethod, Super, Value, as_symbol, held
from truedoc.python.generics import rewritten
from truedoc.python.inference import member
from truedoc.python.symbols import UNTYPED, External, Instance, PyClass, PyFunction, Symbol, location_of
from truedoc.queries.project import Project

_EMPTY_BASES = frozenset({"builtins.object", "abc.ABC", "typing.Generic"})
_LONGEST_LINEAGE = 50


def lineage(cls: PageClass) -> list[Value]:
    """The class, the page's classes above it, and the other bases of all these, depth first."""
    found: list[Value] = []
    pending: list[Value] = [cls]
    while pending:
        if len(found) > _LONGEST_LINEAGE:
            return [*found, UNTYPED]
        each = pending.pop()
        if not (isinstance(each, External) and each.name in _EMPTY_BASES):
            # A shared base comes after all that derive from it.
            found = [*(other for other in found if other != each), each]
            pending += reversed(each.bases) if isinstance(each, PageClass) else ()
    return found


def page_member(project: Project, owner: PageClass | PageInstance | Super, name: str) -> Lookup[Value]:
    """An attribute of a class that the page defines, of one of its instances, or of `super()` in it."""
    cls = owner if isinstance(owner, PageClass) else owner.cls
    order = lineage(cls)[1:] if isinstance(owner, Super) else lineage(cls)
    on_instance = not isinstance(owner, PageClass)
    candidates: list[str] = []
    reason: str | None = None
    follows_unknown_base = False
    for index, each in enumerate(order):
        if isinstance(each, PageClass):
            if name in each.members or name in each.attributes:
                return Found(UNTYPED if reason else _own_member(each, name, on_instance))
            candidates += [*each.members, *each.attributes]
            reason = reason or each.open_because
        elif isinstance(each, PyClass):
            answer = member(project, _as_base(order, cls, each) if on_instance else each, name)
            if isinstance(answer, Found):
                # With several bases, a later one may come before this one's ancestors.
                is_sure = index == len(order) - 1 or getattr(answer.value, "owner", None) == each
                return answer if is_sure and not follows_unknown_base else Found(UNTYPED)
            if isinstance(answer, Missing):
                candidates += answer.candidates
            else:
                reason = reason or answer.reason
        else:
            follows_unknown_base = True
            reason = f"a base of `{cls.node.name}` isn't known"
    if reason or name.startswith("__") or name == "mro":
        return Unknown(reason or f"Python itself may provide `{name}`")
    if isinstance(owner, Super):
        where = next(filter(None, (location_of(each) for each in map(as_symbol, order) if each)), cls.location)
        evidence = f"no base of `{cls.node.name}` has an attribute `{name}`"
    else:
        where, evidence = cls.location, f"`{cls.node.name}` has no attribute `{name}`"
    return Namespace(open_to=None, where=where).lacks(name, evidence, tuple(candidates))


def _as_base(order: list[Value], cls: PageClass, base: PyClass) -> Instance:
    """An instance of the page's class, as one of a base in the code."""
    shown = [each for each in (cls, *order) if isinstance(each, PageClass) and base in each.base_arguments]
    return Instance(base, arguments=shown[0].base_arguments[base] if shown else ())


def as_own_subclass(result: Symbol, method: PyFunction, cls: PageClass) -> Symbol:
    """The result of an inherited method, with the page's class wherever the base may mean `Self`."""
    base = method.receiver.cls if isinstance(method.receiver, Instance) else method.receiver
    own = held(PageInstance(cls, is_exact=False))
    return rewritten(result, lambda part: own if isinstance(part, Instance) and part.cls == base else None)


def _own_member(cls: PageClass, name: str, on_instance: bool) -> Value:
    if name in cls.attributes:
        return cls.attributes[name] if on_instance else UNTYPED
    value = cls.members[name]
    if not isinstance(value, PageFunction):
        # Anything else in a class body may be a descriptor, or be replaced by the class's machinery.
        return value if isinstance(value, PageClass) else UNTYPED
    if value.kind == "property":
        return value.returns if on_instance and isinstance(value.node, ast.FunctionDef) else UNTYPED
    return PageMethod(value) if value.kind == "classmethod" or (value.kind == "method" and on_instance) else value
