"""Which file an include names."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.file_names import first_missing
from truedoc.document.claims import Include
from truedoc.document.page import ALL_SETTINGS, Page, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown, first_not_missing
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, text_of
from truedoc.sites.absent import absent_file
from truedoc.sites.unmodelled import build_words, unmodelled_site
from truedoc.syntax.values import ROOT, repository_path, strings
from truedoc.text.regex import regex

_COMPUTED = regex(r"\{[{%]|\$\{|://|\*|^<")


def locate_include(project: Project, page: Page, host: str, include: Include) -> Lookup[str]:
    """The file, when the page is read as part of `host`, which may be the page itself."""
    target, site = include.target.text.strip(), page.site
    if _COMPUTED.search(target):
        return Unknown(f"`{target}` is no plain path")
    if include.form == "book":
        return _in_book(project, page.path, target)
    folders = _search_folders(page, host, include)
    if isinstance(folders, Unknown):
        return folders
    if include.form == "import":
        target = target.removeprefix("!!raw-loader!").removeprefix("@site")
    paths = [repository_path(folder, target.lstrip("/")) for folder in folders]
    if found := next((path for path in paths if path and project.kind(path) == "file"), None):
        return Found(found)
    if not paths or None in paths:
        return Unknown(f"`{target}` lies outside the repository")
    if site and include.form == "liquid" and {"theme", "remote_theme"} & site.settings.keys() and _is_themed(include):
        return Unknown(f"the site's theme may supply `{target}`")
    if site and include.form == "snippet" and ALL_SETTINGS in site.dynamic:
        return Unknown("the snippets' `base_path` isn't known")
    answers = [absent_file(project, site, path) for path in paths if path]
    if not answers:
        return Unknown(f"`{target}` names no file")
    answer: Lookup[str] = first_not_missing(answers)
    if site is None and isinstance(answer, Missing):
        return answer.opened_to(f"whatever builds `{page.path}` may supply it, or read the path from elsewhere")
    return answer


def _in_book(project: Project, page: str, target: str) -> Lookup[str]:
    """The file of mdBook's `{{#include}}`, which is from the folder of the file that holds the tag."""
    book = unmodelled_site(project, page)
    if book is None or not book.expands_includes:
        return Unknown("no known site builds this page")
    path = repository_path(posixpath.dirname(page), target)
    if path is None:
        return Unknown(f"`{target}` lies outside the repository")
    if project.kind(path) == "file":
        return Found(path)
    summary = text_of(project, posixpath.join(book.folder, "SUMMARY.md"))
    if posixpath.basename(page) not in summary:
        return Unknown("the book doesn't list this page")
    gap = posixpath.splitext(posixpath.basename(first_missing(project, path)))[0]
    if gap in build_words(project, book):
        return Unknown(f"the site's build names `{gap}`, so it may supply it")
    return absent_file(project, None, path)


def _search_folders(page: Page, host: str, include: Include) -> list[str] | Unknown:
    """The folders in which an include's file is looked for, in order."""
    site, target = page.site, include.target.text
    beside = [posixpath.dirname(host), posixpath.dirname(page.path)]
    if site is None:
        is_plain = include.form == "include" and page.dialect == "rst" and not target.startswith("/")
        return beside if is_plain else Unknown("no known site builds this page")
    home = posixpath.dirname(site.config)
    match include.form:
        case "snippet":
            return _snippet_folders(site, beside[0])
        case "element":
            folders = [posixpath.join(site.root, folder) for folder in generator_of(site).snippet_folders]
            return [*folders, site.root]
        case "liquid" if _is_themed(include):
            return [posixpath.join(site.root, str(site.settings.get("includes_dir", "_includes")))]
        case "liquid":
            return [*beside, site.root]
        case "macro":
            stated = [options.get(key) for options in site.extensions.values() for key in ("include_dir", "base_path")]
            return [site.root, *beside, home, *(repository_path(home, folder) or "" for folder in strings(stated))]
        case "import" if target.startswith("/") and generator_of(site).imports_start_at_root:
            return [site.root]
        case "import" if not target.startswith(".") and "@site/" not in target:
            return Unknown(f"`{target}` is a package")
        case "import" if not posixpath.splitext(target)[1]:
            return Unknown(f"`{target}` is a module")
        case "import" if "@site/" in target:
            return [home]
    return [site.root] if target.startswith("/") else beside[:1]


def _is_themed(include: Include) -> bool:
    """Whether a Liquid tag looks in `_includes`, as `include` does and `include_relative` and `link` don't."""
    tag = include.options.get("tag")
    return tag is not None and tag.text in {"include", "include_cached"}


def _snippet_folders(site: Site, page_folder: str) -> list[str]:
    home = posixpath.dirname(site.config)
    stated = strings(site.extensions.get("pymdownx.snippets", {}).get("base_path")) or ["."]
    relative = {"$config_dir": home, "$docs_dir": site.root, "$page_dir": page_folder}
    stated = [re.sub(r"^\$\w+", lambda name: f"{ROOT}/{relative.get(name[0], '')}", folder) for folder in stated]
    # The paths are from the working directory, which is either the settings' folder or the root.
    folders = (repository_path(start, folder) for start in dict.fromkeys([home, ""]) for folder in stated)
    return [folder for folder in folders if folder is not None]


def snippet_path(project: Project, site: Site, name: str) -> str | None:
    """The file that PyMdown's snippets find for a name, if any."""
    paths = (repository_path(folder, name) for folder in _snippet_folders(site, site.root))
    return next((path for path in paths if path and project.kind(path) == "file"), None)
