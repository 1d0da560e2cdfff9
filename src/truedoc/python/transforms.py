"""What `dataclass_transform` (PEP 681) declares of the classes that a decorator, base class or metaclass makes."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import NamedTuple

from truedoc.python.decorators import decorator_name
from truedoc.python.facts.model import Call
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, Symbol
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression, unparsed

_STANDARD_OPTIONS = frozenset({"init", "default", "default_factory", "factory", "kw_only", "alias"})


class Transform(NamedTuple):
    """The arguments of one `@dataclass_transform(...)`."""

    is_keyword_only: bool
    """Whether fields are, where neither they nor their class say."""
    specifiers: tuple[Symbol, ...]
    """What may be called in a field's place, as `dataclasses.field` is."""

    def settings(self, written: Mapping[str, str]) -> Call:
        """The `@dataclass(...)` that it amounts to, given the keywords of the decorator or of the `class` line."""
        return Call("dataclass", (), {"kw_only": str(self.is_keyword_only), **written})


def declared_transform(project: Project, maker: Symbol) -> Transform | None:
    """What the `@dataclass_transform` on this very function or class says. It may stand on any overload."""
    if not isinstance(maker, (PyFunction, PyClass)):
        return None
    definitions = (maker.facts, *(maker.overloads if isinstance(maker, PyFunction) else ()))
    for marker in (each for definition in definitions for each in definition.decorators):
        if decorator_name(project, maker.module, marker) == "typing.dataclass_transform":
            listed = parse_expression(marker.keywords.get("field_specifiers", "()"))
            names = [unparsed(each) for each in listed.elts] if isinstance(listed, (ast.Tuple, ast.List)) else []
            specifiers = tuple(global_symbol(project, maker.module, name) for name in names)
            return Transform(marker.keywords.get("kw_only_default") == "True", specifiers)
    return None


def specifier_options(project: Project, specifier: Symbol, call: Call) -> dict[str, str]:
    """The options of a field, from the call of a transform's own specifier. `**` marks that they aren't all known."""
    function = own_member(project, specifier, "__init__") if isinstance(specifier, PyClass) else specifier
    if not isinstance(function, PyFunction) or _overloads_set_options(function):
        return {"**": ""}
    parameters = function.facts.parameters
    by_position = [each.name for each in parameters if each.kind.startswith("positional") and each.name != "self"]
    given = dict(zip(by_position, call.arguments, strict=False)) | call.keywords
    # `def computed(*, init: bool = False)` keeps its fields out of the constructor without being told to.
    implied = {each.name: each.default for each in parameters if each.name in ("init", "kw_only")}
    options = {name: value for name, value in implied.items() if value in ("True", "False")} | given
    # An option of the library's own, such as `nullable=True`, may well give the field a value.
    if not _STANDARD_OPTIONS.issuperset(given) or len(call.arguments) > len(by_position):
        options.setdefault("factory", "...")
    return {name: value for name, value in options.items() if (name, value) != ("alias", "None")}


def _overloads_set_options(specifier: PyFunction) -> bool:
    """Whether `init` or `kw_only` depends on which overload a call picks."""
    parameters = [each for overload in specifier.overloads for each in overload.parameters]
    return any(len({each.default for each in parameters if each.name == name}) > 1 for name in ("init", "kw_only"))
