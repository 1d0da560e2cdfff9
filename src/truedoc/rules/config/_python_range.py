"""Checks the versions of Python that a page says the project supports."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.lexicon.requirements import (
    CLOSES_ENTRY,
    ENTRY_LABEL,
    FRONT_PAGE,
    LIMITS_THE_CLAIM,
    READER_HAS,
    REQUIREMENTS_HEADING,
    SUBJECT_REQUIRES,
    THE_PROJECT,
    THE_READER,
)
from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.document.blocks import Block, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.findings import Fix, Outcome, Problem, Related, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.packaging.model import Distribution, canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.python_versions import supported_versions
from truedoc.queries.project import Project
from truedoc.text import Fragment
from truedoc.text.regex import regex

_VERSION = r"[23]\.\d{1,2}(?:\.(?:\d{1,2}|x))?"
_VERSION_NUMBER = regex(r"\.(?<=[23]\.)\d")
_CLAIM = regex(
    rf"[Pp]ython(?:\]\([^)\s]{{0,200}}\))?(?:\sversions?)?[\s*`:|(]{{0,12}}(?P<floor>>=\s?"
    rf"|≥\s?)?(?P<versions>{_VERSION}"
    rf"(?:(?:,?\s(?:and|or|to|through)\s|,\s|\s?[-–/]\s?){_VERSION}){{0,9}})(?!\w)[*`]{{0,2}}"
    r"(?P<upward>\+|,?\s(?:or|and)\s(?:later|newer|higher|above|greater|up))?"
)
_SENTENCE_REACH = 200
_DEEPEST_FRONT_PAGE = 3
"""How many folders may lie above it, as they do in `docs/source/en/install.md`."""


def range_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    if not _VERSION_NUMBER.search(document.text.text) or not (own := [d for d in distributions(project) if d.name]):
        return
    default = _described(document, own)
    for block in document.blocks:
        for claim in _CLAIM.finditer(block.text.text) if _may_claim(block) else ():
            if LIMITS_THE_CLAIM.match(block.text.text, claim.end()):
                continue
            before = block.text.text[max(0, claim.start() - _SENTENCE_REACH) : claim.start()]
            statement = SUBJECT_REQUIRES.search(before.replace("\n", " "))
            subject = statement["subject"].strip().lower() if statement else None
            named = [each for each in own if canonical_name(each.name or "") == (subject or "").replace(" ", "-")]
            if named or (default and THE_PROJECT.fullmatch(subject or "")):
                is_plain = named or FRONT_PAGE.search(document.path)
                grounds = CERTAIN.doubted("referent", None if is_plain else "the page may be about another package")
                yield from _judge(block.text, claim, named[0] if named else default, grounds, is_exact=bool(named))
            elif _is_requirement(project, document, block, subject, before) or _is_asked_of_reader(
                project, document, block, claim, before
            ):
                doubt = _why_of_one_release(project, document, block, default) or _why_of_a_part(document)
                grounds = _requirement_grounds(claim).doubted("context", doubt)
                yield from _judge(block.text, claim, default, grounds, is_exact=False)


def _described(document: Document, own: list[Distribution]) -> Distribution | None:
    """The distribution that a page is about: the one in whose folder it lies, or else the only one."""
    if around := [each for each in own if document.path.startswith(f"{each.folder}/".lstrip("/"))]:
        return around[-1]
    return own[0] if len(own) == 1 else None


def _may_claim(block: Block) -> bool:
    return "ython" in block.text.text and isinstance(block, (Paragraph, Table))


def _is_requirement(project: Project, document: Document, block: Block, subject: str | None, before: str) -> bool:
    """Whether a claim with no subject stands among the project's own requirements."""
    is_item = isinstance(block.parent, ListItem) and not before.strip(" *`[_")
    is_row = isinstance(block, Table) and not before.rpartition("\n")[2].strip(" |*`[")
    if not (is_item or is_row or (subject is not None and THE_READER.fullmatch(subject))):
        return False
    section = outline(project, document).section_at(block.text.start)
    is_about_setup = not section or not section.parent or REQUIREMENTS_HEADING.search(section.heading.plain)
    return bool(FRONT_PAGE.search(document.path) and is_about_setup)


