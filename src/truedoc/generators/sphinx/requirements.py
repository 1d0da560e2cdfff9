"""What Sphinx requires of the values in `conf.py`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.model import NeededPath
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.add_ons import why_may
from truedoc.syntax.values import repository_path, strings
from truedoc.text.paths import FULL_URL

CHOICES = {
    "autoclass_content": ("class", "init", "both"),
    "autodoc_class_signature": ("mixed", "separated"),
    "autodoc_member_order": ("alphabetical", "alphabetic", "bysource", "groupwise"),
    "autodoc_typehints": ("signature", "description", "both", "none"),
    "autodoc_typehints_description_target": ("all", "documented", "documented_params"),
    "autodoc_typehints_format": ("short", "fully-qualified"),
    "epub_writing_mode": ("horizontal", "vertical"),
    "graphviz_output_format": ("png", "svg"),
    "html_codeblock_linenos_style": ("inline", "table"),
    "imgmath_image_format": ("png", "svg"),
    "latex_engine": ("pdflatex", "xelatex", "lualatex", "platex", "uplatex"),
    "latex_toplevel_sectioning": ("part", "chapter", "section"),
    "nb_execution_mode": ("off", "force", "auto", "cache", "inline"),
    "nbsphinx_execute": ("auto", "always", "never"),
    "toc_object_entries_show_parents": ("domain", "hide", "all"),
}

_PATHS = ("html_logo", "html_favicon", "latex_logo", "html_static_path", "html_extra_path", "bibtex_bibfiles")
_ASSETS = ("html_css_files", "html_js_files")


def needed_paths(view: SiteView) -> Iterator[NeededPath]:
    yield from _files(view)
    yield from _assets(view)
    yield from _root_document(view)


def _literals(site: Site, setting: str) -> tuple[SettingString, ...]:
    """The strings of a setting; none where it is computed, since they may then be mere parts of its value."""
    return () if setting in site.dynamic else site.strings.get(setting, ())


def _files(view: SiteView) -> Iterator[NeededPath]:
    home = posixpath.dirname(view.site.config)
    for setting in _PATHS:
        for written in _literals(view.site, setting):
            # `sphinx-quickstart` makes this folder empty, and git keeps no empty folder.
            is_starter = setting == "html_static_path" and written.value.strip("./") in {"_static", "static"}
            if written.value and not FULL_URL.match(written.value) and not is_starter:
                yield NeededPath(setting, written, view.find_stated([home], written.value))


def _assets(view: SiteView) -> Iterator[NeededPath]:
    """The style sheets and scripts, which lie in one of the static folders unless a theme brings them."""
    site = view.site
    home = posixpath.dirname(site.config)
    static = [repository_path(home, each) or "" for each in strings(site.settings.get("html_static_path"))]
    if not static or site.is_dynamic("html_static_path") or "html_theme_path" in site.locations:
        return
    for setting in _ASSETS:
        for written in site.strings.get(setting, ()):
            name = written.value
            is_local = name.endswith((".css", ".js")) and not FULL_URL.match(name) and not name.startswith(("/", ".."))
            if not is_local or any(path.endswith(name) for path in static):
                continue
            answer = view.find_stated(static, name)
            is_own = "custom" in name or (isinstance(answer, Missing) and answer.candidates)
            if not is_own and not isinstance(answer, Found):
                answer = Unknown("a theme may supply it")
            yield NeededPath(setting, written, answer)


def _root_document(view: SiteView) -> Iterator[NeededPath]:
    site = view.site
    for setting in ("root_doc", "master_doc"):
        for written in _literals(site, setting):
            answers = [view.find_stated([site.root], written.value + suffix) for suffix in site.suffixes]
            present = next((each for each in answers if not isinstance(each, Missing)), None)
            pages = Namespace(open_to=why_may(view.project, site, "pages"))
            yield NeededPath(setting, written, present or pages.lacks("", f"`{site.root}` has no such document"))
