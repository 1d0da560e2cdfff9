"""Python that is wrong on purpose, to teach what is refused, what a checker reports, or what to write instead.

There are too many ways to say "this fails" to list them. So the nearer a remark stands to the flagged text, the less it
has to say: a comment on the very statement needs only to find fault, and a sentence must also point at the block.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Claim, Sign
from truedoc.context.stance_signs.labels import is_right_label, marked_by
from truedoc.context.stance_signs.places import Neighbours
from truedoc.context.stance_signs.prose import REACH, first_sentence, last_sentence, main_clauses, plain
from truedoc.context.stance_signs.said_of_blocks import said_within
from truedoc.context.stance_signs.statements import Statement
from truedoc.document.blocks import Block, CodeBlock, Heading, ListItem, Paragraph
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FAULTY = any_of(words.WRONG, words.FAULTY)
_CHECKER = any_of(words.CHECKERS)
_OBJECTS = any_of(words.OBJECTS)
_FINDS_FAULT = regex(
    rf"^\W*(?:(?:now |try |an? |the |this )*{_FAULTY}|e:|{any_of(words.OUTCRIES)})"
    rf"|\b(?:is|are|has|have|be) (?:an? |\w+ly )?{_FAULTY}"
    rf"|{_CHECKER}.*{_OBJECTS}|{_OBJECTS} by (?:an? |the )?{_CHECKER}"
    rf"|^\W*(?:(?:this|it|will|would) )*{any_of(words.BREAKS)}(?: at runtime| here)?\W*$"
)
_DESCRIBES_HANDLING = regex(rf"\b(?:are|is|will be|gets?) {any_of(words.HANDLED)}|\b(?:defaults?|falls? back) to\b")
"""Of working code: "missing keys are ignored"."""
_WORD = regex(r"[a-z]+")
_ANNOTATION = regex(r"\((\d{1,2})\)!?")
_MESSAGE_NAME = r"[a-z]++(?:-[a-z]++)++"
_EXPECTED_MESSAGES = regex(rf"\[{_MESSAGE_NAME}(?:, ?{_MESSAGE_NAME})*+\]")
"""How a linter's tests mark a line: `[no-member, unused-variable]`."""
_CORRECTION = regex(rf"\W*{any_of(words.CORRECTIONS)}(?: (?:code|example|usage|way|this|it|like this))?\W*$")
_TEMPTATION = regex(
    rf"\btempt(?:ed|ing) to\b|\b(?:this|following|an?) {any_of(words.MISGUIDED)} (?:\w+ )?"
    rf"{any_of(words.CODE_NOUNS, words.RUNNERS, ('attempt',))}"
    rf"|^\W*(?:avoid|do not write) (?:\w+ )?like (?:this|the following)"
    rf"|{_CHECKER} (?:\w+ )?{_OBJECTS} (?:about )?(?:this|the following)"
    rf"|\b{any_of(words.CODE_NOUNS)} (?:that )?(?:is|are|will be) (?:flagged|rejected):"
)
_FAILURE = r"(?:ERROR|\b(?:error|exception|fail|fails|failed|failure)\b)"
_RUN_FAILS = regex(
    r"^\W*(?:(?:running|executing|calling) (?:this|that|it|the above)(?: \w+)?"
    r"|(?:this|the) (?:last |second |final )?(?:call|line|statement)|(?:oops\W+)?that|you)"
    rf" (?:will |would |now )?(?:(?:{any_of(words.RAISES, ('see',))}) (?:an? |the )?(?:\w+ )?)?{_FAILURE}"
)
_SPEAKS_OF_REFUSAL = regex(rf"{_FAULTY}|{_FAILURE}|\bcannot\b")
_TURNS_FROM_PYTHON_2 = r"\b(?:and|or) (?:python ?)?3|\bunlike\b|\b(?:not|no longer) support|\b(?:unsupported|dropped)\b"
_IS_PYTHON_2 = regex(rf"(?i)^(?!.*(?:{_TURNS_FROM_PYTHON_2})).*\bpy(?:thon)? ?2\b")
_LITERAL = regex(r"""[bfr]?["']|-?\d|[\[{]""")
_NAMED_AS_WRONG = regex(rf"""(?i)(?:[bfr]?["'])?(?:{"|".join(words.WRONG_IN_NAMES)})(?![a-z])""")


