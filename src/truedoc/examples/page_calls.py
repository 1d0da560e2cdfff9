"""The signatures of the functions and classes that a page defines.

Parameters and fields become slots just as in the project's code. What is special to a page is that it may abridge a
definition, and that its imports may be missing, so this module says when the definition can't be taken at its word.
"""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.page_classes import lineage
from truedoc.examples.page_fields import Resolver, dataclass_settings, of_dataclass, of_model, of_plain_fields, text_of
from truedoc.examples.values import PageClass, PageFunction, PageMethod, Value, as_symbol
from truedoc.python.binding import Signature, Signatures
from truedoc.python.callables import signatures, traced_signatures
from truedoc.python.catch_alls import KEPT, combined, reach_of_callee, with_reach
from truedoc.python.classes import family, flavour
from truedoc.python.facts.kwargs import kwargs_use
from truedoc.python.facts.model import Parameter
from truedoc.python.generated_constructors import why_constructor_is_changed
from truedoc.python.slots import parameter_slots, without_receiver
from truedoc.python.symbols import UNTYPED, External, PyClass, full_name, library_name
from truedoc.queries.project import Project
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import all_nodes, parse_expression

_MOST_FORWARDS = 3
"""Both how many calls of one function are followed, and how many functions in a row."""


class _Page(NamedTuple):
    project: Project
    resolve: Resolver
    depth: int = 0


def page_signatures(project: Project, callee: Value, resolve: Resolver = lambda _: UNTYPED) -> Signatures:
    """How a value can be called. What the project defines is followed as far as `traced_signatures` does."""
    return _signatures(_Page(project, resolve), callee)


def _signatures(page: _Page, callee: Value) -> Signatures:
    match callee:
        case PageFunction():
            return _of_function(page, callee, is_bound=False)
        case PageMethod():
            return _of_function(page, callee.function, is_bound=True)
        case PageClass():
            found = _of_class(page, callee)
            if isinstance(found, Found):
                return Found(tuple(each._replace(name=callee.node.name) for each in found.value))
            return found
    symbol = as_symbol(callee)
    return traced_signatures(page.project, symbol) if symbol else Unknown("its signature isn't known")


def _of_function(page: _Page, function: PageFunction, *, is_bound: bool, base: Value = UNTYPED) -> Signatures:
    """`base` is what `super().__init__` constructs."""
    node, snippet = function.node, function.snippet
    header = snippet.code.source.text[snippet.text_of(node).start : snippet.text_of(node.body[0]).start]
    if "..." in header or "…" in header or PLACEHOLDER in snippet.text_of(node).text.partition(":\n")[0]:
        return Unknown(f"the page abridges the parameters of `{node.name}`")
    parameters = (
        Parameter(each.arg, kind, text_of(snippet, default), None, snippet.name_location(each))
        for each, kind, default in declared_parameters(node.args)
    )
    slots = parameter_slots(parameters, None)
    signature = Signature(node.name, tuple(without_receiver(slots) if is_bound else slots), function.location)
    if node.args.kwarg and page.depth < _MOST_FORWARDS and not snippet.is_abridged(node):
        signature = _with_kwargs(page._replace(depth=page.depth + 1), signature, function, node.args.kwarg.arg, base)
    return Found((signature,))


def _with_kwargs(page: _Page, signature: Signature, function: PageFunction, name: str, base: Value) -> Signature:
    """The signature with what its `**kwargs` take, where the page shows them to be forwarded or refused."""
    nodes = [node for statement in function.node.body for node in all_nodes(statement)]
    use = kwargs_use(function.node, name, lambda _: nodes)
    # A page's function that leaves them unused is a sketch.
    if not (use.forwards or use.refuses_rest) or len(use.forwards) > _MOST_FORWARDS:
        return signature
    parameters = {each.arg for each in ast.walk(function.node.args) if isinstance(each, ast.arg)}
    forwarded = []
    for forward in use.forwards:
        written = None if forward.callee.partition(".")[0] in parameters else parse_expression(forward.callee)
        named = page.resolve(written) if written else UNTYPED
        target = base if forward.callee == "super().__init__" else named
        forwarded.append(reach_of_callee(_signatures(page, target), forward))
    reach = combined(use, signature.slots[-1], forwarded, [KEPT] if use.handovers or use.stored else [])
    return with_reach(signature._replace(refused=use.refused), reach)


def _of_class(page: _Page, cls: PageClass) -> Signatures:
    order = lineage(cls)
    unknown = Unknown(f"the constructor of `{cls.node.name}` isn't evident")
    shown = [each for each in order if isinstance(each, PageClass)]
    if any("__new__" in each.members for each in shown):
        return unknown
    settings = {each: dataclass_settings(page.project, each, page.resolve) for each in shown}
    if any(each.node.keywords and not settings[each] for each in shown):
        return unknown
    for each in order:
        if not isinstance(each, PageClass):
            break
        if isinstance(method := each.members.get("__init__"), PageFunction):
            is_redecorated = each.node.decorator_list and not settings[each]
            is_single = all(len(one.bases) == 1 for one in shown[: shown.index(each) + 1])
            base = each.bases[0] if is_single else UNTYPED
            return unknown if is_redecorated else _of_function(page, method, is_bound=True, base=base)
        if settings[each] and "__init__" not in each.members:
            return of_dataclass(page.project, each, page.resolve)
        if each.open_because or "__init__" in each.members:
            return Unknown(each.open_because or unknown.reason)
    return _inherited(page.project, cls, shown) or unknown


def _inherited(project: Project, cls: PageClass, shown: list[PageClass]) -> Signatures | None:
    """The constructor that the class gets from its one base outside the page."""
    order = lineage(cls)
    base = order[-1]
    if len(order) != len(shown) + 1 or not isinstance(base, (PyClass, External)):
        return None
    if library_name(base) == "typing.NamedTuple" and len(shown) == 1:
        return of_plain_fields(cls, shown, "namedtuple")
    if library_name(base) == "pydantic.BaseModel" and ".v1" not in full_name(base):
        return of_model(project, cls, None)
    if not isinstance(base, PyClass) or why_constructor_is_changed(project, base):
        return None
    own = family(project, base)
    if flavour(project, base) == "pydantic":
        is_generated = own and not any("__init__" in each.facts.members for each in own)
        return of_model(project, cls, base) if is_generated else None
    # A hook of the base may make a constructor of the page's fields.
    has_fields = any(isinstance(statement, ast.AnnAssign) for each in shown for statement in each.node.body)
    has_hook = any("__init_subclass__" in each.facts.members for each in own)
    if has_fields and (flavour(project, base) != "plain" or has_hook):
        return None
    if flavour(project, base) not in ("plain", "dataclass") or isinstance(signatures(project, base), Unknown):
        return None
    found = traced_signatures(project, base)
    # A page often leaves out the constructor of its class, so a base that takes nothing proves nothing.
    return found if isinstance(found, Found) and found.value[0].slots else None
