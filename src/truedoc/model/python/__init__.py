"""What a project's Python source states, file by file. `analysis.python` draws the conclusions."""

from truedoc.model.python.facts import (
    Binding,
    Call,
    Class,
    Deprecation,
    Forward,
    Function,
    Import,
    ImportedModule,
    KwargsUse,
    ModuleFacts,
    Parameter,
    ParameterKind,
    Patch,
    Variable,
    module_facts,
)
from truedoc.model.python.layout import Docstring, Package, docstrings, module_name, packages

__all__ = [
    "Binding",
    "Call",
    "Class",
    "Deprecation",
    "Docstring",
    "Forward",
    "Function",
    "Import",
    "ImportedModule",
    "KwargsUse",
    "ModuleFacts",
    "Package",
    "Parameter",
    "ParameterKind",
    "Patch",
    "Variable",
    "docstrings",
    "module_facts",
    "module_name",
    "packages",
]
