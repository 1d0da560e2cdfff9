"""Which of the functions and methods that come along with a documented module or class are public."""

from __future__ import annotations

from truedoc.changes.pages import pages_with
from truedoc.evidence.lookup import Found
from truedoc.python.attributes import class_names
from truedoc.python.decorators import decoration
from truedoc.python.inference import member
from truedoc.python.marks import is_marked_private
from truedoc.python.symbols import PyClass, PyFunction, Symbol, full_name
from truedoc.queries.project import Project, query
from truedoc.references.rendered import is_rendered, rendered_objects
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound

_REGISTERS_A_HANDLER = regex(r"\.(?:command|group|callback|route|get|post|put|patch|delete)$")
_FEWEST_OF_A_SELECTION = 5
"""Docs that name so many of a class's methods say which ones users have."""
_MOST_OF_A_SMALL_CLASS = 15


def is_handler(symbol: Symbol) -> bool:
    """Whether it is the function behind a command or a route. Users reach those, though a reference may render it."""
    decorators = symbol.facts.decorators if isinstance(symbol, PyFunction) and symbol.owner is None else ()
    return any(_REGISTERS_A_HANDLER.search(each.callee) for each in decorators)


def is_offered(project: Project, cls: PyClass, method: PyFunction) -> bool:
    """Whether documenting the class makes this method public.

    It does, unless the docs go through the class's methods and pass this one over. A large class has helpers for the
    project's own use, so there it takes a page that names or renders the method, or `is_exposed_state`.
    """
    if is_marked_private(project, method):
        return False
    if method.facts.name.endswith("__") or _is_shown(project, method) or is_exposed_state(project, cls, method):
        return True
    methods = _methods(project, cls)
    if len(methods) > _MOST_OF_A_SMALL_CLASS:
        return False
    telling = (each for each in methods if is_compound(each.facts.name))
    return sum(_is_shown(project, each) for each in telling) < _FEWEST_OF_A_SELECTION


def is_exposed_state(project: Project, cls: PyClass, method: PyFunction) -> bool:
    """Whether it is a property of a class whose reference entry asks for all its members, as `:members:` does.

    Such an entry selects nothing, so a property that it skips for want of a docstring wasn't passed over on purpose.
    And unlike a helper method, a property is written for readers outside the class.
    """
    if decoration(project, method).kind != "property":
        return False
    entries = (entry for each in _methods(project, cls) for entry in rendered_objects(project).get(full_name(each), ()))
    shown_as = {each.name for each in rendered_objects(project).get(full_name(cls), ())}
    return any(not entry.is_named and entry.name.rpartition(".")[0] in shown_as for entry in entries)


@query
def _methods(project: Project, cls: PyClass) -> list[PyFunction]:
    answers = (member(project, cls, name) for name in class_names(project, cls) if not name.startswith("_"))
    return [each.value for each in answers if isinstance(each, Found) and isinstance(each.value, PyFunction)]


@query
def _is_shown(project: Project, method: PyFunction) -> bool:
    return is_rendered(project, full_name(method)) or bool(pages_with(project, [method.facts.name]))
