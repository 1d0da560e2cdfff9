"""Checks that commands which mean to install the project, or to run in one of its packages, have its name right."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.commands.arguments import values_of
from truedoc.commands.audience import why_in_checkout
from truedoc.commands.installs import installed_names
from truedoc.commands.steps import Step, steps
from truedoc.document.model import Document
from truedoc.evidence.lookup import Namespace
from truedoc.findings import Fix, Outcome, Problem, Related, Verified
from truedoc.findings.grounds import Grounds
from truedoc.packaging.model import Distribution, canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.model import Word
from truedoc.text.path_kinds import may_be_outside_product
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean, suggest, sure_name
from truedoc.vocabulary.lookups import occurs

_CAUSE = "commands that install the project"
_SHORTEST_TELLING_NAME = 6
"""A shorter name is one slip from too many other distributions."""


def name_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    text = document.text.text
    if not any(word in text for word in ("install", " add ", "--package")) or not (own := _named(project)):
        return
    for step in steps(project, document):
        for word in (each.name for each in installed_names(step) if not each.is_pinned):
            if canonical_name(word.value) in own:
                yield Verified.at(word.text.location(), _CAUSE)
            elif problem := _misnamed(project, document, word):
                yield problem
        if step.launch.program == "uv":
            yield from _members(project, document, step)


@query
def _named(project: Project) -> dict[str, Distribution]:
    """The repository's distributions by canonical name. None at all where the name of a published one is computed."""
    own = distributions(project)
    if any("name" in each.dynamic and not may_be_outside_product(f"{each.folder}/") for each in own):
        return {}
    return {canonical_name(each.name): each for each in own if each.name}


def _misnamed(project: Project, document: Document, word: Word) -> Problem | None:
    name, own = canonical_name(word.value), _named(project)
    published = {key: each for key, each in own.items() if not may_be_outside_product(f"{each.folder}/")}
    grounds = Grounds(is_lookup=True, cause=_CAUSE).doubted("referent", "it may be another distribution")
    slips = [each for key, each in published.items() if _is_slip(name, key)]
    if slips and not (occurs(project, word.value) or occurs(project, word.value.replace("-", "_"))):
        meant, grounds = slips[0], grounds.witnessed("slip", f"it is one slip from `{slips[0].name}`")
    elif len(published) == 1 and _is_imported_as(project, name, next(iter(published))):
        (meant,) = published.values()
        grounds = grounds.witnessed("source", f"`{word.value}` is only what the project is imported as")
    else:
        return None
    if name in _required(project) or _is_on_an_index(project, document, word.value):
        return None
    return _problem(word, f"the project is distributed as `{meant.name}`, not `{word.value}`", meant, grounds)


def _is_slip(name: str, known: str) -> bool:
    return len(known) >= _SHORTEST_TELLING_NAME and (
        is_typo(name, known) or name.replace("-", "") == known.replace("-", "")
    )


def _is_imported_as(project: Project, name: str, distribution: str) -> bool:
    """Whether it is the project's main package. Another, such as `datasets`, may be called what a dependency is."""
    names = _import_names(project)
    return name in names and (len(names) == 1 or name.replace("-", "") in distribution.replace("-", ""))


@query
def _import_names(project: Project) -> frozenset[str]:
    ours = (
        each for each in packages(project) if each.kind == "package" and not may_be_outside_product(f"{each.path}/")
    )
    return frozenset(canonical_name(each.name) for each in ours)


@query
def _required(project: Project) -> frozenset[str]:
    lists = (
        listed
        for each in distributions(project)
        for listed in (each.dependencies, *each.extras.values(), *each.groups.values())
    )
    return frozenset(requirement.name for listed in lists for requirement in listed)


def _is_on_an_index(project: Project, document: Document, name: str) -> bool:
    """Whether a link or a badge shows that something is published under this name, as a second build may be."""
    spelled = "[-_.]".join(map(re.escape, canonical_name(name).split("-")))
    address = re.compile(rf"(?i)(?:pypi[\w./]{{0,30}}|fury\.io/py|pepy\.tech[\w/-]{{0,30}})/{spelled}(?![\w-])")
    readmes = filter(None, (project.source(each) for each in ("README.md", "README.rst")))
    return any(address.search(text) for text in (document.text.text, *(each.text for each in readmes)))


def _members(project: Project, document: Document, step: Step) -> Iterator[Outcome]:
    """The outcomes of names such as `uv run --package shop-admin`, which must be members of the workspace."""
    own = _named(project)
    for word in values_of(step.launch.arguments, ("--package",)):
        if canonical_name(word.value) in own:
            yield Verified.at(word.text.location())
        elif word.is_literal and step.launch.arguments[0].value != "init":
            missing = Namespace(open_to=None).lacks(
                word.value, f"the workspace has no package `{word.value}`", tuple(own)
            )
            grounds = missing.grounds().doubted("referent", "the command may run in the reader's own project")
            grounds = grounds.witnessed("source", why_in_checkout(project, document, step))
            yield _problem(word, missing.evidence, own.get(sure_name(suggest(word.value, own)) or ""), grounds)


def _problem(word: Word, message: str, meant: Distribution | None, grounds: Grounds) -> Problem:
    location = word.content.location()
    name, place = (meant.name, meant.locations.get("name")) if meant else (None, None)
    return Problem(
        location,
        message,
        subject=word.value,
        help=did_you_mean(name),
        related=(Related(place, "declared here"),) if place else (),
        fix=Fix.unsafe(location, name) if name else None,
        grounds=grounds,
    )
