"""Follows an example's imports."""

from __future__ import annotations

import ast
import posixpath
import re

from truedoc.context.lexicon.python_names import EVERYDAY_NAMES
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.examples.additions import speaks_of_module
from truedoc.examples.expressions import Evaluator
from truedoc.examples.guesses import Guess
from truedoc.examples.uses import NameUse
from truedoc.examples.values import UNKNOWN, Typed
from truedoc.packaging.packages import module_name
from truedoc.python.inference import member, value_of
from truedoc.python.modules import find_module, is_own
from truedoc.python.names import exported_names, module_names
from truedoc.python.symbols import External, PyModule, Symbol
from truedoc.queries.project import Project, stored_query
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Fragment
from truedoc.text.path_kinds import recipe_folder


def follow_import(state: Evaluator, node: ast.Import | ast.ImportFrom) -> None:
    """Records what an import statement names, and binds its names."""
    snippet = state.setting.snippet
    if isinstance(node, ast.Import):
        for alias in node.names:
            text = snippet.text_of(alias)
            module = _module(state, alias.name, text[: len(alias.name)])
            first = alias.name.partition(".")[0]
            if not alias.asname and first != alias.name:
                top = find_module(state.project, first)
                module = top.value if isinstance(top, Found) else External(first)
            state.bind(alias.asname or first, Typed(module) if module else UNKNOWN, text, is_import=True)
        return
    whole = snippet.text_of(node)
    written = re.match(r"from[\s\\]*([\w.]+)", whole.text)
    is_absolute = written and written[1] == node.module
    module = _module(state, written[1], whole[written.start(1) : written.end(1)]) if written and is_absolute else None
    for alias in node.names:
        if alias.name == "*":
            state.stars.append(module if isinstance(module, PyModule) else None)
            _overwrite(state, module)
        else:
            text = snippet.text_of(alias)
            typed = _member(state, module, alias.name, text[: len(alias.name)])
            state.bind(alias.asname or alias.name, typed, text, is_import=True)


def _overwrite(state: Evaluator, module: PyModule | External | None) -> None:
    """Unbinds the names that a star import replaces: the module's, or any import where the module is unknown."""
    names = state.scope.names
    if not isinstance(module, PyModule):
        state.scope.forget([name for name, each in names.items() if each.is_import and not is_own(state.project, name)])
        return
    for name in exported_names(state.project, module) or module_names(state.project, module):
        names.pop(name, None)


def _module(state: Evaluator, name: str, text: Fragment) -> PyModule | External | None:
    first = name.partition(".")[0]
    if PLACEHOLDER in name:
        return None
    if first in STANDARD_MODULES and not is_own(state.project, first):
        return External(name)
    if _is_shadowed(state, first):
        return None
    answer = find_module(state.project, name)
    if isinstance(answer, Missing) and speaks_of_module(state.document, answer.name):
        answer = Unknown(f"the page has the reader create `{answer.name}`")
    state.uses.names.append(NameUse("module", name, text, answer, None, state.setting, _guess_at_package(name, answer)))
    if isinstance(answer, Found):
        return answer.value
    return None if isinstance(find_module(state.project, first), Found) else External(name)


def _member(state: Evaluator, module: PyModule | External | None, name: str, text: Fragment) -> Typed:
    if module is None or PLACEHOLDER in name:
        return UNKNOWN
    if isinstance(module, External):
        return Typed(External(f"{module.name}.{name}"))
    answer = member(state.project, module, name)
    is_shown = name in state.inventory.definitions or name in state.inventory.patched
    if isinstance(answer, Missing) and (is_shown or speaks_of_module(state.document, name)):
        answer = Unknown(f"the page has the reader create `{name}`")
    guess = _guess_at_package(module.name, answer)
    state.uses.names.append(NameUse("import", name, text, answer, module, state.setting, guess))
    return Typed(value_of(state.project, answer.value)) if isinstance(answer, Found) else UNKNOWN


def _guess_at_package(module: str, answer: Lookup[Symbol]) -> Guess | None:
    """The doubt about an import from a package with an everyday name, such as `utils`: the reader may have one."""
    package = module.partition(".")[0]
    if package not in EVERYDAY_NAMES:
        return None
    support = "the project's package has it" if isinstance(answer, Found) else None
    return Guess(f"`{package}` may be a package of the reader's", support, f"imports from `{package}`")


def _is_shadowed(state: Evaluator, name: str) -> bool:
    """Whether a script or notebook has a module of this name beside it, which comes before any package."""
    path = state.setting.snippet.code.source.path
    if state.document.owner or not path.endswith((".py", ".ipynb")):
        return False
    beside = posixpath.join(posixpath.dirname(path), name)
    files = [each for each in (f"{beside}.py", f"{beside}/__init__.py") if state.project.kind(each)]
    if not files and "sys.path" in state.setting.snippet.code.text and is_own(state.project, name):
        files = _among_examples(state.project, recipe_folder(path) or posixpath.dirname(path), name)
    return bool(files) and module_name(state.project, files[0]) != name


@stored_query
def _among_examples(project: Project, folder: str, name: str) -> list[str]:
    """The modules of a name, at any depth of a folder, that an edit of `sys.path` may put before the project's."""
    endings = (f"/{name}.py", f"/{name}/__init__.py")
    return [path for path in project.files() if path.startswith(f"{folder}/") and path.endswith(endings)]
