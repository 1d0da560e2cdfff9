"""Judges an override whose config isn't known whole, by whether any module or config file spells its key."""

from __future__ import annotations

from collections.abc import Collection

from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.queries.project import Project
from truedoc.settings.hydra.model import Refused
from truedoc.settings.hydra.nodes import Node
from truedoc.settings.hydra.overrides import Override
from truedoc.vocabulary.by_file_kind import first_module_matching, is_in_a_module_or_config, python_files_with
from truedoc.vocabulary.lookups import near_names

_FEWEST_SIBLINGS = 2
_UNPACKING = r"""\*\*[^\n,]*(?:[."']WORD\b|\bWORD_)"""


def unspelled(
    project: Project, override: Override, others: Collection[tuple[str, ...]], holder: Node | None, reason: str
) -> Refused | Unknown:
    """Refuses an override of which exactly one part is spelled nowhere. Any other is unknown, for this `reason`.

    `others` are the page's keys for the same program, and `holder` is the mapping that lacks the key, if known. A
    mapping may be handed to another library, whose keys the source needn't spell. So the witness is that the code does
    spell every known key beside this one.
    """
    path = override.path
    absent = [
        index for index, name in enumerate(path) if name.isidentifier() and not is_in_a_module_or_config(project, name)
    ]
    if override.prefix or len(absent) != 1:
        return Unknown(reason)
    depth, name = absent[0], path[absent[0]]
    if any(each.endswith("kwargs") for each in path[:depth]):
        return Unknown("it is a keyword, perhaps of another library")
    if depth and (unpacker := first_module_matching(project, path[depth - 1], _UNPACKING)):
        return Unknown(f"`{unpacker}` may pass the keys of `{path[depth - 1]}` to another library")
    beside = (each for each in others if each[:depth] == path[:depth])
    on_page = {each[depth] for each in beside if each[depth:]}
    siblings = sorted(on_page.union(holder.children if holder else ()) - {name})
    candidates = tuple(holder.children) if holder else near_names(project, name).typos
    keys = Namespace(open_to=reason, where=holder.location if holder else None)
    missing = keys.lacks(name, f"no module or config file spells `{name}`", candidates)
    grounds = missing.grounds()
    if len(siblings) >= _FEWEST_SIBLINGS and all(python_files_with(project, each) for each in siblings):
        grounds = grounds.witnessed("source", f"the code spells the {len(siblings)} keys beside it, and not this one")
    near = missing.slip()
    meant = near and ".".join((*path[:depth], near, *path[depth + 1 :]))
    return Refused("unspelled", override.key_location(), override.key, missing, meant, missing.where, grounds=grounds)
