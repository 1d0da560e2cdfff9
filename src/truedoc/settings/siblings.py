"""How the keys beside one fare in the source: those of its own mapping, and those of like mappings in all the docs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from truedoc.context.stand_ins import is_made_up
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.settings.in_source import forms_of, is_spelled, read_at, why_built
from truedoc.settings.mappings import MappingOutline, WrittenMapping, is_plural, outlines_near
from truedoc.settings.model import Shape
from truedoc.settings.shapes import shape_read_from, shapes_with
from truedoc.text.spelling import is_compound
from truedoc.vocabulary.lookups import occurs_in_core

_MOST_SIBLINGS = 300
_FEWEST_PLAIN = 3
_KEYS_FOR_EACH_SHOWN = 4
"""Where more is read under a name such as `config`, a few plain words match by chance."""


class Siblings(NamedTuple):
    read: tuple[str, ...]
    """Those that the product reads. As a rule only those of several words, since a plain word is in any source."""
    strange: tuple[str, ...]
    """Those that the product doesn't spell."""


def tally(project: Project, names: Iterable[str], *, without: str, counts_plain: bool = False) -> Siblings:
    """Sorts the names, all but `without`, into those that the product reads and those that it doesn't know.

    A plain word is in any source, so it counts as read only with `counts_plain`: in a mapping that is surely ours.
    """
    others = sorted({name for name in names if name != without and len(name) > 1 and not is_made_up(name)})
    read, strange = [], []
    for name in others[:_MOST_SIBLINGS]:
        if (counts_plain or is_compound(name)) and read_at(project, name):
            read.append(name)
        elif _is_strange(project, name):
            strange.append(name)
    return Siblings(tuple(read), tuple(strange))


def _is_strange(project: Project, name: str) -> bool:
    if not is_spelled(project, name):
        return not (is_compound(name) and why_built(project, name))
    # A key that only tests have is as likely a dependency's. The source may have put a declared one together.
    is_in_core = any(occurs_in_core(project, each) for each in forms_of(name))
    return is_compound(name) and not is_in_core and not shapes_with(project, name.lower())


def read_from_holder(project: Project, outline: MappingOutline, name: str) -> Shape | None:
    """What the code reads from mappings of this one's name, if they hold all its other keys and not many more."""
    shape = shape_read_from(project, outline.path[-1].replace("-", "_")) if outline.path[-1] else None
    others = set(outline.names) - {name}
    if shape is None or len(others) < _FEWEST_PLAIN or not others <= shape.keys.keys():
        return None
    return shape if len(others) * _KEYS_FOR_EACH_SHOWN >= len(shape.keys) else None


def like_names(project: Project, document: Document, written: WrittenMapping, name: str) -> set[str]:
    """The keys of all mappings that stand for the same section as this one, its own among them."""
    own = written.outline
    if own.form == "reference" or own.may_hold_names:
        return set(own.names)
    others = frozenset(own.names) - {name}
    outlines = outlines_near(project, document, _anchor(own, others))
    return {each for outline in outlines if _is_like(own, others, outline) for each in outline.names} | set(own.names)


def _anchor(own: MappingOutline, others: frozenset[str]) -> str:
    """The word by which to find other pages that may have a like mapping. Empty where only this page counts."""
    if own.form in ("assignments", "stores"):
        return ""
    if _is_item(own):
        return own.path[-2]
    return own.path[-1] or own.owner.strip("[]") or max(sorted(others), key=len, default="")


def _is_item(outline: MappingOutline) -> bool:
    """Whether it is one of several of a kind in the project's own file, as `[tool.shop.tills.front]` is."""
    return bool(outline.owner) and len(outline.path) > 1 and is_plural(outline.path[-2])


def _is_like(own: MappingOutline, others: frozenset[str], outline: MappingOutline) -> bool:
    """Whether another mapping stands for the same section as `own`, whose keys beside the doubted one are `others`."""
    if outline.form == "reference":
        return False
    if own.form in ("assignments", "stores"):
        has_same_case = outline.names[0].isupper() == own.names[0].isupper()
        return has_same_case and (outline.form, outline.path) == (own.form, own.path)
    if _is_item(own):
        return _is_item(outline) and outline.path[-2] == own.path[-2]
    if outline.path[-1] != own.path[-1]:
        return False
    if own.owner and outline.owner:
        return bool(own.path[-1]) or own.owner == outline.owner
    if not own.path[-1]:
        return bool(others) and 2 * len(others.intersection(outline.names)) > len(others)
    return is_compound(own.path[-1]) or outline.path[-2:] == own.path[-2:] or not others.isdisjoint(outline.names)
