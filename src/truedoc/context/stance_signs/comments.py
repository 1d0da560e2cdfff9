"""What the comments in a code block say of one of its statements."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Sign, Stance
from truedoc.context.stance_signs.labels import is_right_label, marked_by, stance_of_label
from truedoc.context.stance_signs.prose import main_clauses, plain
from truedoc.context.stance_signs.said_of_blocks import FAILURE, joins_old_to_new, orders_a_failure, said_within
from truedoc.context.stance_signs.statements import Line, Statement
from truedoc.text import Fragment
from truedoc.text.regex import regex

# A comment leaves out its subject, which is the statement.
_FAILS = regex(rf"(?:^\W*|[,;:(] ?|- )(?:{FAILURE}|ERROR\b|(?:\w+ )?error(?::|!|\W*$)|traceback\b)")
_IS_OLD = regex(
    rf"(?:^\W*|[,;:(] ?|- )(?:now )?(?:deprecated|obsolete|no longer {any_of(words.NO_LONGER)}"
    rf"|{any_of(words.TAKEN_AWAY)} in v?(?:ersion )?\d)"
)
_NAMES_AN_ERROR = regex(rf"\b(?:{FAILURE}|(?:an|the) (?:ERROR|error|exception)\b)")
_SILENCES_A_CHECKER = regex(
    r"(?:type|pyright|pyrefly|ty): ignore|pytype: disable|pyre-(?:ignore|fixme)|expect-error|IGNORE_EXCEPTION"
)
_ERROR_IN_TRANSLATION = regex(
    # Many languages borrow the English word, which is then told by the letters around it.
    r"^(?=.*[^\W\x00-\x7f]|.*[¡¿]).*\berror\b|"
    + "|".join(rf"\b{word}\b" if word.isascii() else word for word in words.ERROR_IN_TRANSLATION)
)


def signs_in_comments(statement: Statement, text: Fragment) -> Iterator[Sign]:
    """What is said beside a statement, right above or below it, or by the label under which it stands."""
    stances = [_said_beside(line.comment, text) for line in statement.lines if line.comment]
    for stance in filter(None, [*stances, _said_above(statement, text), _said_below(statement)]):
        yield marked_by("a comment", stance)
    if _is_shown_to_fail_elsewhere(statement, text):
        yield Sign("counter-example", "the block has the same line with a comment that marks it as wrong")
    if _is_replaced_below(statement):
        yield Sign("past", "the lines below replace it")


def _is_shown_to_fail_elsewhere(statement: Statement, text: Fragment) -> bool:
    twins = (line for line in (*statement.above, *statement.below) if line.code == statement.lines[0].code)
    return any(line.comment and _said_beside(line.comment, text) == "counter-example" for line in twins)


def _is_replaced_below(statement: Statement) -> bool:
    """Whether its run of lines is followed by a comment such as "with this:", and that by more code."""
    if any(map(_is_a_joint, takewhile(lambda line: not _is_blank(line), statement.above))):
        return False
    # A comment that opens the body of a loop or a branch doesn't end the run.
    pairs = pairwise([statement.lines[-1], *statement.below])
    below = [line for higher, line in pairs if line.code or not higher.code.endswith(":")]
    rest = list(dropwhile(_is_blank, dropwhile(lambda line: line.code, below)))
    return len(rest) > 1 and _is_a_joint(rest[0]) and bool(rest[1].code)


def _is_a_joint(line: Line) -> bool:
    return _is_comment(line) and joins_old_to_new(plain(line.comment))


def _said_beside(comment: str, text: Fragment) -> Stance | None:
    if _SILENCES_A_CHECKER.search(comment) or _ERROR_IN_TRANSLATION.search(comment.lower()):
        return "counter-example"
    stance = _said_by(comment, text)
    # Beside a statement, "Output: 3" tells what it prints.
    return None if stance == "output" else stance


def _said_by(comment: str, text: Fragment) -> Stance | None:
    sentence = plain(comment)
    if stance := stance_of_label(comment, text) or said_within(sentence):
        return stance
    if is_right_label(comment) or main_clauses(sentence) != sentence or orders_a_failure(sentence):
        return None
    if _FAILS.search(sentence):
        return "counter-example"
    return "past" if _IS_OLD.search(sentence) else None


def _said_above(statement: Statement, text: Fragment) -> Stance | None:
    """The stance of the comments above a statement.

    A remark such as "this fails" speaks only of the next statement. A label such as "Before:" covers all in its reach.
    """
    remarks = list(takewhile(_is_comment, statement.above))
    for line, higher in pairwise([*_within_reach(statement), None]):
        if line is None or not _is_comment(line) or (higher and higher.code and _is_shown_result(line)):
            continue
        if is_right_label(line.comment):
            return None
        stance = _said_by(line.comment, text)
        is_label = stance == "past" or stance_of_label(line.comment, text) is not None
        if stance and stance != "output" and (is_label or line in remarks):
            return stance
    return None


def _said_below(statement: Statement) -> Stance | None:
    """The stance of the comments right below a statement. Where no code follows them, they may say that it fails."""
    remarks = list(takewhile(_is_comment, statement.below))
    following = statement.below[len(remarks) :]
    if statement.is_import or (following and following[0].code):
        return None
    remark = " ".join(line.comment for line in remarks)
    return "counter-example" if _NAMES_AN_ERROR.search(plain(remark)) and not is_right_label(remark) else None


def _within_reach(statement: Statement) -> list[Line]:
    """The lines above in which a label may speak of the statement, nearest first.

    A blank line ends a label's reach, unless the label opens the block or a "Good:" follows further down.
    """
    paragraph = list(takewhile(lambda line: not _is_blank(line), statement.above))
    if any(map(_is_comment, paragraph)):
        return paragraph
    comments = [line for line in statement.above if _is_comment(line)]
    is_paired = any(_is_comment(line) and is_right_label(line.comment) for line in statement.below)
    opens_the_block = comments and comments[0] is statement.above[-1]
    return statement.above if is_paired or opens_the_block else paragraph


def _is_shown_result(line: Line) -> bool:
    """Whether a comment shows what the statement above it gives: `#> 3`, `# TypeError: no price`."""
    return line.comment.startswith((">", "=>")) or plain(line.comment).startswith(("ERROR", "error:"))


def _is_comment(line: Line) -> bool:
    return bool(line.comment) and not line.code


def _is_blank(line: Line) -> bool:
    return not line.comment and not line.code
