"""Finds and merges a site's settings files. Hugo ignores the case of keys, so all are lowered."""

from __future__ import annotations

import posixpath
from typing import Any, NamedTuple

from truedoc.generators.base.config import merged
from truedoc.queries.project import Project, text_of
from truedoc.syntax.settings_files import Format, settings_file
from truedoc.syntax.values import mapping, plain
from truedoc.text.regex import regex

_FORMATS: dict[str, Format] = {"toml": "toml", "yaml": "yaml", "yml": "yaml", "json": "json"}
_SUFFIXES = tuple(f".{suffix}" for suffix in _FORMATS)
CONFIG_NAMES = tuple(f"{stem}.{suffix}" for stem in ("hugo", "config") for suffix in _FORMATS)
_FOLDERS = ("config/_default", "config/production")
_OWN_KEY = regex(r"""(?m)^[ \t{]*["']?(?:base(?:URL|Url|url)|content[dD]ir|languageCode)["']?[ \t]*[=:]""")
_SECOND_KEY = regex(r"""(?m)^[ \t]*["']?(?:title|theme)["']?[ \t]*[=:]""")
_OWN_FOLDERS = frozenset({"archetypes", "layouts"})
_USUAL_FOLDERS = _OWN_FOLDERS | {"content", "themes", "go.mod"}


class Config(NamedTuple):
    values: dict[str, Any]
    files: tuple[str, ...]
    is_whole: bool
    """They all parse."""


def home_of(config: str) -> str:
    """The folder in which `hugo` is run."""
    folder = posixpath.dirname(config)
    own = next((each for each in _FOLDERS if f"/{folder}".endswith(f"/{each}")), "")
    return folder.removesuffix(own).rstrip("/")


def is_hugos(project: Project, path: str) -> bool:
    """Whether a file with one of `CONFIG_NAMES` is Hugo's. Zola, for one, has a `config.toml` beside `content` too."""
    if posixpath.basename(path).startswith("hugo."):
        return True
    beside = project.listing(home_of(path))
    # Some repositories have hundreds of `config.json` and `config.yaml`.
    if not path.endswith(".toml") and _USUAL_FOLDERS.isdisjoint(beside):
        return False
    text = text_of(project, path)
    if _OWN_KEY.search(text):
        return "content" in beside or "content" in text
    return not _OWN_FOLDERS.isdisjoint(beside) and "base_url" not in text and bool(_SECOND_KEY.search(text))


def read_config(project: Project, home: str, stated: str | None = None) -> Config:
    """The settings of a production build. `stated` takes the place of the usual file in the site's folder."""
    main = stated or next((name for name in CONFIG_NAMES if name in project.listing(home)), None)
    files = [posixpath.join(home, main)] if main else []
    for folder in (posixpath.join(home, each) for each in _FOLDERS):
        files += [f"{folder}/{name}" for name in project.listing(folder) if name.endswith(_SUFFIXES)]
    values: dict[str, Any] = {}
    is_whole = True
    for path in files:
        value, refusal = settings_file(project, path, _FORMATS.get(path.rpartition(".")[2], "toml"))
        if refusal or project.source(path) is None or not isinstance(value, (dict, list, type(None))):
            is_whole = False
            continue
        data = _lowered(plain(value)[0])
        values = merged(values, mapping(data) if posixpath.dirname(path) == home else _under_its_name(path, data))
    return Config(values, tuple(files), is_whole)


def _under_its_name(path: str, data: Any) -> dict[str, Any]:
    """`permalinks.toml` holds that setting, and `menus.de.toml` that of one language."""
    key, *languages = posixpath.basename(path).lower().split(".")[:-1]
    is_rooted = key in {"hugo", "config"} or mapping(data).keys() == {key}
    values = mapping(data) if is_rooted else {key: data}
    return {"languages": {languages[0]: values}} if languages else values


def _lowered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lowered(item) for key, item in value.items()}
    return list(map(_lowered, value)) if isinstance(value, list) else value
