"""Directives that turn into comments, text or errors."""

from __future__ import annotations

import re
from dataclasses import replace

from truedoc.document.model import Fault
from truedoc.markup.directives import names
from truedoc.markup.mentions import ABOUT_MARKUP
from truedoc.markup.rst.faults.repairs import has_body, needs_blank_line
from truedoc.markup.rst.lines import Line, margin_of, next_content
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.spans import NAME
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NEAR_DIRECTIVE = regex(rf"\.\.\s+({NAME}|code block|see also|version (?:added|changed))((?: *:)*+)( *)(.*)")
_SPACED_NAME = regex(r"\.\.\s+(code block|see also|version (?:added|changed))( *::)()(.*)")
_BAD_DOTS = regex(rf"(\.\.|\. |\.|\.{{3,4}} ?|… ?|)({NAME})::(?=\s|$)")
_BAD_TARGET = regex(r"\.\.\s+_(?:[\w.-]+$|[^:`]+:(?=https?://))")
_MEANT_AS_TARGET = regex(r"\.\. +_\S")
_BARE_LABEL = regex(r"\.\.\s+([a-z0-9]+(?:[-_][a-z0-9]+)+):$")
_DIRECTIVE = regex(rf"\.\. ({NAME})::(?=\s|$)")
_OPTION = regex(r":([a-z][\w-]*+)(:?+)(?!`)")
# With one colon, these are as likely the start of a remark or of a site generator's metadata.
_REMARKS = frozenset(("date", "header", "footer", "meta", "object", "title", "todo", "type", "data", "error", "role"))
_COMMON = names.words(
    """autoattribute autoclass autoexception autofunction automethod automodule autosummary code-block currentmodule
    deprecated important list-table literalinclude seealso toctree versionadded versionchanged warning"""
)
_ONE_WORD_ARGUMENT = _COMMON - {"important", "seealso", "warning", "deprecated"}
_TAKES_NO_SENTENCE = _ONE_WORD_ARGUMENT - {"list-table", "versionadded", "versionchanged"} | names.words(
    "class code figure function highlight image include method module raw"
)
_SENTENCE = regex(r"[^\W\d]+ [^\W\d]+ \w")
# A question, a task, the file itself, or markup that is named rather than used.
_FOR_EDITORS = regex(r"\?\s*$|\b(?:TODO|FIXME|XXX|[Ss]phinx|autodoc|[Tt]his file)\b|`:[\w-]+:`")
_VERSION = regex(r"v?\d")
_TAKES_NO_CONTENT = names.words("currentmodule highlight image include literalinclude py:currentmodule")
_MISTYPED_OPTION = regex(r"([a-z-]++)(?::(?: |$)|$)")
_CONDITIONAL = ("ifconfig", "only")
_CREDITS = ("codeauthor", "moduleauthor", "sectionauthor")
_CODE = ("code-block", "code", "sourcecode", "doctest", "testcode")
_OPTIONS = names.words(
    """align alt caption dedent emphasize-lines end-before exclude-members glob header-rows height hidden
    inherited-members language linenos lines maxdepth member-order members no-index noindex nosignatures numbered
    private-members pyobject scale show-inheritance special-members start-after titlesonly toctree undoc-members width
    widths"""
)
_CODE_OPTIONS = ("caption", "emphasize-lines", "linenos")
_WITH_OPTIONS = names.AUTODOC | names.words("autosummary csv-table figure image list-table literalinclude toctree")
_PROSE = regex(r"[A-Z][a-z]* [a-z]+ [^(]|:(?:param|returns?|raises?|rtype)[ :]|:type ")
_SHOWS_MARKUP = regex(r"(?i)\b(?:sphinx|syntax|writ\w+|source|document\w*|docs|pages?|blocks?)\b")
_PROGRAMS = frozenset(("bash", "console", "json", "py", "pycon", "python", "python3", "sh", "shell", "toml", "yaml"))
_SHORTEST_MISSPELLED_NAME = 6


def _fault(token: Fragment, message: str, replacement: str | None, *, is_safe: bool = False) -> Fault:
    advice = None if replacement is None else f"write `{replacement.strip()}`"
    return Fault("malformed-directive", token, message, advice, replacement, is_safe)


