"""The options that draccus makes of a dataclass, and of the subclasses that are registered as its choices."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from truedoc.commands.model import Option
from truedoc.commands.parsers.frameworks.fields import Field, Trail, declared_structure, is_dataclass
from truedoc.commands.parsers.frameworks.hints import Hint, member_names, why_unread
from truedoc.commands.parsers.machine import ParserMachine, Registries, Section
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.values import UNKNOWN, Class, Frame, Module, Value, force
from truedoc.packaging.packages import module_name
from truedoc.syntax.python.trees import all_nodes, syntax_tree
from truedoc.vocabulary.lookups import core_files_with

REGISTER = "register_subclass"
_MORE_MAY_REGISTER = "other packages may register more"
_STEPS_FOR_A_MODULE = 20_000


class _Registration(NamedTuple):
    name: Value
    choice: Value


def _registry_of(value: Value) -> Class | None:
    """The class that directly extends draccus's `ChoiceRegistry`: this one, or one of its bases."""
    lineage = value.lineage if isinstance(value, Class) else []
    for each in reversed(lineage):
        bases = [getattr(base, "name", "") for base in each.bases] if isinstance(each, Class) else []
        if any(name.startswith("draccus.") and "Registry" in name for name in bases):
            assert isinstance(each, Class)
            return each
    return None


def _registry_key(registry: Class) -> str:
    return f"{registry.frame.module.path}:{registry.node.name}"


def read_registries(machine: ParserMachine) -> Registries:
    """The registries of the project's packages, with all that any module of theirs registers."""
    project = machine.project
    paths = [path for path in core_files_with(project, REGISTER, rf"\.{REGISTER}\(") if module_name(project, path)]
    loaded = (machine.within(_STEPS_FOR_A_MODULE, partial(machine.load, path)) for path in sorted(paths))
    reader = Reader(machine, [each for each in loaded if isinstance(each, Module)], dict)
    return {_registry_key(each): reader.choices(each, Trail()) for each in reader.registered}


