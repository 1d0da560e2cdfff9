"""The arguments of a call, as far as the page shows them."""

from __future__ import annotations

import ast

from truedoc.examples.uses import Argument, Setting
from truedoc.examples.values import Typed
from truedoc.python.binding import Arguments
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.trees import before_star, is_ellipsis, last_name


def arguments_of(
    setting: Setting, node: ast.Call, values: dict[ast.expr, Typed]
) -> tuple[tuple[Argument, ...], Arguments]:
    """The arguments whose place is certain, and the shape of the call. `values` has the type of each expression."""
    snippet = setting.snippet
    is_abridged = snippet.is_abridged(node) and _elides_arguments(setting, node)
    has_star = any(isinstance(each, ast.Starred) for each in node.args)
    # In a sentence, `Cart.add(sku)` may as well be about an instance, and arguments are left out freely.
    is_loose = is_abridged or setting.is_inline
    placed = [] if is_abridged else before_star(node.args)
    if setting.is_inline and isinstance(node.func, ast.Attribute) and last_name(node.func.value)[:1].isupper():
        placed = []
    # `Gift(Item)` in a sentence is as likely the head of a class.
    if setting.is_inline and placed and last_name(placed[0])[:1].isupper():
        placed = []
    arguments = [Argument(index, snippet.location(each), each, values[each]) for index, each in enumerate(placed)]
    named = [each for each in node.keywords if each.arg and PLACEHOLDER not in each.arg]
    arguments += [
        Argument(each.arg or "", snippet.name_location(each), each.value, values[each.value]) for each in named
    ]
    keywords = tuple(each.arg or "" for each in named)
    has_double_star = len(named) < len(node.keywords)
    shape = Arguments(len(placed), keywords, has_star=is_loose or has_star, has_double_star=is_loose or has_double_star)
    return tuple(arguments), shape


def _elides_arguments(setting: Setting, node: ast.Call) -> bool:
    """Whether a `...` or placeholder stands among the arguments, rather than inside one of them."""
    snippet = setting.snippet
    if any(isinstance(each, ast.Name) and PLACEHOLDER in each.id for each in node.args):
        return True
    values = [each for each in node.args if not is_ellipsis(each)]
    whole = snippet.text_of(node)
    position = snippet.text_of(node.func).end
    between = []
    texts = [*map(snippet.text_of, values), *map(snippet.text_of, node.keywords)]
    for start, end in sorted((text.start, text.end) for text in texts):
        between.append(whole.source.text[position:start])
        position = end
    between.append(whole.source.text[position : whole.end])
    gaps = [line for gap in between for line in (_without_prompts(gap) if snippet.is_session else [gap])]
    return any("..." in gap or "…" in gap or "<" in gap for gap in gaps)


def _without_prompts(text: str) -> list[str]:
    first, *rest = text.split("\n")
    return [first, *(line.lstrip(' \t>"').removeprefix("...") for line in rest)]
