"""Whether a method of a page's class fits the one that it overrides, as the project's own code calls it."""

from __future__ import annotations

import ast
import re
from dataclasses import replace
from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.examples.page_calls import page_signatures
from truedoc.examples.page_classes import lineage
from truedoc.examples.values import PageClass, PageFunction, PageMethod
from truedoc.python.binding import Arguments, Mismatch, Signature, bind
from truedoc.python.builtin_types import has_member
from truedoc.python.call_sites import Site, sites_of
from truedoc.python.callables import signatures
from truedoc.python.classes import ancestors, family, machinery
from truedoc.python.decorators import FunctionKind, decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import UNTYPED, Instance, PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import BUILTIN_NAMES
from truedoc.syntax.python.trees import FunctionNode, all_nodes, last_name
from truedoc.text.regex import regex

Fault = Literal["parameters", "not-async", "async", "property", "not-property"]

_KINDS: tuple[FunctionKind, ...] = ("staticmethod", "classmethod", "property")
_AWAITABLE = regex(r"(?i)await|coroutine|future|task|deferred|async")
_REFLECTS = regex(r"\b(?:signature|get(?:full)?argspec|iscoroutinefunction|setattr)\(")


class Unfit(NamedTuple):
    """How a method of the page fails the one that it overrides."""

    fault: Fault
    base: PyFunction
    site: Site | None
    """A use in the project that would go wrong. None where the project has no use of it that we can find."""
    is_site_certain: bool = False
    """The site's receiver is known to be of the base, rather than only having a method of this name."""
    mismatch: Mismatch | None = None
    arguments: Arguments | None = None
    agreeing: int = 0
    """Where there is no site: how many overrides the project has, which all take those arguments."""


def project_bases(project: Project, cls: PageClass) -> list[PyClass]:
    """The project's classes above a page's class, nearest first."""
    direct = [each for each in lineage(cls) if isinstance(each, PyClass)]
    order = [ancestor for each in direct for ancestor in family(project, each)]
    # A shared ancestor comes after all that derive from it.
    return list(reversed(dict.fromkeys(reversed(order))))


def methods_shown(cls: PageClass) -> list[PageFunction]:
    """Its methods that are defined once, and that no decorator may change."""
    nodes = [each for each in cls.node.body if isinstance(each, FunctionNode)]
    found = []
    for node in nodes:
        marks = [name for each in node.decorator_list if (name := last_name(each)) != "override"]
        if [each.name for each in nodes].count(node.name) > 1 or len(marks) > 1 or not set(marks) <= set(_KINDS):
            continue
        place = cls.snippet.defined_name(node).location()
        kind: FunctionKind = next((each for each in _KINDS if each in marks), "method")
        found.append(PageFunction(node, cls.snippet, place, kind, UNTYPED))
    return found


def overridden(project: Project, bases: list[PyClass], name: str) -> PyFunction | None:
    found = next(filter(None, (own_member(project, each, name) for each in bases)), None)
    return replace(found, receiver=Instance(bases[0])) if isinstance(found, PyFunction) else None


def why_rewritten(project: Project, bases: list[PyClass]) -> str | None:
    """Why a base may wrap or inspect the methods of what derives from it."""
    for base in bases:
        metaclass = machinery(project, base).metaclass
        hook = own_member(project, base, "__init_subclass__")
        places = [each.location for each in (metaclass, hook) if isinstance(each, (PyClass, PyFunction))]
        if any(_REFLECTS.search(definition_text(project, each)) for each in places):
            return f"`{base.qualname}` may adapt the methods of its subclasses"
    return None


def plainly_fits(project: Project, method: PageFunction, base: PyFunction) -> bool:
    """Whether it is of its base's kind, and takes every call that the base does."""
    ours, theirs = _signature_on_page(project, method), _signature(project, base)
    return bool(ours and theirs and _takes_all(ours, theirs)) and _fault_of_kind(project, method, base) is None


def unfit(project: Project, bases: list[PyClass], method: PageFunction, base: PyFunction) -> Unfit | None:
    """How the method fails its base. None where it fits, or where the project's code is seen to allow for it."""
    fault = _fault_of_kind(project, method, base)
    ours, theirs = _signature_on_page(project, method), _signature(project, base)
    if fault is None and (ours is None or theirs is None or _takes_all(ours, theirs)):
        return None
    usage = _usage(project, bases, method.node.name)
    if usage is None:
        return None
    # Whatever else a caller inspects, it makes no allowance for a method that it only ever awaits on the spot.
    is_always_awaited = fault == "not-async" and all(each.site.result == "awaited" for each in usage.calls)
    if not is_always_awaited and any(each.site.adapts for each in usage.calls):
        return None
    if fault is None:
        return _unfit_parameters(project, usage, base, ours, theirs) if ours and theirs else None
    if any(_fault_of_kind(project, method, each) is None for each in usage.siblings):
        return None
    failing = next((each for each in usage.calls if _goes_wrong(fault, each.site)), None)
    if failing:
        return Unfit(fault, base, failing.site, failing.is_certain)
    # A caller that we can't tie to the base may well accept either kind, but hardly awaits a plain value.
    is_open = usage.calls if fault == "not-async" else usage.is_read
    return None if is_open else Unfit(fault, base, None)


class _Call(NamedTuple):
    site: Site
    is_certain: bool


class _Usage(NamedTuple):
    calls: list[_Call]
    """The reads that may be of the base's method, the certain ones first."""
    siblings: list[PyFunction]
    """The project's own overrides of it."""
    is_read: bool
    """The project reads an attribute of this name, on whatever object."""


