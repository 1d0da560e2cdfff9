"""The text that mends a wrongly stated type, where changing the type alone leaves a true description."""

from __future__ import annotations

from truedoc.context.lexicon.types import LOOSE_TYPE_WORDS, TYPE_NOUNS
from truedoc.references.types.claims import TypeClaim
from truedoc.references.types.shapes import Shapes
from truedoc.syntax.python.trees import parse_expression, unparsed
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PLAIN_TYPE = regex(r"[\w.]+(?:\[[\w.\[\], |]+\])?(?: \| [\w.]+)*")
_NAME = regex(r"[^\W\d]\w*")
_DESCRIPTION = regex(r"[^\w\n]*+(?:optional\W*?)?\n?([^\n.]{0,200})")
"""After a type, on its line or the next: the first sentence."""


def replacement_type(claim: TypeClaim, stated: Shapes, annotated: Shapes) -> str | None:
    """The annotation, on one line, if it can simply take the stated type's place."""
    first, target = claim.stated[0], claim.target
    tree = parse_expression(target.annotation.strip("'\""))
    annotation = tree and unparsed(tree)
    if not annotation or len(claim.stated) > 1 or not all(map(_PLAIN_TYPE.fullmatch, (first.text, annotation))):
        return None
    if first.source.text[max(0, first.start - len("-> ")) : first.start] == "-> ":
        return annotation
    # The section would have to go, or to describe other items.
    if target.kind == "result" and (annotation == "None" or _tuple_lengths(stated) != _tuple_lengths(annotated)):
        return None
    return None if _is_repeated_in_words(first, annotation) else annotation


def type_words(text: str) -> set[str]:
    """The names in a type or a phrase, in lower case and as Python has them: `dict` for "Dictionary"."""
    names = (name.lower() for name in _NAME.findall(text))
    return {TYPE_NOUNS.get(name, name).lower() for name in names} - LOOSE_TYPE_WORDS


def _tuple_lengths(shapes: Shapes) -> set[int]:
    """Of the tuples that have several items, each of which docs describe."""
    return {len(each.arguments) for each in shapes if each.head is tuple and len(each.arguments) > 1}


def _is_repeated_in_words(stated: Fragment, annotation: str) -> bool:
    """Whether the description has a word that only the stated type has, as in `list[str]: A list of names`."""
    description = _DESCRIPTION.match(stated.source.text, stated.end)
    only_stated = type_words(stated.text) - type_words(annotation)
    return description is not None and not only_stated.isdisjoint(type_words(description[1]))
