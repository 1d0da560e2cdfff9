"""Whether all that a class or module offers is written in the project's own source, and in which files."""

from __future__ import annotations

from truedoc.python.classes import machinery, readable_ancestors, untraced_base
from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.modules import absolute_name, is_own
from truedoc.python.symbols import PyClass, PyModule
from truedoc.queries.project import Project

_HOOKS = ("__getattr__", "__getattribute__")


def may_serve_others_names(project: Project, symbol: PyClass | PyModule) -> bool:
    """Whether it may have attributes that another library or the user's data names.

    That takes a `__getattr__`, a base that we can't read, or a star import from elsewhere. What a decorator, a
    metaclass or a `setattr` adds is mostly spelled somewhere in the project.
    """
    if isinstance(symbol, PyModule):
        facts = [module_skeleton(project, path).facts for path in symbol.files]
        stars = (absolute_name(symbol, star.module) for each in facts for star in each.stars)
        has_hook = any("__getattr__" in each.members for each in facts)
        return not facts or has_hook or not all(is_own(project, each) for each in stars)
    has_hook = any(hook in each.facts.members for each in readable_ancestors(project, symbol) for hook in _HOOKS)
    return has_hook or untraced_base(project, symbol) is not None


def shapes_itself(project: Project, cls: PyClass) -> bool:
    """Whether a decorator, a metaclass or a method of the class or of an ancestor may add attributes to it."""
    classes = readable_ancestors(project, cls)
    return any(each.facts.open_because or machinery(project, each).adds_attributes for each in classes)


def source_files(project: Project, symbol: PyClass | PyModule) -> set[str]:
    """The files of a module, or those that define a class and its ancestors."""
    if isinstance(symbol, PyModule):
        return set(symbol.files)
    return {each.location.path for each in readable_ancestors(project, symbol)}
