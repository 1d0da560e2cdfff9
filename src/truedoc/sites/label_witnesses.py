"""What agrees that a label is dead, where an add-on or another project might supply it."""

from __future__ import annotations

import re
from collections import Counter

from truedoc.discovery.sites import all_sites
from truedoc.document.defined import normal_name
from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing
from truedoc.findings.grounds import Testimony, Witness
from truedoc.generators.base.files import text_of
from truedoc.generators.base.generator import FROM_ANOTHER_PROJECT
from truedoc.history.commits import text_at
from truedoc.history.labels import label_remover
from truedoc.history.removals import when
from truedoc.queries.project import Project, query, stored_query
from truedoc.sites.labels import site_labels, why_pages_may_label
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex

_FEWEST_OF_A_FAMILY = 3
_FEWEST_WITH_A_LONG_PREFIX = 2
_JOINT = regex(r"(?<=[^\W_])[-_.:/]+(?=[^\W_])")
_LABEL_IN_A_CELL = regex(r'"(?:\.\. _([^:"\n]{1,200}):|\(([^()"\n]{1,200})\)=)')
_URL = regex(r"https?://[\w.-]+(?:/[\w.-]+)*")


def label_witnesses(project: Project, site: Site, missing: Missing) -> list[Witness]:
    meant = respelled_label(project, site, missing.name)
    reasons: dict[Testimony, str | None] = {
        "slip": meant and f"the site has it as `{meant}`",
        "peers": None if meant else _family_of(project, site, missing),
        "history": _removal(project, site, missing),
    }
    witnesses = [Witness(kind, reason) for kind, reason in reasons.items() if reason]
    return [] if witnesses and missing.name in _labels_of_notebooks(project) else witnesses


@stored_query
def _labels_of_notebooks(project: Project) -> frozenset[str]:
    """The labels in the cells of any notebook, which a script may turn into a page."""
    texts = (text_of(project, path) for path in project.files() if path.endswith(".ipynb"))
    return frozenset(normal_name(rst or myst) for text in texts for rst, myst in _LABEL_IN_A_CELL.findall(text))


def respelled_label(project: Project, site: Site, name: str) -> str | None:
    """The label that has the same words joined otherwise, or after the prefix of its family.

    `opening_hours` and `shop-opening-hours` are such labels for `opening-hours`. A single word is too common to tell.
    """
    if len(_words(name)) < 2:
        return None
    labels, families = site_labels(project, site), _families(project, site)
    if same := next((label for label in labels if _words(label) == _words(name)), None):
        return same
    longer = (label for label in labels if label.endswith(name))
    return next((each for each in longer if families[each.removesuffix(name)] >= _FEWEST_OF_A_FAMILY), None)


def _family_of(project: Project, site: Site, missing: Missing) -> str | None:
    """How many of the site's own labels start as this one does, where that is more than chance.

    What a directive generates is often named like the labels around it. And a page on a module of Python's, such as
    `logging`, starts its labels as Python's own page on that module does.
    """
    prefixes = _prefixes(missing.name)
    if not prefixes or why_pages_may_label(project, site.root):
        return None
    is_pythons = missing.open_to == FROM_ANOTHER_PROJECT and _words(missing.name)[0] in STANDARD_MODULES
    for words, prefix in reversed(list(enumerate(prefixes, 1))):
        count = _families(project, site)[prefix]
        fewest = _FEWEST_WITH_A_LONG_PREFIX if words > 1 else _FEWEST_OF_A_FAMILY
        if count >= fewest and (words > 1 or not is_pythons):
            return f"{count:,} of the site's own labels start with `{prefix}`"
    return None


@query
def _families(project: Project, site: Site) -> Counter[str]:
    return Counter(prefix for label in site_labels(project, site) for prefix in _prefixes(label))


def _prefixes(label: str) -> list[str]:
    """`till_` and `till_hook_` for `till_hook_open`."""
    return [label[: joint.end()] for joint in _JOINT.finditer(label)]


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", label)


def _removal(project: Project, site: Site, missing: Missing) -> str | None:
    commit = label_remover(project, site.root, missing.name)
    if commit is None:
        return "it was defined before this change" if _is_at_base(project, site, missing.name) else None
    if missing.open_to == FROM_ANOTHER_PROJECT and _adds_an_address(project, site, commit):
        return None  # Its page may have moved to that project.
    return f"it was removed {when(project, commit)}"


def _is_at_base(project: Project, site: Site, name: str) -> bool:
    base = project.base
    same = (each for each in all_sites(base) if each.config == site.config) if base else ()
    return base is not None and any(name in site_labels(base, each) for each in same)


def _adds_an_address(project: Project, site: Site, commit: str) -> bool:
    """Whether a commit, or with none the uncommitted edits, put a new URL into the site's settings."""
    before = text_at(project, f"{commit}^" if commit else "HEAD", site.config) or ""
    after = text_at(project, commit, site.config) if commit else text_of(project, site.config)
    return not set(_URL.findall(after or "")) <= set(_URL.findall(before))
