"""Reads `conf.py`, or a Jupyter Book's `_config.yml`, into a `Site`."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from truedoc.document.page import ALL_SETTINGS, Dialect, Site
from truedoc.evaluation.scripts.script import evaluate_script
from truedoc.generators.base.config import site_from, text_setting
from truedoc.generators.sphinx.add_ons import SETUP_EXTENSION, own_extensions, why_may
from truedoc.generators.sphinx.builds import BUILDER, hosted_builder
from truedoc.generators.sphinx.epilog import SHARED_MARKUP, template_of
from truedoc.queries.project import Project, text_of
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

NAME = "sphinx"

_SPHINX_SETTING = regex(
    r"(?m)^[ \t]*(?:extensions|master_doc|root_doc|html_theme|source_suffix|project|templates_path|exclude_patterns)"
    r"[ \t]*(?::[^=\n]{1,60})?\+?="
)
_OTHER_NAME = regex(r"conf\.py\.\w+|conf[_.-]\w+\.py|\w+_conf\.py")
_SURE_SIGN = regex(r"sphinx\.ext\.|html_theme|master_doc|root_doc|myst_parser")
_SET_AT_BUILD_TIME = regex(r"""config(?:\.(\w+)|\[["'](\w+)["']\])(?:[ \t]*\+?=(?!=)|\.(?:app|ext|upd|ins)|\[)""")
_DIRECTIVE = regex(r"\.\. +(?:py:)?([\w-]+)::[ \t]+(\S+)")
_AS_SETTING = {
    "currentmodule": "currentmodule",
    "default-domain": "primary_domain",
    "default-role": "default_role",
    "highlight": "highlight_language",
}
_MARKDOWN_PARSERS = ("myst_parser", "myst_nb", "recommonmark", "m2r", "m2r2", "sphinx_mdinclude")
_MYST_EXTENSIONS = "myst_enable_extensions"
_API_EXTENSION = regex(r"autodoc|autosummary|autoapi|automodapi|numpydoc|napoleon|apidoc")
_MARKDOWN_DOCSTRINGS = regex(r"commonmark\.Parser|m2r2?\.convert|import convert\b|convert_text\(")


def is_sphinx_config(project: Project, path: str) -> bool:
    """Whether a `conf.py` is Sphinx's, and no module that happens to have the name."""
    folder = posixpath.dirname(path)
    names = project.listing(folder)
    text = text_of(project, path)
    if _SPHINX_SETTING.search(text) and _SURE_SIGN.search(text):
        return True
    has_index = any(name in names for name in ("index.rst", "contents.rst", "index.md"))
    if "__init__.py" in names:
        return has_index and bool(_SPHINX_SETTING.search(text))
    has_pages = any(name.endswith(".rst") for name in names)
    in_docs = any(part in {"doc", "docs"} for part in folder.split("/")[-2:])
    return has_index or (in_docs and (has_pages or bool(_SPHINX_SETTING.search(text))))


def sites_by_content(project: Project) -> Iterator[Site]:
    """The sites of files such as `conf.py.in` or `conf_base.py`, from which a build makes its `conf.py`."""
    for path in project.files():
        if "conf" not in path or not _OTHER_NAME.fullmatch(posixpath.basename(path)):
            continue
        text = text_of(project, path)
        is_alone = "conf.py" not in project.listing(posixpath.dirname(path))
        if is_alone and _SPHINX_SETTING.search(text) and _SURE_SIGN.search(text):
            site = sphinx_site(project, path)
            if _has_root_document(project, site, site.root):
                # The step that makes `conf.py` may add to it.
                yield replace(site, dynamic=site.dynamic | {ALL_SETTINGS})


def sphinx_site(project: Project, config: str) -> Site:
    """The site of a `conf.py`, which is evaluated but never run."""
    text = text_of(project, config)
    site = _evaluated(project, config)
    names = [*strings(site.settings.get("extensions")), *SETUP_EXTENSION.findall(text)]
    implied = {BUILDER: hosted_builder(project, config), **_set_by_prolog(site)}
    # Settings of which nothing is known stay empty, since that is how `is_unreadable` tells them.
    settings = site.settings | {name: value for name, value in implied.items() if value and site.settings}
    site = _completed(replace(site, settings=settings, extensions={name: {} for name in names}), text)
    set_by_extensions = _set_at_build_time("\n".join(own_extensions(project, site).values()))
    site = replace(site, root=_source_folder(project, site), dynamic=site.dynamic | set_by_extensions)
    if _has_plain_myst(project, site):
        return replace(site, settings=site.settings | {_MYST_EXTENSIONS: []})
    return site


def _evaluated(project: Project, config: str) -> Site:
    """A site with only the variables of its `conf.py` filled in, and which of them are computed."""
    folder = posixpath.dirname(config)
    script = evaluate_script(project, config)
    if script is None:
        return site_from(NAME, folder, config, None)
    values = {name: value for name, value in script.names.items() if not name.startswith("_")}
    site = site_from(NAME, folder, config, values)
    set_later = _set_at_build_time(text_of(project, config))
    set_later |= {name for node in ast.walk(script.tree) if isinstance(node, ast.Global) for name in node.names}
    dynamic = site.dynamic | script.uncertain | set_later | ({ALL_SETTINGS} if script.is_open else set())
    computed = (name for name in SHARED_MARKUP if name in dynamic - set_later and name in script.names)
    templates = {name: known for name in computed if (known := template_of(script.tree, name))}
    settings = site.settings | templates
    return replace(site, settings=settings, dynamic=dynamic - templates.keys(), locations=script.locations)


def _set_at_build_time(code: str) -> set[str]:
    """The settings that some code changes through Sphinx's `config` object, as in `app.config.version = ...`."""
    return {name or key for name, key in _SET_AT_BUILD_TIME.findall(code)}


def _has_plain_myst(project: Project, site: Site) -> bool:
    """Whether MyST runs with none of its extensions: `conf.py` lists none, and no add-on may."""
    if "myst_parser" not in site.extensions or _MYST_EXTENSIONS in site.settings or site.is_dynamic(_MYST_EXTENSIONS):
        return False
    return why_may(project, site, "markup") is None


def _set_by_prolog(site: Site) -> dict[str, str]:
    """What the directives of `rst_prolog` settle for every page, as settings."""
    directives = _DIRECTIVE.findall(text_setting(site.settings.get("rst_prolog")))
    return {_AS_SETTING[name]: argument for name, argument in directives if name in _AS_SETTING}


def jupyter_book_site(project: Project, config: str) -> Site:
    """The site of a Jupyter Book 1, which writes a `conf.py` of its own from `_config.yml`."""
    book = mapping(yaml_file(project, config))
    values = {
        **mapping(book, "parse"),
        "exclude_patterns": book.get("exclude_patterns", []),
        **mapping(book, "sphinx", "config"),
    }
    site = site_from(NAME, posixpath.dirname(config), config, values)
    names = [
        "myst_nb",
        "sphinx_external_toc",
        "sphinx_design",
        *strings(mapping(book, "sphinx").get("extra_extensions")),
    ]
    site = replace(site, extensions={str(name): {} for name in names}, dynamic=site.dynamic | {ALL_SETTINGS})
    return _completed(site, "")


def _completed(site: Site, text: str) -> Site:
    """The site with what follows from its settings and extensions. `text` is that of its `conf.py`."""
    has_api = any(map(_API_EXTENSION.search, site.extensions)) or site.is_dynamic("extensions")
    in_markdown = _MARKDOWN_DOCSTRINGS.search(text) or site.settings.get("autodoc2_docstring_parser_regexes")
    docstrings: Dialect = "plain" if in_markdown else "rst"
    return replace(
        site,
        suffixes=_suffixes(site, text),
        excluded=tuple(strings(site.settings.get("exclude_patterns"))),
        docstrings=docstrings if has_api else None,
        url=text_setting(site.settings.get("html_baseurl")) or None,
    )


def _suffixes(site: Site, text: str) -> dict[str, Dialect]:
    """The endings of the site's sources, each with its markup."""
    stated: Any = site.settings.get("source_suffix") or ".rst"
    parsers = stated if isinstance(stated, dict) else dict.fromkeys(strings(stated))
    suffixes: dict[str, Dialect] = {}
    for suffix, parser in parsers.items():
        is_markdown = suffix in {".md", ".markdown", ".ipynb"} or parser in ("markdown", "myst", "myst-nb")
        suffixes[suffix] = "myst" if is_markdown else "rst"
    is_open = ALL_SETTINGS in site.dynamic or (site.is_dynamic("extensions") and "myst" in text)
    if is_open or any(parser in site.extensions for parser in _MARKDOWN_PARSERS):
        suffixes.setdefault(".md", "myst")
    if "myst_nb" in site.extensions:
        suffixes[".ipynb"] = "myst"
    elif "nbsphinx" in site.extensions:
        suffixes[".ipynb"] = "github"
    return suffixes


def _source_folder(project: Project, site: Site) -> str:
    """The folder with the root document: `sphinx-build -c` lets `conf.py` lie elsewhere."""
    above = posixpath.dirname(site.root)
    for folder in (site.root, posixpath.join(site.root, "source"), posixpath.join(site.root, "src"), above):
        if _has_root_document(project, site, folder):
            return folder
    # Any other folder below it or beside it counts only if it is the one candidate, and has no settings of its own.
    for parent in (site.root, above):
        folders = (posixpath.join(parent, name) for name in project.listing(parent))
        free = (each for each in folders if project.kind(each) == "folder" and "conf.py" not in project.listing(each))
        found = [each for each in free if _has_root_document(project, site, each)]
        if len(found) == 1:
            return found[0]
    return site.root


def _has_root_document(project: Project, site: Site, folder: str) -> bool:
    name = text_setting(site.settings.get("root_doc") or site.settings.get("master_doc"), "index")
    return any(project.kind(posixpath.join(folder, name + suffix)) for suffix in site.suffixes)
