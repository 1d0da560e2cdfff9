"""Parses YAML to PyYAML's nodes, which know where they stand. Settings, examples and plain data are all made of these.

No tag is ever run. PyYAML is slow to import, so import this module only where there is YAML to read.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from truedoc.syntax.data.tree import MAX_DEPTH

_ALIAS_TAG = "alias"

# The fast one is there where PyYAML was built with libyaml.
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class InvalidYaml(ValueError):
    """Why a text is refused, in the parser's words. Offsets count characters, and are None where it gives none."""

    def __init__(self, error: yaml.YAMLError | ValueError) -> None:
        if not isinstance(error, yaml.MarkedYAMLError):
            error = yaml.MarkedYAMLError(problem=str(error).splitlines()[0])
        super().__init__(error.problem)
        self.problem = str(error.problem)
        self.offset = error.problem_mark.index if error.problem_mark else None
        self.context = error.context or ""
        """What the parser had begun, such as `while scanning a quoted scalar`."""
        self.context_offset = error.context_mark.index if error.context_mark else None


def parse_document(text: str) -> yaml.Node | None:
    """A whole document, as the tools that load it see it: an alias is the very node that it names.

    None for an empty one. Raises `InvalidYaml`, or `RecursionError` where it is nested too deep.
    """
    with _refusals():
        root: yaml.Node | None = yaml.compose(text, _Loader)
    return root


def parse_excerpt(text: str) -> list[yaml.Node]:
    """The documents of an example, whose aliases may name anchors that aren't shown and so are never followed.

    An alias is an empty scalar. Raises `InvalidYaml`, or `RecursionError` past `MAX_DEPTH` levels of nesting.
    """
    roots = []
    with _refusals():
        composer: Any = _ExcerptComposer(text)
        while composer.check_node():
            roots.append(composer.get_node())
    return roots


def plain_data(text: str) -> Any:
    """A whole document as Python's lists, dicts, strings, numbers and dates. Raises as `parse_document` does.

    A tag that only some tool knows, such as `!include`, raises `LookupError`.
    """
    root = parse_document(text)
    with _refusals():
        try:
            return root and yaml.constructor.SafeConstructor().construct_document(root)
        except yaml.constructor.ConstructorError as error:
            raise LookupError(error.problem) from None


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (yaml.YAMLError, ValueError) as error:
        refusal = InvalidYaml(error)
        if "nesting depth" in refusal.problem:
            raise RecursionError(refusal.problem) from None
        raise refusal from None


class _ExcerptComposer(yaml.composer.Composer, yaml.resolver.BaseResolver):
    """PyYAML's own composer over the fast parser's events, without anchors and with a limit on depth."""

    def __init__(self, text: str) -> None:
        yaml.composer.Composer.__init__(self)
        yaml.resolver.BaseResolver.__init__(self)
        parser: Any = _Loader(text)
        self.check_event, self.peek_event, self.get_event = parser.check_event, parser.peek_event, parser.get_event
        self._depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            alias = self.get_event()
            return yaml.ScalarNode(_ALIAS_TAG, "", alias.start_mark, alias.end_mark)
        if self._depth >= MAX_DEPTH and isinstance(event, yaml.CollectionStartEvent):
            raise RecursionError
        self.anchors.clear()  # An example may show two ways to write the same anchor.
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node
