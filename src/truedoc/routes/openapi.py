"""The routes of the OpenAPI and Swagger files that the repository holds."""

from __future__ import annotations

import json
from typing import Any

from truedoc.queries.project import Project, stored_query
from truedoc.routes import templates
from truedoc.routes.model import ANYTHING, METHODS, Route
from truedoc.syntax.settings_files import yaml_file
from truedoc.text import Location
from truedoc.text.path_kinds import is_outside_product
from truedoc.text.regex import regex

_FILE_NAME = regex(r"(?i)(?:openapi|swagger|(?:^|[/._-])api[._-]?(?:spec|docs?)?(?=\.))[^/]*\.(?:json|ya?ml)$")
_FOLDER = regex(r"(?i)(?:^|/)(?:openapi|swagger)/[^/]*\.(?:json|ya?ml)$")
_SPECIFICATION = regex(r"""(?m)(?:^|")(?:openapi|swagger)"?\s*:\s*["']?\d""")
_PATH_KEY = regex(r"""(?m)^[ \t]*["']?(/[^\s"']*?)["']?\s*:(?:\s|$)""")
_HOST = regex(r"^[^/]*//[^/]*")
_LARGEST = 2_000_000
_MOST_BASES = 20
"""Each repeats every route."""


@stored_query
def specifications(project: Project) -> tuple[str, ...]:
    """The files whose names suggest one."""
    data = (path for path in project.files() if path.endswith((".json", ".yaml", ".yml")))
    return tuple(
        each for each in data if (_FILE_NAME.search(each) or _FOLDER.search(each)) and not is_outside_product(each)
    )


@stored_query
def specified_routes(project: Project, path: str) -> tuple[Route, ...]:
    """Each route under each server's base path. A specification that can't be read may have any route."""
    source = project.source(path)
    if source is None or not _SPECIFICATION.search(source.text):
        return ()
    whole = Location.of_line(path)
    data = _load(project, path, source.text) if len(source.text) <= _LARGEST else None
    if not isinstance(data, dict) or not isinstance(paths := data.get("paths", {}), dict) or "$ref" in paths:
        reason = "is too large to be read" if len(source.text) > _LARGEST else "has no `paths` that can be read"
        return (Route(ANYTHING, None, whole, open_to=f"`{path}` {reason}"),)
    if len(bases := _bases(data)) > _MOST_BASES:
        return (Route(ANYTHING, None, whole, open_to=f"`{path}` has more than {_MOST_BASES} base paths"),)
    places = {match[1]: source.location(*match.span(1)) for match in _PATH_KEY.finditer(source.text)}
    return tuple(
        Route(templates.declared(base + name), _methods(item), places.get(name, whole))
        for base in bases
        for name, item in paths.items()
        if isinstance(name, str) and name.startswith("/")
    )


def _load(project: Project, path: str, text: str) -> Any:
    if not path.endswith(".json"):
        return yaml_file(project, path)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _bases(data: dict[str, Any]) -> list[str]:
    """The servers' paths, and none at all: a reference commonly lists paths as the file does."""
    servers = data.get("servers")
    urls = [each.get("url") for each in servers if isinstance(each, dict)] if isinstance(servers, list) else []
    written = (each for each in (*urls, data.get("basePath")) if isinstance(each, str))
    return sorted({"", *(_HOST.sub("", each).rstrip("/") for each in written)})


def _methods(item: object) -> tuple[str, ...] | None:
    if not isinstance(item, dict) or "$ref" in item:
        return None
    return tuple(method for method in METHODS if method.lower() in item) or None
