"""Finds every module that a program may import, since with absl any of them may define flags."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.values import External, Module
from truedoc.syntax.python.import_lines import import_lines
from truedoc.syntax.python.standard_names import STANDARD_MODULES

_MAX_MODULES = 600


@dataclass(eq=False)
class Imported:
    modules: dict[Module, bool] = field(default_factory=dict)
    """Each with whether it is surely imported, rather than only inside a function or a condition."""
    foreign: list[str] = field(default_factory=list)
    """The dotted names that come from other distributions."""
    is_complete: bool = True


def imported_by(machine: ParserMachine, roots: Iterable[Module]) -> Imported:
    """Follows the import statements in the text, and evaluates none of the modules."""
    found = Imported(dict.fromkeys(roots, True))
    pending = list(found.modules)
    while pending and found.is_complete:
        importer = pending.pop()
        for name, level, is_at_top in _imports(importer.text):
            machine.spend()
            module, is_sure = machine.import_module(name, importer, level), is_at_top and found.modules[importer]
            if isinstance(module, External) and name.partition(".")[0] not in STANDARD_MODULES:
                found.foreign.append(name)
            elif isinstance(module, Module) and (module not in found.modules or is_sure > found.modules[module]):
                found.modules[module] = is_sure
                pending.append(module)
        found.is_complete = len(found.modules) <= _MAX_MODULES
    return found


def _imports(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each dotted name that may be a module, with its number of leading dots and whether it is at the top level.

    `from a.b import c` gives `a`, `a.b` and `a.b.c`.
    """
    seen = set()
    for line in import_lines(text):
        for name in line.modules():
            parts = [part for part in name.split(".") if part.isidentifier()]
            for count in range(1, len(parts) + 1):
                if (entry := (".".join(parts[:count]), line.level, not line.is_indented)) not in seen:
                    seen.add(entry)
                    yield entry
