"""Links and roles that a page's renderer shows as raw text."""

from __future__ import annotations

import re
from functools import partial

from truedoc.document.blocks import Block, Table
from truedoc.document.claims import Link
from truedoc.markup.directives.names import KNOWN_ROLES
from truedoc.markup.markdown.marks import OTHER, VALUE
from truedoc.markup.markdown.reading import Reading, normalised
from truedoc.markup.markdown.region import Region
from truedoc.markup.mentions import NAMES_REST
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ROLE_NAME = r"[a-z][\w+-]*+(?::[a-z][\w-]*+){0,2}"
_FOREIGN_ROLE = regex(rf"(?<![\w$:{{])(?::(?P<rst>{_ROLE_NAME}):|\{{(?P<myst>{_ROLE_NAME})\}})$")
LONGEST_ROLE = 60
_CONTENT_OF_A_ROLE = regex(r"`(?:[^`<>]+\s<[^`<>\s]+>|\d{2,6}|(?=[a-f]*\d)[\da-f]{7,40})`")
"""A title with its target, the number of an issue, or a commit."""
_RST_LINK = regex(r"`([^`<>]+?)\s+<((?:https?://|\.{0,2}/|#)[^<>\s]+)>`__?(?!\w)")
_SPECIAL_IN_A_LABEL = regex(r"[\[\]*\\]|(?<![^\W_])_")
_PLACE = (
    r"(?:(?:https?://|mailto:|\.{1,2}/)[^\s()（）\[\]\x03-\x06]++|#[a-z][\w-]*+"
    r"|[\w/.-]+\.(?:mdx?|rst|html|ipynb|png|jpe?g|svg|gif|pdf)(?:#[\w-]+)?)"
)
_TEXT = r"(?<![\\\]])\[(?P<text>[^\[\]]{1,300})\]"
_BROKEN_LINKS = (
    (
        regex(rf"{_TEXT}(?:[ \t]+|[ \t]*\n[ \t>]*)\((?P<target>{_PLACE})\)"),
        "a space parts its text from its target",
    ),
    (regex(rf"(?<![\w\]])\((?P<text>[^()\n]{{1,300}})\)\[(?P<target>{_PLACE})\]"), "its brackets are swapped"),
    (regex(rf"{_TEXT}(?:（|\((?=[^()]{{1,300}}）))(?P<target>{_PLACE})[）)]"), "it has full-width parentheses"),
    (regex(rf"{_TEXT}\[(?P<target>https?://[^\s\[\]]+)\]"), "its target is in square brackets"),
    (regex(rf"{_TEXT}\((?P<target>{_PLACE})(?:[\]}}]|(?![^\n]*\))(?=\s|$))"), "its `)` is missing"),
)
_SPACED_TARGET = regex(rf"(?P<image>!?){_TEXT.replace('{1,', '{0,')}\((?P<target>[^()\n\x03-\x05]{{1,300}})\)")
_IS_PLACE = regex(r"""(?:https?://|\.{0,2}/|#)[^"']+|[^"',]+\.[A-Za-z]{2,5}(?:#[^"']*)?""")
_STRAY_TICK = regex(r"(?<![^\s(])`(?=[\w-]{2})(?!(?:[^\s']*|[A-Za-z ]{1,60}[a-z])'(?!\w))|(?<=[\w)]{2})`(?![^\s.,:;)])")
_SPACED_BOLD = regex(r"(?<!\S)\*\*([A-Z][^*\n]{1,100} | [A-Z][^*\n]{1,100}(?<! ))\*\*(?![\w*])")
_CRAMPED_BOLD = regex(
    r"(?<![*\\A-Za-z\d)])\*\*[^\W\d_a-z][^*\n]{0,100}[^\w\s*\\/]\*\*(?=[^\W\d_])"
    r"|(?<=[^\W\x00-\x7f])\*\*[^\w\s*/][^*\n]{0,100}[^\s*\\]\*\*"
)
_CLOSED_FURTHER_ON = regex(r"[^()\n]{0,300}+\n[^()\n]{0,300}+\)")
_REST_OF_A_TARGET = regex(r"""[ \t]*+\n[ \t>]*+[^\s()]*+(?: "[^"\n]*+")?\)""")
_NO_OPENER = regex(rf"(?<!\\)\]\((?P<target>{_PLACE})\)")


