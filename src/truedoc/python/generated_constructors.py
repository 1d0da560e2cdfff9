"""The constructors that dataclasses, attrs, pydantic, named tuples and typed dicts generate from fields."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.binding import Signature, Signatures, Slot
from truedoc.python.class_fields import fields, pydantic_settings
from truedoc.python.classes import (
    Ancestor,
    ancestors,
    field_decorator,
    flavour,
    machinery,
    readable_ancestors,
    transform_of,
    untraced_base,
)
from truedoc.python.facts.model import Variable
from truedoc.python.field_declarations import Field
from truedoc.python.names import own_member
from truedoc.python.slots import field_slots, optional
from truedoc.python.symbols import PyClass, PyFunction, library_name
from truedoc.queries.project import Project


def constructor_of_fields(project: Project, cls: PyClass) -> Signatures:
    """The signature that a class's fields make. `Unknown` where a base may add some, or a keyword isn't evident."""
    kind = flavour(project, cls)
    # Only a base that is itself a dataclass adds fields, and a mixin is there for its methods.
    if reason := untraced_base(project, cls, but_mixins=kind in ("dataclass", "attrs")):
        return Unknown(reason)
    if computed := next(filter(has_computed_options, fields(project, cls)), None):
        return Unknown(f"the field `{computed.name}` has computed options")
    slots = field_slots(fields(project, cls))
    if kind == "typeddict":
        # It is called as `dict` is, so a mapping may supply any of its keys.
        slots = [Slot("mapping", "var-positional", cls.location), *optional(slots)]
    order = ancestors(project, cls)
    if kind == "dataclass":
        slots = with_inherited_defaults(project, slots, order)
    signature = Signature(cls.qualname, tuple(slots), cls.location, refused=refused_names(fields(project, cls)))
    return as_transform_declares(project, signature, order) if transform_of(project, cls) else Found((signature,))


def refused_names(declared: Iterable[Field]) -> tuple[str, ...]:
    """The fields that the constructor takes under another name, or not at all."""
    return tuple(each.name for each in declared if each.name not in each.keywords)


def with_inherited_defaults(project: Project, slots: list[Slot], order: Iterable[Ancestor]) -> list[Slot]:
    """A dataclass's slots, where a field without a value finds its default on a base that is no dataclass."""
    plain = [each for each in order if isinstance(each, PyClass) and not field_decorator(project, each)]
    valued = {
        name
        for each in plain
        for name, bindings in each.facts.members.items()
        if not isinstance(bindings[-1], Variable) or bindings[-1].value is not None
    }
    return [slot._replace(is_required=False) if slot.name in valued else slot for slot in slots]


def as_transform_declares(project: Project, signature: Signature, order: Iterable[Ancestor]) -> Signatures:
    """The signature that a `dataclass_transform` declares. `Unknown` where a base's own `__init__` names parameters."""
    for base in order:
        written = own_member(project, base, "__init__") if isinstance(base, PyClass) else None
        if isinstance(base, PyClass) and written:
            parameters = written.facts.parameters[1:] if isinstance(written, PyFunction) else ()
            if not parameters or not all(each.is_variadic for each in parameters):
                return Unknown(f"its constructor may be that of `{base.qualname}`")
            return Found((signature._replace(open_to=f"`{base.qualname}.__init__` may take more than the fields"),))
    return Found((signature,))


def constructor_of_model(project: Project, cls: PyClass) -> Signatures:
    """The signature of a pydantic model, whose settings decide what becomes of an unknown keyword."""
    order = ancestors(project, cls)
    settings = pydantic_settings(project, cls)
    if "alias_generator" in settings or "fields" in settings or any(map(_rewrites_input, order)):
        return Unknown(f"`{cls.qualname}` may rename or rewrite its input")
    found = constructor_of_fields(project, cls)
    if isinstance(found, Unknown):
        return found
    slots = list(found.value[0].slots)
    # Settings are filled from the environment, and take options of their own that start with an underscore.
    is_settings = any(not isinstance(each, type) and library_name(each).endswith(".BaseSettings") for each in order)
    if is_settings or settings.get("extra") == "?":
        slots = optional(slots)
    if is_settings or settings.get("extra", "forbid") != "forbid":
        slots.append(Slot("extra", "var-keyword", cls.location))
    return Found((Signature(cls.qualname, tuple(slots), cls.location, drops_unknown="extra" not in settings),))


def why_constructor_is_changed(project: Project, cls: PyClass) -> str | None:
    """Why a decorator, metaclass or hook may give the class a constructor that isn't known."""
    for ancestor in readable_ancestors(project, cls):
        if reason := machinery(project, ancestor).changes_constructor:
            return reason
        if ancestor != cls and _hook_makes_constructor(project, ancestor, cls):
            return f"`{ancestor.qualname}` may change the constructors of its subclasses"
    return None


def _hook_makes_constructor(project: Project, base: PyClass, cls: PyClass) -> bool:
    """Whether the base's `__init_subclass__` may give the class another constructor than its source declares."""
    hook = own_member(project, base, "__init_subclass__")
    if not isinstance(hook, PyFunction) or transform_of(project, cls):
        return False
    if "cls.__init__" in hook.facts.changes:
        return True
    # Most hooks hand the class to a registry. One that hands it to `dataclass` has fields to make a constructor of.
    if "cls.*" not in hook.facts.changes or flavour(project, cls) != "plain":
        return False
    for each in ancestors(project, cls):
        if not isinstance(each, PyClass) or "__init__" in each.facts.members:
            break
        if any(getattr(bindings[-1], "annotation", None) for bindings in each.facts.members.values()):
            return True
    return False


def has_computed_options(field: Field) -> bool:
    """Whether the keyword that fills the field isn't evident."""
    alias = field.options.get("validation_alias") or field.options.get("alias")
    return "**" in field.options or bool(alias and not alias.startswith(('"', "'", "AliasChoices(")))


def _rewrites_input(cls: Ancestor) -> bool:
    """Whether it has a validator that sees the arguments before the fields do."""
    methods = cls.facts.methods if isinstance(cls, PyClass) else []
    return any(
        decorator.callee.endswith(("model_validator", "root_validator"))
        and (decorator.keywords.get("mode", "'after'").strip("\"'") != "after" or "pre" in decorator.keywords)
        for each in methods
        for decorator in each.decorators
    )