def signs_of_a_lesson(
    around: Neighbours, block: CodeBlock, lead: Block | None, statement: Statement, text: Fragment, claim: Claim
) -> Iterator[Sign]:
    """What shows that a statement is there to be wrong. An import is meant to work even in such a block."""
    if statement.is_import:
        return
    if any(_finds_fault(each, statement) for each in _remarks_on(around, block, statement)):
        yield marked_by("a comment", "counter-example")
    if any(_EXPECTED_MESSAGES.fullmatch(line.comment) for line in statement.lines):
        yield Sign("counter-example", "a comment names the message that a linter gives for it")
    if _is_corrected_by_the_next(around, block, statement):
        yield Sign("counter-example", "the next block corrects it")
    before = last_sentence(lead.text.text) if isinstance(lead, Paragraph) else ""
    following = around.after.get(block)
    after = first_sentence(following.text.text) if isinstance(following, Paragraph) else ""
    if claim == "syntax" and any(map(_IS_PYTHON_2.search, (before, *_comments_at(statement)))):
        yield Sign("counter-example", "the page shows it as Python 2")
    if _TEMPTATION.search(before):
        yield marked_by("the sentence above", "counter-example")
    if _RUN_FAILS.match(after) and main_clauses(after) == after and not any(each.code for each in statement.below):
        yield marked_by("the sentence below", "counter-example")
    if claim == "code" and _LITERAL.match(text.text) and _is_value_on_trial(before, statement, text):
        yield Sign("counter-example", "the page shows what becomes of a wrong value")


def _remarks_on(around: Neighbours, block: CodeBlock, statement: Statement) -> Iterator[str]:
    """The comments beside the statement and right above it. `# (1)!` stands for an item of the list below the block."""
    for comment in _comments_at(statement):
        number = _ANNOTATION.fullmatch(comment)
        yield _annotation(around, block, int(number[1])) if number else comment


def _comments_at(statement: Statement) -> list[str]:
    above = takewhile(lambda line: line.comment and not line.code, statement.above)
    return [line.comment for line in (*statement.lines, *above) if line.comment]


def _annotation(around: Neighbours, block: CodeBlock, number: int) -> str:
    item: Block | None = block
    for _ in range(number):
        item = around.after.get(item) if item else None
    return item.text.text[:REACH].lstrip("0123456789. ") if isinstance(item, ListItem) else ""


def _finds_fault(remark: str, statement: Statement) -> bool:
    """Whether it calls the code faulty, rather than tell how the code treats faults, as `skip_invalid=True` does."""
    sentence = plain(remark[:REACH])
    if is_right_label(remark) or main_clauses(sentence) != sentence or _DESCRIBES_HANDLING.search(sentence):
        return False
    said = _FINDS_FAULT.search(sentence) or _RUN_FAILS.match(sentence)
    if said is None:
        return said_within(sentence) == "counter-example"
    code = " ".join(line.code for line in statement.lines).lower()
    return said[0].rpartition(" ")[2] not in _WORD.findall(code)


def _is_corrected_by_the_next(around: Neighbours, block: CodeBlock, statement: Statement) -> bool:
    """Whether "Use instead:" or the like leads on to a block that does without the statement."""
    label = around.after.get(block)
    if not isinstance(label, (Paragraph, Heading)) or not isinstance(following := around.after.get(label), CodeBlock):
        return False
    written = label.title if isinstance(label, Heading) else label.text
    kept = {line.partition("#")[0].strip() for line in following.code.text.split("\n")}
    is_dropped = any(line.code not in kept for line in statement.lines)
    return following.language == block.language and is_dropped and bool(_CORRECTION.match(plain(written.text[:REACH])))


def _is_value_on_trial(lead: str, statement: Statement, text: Fragment) -> bool:
    """Whether a literal, or the variable that it goes into, is called wrong, or the lead-in speaks of refusal."""
    if _NAMED_AS_WRONG.match(text.text) or _NAMED_AS_WRONG.match(statement.lines[0].code):
        return True
    is_about_block = lead.endswith(":") or bool(_FINDS_FAULT.match(lead)) or lead.startswith("trying")
    return is_about_block and bool(_SPEAKS_OF_REFUSAL.search(lead))
