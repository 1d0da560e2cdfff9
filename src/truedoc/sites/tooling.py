"""Why a file that the repository lacks may be there all the same: git, plugins and build scripts may supply it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.config.patterns import matches
from truedoc.discovery.file_names import first_missing
from truedoc.document.page import Site
from truedoc.generators.base.effects import WRITES_FILES
from truedoc.generators.catalogue import all_generators, generator_of
from truedoc.queries.project import Project, query, text_of
from truedoc.sites.openness import add_ons
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

_WORD = regex(r"[\w.-]+")
_SCRIPT_NAME = regex(r"(?i)(?:.*\.(?:py|sh|mk|bat|[cm]?js|m?ts)|makefile|justfile|package\.json|tox\.ini)")
_ABOUT_DOCS = regex(r"(?i)doc|site|pages|sphinx")
_SCRIPT_FOLDERS = ("", "scripts", "tools", "bin", "ci", "utils", ".github/workflows")
_PROGRAMS = (".py", "js", "ts")
_TASK_FILES = frozenset({"Makefile", "noxfile.py", "tox.ini"})
COPIES_OR_WRITES = regex(r"(?m)^.*(?:\b(?:cp|mv|ln|rsync|copy\w*|pandoc|nbconvert|jupytext)\b| >>? | -o |--out).*")
_ONLY_LIST_PAGES = frozenset({"redirects", "llmstxt", "exclude"})
"""The plugins whose options name pages that they don't write."""
_SETTING_OF_A_WRITER = regex(r"api|gallery|exhale|quartodoc")
_WRITTEN_FOLDERS = frozenset({"api", "autoapi", "apidocs", "reference", "auto_examples", "generated", "blog", "_tags"})


def _script_paths(project: Project, site: Site) -> Iterator[str]:
    """The scripts and workflows that lie with a site, or lie where any may and are named for the docs."""
    own_folders = {posixpath.dirname(site.config), site.root, posixpath.dirname(site.root)} - {""}
    # A generator's settings in YAML, and variants such as `mkdocs.insiders.yml`, are no workflow.
    config_names = (name for generator in all_generators().values() for name in generator.config_names)
    settings = tuple(name.removesuffix("yml") for name in config_names if name.endswith(".yml"))
    for folder in {*own_folders, *_SCRIPT_FOLDERS, *(posixpath.join(each, "scripts") for each in own_folders)}:
        for name in project.listing(folder):
            is_script = _SCRIPT_NAME.fullmatch(name) or (name.endswith("ml") and folder in {"", ".github/workflows"})
            is_ours = folder not in _SCRIPT_FOLDERS or _ABOUT_DOCS.search(name) or name in _TASK_FILES
            if is_script and is_ours and not name.startswith(settings):
                yield posixpath.join(folder, name)


class _BuildWords(NamedTuple):
    of_writers: frozenset[str]
    """The words of the build's programs that write files."""
    of_all: frozenset[str]
    """Those, and the words of its commands that copy or write, and of its add-ons' options."""


@query
def _build_words(project: Project, site: Site) -> _BuildWords:
    """The words with which a site's build may name a file that it supplies."""
    scripts = {path: text_of(project, path) for path in _script_paths(project, site)}
    scripts |= generator_of(site).build_scripts(project, site)
    writers = [text for path, text in scripts.items() if path.endswith(_PROGRAMS) and WRITES_FILES.search(text)]
    recipes = (text for path, text in scripts.items() if path != site.config)
    commands = [line for text in recipes for line in COPIES_OR_WRITES.findall(text)]
    options = [str(stated) for name, stated in site.extensions.items() if name not in _ONLY_LIST_PAGES]
    options += [str(value) for key, value in site.settings.items() if _SETTING_OF_A_WRITER.search(key)]
    of_writers = frozenset(_WORD.findall("\n".join(writers)))
    return _BuildWords(of_writers, of_writers.union(_WORD.findall("\n".join(commands + options))))


@query
def submodules(project: Project) -> tuple[str, ...]:
    """The folders that `.gitmodules` lists."""
    return tuple(re.findall(r"(?m)^[ \t]*path\s*=\s*(.+?)/?\s*$", text_of(project, ".gitmodules")))