def check_comment(passage: Passage, lines: list[Line], index: int, end: int) -> None:
    """Reports a comment that was meant as a directive or a label."""
    line = lines[index]
    content, faults = line.content, passage.builder.faults
    if match := _BAD_TARGET.match(content):
        mended = match[0] + (" " if match[0].endswith(":") else ":")
        message = "this target needs a colon and then a space or the line's end, so it is read as a comment"
        is_safe = match[0].endswith(":") or _stands_above_title(lines, index, end)
        faults.append(_fault(passage.group(line, match), message, mended, is_safe=is_safe))
    elif passage.builder.owner is None and _MEANT_AS_TARGET.match(content):
        message = "this target has no colon after its name, so it is read as a comment"
        faults.append(Fault("malformed-directive", passage.content(line), message, "write `.. _name:` and any URL"))
    elif (match := _BARE_LABEL.match(content)) and not names.is_known(match[1]):
        if _stands_above_title(lines, index, end):
            message = "this label lacks its underscore, so it is read as a comment"
            fault = _fault(passage.group(line, match), message, f".. _{match[1]}:")
            faults.append(replace(fault, anchor=match[1]))
    elif (match := _SPACED_NAME.match(content) or _NEAR_DIRECTIVE.match(content)) and (
        lack := _lack(passage, match, has_body=end > index + 1)
    ):
        name = match[1].replace("code block", "code-block").replace(" ", "")
        token = passage.text[line.start : line.start + match.end(2)]
        mended = f".. {name}::" + (" " if match[4] and not match[3] else "")
        message = f"`{name}` {lack}, so the directive is read as a comment and nothing of it is shown"
        is_safe = match[2].count(":") > 1 or (match[2] == ":" and _is_never_a_remark(name, match[4]))
        fault = _mended_opening(token, message, mended, is_whole=_is_whole(name, match[4], has_body=end > index + 1))
        doubt = _why_a_comment(name, colons=match[2], rest=match[4]) or _why_no_loss(passage, name)
        faults.append(replace(fault, is_safe=is_safe, doubt=doubt))


def _stands_above_title(lines: list[Line], index: int, end: int) -> bool:
    title = next_content(lines, end)
    rules = (line.content for line in lines[title : title + 2])
    return end == index + 1 and any(rule.startswith(("===", "---", "~~~", "^^^")) for rule in rules)


def _is_never_a_remark(name: str, rest: str) -> bool:
    """Whether one colon can only be a slip. `.. note: x` may be a comment, and `.. include: x` switched off."""
    if name in names.VERSION_NOTES:
        return _VERSION.match(rest) is not None
    return name in names.LABELLED_CODE and " " not in rest


def _is_whole(name: str, rest: str, *, has_body: bool) -> bool:
    """Whether a directive has the argument or the content without which it fails."""
    name = name.lower()
    if name in names.LABELLED_CODE:
        return has_body
    if name in names.ADMONITIONS:
        return has_body or bool(rest)
    needs_argument = name in names.VERSION_NOTES or name in names.AUTODOC or name in _TAKES_NO_CONTENT
    return bool(rest) or not needs_argument


def _mended_opening(token: Fragment, message: str, mended: str, *, is_whole: bool) -> Fault:
    """The fault of a directive's first line. It has a fix only where the directive would then work."""
    fault = _fault(token, message, mended)
    return fault if is_whole else replace(fault, replacement=None)


def _why_a_comment(name: str, *, colons: str, rest: str) -> str | None:
    """Why what looks like a mistyped directive may be hidden on purpose."""
    if not colons:
        return "with no colon at all, it may be a comment on purpose"
    if name in _CONDITIONAL:
        return f"`{name}` hides its content too, so it may be meant to stay hidden"
    if colons == ":" and name in _TAKES_NO_SENTENCE and _SENTENCE.match(rest):
        return f"what follows is no argument of `{name}`, so it may be a remark"
    if colons == ":" and name in names.VERSION_NOTES and _SENTENCE.match(rest):
        return "what follows is no version, so it may be a remark"
    if colons == ":" and name in names.ADMONITIONS and (_FOR_EDITORS.search(rest) or ABOUT_MARKUP.search(rest)):
        return "what follows speaks to those who edit the page, so it may be a remark"
    return None


def _why_no_loss(passage: Passage, name: str) -> str | None:
    """Why the page is the same whether the directive works or not."""
    if name in _CREDITS:
        return f"`{name}` shows nothing by default, so a comment serves as well"
    if name == "module" and passage.builder.owner is not None:
        return "the entry that shows the docstring declares the module, so a comment serves as well"
    return None


