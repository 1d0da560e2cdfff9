"""Tells when the text around a command places it in another repository, or in another revision of this one."""

from __future__ import annotations

from truedoc.commands.places import repository_names
from truedoc.commands.steps import Step, lead_in_of, section_of
from truedoc.context.lexicon.commands import AT_A_COMMIT, IN_A_REPOSITORY
from truedoc.document.blocks import Heading, ListItem
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_HOSTED = regex(r"https?://(?:github|gitlab|gitee|gitcode)\.com/[\w.-]+/([\w.-]*\w)")
_LABEL = regex(r"(?:[-*+]|\d+\.) ++[*_`\[]*+([A-Za-z][\w.-]{0,60}?)[*_`\]]*+(?:\(\S{1,200}\))?[*_]*+:")
_LONGEST_INTRODUCTION = 600


def why_in_another_checkout(project: Project, document: Document, step: Step) -> str | None:
    """What the list item, paragraph or heading above a command says of a checkout other than this one."""
    if step.place.is_certain or document.page.kind == "script":
        return None
    block, own = step.script.block, repository_names(project)
    item = next((each for each in block.ancestors() if isinstance(each, ListItem)), None) if block else None
    opening = item.text.text[:_LONGEST_INTRODUCTION].partition("```")[0] if item else ""
    is_inline = step.script.origin == "inline"
    lead = sentence_around(step.script.code) if is_inline else lead_in_of(project, document, step)
    for text in (opening, lead[-_LONGEST_INTRODUCTION:]):
        if AT_A_COMMIT.search(text):
            return "the text runs it at a certain commit"
        for found in IN_A_REPOSITORY.finditer(text) if own else ():
            # A link's words may be anything, as in "the [GitHub](...) repository".
            if own.isdisjoint({canonical_name(found[1]), *_linked_repositories(found[0])}):
                return f"the text runs it in the repository `{found[1]}`"
    section = section_of(project, document, step)
    label = _label(item) if item else section and _label(section.heading)
    return f"it stands under `{label}`, another project" if label in _compared_projects(project, document) else None


def _label(block: Heading | ListItem) -> str | None:
    """A heading's title, or the name before the colon that opens a list item, as `canonical_name` writes it."""
    if isinstance(block, Heading):
        return canonical_name(block.plain)
    found = _LABEL.match(block.text.text.lstrip())
    return canonical_name(found[1]) if found else None


@query
def _compared_projects(project: Project, document: Document) -> frozenset[str]:
    """The other repositories that the page links to, if it has an item or subsection for this project as for them."""
    own = repository_names(project)
    parts = (each for each in document.blocks if isinstance(each, (Heading, ListItem)))
    labels = {_label(each) for each in parts if isinstance(each, ListItem) or each.level > 1}
    if own.isdisjoint(labels):
        return frozenset()
    return _linked_repositories(document.text.text) - own


def _linked_repositories(text: str) -> frozenset[str]:
    return frozenset(canonical_name(name.removesuffix(".git")) for name in _HOSTED.findall(text))
