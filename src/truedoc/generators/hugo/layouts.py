"""What a site's templates and themes do to its pages: shortcodes, render hooks, and pages of their own."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.computed_ids import computes_ids, is_in_front_matter
from truedoc.generators.base.config import mappings_of
from truedoc.generators.base.effects import AddOn, Effect, listed
from truedoc.generators.base.files import files_under
from truedoc.generators.base.model import BodyUse
from truedoc.generators.hugo.config import read_config
from truedoc.generators.hugo.mounts import Theme, mounts_of, themes_of
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import mapping
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_BUILT_IN = (
    *("comment", "details", "figure", "gist", "highlight", "instagram", "param", "qr", "ref", "relref"),
    *("tweet", "twitter", "vimeo", "x", "youtube"),
)
_SHORTCODE = regex(r"(?:^|/)_?shortcodes/([\w/-]+)\.[\w.]+$")
_LINK_HOOK = regex(r"_markup/render-(?:link|image)[.-]")
_INNER = regex(r"\.Inner")
_DISCARDS_INNER = regex(
    r"\{\{-?\s*(?:if\s+\.Inner\s*-?\}\}\s*\{\{-?\s*end|\$_\w*\s*:=\s*\.Inner|/\*[^{}]*\.Inner[^{}]*)\s*-?\}\}"
)
_RENDERS = regex(r"markdownify|RenderString")
_HANDS_ON = regex(r"\bpartial|\btemplate\b|Scratch|Store|\.Parent")
_WRITES_ANCHORS = regex(
    r"(?m)<h[1-6{]|\b(?:id|name)=|^[ \t]*#|[rR]eadFile|\.(?:Raw)?Content|RenderShortcodes|\bpartial|\btemplate\b"
    r"|(?i:resources)\.Get|\.Data\b"
)
_FINDS_TARGETS = regex(r"GetPage|\b(?:[rR]el)?[rR]ef\b|(?i:resources)\.Get")
_REWRITES_TARGETS = regex(r"(?i)replace|print|trim|join|(?:rel|abs)(?:lang)?url|partial|\badd\b|substr|slicestr")
_EDITS_CONTENT = regex(r"(?i)replace(?:RE)?\b[^{}]*(?:href|\.md)")
_EDITS_HEADINGS = regex(r"""id=["']?(?!\{\{-? *\.Anchor)[^ >]*\{\{""")


def layout_folders(project: Project, settings: dict[str, Any], home: str) -> list[str]:
    """Those of the site, then those of the themes that the repository holds."""
    own = [mount.source for mount in mounts_of(settings, home, "layouts") if mount.source]
    return own + [posixpath.join(each.folder, "layouts") for each in themes_of(project, settings, home) if each.folder]


def _templates(project: Project, settings: dict[str, Any], home: str) -> dict[str, str]:
    """Each template's name, with its file. The site's own take the place of a theme's."""
    folders = reversed(layout_folders(project, settings, home))
    return {relative_to(path, folder): path for folder in folders for path in files_under(project, folder)}


def shortcodes_of(project: Project, settings: dict[str, Any], home: str) -> dict[str, str]:
    """Each shortcode that the repository defines, with its template's text."""
    templates = _templates(project, settings, home).items()
    return {match[1].lower(): text_of(project, path) for name, path in templates if (match := _SHORTCODE.search(name))}


def body_uses(project: Project, settings: dict[str, Any], home: str) -> dict[str, BodyUse | None]:
    """What each of Hugo's shortcodes, and of the repository's, does with the text between its tags."""
    uses: dict[str, BodyUse | None] = {"comment": "dropped", "details": "markdown", "qr": "verbatim"}
    return uses | {name: _body_use(text) for name, text in shortcodes_of(project, settings, home).items()}


