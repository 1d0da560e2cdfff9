"""The faults on which a strict Sphinx build fails."""

from __future__ import annotations

from collections.abc import Mapping

from truedoc.document.page import Site
from truedoc.generators.base.model import BuildFault, Strictness
from truedoc.generators.base.strict import commands_in, strict_hosting
from truedoc.syntax.values import strings
from truedoc.text.regex import regex

_PROGRAM = regex(r"""sphinx-build|SPHINXOPTS|SPHINXBUILD\)|-m["', ]+sphinx\b""")
_FAILS_ON_WARNING = regex(r"(?<![\w-])(?:-[aEnqTv]*W[aEnqTvb]*|--fail-on-warning)(?![\w-])")
_NITPICKY = regex(r"(?<![\w-])(?:-[aEWqTv]*n[aEWqTvb]*|--nitpicky)(?![\w-])")
_WARNING_TYPES: dict[BuildFault, tuple[str, ...]] = {
    "file": ("myst", "toc", "image"),
    "anchor": ("myst",),
    "label": ("ref",),
    "object": ("ref",),
    "import": ("autodoc", "autosummary"),
    "setting": ("config",),
}
"""For each fault, the types by which `suppress_warnings` may silence it."""
_OTHER_SUBTYPES = frozenset({"header", "citation", "footnote", "python", "cache", "nonlocal_uri", "strikethrough"})


def strictness(site: Site, recipes: Mapping[str, str]) -> Strictness | None:
    commands = list(commands_in(recipes, _PROGRAM))
    strict = (path for path, command in commands if _FAILS_ON_WARNING.search(command))
    stated_in = strict_hosting(recipes, site.config) or next(strict, None)
    if stated_in is None:
        return None
    suppressed = (each.partition(".") for each in strings(site.settings.get("suppress_warnings")))
    silenced = {kind for kind, _, subtype in suppressed if subtype not in _OTHER_SUBTYPES}
    faults = {fault for fault, kinds in _WARNING_TYPES.items() if silenced.isdisjoint(kinds)}
    is_nitpicky = site.settings.get("nitpicky") or any(_NITPICKY.search(command) for _, command in commands)
    return Strictness(stated_in, frozenset(faults if is_nitpicky else faults - {"object"}))
