"""Stand-ins for the functions that import a module by a computed name, or list those of a package."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from truedoc.evaluation import containers
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.rows import Row
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Module, Value


@dataclass(frozen=True, slots=True)
class PackageFolder(Emulated):
    """The item of a package's `__path__`."""

    package: Module


def _absolute(name: Value, package: Value) -> str | None:
    """The full name of `..tools`, as seen from `package`."""
    if not isinstance(name, str):
        return None
    level = len(name) - len(name.lstrip("."))
    if level:
        above = package.split(".") if isinstance(package, str) and package else []
        if level > len(above):
            return None
        name = ".".join([*above[: len(above) - level + 1], name[level:]]).rstrip(".")
    # A name that is no module's must not be taken for a path.
    return name if all(part.replace("-", "_").isalnum() or part.isidentifier() for part in name.split(".")) else None


def _imported(machine: Machine, name: str | None, call: Call) -> Value:
    return machine.import_module(name, call.module) if name else UNKNOWN


def _import_module(machine: Machine, call: Call) -> Value:
    names = [_absolute(each, call.get("package", 1)) for each in alternatives(call.get("name", 0))]
    return either([_imported(machine, name, call) for name in names])


def _import(machine: Machine, call: Call) -> Value:
    """Stands in for `__import__`, which gives the outermost package unless it is asked for names."""
    name, wants_names = _absolute(call.get("name", 0), None), truth(call.get("fromlist", 3))
    if name is None or wants_names is None or call.get("level", 4, 0) != 0:
        return UNKNOWN
    return _imported(machine, name if wants_names else name.partition(".")[0], call)


def _resolve_name(machine: Machine, call: Call) -> Value:
    """Stands in for `pkgutil.resolve_name`, which takes `shop.cli:main` or `shop.cli.main`."""
    name = call.get("name", 0)
    if not isinstance(name, str):
        return UNKNOWN
    module, _, path = name.partition(":" if ":" in name else ".")
    found = _imported(machine, _absolute(module, None), call)
    for part in filter(None, path.split(".")):
        found = machine.attribute(found, part)
    return UNKNOWN if found is ABSENT else found


def _list_modules(is_deep: bool, machine: Machine, call: Call) -> Value:
    folders, prefix = containers.iterate(machine, call.get("path", 0)), call.get("prefix", 1, "")
    if not isinstance(prefix, str) or not all(isinstance(each, PackageFolder) for each in folders.items):
        return UNKNOWN
    listed = machine.seq([], folders)
    for folder in folders.items:
        for name, is_package in machine.list_modules(folder.package):
            listed.items.append(Row(machine, {"module_finder": UNKNOWN, "name": prefix + name, "ispkg": is_package}))
            if is_package and is_deep:
                listed.blur()
    return listed


STAND_INS: dict[str, Callable[[Machine, Call], Value]] = {
    "builtins.__import__": _import,
    "importlib.import_module": _import_module,
    "pkgutil.iter_modules": partial(_list_modules, False),
    "pkgutil.resolve_name": _resolve_name,
    "pkgutil.walk_packages": partial(_list_modules, True),
}
