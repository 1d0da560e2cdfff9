"""Which decorators leave a function or class as its definition says."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.python.facts.model import Call, Function
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction, PyModule, Symbol, library_name
from truedoc.queries.project import Project, query

FunctionKind = Literal["function", "method", "classmethod", "staticmethod", "property"]

_KINDS: dict[str, FunctionKind] = {
    "builtins.classmethod": "classmethod",
    "abc.abstractclassmethod": "classmethod",
    "builtins.staticmethod": "staticmethod",
    "abc.abstractstaticmethod": "staticmethod",
    "builtins.property": "property",
    "abc.abstractproperty": "property",
    "functools.cached_property": "property",
    "enum.property": "property",
    "pydantic.computed_field": "property",
}
_MARKERS = frozenset(
    [
        "abc.abstractmethod",
        "typing.overload",
        "typing.final",
        "typing.override",
        "typing.no_type_check",
        "typing.deprecated",
        "typing.runtime_checkable",
        "typing.type_check_only",
        "typing.dataclass_transform",
        "warnings.deprecated",
        "enum.unique",
        "enum.verify",
        "deprecated.deprecated",
        "deprecation.deprecated",
        "functools.total_ordering",
        "zope.implementer",
        "atexit.register",
    ]
)
_TRANSPARENT = frozenset(
    [
        "functools.lru_cache",
        "functools.cache",
        "pydantic.validate_call",
        "torch.no_grad",
        "torch.inference_mode",
        "torch.enable_grad",
        "typeguard.typechecked",
        "beartype.beartype",
        "tenacity.retry",
        "backoff.on_exception",
    ]
)
_CONTEXTS = {"contextlib.contextmanager": "context", "contextlib.asynccontextmanager": "async-context"}


class Decoration(NamedTuple):
    """What all the decorators of a function add up to."""

    kind: FunctionKind
    obscured_by: str = ""
    """A decorator that may change the signature or the result."""
    context: str = ""
    """`context` or `async-context`, where it makes a context manager of a generator."""


@query
def decoration(project: Project, function: PyFunction) -> Decoration:
    name = function.facts.name
    kind: FunctionKind = "method" if function.owner else "function"
    obscured_by = context = ""
    for decorator in function.facts.decorators:
        symbol = global_symbol(project, function.module, decorator.callee)
        known = library_name(symbol)
        if known in _KINDS:
            kind = _KINDS[known] if kind != "property" else kind
        elif known in _CONTEXTS:
            context = _CONTEXTS[known]
        elif decorator.callee.lower().endswith(("property", ".setter", ".getter")):
            kind = "property"
            obscured_by = obscured_by if decorator.callee.endswith("cached_property") else decorator.callee
        elif known not in _MARKERS and known not in _TRANSPARENT and not _preserves(symbol, decorator, wraps=True):
            obscured_by = decorator.callee
    is_given_class = function.owner and name in ("__new__", "__init_subclass__", "__class_getitem__")
    return Decoration("classmethod" if is_given_class else kind, obscured_by, context)


def decorator_name(project: Project, module: PyModule, decorator: Call) -> str:
    """The decorator's `library_name`, such as `dataclasses.dataclass`, however it was imported."""
    return library_name(global_symbol(project, module, decorator.callee))


def leaves_class_alone(project: Project, cls: PyClass, decorator: Call) -> bool:
    symbol = global_symbol(project, cls.module, decorator.callee)
    return library_name(symbol) in _MARKERS or _preserves(symbol, decorator, wraps=False)


def applied_function(symbol: Symbol, decorator: Call) -> Function | None:
    """The function that is handed the decorated object: the decorator itself, or the one that its call returns."""
    if not isinstance(symbol, PyFunction) or symbol.facts.decorators or symbol.owner:
        return None
    if not decorator.has_brackets:
        return symbol.facts
    returned = [
        each for each in symbol.facts.inner if isinstance(each, Function) and each.name in symbol.facts.returned
    ]
    # `return decorate(function) if function else decorate` serves for use with and without brackets.
    return (
        returned[0] if len(returned) == 1 and len({n.removesuffix("()") for n in symbol.facts.returned}) == 1 else None
    )


def _preserves(symbol: Symbol, decorator: Call, *, wraps: bool) -> bool:
    """Whether the decorator returns its argument, or else a wrapper that passes on exactly what it is given."""
    function = applied_function(symbol, decorator)
    if function is None or not function.parameters or not function.returned:
        return False
    target = function.parameters[0].name
    harmless = [f"{target}.__doc__", f"{target}.__module__"]
    for change in function.changes:
        is_relevant = change.startswith(f"{target}.__") or change == f"{target}.*"
        if change == target or (not wraps and is_relevant and change not in harmless and "deprecat" not in change):
            return False
    wrappers = {each.name: each for each in function.inner if isinstance(each, Function)} if wraps else {}
    return all(
        name == target or (name in wrappers and _passes_everything(wrappers[name], target))
        for name in function.returned
    )


def _passes_everything(wrapper: Function, target: str) -> bool:
    kinds = [parameter.kind for parameter in wrapper.parameters]
    leading = 0 if kinds[:1] == ["var-positional"] else 1
    use = wrapper.kwargs
    if kinds[leading:] != ["var-positional", "var-keyword"] or use is None or use.keys or use.escapes:
        return False
    if leading and wrapper.parameters[0].name not in ("self", "cls"):
        return False
    if any(not each.callee.endswith("wraps") for each in wrapper.decorators) or wrapper.is_generator:
        return False
    star = wrapper.parameters[leading].name
    gives_result = all(each.isidentifier() or each.removeprefix("await ") == f"{target}()" for each in wrapper.returned)
    is_exact = all(forward == (target, leading, (), star) for forward in use.forwards)
    return bool(use.forwards) and is_exact and gives_result and star not in wrapper.changes