def check_code(reading: Reading, region: Region, low: int, high: int) -> None:
    """Reports inline code that is really another dialect's role or link."""
    flavour = reading.flavour
    # Docstrings are often reST that no page shows, and doc-builder converts theirs.
    if flavour.is_docstring:
        return
    role = _FOREIGN_ROLE.search(region.mask, max(0, low - LONGEST_ROLE), low)
    if role and _is_role(role["rst"] or role["myst"], region.mask[low:high]):
        name = role["rst"] or role["myst"]
        text = region.text[role.start() : high]
        message = f"`{role[0]}` is a {'reST' if role['rst'] else 'MyST'} role, which {flavour.renderer} shows as text"
        if flavour.dialect == "myst":
            mended = f"{{{name}}}{region.text.text[low:high]}"
            # An unknown name may be an emoji's, and a line that speaks of reST may quote the role.
            line = text.source.line_text(text.line)
            is_safe = name.rpartition(":")[2] in KNOWN_ROLES and not NAMES_REST.search(line)
            reading.fault("wrong-dialect", text, message, f"write the role as `{{{name}}}`", mended, is_safe=is_safe)
        else:
            reading.fault("wrong-dialect", text, message, "write a Markdown link, or plain inline code")
    elif link := _RST_LINK.match(region.mask, low, high + 3):
        text = region.text.group(link)
        mended = f"[{region.text.group(link, 1).text}]({region.text.group(link, 2).text})"
        message = f"this is a reST link, which {flavour.renderer} shows as code"
        is_plain = not _SPECIAL_IN_A_LABEL.search(link[1]) and link[2].count("(") == link[2].count(")")
        is_apart = region.mask[low - 1 : low] not in ("!", "]")
        is_safe = is_plain and is_apart and not NAMES_REST.search(text.source.line_text(text.line))
        help = f"write `{mended}`"
        reading.fault("wrong-dialect", text, message, help, mended if is_plain else None, is_safe=is_safe)


def _is_role(name: str, code: str) -> bool:
    """Whether what stands before some code is a role, and no emoji such as `:bulb:` or slot such as `{name}`."""
    return not KNOWN_ROLES.isdisjoint(name.split(":")) or _CONTENT_OF_A_ROLE.fullmatch(code) is not None


def check_delimiters(reading: Reading, text: Fragment, prose: str, block: Block) -> None:
    """Reports backticks and stars that found no partner."""
    flavour = reading.flavour
    if flavour.is_docstring or not flavour.is_certain or VALUE in prose:
        return
    is_in_table = isinstance(block, Table)
    if (tick := _STRAY_TICK.search(prose)) and (flavour.is_commonmark or not is_in_table):
        message = "this backtick has no partner, so the code beside it shows as plain text"
        help = "write a `|` in a cell as `\\|`, also in code" if is_in_table else "put as many backticks on each side"
        is_repeat = any(fault.text.line == text.group(tick).line for fault in reading.builder.faults[-1:])
        if not is_repeat:
            reading.fault("malformed-markup", text.group(tick), message, help)
    elif flavour.is_commonmark and flavour.dialect != "doc-builder" and (bold := _SPACED_BOLD.search(prose)):
        mended = f"**{text.group(bold, 1).text.strip()}**"
        message = "these stars show as text, because a space stands on their inner side"
        reading.fault("malformed-markup", text.group(bold), message, f"write `{mended}`", mended)
    elif flavour.dialect in ("github", "myst") and (bold := _CRAMPED_BOLD.search(prose)):
        message = "these stars show as text, because they stand between punctuation and a letter"
        reading.fault("malformed-markup", text.group(bold), message, "put a space on their outer side")


