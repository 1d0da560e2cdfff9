"""Applies one override to a composed config, in the struct mode in which Hydra leaves it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from truedoc.context.stand_ins import has_stand_in
from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.settings.hydra.model import Accepted, Answer, Refused
from truedoc.settings.hydra.nodes import MANDATORY, Members, Node, scalar, unknown, walk
from truedoc.settings.hydra.overrides import Override, unquoted
from truedoc.text.suggest import MOST_CANDIDATES, suggest, sure_name

_NOT_OF_TYPE = {
    "int": r"(?!null$)[a-z]+|[-+]?\d+\.\d+|[-+]?\d+(?:\.\d+)?e[-+]?\d+",
    "float": r"(?!(?:null|inf|infinity|nan)$)[a-z]+",
    "bool": r"(?!(?:null|true|false|yes|no|y|n|on|off)$)[a-z]+",
}
"""The plain values that OmegaConf can't convert to each type."""


def apply(root: Node, override: Override) -> tuple[Answer, Node]:
    """What Hydra says to an override of a value, and the config after it. One that it refuses changes nothing."""
    path = override.path
    depth, node = _descend(root, path)
    if depth < len(path):
        answer = _absent(root, override, depth, node)
    elif override.prefix == "+":
        answer = _added_again(override, node)
    else:
        answer = _wrong_type(override, node) or Accepted()
    if isinstance(answer, Refused):
        return answer, root
    if override.word.is_optional:
        return answer, _with(root, path, unknown(override.key_location(), "only some runs of the line change it"))
    return answer, _with(root, path, None if override.prefix == "~" else _value_of(override, node, depth))


def _descend(root: Node, path: Sequence[str]) -> tuple[int, Node]:
    """How many parts of the path the config has, and the node of the last of those."""
    node = root
    for depth, name in enumerate(path):
        if node.kind not in ("mapping", "list") or name not in node.children:
            return depth, node
        node = node.children[name]
    return len(path), node


def _absent(root: Node, override: Override, depth: int, holder: Node) -> Answer:
    """The answer for a key that the config lacks. `holder` is the node that the first `depth` parts lead to."""
    path = override.path
    above = ".".join(path[:depth])
    if override.prefix in ("+", "++"):
        return Accepted((depth, holder) if holder.kind == "mapping" and not holder.open_to else None)
    if holder.kind == "unknown":
        return Unknown(f"the keys of `{above}` aren't known: {holder.value}")
    if holder.kind == "interpolation":
        return Unknown(f"`{above}` is `{holder.value}`, which isn't followed")
    if holder.open_to or (holder.kind in ("null", "mandatory") and holder.children):
        return Unknown(f"`{above or override.key}` may have further keys: {holder.open_to or 'it is not set'}")
    names = tuple(holder.children) if holder.kind == "mapping" else ()
    missing = Namespace(open_to=None, where=holder.location).lacks(path[depth], "the config has no such key", names)
    meant = _meant(root, path, depth, sure_name(suggest(path[depth], names)))
    where = _descend(root, meant.split("."))[1].location if meant else holder.location
    return Refused("key", override.key_location(), override.key, missing, meant, where, grounds=missing.grounds())


def _meant(root: Node, path: tuple[str, ...], depth: int, near: str | None) -> str | None:
    """The key that was likely meant: one with a like name in the same place, or its namesake that is nearest."""
    respelled = (*path[:depth], near or "", *path[depth + 1 :])
    if near and _descend(root, respelled)[0] == len(path):
        return ".".join(respelled)
    namesakes = [each for each, _ in islice(walk(root), MOST_CANDIDATES) if each[-1:] == path[-1:]]
    shared = {each: len(set(each) & set(path)) for each in namesakes}
    most = max(shared.values(), default=0)
    best = [each for each in namesakes if shared[each] == most]
    return ".".join(best[0]) if len(best) == 1 and (most > 1 or len(namesakes) == 1) else None


def _added_again(override: Override, node: Node) -> Answer:
    """The answer for `+key` where the key exists. That is allowed if it is null or `???`, or gets a list or mapping."""
    value = (override.value or "").lstrip()
    if node.kind in ("null", "mandatory") or value.startswith(("[", "{")):
        return Accepted()
    if node.kind in ("unknown", "interpolation") or any(map(str.isdecimal, override.path)):
        return Unknown(f"whether `{override.key}` has a value isn't known")
    if not override.is_literal and node.kind != "value":
        return Unknown("its value may be a list or a mapping")
    return Refused(
        "present", override.word.content.location(0, len(override.key) + 1), override.key, where=node.location
    )


def _wrong_type(override: Override, node: Node) -> Refused | None:
    value = override.value or ""
    if override.prefix == "~" or node.declared_type is None or not override.is_literal or has_stand_in(value):
        return None
    if isinstance(node.declared_type, Members):
        return _no_member(override, node, node.declared_type)
    if not re.fullmatch(_NOT_OF_TYPE[node.declared_type], value):
        return None
    return Refused("type", override.value_location(), override.key, where=node.location, detail=node.declared_type)


def _no_member(override: Override, node: Node, members: Members) -> Refused | None:
    value = override.value or ""
    if not value.isidentifier() or value in members.names or value.lower() in ("null", "true", "false"):
        return None
    meant = sure_name(suggest(value, members.names))
    return Refused(
        "type", override.value_location(), override.key, meant=meant, where=node.location, detail=members.enum
    )


def _value_of(override: Override, old: Node, depth: int) -> Node:
    """The node that an override leaves in the config. `old` is the deepest node on its path, `depth` parts down."""
    location, value = override.key_location(), (override.value or "").strip()
    if not override.is_literal or override.is_sweep or value.startswith(("[", "{")):
        return unknown(location, "the same line sets it")
    node = scalar(None if value.lower() == "null" else unquoted(value), location)
    if depth < len(override.path):
        return node
    if value == MANDATORY or (node.kind == "null" and old.children):
        return unknown(location, "the same line unsets it")
    return node._replace(declared_type=old.declared_type)


def _with(node: Node, path: Sequence[str], value: Node | None) -> Node:
    """The node with a value at this path, or without the key where the value is None."""
    if node.kind in ("unknown", "interpolation") or (node.kind in ("null", "mandatory") and node.children):
        return node if node.kind == "unknown" else unknown(node.location, "the same line changes it")
    if node.kind == "list" and (value is None or path[0] not in node.children):
        return unknown(node.location, "the same line changes its items")
    if node.kind not in ("mapping", "list"):
        node = Node("mapping", value.location if value else node.location)
    children = dict(node.children)
    if len(path) > 1:
        children[path[0]] = _with(children.get(path[0], Node("null", node.location)), path[1:], value)
    elif value is None:
        children.pop(path[0], None)
    else:
        children[path[0]] = value
    return node._replace(children=children)
