"""The parameters that the docs of a function or class may fairly list.

That is more than a call may pass. Docs describe a definition as it is written, with its `**kwargs` and not the keywords
that those stand for, so `signatures` is asked only for a constructor that is inherited or generated.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from truedoc.evidence.lookup import Found, Missing, Namespace
from truedoc.python.attributes import class_names
from truedoc.python.binding import Slot
from truedoc.python.callables import signatures
from truedoc.python.class_fields import fields
from truedoc.python.classes import flavour, machinery
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.deprecations import deprecations
from truedoc.python.facts.model import Call, Class, Function, Variable
from truedoc.python.inference import resolve_in
from truedoc.python.names import global_symbol, own_member
from truedoc.python.slots import field_slots, optional, parameter_slots
from truedoc.python.survey import subclasses
from truedoc.python.symbols import PyClass, PyFunction, location_of
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.vocabulary.words import bare_code

_QUOTED_NAME = regex(r"""["']-{0,2}(\w[\w-]*)["']""")
_METHODS_OF_A_CALL = ("__init__", "__new__", "__init_subclass__", "__call__", "forward", "call")


class Accepted(NamedTuple):
    """The names that the docs of one callable may list as its parameters."""

    slots: dict[str, Slot]
    """The parameters that it declares."""
    tolerated: frozenset[str]
    """Other names that docs have a reason to list, such as the keys that it takes from `**kwargs`."""
    location: Location
    open_because: str | None = None
    """Why it may take still others."""
    is_decorated: bool = False
    """Only a decorator or a metaclass leaves it open."""

    def lacks(self, name: str, evidence: str, unlisted: list[str]) -> Missing:
        """The `Missing` for a listed name. Its candidates are the named parameters that the list leaves out."""
        named = tuple(each for each in unlisted if not self.slots[each].is_variadic)
        return Namespace(open_to=self.open_because, where=self.location).lacks(name, evidence, named)


def accepted_by(project: Project, symbol: PyClass | PyFunction) -> Accepted:
    return _of_class(project, symbol) if isinstance(symbol, PyClass) else _of_function(project, symbol)


def _of_function(project: Project, function: PyFunction) -> Accepted:
    facts, decorated = function.facts, decoration(project, function)
    slots = {slot.name: slot for slot in parameter_slots(facts.parameters, function.module)}
    siblings = _overloaded_forms(project, function)
    # A factory's docstring often describes what it returns.
    returned = [each for each in facts.inner if isinstance(each, Function) and each.name in facts.returned]
    # `__new__` is handed the same arguments as `__init__`.
    new = own_member(project, function.owner, "__new__") if function.owner and facts.name == "__init__" else None
    others = [*siblings, *returned, *([new.facts] if isinstance(new, PyFunction) else [])]
    tolerated = {parameter.name for each in others for parameter in each.parameters}
    tolerated.update(RECEIVERS, facts.kwargs.keys if facts.kwargs else ())
    tolerated.update(each.name for each in facts.type_parameters)
    tolerated.update(each.parameter for each in deprecations(project, function))
    tolerated.update(_named_by(facts.decorators))
    found = Accepted(slots, frozenset(tolerated), function.location)
    if facts.is_placeholder and not facts.parameters:
        return found._replace(open_because="it may only hold a docstring for others")
    if star := next((each for each in facts.parameters if each.is_variadic), None):
        return found._replace(open_because=f"`{star.name}` may take it")
    if decorated.kind == "property":
        return found._replace(open_because="it may be a parameter of what the property gives")
    if decorated.obscured_by:
        return found._replace(open_because=f"`@{decorated.obscured_by}` may add it", is_decorated=True)
    if wrapper := _why_wrapped(project, function):
        return found._replace(open_because=wrapper, is_decorated=True)
    return found


def _named_by(decorators: Iterable[Call]) -> set[str]:
    """The names that decorators are given, as in `@renamed(amount="count")` and `@option("--dry-run")`."""
    names: set[str] = set()
    for each in decorators:
        names.update(each.keywords)
        for argument in (*each.arguments, *each.keywords.values()):
            names.update(name.replace("-", "_") for name in _QUOTED_NAME.findall(argument))
    return names


def why_overridden(project: Project, symbol: PyClass | PyFunction, name: str) -> str | None:
    """Why the default that callers get for this parameter may not be the one in this definition."""
    function = function_of(project, symbol)
    if function is None:
        return None
    decorator = decoration(project, function).obscured_by
    if decorator and (name in _named_by(function.facts.decorators) or _decorator_spells(project, function, name)):
        return f"`@{decorator}` may give the default"
    binds_it = rf"partial(?:method)?\(\s*{re.escape(symbol.facts.name)},[^()]*\b{re.escape(name)}="
    if re.search(binds_it, bare_code(project, symbol.location.path)):
        return "a `partial` gives it another default"
    own = {each.default for each in function.facts.parameters if each.name == name}
    for other in implementations(project, symbol):
        if any(each.name == name and each.default not in own for each in other.facts.parameters):
            return f"`{other.qualname}` gives it another default"
    overloads = [
        each for sibling in _overloaded_forms(project, function) for each in sibling.parameters if each.name == name
    ]
    defaults = {each.default for each in overloads} - {None, "..."}
    return "its overloads have different defaults" if len(defaults) > 1 else None


def _decorator_spells(project: Project, function: PyFunction, name: str) -> bool:
    """Whether a decorator's own code has the name, as a wrapper that fills in the argument must."""
    decorators = (global_symbol(project, function.module, each.callee) for each in function.facts.decorators)
    return any(name in re.findall(r"\w+", definition_text(project, location_of(each))) for each in decorators)


def implementations(project: Project, symbol: PyClass | PyFunction) -> list[PyFunction]:
    """The overrides of a method without a body, or the constructors of an abstract class's subclasses."""
    cls = symbol if isinstance(symbol, PyClass) else symbol.owner
    name = "__init__" if isinstance(symbol, PyClass) else symbol.facts.name
    is_bodiless = isinstance(symbol, PyFunction) and symbol.facts.is_placeholder
    if cls is None or not (is_bodiless or (name == "__init__" and _is_abstract(cls.facts))):
        return []
    members = (own_member(project, each, name) for each in subclasses(project, cls) or ())
    return [each for each in members if isinstance(each, PyFunction)]


def factories(project: Project, cls: PyClass) -> list[PyFunction]:
    """Its public class methods, and the public functions of the class or its module that return a call of it."""
    methods = [own_member(project, cls, name) for name in cls.facts.members]
    defined = re.findall(r"(?m)^(?:async )?def (\w+)", bare_code(project, cls.location.path))
    functions = [global_symbol(project, cls.module, name) for name in defined]
    return [
        each
        for each in (*methods, *functions)
        if isinstance(each, PyFunction)
        and not each.facts.name.startswith("_")
        and (f"{cls.facts.name}()" in each.facts.returned or decoration(project, each).kind == "classmethod")
    ]


def function_of(project: Project, symbol: PyClass | PyFunction) -> PyFunction | None:
    """The function itself, or the constructor that a class defines."""
    found = own_member(project, symbol, "__init__") if isinstance(symbol, PyClass) else symbol
    return found if isinstance(found, PyFunction) else None


def why_supplied(project: Project, symbol: PyClass | PyFunction, slot: Slot) -> str | None:
    """Why a parameter may have a default although this definition gives it none."""
    if "default" in (slot.annotation or ""):
        return "its annotation may give the default"
    function = function_of(project, symbol)
    if function is None:
        return None
    if decorator := decoration(project, function).obscured_by:
        return f"`@{decorator}` may give the default"
    if wrapper := _why_wrapped(project, function):
        return wrapper
    siblings = _overloaded_forms(project, function)
    if any(each.name == slot.name and each.default for sibling in siblings for each in sibling.parameters):
        return "another overload has a default for it"
    return None


def _why_wrapped(project: Project, function: PyFunction) -> str | None:
    """What may stand between a call of a class and this function, if it is the constructor."""
    if function.owner is None or function.facts.name != "__init__":
        return None
    return machinery(project, function.owner).changes_constructor


def _overloaded_forms(project: Project, function: PyFunction) -> list[Function]:
    """The implementation and overloads of an overloaded function, which share one docstring."""
    answer = resolve_in(project, function.module, function.qualname)
    main = answer.value if isinstance(answer, Found) and isinstance(answer.value, PyFunction) else function
    return [main.facts, *main.overloads] if main.overloads else []


def _of_class(project: Project, cls: PyClass) -> Accepted:
    # Many authors list attributes, or the arguments of a call to an instance, among a class's parameters.
    methods = (own_member(project, cls, name) for name in _METHODS_OF_A_CALL)
    functions = [each for each in methods if isinstance(each, PyFunction)]
    tolerated = {parameter.name for each in functions for parameter in each.facts.parameters}
    tolerated.update(class_names(project, cls), _type_parameters(cls.facts))
    constructor = function_of(project, cls)
    if constructor and not cls.facts.decorators:
        own = _of_function(project, constructor)
        return own._replace(tolerated=own.tolerated | tolerated)
    found = signatures(project, cls)
    if not isinstance(found, Found):
        return Accepted(_declared_slots(project, cls), frozenset(tolerated), cls.location, found.reason)
    slots = {name: slot for each in found.value for slot in each.slots for name in (slot.name, *slot.aliases)}
    accepted = Accepted(slots, frozenset(tolerated), found.value[0].location)
    if any(slot.is_variadic for slot in slots.values()):
        return accepted._replace(open_because="its constructor may take any argument")
    if not slots or (flavour(project, cls) == "plain" and constructor is None and _is_abstract(cls.facts)):
        return accepted._replace(open_because="they may be the parameters of its subclasses")
    return accepted


def _declared_slots(project: Project, cls: PyClass) -> dict[str, Slot]:
    """What a class declares where a decorator or an unknown base has the last word on its constructor."""
    if constructor := function_of(project, cls):
        slots = parameter_slots(constructor.facts.parameters, cls.module)
    else:
        slots = field_slots(fields(project, cls)) or _annotated_slots(cls)
    return {slot.name: slot for slot in optional(slots)}


def _annotated_slots(cls: PyClass) -> list[Slot]:
    """The annotated names of its body, of which an unknown base or decorator may make a constructor."""
    variables = (each for bindings in cls.facts.members.values() for each in bindings if isinstance(each, Variable))
    return [
        Slot(each.name, "keyword-only", each.location, annotation=each.annotation, module=cls.module)
        for each in variables
        if each.annotation and "ClassVar" not in each.annotation
    ]


def _type_parameters(facts: Class) -> list[str]:
    of_bases = (name.strip(" ]") for base in facts.bases for name in base.partition("[")[2].split(","))
    return [*(each.name for each in facts.type_parameters), *of_bases]


def _is_abstract(facts: Class) -> bool:
    return any("ABC" in each or "Protocol" in each for each in (*facts.bases, *facts.keywords.values()))
