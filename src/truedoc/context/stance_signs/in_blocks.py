"""The stance of a page towards a piece of a code block."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.roles import STYLE_GUIDE_PATH
from truedoc.context.model import Claim, Sign
from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.context.stance_signs.comments import signs_in_comments
from truedoc.context.stance_signs.containers import is_in_a_note_on_a_change, signs_of_containers
from truedoc.context.stance_signs.labels import is_right_label, marked_by, stance_of_label
from truedoc.context.stance_signs.lessons import signs_of_a_lesson
from truedoc.context.stance_signs.places import Neighbours, index_in
from truedoc.context.stance_signs.prose import REACH, first_sentence, last_sentence, plain
from truedoc.context.stance_signs.said_of_blocks import (
    joins_old_to_new,
    offers_an_outline,
    records_a_making,
    said_after,
    said_before,
)
from truedoc.context.stance_signs.shown_errors import expects_an_error, shows_its_error
from truedoc.context.stance_signs.statements import Statement, has_source, statement_at
from truedoc.context.stance_signs.tenses import turns_to_today
from truedoc.document.blocks import Block, CodeBlock, Directive, Heading, ListItem, Opaque, Paragraph, Quote
from truedoc.document.languages import default_language, language_of
from truedoc.document.sections import Outline
from truedoc.syntax.python.scanner import CALL_OR_ASSIGNMENT
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo

_STYLE = regex(rf"(?<!\ba )(?<!\byour ){any_of(words.STYLE)}")
"""The project's own. "Enforcing a style guide" is about the reader's."""
_DEFINED = regex(r"\b(?:def|class) (\w++)")
_HELP = regex(r"(?im)^ ?usage: ")
_PRINTED_VALUE = regex(r"\s*(?:[\[{(<]|(?:[A-Z]\w*|tensor|array)\()")
_SHOWS_A_VALUE = regex(r"(?:>>> )?(?:\s*p?print\(.*|[\w.]+(?:[(\[].*[)\]])?)")


def signs_in_block(around: Neighbours, block: CodeBlock, text: Fragment, claim: Claim) -> Iterator[Sign]:
    """The signs of a stance towards text in a block: from structure, then comments, then the sentences around it."""
    statement = statement_at(block, text)
    for sign in (
        *_signs_of_structure(around, block, statement, text, claim),
        *signs_in_comments(statement, text),
        *_signs_of_prose(around, block, statement, text, claim),
    ):
        if sign.kind != "output" or _may_be_output(block, claim):
            yield sign
    if _may_be_python(block):
        yield from signs_of_a_lesson(around, block, lead_of(around, block), statement, text, claim)


def signs_of_a_style_guide(shape: Outline, block: CodeBlock, text: Fragment) -> Iterator[Sign]:
    """The sign that Python stands under "Coding style" or in the contributors' style guide, and so only shows layout.

    Commands there are still meant to run, and a name that the block defines is meant to be spelled right.
    """
    section = shape.section_at(block.text.start)
    headings = [each.heading.plain.lower() for each in section.lineage()] if section else []
    path = block.text.source.path
    is_guide = STYLE_GUIDE_PATH.search(path) and ("/" not in path or is_for_contributors(path))
    if language_of(block) != "python" or not (is_guide or any(map(_STYLE.search, headings))):
        return
    if not any(is_typo(text.text, name) for name in _DEFINED.findall(block.code.text)):
        yield Sign("stand-in", "its section shows how code is laid out, for which any names will do")


def lead_of(around: Neighbours, block: Block) -> Block | None:
    """The paragraph, heading or `<summary>` that leads to a block, past any note or the opening of its tab."""
    before = around.before.get(block)
    if before is None and block.parent and not _is_an_aside(block.parent) and not isinstance(block.parent, ListItem):
        return lead_of(around, block.parent)
    if before and _is_an_aside(before):
        before = around.before.get(before)
    return before if isinstance(before, (Paragraph, Heading, Opaque)) else None


def _may_be_python(block: CodeBlock) -> bool:
    """Whether it is labelled as Python, or has no label and holds a call or an assignment."""
    if language_of(block) != "text":
        return language_of(block) == "python"
    is_open = not block.is_labelled and default_language(block) in ("text", "python")
    return is_open and CALL_OR_ASSIGNMENT.search(block.code.text) is not None


def _is_an_aside(block: Block) -> bool:
    if isinstance(block, Quote):
        # An indented example in a docstring is read as a quote.
        return not block.text.text.lstrip().startswith(">>>")
    return isinstance(block, Directive) and block.is_admonition


def _signs_of_structure(
    around: Neighbours, block: CodeBlock, statement: Statement, text: Fragment, claim: Claim
) -> Iterator[Sign]:
    yield from signs_of_containers(block, text)
    if expects_an_error(block) or shows_its_error(around, block, statement, text, claim):
        yield Sign("counter-example", "the page shows that it ends in an error")
    if claim == "code" and _is_only_rearranged(statement):
        yield Sign("stand-in", "the block shows how imports are arranged, for which any names will do")
    if _is_removed_by_a_diff(block, text):
        yield Sign("past", "a diff removes its line")
    if _is_replaced_by_the_next(around, block):
        yield Sign("past", "the next block replaces it")
    if _follows_what_prints_it(around, block):
        yield Sign("output", "it is a value, right after the code that gives it")


def _signs_of_prose(
    around: Neighbours, block: CodeBlock, statement: Statement, text: Fragment, claim: Claim
) -> Iterator[Sign]:
    lead = lead_of(around, block)
    written = "" if lead is None else (lead.title if isinstance(lead, Heading) else lead.text).text
    sentence = last_sentence(written)
    is_one_sentence = sentence == plain(written[-REACH:])
    if stance := stance_of_label(written if is_one_sentence else sentence, text):
        yield marked_by("the label above", stance)
    stance = None if isinstance(lead, Heading) else said_before(sentence)
    if stance and not (stance == "counter-example" and _blames_a_later_line(written, statement)):
        yield marked_by("the sentence above", stance)
    # A command that made something is there to be run again.
    if _may_be_python(block) and records_a_making(sentence):
        yield Sign("past", "the sentence above tells how something was once made")
    is_left_open = claim == "syntax" or statement.lines[-1].code.endswith("()")
    if offers_an_outline(sentence) and is_left_open and not statement.is_import:
        yield marked_by("the sentence above", "sketch")
    if is_in_a_note_on_a_change(block) and not (turns_to_today(f", {sentence}") or is_right_label(sentence)):
        yield Sign("past", "it stands in a note on a change")
    following = around.after.get(block)
    remark = following.text.text if isinstance(following, Paragraph) else ""
    if (stance := said_after(first_sentence(remark))) and not _blames_a_later_line(remark, statement):
        yield marked_by("the sentence below", stance)


def _blames_a_later_line(prose: str, statement: Statement) -> bool:
    """Whether this is an import, which is meant to work even in an example that goes on to fail."""
    has_more = any(line.code and not line.code.startswith(("import ", "from ")) for line in statement.below)
    return statement.is_import and has_more and "import" not in prose.lower() and "ModuleNotFound" not in prose


def _may_be_output(block: CodeBlock, claim: Claim) -> bool:
    """Whether calling a block output can excuse this kind of claim.

    It can't for the syntax of JSON, which a program prints validly. Nor can it for `--help` output, since what that
    lists is claimed of the program.
    """
    if claim == "code" and _HELP.search(block.code.text):
        return False
    return not has_source(block) and not (claim == "syntax" and language_of(block) == "json")


def _is_only_rearranged(statement: Statement) -> bool:
    """Whether the block holds nothing but imports, and has this one on both sides of a comparison."""
    others = [*statement.above, *statement.below]
    is_repeated = statement.is_import and any(line.code == statement.lines[0].code for line in others)
    return is_repeated and all(line.code.startswith(("import ", "from ")) for line in others if line.code)


def _is_removed_by_a_diff(block: CodeBlock, text: Fragment) -> bool:
    code = block.code.text
    line_start = code.rfind("\n", 0, index_in(block.code, text.start)) + 1
    return language_of(block) == "diff" and code.startswith("-", line_start)


def _is_replaced_by_the_next(around: Neighbours, block: CodeBlock) -> bool:
    between = around.after.get(block)
    if not isinstance(between, Paragraph) or not isinstance(following := around.after.get(between), CodeBlock):
        return False
    return following.language == block.language and joins_old_to_new(plain(between.text.text[:REACH]))


def _follows_what_prints_it(around: Neighbours, block: CodeBlock) -> bool:
    before = around.before.get(block)
    if not isinstance(before, CodeBlock) or not _PRINTED_VALUE.match(block.code.text) or language_of(block) != "python":
        return False
    last_line = before.code.text.rstrip().rpartition("\n")[2]
    return language_of(before) == "shell" or _SHOWS_A_VALUE.fullmatch(last_line[:REACH]) is not None
