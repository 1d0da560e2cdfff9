"""Lets docutils read a Sphinx page without a build: every role and directive that it lacks gets a stand-in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, ClassVar
from unittest.mock import patch

from docutils import nodes
from docutils.parsers.rst import Directive, directives, roles, states
from docutils.statemachine import StringList
from sphinx.directives import admonitions, code, other, patches
from sphinx.domains.changeset import VersionChange
from sphinx.util.parsing import _fresh_title_style_context

from truedoc.markup.directives.names import ADMONITIONS, AUTODOC, MARKUP_BODY, VERSION_NOTES, is_known, takes_argument

_OF_SPHINX = {
    "code-block": code.CodeBlock,
    "sourcecode": code.CodeBlock,
    "code": patches.Code,
    "highlight": code.Highlight,
    "literalinclude": code.LiteralInclude,
    "math": patches.MathDirective,
    "only": other.Only,
    "rubric": patches.Rubric,
    "toctree": other.TocTree,
    **dict.fromkeys(VERSION_NOTES, VersionChange),
}
# Sphinx gives these another meaning, or they would read a file.
_REPLACED = frozenset(("class", "default-role", "include", "raw", "role"))
_HOLD_SECTIONS = AUTODOC | {"ifconfig", "only"}
_CARD_DIVIDER = re.compile(r"\^{3,}|\+{3,}")
_SPECIFICATION = ("required_arguments", "optional_arguments", "final_argument_whitespace", "option_spec", "has_content")


class _AnyOption(dict[str, Any]):
    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Any:
        return directives.unchanged


class _StandIn(Directive):
    """Takes any argument and option, and parses its body where that is reST."""

    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = _AnyOption()
    has_content = True

    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        if isinstance(self.state, states.SubstitutionDef):
            return [nodes.Text(" ")]
        holder = nodes.section() if name in _HOLD_SECTIONS else nodes.container()
        if name in VERSION_NOTES and len(self.arguments) > 1:
            inline, messages = self.state.inline_text(self.arguments[1], self.lineno)
            paragraph = nodes.paragraph(self.arguments[1], "", *inline)
            paragraph.line = self.lineno
            holder += [paragraph, *messages]
        if name.endswith("card"):
            self.content.data = ["" if _CARD_DIVIDER.fullmatch(line) else line for line in self.content]
        for content, offset in self._entries() if name == "glossary" else [(self.content, self.content_offset)]:
            if name in MARKUP_BODY or ":" in name:
                with _fresh_title_style_context(self.state):
                    self.state.nested_parse(content, offset, holder, match_titles=name not in ADMONITIONS)
        return [nodes.container("", *holder.children)]

    def _entries(self) -> Iterator[tuple[StringList, int]]:
        """The parts of a glossary, each from one term to the next."""
        starts = [number for number, line in enumerate(self.content) if line[:1].strip()]
        for start, end in pairwise([*starts, len(self.content)]):
            yield self.content[start:end], self.content_offset + start


class _StandInWithoutArgument(_StandIn):
    optional_arguments = 0


class _Unknown(Directive):
    """Takes whatever it is given, and reads none of it."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        return [nodes.container()]


def _any_role(name: str, written: str, text: str, *_: object) -> tuple[list[nodes.Node], list[nodes.Node]]:
    return [nodes.literal(written, text) if name else nodes.title_reference(written, text)], []


@contextmanager
def stand_ins() -> Iterator[None]:
    own_directive = directives.directive

    def directive(name: str, language: object, document: nodes.document) -> tuple[type[Directive], list[nodes.Node]]:
        name = name.lower()
        if real := _OF_SPHINX.get(name):
            return type(name, (_StandIn,), {each: getattr(real, each) for each in _SPECIFICATION}), []
        found = None if name in _REPLACED else own_directive(name, language, document)[0]
        if found and name in ADMONITIONS:
            return type(name, (found,), {"option_spec": admonitions.SphinxAdmonition.option_spec}), []
        if not found and not is_known(name):
            return _Unknown, []
        return found or (_StandIn if takes_argument(name) else _StandInWithoutArgument), []

    with patch.object(directives, "directive", directive), patch.object(roles, "role", lambda *_: (_any_role, [])):
        yield
