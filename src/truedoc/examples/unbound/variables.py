"""The bound name that an unbound one is a slip for: by its spelling, or because nothing else reads it."""

from __future__ import annotations

import ast

from truedoc.examples.completeness import is_whole
from truedoc.examples.unbound.model import LookAlike
from truedoc.examples.uses import Unbound, Uses
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import FunctionNode, all_nodes
from truedoc.text import Fragment
from truedoc.text.spelling import differs_in_number, is_typo, stem, words_of

_MOST_LETTERS_APART = 2
_SHORTEST_MISSPELLING = 5


def misspelt(uses: Uses, use: Unbound, *, is_alone: bool) -> LookAlike | None:
    """A bound name of which this one is a misspelling."""
    name, inventory = use.name, uses.inventory
    for other, text in use.in_reach:
        is_respaced = name.replace("_", "") == other.replace("_", "") and name.strip("_") != other.strip("_")
        is_near = abs(len(name) - len(other)) <= _MOST_LETTERS_APART and (is_respaced or is_typo(name, other))
        if not is_near or _is_bound_too_late(use, text) or is_inside(use, other) or _is_other_form(name, other):
            continue
        # A block with several free names is a sketch, which owes nothing to the examples before it.
        is_local = _is_local(use, text)
        if not is_local and not is_alone:
            continue
        # `parsed_size` beside the function `parse_size` is its result.
        if use.role == "value" and not inventory.bindings[other] and name.islower():
            continue
        # `item` beside `items` is two things, unless the one that is bound has just been made and goes unused.
        is_plural = name.removesuffix("s") == other.removesuffix("s")
        is_idle = not inventory.reads[other] and is_local
        if is_idle or is_respaced or not (is_plural or len(name) < _SHORTEST_MISSPELLING or inventory.bindings[name]):
            return _fitting(other, text)
    return None


def unread_owner(uses: Uses, use: Unbound) -> LookAlike | None:
    """A variable of the same block that the unbound name was evidently meant to be."""
    if use.role != "owner" or not use.name.islower():
        return None
    code = use.setting.snippet.code
    local = [
        (other, text)
        for other, text in use.in_reach
        if code.start <= text.start < use.text.start and uses.inventory.bindings[other] and other not in ("self", "_")
    ]
    # A renaming that stops halfway leaves the initial beside the full name: `photo.save(p.name)`.
    attributes = (each for each in ast.walk(use.setting.statement) if isinstance(each, ast.Attribute))
    owners = {each.value.id for each in attributes if isinstance(each.value, ast.Name)}
    renamed = [(name, text) for name, text in local if name[0] == use.name and name in owners and "_" not in name]
    unread = [(name, text) for name, text in local if not uses.inventory.reads[name] and name in use.fitting]
    meant = renamed or unread
    return _fitting(*meant[0]) if len(meant) == 1 else None


def unread_parameter(use: Unbound) -> LookAlike | None:
    """A parameter that its function never reads, and that the unbound name was meant to be.

    Either its name ends in the unbound one, or it is the only one that `self.size = size` can mean.
    """
    function = next(reversed(_functions_around(use)), None)
    if function is None or use.role == "callee" or not use.name.islower():
        return None
    reads = {each.id for each in all_nodes(function) if isinstance(each, ast.Name)}
    parameters = [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]
    unread = [each for each in parameters if each.arg not in (*reads, "self", "cls") and not each.arg.startswith("_")]
    # A hook must take parameters for which it has no use, so there an unread one says nothing.
    is_hook = any(each.arg.rpartition("_")[2] not in reads for each in unread if not _ends_in(each.arg, use.name))
    meant = [each for each in unread if _ends_in(each.arg, use.name) and not is_hook]
    if not meant and function.name == "__init__" and _is_stored_as_itself(use):
        meant = unread
    if len(meant) != 1:
        return None
    name = meant[0].arg
    text = use.setting.snippet.text_of(meant[0])[: len(name)]
    return LookAlike(name, text, f"`{function.name}` never reads its parameter `{name}`")


