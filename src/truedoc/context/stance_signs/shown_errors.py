"""Whether a page shows the error that a piece of code ends in."""

from __future__ import annotations

from itertools import takewhile

from truedoc.context.lexicon import stances as words
from truedoc.context.model import Claim
from truedoc.context.stance_signs.places import Neighbours
from truedoc.context.stance_signs.statements import Statement, has_source
from truedoc.document.blocks import CodeBlock, Paragraph
from truedoc.document.languages import language_of
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LONGEST_OUTPUT = 4000
_RAISED = regex(
    r"(?m)^\W{0,6}(?:(?:[\w.]{1,200}\.)?\w{0,80}(?:Error|Exception)(?::|$)|Traceback \(|[Rr]aises? \w+Error$"
    r"|\d+ validation errors? for )"
)
_PARSE_ERROR = regex(
    r"(?:Syntax|Indentation|Tab|JSONDecode|TOMLDecode|Scanner|Parser)Error|(?i:syntax error|pars(?:e|ing) error)"
    r"|unexpected EOF"
)
_NAME = regex(r"\w[\w-]+")


def expects_an_error(block: CodeBlock) -> bool:
    """Whether its options, or a notebook's stored output, tell the tool that runs it that it fails."""
    options = block.options
    is_tagged = "raises-exception" in options.get("tags", "") or "xfail" in options.get("test", "")
    return is_tagged or "raised" in options or "okexcept" in options


def shows_its_error(around: Neighbours, block: CodeBlock, statement: Statement, text: Fragment, claim: Claim) -> bool:
    """Whether the page shows an error that this statement causes, right below it or in the next block.

    An error in the next block is this statement's if it names the flagged text, or if no other code follows.
    """
    own, later = _output_below(block, statement), _output_after(around, block)
    if claim == "syntax":
        return bool(_PARSE_ERROR.search(own) or _PARSE_ERROR.search(later))
    if _is_error(own):
        return True
    if not _is_error(later):
        return False
    is_last = not any(line.code for line in statement.below)
    return is_last or bool(set(_NAME.findall(text.text)[-1:]) & set(_NAME.findall(_last_error(later))))


def _output_below(block: CodeBlock, statement: Statement) -> str:
    """What follows up to the next prompt in a session, or in the comments right below elsewhere."""
    if statement.lines[0].has_prompt:
        return "\n".join(
            line.code or line.comment for line in takewhile(lambda each: not each.has_prompt, statement.below)
        )
    # Output may stand in a string of its own.
    first = next((line for line in statement.below[:2] if line.code != '"""'), None)
    if first and not first.code:
        return first.comment if _RAISED.match(first.comment) or first.comment.lower().startswith("error:") else ""
    return first.code if first and language_of(block) != "yaml" and _RAISED.match(first.code) else ""


def _output_after(around: Neighbours, block: CodeBlock) -> str:
    following = around.after.get(block)
    if isinstance(following, Paragraph):
        # "If you see this error:" tells of a mishap, not of what the block does.
        is_mishap = following.text.text.lstrip("*_ ").lower().startswith(("if ", "when ", "in case "))
        following = None if is_mishap else around.after.get(following)
    if not isinstance(following, CodeBlock) or has_source(following):
        return ""
    return following.code.text[-_LONGEST_OUTPUT:]


def _is_error(output: str) -> bool:
    return bool(_RAISED.search(output)) or any(refusal in output.lower() for refusal in words.REFUSALS)


def _last_error(output: str) -> str:
    """The output from its last error on, without the lines of code that a traceback quotes."""
    return output[max((match.start() for match in _RAISED.finditer(output)), default=0) :]