def _usage(project: Project, bases: list[PyClass], name: str) -> _Usage | None:
    found = sites_of(project, name)
    if found is None:
        return None
    definers = [global_symbol(project, module_at(project, path), cls) for path, cls in found.definers]
    roots = {each for each in bases if name in each.facts.members}
    related = [each for each in definers if isinstance(each, PyClass) and roots.intersection(ancestors(project, each))]
    siblings = [method for each in related if each not in bases and (method := overridden(project, [each], name))]
    is_builtin_name = any(has_member(each, name) for each in (str, list, dict, set))
    is_distinctive = len(related) == len(definers) and not is_builtin_name
    certain = [_Call(each, is_certain=True) for each in found.reads if _is_certain(each, bases)]
    loose = [_Call(each, is_certain=False) for each in found.reads if is_distinctive and not each.is_on_self]
    return _Usage([*certain, *loose], siblings, bool(found.reads))


def _unfit_parameters(
    project: Project, usage: _Usage, base: PyFunction, ours: Signature, theirs: Signature
) -> Unfit | None:
    """The first call that the base and all the project's overrides take, but the page's doesn't."""
    takers = [theirs, *filter(None, (_signature(project, each) for each in usage.siblings))]

    def fault_of(arguments: Arguments | None) -> Mismatch | None:
        if arguments is None or any(bind([each], arguments).mismatches for each in takers):
            return None
        return next(iter(bind([ours], arguments).mismatches), None)

    for site, is_certain in usage.calls:
        if mismatch := fault_of(site.arguments):
            return Unfit("parameters", base, site, is_certain, mismatch, site.arguments)
    # Without a use in sight, it is unfit only if it takes no call of the base, however many options that passes.
    least = _smallest_call(theirs)
    counts = range(least.positional, len(theirs.by_position) + 1)
    calls = [Arguments(count, least.keywords) for count in counts]
    is_open = theirs.takes("var-positional") or theirs.takes("var-keyword")
    mismatch = None if usage.calls or not all(map(fault_of, calls)) else fault_of(least)
    if mismatch is None or (is_open and mismatch.kind == "missing"):
        return None
    return Unfit("parameters", base, None, mismatch=mismatch, arguments=least, agreeing=len(takers) - 1)


def _fault_of_kind(project: Project, method: PageFunction, base: PyFunction) -> Fault | None:
    """Whether only one of the two is a property, or only one is async."""
    decorated = decoration(project, base)
    if decorated.obscured_by or decorated.context:
        return None
    if (method.kind == "property") != (decorated.kind == "property"):
        return "property" if method.kind == "property" else "not-property"
    nodes = all_nodes(method.node)
    if base.facts.is_generator or any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in nodes):
        return None
    if isinstance(method.node, ast.AsyncFunctionDef):
        return None if base.facts.is_async or _AWAITABLE.search(base.facts.returns or "") else "async"
    returned = [each.value for each in nodes if isinstance(each, ast.Return) and each.value]
    return "not-async" if base.facts.is_async and not any(map(_may_be_awaitable, returned)) else None


def _may_be_awaitable(node: ast.expr) -> bool:
    """Whether a plain `def` may hand back a coroutine or future that it got elsewhere."""
    name = last_name(node)
    if isinstance(node, ast.Call):
        is_plain = name in BUILTIN_NAMES or has_member(str, name) or name[:1].isupper()
        return not is_plain or bool(_AWAITABLE.search(name))
    return bool(_AWAITABLE.search(name))


def _goes_wrong(fault: Fault, site: Site) -> bool:
    if fault == "not-property":
        return site.arguments is None
    if fault == "not-async":
        return site.result == "awaited"
    return site.arguments is not None and (fault == "property" or site.result == "used")


def _is_certain(site: Site, bases: list[PyClass]) -> bool:
    """Whether the site's receiver is known to be of one of these classes."""
    if site.is_on_self:
        return any((each.location.path, each.facts.name) == (site.location.path, site.receiver) for each in bases)
    return any(each.facts.name in re.findall(r"\w+", site.receiver) for each in bases)


def _signature_on_page(project: Project, method: PageFunction) -> Signature | None:
    found = page_signatures(project, method if method.kind == "staticmethod" else PageMethod(method))
    return found.value[0] if isinstance(found, Found) and method.kind != "property" else None


def _signature(project: Project, method: PyFunction) -> Signature | None:
    found = signatures(project, method)
    return found.value[0] if isinstance(found, Found) and len(found.value) == 1 else None


def _smallest_call(signature: Signature) -> Arguments:
    """The call that passes only what is required, by position where it can."""
    required = [each for each in signature.slots if each.is_required]
    keywords = tuple(each.name for each in required if each.kind == "keyword-only")
    return Arguments(len(required) - len(keywords), keywords)


def _takes_all(ours: Signature, theirs: Signature) -> bool:
    """Whether any call of the base binds, so that no use of it needs to be looked for."""
    if any(theirs.takes(kind) and not ours.takes(kind) for kind in ("var-positional", "var-keyword")):
        return False
    unnamed = sum(each.kind == "positional-only" for each in theirs.slots)
    calls = (
        _smallest_call(theirs),
        Arguments(len(theirs.by_position), has_double_star=True),
        Arguments(unnamed, theirs.keywords),
    )
    return not any(bind([ours], each).mismatches for each in calls)
