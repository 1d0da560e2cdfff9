"""An example contradicts the format that is stated beside it.

When a format such as `{name}.{count}.log` and its example disagree, the reader can't tell which to trust. The rule
pairs a name in a code block with the format in the comment on its line, and a format in a sentence with the examples
that follow "for example", "e.g." or "such as".

It is proved where the example lacks the format's fixed text, in order, even if every placeholder may stand for
anything at all. Where the text around it speaks of one of the parts, that part may be optional, and it is only
possible.

Wrong:

    -- README.md --
    Receipts are named in the format `{till}-{day}-{number}.pdf`, for example `north-12.pdf`.

Right:

    -- README.md --
    Receipts are named in the format `{till}-{day}-{number}.pdf`, for example `north-monday-12.pdf`.

It stays silent where the example fits another format given beside it, where the example shows a single part or is
itself a pattern, and where a value merely holds more separators than the format.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from truedoc.context.lexicon.formats import ANNOUNCES_EXAMPLES, JOINS_EXAMPLES, LEADS_TO_AN_EXAMPLE, STATES_A_FORMAT
from truedoc.document.blocks import Block, CodeBlock, Paragraph
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Outcome, Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text import Fragment
from truedoc.text.regex import regex

RULE = Rule("warning", "code", needs=("code_blocks", "inline_code"), skips_history=True)

_PLACEHOLDER = regex(r"\$?\{[A-Za-z_][\w/|:. -]{0,60}\}|<[A-Za-z_][\w/| -]{0,60}>")
_WILDCARD = regex(rf"{_PLACEHOLDER.pattern}|\*|\.\.\.|…")
_COMMENTED = regex(
    r"(?m)^[ \t│├└─|`+*-]{0,200}+(?:[\w.\"'-]{1,60} ?[:=] ?)?[\"']?(?P<example>[\w./:@-]{3,200}+)[\"']?,?[ \t]++"
    r"(?:#|//|<-+|←)[ \t](?P<cue>[^\n{<]{0,80}?)(?P<format>[\w./:@-]{0,80}[{<][^\s`]{5,300})"
)
# `_COMMENTED` is tried on every line, so blocks with no such comment are ruled out first.
_MAY_STATE_FORMAT = regex(r"(?:#|//|<-|←)[^\n{<]{1,400}+[{<]")
_WORD = regex(r"\w+")
_LONGEST_FORMAT = 300
_FEWEST_PLACEHOLDERS = 2


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for block in document.code_blocks:
        if ("}" in block.code.text or ">" in block.code.text) and _MAY_STATE_FORMAT.search(block.code.text):
            yield from _in_comments(block)
    holders = {code.block for code in document.inline_code if _is_format(code.text.text)}
    if not holders:
        return
    codes: dict[Block | None, list[Code]] = {}
    for code in document.inline_code:
        codes.setdefault(code.block, []).append(code)
    for holder, following in pairwise((*document.blocks, None)):
        if holder in holders and isinstance(holder, Paragraph):
            yield from _in_paragraph(holder, [code.text for code in codes[holder]], following)


def _is_format(text: str) -> bool:
    if len(text) > _LONGEST_FORMAT or ("{" not in text and "<" not in text):
        return False
    fixed, count = _PLACEHOLDER.subn("", text)
    return count >= _FEWEST_PLACEHOLDERS and bool(re.fullmatch(r"[\w./:@*=+#,~-]+", fixed))


def _in_comments(block: CodeBlock) -> Iterator[Outcome]:
    for match in _COMMENTED.finditer(block.code.text):
        stated = block.code.group(match, "format").strip(".,;")
        cue = match["cue"]
        if not _is_format(stated.text):
            continue
        example = block.code.group(match, "example")
        # Without the word "format", the comment may as well describe what a folder or a variable holds.
        if STATES_A_FORMAT.search(cue) and not example.text.endswith("/"):
            comment = block.code.text[match.start("cue") :].partition("\n")[0]
            yield _judge(example, [stated], comment)


def _in_paragraph(paragraph: Paragraph, codes: list[Fragment], following: Block | None) -> Iterator[Outcome]:
    text = paragraph.text
    if not STATES_A_FORMAT.search(text.text):
        return
    formats = [code for code in codes if _is_format(code.text)]
    stated: Fragment | None = None
    for before, code in pairwise(codes):
        gap = text.source.text[before.end : code.start]
        if before in formats and LEADS_TO_AN_EXAMPLE.fullmatch(gap):
            stated = before
        elif before in formats or not JOINS_EXAMPLES.fullmatch(gap):
            stated = None
        if stated and _is_instance(code.text):
            yield _judge(code, [stated, *formats], text.text)
    is_announced = codes[-1] in formats and ANNOUNCES_EXAMPLES.fullmatch(text.source.text, codes[-1].end, text.end)
    if is_announced and isinstance(following, CodeBlock):
        lines = [line.strip() for line in following.code.lines() if line.text.strip()]
        if all(_is_instance(line.text) for line in lines):
            yield from (_judge(line, [codes[-1], *formats], text.text) for line in lines)


def _is_instance(example: str) -> bool:
    """Whether it is offered as a whole value: a single word may show just one of the parts."""
    return bool(re.fullmatch(r"[\w./:@=+#,~-]+", example)) and not example.isalnum() and "..." not in example


def _judge(example: Fragment, formats: list[Fragment], around: str) -> Outcome:
    if any(_fits(example.text, each.text) for each in formats):
        return VERIFIED
    stated = formats[0]
    return Problem(
        example.location(),
        f"`{example.text}` doesn't have the format `{stated.text}`",
        subject=example.text,
        help="correct the example or the format",
        related=(Related(stated.location(), "the format is stated here"),),
        grounds=CERTAIN.doubted("namespace", _why_loose(stated.text, around.replace(example.text, ""))),
    )


def _why_loose(stated: str, around: str) -> str | None:
    """Why the format may not be all there is to it: whatever makes a part optional has to name that part."""
    parts = {word for placeholder in _PLACEHOLDER.findall(stated.lower()) for word in _WORD.findall(placeholder)}
    named = parts.intersection(_WORD.findall(around.replace(stated, "").lower()))
    return f"the text says more of `{min(named)}`, which may be optional" if named else None


def _fits(example: str, stated: str) -> bool:
    """Whether the fixed parts occur in order, with something for each placeholder. A folder or suffix may be added."""
    first, *others = _WILDCARD.split(stated.lower())
    example = example.lower()
    position = example.find(first)
    if position < 0:
        return False
    position += len(first)
    for fixed in others:
        position = example.find(fixed, position + 1)
        if position < 0:
            return False
        position += len(fixed)
    return True
