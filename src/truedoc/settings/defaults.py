"""The declarations that give a documented key or option its default, and whether the page states the same."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.context.lexicon.defaults import SWITCH_WORDS
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.settings.composed import composed_siblings
from truedoc.settings.inference import held_shapes
from truedoc.settings.model import DEFAULTS, ENVIRONMENT, Key, Shape
from truedoc.settings.option_defaults import option_keys
from truedoc.settings.prefixed import prefixed_variables
from truedoc.settings.shapes import holders_of, key_in, keys_read, shape_read_from, shapes_with
from truedoc.settings.uses import Use, setting_uses
from truedoc.settings.written import MOST_SIBLINGS
from truedoc.syntax.python.literals import COMPUTED, is_same_value, written_value
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound
from truedoc.text.synonymous_values import are_synonymous

_MOST_DECLARING_SHAPES = 6
_FEWEST_HOLDING = 2
_HOLDING_FOR_EACH_FAILING = 3
_LEAST_SHARE_READ = 0.75
_COMMONPLACE: tuple[object, ...] = (None, "", 0, 1, [], {})
"""With the booleans, which equal 0 and 1: defaults that any two programs share."""
_SENTINELS = (None, "", -1, "auto", "default")
_SWITCHES = {word: value for value, words in SWITCH_WORDS.items() for word in words}
# A placeholder, a path, a phrase, a call, a constant's name or an attribute.
_DESCRIBES = regex(r"[<>{}$~/ ]|\.\.\.|\w\(|^[A-Z]+_\w+$|^\w+\.[A-Za-z]")


def declarations_of(project: Project, document: Document, use: Use) -> Sequence[Key]:
    """The declarations whose defaults a page's default is compared with. Empty where none is known to be this key's.

    Those of the mapping that the key was matched to come first. Failing that, a name of several words is looked up in
    all configuration, unless many shapes have it.
    """
    name = use.setting.name
    if name.startswith("-"):
        return option_keys(project, document, use)
    # What a YAML file gives a key outranks the default of the dataclass that it fills.
    if (composed := composed_siblings(project, use).get(name)) and composed.defaults:
        return [composed]
    if use.keys:
        return _with_reads(project, use)
    if name.isupper():
        if key := prefixed_variables(project).keys.get(name):
            return [key]
        holders = (shape_read_from(project, holder) for holder in (DEFAULTS, ENVIRONMENT))
        if found := [shape.keys[name] for shape in holders if shape and name in shape.keys]:
            return found
    if len(use.path) > 1 and (tabled := _in_tables(project, ".".join(use.path))):
        return tabled
    if use.group.origin == "mention" and (placed := _placed_keys(project, document).get(name)):
        return placed
    ids = shapes_with(project, name)
    if not is_compound(name):
        return keys_read(project, name) if read_with_siblings(project, use) else ()
    if len(ids) > _MOST_DECLARING_SHAPES:
        return ()
    if not use.group.is_called_settings and use.group.origin != "mention":
        return ()
    declared = (key_in(shape, name) for shape in held_shapes(project, ids) if shape.is_config)
    return [*filter(None, declared), *keys_read(project, name)]


def read_with_siblings(project: Project, use: Use) -> Key | None:
    """An entry's key, where one module reads it and most entries beside it from one mapping, with equal defaults."""
    if not use.is_entry or not use.group.is_called_settings:
        return None
    name = use.setting.name
    others = (each for each in use.siblings[:MOST_SIBLINGS] if each.name != name)
    stated = {each.name: each.default.text for each in others if each.default}
    if len(stated) < _FEWEST_HOLDING:
        return None
    shapes = (shape_read_from(project, holder) for holder in holders_of(project, name) if holder != ENVIRONMENT)
    return next((shape.keys[name] for shape in shapes if shape and _fits(shape, shape.keys[name], stated)), None)


def _fits(shape: Shape, key: Key, stated: dict[str, str]) -> bool:
    """Whether the shape has most of the `stated` keys, and the key's own module gives enough of them those defaults."""
    read = [shape.keys[name] for name in stated if name in shape.keys]
    if not key.defaults or len(read) < _LEAST_SHARE_READ * len(stated):
        return False
    verdicts = [(each, {agrees(stated[each.name], default) for default in each.defaults}) for each in read]
    holding = [each for each, found in verdicts if True in found and each.location.path == key.location.path]
    failing = sum(found == {False} for _, found in verdicts)
    is_telling = any(written_value(stated[each.name]) not in _COMMONPLACE for each in holding)
    return is_telling and len(holding) >= max(_FEWEST_HOLDING, _HOLDING_FOR_EACH_FAILING * failing)


def _with_reads(project: Project, use: Use) -> tuple[Key, ...]:
    """A key's declarations. Without a model, reads from mappings of other names count too: it may be passed on."""
    is_loose = use.shapes[0].kind in ("reads", "table")
    return (*use.keys, *keys_read(project, use.setting.name)) if is_loose else use.keys


def _in_tables(project: Project, dotted: str) -> list[Key]:
    shapes = held_shapes(project, shapes_with(project, dotted))
    return [shape.keys[dotted] for shape in shapes if shape.kind == "table" and dotted in shape.keys]


@query
def _placed_keys(project: Project, document: Document) -> dict[str, list[Key]]:
    """The declarations that the page's blocks and entries have been matched to, by name."""
    placed: dict[str, list[Key]] = {}
    for use in setting_uses(project, document):
        if use.keys and use.shapes[0].kind != "reads":
            placed.setdefault(use.setting.name, []).extend(_with_reads(project, use))
    return placed


def agrees(stated: str, default: str) -> bool | None:
    """Whether a page's default is one of `Key.defaults`. None where the two can't be compared."""
    if default == COMPUTED:
        return None
    written, actual = written_value(stated), written_value(default)
    if isinstance(actual, int) and isinstance(written, str):
        written = _SWITCHES.get(written.lower(), written)
    if is_same_value(written, actual) or (not written and not actual):
        return True
    # `None` and its like stand for a default that is settled later, and which the page rightly spells out.
    is_settled_later = (actual.lower() if isinstance(actual, str) else actual) in _SENTINELS
    # Each kind of markup escapes a backslash in its own way.
    if is_settled_later or "\\" in default or _DESCRIBES.search(stated):
        return None
    if are_synonymous(written, actual):
        return None
    are_strings = isinstance(written, str) and isinstance(actual, str)
    are_numbers = isinstance(actual, (int, float)) and (written is None or isinstance(written, (int, float)))
    return False if are_strings or are_numbers else None
