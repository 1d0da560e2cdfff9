"""The constructors that are generated from the fields of a page's class, and of its bases in the project."""

from __future__ import annotations

import ast
from collections.abc import Callable

from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.page_classes import lineage
from truedoc.examples.values import PageClass, Value, as_symbol
from truedoc.python.binding import Signature, Signatures
from truedoc.python.callables import signatures
from truedoc.python.class_fields import class_bodies, specified_options
from truedoc.python.classes import Flavour, ancestors, flavour, inherited_transform, untraced_base
from truedoc.python.facts.model import Call, Variable
from truedoc.python.field_declarations import ClassBody, Declaration, declared_fields
from truedoc.python.generated_constructors import (
    as_transform_declares,
    has_computed_options,
    refused_names,
    why_constructor_is_changed,
    with_inherited_defaults,
)
from truedoc.python.slots import field_slots, optional
from truedoc.python.symbols import UNTYPED, External, PyClass, library_name
from truedoc.python.transforms import Transform, declared_transform
from truedoc.queries.project import Project
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import last_name, unparsed

Resolver = Callable[[ast.expr], Value]
"""Says what a name or a chain of attributes means on the page."""

_SCALARS = frozenset({"int", "str", "float", "bool", "bytes"})
_SIGNS_OF_REWRITING = ("Config", "config", "alias", "model_validator", "root_validator", "Annotated")
_FIELD = External("dataclasses.field")
_KNOWN = ("attrs.", "pydantic.")
"""What these libraries do differs from what their marks declare."""
_CHARACTERS_AFTER = 200
_LINES_AFTER = 2
"""A loose `...` at the end of a class's body is no part of its node, so these lines are looked at too."""


def dataclass_settings(project: Project, cls: PageClass, resolve: Resolver) -> tuple[Call, Transform | None] | None:
    """The `@dataclass(...)` that the class has, or that a `dataclass_transform` amounts to, if either."""
    decorators = cls.node.decorator_list
    if len(decorators) > 1:
        return None
    bases = [each for each in lineage(cls) if isinstance(each, PyClass) and flavour(project, each) != "pydantic"]
    inherited = next(filter(None, (inherited_transform(project, ancestors(project, each)) for each in bases)), None)
    if not decorators:
        return (inherited.settings(_keywords(cls.node.keywords)), inherited) if inherited else None
    named = decorators[0].func if isinstance(decorators[0], ast.Call) else decorators[0]
    written = _keywords(decorators[0].keywords if isinstance(decorators[0], ast.Call) else [])
    symbol = as_symbol(resolve(named))
    if symbol and library_name(symbol) == "dataclasses.dataclass" and not cls.node.keywords:
        return Call("dataclass", (), written), inherited
    if cls.is_dataclass:
        return Call("dataclass", (), {}), inherited
    transform = declared_transform(project, symbol) if symbol and not library_name(symbol).startswith(_KNOWN) else None
    return (transform.settings(written), transform) if transform and not cls.node.keywords else None


def of_dataclass(project: Project, cls: PageClass, resolve: Resolver) -> Signatures:
    """The constructor of a class that `dataclass_settings` knows."""
    unknown = Unknown(f"the constructor of `{cls.node.name}` isn't evident")
    order = lineage(cls)
    others = [each for each in order if not isinstance(each, PageClass)]
    base = others[0] if others else None
    if len(others) > 1 or not (base is None or (isinstance(base, PyClass) and _is_evident(project, base))):
        return unknown
    bodies = class_bodies(project, base) if base else []
    is_transformed = False
    for each in (one for one in reversed(order) if isinstance(one, PageClass)):
        settings = dataclass_settings(project, each, resolve)
        if reason := _why_partial(each, is_dataclass=settings is not None):
            return Unknown(reason)
        if settings:
            decorator, transform = settings
            if "**" in decorator.keywords or decorator.keywords.get("init", "True") != "True":
                return unknown
            is_transformed |= transform is not None
            bodies.append(ClassBody(_declarations(project, each, resolve, transform), decorator=decorator))
    declared = declared_fields(bodies, "dataclass")
    if computed := next(filter(has_computed_options, declared), None):
        return Unknown(f"the field `{computed.name}` has computed options")
    above = ancestors(project, base) if base else ()
    slots = with_inherited_defaults(project, field_slots(declared), above)
    signature = Signature(cls.node.name, tuple(slots), cls.location, refused=refused_names(declared))
    return as_transform_declares(project, signature, above) if is_transformed else Found((signature,))


