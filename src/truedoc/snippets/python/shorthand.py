"""Masks what docs write in Python that Python doesn't have: magics, placeholders, templates and loose ellipses."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.syntax.python.edits import Change, apply_changes
from truedoc.syntax.python.scanner import bracket_balance, indent_of, logical_lines, mask
from truedoc.text import Fragment
from truedoc.text.regex import regex

PLACEHOLDER = "__placeholder__"
"""The name that stands in a tree for a placeholder, a template or the result of a magic."""

_MAGIC = regex(
    r"(?m)^([ \t]*+)(?:(?P<timed>%(?:time|timeit|prun)(?: +-\w+(?: \d+)?)* +)(?=\S)"
    r"|(?:[\w, ]{1,80}= *)?(?P<magic>(?:%%?[A-Za-z]|!(?!=))(?:[^\n]*\\\n)*+[^\n]*)"
    r"|(?P<line>\?\??[\w.%*]+$|[\w.%*]+\?\??$|\$ (?:[^\n]*\\\n)*+[^\n]*|-+8<-+[^\n]*|\{[!*][^\n]*[!*]\}$))"
)
_HOLE = regex(
    r"(?P<tag>\{%[^\n]{0,300}?%\})"
    r"|\$?\{\{[^{}\n]{1,200}\}\}|\$\{[^{}\n]{1,100}\}|\$[A-Za-z_]\w*|\?\?\?+|(?<=[=(,] )\|\w+\|"
    r"|(?:(?<=from )|(?<=import )|(?<=def )|(?<=class )|(?<=[\w.]))\{\w+\}|\{\w+\}(?=\w)"
    r"|(?<![\w\])])\[(?:\.\.\. ?| )?(?![^\]\n]{0,80}\b(?:for|if|or|and|not|is)\b)"
    r"[A-Za-z]+(?: [A-Za-z]+){1,9}(?: ?\.\.\.| )?\]"
    r"|(?P<angle><(?![\s<=])(?:[^<>\n]|<[^<>\n]{0,60}>){1,160}(?<![\s-])>)"
)
_OPERAND_END = regex(
    r"""(?:[)\]}"]|\b(?!(?:import|from|as|in|is|if|else|not|and|or|return|def|class|with)\b)\w++) *$"""
)
_DOTS = regex(r"\.{4,}|…+|⋮|\. \. \.|(?<!\S)\.(?= *\n)|(?<![\w.])(?<!from )\.\.(?![\w.])")
# Between blank lines, so that it is no operator of a wrapped condition.
_CONNECTIVE = regex(r"(?i)\n[ \t]*+\n[ \t]*+((?:or|and|vs\.?|versus|becomes):?)(?=[ \t]*+\n)")
# Shown by itself: a comment or a blank line sets it apart from a statement that it can't decorate.
_LONE_DECORATOR = regex(
    r"(?m)^[ \t]*+(@)[\w.]++(?:\(.*\))?[ \t]*+\n(?:[ \t]*+(?:#.*)?\n)++(?=[ \t]*+[\w.]++(?:\(| = ))"
)
# A line of words in brackets that stands for a step.
_STEP_IN_WORDS = regex(
    r"(?m)^[ \t]*+([(\[] ?(?:\.\.\. ?)?[A-Za-z][\w'-]*+(?: [A-Za-z][\w'-]*+,?){1,15}+(?: ?\.\.\.|[. ])?[)\]])[ \t]*+$"
)
_ELIDED_TARGET = regex(
    r"(?m)^[ \t]*+(?:[\w.]++, *+){0,9}(\.\.\.)(?=(?:, *+[\w.]++){0,9} *+[-+*/|]?=(?!=))"
    r"|\b(?:for|as) (?:\w++, *+){0,9}(\.\.\.)(?= in | *+:)"
)
# A sign with only a comment after it. A colon counts after a key, since a header's body is on the next lines.
_BLANK_VALUE = regex(r"""(?:(?<![=!<>])=|(?<=["']):(?=[ \t]*+#.*+\s*+[,}]))(?=[ \t]*+#)""")
_END_OF_ITEM = regex(r"\s*+(?:[,)}]|\w++ ?=(?!=))")
_ELLIPSIS = regex(r"[()\[\]{}]|\.\.\.")
_LOOSE_LINE = regex(r"[ \t]*(?:\.\.\.[^\n=()]*|[\[(]\.\.\.[\])])")
_LONGEST_OPERAND = 80
_REACH = 400
_LINES_AHEAD = 8
_LONGEST_OPEN_STRETCH = 20_000
"""An open bracket or string is scanned anew for each magic, so past this many characters the search ends."""


