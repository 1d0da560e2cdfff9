"""Roles, links and literals that show as raw text, and Markdown's inline markup."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.model import Fault
from truedoc.markup.directives.names import CODE_ROLES, KNOWN_ROLES
from truedoc.markup.rst.spans import Span, may_end, may_start
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ROLE = rf"(?:py:|std:)?(?:{'|'.join(sorted(KNOWN_ROLES))})"
# Unlike `file` or `command`, these are hardly words that a sentence would put a colon after.
_UNMISTAKABLE = r"(?:py:\w+|attr|class|doc|envvar|exc|func|meth|mod|numref|obj|pep|ref|rfc)"
_URL = r"(?:https?://|mailto:)"
_ROLE_BEFORE = regex(
    rf"(?:(?<=\w)(?P<glued>:{_ROLE}:)|(?<![\w:.-])(?P<bare>{_UNMISTAKABLE}:)|(?<![`\w])(?P<apart>:{_ROLE}: ))\Z"
)
_WHOLE_ROLE_BEFORE = regex(rf"(?<![\w:]):{_ROLE}:\Z")
_EMBEDDED_URL = regex(rf"<{_URL}[^<>`]+>(_{{0,2}})\Z")
_SWALLOWED = {"literal": regex(r"[\s(]``[^\s`]|[^\s`]``\w"), "role": regex(r"[\s(:]`[^\s`]|[^\s`\\]`\w")}
_NESTED = regex(r"``[^`]+``|:[a-z][\w:-]{0,30}:`[^`]+`|`[^`]+>`_")
_OPEN_URL = regex(rf"\s<{_URL}[^<>`\s]+\Z")
_LONE_BACKTICKS = regex(
    r"(?<![^\s(])(?P<role>:[a-z][\w-]{1,30})`[^`]{1,200}`"
    r"|(?<=[\w)>.\]])(?P<closing>``?+_{0,2})(?![^\s.,;:!?)])"
)
# Scripts that are written without spaces run into this. After a Latin letter, two asterisks may be a power.
_GLUED_BOLD = regex(r"(?<=[\u3040-\u9fff\uac00-\ud7af])\*\*[^\s*][^*\n]{0,200}\*\*")
_THIRD_BACKTICK = regex(r"[^`]{2,}+(?<![\\\s])`|`[^`\s][^`]++")
_LINK_AND_A_BACKTICK = regex(r"[^`]{1,300}+(?<!\s)`__?(`)(?![\w`])")
_CLOSED_BY_ONE = regex(r"[^`]{1,200}+(?<![\s(:])`_{0,2}(?![^\s.,;:!?)])")
_BEFORE_AN_OPENING = regex(r"[\s(\[]")
_SPACED_OPENING = regex(r"(?:(?<!\S)|(?<=[:(]))(``?+)\s[^`]*+\Z")
_NEVER_ENDS = {"*": "emphasis", "**": "bold text", "|": "a substitution"}
_LONGEST_ROLE = 24
_TEX_QUOTE = regex(r"[^`']{0,200}'(?!\w)")
_ROLE_NAME = regex(r":[a-z]{2,14}:")
_SPECIAL_IN_A_LABEL = regex(r"[\n`*<>\\]")
_BLANK_INSIDE = regex(r"\A[^`]*+`\s|\s`\Z")
# An option, an assignment or a header's name before the brackets, or a program that is given an address.
_CODE_BEFORE_URL = regex(r"\s-\w|\s--|[=$]|:\s+\Z|\A(?:curl|wget|git|pip3?|open) ")
_STRAY = regex(
    rf"(?P<markdown>(?<![\w\]\\])!?\[(?P<label>[^\[\]]{{1,200}})\]\((?P<url>{_URL}[^\s()]+|[\w./-]*"
    r"(?:\.(?:md|rst|html|png|jpe?g|gif|svg|ipynb)(?:#[\w-]+)?|#[a-z][\w-]+))\))"
    rf"|(?P<myst>(?<![\w$])\{{(?P<name>{_ROLE})\}})`[^`]+`"
    rf"|(?P<one_colon>:{_ROLE})`[^`]+`"
    rf"|(?<![\w:\\])(?P<unquoted>:{_ROLE}:)(?=[~'\"<]?[A-Za-z_])"
    rf"|(?<![`\\\"'])(?P<pair>``[^`]{{1,200}}``|`[^`<]{{1,200}}<{_URL}[^`]+`_)(?!`)"
)


def inline_faults(text: Fragment, spans: list[Span], *, is_page: bool, after: Fragment | None) -> Iterator[Fault]:
    """The faults of running text. `after` is the place of the document's latest fault."""
    whole = text.text
    is_derailed = False
    for span in spans:
        fault = _CHECKS[span.kind](text, span) if span.kind in _CHECKS else None
        if fault := fault or (_on_a_page(text, span) if is_page else None):
            # One stray backtick throws off the pairs after it.
            if not is_derailed and (is_page or span.kind != "emphasis"):
                yield fault
            is_derailed = is_derailed or span.kind == "unclosed" or "`" in whole[span.low : span.high]
    if is_derailed:
        return
    parts: list[str] = []
    done = 0
    for span in spans:
        if span.kind != "unclosed":
            parts += (whole[done : span.start], "\0" * (span.end - span.start))
            done = span.end
    masked = "".join([*parts, whole[done:]])
    if "`" in masked or "](" in masked or _ROLE_NAME.search(masked):
        strays = [_stray(text, match) for match in _STRAY.finditer(masked)]
        yield from strays
        if is_page and not strays and (match := _LONE_BACKTICKS.search(masked)) and not _is_cut_off(text, after):
            yield _lone_backticks(text, match)
    if is_page and "**" in masked and (match := _GLUED_BOLD.search(masked)):
        message = "bold text can't start right after a letter, so these asterisks are shown"
        yield _markup(text.group(match), message, "put a space, or a backslash and a space, on each side of it")