def _lack(passage: Passage, match: re.Match[str], *, has_body: bool) -> str | None:
    """What keeps a comment from being a directive, as in "has one colon instead of two". None for a real comment."""
    name, colons, _, rest = match.groups()
    if " " in name:
        return "is written with a space"
    if not names.is_known(name.lower()) and name not in passage.directive_names:
        return None
    if colons.count(":") > 1:
        return "needs a space after `::`" if colons.strip(" ") == "::" and len(colons) < 4 else "needs exactly `::`"
    if name in _REMARKS or not name.islower():
        return None
    if colons:
        return "has one colon instead of two"
    takes_word = name in _ONE_WORD_ARGUMENT and rest and " " not in rest
    return "lacks its `::`" if takes_word or (has_body and not rest and name in (*_COMMON, "note")) else None


def check_text_line(passage: Passage, line: Line, *, is_first: bool, runs_on: bool = False) -> bool:
    """Reports a line of a paragraph that was meant to open a directive, and returns whether it is one.

    `runs_on` says that the next line is not indented under it.
    """
    content, faults = line.content, passage.builder.faults
    if not is_first and (match := _DIRECTIVE.match(content) or re.match(r"\.\. _[^:`]+:(?= |$)", content)):
        message = f"`{match[0]}` follows text with no blank line, so it is shown as part of that paragraph"
        token = passage.group(line, match)
        if runs_on:  # a blank line alone would leave the directive without its body
            advice = "put a blank line before it, and indent its body or put a blank line after it too"
            faults.append(Fault("malformed-directive", token, message, advice))
        else:
            faults.append(_glued_directive(passage, line, match, message))
        return True
    match = _BAD_DOTS.match(content)
    if match and match[1] == ".." and not names.is_known(match[2]):
        message = f"`{match[0]}` lacks the space after its dots, so it is shown as text"
        advice = "put a space after the dots, and check the directive's name"
        faults.append(Fault("malformed-directive", passage.group(line, match), message, advice))
        return True
    if match is None or not names.is_known(match[2]) or not (match[1] or (is_first and match[2] in _ONE_WORD_ARGUMENT)):
        return False
    message = f"`{match[2]}` needs two dots and a space before it, so the directive is shown as text"
    is_whole = _is_whole(match[2], content[match.end() :].strip(), has_body=has_body(passage, line))
    fault = _mended_opening(passage.group(line, match), message, f".. {match[2]}::", is_whole=is_whole and not runs_on)
    # After an ellipsis, "code::" may be the end of a sentence.
    faults.append(replace(fault, is_safe=match[1] in ("..", ". ", ".")))
    return True


def _glued_directive(passage: Passage, line: Line, opening: re.Match[str], message: str) -> Fault:
    token, rest = passage.group(line, opening), line.content[opening.end() :].strip()
    if not opening.groups():  # a target
        return needs_blank_line("malformed-directive", token, message)
    name = opening[1]
    and_also = None if _is_whole(name, rest, has_body=has_body(passage, line)) else "give it its argument or body"
    # A sentence about the directive may have been wrapped just there.
    may_be_named = rest[:1].islower() and " " in rest and name != "math" and passage.mentions(ABOUT_MARKUP)
    is_safe = (names.is_known(name) or has_body(passage, line)) and not may_be_named
    return needs_blank_line("malformed-directive", token, message, is_safe=is_safe, and_also=and_also)


def check_name(passage: Passage, name: Fragment) -> None:
    """Reports an unknown directive that is one slip away from a very common one."""
    written = name.text.lower()
    if (
        len(written) < _SHORTEST_MISSPELLED_NAME
        or (written[:-1] in _COMMON and written[-2] != "s")
        or written.startswith(("autoc", "doc"))
    ):
        return
    from rapidfuzz.distance import OSA

    for known in sorted(_COMMON):
        if OSA.distance(written, known, score_cutoff=1) == 1:
            message = f"there is no directive `{name.text}`, so its content is left out"
            fault = Fault("malformed-directive", name, message, f"did you mean `{known}`?", known)
            passage.builder.faults.append(fault)


