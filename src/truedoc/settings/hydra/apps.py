"""Finds the `@hydra.main` or `compose` that a file or console script runs, from the syntax tree alone."""

from __future__ import annotations

import ast
import posixpath
from typing import NamedTuple

from truedoc.commands.programs import Target, providers, runnable_module
from truedoc.evidence.lookup import Found
from truedoc.packaging.own import distributions
from truedoc.packaging.requirements import requirements_file
from truedoc.python.modules import module_at, readable_module
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyFunction, library_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.hydra.constants import Constants
from truedoc.syntax.python.trees import all_nodes, dotted_name, node_location, string_value, syntax_tree
from truedoc.syntax.values import repository_path
from truedoc.text import Location, Source
from truedoc.text.regex import regex

_PARAMETERS = ("config_path", "config_name", "version_base")
_INITIALISERS = {
    "initialize": ("config_path", ""),
    "initialize_config_dir": ("config_dir", ""),
    "initialize_config_module": ("config_module", "pkg://"),
}
"""For each, the parameter that says where the configs are, and what makes a `config_path` of that."""
_MAIN = regex(r"@(?:\w+\.)*+\w*(?:main|hydra)\w*\(")
_READS_ARGUMENTS = regex(r"\bsys\.argv\b|\bparse_(?:known_)?args\(")
_BEFORE_DEFAULTS_LISTS = regex(r"(?:==|~=) *(?:0\.|1\.0\b)|< *(?:1(?:\.[01](?:\.0)?)?(?![.\d])|1\.0\.)|<= *1\.0\b")
_LONGEST_LAUNCHER = 2000
"""A file that doesn't mention Hydra is read only if it is so short that it may just call another's `main`."""


class App(NamedTuple):
    location: Location
    """Of the decorator. Config paths start in this file's folder."""
    config_path: str | None
    """As Hydra gets it; the repository's root is `syntax.values.ROOT`."""
    config_name: str | None
    computed: tuple[str, ...] = ()
    """Which of those two only running the code would tell."""
    doubt: str | None = None
    """Why Hydra may get another command line or config than it seems."""
    states_version: bool = False
    """It gives `version_base`, which Hydra has had since 1.2."""
    is_composed_by_hand: bool = False
    """It calls `compose`, with overrides that its own parser has picked from the line."""


class Start(NamedTuple):
    path: str
    function: str
    """What a console script calls; empty where the file runs as `__main__`."""


def start_of(project: Project, target: Target) -> Start | None:
    """Where one of the repository's own Python programs begins."""
    if target.kind == "script":
        return Start(target.name, "") if target.name.endswith(".py") else None
    if target.kind == "module":
        found = runnable_module(project, target.name)
        return Start(found.value, "") if isinstance(found, Found) and not found.value.startswith("<") else None
    provider = providers(project).get(target.name)
    if provider is None or provider.is_installed or provider.entry.group == "scripts":
        return None
    name, _, function = provider.entry.target.partition("[")[0].partition(":")
    module = readable_module(project, name.strip())
    return Start(module.files[0], function.strip()) if module and module.files else None


@stored_query
def app_at(project: Project, path: str, function: str) -> App | None:
    """The Hydra application that a program starts, if it is exactly one: in its own file, or one that it imports."""
    source = project.source(path)
    is_thin = source is not None and len(source.text) < _LONGEST_LAUNCHER
    tree = syntax_tree(project, path) if source and (is_thin or "hydra" in source.text) else None
    if source is None or tree is None:
        return None
    apps = apps_in(project, path)
    called = _called_names(tree, function)
    started = {apps[name] for name in called if name in apps}
    for name in called if not apps else ():
        symbol = global_symbol(project, module_at(project, path), name)
        if isinstance(symbol, PyFunction) and (app := apps_in(project, symbol.location.path).get(symbol.qualname)):
            started.add(app)
    if not started and not apps and "compose(" in source.text:
        return _composing_app(project, source, tree)
    if len(started) != 1:
        return None
    app = started.pop()
    if _READS_ARGUMENTS.search(source.text):
        return app._replace(doubt="the program also reads its command line itself")
    return app


