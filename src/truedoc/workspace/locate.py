"""Finds a project's root, its settings file and its Python environment."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from truedoc.config.errors import UsageError
from truedoc.text.regex import regex

BASELINE = ".truedoc-baseline"
SETTINGS_FILES = ("truedoc.toml", "pyproject.toml")

_TOOL_TABLE = regex(rb"(?m)^[ \t]*(?:\[{1,2}[ \t]*tool[ \t]*\.[ \t]*\"?|(?:tool\.)?)truedoc\"?[ \t]*[].]")
_HOOK_ENVIRONMENT = "py_env-"
_PACKAGING = ("pyproject.toml", "setup.py", "setup.cfg", "mkdocs.yml")


class Root(NamedTuple):
    folder: Path
    config: Path | None


def find_root(cwd: Path, paths: Sequence[Path]) -> Root:
    """The project around the working directory, or else the one around the paths, which are absolute."""
    around_cwd = _root_above(cwd)
    if not paths:
        return around_cwd or Root(cwd, None)
    shared = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    if around_cwd and shared.is_relative_to(around_cwd.folder):
        between = [folder for folder in (shared, *shared.parents) if around_cwd.folder in folder.parents]
        if not any((folder / ".git").exists() for folder in between):
            return around_cwd
    return _root_above(shared) or Root(cwd if shared.is_relative_to(cwd) else shared, None)


def _root_above(start: Path) -> Root | None:
    packaged = None
    for folder in (start, *start.parents):
        if config := _config_in(folder):
            return Root(folder, config)
        if (folder / ".git").exists():
            return Root(folder, None)
        if packaged is None and any((folder / name).is_file() for name in _PACKAGING):
            packaged = Root(folder, None)
    return packaged


def _config_in(folder: Path) -> Path | None:
    own, pyproject = (folder / name for name in SETTINGS_FILES)
    if os.path.lexists(own):
        if not _is_file_inside(own, folder):
            raise UsageError(f"{own} is not a regular file inside the project")
        return own
    if not _is_file_inside(pyproject, folder):
        return None
    try:
        has_table = _TOOL_TABLE.search(_searchable(pyproject.read_bytes()))
    except OSError:
        return None
    return pyproject if has_table else None


def repository_top(folder: Path) -> Path | None:
    """The nearest folder, from this one up, that has a `.git`."""
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether a path is in a folder once symbolic links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _is_file_inside(path: Path, folder: Path) -> bool:
    # The projects of a monorepo may link to one settings file.
    return os.path.isfile(path) and (not path.is_symlink() or is_inside(path, repository_top(folder) or folder))


def _searchable(data: bytes) -> bytes:
    """A file with `\\n` for each line ending and no byte order mark. Without its NUL bytes, UTF-16 reads as ASCII."""
    return data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\r", b"\n")


def find_site_packages(root: Path, chosen: Path | None) -> Path | None:
    """The site-packages of the chosen environment, or else of `$VIRTUAL_ENV` or the project's `.venv`."""
    if chosen is not None:
        if not chosen.exists():
            raise UsageError(f"the Python environment {chosen} doesn't exist")
        # An interpreter stands for the environment that holds it.
        found = _site_packages_in(chosen) if chosen.is_dir() else _site_packages_in(chosen.parent.parent)
        if found is None and not chosen.is_dir():
            raise UsageError(f"{chosen} is neither a Python environment, its interpreter nor a site-packages folder")
        return found or chosen
    local = _site_packages_in(root / ".venv")
    if local and not is_inside(local, root):
        local = None
    active = os.environ.get("VIRTUAL_ENV")
    # pre-commit points the variable at the hook's own environment, whose packages are truedoc's and not the project's.
    is_in_hook = "PRE_COMMIT" in os.environ
    if not active or (is_in_hook and (local or Path(active).name.startswith(_HOOK_ENVIRONMENT))):
        return local
    return _site_packages_in(Path(active))


def _site_packages_in(environment: Path) -> Path | None:
    found = [*environment.glob("lib/*/site-packages"), *environment.glob("Lib/site-packages")]
    return max(found, default=None)
