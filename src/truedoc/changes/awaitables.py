"""Whether callers of a function that isn't `async` have had to await it all the same."""

from __future__ import annotations

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import class_names
from truedoc.python.inference import member
from truedoc.python.names import global_symbol
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol
from truedoc.queries.project import Project
from truedoc.text.regex import regex

_AWAITABLE = regex(r"Awaitable|Coroutine|Future|Task|Deferred|Async")
_MOST_FOLLOWED = 12


def may_give_awaitable(project: Project, function: PyFunction) -> bool:
    """Whether its annotation says so, or it returns what something `async` gives, itself or through others."""
    receiver = function.receiver.cls if isinstance(function.receiver, Instance) else function.receiver
    # The class of `self` may override what a base's method calls.
    own_class = receiver or function.owner
    chain = [function]
    for each in chain:
        calls = [call.removesuffix("()") for call in each.facts.returned if call.endswith("()")]
        if _is_annotated_so(project, each) or any(call.startswith("asyncio.") for call in calls):
            return True
        for callee in (_callee(project, each, own_class, call) for call in calls):
            if _is_awaitable(project, callee) or (isinstance(callee, PyFunction) and callee.facts.is_async):
                return True
            if isinstance(callee, PyFunction) and callee not in chain and len(chain) < _MOST_FOLLOWED:
                chain.append(callee)
    return False


def _is_annotated_so(project: Project, function: PyFunction) -> bool:
    returns = (function.facts.returns or "").strip("\"'")
    if not returns:
        return False
    named = global_symbol(project, function.module, returns.partition("[")[0])
    return bool(_AWAITABLE.search(returns)) or _is_awaitable(project, named)


def _callee(project: Project, function: PyFunction, own_class: PyClass | None, call: str) -> Symbol | None:
    if own_class is None or not call.startswith("self."):
        return global_symbol(project, function.module, call)
    answer = member(project, own_class, call.removeprefix("self."))
    return answer.value if isinstance(answer, Found) else None


def _is_awaitable(project: Project, cls: Symbol | None) -> bool:
    return isinstance(cls, PyClass) and "__await__" in class_names(project, cls)
