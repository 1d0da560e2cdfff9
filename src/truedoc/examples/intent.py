"""Tells a use that is meant to fail, or to show how things were, from one that the page recommends."""

from __future__ import annotations

import re
from bisect import bisect_left

from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, Paragraph, Quote, Table
from truedoc.document.model import Document
from truedoc.document.sections import outline, sentence_around
from truedoc.examples.uses import Setting
from truedoc.queries.project import Project, query
from truedoc.snippets.intent import shows_a_mistake
from truedoc.text import Fragment, Location, Source
from truedoc.text.regex import regex

_FAILS = (
    r"(?:Error|Exception)\b|\b(?:raises?|throws?|fails?|wrong|incorrect|invalid|not (?:allowed|valid|ok|supported))\b"
    r"|\b(?:won't|will not|doesn't|does not|can't|cannot|don't|do not) (?:work|exist|do th)|[❌✗✘🚫]"
)
_OLD = (
    r"\b(?:deprecated|no longer|previously|formerly|used to|legacy|obsolete"
    r"|(?:was|were|been) (?:removed|renamed|replaced)"
    r"|(?:removed|renamed) in"
    r"|(?:old|older|earlier|previous) (?:way|style|api|code|versions?|releases?|name|syntax|usage)"
    r"|(?:before|until|prior to|up to) (?:[\w-]+ )?(?:version |v)?\d+\.[\dx]"
    r"|v?\d+\.[\dx.]+ (?:and|or) (?:earlier|older|below))"
)
_OLD_LABEL = regex(
    r"(?i)\W*+(?:before|old|was|original(?:ly)?|bad|(?:unsupported|not supported)(?: \w+)?"
    r"|instead of(?: this| writing| doing)?|replace(?: this)?|v?\d\.x|v1)"
    r"[*_ ]*(?:[:(,.]|[-–—] |$)"
)
# Translations keep the code and translate its comments.
_FAILS_IN_TRANSLATION = (
    r"\b(?:fehler|erreur|erro\b|errore|fout\b|błąd|hata|lỗi|ошибк|помилк)|エラー|에러|오류|错误|錯誤|报错|報錯|त्रुटि|خطأ"
)
_REMARK = regex(rf"(?i){_FAILS}|{_FAILS_IN_TRANSLATION}|{_OLD}|\berror\b|type: ignore|pyright: ignore|IGNORE_EXCEPTION")
_ANY_OLD = regex(rf"(?i){_OLD}")
_NEW_LABEL = regex(r"(?i)\W*+(?:after|new|now|good|correct|right|ok)\b")
_TURNS_TO_THE_NEW = regex(r"(?i)\b(?:instead(?! of)|now|new|use|becomes?|should|with)\b")
_REJECTS_WHAT_FOLLOWS = regex(r"(?i)instead of [^,]*$")
_CLAUSE_BREAK = regex(r"[,;]")
_ANNOUNCES_FAILURE = regex(
    r"(?i)\b(?:raises?|throws?|results? in|get|gives?|causes?|triggers?|produces?) (?:an? )?\S*(?:error|exception)"
    r"|\b(?:is|are) (?:an error|rejected|not allowed|a mistake)|\b(?:will|would) (?:fail|not work)|\bfails\b"
)
_SPEAKS_OF_ABSENCE = regex(
    rf"(?i){_OLD}|\b(?:there is no|there's no|has no|have no|instead of|rather than|hypothetical|planned|future"
    r"|one possible|propos\w+|imagin\w+|(?:could|might) (?:add|gain|offer|look like|become|introduce)"
    r"|does(?: not|n't) (?:have|exist|accept|take|support)|error|raises?|not supported|cannot|can't)\b|\w+Error\b"
)
_MIGRATION = regex(
    r"(?i)\b(?:migrat\w+ (?:from|to|guide)|migrating|upgrading|porting|deprecat|legacy|breaking change|removed"
    r"|before$|old\b|proposal|roadmap)"
)
_PROPOSALS = regex(r"(?i)(?:^|/)(?:rfcs?|proposals?|adrs?|[a-z]?peps|ideas|plans)/")
_DESIGNS = regex(r"(?i)(?:^|/)design(?:s|[-_ ]?(?:docs?|documents|notes))?/")
_PROPOSES = regex(r"(?i)\bpropos(?:e[sd]?|al)\b|\bstatus\W{1,8}draft\b")
_OPENING = 2000
_SKETCH = regex(r"(?i)\b(?:skeleton|start\w* template|outline|sketch|scaffold|schematic|roughly|fill in)")
_STYLE = regex(r"(?i)\b(?:cod(?:e|ing) (?:style|conventions|standards)|style guide|import order)")
_SHOWN_ERROR = regex(r"(?m)^\W{0,4}(?:[\w.]+\.)?(\w*(?:Error|Exception))\b(?::|$)")
_COMMENT = regex(r"(?:^|\s)#+>? ?(.{0,300})")
_HISTORY_DIRECTIVES = frozenset({"deprecated", "versionchanged", "versionremoved"})
_LONGEST_LINE = 1000
_LINES_ABOVE = 12
_LONGEST_STATEMENT = 50
_LONGEST_LEAD_IN = 400