def _is_cut_off(text: Fragment, fault: Fragment | None) -> bool:
    """Whether the text starts right under a fault, which may be the opening of markup that it closes."""
    return fault is not None and fault.line + 1 == text.line and "`" in fault.text


def _on_a_page(text: Fragment, span: Span) -> Fault | None:
    """The slips that docstrings get away with, since most are only read in the source."""
    whole = text.text
    if span.kind == "unclosed" and (marks := whole[span.low : span.high]) in _NEVER_ENDS:
        word = re.compile(r"\S{0,60}").match(whole, span.high)
        token = text[span.start : word.end() if word else span.high]
        message = f"`{marks}` starts {_NEVER_ENDS[marks]} that never ends, so it is shown as a link to an error"
        return _markup(token, message, "close it before a space or punctuation, escape it, or use double backticks")
    content = whole[span.low : span.high]
    if span.kind == "literal" and _THIRD_BACKTICK.fullmatch(content):
        message = "this literal has three backticks on one side, so one of them is shown"
        return _markup(text[span.start : span.end], message, "use two on each side", f"``{content.strip('`')}``")
    if span.kind != "role" or span.role in CODE_ROLES:
        return None
    if content.endswith("`") and content.count("`") == 1 and not content.endswith("\\`"):
        if _BEFORE_AN_OPENING.fullmatch(content[-2:-1]):
            return _never_ends(text, span.start, span.low, "`")
        message = "this opens with one backtick and closes with two, so one of them is shown"
        return _markup(text[span.start : span.end], message, "use as many on each side")
    if not span.role and (url := _OPEN_URL.search(content)):
        token = text[span.low + url.start() + 1 : span.end]
        return _markup(token, "this link lacks its `>` and underscore, so its URL is shown as text", "end it with >`__")
    return None


def _lone_backticks(text: Fragment, match: re.Match[str]) -> Fault:
    token = text.group(match, match.lastgroup or 0)
    if match["role"]:
        message = f"the role `{token.text}` lacks its second colon, so it is shown as text"
        return _markup(token, message, f"write `{token.text}:`", token.text + ":")
    if opening := _SPACED_OPENING.search(match.string, 0, match.start()):
        message = "a blank follows this opening backtick, so the markup is shown as text"
        return _markup(text.group(opening, 1), message, "remove the blank")
    if "`" in match.string[: match.start()]:
        return _markup(token, "this backtick is shown as text", "check it and the backticks before it")
    what = "a link" if "_" in token.text else "markup"
    message = f"this closes {what} that nothing opens, so it is shown as text"
    return _markup(token, message, "add the opening backticks after a space, or remove these")