def without_shorthand(code: Fragment) -> Fragment:
    """The code with each kind of shorthand dropped, or replaced by `PLACEHOLDER` or `...`."""
    code = _without_magics(code)
    code = apply_changes(code, [(*sign.span(1), "") for sign in _LONE_DECORATOR.finditer(mask(code.text))])
    code = apply_changes(code, [(*word.span(1), "...") for word in _CONNECTIVE.finditer(mask(code.text))])
    code = apply_changes(code, _blank_values(code.text))
    code = apply_changes(code, _holes(mask(code.text)))
    code = apply_changes(code, [(*dots.span(), "...") for dots in _DOTS.finditer(mask(code.text))])
    code = apply_changes(code, _steps_in_words(mask(code.text)))
    if "..." in code.text:
        targets = _ELIDED_TARGET.finditer(mask(code.text))
        code = apply_changes(code, [(*dots.span(dots.lastindex or 0), PLACEHOLDER) for dots in targets])
        code = apply_changes(code, _ellipses_in_brackets(mask(code.text)))
        code = apply_changes(code, _ellipsis_lines(mask(code.text)))
    return code


def _without_magics(code: Fragment) -> Fragment:
    text = code.text
    changes: list[Change] = []
    done = 0
    for magic in _MAGIC.finditer(text):
        # Only the Python between magics is scanned: a magic's own quotes and brackets need not balance.
        masked = mask(text[done : magic.start()])
        if bracket_balance(masked) > 0 or masked.endswith(('"', "\\\n")):
            if len(masked) > _LONGEST_OPEN_STRETCH:
                break
            continue
        name = str(magic.lastgroup)
        changes.append((*magic.span(name), "" if name == "timed" else PLACEHOLDER))
        done = magic.end()
    return apply_changes(code, changes)


def _holes(masked: str) -> Iterator[Change]:
    """Masks placeholders and templates, such as `<your key>`, `{{ name }}` and `$HOME`."""
    for hole in _HOLE.finditer(masked):
        start, end = hole.span()
        if hole["tag"]:
            yield start, end, ""
            continue
        is_glued = masked[start - 1 : start] == "_" or masked[end : end + 1] == "_"
        # After an operand, `a <b and c> d` is a comparison.
        if is_glued or not hole["angle"] or not _OPERAND_END.search(masked, max(0, start - _LONGEST_OPERAND), start):
            yield start, end, PLACEHOLDER


def _blank_values(text: str) -> Iterator[Change]:
    """Fills each value that a comment leaves to the reader, as in `price = # look it up`."""
    signs = list(_BLANK_VALUE.finditer(text))
    masked = mask(text) if signs else ""
    depth = done = 0
    for sign in signs:
        if masked[sign.start()] != sign[0]:
            continue
        depth += bracket_balance(masked[done : sign.start()])
        done = sign.start()
        if depth <= 0:
            yield sign.end(), sign.end(), PLACEHOLDER
        elif item_end := _END_OF_ITEM.match(masked, sign.end()):
            yield sign.end(), sign.end(), PLACEHOLDER + ("," if item_end[0].endswith("=") else "")


def _steps_in_words(masked: str) -> Iterator[Change]:
    """Masks each statement such as `[do the work here]`.

    Only a whole statement counts: inside a call, such a line may be a tuple that lacks a comma.
    """
    for start, end in logical_lines(masked):
        if step := _STEP_IN_WORDS.fullmatch(masked, start, end):
            yield *step.span(1), PLACEHOLDER


def _ellipses_in_brackets(masked: str) -> Iterator[Change]:
    """Drops each `...` that stands for items of a call, signature or display, and mends the commas around it."""
    depth = 0
    for match in _ELLIPSIS.finditer(masked):
        start, end = match.span()
        if match[0] != "...":
            depth = max(0, depth + (1 if match[0] in "([{" else -1))
            continue
        before, after = masked[max(0, start - _REACH) : start], masked[end : end + _REACH]
        previous, following = before.rstrip()[-1:], after.lstrip()[:1]
        if not depth:
            if before.rstrip(" ").endswith("import") or re.search(r"\bimport [\w, ]+, *$", before):
                yield start, end, PLACEHOLDER
        elif previous in "=:" or (previous == "[" and following in ",]") or following in (":", "="):
            continue
        elif previous == "(" and following == ")" and re.search(r"\bimport *\(\s*$", before):
            yield start, end, PLACEHOLDER
        else:
            if following == ",":
                end += after.index(",") + 1
            yield start, end, "" if previous in "([{," or before.rstrip().endswith("...") else ","


def _ellipsis_lines(masked: str) -> Iterator[Change]:
    """Indents each `...` line as its neighbours need, wherever the author put it."""
    lines = [(start, end, masked[start:end]) for start, end in logical_lines(masked)]
    previous = ""
    for index, (start, end, line) in enumerate(lines):
        if not _LOOSE_LINE.fullmatch(line):
            previous = line
            continue
        ahead = lines[index + 1 : index + 1 + _LINES_AHEAD]
        following = next((text for _, _, text in ahead if not _LOOSE_LINE.fullmatch(text)), "")
        margin = previous[: indent_of(previous)]
        if previous.rstrip().endswith(":") and indent_of(following) <= len(margin):
            previous = margin + "    ..."
            yield start, end, previous
        elif previous and not previous.rstrip().endswith(":") and indent_of(following) > len(margin):
            # What was left out opened a block.
            previous = margin + f"if {PLACEHOLDER}:"
            yield start, end, previous
        else:
            yield start, end, ""
