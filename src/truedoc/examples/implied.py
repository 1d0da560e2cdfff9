"""What a name evidently means where the page never binds it."""

from __future__ import annotations

import re

from truedoc.context.lexicon.python_names import EVERYDAY_NAMES
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.guesses import Guess
from truedoc.examples.page_scan import origins_of
from truedoc.examples.values import Typed
from truedoc.packaging.packages import packages
from truedoc.python.inference import member
from truedoc.python.modules import find_module, is_installed, is_own, module_at
from truedoc.python.names import exported_names, global_symbol, module_names
from truedoc.python.namesakes import has_foreign_namesake
from truedoc.python.symbols import External, Instance, PyClass, PyFunction, PyModule, Symbol
from truedoc.queries.project import Project, query
from truedoc.references.meanings import example_names
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.spelling import words_of


@query
def implied(project: Project, document: Document, name: str) -> Typed | None:
    """What an unbound name means by itself: a name of the docstring's module, a package, or one of its exports."""
    if document.owner and (found := _in_docstring(project, document, name)):
        return found
    if is_own(project, name) and isinstance(module := find_module(project, name), Found):
        return None if name in EVERYDAY_NAMES else Typed(module.value, _package_guess(name))
    if name == "os":
        return Typed(External(name))
    symbol = None if name in STANDARD_MODULES else exported(project, name)
    if symbol is None:
        return None
    reason = f"the page doesn't import `{name}`"
    if len(words_of(name)) == 1:
        return Typed(symbol, Guess(reason))
    if has_namesake(project, document, name):
        return Typed(symbol, Guess(f"{reason}, and another library has one too"))
    support = f"the project exports one `{name}`, and the name is distinctive"
    return Typed(symbol, Guess(reason, support, f"uses of `{name}` without an import"))


def has_namesake(project: Project, document: Document, name: str) -> bool:
    """Whether this page, the project's code or any other page takes the name from another library."""
    if _is_qualified_otherwise(project, document, name) or has_foreign_namesake(project, name):
        return True
    imports = (origin.dotted for origin, _ in origins_of(project, name) if origin.kind == "import")
    return any(not dotted.startswith(".") and not is_own(project, dotted) for dotted in imports)


def _is_qualified_otherwise(project: Project, document: Document, name: str) -> bool:
    """Whether the page has the name under a qualifier that isn't the project's, as in `http.HTTPStatus`."""
    text = document.text.text
    heads = re.findall(rf"(?<![\w.])([a-z]\w*+)(?:\.\w++)*?\.{re.escape(name)}\b", text) if f".{name}" in text else ()
    return any(not is_own(project, head) and not example_names(project, document).get(head) for head in heads)


def _package_guess(name: str) -> Guess:
    reason, support = f"the page doesn't import `{name}`", f"`{name}` is the project's own package"
    return Guess(reason, support, f"uses of `{name}` without an import")


def _in_docstring(project: Project, document: Document, name: str) -> Typed | None:
    owner = document.owner
    if owner is None:
        return None
    module = module_at(project, document.path)
    if name == "self":
        cls = global_symbol(project, module, owner.holder) if owner.holder else None
        guess = Guess("`self` may be the object that uses this class")
        return Typed(Instance(cls, is_exact=False), guess) if isinstance(cls, PyClass) else None
    symbol = global_symbol(project, module, name)
    if isinstance(symbol, (PyClass, PyFunction)):
        # In the docstring of the method `Cart.add`, `add` isn't the module's function of that name.
        if owner.kind == "function" and owner.qualname.endswith(f".{name}"):
            return None
        is_distinctive = isinstance(symbol, PyClass) or len(words_of(name)) > 1 or name == owner.qualname
        support = f"the docstring's own module has `{name}`" if is_distinctive else None
        return Typed(symbol, Guess(f"the example doesn't import `{name}`", support))
    is_module = isinstance(symbol, PyModule) and "." not in symbol.name and name not in EVERYDAY_NAMES
    return Typed(symbol, _package_guess(name)) if is_module else None


@query
def exported(project: Project, name: str) -> Symbol | None:
    """The one class or function of this name that the project's packages offer at their top level."""
    found = set()
    for module in _exporters(project).get(name, ()):
        answer = member(project, module, name)
        if isinstance(answer, Found):
            found.add(answer.value)
    symbol = found.pop() if len(found) == 1 else None
    return symbol if isinstance(symbol, (PyClass, PyFunction)) and not is_installed(symbol.module) else None


@query
def _exporters(project: Project) -> dict[str, list[PyModule]]:
    exporters: dict[str, list[PyModule]] = {}
    for package in sorted({each.name for each in packages(project)} - EVERYDAY_NAMES):
        if isinstance(found := find_module(project, package), Found):
            for name in exported_names(project, found.value) or module_names(project, found.value):
                exporters.setdefault(name, []).append(found.value)
    return exporters
