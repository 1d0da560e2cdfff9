"""Faults that may be none, because Jinja rewrites their lines before docutils reads them."""

from __future__ import annotations

from dataclasses import replace

from truedoc.document.model import Fault
from truedoc.markup.rst.lines import is_rule
from truedoc.text.regex import regex

_TEMPLATE_LINE = regex(r"^\{[%{#]|[%#]\}$")
_VALUE = regex(r"(?<!`)\{\{")


def doubted_if_templated(fault: Fault) -> Fault:
    """Doubts a fault of layout on or under a line of Jinja, and an underline whose title holds a value."""
    if fault.doubt or fault.needs_word_bounds or fault.rule == "wrong-dialect":
        return fault
    source, number = fault.text.source, fault.text.line
    above, own = (source.line_text(each).strip() if each else "" for each in (number - 1, number))
    if _TEMPLATE_LINE.search(above) or _TEMPLATE_LINE.search(own) or (is_rule(own) and _VALUE.search(above)):
        return replace(fault, doubt="the page may be a template, whose lines are rewritten first")
    return fault
