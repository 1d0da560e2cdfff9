"""A page, notebook, module or settings file can't be read, so nothing in it was checked.

The finding names the cause: bytes that aren't valid in the file's encoding, a corrupt notebook, a symbolic link that
leads nowhere or out of the repository, or a file past one of truedoc's limits. The other files are still checked.
A site's settings and the packaging files must parse too; while they don't, what they would have stated is unknown.

Wrong:

    -- tour.ipynb --
    {"cells": [

Right:

    -- tour.ipynb --
    {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}

It stays silent on files that are excluded. The syntax of every Python from 3.11 to 3.15 is read, whichever of them runs
truedoc. A module that none of them parses, such as one with a conflict marker, is no finding either. Where claims rest
on it, those of its own docstrings too, they count as unchecked, and the summary names it unless it is a template or
lies among tests.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.discovery.sites import all_sites
from truedoc.document.model import Document
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.findings import Outcome, Problem, Unverified
from truedoc.generators.base.hosting import HOSTING_FILES
from truedoc.generators.catalogue import generator_of
from truedoc.packaging.declared.folder import PACKAGING_FILES
from truedoc.packaging.own import distributions
from truedoc.python.docstring_owners import definition_at
from truedoc.python.facts.modules import module_facts
from truedoc.queries.project import Project, text_of
from truedoc.rules.base import Rule
from truedoc.syntax.python.invalid import blamed_module
from truedoc.syntax.settings_errors import has_template_tags, refusal_of
from truedoc.syntax.settings_files import yaml_file
from truedoc.text import Location

# The engine reports pages itself: one that can't be read has no document to hand to a rule.
RULE = Rule("error", "policy", needs=("fields",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    """Counts a docstring's fields as unchecked where what they describe doesn't parse."""
    owner, path = document.owner, document.path
    if owner is None or definition_at(project, path, owner.qualname, owner.line):
        return
    reason = module_facts(project, path).open_because
    if reason and blamed_module(reason):
        yield Unverified(document.text[:0].location(), reason)


def check_project(project: Project) -> Iterator[Outcome]:
    paths = {*HOSTING_FILES, *PACKAGING_FILES}
    paths |= {path for site in all_sites(project) for path in generator_of(site).settings_files(project, site)}
    paths |= {posixpath.join(each.folder, name) for each in distributions(project) for name in PACKAGING_FILES}
    for path in sorted(paths):
        folder, name = posixpath.split(path)
        if name in project.listing(folder) and (refusal := refusal_of(project, path)):
            yield Problem(Location.of_line(path, refusal.line), f"this file can't be read: {refusal}", subject="")
    for path in sorted({site.config for site in all_sites(project) if _holds_no_mapping(project, site)}):
        if refusal_of(project, path) is None:
            yield Problem(Location.of_line(path), "this file can't be read: it is no mapping of settings", subject="")


def _holds_no_mapping(project: Project, site: Site) -> bool:
    """Whether its generator could make nothing of YAML that parses, because that is a list or mere text."""
    if ALL_SETTINGS not in site.dynamic or not site.config.endswith((".yml", ".yaml")):
        return False
    text = text_of(project, site.config)
    # Git writes a symbolic link as a file with the target's path, where the system has no such links.
    is_settings = not has_template_tags(text) and len(text.split()) > 1
    return is_settings and isinstance(yaml_file(project, site.config), (list, str))
