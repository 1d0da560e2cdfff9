"""How Sphinx's extensions run the blocks of a page."""

from __future__ import annotations

from collections.abc import Mapping

from truedoc.document.page import Site
from truedoc.generators.base.model import Runner
from truedoc.generators.base.strict import commands_in
from truedoc.generators.sphinx.strict import strictness
from truedoc.syntax.values import strings
from truedoc.text.regex import regex

_PREAMBLES: dict[Runner, tuple[str, str]] = {
    "doctest": ("doctest_global_setup", ""),
    "ipython": ("ipython_execlines", "import numpy as np\nimport matplotlib.pyplot as plt"),
    "plot": ("plot_pre_code", "import numpy as np\nfrom matplotlib import pyplot as plt"),
}
"""The setting that holds each runner's set-up, and its default."""
_RUNS_DOCTESTS = regex(r"""-[bM][\s="',]*doctest\b|\b(?:make|MAKE)\b.*\bdoctest\b|--doctest-glob|\bsybil\b""")


def preamble(site: Site, runner: Runner) -> str | None:
    if runner not in _PREAMBLES:
        return ""
    setting, default = _PREAMBLES[runner]
    return None if site.is_dynamic(setting) else "\n".join(strings(site.settings.get(setting, default)))


def stops_at_error(site: Site, runner: Runner, recipes: Mapping[str, str]) -> bool:
    settings = site.settings
    if runner == "doctest":
        # Only a builder of its own runs them. The Makefile that Sphinx writes offers it, whether or not anyone calls.
        return any("SPHINXBUILD" not in command for _, command in commands_in(recipes, _RUNS_DOCTESTS))
    if runner == "ipython":
        return settings.get("ipython_warning_is_error") is not False or strictness(site, recipes) is not None
    if runner == "notebook":
        # MyST-NB only warns, unless it is told otherwise.
        is_checked = settings.get("nb_execution_mode") != "off" and not settings.get("nb_execution_allow_errors")
        return is_checked and bool(settings.get("nb_execution_raise_on_error") or strictness(site, recipes))
    return True
