"""Why a page may be right to have a vanished word, beyond what `context` says of each place by itself."""

from __future__ import annotations

from collections.abc import Sequence

from rapidfuzz import fuzz

from truedoc.changes.vanishing.mentions import Mention
from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.stances import TAKEN_AWAY
from truedoc.context.stance import stances_at
from truedoc.context.stance_signs.prose import first_sentence
from truedoc.document.blocks import CodeBlock, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.history.line_diff import removed_lines
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_MOST_SENTENCES = 50
_SAME_SENTENCE = 90
"""How alike, of 100, a line is to an old one that was only touched up."""
_LINK_TO_A_LINE = regex(r"\.pyi?#L\d")
_HEADINGS_FOR_EACH_LINKED = 4
_GONE = any_of(TAKEN_AWAY)
_ENDS_AS_GONE = regex(rf"(?i){_GONE}(?: (?:in|since) \S+)?\W*$")
_OPENS_AS_GONE = regex(
    rf"\W*(?:\w+: )?(?:(?:this|it)(?: [\w-]+){{0,2}} (?:was|has been) {_GONE}|{_GONE}(?: (?:in|since|to|by)\b|\W*$))"
)


class Excuses:
    """The excuses for the mentions of one word in one document."""

    def __init__(self, project: Project, document: Document, mentions: Sequence[Mention]) -> None:
        self._outline = outline(project, document)
        self._is_generated = bool(mentions) and _is_made_from_the_source(project, document)
        sentences = [each for each in mentions if not isinstance(each.block, CodeBlock)][:_MOST_SENTENCES]
        self._known = _why_the_page_knows(project, document, sentences)
        titled = ((self._outline.section_at(each.text.start), each.block) for each in sentences)
        self._closed = {
            section for section, block in titled if section and block is section.heading and _says_gone(section)
        }

    def of(self, mention: Mention) -> str | None:
        """A clause that says why the page may be right to have this mention, or None."""
        if self._is_generated:
            return "a tool seems to write this page from the source"
        section = self._outline.section_at(mention.text.start)
        if section and not self._closed.isdisjoint(section.lineage()):
            return "its section says that it is gone"
        # An example that still uses the word is out of date, whatever the text further off knows.
        return None if isinstance(mention.block, CodeBlock) else self._known


def _says_gone(section: Section) -> bool:
    """Whether the entry of a word says so in its title or its first sentence: "Removed in 2.0"."""
    opening = next((each.text.text for each in section.blocks if isinstance(each, Paragraph)), "")
    return bool(_ENDS_AS_GONE.search(section.heading.plain) or _OPENS_AS_GONE.match(first_sentence(opening)))


def _why_the_page_knows(project: Project, document: Document, sentences: Sequence[Mention]) -> str | None:
    """What shows that the page's text speaks of the word as gone, if only in another sentence."""
    if any(_is_new_remark(project, each) for each in sentences):
        return "the change that takes it away also writes of it on this page"
    signs = (sign for each in sentences for sign in stances_at(project, document, each.text, "code"))
    return "the page says that it is old or gone" if any(sign.kind == "past" for sign in signs) else None


def _is_new_remark(project: Project, mention: Mention) -> bool:
    path = mention.text.source.path
    if path not in project.changed_files():
        return False
    line = mention.text.source.line_text(mention.text.line).strip()
    before = project.base.source(path) if project.base else None
    if line in _moved_lines(project):
        return False
    old = (each.strip() for each in before.text.split("\n") if mention.text.text in each) if before else ()
    return not any(fuzz.ratio(each, line) >= _SAME_SENTENCE for each in old)


@query
def _moved_lines(project: Project) -> frozenset[str]:
    """The lines of the files that the change deletes, which it may have moved."""
    deleted = (path for path in project.changed_files() if project.kind(path) is None)
    return frozenset(line.strip() for path in deleted for line in removed_lines(project, path))


@query
def _is_made_from_the_source(project: Project, document: Document) -> bool:
    """Whether many of a page's headings link to a line of source, as only those that a tool writes do."""
    linked = sum(_LINK_TO_A_LINE.search(each.text.text) is not None for each in document.headings)
    return linked > 0 and linked * _HEADINGS_FOR_EACH_LINKED >= len(document.headings)
