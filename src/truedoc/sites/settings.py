"""What generators require of their settings."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.discovery.sites import all_sites
from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project
from truedoc.sites.nearby import absent_file, respelled
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import Written, mapping, repository_path, strings, written_strings
from truedoc.text.paths import FULL_URL

SPHINX_CHOICES = {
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

_SPHINX_PATHS = ("html_logo", "html_favicon", "latex_logo", "html_static_path", "html_extra_path", "bibtex_bibfiles")
_SPHINX_ASSETS = ("html_css_files", "html_js_files")

Needed = tuple[str, SettingString, Lookup[str]]


def needed_paths(project: Project, site: Site) -> Iterator[Needed]:
    """Each path in the site's settings, with its setting's name. A `Missing` suggests how to write it."""
    if site.generator == "sphinx":
        yield from _sphinx_paths(project, site)
    elif site.generator == "mkdocs" and site.strings and not site.config.endswith(".toml"):
        yield from _mkdocs_paths(project, site)
    yield from _hosting_paths(project, site)


def _look_up(project: Project, site: Site | None, folders: list[str], value: str) -> Lookup[str]:
    paths = [repository_path(folder, value) for folder in folders]
    if found := next((path for path in paths if path is not None and (not path or project.kind(path))), None):
        return Found(found)
    if not paths or not paths[0]:
        return Found("") if "" in paths else Unknown(f"`{value}` lies outside the repository")
    answer = absent_file(project, site, paths[0])
    if isinstance(answer, Unknown) or project.is_ignored(f"{paths[0]}/"):
        return Unknown(f"the build may supply `{value}`")
    meant = (respelled(value, answer.name, path) for path in answer.candidates)
    return Missing(answer.evidence, value, tuple(filter(None, meant)))


def _sphinx_paths(project: Project, site: Site) -> Iterator[Needed]:
    home = [posixpath.dirname(site.config)]
    for setting in _SPHINX_PATHS:
        for stated in site.strings.get(setting, ()):
            is_starter = setting == "html_static_path" and stated.value.strip("./") in {"_static", "static"}
            if stated.value and not FULL_URL.match(stated.value) and not is_starter and setting not in site.dynamic:
                yield setting, stated, _look_up(project, site, home, stated.value)
    static = [repository_path(home[0], each) or "" for each in strings(site.settings.get("html_static_path"))]
    if static and not site.is_dynamic("html_static_path") and "html_theme_path" not in site.locations:
        for setting in _SPHINX_ASSETS:
            for stated in site.strings.get(setting, ()):
                name = stated.value
                is_local = (
                    name.endswith((".css", ".js")) and not FULL_URL.match(name) and not name.startswith(("/", ".."))
                )
                if is_local and not any(path.endswith(name) for path in static):
                    answer = _look_up(project, site, static, name)
                    is_own = "custom" in name or (isinstance(answer, Missing) and answer.candidates)
                    yield (
                        setting,
                        stated,
                        answer if is_own or isinstance(answer, Found) else Unknown("a theme may supply it"),
                    )
    for setting in ("root_doc", "master_doc"):
        for stated in site.strings.get(setting, ()) if setting not in site.dynamic else ():
            answers = [_look_up(project, site, [site.root], stated.value + suffix) for suffix in site.suffixes]
            present = next((each for each in answers if not isinstance(each, Missing)), None)
            yield setting, stated, present or Missing(f"`{site.root}` has no such document")


def _mkdocs_paths(project: Project, site: Site) -> Iterator[Needed]:
    values, home = mapping(yaml_file(project, site.config)), [posixpath.dirname(site.config)]
    theme = mapping(values, "theme")
    served = [site.root, *(repository_path(home[0], each) or "" for each in strings(theme.get("custom_dir")))]
    plugins = values.get("plugins")
    listed = plugins if isinstance(plugins, list) else [plugins]
    generators = [mapping(each, "gen-files").get("scripts") for each in listed]
    stated = [
        ("INHERIT", values.get("INHERIT"), home),
        ("docs_dir", values.get("docs_dir"), home),
        ("hooks", values.get("hooks"), home),
        ("theme.custom_dir", theme.get("custom_dir"), home),
        ("gen-files.scripts", generators, home),
        ("redirect_maps", [_redirect_targets(each) for each in listed], [site.root]),
        ("theme.logo", theme.get("logo"), served),
        ("theme.favicon", theme.get("favicon"), served),
        ("extra_css", values.get("extra_css"), served),
        ("extra_javascript", values.get("extra_javascript"), served),
    ]
    for setting, value, folders in stated:
        for text in written_strings(value):
            path = re.split("[?#]", text)[0]
            is_asset = folders is served
            if (
                FULL_URL.match(path)
                or path.startswith("/")
                or (is_asset and ("." not in path or not project.kind(site.root)))
            ):
                continue
            answer = _look_up(project, None if folders is home else site, folders, path)
            if (
                isinstance(answer, Missing)
                and is_asset
                and (path.startswith("assets/images/favicon") or path == "img/favicon.ico")
            ):
                answer = Unknown("the theme supplies it")
            yield setting, SettingString(str(text), text.location), answer


def _redirect_targets(plugin: object) -> list[str]:
    return [each for each in strings(list(mapping(plugin, "redirects", "redirect_maps").values())) if ".md" in each]


def _hosting_paths(project: Project, site: Site) -> Iterator[Needed]:
    """Those of `.readthedocs.yaml`, once: for the first site of a generator that Read the Docs builds."""
    if site is not next((each for each in all_sites(project) if each.generator in {"sphinx", "mkdocs"}), None):
        return
    hosting = mapping(yaml_file(project, ".readthedocs.yaml") or yaml_file(project, ".readthedocs.yml"))
    steps = mapping(hosting, "python").get("install")
    stated = [(f"{key}.configuration", mapping(hosting, key).get("configuration")) for key in ("sphinx", "mkdocs")]
    stated += [("conda.environment", mapping(hosting, "conda").get("environment"))]
    stated += [
        ("python.install", mapping(step).get("requirements")) for step in (steps if isinstance(steps, list) else ())
    ]
    commands = " ".join(written_strings(hosting.get("build")))
    for setting, text in stated:
        if isinstance(text, Written) and posixpath.basename(text) not in commands:
            yield setting, SettingString(str(text), text.location), _look_up(project, None, [""], text)