def _composing_app(project: Project, source: Source, tree: ast.Module) -> App | None:
    """The application of a file that calls `initialize` and `compose` once each, with overrides that aren't literal."""
    module, constants = module_at(project, source.path), Constants(tree, source.path)
    calls: dict[str, list[ast.Call]] = {}
    for call in (each for each in all_nodes(tree) if isinstance(each, ast.Call)):
        name = dotted_name(call.func) or ""
        step = name.rpartition(".")[2]
        if (
            step in ("compose", *_INITIALISERS)
            and library_name(global_symbol(project, module, name)) == f"hydra.{step}"
        ):
            calls.setdefault(step, []).append(call)
    initialiser = next((each for each in _INITIALISERS if each in calls), None)
    if initialiser is None or "compose" not in calls or sum(map(len, calls.values())) != 2:
        return None
    [composing], [initialising] = calls["compose"], calls[initialiser]
    given = dict(zip(("config_name", "overrides"), composing.args, strict=False)) | constants.keywords(composing)
    parameter, scheme = _INITIALISERS[initialiser]
    stated = dict(zip([parameter], initialising.args, strict=False)) | constants.keywords(initialising)
    folder, config = constants.text(stated.get(parameter)), constants.text(given.get("config_name"))
    if not folder or not config or isinstance(given.get("overrides"), (ast.List, type(None))):
        return None
    return App(
        node_location(source, composing),
        scheme + folder,
        config,
        doubt="the program composes its config by its own code",
        states_version="version_base" in stated,
        is_composed_by_hand=True,
    )


def _called_names(tree: ast.Module, function: str) -> set[str]:
    """What is called from where the program starts, directly or through the file's own undecorated functions."""
    functions = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
    pending: list[ast.AST] = [each for each in tree.body if not isinstance(each, (ast.FunctionDef, ast.ClassDef))]
    called = {function} if function else set()
    if function:
        pending = [functions[function]] if function in functions and not functions[function].decorator_list else []
    while pending:
        for node in all_nodes(pending.pop()):
            name = dotted_name(node.func) if isinstance(node, ast.Call) else None
            if name and name not in called:
                called.add(name)
                pending += [functions[name]] if name in functions and not functions[name].decorator_list else []
    return called


@query
def apps_in(project: Project, path: str) -> dict[str, App]:
    """The applications that a file defines, by the names of their functions."""
    source = project.source(path)
    tree = syntax_tree(project, path) if source and "hydra" in source.text and _MAIN.search(source.text) else None
    if source is None or tree is None:
        return {}
    apps = {}
    constants = Constants(tree, path)
    for function in (each for each in all_nodes(tree) if isinstance(each, ast.FunctionDef)):
        for call in function.decorator_list:
            if isinstance(call, ast.Call) and (app := _app(project, constants, call, node_location(source, call))):
                apps[function.name] = app
    return apps


def _app(project: Project, constants: Constants, call: ast.Call, location: Location) -> App | None:
    name = dotted_name(call.func) or ""
    given = dict(zip(_PARAMETERS, call.args, strict=False)) | constants.keywords(call)
    doubt = None
    symbol = global_symbol(project, module_at(project, location.path), name)
    if name != "hydra.main" and library_name(symbol) != "hydra.main":
        if "hydra" not in name.lower() or "config_name" not in given:
            return None
        doubt = f"`@{name}` may compose it in its own way"
    values = {each: constants.text(given[each]) if each in given else None for each in _PARAMETERS[:2]}
    computed = [each for each, value in values.items() if value is None and not _is_left_out(given, each)]
    is_legacy = "version_base" not in given or string_value(given["version_base"]) == "1.1"
    if "config_path" not in given and is_legacy:
        values["config_path"] = "."  # Until Hydra 1.2, configs lay beside the program.
    return App(location, values["config_path"], values["config_name"], tuple(computed), doubt, "version_base" in given)


def _is_left_out(given: dict[str, ast.expr], name: str) -> bool:
    value = given.get(name)
    return (value is None and "**" not in given) or (isinstance(value, ast.Constant) and value.value is None)


@stored_query
def has_old_hydra(project: Project) -> bool:
    """Whether the project requires a Hydra before 1.1, which composes by other rules."""
    required = [each for distribution in distributions(project) for each in distribution.dependencies]
    if project.kind("requirements.txt") == "file":
        required += requirements_file(project, "requirements.txt").requirements
    return any(each.name == "hydra-core" and _BEFORE_DEFAULTS_LISTS.search(each.specifier) for each in required)


def config_folder(project: Project, app: App, config_path: str) -> str | None:
    """The repository's folder for a path that is given to `@hydra.main` or to `--config-path`."""
    if config_path.startswith("pkg://"):
        return package_folder(project, config_path.removeprefix("pkg://"))
    folder = repository_path(posixpath.dirname(app.location.path), config_path.removeprefix("file://"))
    return folder if folder is not None and project.kind(folder) == "folder" else None


def package_folder(project: Project, name: str) -> str | None:
    """The folder of `pkg://shop.conf` or `pkg://shop/conf`, given without the scheme."""
    top, *parts = name.strip("/").replace("/", ".").split(".")
    module = readable_module(project, top) if top.isidentifier() else None
    folders = (posixpath.join(root, *parts) for root in (*(module.folders if module else ()), top))
    return next((each for each in folders if each and project.kind(each) == "folder"), None)
