"""What a settings file exports, with the files of the repository that it imports."""

from __future__ import annotations

import posixpath
from collections import ChainMap
from functools import partial
from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.javascript.model import Imported
from truedoc.syntax.javascript.parsing import Script
from truedoc.syntax.javascript.scope import Budget, Function, Scope, TooMuchWork
from truedoc.syntax.javascript.statements import ES_MODULE, default_of, follow, returned
from truedoc.syntax.values import COMPUTED, ROOT, repository_path
from truedoc.text import Source, Unreadable

_SUFFIXES = (".ts", ".mts", ".js", ".mjs", ".cjs", ".cts", ".json")


def default_export(project: Project, source: Source) -> Any:
    """The value of `export default` or `module.exports`; of a function, what it returns. Raises `Unreadable`."""
    script = Script(source)
    try:
        value = default_of(_Modules(project).exports_of(script))
        return returned(value, [COMPUTED]) if isinstance(value, Function) else value
    except (TooMuchWork, RecursionError):
        return COMPUTED


def module_file(project: Project, path: str) -> str | None:
    """The file that an import of this path loads. TypeScript names `a.ts` as `a.js`."""
    tried = [path, *(path + each for each in _SUFFIXES), *(f"{path}/index{each}" for each in _SUFFIXES)]
    if path.endswith("js"):
        tried.append(f"{path.removesuffix('js')}ts")
    return next((each for each in tried if each.endswith(_SUFFIXES) and project.kind(each) == "file"), None)


class _Modules:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._budget = Budget()
        self._loaded: dict[str, Any] = {}

    def exports_of(self, script: Script) -> Any:
        path = script.source.path
        folder = posixpath.dirname(path)
        self._loaded[path] = COMPUTED  # for an import that leads back here
        module: dict[str, Any] = {"exports": {}}
        names = {"module": module, "exports": module["exports"], "__dirname": posixpath.join(ROOT, folder)}
        follow(Scope(script, ChainMap(names), self._budget, partial(self._load, folder), returned), script.root)
        exports = module.get("exports")
        if path.endswith(".json") and isinstance(exports, dict) and ES_MODULE in exports:
            exports = exports.get("default")
        self._loaded[path] = exports
        return exports

    def _load(self, folder: str, name: str) -> Any:
        if not name.startswith((".", "/")):
            return Imported(str(name))
        stem = repository_path(folder, name)
        path = module_file(self._project, stem) if stem is not None else None
        if path in self._loaded:
            return self._loaded[path]
        source = self._project.source(path) if path else None
        try:
            return self.exports_of(Script(source)) if source else COMPUTED
        except Unreadable:
            return self._loaded.setdefault(path or "", COMPUTED)
