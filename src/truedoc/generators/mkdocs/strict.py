"""The faults on which a strict MkDocs build fails."""

from __future__ import annotations

from collections.abc import Mapping

from truedoc.document.page import Site
from truedoc.generators.base.model import BuildFault, Strictness
from truedoc.generators.base.strict import commands_in, strict_hosting
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_PROGRAM = regex(r"""(?:mkdocs|properdocs)["', ]+(?:build|gh-deploy)""")
STRICT_FLAG = regex(r"(?<![\w-])(?:--strict|-s)(?![\w-])")


def strictness(site: Site, recipes: Mapping[str, str]) -> Strictness | None:
    commands = (path for path, command in commands_in(recipes, _PROGRAM) if STRICT_FLAG.search(command))
    is_stated = site.settings.get("strict") is True
    stated_in = site.config if is_stated else strict_hosting(recipes, site.config) or next(commands, None)
    if stated_in is None:
        return None
    levels = {**mapping(site.settings, "validation"), **mapping(site.settings, "validation", "links")}
    faults: set[BuildFault] = {"object", "import"}
    if levels.get("not_found", "warn") == "warn":
        faults.add("file")
    if levels.get("anchors") == "warn":
        faults.add("anchor")
    # Without autorefs, an undefined label is plain text of which nothing warns.
    if not {"autorefs", "mkdocstrings"}.isdisjoint(site.extensions):
        faults.add("label")
    return Strictness(stated_in, frozenset(faults))
