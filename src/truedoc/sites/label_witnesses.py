"""What agrees that a label is dead, where an add-on or another project might supply it."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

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
from truedoc.sites.labels import directives_used, site_labels, why_labels_are_written
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex

_FEWEST_OF_A_FAMILY = 3
_FEWEST_WITH_A_LONG_PREFIX = 2
_MOST_PREFIXES = 8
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
    by_words, by_ending = _spellings(project, site)
    words = _words(name)
    if len(words) < 2:
        return None
    return by_words.get(words) or by_ending.get(name)


@query
def _spellings(project: Project, site: Site) -> tuple[dict[tuple[str, ...], str], dict[str, str]]:
    """Each label by its words, and by what follows the prefix of a family."""
    labels, families = site_labels(project, site), _families(project, site)
    splits = ((prefix, label) for label in labels for prefix in _prefixes(label))
    by_ending = {
        label.removeprefix(prefix): label for prefix, label in splits if families[prefix] >= _FEWEST_OF_A_FAMILY
    }
    return {_words(label): label for label in labels}, by_ending


def _family_of(project: Project, site: Site, missing: Missing) -> str | None:
    """How many of the site's own labels start as this one does, where that is more than chance.

    What is generated is often named like the labels around it, or like its directive. And a page on a module of
    Python's, such as `logging`, starts its labels as Python's own page on that module does.
    """
    prefixes = _prefixes(missing.name)
    if not prefixes or why_labels_are_written(project, site.root):
        return None
    first = _words(missing.name)[0]
    is_pythons = missing.open_to == FROM_ANOTHER_PROJECT and first in STANDARD_MODULES
    is_shared = is_pythons or any(first in _words(name) for name in directives_used(project, site.root))
    for words, prefix in reversed(list(enumerate(prefixes, 1))):
        count = _families(project, site)[prefix]
        fewest = _FEWEST_WITH_A_LONG_PREFIX if words > 1 else _FEWEST_OF_A_FAMILY
        if count >= fewest and (words > 1 or not is_shared):
            return f"{count:,} of the site's own labels start with `{prefix}`"
    return None


@query
def _families(project: Project, site: Site) -> Counter[str]:
    return Counter(prefix for label in site_labels(project, site) for prefix in _prefixes(label))


def _prefixes(label: str) -> list[str]:
    """`till_` and `till_hook_` for `till_hook_open`."""
    return [label[: joint.end()] for joint in islice(_JOINT.finditer(label), _MOST_PREFIXES)]


def _words(label: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", label))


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
