"""What users can give the code: parameters, options, config keys and environment variables, in one form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.commands.model import FLAG, Program
from truedoc.commands.programs import Target, program_of
from truedoc.packaging.packages import module_name
from truedoc.python.class_fields import fields
from truedoc.python.classes import flavour
from truedoc.python.facts.model import Class, Function
from truedoc.python.facts.modules import module_facts
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name
from truedoc.queries.project import Project, query
from truedoc.settings.model import ENVIRONMENT, Key, Shape
from truedoc.settings.packaged import packaged_shapes
from truedoc.settings.prefixed import prefixed_variables
from truedoc.settings.shapes import shapes_declared_in
from truedoc.settings.variable_reads import variables_read
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location
from truedoc.text.regex import regex

Kind = Literal["parameter", "option", "config key", "environment variable", "constant"]

_DOTTED_NAME = regex(r"[A-Za-z_][\w.]*")
_MOST_INDIRECTIONS = 4


class Input(NamedTuple):
    kind: Kind
    family: str
    """What declares it and its siblings, named alike in every revision: a definition, a command or a shape."""
    names: tuple[str, ...]
    """Every spelling, the main one first."""
    location: Location
    default: str | None = None
    """A Python literal, or the name of an enum's member that has none. None where it isn't known."""
    owner: str = ""
    """What readers call the family: `shop.Cart.add`, or `shop order`. Keys and variables have none."""
    is_deprecated: bool = False
    command: tuple[Target, tuple[str, ...]] | None = None
    """The program and subcommand of an option."""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def plain_name(self) -> str:
        """What prose calls it. For the constant `DEFAULT_SIZE`, that is its `SIZE`."""
        return self.names[-1] if self.kind == "constant" else self.name

    @property
    def title(self) -> str:
        """As a message calls it."""
        return f"the {self.kind} `{self.name}`" + (f" of `{self.owner}`" if self.owner else "")


@query
def inputs_in(project: Project, path: str) -> tuple[Input, ...]:
    """The parameters, keys and variables that a file declares."""
    if project.kind(path) != "file":
        return ()
    shapes = [shape for shape in shapes_declared_in(project, path) if shape.name != ENVIRONMENT]
    found = [each for shape in (shapes or packaged_shapes(project, path)) for each in _keys(shape, path)]
    if path.endswith(".py"):
        found += variables_in(project, path)
        found += _parameters_in(project, path) if module_name(project, path) else ()
    return tuple(found)


def variables_in(project: Project, path: str) -> list[Input]:
    of_classes = (key for key in prefixed_variables(project).keys.values() if key.location.path == path)
    keys = (*of_classes, *variables_read(project, path))
    return [_of_key("environment variable", ENVIRONMENT, key) for key in keys]


def options_of(project: Project, target: Target) -> Iterator[Input]:
    """The options of a program and of all its subcommands."""
    program = program_of(project, target)
    for path, command in program.root.walk() if isinstance(program, Program) else ():
        title = target.title(path)
        for option in command.options:
            if option.location is None or option.exits:
                continue
            names = tuple(sorted(option.names, key=lambda each: (each.startswith("--no-"), -len(each))))
            default = _known(option.default)
            # A switch is off unless it is given, however its library spells that.
            if option.arity == FLAG and default == "None":
                default = None
            is_deprecated = option.deprecated or command.deprecated
            family = " ".join((target.name, *path))
            yield Input("option", family, names, option.location, default, title, is_deprecated, (target, path))


def _keys(shape: Shape, path: str) -> list[Input]:
    keys = (key for key in shape.keys.values() if key.location.path == path)
    return [_of_key("config key", shape.id, key) for key in keys] if shape.is_config else []


def _of_key(kind: Kind, family: str, key: Key) -> Input:
    default = _known(key.defaults[0]) if len(key.defaults) == 1 else None
    return Input(kind, family, (key.name,), key.location, default, is_deprecated=key.deprecation is not None)


def _known(default: str | None) -> str | None:
    """The default, or None where it is computed."""
    return None if default == COMPUTED else default


def _parameters_in(project: Project, path: str) -> Iterator[Input]:
    module = module_at(project, path)
    for name in module_facts(project, path).members:
        symbol = global_symbol(project, module, name) if _is_defined_in(project, path, name) else None
        if isinstance(symbol, PyFunction):
            yield from _of_function(project, symbol, symbol)
        elif isinstance(symbol, PyClass):
            yield from _of_class(project, symbol)


def _is_defined_in(project: Project, path: str, name: str) -> bool:
    """Whether a top-level name has a definition of its own, so that no import need be followed."""
    return any(isinstance(each, (Class, Function)) for each in module_facts(project, path).members[name])


def _of_class(project: Project, cls: PyClass) -> Iterator[Input]:
    owner = full_name(cls)
    for field in fields(project, cls):
        if field.keywords and field.name in cls.facts.members and not field.name.startswith("_"):
            default = default_value(project, field.module or cls.module, cls, field.default)
            yield Input("parameter", owner, field.keywords, field.location, default, owner)
    for name in cls.facts.members:
        method = own_member(project, cls, name)
        if isinstance(method, PyFunction):
            yield from _of_function(project, method, cls if name == "__init__" else method)


def _of_function(project: Project, function: PyFunction, called: Symbol) -> Iterator[Input]:
    owner = full_name(called)
    for name, kind, written, _, location in function.facts.parameters:
        if name not in RECEIVERS and not kind.startswith("var-"):
            default = default_value(project, function.module, function.owner, written)
            yield Input("parameter", owner, (name,), location, default, owner)


def default_value(project: Project, module: PyModule, owner: PyClass | None, written: str | None) -> str | None:
    """What an expression comes to, through any constants that it names. See `Input.default`."""
    for _ in range(_MOST_INDIRECTIONS):
        value = _known(literal(written))
        if value is not None or written is None or not _DOTTED_NAME.fullmatch(written):
            return value
        in_class = own_member(project, owner, written) if owner and written in owner.facts.members else None
        named = in_class or global_symbol(project, module, written)
        if not isinstance(named, PyVariable) or len(named.assignments) != 1:
            return None
        module, owner, written = named.module, named.owner, named.facts.value
        if owner and flavour(project, owner) == "enum" and _known(literal(written)) is None:
            return named.qualname
    return None
