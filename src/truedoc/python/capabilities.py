"""What a value surely can't do: be awaited, called, entered or indexed, hold a key, or take so many type arguments."""

from __future__ import annotations

import ast
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from truedoc.python import stdlib
from truedoc.python.attributes import class_names, lacks_special
from truedoc.python.builtin_types import CONCRETE, has_member
from truedoc.python.classes import (
    ancestors,
    family,
    flavour,
    is_understood,
    machinery,
    readable_ancestors,
    untraced_base,
)
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.modules import readable_module
from truedoc.python.survey import builtin_subclasses, subclasses
from truedoc.python.symbols import Builtin, BuiltinMethod, Instance, PyClass, PyFunction, PyModule, Symbol, is_in_stub
from truedoc.python.type_arguments import class_variables
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import last_name, parse_expression
from truedoc.text.regex import regex

_PLAIN_PARAMETERS = regex(r"\s*class \w+\[[\w\s,:.|\"']{1,400}\]\s*[(:]")
"""Type parameters of which none has a default or is variadic."""


def lacks(project: Project, value: Symbol, method: str) -> bool:
    """Whether the value's class surely has no such special method."""
    match value:
        case Builtin():
            return _builtin_lacks(project, value, method)
        case Instance():
            is_class = type in ancestors(project, value.cls)
            # Stubs of compiled classes tend to leave out the protocols that they fill by slots.
            is_stubbed = is_in_stub(value.cls)
            return not is_class and not is_stubbed and lacks_special(project, value, method)
        case PyFunction():
            return method != "__call__" and decoration(project, value).kind != "property"
        case BuiltinMethod():
            return method != "__call__" and _is_method(value)
        case PyClass():
            is_asked_of_instances = method in ("__enter__", "__aenter__", "__await__")
            return is_asked_of_instances and _has_plain_metaclass(project, value)
        case PyModule():
            return method == "__call__" and _is_only_a_module(project, value)
    return False


def _is_method(member: BuiltinMethod) -> bool:
    """Whether it is no data attribute, such as `real`. One that only some versions have isn't known to be either."""
    cls = member.receiver.cls
    return not stdlib.varies(cls, member.name) and callable(getattr(cls, member.name, None))


def _builtin_lacks(project: Project, value: Builtin, method: str) -> bool:
    if has_member(value.cls, method):
        return False
    if value.is_exact:
        # What `@contextmanager` gives is a decorator too.
        return method != "__call__" or value.cls not in (AbstractContextManager, AbstractAsyncContextManager)
    # What is annotated as a `float` is often an array.
    if value.cls not in CONCRETE or (value.cls is float and method in ("__iter__", "__getitem__")):
        return False
    return all(lacks_special(project, Instance(each), method) for each in builtin_subclasses(project, value.cls))


def _has_plain_metaclass(project: Project, cls: PyClass) -> bool:
    return all(
        isinstance(each, type) or (isinstance(each, PyClass) and not any(machinery(project, each)))
        for each in ancestors(project, cls)
    )


def _is_only_a_module(project: Project, module: PyModule) -> bool:
    """Whether the module neither makes itself callable, nor shares its name with something else of its package."""
    sources = [project.source(path) for path in module.files]
    if not sources or any(each is None or "sys.modules" in each.text or "__call__" in each.text for each in sources):
        return False
    package, _, name = module.name.rpartition(".")
    parent = readable_module(project, package) if package else None
    for path in parent.files if parent else ():
        facts = module_skeleton(project, path).facts
        source = project.source(path)
        if facts.stars or facts.open_because or "__getattr__" in facts.members or source is None:
            return False
        if name in facts.members and f"{name} import" in source.text:
            return False
    return True


def lacks_key(project: Project, cls: PyClass, key: str) -> tuple[str, ...] | None:
    """The keys that a typed dict declares, where this one is surely not among them."""
    if flavour(project, cls) != "typeddict":
        return None
    relatives = [*ancestors(project, cls), *(subclasses(project, cls) or ())]
    own = [each for each in relatives if isinstance(each, PyClass)]
    if any(not isinstance(each, (PyClass, type)) and not is_understood(each) for each in relatives):
        return None
    if any(key in each.facts.members or "extra_items" in each.facts.keywords for each in own):
        return None
    return tuple(name for name in class_names(project, cls) if not has_member(dict, name)) or None


def takes_type_arguments(project: Project, cls: PyClass) -> range | None:
    """How many type arguments a generic class takes. None where that isn't certain."""
    variables = class_variables(project, cls)
    if not variables or any(each.is_variadic for each in variables) or is_in_stub(cls):
        return None
    if not _lists_its_parameters(project, cls):
        return None
    if untraced_base(project, cls) or not is_plainly_generic(project, cls):
        return None
    return range(sum(not each.has_default for each in variables), len(variables) + 1)


def is_plainly_generic(project: Project, cls: PyClass) -> bool:
    """Whether no hook of the class decides what `cls[...]` gives."""
    own = family(project, cls)
    return not any("__class_getitem__" in each.facts.members or _metaclass_may_index(project, each) for each in own)


def _lists_its_parameters(project: Project, cls: PyClass) -> bool:
    """Whether the class lists all its type parameters itself, in plain brackets or in `Generic[...]`."""
    if cls.facts.type_parameters:
        return bool(_PLAIN_PARAMETERS.match(definition_text(project, cls.location)))
    bases = [parse_expression(text) for text in cls.facts.bases]
    return any(isinstance(each, ast.Subscript) and last_name(each.value) in ("Generic", "Protocol") for each in bases)


def _metaclass_may_index(project: Project, cls: PyClass) -> bool:
    made = machinery(project, cls)
    if made.metaclass is None:
        return "metaclass" in cls.facts.keywords and made.adds_attributes is not None
    return any("__getitem__" in each.facts.members for each in readable_ancestors(project, made.metaclass))
