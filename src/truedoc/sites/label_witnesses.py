"""What agrees that a label is dead, where an add-on or another project might supply it."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from truedoc.context.lexicon.names import KINDS_OF_PAGE
from truedoc.discovery.sites import all_sites
from truedoc.document.defined import normal_name
from truedoc.document.page import Page, Site
from truedoc.evidence.lookup import Missing
from truedoc.findings.grounds import Testimony, Witness
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.generators.catalogue import generator_of
from truedoc.history.commits import text_at, when
from truedoc.history.labels import Loss, label_losses
from truedoc.markup.documents import read_as
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.sites.labels import directives_used, site_labels, why_labels_are_written
from truedoc.sites.targets import definitions_of
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Fragment, Source, Unreadable
from truedoc.text.regex import regex
from truedoc.text.spelling import is_inflection

_FEWEST_OF_A_FAMILY = 3
_FEWEST_WITH_A_LONG_PREFIX = 2
_MOST_PREFIXES = 8
_JOINT = regex(r"(?<=[^\W_])[-_.:/]+(?=[^\W_])")
_LABEL_IN_A_CELL = regex(r'"(?:\.\. _([^:"\n]{1,200}):|\(([^()"\n]{1,200})\)=)')
_PREFIX_IN_CODE = regex(r"""["']([\w.:-]{1,80}[-_.:])["'{%]""")
_URL = regex(r"https?://[\w.-]+(?:/[\w.-]+)*")


def label_witnesses(project: Project, site: Site, missing: Missing) -> list[Witness]:
    """Each sign that a missing label is a mistake: a near label, its family of labels, or its removal in git."""
    meant = respelled_label(project, site, missing.name)
    if meant and missing.open_to == FROM_ANOTHER_PROJECT and _only_adds_a_kind_of_page(meant, missing.name):
        meant = None
    reasons: dict[Testimony, str | None] = {
        "slip": meant and f"the site has it as `{meant}`",
        "peers": None if meant else _family_of(project, site, missing),
        "history": _removal(project, site, missing),
    }
    witnesses = [Witness(kind, reason) for kind, reason in reasons.items() if reason]
    return [] if witnesses and _is_defined_nearby(project, site, missing) else witnesses


def _only_adds_a_kind_of_page(label: str, name: str) -> bool:
    """Whether the label is `topics-till-keys` for `till-keys`, which a library on that very topic would have."""
    first, *rest = _words(label)
    return first in KINDS_OF_PAGE and tuple(rest) == _words(name)


def _is_defined_nearby(project: Project, site: Site, missing: Missing) -> bool:
    """Whether a notebook has the label, or another site of the repository, whose inventory this one may fetch."""
    if missing.name in _labels_of_notebooks(project):
        return True
    others = (each for each in all_sites(project) if generator_of(each) is generator_of(site) and each is not site)
    is_elsewhere = (missing.name in site_labels(project, other) for other in others)
    return missing.open_to == FROM_ANOTHER_PROJECT and any(is_elsewhere)


def may_be_a_relative(missing: Missing) -> bool:
    """Whether a label differs from one of the site's only by an ending, and another project may well have it.

    Python's docs have `context-managers`, whatever this site calls `context-manager`.
    """
    if missing.open_to != FROM_ANOTHER_PROJECT:
        return False
    meant = missing.slip()
    return meant is not None and is_inflection(missing.name, meant)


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
    return by_words.get(" ".join(words)) or by_ending.get(name)


@query
def _spellings(project: Project, site: Site) -> tuple[dict[str, str], dict[str, str]]:
    """Each label by its words, and by what follows the prefix of a family."""
    labels, families = site_labels(project, site), _families(project, site)
    splits = ((prefix, label) for label in labels for prefix in _prefixes(label))
    by_ending = {
        label.removeprefix(prefix): label for prefix, label in splits if families[prefix] >= _FEWEST_OF_A_FAMILY
    }
    return {" ".join(_words(label)): label for label in labels}, by_ending


def _family_of(project: Project, site: Site, missing: Missing) -> str | None:
    """How many of the site's own labels start as this one does, where that is more than chance.

    What is generated is often named like the labels around it, or like its directive.
    """
    prefixes = _prefixes(missing.name)
    if not prefixes or why_labels_are_written(project, site.root) or _is_spelled_by_build(project, site, prefixes):
        return None
    first = _words(missing.name)[0]
    is_shared = first in _words_of_directives(project, site)
    if missing.open_to == FROM_ANOTHER_PROJECT:
        if first in generator_of(site).other_projects(site):
            return None
        # A page on `logging` starts its labels as Python's own does, and any project may have `howto-` labels.
        is_shared |= first in STANDARD_MODULES or first in KINDS_OF_PAGE
    for words, prefix in reversed(list(enumerate(prefixes, 1))):
        count = _families(project, site)[prefix]
        fewest = _FEWEST_WITH_A_LONG_PREFIX if words > 1 else _FEWEST_OF_A_FAMILY
        if count >= fewest and (words > 1 or not is_shared):
            return f"{count:,} of the site's own labels start with `{prefix}`"
    return None


def _is_spelled_by_build(project: Project, site: Site, prefixes: list[str]) -> bool:
    """Whether the site's own code has a string that is such a prefix, with which it may write or resolve labels."""
    return not _prefixes_in_build(project, site).isdisjoint(prefixes)


@query
def _prefixes_in_build(project: Project, site: Site) -> frozenset[str]:
    scripts = generator_of(site).build_scripts(project, site).values()
    return frozenset(prefix.lower() for script in scripts for prefix in _PREFIX_IN_CODE.findall(script))


@query
def _words_of_directives(project: Project, site: Site) -> frozenset[str]:
    return frozenset(word for name in directives_used(project, site.root) for word in _words(name))


@query
def _families(project: Project, site: Site) -> Counter[str]:
    return Counter(prefix for label in site_labels(project, site) for prefix in _prefixes(label))


def _prefixes(label: str) -> list[str]:
    """`till_` and `till_hook_` for `till_hook_open`."""
    return [label[: joint.end()] for joint in islice(_JOINT.finditer(label), _MOST_PREFIXES)]


def _words(label: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", label))


def _removal(project: Project, site: Site, missing: Missing) -> str | None:
    """When the label was taken out, if git or the base of `--since` shows that."""
    losses = label_losses(project, site.root, missing.name, with_titles=generator_of(site).makes_titles_labels(site))
    loss = next((each for each in losses if missing.name in _labels_before(project, site, each)), None)
    if loss is None:
        return "it was defined before this change" if _is_at_base(project, site, missing.name) else None
    if missing.open_to == FROM_ANOTHER_PROJECT and _adds_an_address(project, site, loss):
        return None  # Its page may have moved to that project.
    return f"it was removed {when(project, loss.commit)}"


@query
def _labels_before(project: Project, site: Site, loss: Loss) -> frozenset[str]:
    """The labels that the page defined until then. One in a code block is none, nor is a target with an address."""
    source = Source(loss.path, (text_at(project, loss.last_revision, loss.path) or "").replace("\r\n", "\n"))
    page = Page(loss.path, "text", "myst" if loss.path.endswith(".md") else "rst", site)
    try:
        parts = [definitions_of(project, each) for each in read_as(project, page, Fragment.of(source))]
    except (Unreadable, RecursionError):
        return frozenset()
    return frozenset(label for part in parts for label in generator_of(site).labels_in(site, loss.path, part))


def _is_at_base(project: Project, site: Site, name: str) -> bool:
    base = project.base
    same = (each for each in all_sites(base) if each.config == site.config) if base else ()
    return base is not None and any(name in site_labels(base, each) for each in same)


def _adds_an_address(project: Project, site: Site, loss: Loss) -> bool:
    """Whether the same edit put a new URL into the site's settings."""
    before = text_at(project, loss.last_revision, site.config) or ""
    after = text_at(project, loss.commit, site.config) if loss.commit else text_of(project, site.config)
    return not set(_URL.findall(after or "")) <= set(_URL.findall(before))
