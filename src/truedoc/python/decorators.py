"""Which decorators leave a function or class as its definition says."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.python.facts.model import Call, Function
from truedoc.python.names import global_symbol
from truedoc.python.symbols import Instance, PyClass, PyFunction, PyModule, Symbol, library_name
from truedoc.python.wrappers import applied_function, passes_everything, what_is_kept
from truedoc.queries.project import Project, query

FunctionKind = Literal["function", "method", "classmethod", "staticmethod", "property"]
ContextKind = Literal["plain", "async"]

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
CONTEXT_DECORATORS: dict[str, ContextKind] = {
    "contextlib.contextmanager": "plain",
    "contextlib.asynccontextmanager": "async",
}


class Decoration(NamedTuple):
    """What all the decorators of a function add up to."""

    kind: FunctionKind
    obscured_by: str | None = None
    """A decorator that may change the signature or the result."""
    context: ContextKind | None = None
    """Set where a decorator makes a context manager of a generator."""
    hides_signature: bool = False
    """That decorator may change the parameters too, and not only the result."""

    def is_bound(self, function: PyFunction) -> bool:
        """Whether Python fills the first parameter of the function, as it was taken from its receiver."""
        return self.kind == "classmethod" or (self.kind == "method" and isinstance(function.receiver, Instance))


@query
def decoration(project: Project, function: PyFunction) -> Decoration:
    name = function.facts.name
    kind: FunctionKind = "method" if function.owner else "function"
    obscured_by: str | None = None
    context: ContextKind | None = None
    hides_signature = False
    for decorator in function.facts.decorators:
        symbol = global_symbol(project, function.module, decorator.callee)
        known = library_name(symbol)
        if known in _KINDS:
            if kind != "property":
                kind = _KINDS[known]
        elif known in CONTEXT_DECORATORS:
            context = CONTEXT_DECORATORS[known]
        elif decorator.callee.lower().endswith(("property", ".setter", ".getter")):
            kind = "property"
            if not decorator.callee.endswith("cached_property"):
                obscured_by, hides_signature = decorator.callee, True
        elif known not in _MARKERS and known not in _TRANSPARENT and not _preserves(symbol, decorator, wraps=True):
            kept = what_is_kept(symbol, decorator)
            if kept is None or (kept == "signature" and not hides_signature):
                obscured_by = decorator.callee
            hides_signature |= kept is None
    is_given_class = function.owner and name in ("__new__", "__init_subclass__", "__class_getitem__")
    return Decoration("classmethod" if is_given_class else kind, obscured_by, context, hides_signature)


def decorator_name(project: Project, module: PyModule, decorator: Call) -> str:
    """The decorator's `library_name`, such as `dataclasses.dataclass`, however it was imported."""
    return library_name(global_symbol(project, module, decorator.callee))


def leaves_class_alone(project: Project, cls: PyClass, decorator: Call) -> bool:
    """Whether the decorator gives the class back with the attributes and the constructor that it had."""
    symbol = global_symbol(project, cls.module, decorator.callee)
    return library_name(symbol) in _MARKERS or _preserves(symbol, decorator, wraps=False)


def _preserves(symbol: Symbol, decorator: Call, *, wraps: bool) -> bool:
    """Whether the decorator returns its argument or, with `wraps`, a wrapper that passes on all that it is given."""
    function = applied_function(symbol, decorator)
    if function is None or not function.parameters or not function.returned:
        return False
    target = function.parameters[0].name
    if target in function.changes or (not wraps and any(_alters_class(each, target) for each in function.changes)):
        return False
    wrappers = {each.name: each for each in function.inner if isinstance(each, Function)} if wraps else {}
    return all(
        name == target or (name in wrappers and passes_everything(wrappers[name], target)) for name in function.returned
    )


def _alters_class(change: str, cls: str) -> bool:
    """Whether an entry of `Function.changes` may set a special attribute of the class, other than a mere label."""
    is_special = change.startswith(f"{cls}.__") or change == f"{cls}.*"
    is_label = change in (f"{cls}.__doc__", f"{cls}.__module__") or "deprecat" in change
    return is_special and not is_label
