"""Conclusions about Python code that is never run: what a name means, what a value has, and what a call meets."""

from truedoc.analysis.python.attributes import class_names
from truedoc.analysis.python.binding import Arguments, Bound, Mismatch, Signature, Slot, bind
from truedoc.analysis.python.callables import check_call, signatures
from truedoc.analysis.python.class_fields import Field, fields
from truedoc.analysis.python.classes import ancestors, flavour
from truedoc.analysis.python.decorators import decoration
from truedoc.analysis.python.definitions import definition_at
from truedoc.analysis.python.inference import (
    awaited,
    call_result,
    entered,
    evaluate,
    iterated,
    member,
    resolve,
    resolve_in,
    value_of,
)
from truedoc.analysis.python.marks import deprecations, docstring_of, is_marked_private
from truedoc.analysis.python.modules import find_module, is_installed, is_own, module_at, submodule_names
from truedoc.analysis.python.names import exported_names, global_symbol, module_names
from truedoc.analysis.python.survey import homes_of, own_module_files, subclasses
from truedoc.analysis.python.symbols import (
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    PyVariable,
    Symbol,
    Wrapped,
    full_name,
    location_of,
)
from truedoc.analysis.python.type_hints import annotated_type, literal_values

__all__ = [
    "Arguments",
    "Bound",
    "External",
    "Field",
    "Instance",
    "Mismatch",
    "Opaque",
    "PyClass",
    "PyFunction",
    "PyModule",
    "PyVariable",
    "Signature",
    "Slot",
    "Symbol",
    "Wrapped",
    "ancestors",
    "annotated_type",
    "awaited",
    "bind",
    "call_result",
    "check_call",
    "class_names",
    "decoration",
    "definition_at",
    "deprecations",
    "docstring_of",
    "entered",
    "evaluate",
    "exported_names",
    "fields",
    "find_module",
    "flavour",
    "full_name",
    "global_symbol",
    "homes_of",
    "is_installed",
    "is_marked_private",
    "is_own",
    "iterated",
    "literal_values",
    "location_of",
    "member",
    "module_at",
    "module_names",
    "own_module_files",
    "resolve",
    "resolve_in",
    "signatures",
    "subclasses",
    "submodule_names",
    "value_of",
]