def is_deliberate(project: Project, document: Document, setting: Setting, text: Fragment, *exceptions: str) -> bool:
    """Whether the page expects this use to raise one of the exceptions, or presents it as wrong or as the old way."""
    if "Exception" in setting.caught or setting.caught.intersection(exceptions):
        return True
    block = setting.block
    if _is_in_history(project, document, block, text) or _is_in_proposal(document, setting):
        return True
    if setting.is_inline or block is None:
        return bool(_SPEAKS_OF_ABSENCE.search(sentence_around(text).replace(setting.snippet.code.text, "")))
    return (
        _is_remarked_on(setting, text)
        or _is_shown_as_wrong(project, document, block)
        or any(name in exceptions for name in _errors_shown_after(document, block))
    )


def is_a_sketch(project: Project, document: Document, setting: Setting) -> bool:
    """Whether the page offers the block as something to fill in, or leaves out the arguments of other calls."""
    if "(...)" in setting.snippet.piece.code.text:
        return True
    lead = outline(project, document).lead_in(setting.block) if setting.block else None
    return bool(lead and _SKETCH.search(lead.text.text[-300:]))


def is_about_style(project: Project, document: Document, text: Fragment) -> bool:
    """Whether the section shows how code is to be laid out, for which any names will do."""
    section = outline(project, document).section_at(text.start)
    return any(_STYLE.search(each.heading.plain) for each in section.lineage()) if section else False


def _is_in_proposal(document: Document, setting: Setting) -> bool:
    """Whether the use is in a proposal, or in a design's sentences, which weigh options.

    Its blocks mostly show what is.
    """
    if document.owner:
        return False
    if _DESIGNS.search(document.path) and (setting.is_inline or _PROPOSES.search(document.text.text, 0, _OPENING)):
        return True
    return bool(_PROPOSALS.search(document.path))


def _is_in_history(project: Project, document: Document, block: Block | None, text: Fragment) -> bool:
    for holder in (block, *block.ancestors()) if block else ():
        if isinstance(holder, Directive):
            title = holder.argument.text[:200] if holder.argument else ""
            if holder.name in _HISTORY_DIRECTIVES or _OLD_LABEL.match(title) or _ANY_OLD.search(title):
                return True
        elif isinstance(holder, Table) and any(_OLD_LABEL.match(cell.text[:80]) for cell in holder.header):
            return True
    section = outline(project, document).section_at((block.text if block else text).start)
    return any(_MIGRATION.search(each.heading.plain) for each in section.lineage()) if section else False


def _is_remarked_on(setting: Setting, text: Fragment) -> bool:
    """Whether a comment on, below or above the use's statement says that it fails, or is the old way."""
    statement, source = setting.statement, text.source
    is_compound = hasattr(statement, "body")
    place = text.location() if is_compound else setting.snippet.location(statement)
    block = setting.snippet.piece.code.location()
    return (
        _has_remark_beside(source, place)
        or _has_error_below(source, place, block)
        or _has_remark_above(source, place, block)
    )


