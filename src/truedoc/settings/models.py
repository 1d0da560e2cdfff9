"""Turns a pydantic, dataclass, attrs or TypedDict model into a shape."""

from __future__ import annotations

import re
from typing import Any, Literal

from truedoc.python.class_fields import fields, pydantic_settings
from truedoc.python.classes import ancestors, flavour, is_understood, readable_ancestors
from truedoc.python.deprecations import field_notice
from truedoc.python.facts.model import Function, Variable
from truedoc.python.field_declarations import Field
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import External, Opaque, PyClass, PyModule, PyVariable
from truedoc.python.type_hints import literal_values
from truedoc.queries.project import Project, stored_query
from truedoc.settings.model import Key, Shape
from truedoc.syntax.python.literals import COMPUTED, literal, written_value
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

_CONFIG = regex(r"conf(?:ig|$|\W)|cfg|setting|option|preference|arguments$", re.IGNORECASE)
_CLASS_NAME = regex(r"(?<![\w.])(?:[a-z_]\w*\.)*_?[A-Z]\w*")
_TYPING = frozenset(
    {"Optional", "Union", "List", "Annotated", "Sequence", "Set", "Tuple", "None", "Required", "NotRequired", "Field"}
)
_MAPPING = regex(r"\b(?:[Dd]ict|(?:Mutable)?Mapping)\b")
_QUOTED = regex(r"[\"']([\w-]+)[\"']")
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
_REWRITES_INPUT = regex(r"before|wrap|plain|True")
EACH = "*"
"""Prefixes a model's id to name a mapping whose values are such models."""


def model_id(cls: PyClass) -> str:
    return f"{cls.location.path}:{cls.qualname}"


@stored_query
def model_shape(project: Project, shape_id: str) -> Shape | None:
    """The keys of the model that an id names. None where it names no model with fields."""
    path, _, qualname = shape_id.removeprefix(EACH).rpartition(":")
    module = module_at(project, path) if project.kind(path) == "file" else None
    cls = global_symbol(project, module, qualname) if module else None
    if not isinstance(cls, PyClass) or flavour(project, cls) in ("plain", "enum", "namedtuple"):
        return None
    if shape_id.startswith(EACH):
        return Shape(
            shape_id,
            cls.qualname,
            "model",
            cls.location,
            keys={},
            others="welcome",
            values=(shape_id.removeprefix(EACH),),
        )
    lineage = ancestors(project, cls)
    settings = pydantic_settings(project, cls) if flavour(project, cls) == "pydantic" else {}
    rewritten = _rewritten_fields(readable_ancestors(project, cls))
    keys: dict[str, Key] = {}
    for field in fields(project, cls):
        key = _key(project, cls, field, is_validated=rewritten.isdisjoint((field.name, "*")))
        aliases = _aliases(field, are_generated="alias_generator" in settings)
        keys |= {name: key._replace(name=name) for name in (*(field.keywords or [field.name]), *aliases)}
    others: Literal["rejected", "ignored", "welcome"] = "rejected" if settings.get("extra") == "forbid" else "ignored"
    has_unknown_base = any(isinstance(each, (External, Opaque)) and not is_understood(each) for each in lineage)
    if has_unknown_base or settings.get("extra") in ("allow", "?"):
        others = "welcome"
    names = [each.qualname if isinstance(each, PyClass) else getattr(each, "name", "") for each in lineage]
    is_config = any(map(_CONFIG.search, (*names, path.rpartition("/")[2])))
    shape = Shape(shape_id, cls.qualname, "model", cls.location, keys, others, is_config=is_config)
    return shape._replace(keeps_others=flavour(project, cls) == "typeddict") if keys else None


def _aliases(field: Field, *, are_generated: bool) -> list[str]:
    """The other names of a field. A generator isn't run, so it is taken to give each of the usual cases."""
    aliases = [name for option, text in field.options.items() if "alias" in option for name in _QUOTED.findall(text)]
    if are_generated:
        first, *rest = words_of(field.name) or [""]
        tail = "".join(map(str.capitalize, rest))
        aliases += [first + tail, first.capitalize() + tail, field.name.upper()]
    return aliases