def fuller_name(uses: Uses, use: Unbound, *, is_page_complete: bool) -> LookAlike | None:
    """The one variable whose name ends in this one, as `gift_cart` does in `cart`.

    One of the same block counts if nothing reads it, or the example is otherwise complete. One of an earlier block
    counts only on a complete page, and not for an argument, which the reader may bring.
    """
    if use.role == "callee" or not use.name.islower() or uses.inventory.bindings[use.name]:
        return None
    variables = [(name, text) for name, text in use.in_reach if uses.inventory.bindings[name]]
    meant = [(name, text) for name, text in variables if _ends_in(name, use.name) and not _is_bound_too_late(use, text)]
    if len(meant) != 1:
        return None
    other, text = meant[0]
    # What an unread parameter says has been judged by `unread_parameter`.
    parameters = (node for each in _functions_around(use) for node, _, _ in declared_parameters(each.args))
    is_parameter = any(each.arg == other for each in parameters)
    if (is_parameter and not uses.inventory.reads[other]) or _stand_side_by_side(uses, use.name, other):
        return None
    if _is_local(use, text):
        is_meant = not uses.inventory.reads[other] or is_page_complete or is_whole(use.setting.snippet)
    else:
        is_meant = is_page_complete and use.role == "owner"
    return _fitting(other, text) if is_meant else None


def misspelt_binding(uses: Uses, use: Unbound) -> LookAlike | None:
    """A variable that the block binds and nothing reads, whose name is a misspelling of the unbound one."""
    snippet, inventory = use.setting.snippet, uses.inventory
    if len(use.name) < _SHORTEST_MISSPELLING:
        return None
    for node in snippet.nodes:
        if isinstance(node, ast.Name) and inventory.bindings[node.id] == 1 and not inventory.reads[node.id]:
            is_other_thing = differs_in_number(use.name, node.id) or stem(use.name) == stem(node.id)
            is_before = node.lineno < getattr(use.node, "lineno", 0)
            if is_before and not is_other_thing and is_typo(node.id, use.name):
                return _fitting(node.id, snippet.text_of(node))
    return None


def _stand_side_by_side(uses: Uses, unbound: str, other: str) -> bool:
    """Whether one statement has both names, and so tells them apart: `gift_cart = cart.copy()`."""
    statements = {each.setting.statement for each in uses.unbound if each.name == unbound}
    simple = (each for each in statements if not hasattr(each, "body"))
    return any(isinstance(node, ast.Name) and node.id == other for each in simple for node in all_nodes(each))


def _fitting(name: str, text: Fragment) -> LookAlike:
    return LookAlike(name, text, f"the example binds `{name}`, which would fit there")


def _ends_in(longer: str, name: str) -> bool:
    return longer.endswith(f"_{name}") and len(words_of(longer)) > len(words_of(name))


def _is_stored_as_itself(use: Unbound) -> bool:
    match use.setting.statement:
        case ast.Assign([ast.Attribute(ast.Name("self"), attribute)], value):
            return value is use.node and attribute.lstrip("_") == use.name
    return False


def _is_local(use: Unbound, text: Fragment) -> bool:
    """Whether the binding at `text` is in the same block as the use."""
    return text.source is use.text.source and text.start >= use.setting.snippet.code.start


def _is_other_form(name: str, other: str) -> bool:
    """Whether they are one word with two endings, as a `packer` is to what it has `packed`. A plural doesn't count."""
    is_same_stem = stem(name) == stem(other) and stem(name) not in (name, other)
    return is_same_stem and not differs_in_number(name, other)


def _is_bound_too_late(use: Unbound, text: Fragment) -> bool:
    """Whether the binding at `text` is made by the statement that reads the name, or by a later one."""
    return text.source is use.text.source and text.start >= use.setting.snippet.text_of(use.setting.statement).start


def is_inside(use: Unbound, name: str) -> bool:
    """Whether the use is in the body of the function of this name: `pack_orders` calls `pack_order`, not itself."""
    return any(each.name == name for each in _functions_around(use))


def _functions_around(use: Unbound) -> list[FunctionNode]:
    """The functions in whose bodies the use stands, outermost first."""
    if not use.setting.is_deferred:
        return []
    line = use.setting.statement.lineno
    functions = (each for each in use.setting.snippet.nodes if isinstance(each, FunctionNode))
    return [each for each in functions if each.lineno < line <= (each.end_lineno or 0)]