def _markup(token: Fragment, message: str, advice: str, mended: str | None = None, *, is_safe: bool = False) -> Fault:
    return Fault("malformed-markup", token, message, advice, mended, is_safe)


def _stray(text: Fragment, match: re.Match[str]) -> Fault:
    """The fault of a match of `_STRAY`: markup that reST left as text."""
    token = text.group(match, match.lastgroup or 0)
    if match["markdown"]:
        label, url = text.group(match, "label").text, match["url"]
        if match[0].startswith("!"):
            message = "this is a Markdown image, which reST shows as text"
            return Fault("wrong-dialect", token, message, f"write `.. image:: {url}`")
        is_plain = label == match["label"] == label.strip() and not _SPECIAL_IN_A_LABEL.search(label)
        can_mend = is_plain and "://" in url and not url.endswith("_") and _stands_apart(match)
        mended = f"`{label} <{url}>`__" if can_mend else None
        advice = f"write {mended or '`text <URL>`__, or use :doc: or :ref:'}"
        return Fault(
            "wrong-dialect", token, "this is a Markdown link, which reST shows as text", advice, mended, is_safe=True
        )
    if match["myst"]:
        mended = f":{match['name']}:"
        message = "this is a MyST role, which reST shows as text"
        replacement = mended if _stands_apart(match) else None
        return Fault("wrong-dialect", token, message, f"write `{mended}`", replacement, is_safe=True)
    if match["one_colon"]:
        message = f"the role `{token.text}` lacks its second colon, so it is shown as text"
        replacement = token.text + ":" if _stands_apart(match) else None
        return _markup(token, message, f"write `{token.text}:`", replacement, is_safe=True)
    if match["unquoted"]:
        message = f"the role `{token.text}` has no backticks, so it is shown as text"
        return _markup(token, message, "put what follows it between single backticks")
    advice = "put a space before the opening backticks and after the closing ones, and none just inside them"
    return _markup(token, "these backticks are shown as they are, because of what stands next to them", advice)


def _stands_apart(match: re.Match[str]) -> bool:
    """Whether reST would see markup in the place of a match: at the edges of words, with no blank inside a backtick."""
    has_inner_blank = _BLANK_INSIDE.search(match[0]) is not None
    return may_start(match.string, match.start()) and may_end(match.string, match.end()) and not has_inner_blank


def _unclosed(text: Fragment, span: Span) -> Fault | None:
    whole = text.text
    marks = whole[span.low : span.high]
    if "`" not in marks or whole[span.high] == "`" or _TEX_QUOTE.match(whole, span.high):
        return None
    return _never_ends(text, span.start, span.high, marks.lstrip("_"))


def _never_ends(text: Fragment, start: int, low: int, marks: str) -> Fault:
    """The fault of markup that opens at `start`, has its content from `low` on, and is not closed by `marks`."""
    what = _name_of_markup(text.text[start], marks)
    if marks == "`" and (extra := _LINK_AND_A_BACKTICK.match(text.text, low)):
        message = "a stray backtick follows this link's underscore, so the link is shown as text"
        return _markup(text.group(extra, 1), message, "remove it", "")
    if marks == "``" and (single := _CLOSED_BY_ONE.match(text.text, low)):
        message = "this opens with two backticks and closes with one, so they are shown"
        return _markup(text[start : single.end()], message, "use two on each side of code, and one for a link or role")
    glued = re.compile(rf"[^`]{{0,200}}[^`\s]{marks}_{{0,2}}(?=[^`\s_])").match(text.text, low)
    if glued:
        token = text[start : glued.end()]
        message = f"this {what} isn't closed, because `{text.text[glued.end()]}` follows its closing backticks"
        return _markup(token, message, "put a space, or a backslash and a space, after them")
    word = re.compile(r"\S{0,60}").match(text.text, low)
    token = text[start : word.end() if word else low]
    return _markup(token, f"this {what} is never closed", f"end it with {marks}, with no space before that")


def _name_of_markup(first: str, marks: str) -> str:
    """What a message calls markup that starts with this character and is enclosed in these backticks."""
    if marks == "``":
        return "literal"
    return "role" if first == ":" else "backtick"


