"""Tells an example that is wrong on purpose from one that is just wrong."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache

from truedoc.document.blocks import CodeBlock, Directive, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.text.regex import regex

_PARSE_ERROR = (
    r"SyntaxError|IndentationError|TabError|JSONDecodeError|TOMLDecodeError|ScannerError|ParserError|syntax error"
    r"|pars(?:e|ing) error"
)
_VERDICT = r"(?:wrong|bad|incorrect|invalid|broken|malformed|don'?t(?: do this)?|do not do this|not ok|avoid)"
_LABEL = regex(
    rf"(?i)\W*+(?:{_VERDICT}(?: (?:example|usage|syntax|way|code|json|yaml|toml))?[*_ ]*(?:[:!(,.]|[-–—] |$)"
    r"|common (?:mistakes?|errors?)\W*$|错误(?:示例|写法))|.{0,3}[❌✗✘🚫👎]"
)
_COMMENT = regex(r"(?m)(?:^|[ \t])(?:#|//) ?(.{1,200})")
_ERROR_COMMENT = regex(r"(?im)\S +(?:#|//) ?(?:<-+ ?)?error\b")
_SAYS_SO = regex(
    rf"(?i){_PARSE_ERROR}|[❌✗✘🚫]"
    r"|\b(?:won't|will not|doesn't|does not|fails? to|can't be|cannot be) (?:parse|compile|load)"
    r"|\b(?:this|these|following|below)(?: \w+){0,2} (?:is|are|would be) (?:\w+ly )?"
    r"(?:wrong|incorrect|invalid|malformed|broken|rejected|not (?:valid|allowed))"
    r"|\b(?:this|following)(?: \w+){0,2} (?:(?:won't|will not|doesn't|does not) work|(?:will |would )?fails?\b)"
    r"|\b(?:this|following|an?) (?:invalid|malformed|broken|incorrect) "
    r"(?:json|yaml|toml|python|example|snippet|code|file)"
    r"|\b(?:deliberate|intentional)(?:ly)? (?:\w+ )?(?:wrong|invalid|broken|malformed|error|mistake|typo)"
    r"|\b(?:common|spot the|find the) (?:mistake|bug)|\b(?:don't|do not|never) (?:do|write) (?:this|it)"
    r"|\bnot valid (?:json|yaml|toml|python)|\bpseudo-?\s?code"
)
_CONDITION = regex(r"(?i)\b(?:if|when|unless|otherwise|instead|avoid|fix|correct(?:ed)?)\b")
_SHOWN_ERROR = regex(rf"(?m)^\W{{0,4}}[\w.]*(?:{_PARSE_ERROR})\b|: syntax error|unexpected EOF")


# Every finding in a block asks, and the answer takes a scan of the whole block.
@lru_cache(maxsize=4)
def shows_a_mistake(document: Document, block: CodeBlock) -> bool:
    """Whether its title, a comment in it, the words that lead to it or the output after it say that it is wrong."""
    titles = [block.options.get(name, "") for name in ("title", "caption")]
    if isinstance(block.parent, Directive) and block.parent.argument:
        titles.append(block.parent.argument.text[:200])
    remarks = [*titles, *_COMMENT.findall(block.code.text)]
    if any(_LABEL.match(remark) or _says_so(remark) for remark in remarks) or _ERROR_COMMENT.search(block.code.text):
        return True
    blocks = document.blocks
    index = bisect_left(blocks, block.text.start, key=lambda each: each.text.start)
    before = blocks[index - 1] if index else None
    if isinstance(before, (Paragraph, Heading)):
        lead = " ".join((before.title if isinstance(before, Heading) else before.text).text[-400:].split())
        if _LABEL.match(lead) or _says_so(lead.rpartition(". ")[2]):
            return True
    following = [each for each in blocks[index : index + 3] if isinstance(each, CodeBlock)]
    return any(_SHOWN_ERROR.search(each.code.text) for each in following)


def _says_so(sentence: str) -> bool:
    return bool(_SAYS_SO.search(sentence)) and not _CONDITION.search(sentence)
