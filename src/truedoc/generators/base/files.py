"""The files of a site: its sources in the repository, and their names in the build."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_left

from truedoc.queries.project import Project
from truedoc.syntax.values import repository_path
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

LANGUAGE_CODE = r"[a-z]{2}(?:[-_][a-zA-Z]{2,4})?"
LANGUAGE_FOLDER = regex(rf"(?<![^/]){LANGUAGE_CODE}(?![^/])")
"""A part of a path that is a language's code, such as `de` or `zh-Hans`."""


def files_under(project: Project, folder: str) -> tuple[str, ...]:
    """The files at any depth of a folder, in sorted order."""
    files = project.files()
    # `0` is the character after `/`.
    return files[bisect_left(files, f"{folder}/") : bisect_left(files, f"{folder}0")] if folder else files


def is_readme(path: str) -> bool:
    return posixpath.basename(path).lower().startswith("readme.")


def in_english(folder: str) -> str:
    """Where a translation's original would lie: `docs/en/pages` for `docs/de/pages`."""
    return LANGUAGE_FOLDER.sub("en", folder, 1)


def linked_path(top: str, host: str, target: str) -> str | None:
    """The path that a target on the page `host` names. A leading `/` stands for the folder `top`.

    None where it leaves the repository.
    """
    start = top if target.startswith("/") else posixpath.dirname(host)
    return repository_path(start, target.lstrip("/"))


def module_name_of(path: str) -> str:
    """The name by which a file is imported from beside it: `shop` for `ext/shop.py` and `ext/shop/__init__.py`."""
    return posixpath.basename(path.removesuffix(".py").removesuffix("/__init__"))


def copied_files(project: Project, source: str | None, prefix: str = "") -> dict[str, str]:
    """Each file that copying a folder's content, or one file, to `prefix` puts in the build, with its source."""
    if source is None:
        return {}
    if source and project.kind(source) == "file":
        return {prefix + posixpath.basename(source): source}
    return {prefix + relative_to(path, source): path for path in files_under(project, source)}


def page_name(url: str) -> str:
    """`shop` for `shop.html`, `shop/` and `shop/index.html`."""
    return re.sub(r"(?:/index)?\.html$|/$", "", url)


def as_folder(name: str) -> str:
    """The file of a page that is served as a folder: `shop/index.html` for both `shop` and `shop/index`."""
    return f"{name}.html" if posixpath.basename(name) == "index" else f"{name}/index.html"


def as_file(url: str) -> str:
    """The file behind a URL's path: `shop/index.html` for `/shop/`, and `shop.html` for `/shop`."""
    url = re.sub(r"/+", "/", url).lstrip("/")
    if not url or url.endswith("/"):
        return f"{url}index.html"
    return url if url.endswith((".html", ".xml", ".json", ".txt")) else f"{url}.html"
