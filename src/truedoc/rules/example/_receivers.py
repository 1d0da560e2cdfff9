"""The problem of a page's method that was written without `self`, which shows only in how it is called."""

from __future__ import annotations

from truedoc.document.model import Document
from truedoc.examples.guesses import with_guess
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse
from truedoc.examples.values import PageFunction
from truedoc.findings import Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.python.binding import Bound, Signature, bind
from truedoc.python.facts.model import Parameter
from truedoc.python.slots import parameter_slots
from truedoc.queries.project import Project, query
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location


def forgotten_receiver(project: Project, document: Document, call: CallUse, bound: Bound) -> Problem | None:
    """The problem at the definition, where a call that fails would fit the parameters just as they are written."""
    found = _methods(project, document).get(bound.signature.location) if bound.mismatches else None
    if found is None:
        return None
    title, method = found
    written = [
        Parameter(each.arg, kind, None if default is None else "...", None, method.location)
        for each, kind, default in declared_parameters(method.node.args)
    ]
    if not written or written[0].name in RECEIVERS:
        return None
    if bind([Signature(title, tuple(parameter_slots(written, None)), method.location)], bound.arguments).mismatches:
        return None
    first = written[0].name
    # A surplus argument alone may as well be the call's fault, where the receiver only has an unusual name.
    if first not in bound.arguments.keywords and not _is_meant_as_parameter(method):
        return None
    return Problem(
        method.location,
        f"`{title}()` lacks `self`, so `{first}` gets the object itself",
        f"{title}(self)",
        f"add `self` before `{first}`",
        (Related(call.location, "this call fails"),),
        grounds=with_guess(CERTAIN, call.guess),
    )


def _is_meant_as_parameter(method: PageFunction) -> bool:
    """Whether the first parameter has an annotation, or the body reads a `self` that it wasn't given."""
    written = [*method.node.args.posonlyargs, *method.node.args.args]
    return any(each.annotation for each in written[:1]) or "self." in method.snippet.text_of(method.node).text


@query
def _methods(project: Project, document: Document) -> dict[Location, tuple[str, PageFunction]]:
    """The plain methods of the page's classes by their places, each with its dotted name."""
    return {
        each.location: (f"{use.cls.node.name}.{name}", each)
        for use in example_uses(project, document).classes
        for name, each in use.cls.members.items()
        if isinstance(each, PageFunction) and each.kind == "method"
    }
