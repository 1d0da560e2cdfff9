"""Anonymous links, which docutils pairs with their targets by order alone."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import Directive
from truedoc.document.model import Fault
from truedoc.markup.directives.names import is_known
from truedoc.markup.directives.state import DirectiveState
from truedoc.text.plurals import counted


def anonymous_faults(state: DirectiveState) -> Iterator[Fault]:
    """Reports a page whose `` `text`__ `` links and `__ URL` targets differ in number. None of them works then."""
    links, targets, builder = state.anonymous_links, state.anonymous_targets, state.builder
    if len(links) == len(targets) or any("`" in each.text.text or "__" in each.text.text for each in builder.faults):
        return
    if len(links) > len(targets):
        # A URL in a link's text was meant to be its target.
        token = next((each for each in links if "://" in each.text), links[-1])
        advice = "write `text <URL>`__, or add `__ URL` below it; put a name that ends in `__` in double backticks"
    else:
        token, advice = targets[-1], "remove the target that no link uses"
    count = f"{counted(len(links), 'anonymous link')} and {counted(len(targets), 'anonymous target')}"
    message = f"this page has {count}, so docutils pairs none of them"
    unknown = next((each.name for each in builder.blocks if type(each) is Directive and not is_known(each.name)), None)
    doubt = f"`{unknown}` may hold what truedoc doesn't count" if unknown else None
    yield Fault("malformed-markup", token, message, advice, doubt=doubt, needs_whole_page=True)