def _body_use(template: str) -> BodyUse | None:
    """What a shortcode's template does with its body. None where it hands that on to another template."""
    shown = _DISCARDS_INNER.sub("", template)
    if _INNER.search(shown) and _RENDERS.search(shown):
        return "markdown"
    if _HANDS_ON.search(shown):
        return None
    return "verbatim" if _INNER.search(shown) else "dropped"


def add_ons(project: Project, site: Site) -> Iterator[AddOn]:
    settings, home = site.settings, site.settings["home"]
    shortcodes: dict[str, frozenset[Effect]] = dict.fromkeys(_BUILT_IN, frozenset())
    for name, text in shortcodes_of(project, settings, home).items():
        shortcodes[name] = frozenset({"anchors"} if _WRITES_ANCHORS.search(text) else ())
    yield AddOn("the site's shortcodes", frozenset(), shortcodes)
    for name, path in _templates(project, settings, home).items():
        if "_markup/render-heading" in name and _EDITS_HEADINGS.search(text_of(project, path)):
            yield AddOn(f"the hook `{path}`", frozenset({"anchors"}))
    for theme in themes_of(project, settings, home):
        yield _theme(project, site, theme)


def _theme(project: Project, site: Site, theme: Theme) -> AddOn:
    title = f"the theme `{theme.name}`"
    if theme.folder is not None:
        own = read_config(project, theme.folder).values
        has_more = "content" in project.listing(theme.folder) or "theme" in own or "imports" in mapping(own, "module")
        return AddOn(title, frozenset({"pages", "anchors"} if has_more else ()))
    imports = mappings_of(mapping(site.settings, "module").get("imports"))
    is_mounted = any(each.get("path") == theme.name and "mounts" in each for each in imports)
    name = posixpath.basename(re.sub(r"/v\d+$", "", theme.name)).lower()
    known = None if is_mounted else listed("hugo-themes", re.sub(r"^hugo-(?:theme-)?", "", name), title)
    return known or AddOn(title, frozenset({"pages", "anchors"}))


def making_id(project: Project, site: Site, path: str, fragment: str) -> str | None:
    """A layout that computes ids, where the page's front matter has the words of this one."""
    return _layout_with_computed_ids(project, site) if is_in_front_matter(project, path, fragment) else None


@query
def _layout_with_computed_ids(project: Project, site: Site) -> str | None:
    templates = _templates(project, site.settings, site.settings["home"]).items()
    paths = (path for name, path in templates if "_markup/" not in name)
    return next((path for path in paths if computes_ids(text_of(project, path))), None)


@query
def link_hook(project: Project, site: Site) -> AddOn | None:
    """What may look a link's target up as a source. With the effect `links`, it may rewrite it in other ways too."""
    settings, home = site.settings, site.settings["home"]
    if ALL_SETTINGS in site.dynamic:
        return AddOn("a theme that isn't known", frozenset({"links"}))
    finder = None
    for name, path in _templates(project, settings, home).items():
        text, is_hook = text_of(project, path), _LINK_HOOK.search(name)
        if is_hook and _FINDS_TARGETS.search(text):
            finder = AddOn(f"the hook `{path}`", frozenset())
        elif (_REWRITES_TARGETS if is_hook else _EDITS_CONTENT).search(text):
            return AddOn(f"`{path}`", frozenset({"links"}))
    for theme in themes_of(project, settings, home):
        if theme.folder is None:
            add_on = _theme(project, site, theme)
            finder = AddOn(add_on.title, frozenset(() if add_on.is_listed else {"links"}))
            if finder.effects:
                return finder
    return finder or (AddOn("Hugo's own hook", frozenset()) if _uses_embedded_hooks(settings) else None)


def _uses_embedded_hooks(settings: dict[str, Any]) -> bool:
    hooks = [mapping(settings, "markup", "goldmark", "renderhooks", kind) for kind in ("link", "image")]
    is_asked_for = any(each.get("enabledefault") or each.get("useembedded") in ("always", "fallback") for each in hooks)
    return is_asked_for or len(mapping(settings, "languages")) > 1
