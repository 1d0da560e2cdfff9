"""Lets docutils read a Sphinx page without a build: every role and directive that it lacks gets a stand-in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar
from unittest.mock import patch

from docutils import nodes
from docutils.parsers.rst import Directive, directives, roles
from sphinx.directives import code, other, patches
from sphinx.domains.changeset import VersionChange

from truedoc.markup.directives.names import MARKUP_BODY, VERSION_NOTES, takes_argument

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
        holder = nodes.container()
        if name in VERSION_NOTES and len(self.arguments) > 1:
            inline, messages = self.state.inline_text(self.arguments[1], self.lineno)
            paragraph = nodes.paragraph(self.arguments[1], "", *inline)
            paragraph.line = self.lineno
            holder += [paragraph, *messages]
        if name in MARKUP_BODY or ":" in name:
            self.state.nested_parse(self.content, self.content_offset, holder, match_titles=True)
        return [holder]


class _StandInWithoutArgument(_StandIn):
    optional_arguments = 0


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
        return found or (_StandIn if takes_argument(name) else _StandInWithoutArgument), []

    with patch.object(directives, "directive", directive), patch.object(roles, "role", lambda *_: (_any_role, [])):
        yield