class Reader:
    """Makes options of dataclasses, with the choices that `modules` register.

    `shared` gives what the modules of the project's packages register.
    """

    def __init__(self, machine: ParserMachine, modules: Iterable[Module], shared: Callable[[], Registries]) -> None:
        self._machine = machine
        self._shared = shared
        self.registered: dict[Class, list[_Registration]] = {}
        for module in modules:
            for owner, registration in _registrations(machine, module):
                if registry := _registry_of(owner):
                    self.registered.setdefault(registry, []).append(registration)

    def fields(self, cls: Class, trail: Trail) -> Section:
        """The options of a dataclass's own fields, and of those below them."""
        fields, open_to = declared_structure(self._machine, cls)
        options = [option for field in fields for option in self._options(field, trail)]
        self._machine.spend(len(options) // 8)
        return Section(tuple(options), open_to)

    def choices(self, registry: Class, trail: Trail) -> Section:
        """`--type`, and the options of every choice. Each has the choices that offer it as its `variants`."""
        selector, names, open_to = f"--{trail.prefix}type", [], None
        options: list[Option] = []
        for name, choice in self.registered[registry]:
            if not isinstance(name, str) or not isinstance(choice, Class) or not trail.may_enter(choice):
                open_to = "some of its choices can't be followed"
                continue
            names.append(name)
            section = self.fields(choice, trail.into("", choice))
            options += [each._replace(variants=(f"{selector}={name}",)) for each in section.options]
            open_to = open_to or section.open_to
        location = registry.frame.module.locate(registry.node)
        listed = None if open_to else tuple(sorted(set(names)))
        chooser = Option((selector,), choices=listed, open_choices=_MORE_MAY_REGISTER, location=location)
        return Section((chooser, *distinct_options(options)), open_to)

    def _options(self, field: Field, trail: Trail) -> list[Option]:
        option = Option((f"--{trail.prefix}{field.name}",), default=field.written_default, location=field.location)
        if "custom_args" in (field.metadata or ()):
            return [option._replace(arity=None)]
        nested = [each.base for each in field.hints if not each.is_list and _is_nested(each.base)]
        unread = (why_unread(each) for each in field.hints if not each.is_list)
        option = option._replace(open_fields=next(filter(None, unread), None))
        if not nested:
            # `null` stands for None, and a list is written as one word.
            is_plain = not field.is_optional and not field.hint.is_list
            return [option._replace(choices=_choices(field.hint), number=field.number) if is_plain else option]
        sections = [self._section(each, trail, field.name) for each in nested]
        open_to = option.open_fields or next(filter(None, (each.open_to for each in sections)), None)
        holder = option._replace(default=None, is_section=len(nested) == len(field.hints), open_fields=open_to)
        inner = distinct_options(each for section in sections for each in section.options)
        # The field's own default may set theirs, and the choice of one member of a union says nothing of another's.
        inner = tuple(each._replace(default=None, variants=each.variants if len(nested) == 1 else ()) for each in inner)
        return [holder, *inner]

    def _section(self, cls: Class, trail: Trail, name: str) -> Section:
        if not trail.may_enter(cls):
            return Section((), "it holds itself")
        inside = trail.into(name, cls)
        registry = _registry_of(cls)
        if registry is None:
            return self.fields(cls, inside)
        if any(REGISTER in ast.dump(each) for each in cls.node.decorator_list):
            own = self.fields(cls, inside)
            return own._replace(options=(Option((f"--{inside.prefix}type",)), *own.options))
        found = [self.choices(registry, inside)] if registry in self.registered else []
        if shared := self._shared().get(_registry_key(registry)):
            found.append(shared._replace(options=tuple(_moved(each, inside.prefix) for each in shared.options)))
        if not found:
            return Section((), "its choices are registered outside the repository")
        options = distinct_options(each for section in found for each in section.options)
        return Section(options, found[0].open_to or found[-1].open_to)


def _moved(option: Option, prefix: str) -> Option:
    """The option as it is called inside a section: `--till.size` for `--size` and the prefix `till.`."""

    def prefixed(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"--{prefix}{word[2:]}" for word in words)

    return option._replace(names=prefixed(option.names), variants=prefixed(option.variants))


def _is_nested(value: Value) -> bool:
    """Whether a type is a config with fields of its own. A base that can't be read may make it a dataclass."""
    if not isinstance(value, Class) or value.members is not None:
        return False
    return is_dataclass(value) or bool(value.foreign_bases() or value.node.decorator_list)


def _choices(hint: Hint) -> tuple[str, ...] | None:
    """The words that choose an enum's member: its value or its name.

    None where the values are numbers, since YAML has several ways to write one.
    """
    values = hint.choices
    if values is None or any(each.lstrip("-").isdigit() for each in values):
        return None
    return tuple(dict.fromkeys((*values, *(member_names(hint) or ()))))


def _registrations(machine: ParserMachine, module: Module) -> Iterator[tuple[Value, _Registration]]:
    """Each call of `register_subclass` in a module, with the class that it is called on."""
    tree = syntax_tree(machine.project, module.path)
    if tree is None:
        return
    frame = Frame(module.names, module)
    decorated = {id(each): node for node in tree.body if isinstance(node, ast.ClassDef) for each in node.decorator_list}
    statements = {id(node.value) for node in tree.body if isinstance(node, ast.Expr)}
    # Most modules only decorate their classes, and need no walk.
    calls: list[ast.AST] = [each for node in tree.body for each in getattr(node, "decorator_list", ())]
    if sum(_registry_named(each) is not None for each in calls) < module.text.count(f".{REGISTER}("):
        calls = all_nodes(tree)
    for call in calls:
        if not isinstance(call, ast.Call) or (written := _registry_named(call)) is None:
            continue
        name = choice = UNKNOWN
        if id(call) in decorated or id(call) in statements:
            given = [machine.evaluate(each, frame) for each in (*call.args, *(each.value for each in call.keywords))]
            name, choice = (*given, UNKNOWN, UNKNOWN)[:2]
        if node := decorated.get(id(call)):
            choice = force(module.names.get(node.name, UNKNOWN))
        yield machine.evaluate(written, frame), _Registration(name, choice)


def _registry_named(node: ast.AST) -> ast.expr | None:
    """`Till`, for `Till.register_subclass(...)`."""
    callee = node.func if isinstance(node, ast.Call) else None
    return callee.value if isinstance(callee, ast.Attribute) and callee.attr == REGISTER else None
