"""The pages that Mintlify writes from an API's specification."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.generators.base.config import mappings_in, text_setting
from truedoc.generators.base.slugs import with_repeats_numbered
from truedoc.generators.mintlify.config import read_config
from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import json_file, yaml_file
from truedoc.syntax.values import as_list, mapping, repository_path, strings
from truedoc.text.paths import FULL_URL

_USUAL_FOLDER = "api-reference"
_KINDS = ("openapi", "asyncapi", "graphql", "sdk")
_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")


class Specification(NamedTuple):
    kind: str
    source: str
    """A path from the site's folder, or a URL."""
    folder: str | None
    """Where its pages go, if the settings say."""


class ApiPages(NamedTuple):
    urls: frozenset[str]
    open_folders: frozenset[str]
    """The folders that also get pages from a specification that can't be read. The empty one is the whole site."""


def specifications(values: dict[str, Any] | None) -> Iterator[Specification]:
    for holder in mappings_in(values):
        for kind in _KINDS:
            stated = holder.get(kind)
            for each in as_list(stated):
                folder = mapping(each).get("directory")
                if source := text_setting(mapping(each).get("source", each)):
                    yield Specification(kind, source, folder.strip("./") if isinstance(folder, str) else None)


@query
def api_pages(project: Project, config: str) -> ApiPages:
    values = read_config(project, config).values
    urls: set[str] = set()
    open_folders: set[str] = set()
    has_overlays = any("overlays" in holder for holder in mappings_in(values))
    for kind, source, folder in dict.fromkeys(specifications(values)):
        if folder is None:
            folder = _USUAL_FOLDER if kind in {"openapi", "asyncapi"} else ""
        document = _load(project, posixpath.dirname(config), source) if kind == "openapi" else {}
        urls.update(with_repeats_numbered(_page_urls(document, folder)))
        if has_overlays or not _is_plain(document):
            open_folders.add(folder)
    return ApiPages(frozenset(urls), frozenset(open_folders))


def _load(project: Project, root: str, source: str) -> dict[str, Any]:
    path = None if FULL_URL.match(source) else repository_path(root, source.lstrip("/"))
    if not path:
        return {}
    return mapping(json_file(project, path) if path.endswith(".json") else yaml_file(project, path))


def _is_plain(document: dict[str, Any]) -> bool:
    """Whether all of a document's operations are written out in it."""
    items = [*mapping(document, "paths").values(), *mapping(document, "webhooks").values()]
    return bool(items) and not any(mapping(item).keys() & {"$ref", "additionalOperations"} for item in items)


def _page_urls(document: dict[str, Any], folder: str) -> Iterator[str]:
    """`folder/tag/summary` for each operation, unless it states its own."""
    for fallback, operation in _operations(document):
        if operation.get("x-excluded"):
            continue
        tag = next(iter(strings(operation.get("tags"))), "")
        title = _file_name(text_setting(operation.get("summary"))) or fallback
        stated = text_setting(mapping(operation, "x-mint").get("href")).strip("/")
        yield stated or posixpath.join(folder, _file_name(tag), title)


def _operations(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each operation, after the name that its page has where it lacks a summary."""
    for section in ("paths", "webhooks"):
        for path, item in mapping(document, section).items():
            for method in _METHODS:
                if isinstance(operation := mapping(item).get(method), dict):
                    name = _file_name(path)
                    yield (f"{method}-{name}" if section == "paths" else name), operation


def _file_name(text: str) -> str:
    """`List a shop's orders` is `list-a-shops-orders`, and `/orders/{id}` is `orders`."""
    name = re.sub(r"\{[^{}]*\}", "-", text.replace(" ", "-")).removeprefix("-").removesuffix("-")
    return re.sub(r"[{}(),.'\n/]", "", name).replace("--", "-").lower()