def check_target(reading: Reading, target: Fragment) -> bool:
    """Report a link whose destination holds stray markup. True where it leads nowhere for that reason."""
    written = target.text
    # A lone word in parentheses may be a folder's name, as in the routes of some web frameworks.
    if written[:1] == "(" and written[-1] == ")" and "(" not in written[1:] and re.search(r"[./#]", written):
        message = "this link has doubled parentheses, so the inner pair is part of its target"
        inner_pair = written[1:-1]
        is_safe = _IS_PLACE.fullmatch(inner_pair) is not None
        reading.fault("malformed-markup", target, message, f"write `({inner_pair})`", inner_pair, is_safe=is_safe)
        return True
    if written[:1] == "[" and (inner := re.fullmatch(r"\[[^\[\]]*\]\(([^()]+)\)", written)):
        message = "this link's target is itself a link"
        reading.fault("malformed-markup", target, message, f"write `({inner[1]})`", inner[1])
        return True
    return False


def _report_closed_further_on(reading: Reading, link: Fragment, after: str) -> None:
    """Reports a link whose `)` comes on the next line. Only CommonMark minds a line break in a target."""
    is_wrapped = _REST_OF_A_TARGET.match(after) is not None
    if is_wrapped and reading.flavour.is_commonmark:
        message = "this link shows as raw text, because a line break parts its target"
        reading.fault("malformed-markup", link, message, "put its whole target on one line")
    elif not is_wrapped:
        outcome = "shows as raw text" if reading.flavour.is_commonmark else "takes the text after it for its target"
        message = f"this link {outcome}, because no `)` follows its address"
        reading.fault("malformed-markup", link, message, "put its whole target on one line, and end it with `)`")


def read_broken_links(reading: Reading, text: Fragment, prose: str, block: Block) -> str:
    """Report what was meant as a link, and return the prose without it."""

    def report(match: re.Match[str], cause: str) -> str:
        label, target = text.group(match, "text").text, text.group(match, "target").text
        is_citation = re.fullmatch(r"[\d, –-]+|[ xX]|\^.*", label) or normalised(label) in reading.labels
        if is_citation and "space" in cause:
            return match[0]
        mended = f"[{label}]({target})"
        message = f"this link shows as raw text, because {cause}"
        if "missing" in cause and (rest := _CLOSED_FURTHER_ON.match(match.string, match.end())):
            _report_closed_further_on(reading, text.group(match), rest[0])
        else:
            reading.fault("malformed-markup", text.group(match), message, f"write `{mended}`", mended)
        return OTHER * len(match[0])

    def spaced(match: re.Match[str]) -> str:
        target = text.group(match, "target").strip()
        is_note = target.text.startswith(("TODO", "FIXME"))
        if not (is_note or _IS_PLACE.fullmatch(match["target"].strip())) or " " not in target.text:
            return match[0]
        if is_note or not reading.flavour.is_commonmark:
            reading.builder.links.append(Link(target, block, text.group(match, "text"), bool(match["image"])))
        elif VALUE not in match[0] and "{" not in target.text:
            message = "this link shows as raw text, because its target holds a space"
            mended = target.text.replace(" ", "%20")
            # Python-Markdown and kramdown take the space, and either may build a page of no known site.
            marker = "](" if reading.flavour.page.site is None else None
            reading.fault("malformed-markup", target, message, "write the space as `%20`", mended, marker=marker)
        return OTHER * len(match[0])

    if "](" in prose:
        prose = _SPACED_TARGET.sub(spaced, prose)
    if "(" in prose or "（" in prose or "][h" in prose:
        for pattern, cause in _BROKEN_LINKS:
            prose = pattern.sub(partial(report, cause=cause), prose)
    if "](" in prose and prose.count("]") > prose.count("[") and (tail := _NO_OPENER.search(prose)):
        cause, help = "its `[` is missing", "put `[` before the link's text"
        if prose.endswith("]", 0, tail.start()):
            cause, help = "it has one `]` more than it has `[`", "remove that `]`, or add its `[`"
        reading.fault("malformed-markup", text.group(tail), f"this link shows as raw text, because {cause}", help)
    return prose
