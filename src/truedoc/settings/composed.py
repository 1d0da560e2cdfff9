"""Dotted keys in a page's text and references, against the configs that Hydra composes for the product."""

from __future__ import annotations

import re

from truedoc.evidence.lookup import Missing, Namespace
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project, stored_query
from truedoc.settings.model import Key
from truedoc.settings.shapes import keys_read, shapes_with
from truedoc.settings.uses import Use
from truedoc.text.spelling import is_compound
from truedoc.text.suggest import nearest_renaming
from truedoc.vocabulary.lookups import matches_in_core, occurs_in_core


def composed_siblings(project: Project, use: Use) -> dict[str, Key]:
    """For `till.size` in running text or a reference, the keys that the product's Hydra configs have under `till`."""
    if use.group.origin == "example" or len(use.path) < 2 or not occurs_in_core(project, "hydra"):
        return {}
    from truedoc.settings.hydra.keys import composed_keys

    return composed_keys(project, use.path[:-1]) or {}


def missing_from_configs(project: Project, use: Use) -> tuple[Missing, Grounds] | None:
    """The miss and its grounds, if no config has a dotted key and no code looks for it.

    Only a name of several words counts, and only where the page gives it a value or an entry of its own.
    """
    name, text = use.setting.name, use.setting.text
    is_key = use.is_entry or text.source.text.startswith("=", text.end)
    keys = composed_siblings(project, use) if is_key and is_compound(name) else {}
    if not keys or name in keys or _may_be_read(project, use.path[-2], name):
        return None
    meant = nearest_renaming(name, keys)
    configs = Namespace(open_to=None, where=keys[meant or next(iter(keys))].location)
    holder = ".".join(use.path[:-1])
    missing = configs.lacks(name, f"no config has the key `{name}` under `{holder}`", (meant,) if meant else ())
    grounds = missing.grounds().doubted("referent", "no command ties the key to these configs")
    return missing, grounds.witnessed("source", meant and f"it resembles `{meant}`, and no code looks it up")


@stored_query
def _may_be_read(project: Project, holder: str, name: str) -> bool:
    """Whether it is some model's or file's key, or the code takes it from its holder or by a string."""
    if shapes_with(project, name) or keys_read(project, name):
        return True
    word = re.escape(name)
    pattern = rf"{word}(?:(?<={re.escape(holder)}\.{word})|(?<=[\"']{word})[\"']|(?<=\s{word}):)"
    return any(matches_in_core(project, name, pattern))