def _rewritten_fields(lineage: list[PyClass]) -> set[str]:
    """The fields whose input the class may convert before it is checked; `*` for all."""
    names: set[str] = set()
    methods = [b for cls in lineage for each in cls.facts.members.values() for b in each if isinstance(b, Function)]
    for method in methods:
        if method.name in ("__post_init__", "__attrs_post_init__"):
            names.add("*")
        for decorator in method.decorators:
            if "validator" in decorator.callee and _REWRITES_INPUT.search(" ".join(decorator.keywords.values())):
                names.update(_QUOTED.findall(" ".join(decorator.arguments)) or "*")
    return names


def _key(project: Project, cls: PyClass, field: Field, *, is_validated: bool) -> Key:
    module, annotation = field.module or cls.module, field.annotation or ""
    named = _classes_in(project, module, annotation)
    prefix = EACH if _MAPPING.search(annotation) else ""
    holds = tuple(prefix + model_id(each) for each in named if flavour(project, each) not in ("plain", "enum"))
    if prefix and not re.search(r"(?:ict|Mapping)\[\w+, *[\"']?[\w.]*[A-Z]\w*[\"']?\]", annotation.replace("Any", "")):
        holds = ()
    return Key(
        field.name,
        field.location,
        () if field.is_required else (_default(project, module, field.default),),
        field_notice(field),
        holds,
        _scalars(project, cls, field, named) if is_validated and "Validator" not in annotation else True,
    )


def _classes_in(project: Project, module: PyModule, annotation: str, depth: int = 0) -> list[PyClass]:
    found: list[PyClass] = []
    for name in _CLASS_NAME.findall(annotation) if "Literal" not in annotation else ():
        symbol = None if name in _TYPING else global_symbol(project, module, name)
        if isinstance(symbol, PyClass):
            found.append(symbol)
        elif isinstance(symbol, PyVariable) and depth < 2:
            found += _classes_in(project, symbol.module, symbol.facts.value or "", depth + 1)
    return found


def _default(project: Project, module: PyModule, text: str | None) -> str:
    """A field's default as a literal, also where it is written as a constant or an enum's string member."""
    if text and re.fullmatch(r"(?:\w+\.)*[A-Z]\w*(?:\.\w+)?", text) and text not in ("True", "False", "None"):
        symbol = global_symbol(project, module, text)
        if isinstance(symbol, PyVariable) and len(symbol.assignments) == 1:
            value = literal(symbol.facts.value)
            return value if symbol.owner is None or value.startswith("'") else COMPUTED
    return literal(text)


def _scalars(project: Project, cls: PyClass, field: Field, named: list[PyClass]) -> Any:
    """A JSON Schema of a field's choices and bounds. Models convert types too freely for those to prove anything."""
    annotation = field.annotation or ""
    choices = literal_values(project, field.module or cls.module, annotation)
    # Loaders other than pydantic often go by a member's name.
    if (
        len(named) == 1
        and flavour(project, cls) == "pydantic"
        and re.fullmatch(r"(?:Optional\[)?[\w.]+\]?(?: \| None)?", annotation)
    ):
        choices = choices or _enum_values(project, named[0])
    if choices and all(each is None or isinstance(each, (str, int)) for each in choices):
        return {"enum": list(choices)}
    bounds = {
        keyword: written_value(field.options[option]) for option, keyword in _BOUNDS.items() if option in field.options
    }
    return {keyword: value for keyword, value in bounds.items() if type(value) in (int, float)} or True


def _enum_values(project: Project, cls: PyClass) -> tuple[object, ...] | None:
    if flavour(project, cls) != "enum" or "_missing_" in cls.facts.members:
        return None
    members = {name: each[-1] for name, each in cls.facts.members.items()}
    values = {name: literal(each.value) for name, each in members.items() if isinstance(each, Variable)}
    if not all(value.startswith("'") for value in values.values()):
        return None
    return tuple(value[1:-1] for value in values.values())
