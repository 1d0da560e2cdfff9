"""Code blocks that only declare: signatures with or without `def`, and classes of methods without bodies."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of
from truedoc.document.sections import Section
from truedoc.references.meanings import DOTTED
from truedoc.syntax.python.scanner import mask
from truedoc.text import Fragment
from truedoc.text.regex import regex

_HEAD = regex(rf"(?P<margin>[ \t]*)(?:async )?(?P<keyword>def |class )?(?P<name>{DOTTED})(?:\[[^\]\n]*\])?(?=[(:\n]|$)")
_TAIL = regex(r"\s*?(?:(?:->|→)(?P<returns>[^:\n]+))?(?P<colon>:)?[ \t]*(?:\.\.\.|pass)?[ \t]*(?:\n|\Z)")
# Nothing, an empty body, a masked docstring, a decorator that declares, or a field.
_FILLER = regex(
    r"""[ \t]*+(?:\.\.\.|pass|#.*|["'][^()\n]*|@(?:\w+\.)?(?:(?:class|static|abstract)method|property|overload"""
    r"""|dataclass.*)|(?<=[ \t])\w+: .+)?[ \t]*(?:\n|\Z)"""
)
_BRACKET = regex(r"[][(){}]")
_NESTED = regex(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")
# What no call has: an annotation, a bare `*` or `/`.
_ONLY_IN_SIGNATURES = regex(r"(?:^|,)\s*(?:\**\w+ ?:(?!=)|[*/]\s*(?:,|$))")
_LAMBDA_HEAD = regex(r"\blambda\b[^:]*:")
_RECEIVER = regex(r"\s*(?:self|cls)\s*(?:[,:)~]|$)")
_LONGEST_BLOCK = 20_000
_DEEPEST_NESTING = 8


class Declaration(NamedTuple):
    name: Fragment
    """As written, perhaps with its class or module."""
    parameters: Fragment | None
    """With their brackets. None for a `class` statement, whose brackets hold its bases."""
    block: CodeBlock
    is_evident: bool
    """It can't be a call."""
    has_keyword: bool
    """It opens with `def` or `class`, so it may as well be code that the reader is to write."""
    is_nested: bool = False
    """It stands in the body of the block's last class."""
    returns: Fragment | None = None
    """What follows its arrow."""

    @property
    def last_name(self) -> str:
        return self.name.text.rpartition(".")[2]

    @property
    def takes_self(self) -> bool:
        return bool(self.parameters and _RECEIVER.match(self.parameters.text, 1))


def declarations(block: CodeBlock) -> tuple[Declaration, ...]:
    """What a block declares; nothing where it holds any other code."""
    code = block.code
    if language_of(block) not in ("python", "text") or len(code) > _LONGEST_BLOCK or "(" not in code.text:
        return ()
    masked = mask(code.text)
    found: list[Declaration] = []
    position = 0
    while position < len(masked):
        if filler := _FILLER.match(masked, position):
            position = filler.end()
        elif read := _declaration(block, masked, position):
            found.append(read[0])
            position = read[1]
        else:
            return ()
    return tuple(found)


def opening_declaration(section: Section) -> Declaration | None:
    """The first thing that the section's first code block declares."""
    block = next((each for each in section.blocks if isinstance(each, CodeBlock)), None)
    return next(iter(declarations(block)), None) if block else None


def _declaration(block: CodeBlock, masked: str, position: int) -> tuple[Declaration, int] | None:
    """The declaration that starts at this position, and where it ends."""
    head = _HEAD.match(masked, position)
    if head is None:
        return None
    start, is_class = head.end(), head["keyword"] == "class "
    end = _closing(masked, start) if masked.startswith("(", start) else start
    tail = _TAIL.match(masked, end) if end is not None else None
    if end is None or tail is None or (end == start and not is_class):
        return None
    has_marks = _has_marks_of_a_signature(masked[start + 1 : end - 1])
    # Without its colon, `class Cart(owner, limit=10)` gives the constructor, as Sphinx does.
    has_bases = is_class and not has_marks and (bool(tail["colon"]) or "=" not in masked[start:end])
    declaration = Declaration(
        block.code.group(head, "name"),
        None if has_bases else block.code[start:end],
        block,
        is_evident=bool(head["keyword"] or tail["returns"]) or has_marks,
        has_keyword=bool(head["keyword"]),
        is_nested=bool(head["margin"]),
        returns=block.code.group(tail, "returns")[: len(tail["returns"].rstrip())].strip() if tail["returns"] else None,
    )
    return declaration, tail.end()


def _closing(masked: str, start: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(masked, start):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.end()
    return None


def _has_marks_of_a_signature(parameters: str) -> bool:
    # Brackets leave a mark behind, or the unpacking in `f(*(a, b))` would read as a bare `*`.
    for _ in range(_DEEPEST_NESTING):
        parameters = _NESTED.sub("~", parameters)
    parameters = _LAMBDA_HEAD.sub("~", parameters)
    return bool(_ONLY_IN_SIGNATURES.search(parameters) or _RECEIVER.match(parameters))
