"""The problem of a page's method that was written without `self`, which shows only in how it is called."""

from __future__ import annotations

import ast

from truedoc.document.model import Document
from truedoc.examples.guesses import with_guess
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse
from truedoc.examples.values import PageFunction
from truedoc.findings import Problem, Related, Unverified
from truedoc.findings.grounds import CERTAIN
from truedoc.python.binding import Bound, Signature, bind
from truedoc.python.facts.model import Parameter
from truedoc.python.slots import parameter_slots
from truedoc.queries.project import Project, query
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import FunctionNode, unparsed
from truedoc.text import Location


def forgotten_receiver(
    project: Project, document: Document, call: CallUse, bound: Bound
) -> Problem | Unverified | None:
    """The problem at the definition, where a call that fails would fit the parameters just as they are written.

    It is `Unverified` where the body reads `self`, since `undefined-name` reports that same mistake.
    """
    found = _methods(project, document).get(bound.signature.location) if bound.mismatches else None
    if found is None:
        return None
    title, method = found
    if method.node in _readers_of_self(project, document):
        return Unverified(call.location, f"`{title}` lacks `self`")
    written = [
        Parameter(each.arg, kind, _text(default), _text(each.annotation), method.location)
        for each, kind, default in declared_parameters(method.node.args)
    ]
    if not written or written[0].name in RECEIVERS:
        return None
    if bind([Signature(title, tuple(parameter_slots(written, None)), method.location)], bound.arguments).mismatches:
        return None
    first = written[0].name
    # A surplus argument alone may as well be the call's fault, where the receiver only has an unusual name.
    if first not in bound.arguments.keywords and not written[0].annotation:
        return None
    return Problem(
        method.location,
        f"`{title}()` lacks `self`, so `{first}` gets the object itself",
        f"{title}(self)",
        f"add `self` before `{first}`",
        (Related(call.location, "this call fails"),),
        grounds=with_guess(CERTAIN, call.guess),
    )


def _text(node: ast.expr | None) -> str | None:
    return unparsed(node) if node else None


@query
def _readers_of_self(project: Project, document: Document) -> frozenset[FunctionNode | None]:
    """The methods that read a `self` which they don't take."""
    return frozenset(each.method for each in example_uses(project, document).unbound if each.name == "self")


@query
def _methods(project: Project, document: Document) -> dict[Location, tuple[str, PageFunction]]:
    """The plain methods of the page's classes by their places, each with its dotted name."""
    return {
        each.location: (f"{use.cls.node.name}.{name}", each)
        for use in example_uses(project, document).classes
        for name, each in use.cls.members.items()
        if isinstance(each, PageFunction) and each.kind == "method"
    }