@query
def _yet_to_be_generated(project: Project) -> tuple[str, ...]:
    """The patterns of `generated` that match no file. Where a tool's files are kept, a missing one is really gone."""
    patterns = (each for each in project.config.generated if not each.startswith("!"))
    return tuple(each for each in patterns if not any(matches((each,), path) for path in project.files()))


def why_absent(project: Project, site: Site | None, path: str) -> str | None:
    """Why a file that isn't in the repository may yet be there when the docs are built or read."""
    if folder := next((each for each in submodules(project) if is_within(path, each)), None):
        return f"`{folder}` is a submodule"
    gap = first_missing(project, path)
    if posixpath.basename(gap) in project.listing(posixpath.dirname(gap)) and project.kind(gap) is None:
        return f"`{gap}` is a symbolic link that can't be followed"
    if project.is_ignored(path):
        return f"git ignores `{path}`, so it is probably generated"
    if matches(project.config.generated, path) and matches(_yet_to_be_generated(project), path):
        return f"the `generated` setting names `{path}`, and its tool hasn't run"
    if site is None:
        return None
    return generator_of(site).why_supplied(project, site, path) or _why_generated(project, site, path, gap)


def why_pages_unseen(project: Project, site: Site) -> str | None:
    """Why the site may have pages that neither the repository nor an add-on gives it."""
    if folder := next((each for each in submodules(project) if site.root and site.holds(each)), None):
        return f"the submodule `{folder}` may hold pages"
    for path in sorted(_script_paths(project, site)):
        text = text_of(project, path)
        is_writer = WRITES_FILES.search(text) if path.endswith(_PROGRAMS) else COPIES_OR_WRITES.search(text)
        if path != site.config and is_writer and any(suffix in text for suffix in site.suffixes):
            return f"`{path}` may write pages"
    return None


def _why_generated(project: Project, site: Site, path: str, gap: str) -> str | None:
    """Why the site's build may write a file. `gap` is the shortest start of its path that isn't there."""
    for add_on in add_ons(project, site):
        if add_on.is_listed and "pages" in add_on.effects and not add_on.keeps_to_a_folder:
            return f"{add_on.title} may supply `{path}`"
    if site.root and project.kind(site.root) is None:
        return f"the build may make `{site.root}`"
    written, words = _build_words(project, site)
    folder, name = posixpath.split(gap)
    stem = posixpath.splitext(name)[0]
    is_inside = is_within(folder, site.root) and folder != site.root
    if name in words or (stem in written and stem != "index"):
        return f"the site's build names `{name}`, so it may write it"
    if (writer := _page_writer(project, site, words)) and is_within(path, site.root):
        top = relative_to(path, site.root).partition("/")[0]
        is_its_folder = top in _WRITTEN_FOLDERS or (is_inside and posixpath.basename(folder) in words)
        if is_its_folder or ("apidoc" in writer and (gap != path or _is_module_page(project, stem))):
            return f"{writer} may write `{path}`"
    if is_inside and posixpath.basename(folder) in written and not _holds_pages(project, site, folder):
        return f"the site's build may write into `{folder}`"
    return None


def _page_writer(project: Project, site: Site, build_words: frozenset[str]) -> str | None:
    """An add-on or program of the site's build that writes a folder of pages."""
    if add_on := next((each for each in add_ons(project, site) if each.keeps_to_a_folder), None):
        return add_on.title
    if program := next((word for word in ("sphinx-apidoc", "apidoc") if word in build_words), None):
        return f"`{program}`"
    return "`quartodoc`" if "quartodoc" in site.settings else None


def _is_module_page(project: Project, stem: str) -> bool:
    """Whether a page is named as apidoc's are: `modules`, `shop` for a package, or `shop.till`."""
    return stem == "modules" or "." in stem or bool(project.kind(stem) or project.kind(f"src/{stem}"))


def _holds_pages(project: Project, site: Site, folder: str) -> bool:
    """Whether a folder has more than the one page that may introduce generated ones."""
    pages = [name for name in project.listing(folder) if site.has_page_suffix(name)]
    return len(pages) > 1
