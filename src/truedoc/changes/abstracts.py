"""The methods that a change newly demands of a class's subclasses."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterator

from truedoc.changes.model import Change
from truedoc.changes.reliance import why_not_subclassed
from truedoc.changes.renames import replacement
from truedoc.deprecation.announcements import was_announced
from truedoc.python.classes import ancestors
from truedoc.python.facts.model import Function
from truedoc.python.names import own_member
from truedoc.python.survey import subclasses
from truedoc.python.symbols import PyClass, PyFunction, Symbol, library_name
from truedoc.queries.project import Project

_MARKS = ("abstractmethod", "abstractproperty", "abstractclassmethod", "abstractstaticmethod")


def new_demands(project: Project, base: Project, name: str, old: PyClass, new: PyClass) -> Iterator[Change]:
    """One break for all the abstract methods that one class gains. Users' subclasses can no longer be instantiated."""
    demanded = _abstract_methods(project, new)
    if not demanded or not _is_enforced(project, new):
        return
    before = _abstract_methods(base, old)
    # A renamed one is reported as such.
    lost = {last: method for last, method in before.items() if last not in demanded}
    renames = (replacement(project, base, (old, new), last, method) for last, method in lost.items())
    excused = {*before, *(successor for successor, _ in filter(None, renames))}
    old_definitions = _definitions(base, old)
    by_definer: dict[str, list[PyFunction]] = {}
    for last, method in demanded.items():
        was = old_definitions.get(last)
        if last not in excused and not (was and was_announced(base, old, last, was)):
            by_definer.setdefault(method.qualname.rpartition(".")[0], []).append(method)
    for methods in by_definer.values():
        names = tuple(each.facts.name for each in methods)
        listed = ", ".join(f"`{each}`" for each in names)
        message = f"subclasses of `{name}` must now implement the abstract {listed}"
        help = "give it a default implementation for a release, with a `FutureWarning` that asks for an override"
        place, words = methods[0].location, (*names, name.rpartition(".")[2])
        change = Change("break", f"{name}.{names[0]}", message, place, (place, "abstract"), words, help)
        yield change._replace(unnoticed=None if _is_open_to_users(base, old) else why_not_subclassed(base, old))


def _is_open_to_users(project: Project, cls: PyClass) -> bool:
    """Whether it is an abstract base with at most one subclass of the project's own, so that it is there for others."""
    heirs = subclasses(project, cls)
    return _is_enforced(project, cls) and heirs is not None and len(heirs) <= 1


def _definitions(project: Project, cls: PyClass) -> dict[str, Symbol | None]:
    """What the bodies of a class and its bases define, each name by the nearest."""
    lineage = [each for each in ancestors(project, cls) if isinstance(each, PyClass)]
    return {name: own_member(project, each, name) for each in reversed(lineage) for name in each.facts.members}


def _abstract_methods(project: Project, cls: PyClass) -> dict[str, PyFunction]:
    lineage = (each for each in ancestors(project, cls) if isinstance(each, PyClass))
    bindings = (binding for each in lineage for group in each.facts.members.values() for binding in group)
    if not any(isinstance(each, Function) and _is_abstract(each) for each in bindings):
        return {}
    defined = _definitions(project, cls).items()
    return {name: each for name, each in defined if isinstance(each, PyFunction) and _is_abstract(each.facts)}


def _is_abstract(function: Function) -> bool:
    return any(each.callee.rpartition(".")[2] in _MARKS for each in function.decorators)


def _is_enforced(project: Project, cls: PyClass) -> bool:
    """Whether its metaclass heeds the marks. On a plain class, they are only a comment."""
    for each in ancestors(project, cls):
        if isinstance(each, PyClass):
            is_abc = "metaclass" in each.facts.keywords
        elif isinstance(each, type):
            is_abc = isinstance(each, type(ABC))
        else:
            is_abc = library_name(each) in ("abc.ABC", "typing.Protocol", "pydantic.BaseModel")
        if is_abc:
            return True
    return False