def _swallows(text: str, span: Span) -> bool:
    """Whether markup missed its own end, and ran on to that of the next."""
    if text.find("`", span.low, span.high) < 0:
        return False
    return _SWALLOWED["literal" if span.kind == "literal" else "role"].search(text, span.low, span.high) is not None


def _literal(text: Fragment, span: Span) -> Fault | None:
    """The fault of a literal that runs on too far, or that stands where a role's single backticks should."""
    whole = text.text
    if _swallows(whole, span) and whole[span.low] not in "`:.":
        return _never_ends(text, span.start, span.low, "``")
    if whole[span.start - 1 : span.start] == ":" and (
        role := _WHOLE_ROLE_BEFORE.search(whole, max(0, span.start - _LONGEST_ROLE), span.start)
    ):
        mended = f"{role[0]}`{whole[span.low : span.high]}`"
        message = f"the role `{role[0]}` has double backticks, so its name is shown as text"
        token = text[role.start() : span.end]
        content = whole[span.low : span.high]
        replacement = None if "\n" in content or "`" in content else mended
        # Between single backticks, a backslash is an escape.
        is_safe = "\\" not in content or role[0] == ":math:"
        return _markup(token, message, "use single backticks", replacement, is_safe=is_safe)
    return None


def _role(text: Fragment, span: Span) -> Fault | None:
    """The fault of interpreted text that runs on too far, has a misspelt role before it, or was meant as a link."""
    whole = text.text
    quotes_markup = span.role in CODE_ROLES and whole[span.high - 1] == "`" and whole[span.low] == ":"
    if span.role != "math" and not quotes_markup and _swallows(whole, span):
        return None if _TEX_QUOTE.match(whole, span.low) else _never_ends(text, span.start, span.low, "`")
    if span.role:
        return None
    if before := _ROLE_BEFORE.search(whole, max(0, span.start - _LONGEST_ROLE), span.start):
        token = text.group(before)
        lack, mended = {
            "glued": ("has no space before it", " " + token.text),
            "bare": ("lacks its first colon", ":" + token.text),
            "apart": ("has a space before its backtick", token.text[:-1]),
        }[before.lastgroup or ""]
        message = f"the role `{token.text.strip()}` {lack}, so its name is shown as text"
        advice = "put a space before it" if before["glued"] else f"write `{mended}` right before the backtick"
        return _markup(token, message, advice, mended, is_safe=before.lastgroup == "apart")
    if (url := _EMBEDDED_URL.search(whole, span.low, span.high)) and whole[url.start() - 1].isspace():
        token = text[url.start() : span.end]
        link = None if "\n" in token.text else token.text.rstrip("_`") + "`__"
        message = "this link has no underscore after its closing backtick, so its URL is shown as text"
        is_safe = not _CODE_BEFORE_URL.search(whole[span.low : url.start()])
        return _markup(token, message, "put `__` after it", link, is_safe=is_safe)
    return None


def _reference(text: Fragment, span: Span) -> Fault | None:
    """The fault of a link that runs on too far, has a role before it, or lacks the space before its URL."""
    whole = text.text
    if _swallows(whole, span):
        return _never_ends(text, span.start, span.low, "`")
    if span.role:
        token = text[span.end - len(span.suffix) - 1 : span.end]
        message = f"the role `:{span.role}:` ends with an underscore like a link, so it is shown as text"
        if _EMBEDDED_URL.search(whole, span.low, span.high):
            return _markup(token, message, "remove the role, which takes no URL")
        return _markup(token, message, "remove the underscore", "`", is_safe=True)
    url = _EMBEDDED_URL.search(whole, span.low, span.high)
    if url and url.start() > span.low and not whole[url.start() - 1].isspace():
        message = "this link has no space before `<`, so it leads nowhere"
        return _markup(text[url.start() : url.start() + 1], message, "put a space before `<`", " <", is_safe=True)
    return None


def _emphasis(text: Fragment, span: Span) -> Fault | None:
    nested = _NESTED.search(text.text, span.low, span.high)
    if nested is None or text.text.startswith(("args", "kwargs", "."), span.low):
        return None
    message = "reST can't nest markup in bold or italic text, so these backticks are shown"
    return _markup(text.group(nested), message, "end the emphasis before it")


_CHECKS = {"unclosed": _unclosed, "literal": _literal, "role": _role, "reference": _reference, "emphasis": _emphasis}