def _has_remark_beside(source: Source, place: Location) -> bool:
    """Whether one of the statement's own lines has a comment such as `# raises TypeError` or `# old`."""
    numbers = range(place.line, min(place.end_line, place.line + _LONGEST_STATEMENT) + 1)
    lines = [source.line_text(number)[-_LONGEST_LINE:] for number in numbers]
    return any(_REMARK.search(each) or _OLD_LABEL.match(each) for line in lines for each in _COMMENT.findall(line))


def _has_error_below(source: Source, place: Location, block: Location) -> bool:
    """Whether the next line is a comment that shows an error as the output: `# TypeError: ...`."""
    below = source.line_text(place.end_line + 1).lstrip(' \t>"') if place.end_line < block.end_line else ""
    return below.startswith("#") and bool(_SHOWN_ERROR.match(below) or re.match(r"#\W*(?:[Rr]aises|Traceback)", below))


def _has_remark_above(source: Source, place: Location, block: Location) -> bool:
    """Whether the nearest comment above is like `# Before:`, or stands right above and is like `# this fails`."""
    for number in range(place.line - 1, max(block.line - 1, place.line - _LINES_ABOVE), -1):
        line = source.line_text(number).lstrip(' \t>."')
        if line.startswith("#"):
            remark = line.lstrip("# ")
            is_earlier_output = line.startswith("#>") or _SHOWN_ERROR.match(line)
            if is_earlier_output or _NEW_LABEL.match(remark):
                return False
            is_next_to_it = number == place.line - 1
            return bool(_OLD_LABEL.match(remark) or (_REMARK if is_next_to_it else _ANY_OLD).search(remark))
    return False


@query
def _is_shown_as_wrong(project: Project, document: Document, block: Block) -> bool:
    options = block.options if isinstance(block, CodeBlock) else {}
    if "raised" in options or "raises-exception" in options.get("tags", "") or "okexcept" in options:
        return True
    if "xfail" in options.get("test", "") or (isinstance(block, CodeBlock) and shows_a_mistake(document, block)):
        return True
    titles = [options.get(name, "") for name in ("title", "caption")]
    if any(_OLD_LABEL.match(title) or _ANY_OLD.search(title) for title in titles):
        return True
    index = _index_of(document, block)
    while index and isinstance(document.blocks[index - 1], Quote):
        index -= 1
    before = document.blocks[index - 1] if index else None
    if isinstance(before, Definition):
        return bool(_OLD_LABEL.match(before.term.text[:200]))
    return isinstance(before, Paragraph) and _leads_to_a_wrong_use(_last_sentence(before))


def _last_sentence(paragraph: Paragraph) -> str:
    one_line = " ".join(paragraph.text.text[-_LONGEST_LEAD_IN:].split())
    return one_line.rpartition(". ")[2]


def _leads_to_a_wrong_use(sentence: str) -> bool:
    """Whether the sentence before a block is like "Before:", "This raises an error:" or "Previously, you wrote:"."""
    if _OLD_LABEL.match(sentence) or _ANNOUNCES_FAILURE.search(sentence) or _REJECTS_WHAT_FOLLOWS.match(sentence):
        return True
    return bool(_ANY_OLD.search(sentence)) and not _turns_to_the_new(sentence)


def _turns_to_the_new(sentence: str) -> bool:
    """Whether its last clause recommends what follows, as in "`pay` is deprecated, so use this:"."""
    last_clause = _CLAUSE_BREAK.split(sentence)[-1]
    without_infinitive = last_clause.replace("to use", "")  # "you had to use" recommends nothing
    return bool(_TURNS_TO_THE_NEW.search(without_infinitive))


def _index_of(document: Document, block: Block) -> int:
    index = bisect_left(document.blocks, block.text.start, key=lambda each: each.text.start)
    return next((at for at in range(index, min(index + 9, len(document.blocks))) if document.blocks[at] is block), 0)


def _errors_shown_after(document: Document, block: Block) -> list[str]:
    index = _index_of(document, block)
    following = [each for each in document.blocks[index + 1 : index + 3] if isinstance(each, CodeBlock)][:1]
    return [name for each in following if ">>>" not in each.code.text for name in _SHOWN_ERROR.findall(each.code.text)]
