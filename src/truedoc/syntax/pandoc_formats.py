"""Which of Pandoc's optional Markdown extensions the metadata of a page or a site turns on."""

from __future__ import annotations

from typing import Any

from truedoc.document.page import Site
from truedoc.syntax.values import mapping, strings
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

GLUED_LISTS = "lists_without_preceding_blankline"
GITHUB_SLUGS = "gfm_auto_identifiers"
CROSS_REFERENCE_TYPES = "fig|tbl|lst|sec|eq|nte|tip|wrn|imp|cau|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg"
"""How the labels start that Quarto takes for cross-references, not for citations."""

_LIKE_GITHUB = ("gfm", "commonmark", "markdown_github")
_SWITCH = regex(r"([+-])(\w+)")


def stated_extensions(metadata: Any) -> set[str] | None:
    """Those that `from: markdown+emoji` adds, at the top or under a format. None where no reader is stated."""
    scopes = [mapping(metadata), *map(mapping, mapping(metadata, "format").values())]
    readers = [each for scope in scopes for key in ("from", "md-extensions") for each in strings(scope.get(key))]
    if not readers:
        return None
    enabled: set[str] = set()
    for reader in readers:
        states = dict.fromkeys((GLUED_LISTS, GITHUB_SLUGS) if reader.startswith(_LIKE_GITHUB) else (), "+")
        states |= {name: sign for sign, name in _SWITCH.findall(reader)}
        enabled |= {name for name, sign in states.items() if sign == "+"}
    return enabled


def page_extensions(site: Site | None, path: str, front_matter: Any) -> set[str]:
    """Those of a page. In `Site.extensions`, each has the `folders` for which the site turns it on."""
    stated = stated_extensions(front_matter)
    if stated is not None or site is None:
        return stated or set()
    scoped = ((name, folder) for name, options in site.extensions.items() for folder in strings(options.get("folders")))
    return {name for name, folder in scoped if is_within(path, folder)}
