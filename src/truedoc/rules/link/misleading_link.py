"""A link's text names one file or setting, and its target is another.

Such a link is usually a copy of its neighbour, with only one half changed. It leads somewhere, so no link checker
notices.

That the text names a file or setting is a guess, so it is at most `likely`. For a file, both must be of one kind, and
the witness is that the text's file was renamed, is a letter away, or exists too: beside the target, or at the path
that the text gives. For a setting, the target's section is headed by another setting and never names this one, while
the same page has a section for it.

Wrong:

    -- README.md --
    Prices are set in [prices.py](shop/stock.py).
    -- shop/prices.py --
    APPLE = 3
    -- shop/stock.py --
    APPLES = 12

Right:

    -- README.md --
    Prices are set in [prices.py](shop/prices.py).

It stays silent where the text is prose, where a file's name links to a page or a section about it, and where the
target is a section that holds the setting.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.discovery.file_names import paths_ending
from truedoc.discovery.pages import page_at
from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.document.sections import Outline, Section, outline
from truedoc.evidence.lookup import Found
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.slugs import skeleton
from truedoc.history.moves import departure
from truedoc.markup.documents import documents
from truedoc.queries.project import Project
from truedoc.references.path_mentions import FILE_SUFFIX
from truedoc.rules.base import Rule
from truedoc.sites.links import resolve_link
from truedoc.sites.view import site_names
from truedoc.text import Fragment, Location
from truedoc.text.paths import respelled, split_target
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo

RULE = Rule(
    "warning", "link", needs=("links", "references"), yields_to=("broken-link", "broken-anchor", "undefined-label")
)

_FILE = regex(rf"[\w./-]{{1,200}}{FILE_SUFFIX.pattern}")
_SETTING = regex(r"(?:--)?[A-Za-z][\w.-]{1,100}(?:\(\))?")
_CODE_LIKE = regex(r"_|^--|[a-z][A-Z]|`")
_TEXT_IS_A_NAME = Grounds().doubted("referent", "a link's text need not name its target")
_PAGES = (".md", ".mdx", ".rst", ".html", ".txt")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for link in document.links:
        name = _name(link.label) if link.label and not link.is_image else ""
        answer = resolve_link(project, document, link) if name else None
        if not (link.label and isinstance(answer, Found) and answer.value.path):
            continue
        path, fragment = answer.value.path, answer.value.fragment
        if _FILE.fullmatch(name):
            if not (fragment and path.endswith(_PAGES)):
                yield from _compare_files(project, link, link.label, name, path)
        elif fragment:
            yield from _compare_settings(project, link.label, link.target, path, fragment)
    names = site_names(project, document.page.site)
    if names is None:
        return
    for reference in document.references:
        if reference.role in ("ref", "std:ref") and reference.label and _name(reference.label):
            page = names.find_label(reference.target.text)
            if isinstance(page, Found):
                yield from _compare_settings(project, reference.label, reference.target, page.value, None)


def left_to_history(document: Document, project: Project) -> Iterator[Location]:
    for link in document.links:
        name = _name(link.label) if link.label else ""
        if link.label and _FILE.fullmatch(name) and not paths_ending(project, posixpath.basename(name)):
            yield link.label.location()


def _name(label: Fragment) -> str:
    """The file or setting that is the whole of a link's text or a heading; else empty."""
    name = label.text.strip("`* \n").replace("\\_", "_")
    is_name = _FILE.fullmatch(name) or (_SETTING.fullmatch(name) and _CODE_LIKE.search(label.text))
    return name if is_name else ""


