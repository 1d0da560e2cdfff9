"""The signatures of the functions and classes that a page defines."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.inventory import last_name
from truedoc.examples.page_classes import lineage
from truedoc.examples.values import PageClass, PageFunction, PageMethod, Value
from truedoc.python.binding import Signature, Slot
from truedoc.python.callables import Signatures, signatures
from truedoc.python.classes import flavour
from truedoc.python.facts.model import ParameterKind
from truedoc.python.symbols import External, PyClass, full_name, library_name
from truedoc.queries.project import Project
from truedoc.snippets.python.shorthand import PLACEHOLDER


def page_signatures(project: Project, callee: Value) -> Signatures:
    match callee:
        case PageFunction():
            return _of_function(callee, is_bound=False)
        case PageMethod():
            return _of_function(callee.function, is_bound=True)
        case PageClass():
            found = _of_class(project, callee)
            if isinstance(found, Found):
                return Found(tuple(each._replace(name=callee.node.name) for each in found.value))
            return found
    return Unknown("its signature isn't known")


def _of_function(function: PageFunction, *, is_bound: bool) -> Signatures:
    node, snippet = function.node, function.snippet
    header = snippet.code.source.text[snippet.text_of(node).start : snippet.text_of(node.body[0]).start]
    if "..." in header or "…" in header or PLACEHOLDER in snippet.text_of(node).text.partition(":\n")[0]:
        return Unknown(f"the page abridges the parameters of `{node.name}`")

    def slot(parameter: ast.arg, kind: ParameterKind, is_required: bool) -> Slot:
        return Slot(parameter.arg, kind, is_required, None, None, snippet.name_location(parameter), None)

    written = node.args
    by_position = [*written.posonlyargs, *written.args]
    required = len(by_position) - len(written.defaults)
    slots = [
        slot(each, "positional-only" if index < len(written.posonlyargs) else "positional", index < required)
        for index, each in enumerate(by_position)
    ][is_bound:]
    slots += [slot(written.vararg, "var-positional", False)] if written.vararg else []
    for each, default in zip(written.kwonlyargs, written.kw_defaults, strict=True):
        slots.append(slot(each, "keyword-only", default is None))
    slots += [slot(written.kwarg, "var-keyword", False)] if written.kwarg else []
    return Found((Signature(node.name, tuple(slots), function.location),))


def _of_class(project: Project, cls: PageClass) -> Signatures:
    order = lineage(cls)
    unknown = Unknown(f"the constructor of `{cls.node.name}` isn't evident")
    shown = [each for each in order if isinstance(each, PageClass)]
    others = [each for each in order if not isinstance(each, PageClass)]
    if any("__new__" in each.members or each.node.keywords for each in shown):
        return unknown
    for each in order:
        if not isinstance(each, PageClass):
            break
        if isinstance(method := each.members.get("__init__"), PageFunction):
            is_redecorated = each.node.decorator_list and not each.is_dataclass
            return unknown if is_redecorated else _of_function(method, is_bound=True)
        if each.open_because or "__init__" in each.members:
            return Unknown(each.open_because or unknown.reason)
        if each.is_dataclass:
            return unknown if others else _of_fields(cls, [one for one in shown if one.is_dataclass], "positional")
    base = others[0] if len(others) == 1 else None
    if not isinstance(base, (PyClass, External)) or order[-1] != base:
        return unknown
    if library_name(base) == "typing.NamedTuple" and len(shown) == 1:
        return _of_fields(cls, shown, "positional")
    if library_name(base) == "pydantic.BaseModel" and ".v1" not in full_name(base):
        return _of_model(cls, shown)
    is_plain = isinstance(base, PyClass) and flavour(project, base) == "plain"
    found = signatures(project, base) if is_plain else unknown
    # A page often leaves out the constructor of its class, so a base that takes nothing proves nothing.
    return found if isinstance(found, Found) and found.value[0].slots else unknown


def _of_model(cls: PageClass, shown: list[PageClass]) -> Signatures:
    for each in shown:
        written = each.snippet.text_of(each.node).text
        if any(word in written for word in ("onfig", "alias", "model_validator", "root_validator", "Annotated")):
            return Unknown(f"`{cls.node.name}` may rename or rewrite its input")
    found = _of_fields(cls, shown, "keyword-only")
    if isinstance(found, Unknown):
        return found
    # An alias for an annotation can carry a default, and before version 2 so did `Optional`.
    slots = tuple(
        each._replace(is_required=each.is_required and each.annotation in _SCALARS) for each in found.value[0].slots
    )
    return Found((found.value[0]._replace(slots=slots, drops_unknown=True),))


_SCALARS = frozenset({"int", "str", "float", "bool", "bytes"})


def _of_fields(cls: PageClass, classes: list[PageClass], kind: ParameterKind) -> Signatures:
    slots: dict[str, Slot] = {}
    for each in reversed(classes):
        if each.open_because or "kw_only" in each.snippet.text_of(each.node).text.lower():
            return Unknown(each.open_because or f"the fields of `{cls.node.name}` have options")
        for statement in each.node.body:
            if not isinstance(statement, ast.AnnAssign) or not isinstance(statement.target, ast.Name):
                continue
            name, annotation, value = (
                statement.target.id,
                each.snippet.text_of(statement.annotation).text,
                statement.value,
            )
            options = {one.arg for one in value.keywords} if isinstance(value, ast.Call) else set()
            if options & {"init", "alias", "validation_alias", None} or "Annotated" in annotation:
                return Unknown(f"the field `{name}` has options")
            if "ClassVar" not in annotation and not (kind == "keyword-only" and name.startswith("_")):
                is_bare_field = isinstance(value, ast.Call) and last_name(value) == "field" and not value.args
                has_default = bool(options & {"default", "default_factory"}) if is_bare_field else value is not None
                is_required = not has_default and (name not in slots or slots[name].is_required)
                location = each.snippet.location(statement.target)
                slots[name] = Slot(name, kind, is_required, None, annotation, location, None)
    return Found((Signature(cls.node.name, tuple(slots.values()), cls.location),))
