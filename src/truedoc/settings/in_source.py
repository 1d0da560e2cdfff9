"""What the source's words say about a key, with no model of how it is read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.inference import held_shapes
from truedoc.settings.model import SETTINGS_SUFFIXES
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.shapes import shapes_with
from truedoc.text import Location
from truedoc.text.paths import is_within
from truedoc.text.spelling import words_of
from truedoc.vocabulary.joined import is_joined
from truedoc.vocabulary.lookups import matches_in_core, names_ending, occurs, occurs_in_core

_MOST_WORDS = 8


def forms_of(name: str) -> list[str]:
    """A key as written, and as loaders commonly respell it: `max_size`, `max-size`, `MAX_SIZE`, `maxSize`."""
    words = words_of(name)
    snake, camel = "_".join(words), "".join(word.capitalize() for word in words)
    plain = (name, name.replace("-", "_"), name.replace("_", "-"), name.lower(), name.upper())
    forms = (*plain, snake, "-".join(words), snake.upper(), camel[:1].lower() + camel[1:], camel, f"_{snake}")
    return [each for each in dict.fromkeys(forms) if each]


@query
def is_spelled(project: Project, name: str) -> bool:
    """Whether anything that could read or test the key has it, in any form. Examples that only set it don't count."""
    if any(occurs(project, form) for form in forms_of(name)):
        return True
    return any(shapes_with(project, form) for form in (name, name.lower()))


@stored_query
def read_at(project: Project, name: str) -> Location | None:
    """Where the product uses the name as a key: as a string, an attribute or a field, or in its settings files."""
    for form in dict.fromkeys((name, name.replace("-", "_"), name.lower())):
        word = re.escape(form)
        pattern = rf"{word}(?:(?<=[\"'.]{word})|:)"
        for place, _ in matches_in_core(project, form, pattern) if occurs_in_core(project, form) else ():
            if _is_product(project, place.path):
                return place
    # A table of settings may join a namespace's name to a key's.
    tables = (shape for shape in held_shapes(project, shapes_with(project, name)[:1]) if shape.kind == "table")
    return next((shape.keys[name].location for shape in tables if name in shape.keys), None)


def _is_product(project: Project, path: str) -> bool:
    """Whether a core file is code, a schema or data of the product's, rather than another tool's settings."""
    if not path.endswith(SETTINGS_SUFFIXES):
        return True
    is_shipped = any(each.path and is_within(path, each.path) for each in packages(project))
    return is_shipped or path in schema_shapes(project)


@stored_query
def why_built(project: Project, name: str) -> str | None:
    """What shows that the source may put the key together, or take it apart, rather than spell it."""
    variable = "_" + "_".join(words_of(name)).upper()
    if longer := next((each for each in names_ending(project, variable) if each.isupper()), None):
        return f"the source has `{longer}`, which may be this key in another form"
    if is_joined(project, name):
        return "the source may join it from the names of a section and of its field"
    part = next(_known_affixes(project, name), None)
    return part and f"the source may build it from `{part}`"


def _known_affixes(project: Project, name: str) -> Iterator[str]:
    """Each start or end from which the source may build a key: `"max_"`, `f"{x}_size"`, `key.startswith("max")`."""
    for form in dict.fromkeys((name, name.replace("-", "_"), name.lower())):
        for joint in list(re.finditer(r"[_-]", form))[:_MOST_WORDS]:
            head, tail = form[: joint.end()], form[joint.start() :]
            start, end = re.escape(head), re.escape(tail)
            if _is_in_core(project, head.strip("-"), rf"{start}(?<=[\"']{start})[\"'{{%]"):
                yield head
            if _is_in_core(project, tail.strip("-"), rf"{re.escape(tail.lstrip('-'))}(?<=[\"'}}]{end})[\"']"):
                yield tail
            for method, part in (("startswith", head[:-1]), ("endswith", tail[1:])):
                if occurs_in_core(project, part) and part in _tested_on_keys(project, method):
                    yield part
            # In `"%s_size"` the letter of the field is part of the word.
            if _is_in_core(project, f"s{tail}", rf"s{end}(?<=[%)]s{end})[\"']"):
                yield tail


def _is_in_core(project: Project, word: str, pattern: str) -> bool:
    return occurs_in_core(project, word) and any(matches_in_core(project, word, pattern))


@stored_query
def _tested_on_keys(project: Project, method: str) -> frozenset[str]:
    """The words that the source passes to this method of a key, as `max` in `key.startswith("max")`."""
    pattern = rf"{method}(?:(?<=key\.{method})|(?<=\bk\.{method}))\([\"']([\w-]++)[\"']"
    return frozenset(match[1] for _, match in matches_in_core(project, method, pattern))