def _is_evident(project: Project, base: PyClass) -> bool:
    is_changed = untraced_base(project, base) or why_constructor_is_changed(project, base)
    return flavour(project, base) in ("plain", "dataclass") and not is_changed


def _why_partial(cls: PageClass, *, is_dataclass: bool) -> str | None:
    """Why the class may have more fields than the page shows."""
    is_marked = cls.node.keywords or (cls.node.decorator_list and not cls.is_dataclass)
    if not is_dataclass or not is_marked:
        return cls.open_because
    # It is open for its decorator or keywords, which are understood here, so nothing has looked for an elision yet.
    text = cls.snippet.text_of(cls.node)
    after = "".join(text.source.text[text.end : text.end + _CHARACTERS_AFTER].split("\n")[: _LINES_AFTER + 1])
    is_cut = cls.snippet.is_abridged(cls.node) or "..." in after or "…" in after or cls.snippet.piece.origin == "diff"
    return f"the page shows only a part of `{cls.node.name}`" if is_cut else None


def _declarations(
    project: Project, cls: PageClass, resolve: Resolver, transform: Transform | None
) -> tuple[Declaration, ...]:
    declarations = []
    for variable, value in _variables(cls):
        options = None
        if isinstance(value, ast.Call):
            callee = as_symbol(resolve(value.func)) or UNTYPED
            is_field = last_name(value) == "field" and not (transform and callee in transform.specifiers)
            call = Call(last_name(value), tuple(map(unparsed, value.args)), _keywords(value.keywords))
            options = specified_options(project, _FIELD if is_field else callee, call, transform)
            if options is None and {"init", "kw_only", "**"} & call.keywords.keys():
                options = {"**": ""}
        declarations.append(Declaration(variable, options))
    return tuple(declarations)


def of_model(project: Project, cls: PageClass, base: PyClass | None) -> Signatures:
    """The constructor of a pydantic model. `base` is the project's model that it derives from, if any."""
    shown = [each for each in lineage(cls) if isinstance(each, PageClass)]
    if any(word in each.snippet.text_of(each.node).text for each in shown for word in _SIGNS_OF_REWRITING):
        return Unknown(f"`{cls.node.name}` may rename or rewrite its input")
    found = of_plain_fields(cls, shown, "pydantic")
    inherited = signatures(project, base) if base else Found((Signature("", (), cls.location, drops_unknown=True),))
    if isinstance(found, Unknown) or isinstance(inherited, Unknown):
        return Unknown(f"the constructor of `{cls.node.name}` isn't evident")
    # An alias for an annotation can carry a default, and before version 2 so did `Optional`.
    own = [each._replace(is_required=each.is_required and each.annotation in _SCALARS) for each in found.value[0].slots]
    above = inherited.value[0]
    if above.takes("var-keyword"):
        own = optional(own)
    # A plain assignment gives an inherited field a default.
    names = {name for each in shown for name in each.members}
    kept = [each for each in above.slots if all(each.name != one.name for one in own)]
    slots = [*own, *(each._replace(is_required=each.is_required and each.name not in names) for each in kept)]
    return Found((above._replace(slots=tuple(slots), location=cls.location),))


def of_plain_fields(cls: PageClass, classes: list[PageClass], kind: Flavour) -> Signatures:
    """The constructor of a model or named tuple. `classes` are those of its lineage on the page, nearest first."""
    bodies = []
    for each in reversed(classes):
        if each.open_because:
            return Unknown(each.open_because)
        variables = _variables(each)
        if any(isinstance(value, ast.Call) and "**" in _keywords(value.keywords) for _, value in variables):
            return Unknown(f"the fields of `{cls.node.name}` have computed options")
        bodies.append(ClassBody(tuple(Declaration(variable) for variable, _ in variables)))
    return Found((Signature(cls.node.name, tuple(field_slots(declared_fields(bodies, kind))), cls.location),))


def _variables(cls: PageClass) -> list[tuple[Variable, ast.expr | None]]:
    """The annotated variables of the class's body, each with its value."""
    snippet, found = cls.snippet, []
    for each in cls.node.body:
        if isinstance(each, ast.AnnAssign) and isinstance(each.target, ast.Name):
            annotation, value = text_of(snippet, each.annotation), text_of(snippet, each.value)
            found.append((Variable(each.target.id, snippet.location(each.target), annotation, value), each.value))
    return found


def _keywords(keywords: list[ast.keyword]) -> dict[str, str]:
    return {each.arg or "**": unparsed(each.value) for each in keywords}


def text_of(snippet: PythonSnippet, node: ast.expr | None) -> str | None:
    return None if node is None else snippet.text_of(node).text