def report_glued_body(passage: Passage, name: str, line: Line) -> None:
    """Reports a line that follows a directive's head with no blank line, and is no sound option."""
    token = passage.content(line)
    if (match := _OPTION.match(line.content)) and match[1] in _OPTIONS:
        message = f"the option `{match[1]}` needs a colon and a space after it, so `{name}` fails"
        following = line.content[match.end() : match.end() + 1].strip()
        fault = _fault(passage.group(line, match), message, f":{match[1]}:" + (" " if following else ""), is_safe=True)
        # The `=` of `:width=50` would become a part of the value.
        passage.builder.faults.append(replace(fault, replacement=None) if following in (":", "=", ";") else fault)
        return
    message = f"the content of `{name}` follows it with no blank line, so the directive fails"
    word = _MISTYPED_OPTION.match(line.content)
    is_option = word is not None and word[1] in _OPTIONS
    if name in _TAKES_NO_CONTENT or (is_option and not names.is_code(name)):
        advice = "write an option as `:name: value`, and put a blank line before any content"
        fault = needs_blank_line("malformed-directive", token, message)
        passage.builder.faults.append(replace(fault, help=advice, replacement=None))
        return
    # Text that starts in the middle of a sentence may be more of the option above it.
    is_content = name not in names.MARKUP_BODY or not line.content[0].islower()
    is_safe = is_content and not is_option and not line.content.startswith(":")
    passage.builder.faults.append(needs_blank_line("malformed-directive", token, message, is_safe=is_safe))


def is_description(name: str, line: Line) -> bool:
    """Whether a line right under an API entry is its text, rather than another signature or an option."""
    name = name.removeprefix("py:")
    return (name in names.PYTHON_OBJECTS or name in names.AUTODOC) and _PROSE.match(line.content) is not None


def is_bad_option(line: Line) -> bool:
    match = _OPTION.match(line.content)
    return match is not None and match[1] in _OPTIONS


def check_layout(passage: Passage, name: str, opening: Fragment, body: list[Line], following: Line | None) -> None:
    """Reports options or code that have come apart from their directive.

    `following` is a line that is glued on at the directive's margin.
    """
    faults = passage.builder.faults
    stray = body[0] if body else following
    if stray and (match := _OPTION.match(stray.content)) and match[2] and _takes_option(name, match[1]):
        if name not in _CODE or not passage.mentions(ABOUT_MARKUP):
            cause = "follows a blank line" if body else "isn't indented"
            message = f"the option `{match[0]}` {cause}, so `{name}` doesn't get it"
            advice = "put it right under the directive, indented"
            faults.append(Fault("malformed-directive", passage.group(stray, match), message, advice))
    elif not body and name in _CODE:
        advice = "put the code after a blank line, indented under the directive"
        faults.append(Fault("malformed-directive", opening, f"this `{name}` holds no code", advice))


def check_deep_option(passage: Passage, name: str, line: Line) -> None:
    """Reports an option that is indented deeper than the rest of its directive, which makes it part of the argument."""
    if (match := _OPTION.match(line.content)) and (name in _CODE or _takes_option(name, match[1])):
        message = f"the option `{match[0]}` is indented deeper than what follows, so `{name}` doesn't get it"
        advice = "indent the options and the content alike"
        passage.builder.faults.append(Fault("malformed-directive", passage.group(line, match), message, advice))


def _takes_option(directive: str, option: str) -> bool:
    if directive in _WITH_OPTIONS:
        return option in _OPTIONS
    return directive in _CODE and option in _CODE_OPTIONS


def check_literal(passage: Passage, lines: list[Line], introduction: str, language: str | None) -> None:
    """Reports a directive inside a block of code, on a page that isn't about writing reST."""
    if language is not None and language not in _PROGRAMS:
        return
    margin = margin_of(lines)
    for number, line in enumerate(lines):
        if '"""' in line.content or "'''" in line.content or "<<" in line.content:
            return
        if line.indent == margin and line.content[0] == "." and (match := _DIRECTIVE.match(line.content)):
            is_aside = number > 0 and (match[1] in names.ADMONITIONS or match[1] in names.VERSION_NOTES)
            is_shown = _SHOWS_MARKUP.search(introduction[-200:]) or passage.mentions(ABOUT_MARKUP)
            if (is_aside or match[1] in _CODE) and not is_shown:
                message = f"`{match[0]}` stands inside a block of code, so it is shown as it is written"
                advice = (
                    "indent it less" if number else "end the paragraph before it with one colon, and don't indent it"
                )
                passage.builder.faults.append(Fault("malformed-directive", passage.group(line, match), message, advice))
            return
