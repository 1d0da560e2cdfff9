"""Tells a command that the page offers from one that it warns against or remembers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from truedoc.commands.steps import Step
from truedoc.document.model import Document
from truedoc.document.sections import outline, sentence_around
from truedoc.queries.project import Project
from truedoc.snippets.intent import shows_a_mistake
from truedoc.text.regex import regex

_REFUSAL = regex(
    r"(?i)\berror:|no such (?:option|command|file)|unrecognized|invalid (?:choice|value)"
    r"|unknown (?:option|command|flag)|missing (?:argument|option)|no rule to make|can't open file|no module named"
)
_NOT_NOW = regex(
    r"(?i)\b(?:no longer|removed|renamed|replace[sd]|formerly|previously|used to be|(?:old|older|earlier|previous) "
    r"(?:versions?|releases?|syntax|command|form|name)|there is no|(?:does|do|will|would)(?:n't| not) (?:exist|work)"
    r"|won't work|is (?:not valid|invalid|an error|rejected)|not yet|planned|(?:will|would) fail|fails with)\b"
)
_FUTURE_HEADING = regex(r"(?i)\b(?:future|roadmap|to-?dos?|planned|proposals?|proposed|wish ?list|ideas)\b")
_PROPOSAL_PATH = regex(r"(?i)(?:^|/)(?:rfcs?|proposals?|plans|roadmap|todo|adrs?)[/.]")
_LABEL = regex(
    r"(?i)#?\W*(?:before|old|was|previously|instead of|legacy)(?: [\w.]+){0,2}\W*$|.*\b(?:fails|rejected)\W*$"
)
_LONGEST_REMARK = 300
_LONGEST_OUTPUT = 2000


def is_disowned(project: Project, document: Document, step: Step) -> bool:
    """Whether the page itself says that the command fails, or is of the past or the future."""
    command, script = step.command, step.script
    section = outline(project, document).section_at(script.code.start)
    if _PROPOSAL_PATH.search(document.path) or (section and _FUTURE_HEADING.search(section.heading.plain)):
        return True
    if script.block is None:
        before = script.code.source.text[max(0, script.code.start - 20) : script.code.start]
        is_contrast = re.search(r"(?i)\b(?:not|instead of|rather than|never)(?: use| run)? `+$", before)
        return bool(is_contrast or _NOT_NOW.search(sentence_around(script.code)))
    if command.output and _REFUSAL.search(command.output.text[:_LONGEST_OUTPUT]):
        return True
    first = bisect_left(script.comments, command.text.line - 1, key=lambda each: each.line)
    last = bisect_right(script.comments, command.text.location().end_line, key=lambda each: each.line)
    remarks = [each.text for each in script.comments[first:last]]
    if lead := outline(project, document).lead_in(script.block):
        remarks.append(" ".join(lead.text.text[-_LONGEST_REMARK:].split()).rpartition(". ")[2])
    is_past = any(_LABEL.match(each[:_LONGEST_REMARK]) or _NOT_NOW.search(each) for each in remarks)
    return is_past or shows_a_mistake(document, script.block)
