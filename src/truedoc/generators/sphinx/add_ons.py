"""The extensions and theme of a Sphinx site, and what its own code registers."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator
from functools import partial

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.effects import (
    EVERY_EFFECT,
    WRITES_FILES,
    AddOn,
    Effect,
    Signs,
    effects_shown,
    listed,
    unknown,
    why_any_may,
    with_loaded,
)
from truedoc.generators.base.files import files_under
from truedoc.generators.sphinx.alternatives import literal_strings_of
from truedoc.generators.sphinx.registered import registered_in
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.syntax.python.trees import dotted_name, syntax_tree
from truedoc.syntax.values import repository_path, strings
from truedoc.text.regex import regex

SETUP_EXTENSION = regex(r"""setup_extension\(\s*["']([\w.-]+)["']""")

_SIGNS: Signs = (
    (regex(r"source-read|include-read"), ("markup", "links", "anchors", "labels", "objects")),
    (regex(r"(?<!warn-)missing-reference|ReferencesResolver"), ("links", "labels", "objects")),
    (regex(r"doctree-re(?:ad|solved)|add_(?:post_)?transform|set_translator"), ("links", "anchors")),
    (regex(r"autodoc-process-docstring"), ("docstrings",)),
    (regex(r"html-collect-pages|copy_asset"), ("pages",)),
    (regex(r"add_source_parser"), ("pages", "markup")),
    (regex(r"""context\[["']body["']\]\s*\+?=(?!=)"""), ("links", "anchors")),
    (regex(r"""note_object|\.objects\[|["']objects["']\]|add_domain"""), ("objects",)),
    (regex(r"""labels["'\]]|\.(?:anon)?labels\b|note_explicit_target|note_hyperlink_target"""), ("labels",)),
    (regex(r"substitution_def|\.\. [_|][{%]|intersphinx_mapping\W+(?:update|setdefault)"), ("labels",)),
    # A page that it writes, or has another program write, may define anything.
    (WRITES_FILES, ("pages", "labels", "objects")),
    (regex(r"subprocess\.(?:run|call|check_call|Popen)|os\.system|apidoc"), ("pages", "labels", "objects")),
    # The event's name is computed.
    (regex(r"""app\.connect\(\s*+(?!["']|event=["'])"""), EVERY_EFFECT),
)
_OF_AN_OBJECT_TYPE: frozenset[Effect] = frozenset({"anchors"})
_THEME_SETTINGS = ("theme.conf", "theme.toml")


def why_may(project: Project, site: Site, effect: Effect) -> str | None:
    return why_any_may(add_ons(project, site), effect)


@query
def add_ons(project: Project, site: Site) -> tuple[AddOn, ...]:
    settings = _own_code(project, f"`{site.config}`", (site.config,))
    stated = _stated_names(project, site, "extensions")
    names = dict.fromkeys([*site.extensions, *(stated or ())])
    extensions = with_loaded(names, partial(_extension, project, site))
    is_computed = ALL_SETTINGS in site.dynamic or stated is None
    computed = [unknown(f"an extension that `{site.config}` computes")] if is_computed else []
    sphinx = listed("generators", "sphinx", "Sphinx") or unknown("Sphinx")
    return (sphinx, *extensions, settings, *computed, *_themes(project, site))


def may_load(project: Project, site: Site, extension: str) -> bool:
    """Whether the site loads a listed extension, or has an add-on of which that isn't known."""
    title = f"the extension `{extension}`"
    return any(each.title == title or each.effects == EVERY_EFFECT for each in add_ons(project, site))


def _stated_names(project: Project, site: Site, setting: str) -> list[str] | None:
    """All that a setting may hold under any condition. None where `conf.py` doesn't spell that out."""
    if setting not in site.dynamic:
        return strings(site.settings.get(setting))
    tree = syntax_tree(project, site.config)
    return literal_strings_of(tree, setting) if tree else None


def _extension(project: Project, site: Site, name: str) -> AddOn:
    title = f"the extension `{name}`"
    if known := _listed_extension(project, site, name, title):
        return known
    paths = _source_files(project, name)
    has_setup = any("def setup(" in text_of(project, path) for path in paths)
    return _own_code(project, title, paths) if has_setup else unknown(title)


def _listed_extension(project: Project, site: Site, name: str, title: str) -> AddOn | None:
    """The entry for an extension, unless a module of that name beside `conf.py` takes its place."""
    if project.kind(posixpath.join(posixpath.dirname(site.config), f"{name}.py")):
        return None
    return listed("sphinx", name, title) or listed("sphinx-themes", name, title)


@query
def own_extensions(project: Project, site: Site) -> dict[str, str]:
    """The source of each of the site's extensions that lies in the repository."""
    paths = _own_extension_files(project, site)
    return {name: "\n".join(text_of(project, path) for path in own) for name, own in paths.items() if own}


def own_files(project: Project, site: Site) -> list[str]:
    """The files of the site's extensions that lie in the repository."""
    return [path for paths in _own_extension_files(project, site).values() for path in paths]


def may_copy_to_output(project: Project, site: Site, url: str) -> bool:
    """Whether the site's own code uses the output folder, and has the URL's file or folder by name in a string."""
    names = [name for name in url.split("/") if name not in ("", "index.html")][-2:]
    sources = (text_of(project, site.config), *own_extensions(project, site).values())
    spellings = [f"{before}{name}{after}" for name in names for before in "/\"'" for after in "\"'"]
    return any("outdir" in source and any(each in source for each in spellings) for source in sources)


def _own_extension_files(project: Project, site: Site) -> dict[str, tuple[str, ...]]:
    stated = dict.fromkeys([*site.extensions, *(_stated_names(project, site, "extensions") or ())])
    return {name: _source_files(project, name) for name in stated if not _listed_extension(project, site, name, name)}


@stored_query
def _source_files(project: Project, module: str) -> tuple[str, ...]:
    """The files of every module or package in the repository that has this dotted name."""
    stem = "/" + module.replace(".", "/")
    found: list[str] = []
    for path in project.files():
        if f"/{path}".endswith(f"{stem}.py"):
            found.append(path)
        elif f"/{path}".endswith(f"{stem}/__init__.py"):
            found += [each for each in files_under(project, posixpath.dirname(path)) if each.endswith(".py")]
    return tuple(found)


def _own_code(project: Project, title: str, paths: tuple[str, ...]) -> AddOn:
    """Code of the site's own has the effects of what it registers. Its roles are read apart.

    Its directives count as unknown ones, but for those that only name an object.
    """
    source = "\n".join(text_of(project, path) for path in paths)
    if any(_hands_over_setup(project, path, source) for path in paths):
        return unknown(title)
    types = (directive for path in paths for _, directive in registered_in(project, path).directives)
    directives = dict.fromkeys(types, _OF_AN_OBJECT_TYPE)
    return AddOn(
        title, effects_shown(source, _SIGNS), directives, loads=tuple(SETUP_EXTENSION.findall(source)), roles=()
    )


def _hands_over_setup(project: Project, path: str, source: str) -> bool:
    """Whether a file imports its `setup`, or has one that passes the application to a function outside `source`."""
    if "setup" not in text_of(project, path):
        return False
    tree = syntax_tree(project, path)
    if tree is None:
        return True
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and not node.level:
            if any((alias.asname or alias.name) == "setup" for alias in node.names):
                return True
        elif isinstance(node, ast.FunctionDef) and node.name == "setup" and node.args.args:
            callees = _functions_given(node, node.args.args[0].arg)
            if any(not _is_defined(callee, source) for callee in callees):
                return True
    return False


def _functions_given(body: ast.AST, name: str) -> Iterator[str]:
    """The last part of the name of each function that is called with this variable."""
    for node in ast.walk(body):
        if isinstance(node, ast.Call) and name in map(dotted_name, node.args):
            yield (dotted_name(node.func) or "").rpartition(".")[2]


def _is_defined(function: str, source: str) -> bool:
    # The `setup` that calls another is one definition of that name already.
    return source.count(f"def {function}(") > (1 if function == "setup" else 0)


def _themes(project: Project, site: Site) -> Iterator[AddOn]:
    """Sphinx runs the `setup` of an installed theme. One in `html_theme_path` is only templates."""
    names = _stated_names(project, site, "html_theme")
    if names is None:
        yield unknown(f"the theme that `{site.config}` computes")
    for name in names or ():
        stated = strings(site.settings.get("html_theme_path"))
        folders = filter(None, (repository_path(posixpath.dirname(site.config), f"{each}/{name}") for each in stated))
        if not any(project.kind(f"{folder}/{settings}") for folder in folders for settings in _THEME_SETTINGS):
            title = f"the theme `{name}`"
            yield listed("sphinx-themes", name, title) or unknown(title)