def _is_asked_of_reader(project: Project, document: Document, block: Block, claim: re.Match[str], before: str) -> bool:
    """Whether a floor is one that a contributor or a new user is told to have: "If you have Python 3.8 or higher"."""
    is_contributors = is_for_contributors(document.path)
    if not (claim["floor"] or claim["upward"]) or not (is_contributors or FRONT_PAGE.search(document.path)):
        return False
    if READER_HAS.search(before.replace("\n", " ")):
        section = outline(project, document).section_at(block.text.start)
        return is_contributors or bool(section and REQUIREMENTS_HEADING.search(section.heading.plain))
    # "- Language: Python 3.9+", where nothing follows that the version could be said of.
    rest = claim.string[claim.end() :].partition("\n")[0]
    is_entry = isinstance(block.parent, ListItem) and ENTRY_LABEL.fullmatch(before)
    return bool(is_contributors and is_entry and CLOSES_ENTRY.match(rest))


def _why_of_one_release(project: Project, document: Document, block: Block, target: Distribution | None) -> str | None:
    """Why a requirement may be that of a release and not the checkout's: it follows "Shop 2.1" in its section."""
    if target is None or not target.name:
        return None
    section = outline(project, document).section_at(block.text.start)
    start = section.heading.text.start if section else document.text.start
    release = re.compile(rf"(?i)\b{re.escape(target.name)}[*`_]* (?:\w+ )?v?(?<!python )\d+\.[\dx]")
    is_named = release.search(document.text.source.text, start, block.text.start)
    return "its section speaks of a particular release" if is_named else None


def _why_of_a_part(document: Document) -> str | None:
    """Why a front page may be a plugin's, with requirements of its own: it lies deep in the docs."""
    site = document.page.site
    inner = document.path.removeprefix(site.root).lstrip("/") if site else document.path
    return "the page may be the front page of another package" if inner.count("/") > _DEEPEST_FRONT_PAGE else None


def _requirement_grounds(claim: re.Match[str]) -> Grounds:
    """The grounds of a version with no subject, which may only head a note: "Python 3.8: use shop 2".

    The witness that it is a requirement is that it is a range, or all that its line says.
    """
    grounds = CERTAIN.doubted("referent", "the text doesn't say what needs this version")
    if claim["floor"] or claim["upward"] or not re.fullmatch(_VERSION, claim["versions"]):
        return grounds.witnessed("source", "it states a range among the project's requirements")
    rest = claim.string[claim.end() :].partition("\n")[0]
    if rest.strip(" .,;|)"):
        return grounds
    return grounds.witnessed("source", "it stands alone among the project's requirements")


def _judge(
    text: Fragment, claim: re.Match[str], target: Distribution | None, grounds: Grounds, *, is_exact: bool
) -> Iterator[Outcome]:
    supported = supported_versions(target) if target else []
    if not target or not supported:
        return
    versions = text.group(claim, "versions")
    stated = [(versions.group(match), match[0].split(".")) for match in re.finditer(_VERSION, versions.text)]
    is_floor = len(stated) == 1 and bool(claim["floor"] or claim["upward"])
    for written, (major, minor, *_) in stated:
        version = (int(major), int(minor))
        if version not in supported:
            message = f"`{target.name}` can't be installed on Python {major}.{minor}"
        elif is_exact and is_floor and version > supported[0] > (3, 0):
            message = f"`{target.name}` supports older versions than Python {major}.{minor}"
            grounds = grounds.doubted("context", "a page may promise less than the packaging allows")
        else:
            continue
        yield version_problem(written, message, target, grounds, is_floor=is_floor)
        return
    yield Verified.at(versions.location())


def version_problem(
    written: Fragment, message: str, target: Distribution, grounds: Grounds, *, is_floor: bool
) -> Problem:
    """The problem of an unsupported version. If it `is_floor`, the fix writes the oldest that the packaging allows."""
    place, oldest = target.locations.get("requires-python"), supported_versions(target)[0]
    return Problem(
        written.location(),
        message,
        subject=f"Python {written.text}",
        help=f"its packaging requires Python {target.requires_python}",
        related=(Related(place, "declared here"),) if place else (),
        fix=Fix.unsafe(written.location(), ".".join(map(str, oldest))) if is_floor else None,
        severity="warning",
        grounds=grounds,
    )
