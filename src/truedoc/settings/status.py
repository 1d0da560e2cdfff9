"""Whether a project still accepts a key, and which keys and options its reference has entries for."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, stored_query
from truedoc.settings.entries import reference_groups
from truedoc.settings.inference import held_shapes
from truedoc.settings.model import Key
from truedoc.settings.shapes import key_in, keys_read, shapes_with
from truedoc.settings.uses import Use
from truedoc.text import Location
from truedoc.vocabulary.lookups import occurs, quoted_at

_MOST_DECLARERS = 8


class ReferenceEntry(NamedTuple):
    name: str
    """The last part of the key, or an option with its dashes."""
    location: Location
    is_deprecated: bool


def declaration(project: Project, use: Use) -> Lookup[Key]:
    """The declaration of a key in `project`, which may be another revision than the one whose page has the use."""
    name = use.setting.name
    known = held_shapes(project, [shape.id for shape in use.shapes if use.keys and shape.kind != "reads"])
    if known:
        key = next(filter(None, (key_in(shape, name) for shape in known)), None)
        if key:
            return Found(key)
        if all(shape.others != "welcome" for shape in known):
            keys = Namespace(open_to=None, where=known[0].location)
            return keys.lacks(name, f"`{known[0].name}` has no key `{name}`", tuple(known[0].keys))
    if not occurs(project, name):
        return Namespace(open_to="a dependency may read it").lacks(name, f"`{name}` occurs nowhere in the source")
    if "_" not in name and "-" not in name and not use.keys:
        return Unknown("a plain word may be any mapping's key")
    shapes = held_shapes(project, shapes_with(project, name)[:_MOST_DECLARERS])
    declared = (key_in(shape, name) for shape in shapes if shape.is_config)
    key = next(filter(None, declared), None) or next(iter(keys_read(project, name)), None)
    if key is None and (places := quoted_at(project, name)):
        key = Key(name, places[0])
    return Found(key) if key else Unknown("the source has the word, but not evidently as a key")


@stored_query
def reference_entries(project: Project, path: str) -> tuple[ReferenceEntry, ...]:
    """The keys and options to which a page gives an entry of their own."""
    read = readable_documents(project, path)
    groups = (
        group for document in read for group in reference_groups(project, document) if group.origin == "reference"
    )
    settings = [setting for group in groups for setting in group.settings]
    for setting in settings:
        settings += [child for children in setting.children for child in children]
    return tuple(ReferenceEntry(s.name.rpartition(".")[2], s.text.location(), s.is_marked_deprecated) for s in settings)