def _compare_files(project: Project, link: Link, label: Fragment, name: str, path: str) -> Iterator[Outcome]:
    named = re.sub(r"^(?:\.{0,2}/)+", "", name)
    folder, actual = posixpath.split(path)
    stem, suffix = posixpath.splitext(posixpath.basename(named))
    if f"/{path}".endswith(f"/{named}") or named.endswith(f"/{path}"):
        yield VERIFIED
        return
    if not actual.endswith(suffix) or project.kind(path) != "file":
        return
    beside = posixpath.join(folder, stem + suffix)
    others = paths_ending(project, named)
    only = others[0] if len(others) == 1 else None
    other = beside if beside in others else only
    if other and project.real_path(other) == project.real_path(path):
        return
    written = split_target(link.target.text)[0]
    message = f"this link's text names `{name}`, but it leads to `{path}`"
    if other:
        meant = respelled(written, path, other) if written.endswith(actual) else None
        location = link.target.location(0, len(written))
        related = (Related(Location.of_line(other), "the file that the text names"),)
        fix = Fix.unsafe(location, meant) if meant else None
        # A bare name that some far file happens to have may only describe the target.
        is_meant = other == beside or "/" in named
        grounds = _TEXT_IS_A_NAME.witnessed("source", f"`{other}` is there too" if is_meant else None)
        yield Problem(location, message, name, f"link to `{other}`, or change the text", related, fix, grounds=grounds)
    elif beside != path and (renamed := _as_old_or_misspelt_name(project, beside, path)):
        fix = Fix.unsafe(label.location(), label.text.replace(stem + suffix, actual)) if stem in label.text else None
        yield Problem(label.location(), message, name, f"write `{actual}` in the text", fix=fix, grounds=renamed)


def _as_old_or_misspelt_name(project: Project, named: str, path: str) -> Grounds | None:
    """What shows that a file which isn't there stands for the one beside it."""
    if is_typo(*(posixpath.splitext(posixpath.basename(each))[0] for each in (named, path))):
        return _TEXT_IS_A_NAME.witnessed("slip", f"it is one slip from `{path}`")
    gone = departure(project, named)
    return _TEXT_IS_A_NAME.witnessed("history", gone.story) if gone and gone.now == path else None


def _compare_settings(
    project: Project, label: Fragment, target: Fragment, path: str, fragment: str | None
) -> Iterator[Outcome]:
    """Compares the setting that a link's text names with the section that it leads to.

    With no fragment, the target is a Sphinx label.
    """
    page = page_at(project, path)
    if page is None or page.kind != "text":
        return
    document = documents(project, path)[0]
    shape = outline(project, document)
    sections = shape.sections
    section = _section_named(document, sections, target.text if fragment is None else fragment)
    if section is None:
        return
    name = _name(label)
    word = name.removesuffix("()").rpartition(".")[2]
    if _names_it(shape, section, word):
        yield VERIFIED
        return
    own = next((each for each in sections if each.heading.plain.removesuffix("()") in (name, word)), None)
    is_setting = _name(section.heading.title) or (own and own.parent is section.parent and _is_one_word(section))
    if own and is_setting and own not in section.lineage():
        yield Problem(
            target.location(),
            f"this link's text names `{name}`, but it leads to the section on `{section.heading.plain}`",
            name,
            f"link to the section on `{name}`, or change the text",
            (
                Related(section.heading.title.location(), "it leads here"),
                Related(own.heading.title.location(), "the section that the text names"),
            ),
            grounds=_TEXT_IS_A_NAME.witnessed("source", f"the same page has a section on `{name}`"),
        )


def _is_one_word(section: Section) -> bool:
    return section.heading.plain.isidentifier() and section.heading.plain.islower()


def _section_named(document: Document, sections: list[Section], name: str) -> Section | None:
    text = document.text.source.text
    for anchor in document.anchors:
        if anchor.kind in ("label", "id") and normal_name(anchor.name.text) == normal_name(name):
            section = next((each for each in sections if each.heading.text.end >= anchor.name.end), None)
            between = (each for each in document.blocks if each.text.start > anchor.name.end)
            is_its_own = section and (
                section.heading.text.start <= anchor.name.start
                or (
                    next(between, None) is section.heading
                    and "\n" in text[anchor.name.end : section.heading.text.start]
                )
            )
            return section if is_its_own else None
    alike = [each for each in sections if skeleton(each.heading.explicit_id or each.heading.plain) == skeleton(name)]
    return alike[0] if len(alike) == 1 else None


def _names_it(shape: Outline, section: Section, word: str) -> bool:
    """Whether the section is about the word, or holds it. A link that only passes through doesn't count."""
    if skeleton(word) in skeleton(section.heading.plain):
        return True
    texts = (re.sub(r"\[[^\[\]]*\]\([^()]*\)|:ref:`[^`]*`", "", block.text.text) for block in section.blocks)
    children = shape.children_of(section)
    return any(word in text for text in texts) or any(_names_it(shape, child, word) for child in children)
