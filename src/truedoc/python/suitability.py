"""Whether a definition could stand where a page has a name that is missing."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found, Missing
from truedoc.python.binding import Arguments
from truedoc.python.calls import check_call
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.inference import member, resolve_in, value_of
from truedoc.python.symbols import Builtin, External, Instance, PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.spelling import style_of, words_of
from truedoc.text.suggest import Fit, Suggestion, suggest

Kind = Literal["module", "class", "function", "value"]

CALLABLE: tuple[Kind, ...] = ("class", "function")
_KINDS_BY_LABEL: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("mod", "module"), ("module",)),
    **dict.fromkeys(("class", "exc", "exception"), ("class",)),
    **dict.fromkeys(("func", "function", "meth", "method", "classmethod", "staticmethod", "decorator"), CALLABLE),
    **dict.fromkeys(("attr", "attribute", "property", "data", "const"), ("value", "class")),
}


class Usage(NamedTuple):
    """What its place on the page says of a missing name."""

    kinds: tuple[Kind, ...] = ()
    """What it may be. Empty where the page doesn't say."""
    call: Arguments | None = None
    onward: tuple[str, ...] = ()
    """The dotted names that are taken from it."""
    beside: frozenset[str] = frozenset()
    """The names that are listed with it, and so can't be what it stands for."""
    is_read: bool = False
    """Code takes its value without calling it."""
    is_operand: bool = False
    """Code indexes it, loops over it or reckons with it, as it can't with a function."""


def kinds_labelled(label: str) -> tuple[Kind, ...]:
    """What a role or a directive is for, given as `py:meth` or `class`. Empty for one that takes anything."""
    return _KINDS_BY_LABEL.get(label.rpartition(":")[2], ())


def usage_before(rest: str, whole: Usage) -> Usage:
    """The usage of a leading part of a dotted name. `rest` follows that part, and `whole` is the usage of it all."""
    return Usage(onward=(rest,)) if rest else whole


def kind_of(project: Project, symbol: Symbol) -> Kind | None:
    """An alias has the kind of what it stands for. None where that isn't known."""
    value = value_of(project, symbol)
    if isinstance(value, PyModule):
        return "module"
    if isinstance(value, PyClass):
        return "class"
    if isinstance(symbol, PyFunction) and _is_property(symbol):
        return "value"
    if isinstance(value, PyFunction):
        return "function"
    if isinstance(value, Instance):
        return None if isinstance(member(project, value, "__call__"), Found) else "value"
    if isinstance(value, Builtin):
        return None if "__call__" in dir(value.cls) or value.cls is type(None) else "value"
    return "value" if isinstance(symbol, PyVariable) and symbol.facts.name.isupper() else None


def suggest_member(project: Project, owner: Symbol | None, missing: Missing, usage: Usage) -> Suggestion | None:
    """The member of a module or class that was meant. `owner` is None where only the members' names are known."""
    return suggest(
        missing.name, missing.candidates, fit=lambda name: fit_of_member(project, owner, missing.name, name, usage)
    )


def fit_of_member(project: Project, owner: Symbol | None, written: str, name: str, usage: Usage) -> Fit:
    """How well the owner's member `name` could stand for `written`. A slip is forgiven more than another name is."""
    kin = kinship(written, name)
    is_slip = kin >= Kinship.SLIP
    if name.startswith("_") and not written.startswith("_"):
        return Fit.WRONG
    # Special methods all look alike, and a name in another style is another kind of thing.
    if not is_slip and (name.startswith("__") or style_of(name) != style_of(written)):
        return Fit.WRONG
    if name in usage.beside:
        return Fit.POOR if is_slip else Fit.WRONG
    answer = member(project, owner, name) if owner else None
    if not isinstance(answer, Found):
        return Fit.GOOD
    symbol = answer.value
    if is_other_kind(project, written, symbol, usage):
        return Fit.WRONG
    if is_slip:
        is_restyled = kin is Kinship.SLIP and (style_of(name) == "class") != (style_of(written) == "class")
        return Fit.POOR if is_restyled else _fit_of_slip(project, symbol, usage)
    if isinstance(symbol, External):
        return Fit.WRONG  # The module only imports it for its own use.
    fit = fit_of(project, symbol, usage)
    does_something_else = kin is Kinship.REWORDED and _has_other_verb(written, name)
    if kind_of(project, symbol) == "function" and (usage.is_read or does_something_else):
        return min(fit, Fit.POOR)
    return fit


def _fit_of_slip(project: Project, symbol: Symbol, usage: Usage) -> Fit:
    """How well a member suits a use where the name is only mistyped. That is never ruled out altogether."""
    if isinstance(symbol, External) or (usage.is_operand and _is_plain_function(symbol)):
        return Fit.POOR
    # The name is worth mending even where the arguments are wrong too, or what is taken from it is mistyped too.
    if usage.call:
        usage = usage._replace(kinds=CALLABLE, call=None)
    onward = tuple(each for each in usage.onward if not _is_mistyped_in(project, symbol, each))
    return max(fit_of(project, symbol, usage._replace(onward=onward)), Fit.POOR)


def is_other_kind(project: Project, written: str, symbol: Symbol, usage: Usage) -> bool:
    """Whether the symbol is a module where the page needs something else, or the reverse."""
    kind = kind_of(project, symbol)
    if kind != "module":
        return kind is not None and usage.kinds == ("module",)
    if usage.onward:
        return False
    return usage.call is not None or "module" not in (usage.kinds or ("module",)) or style_of(written) == "class"


def fit_of(project: Project, symbol: Symbol, usage: Usage) -> Fit:
    """How well a definition suits a use, whatever its name."""
    kind = kind_of(project, symbol)
    kinds = CALLABLE if usage.call else usage.kinds
    if kind and kinds and kind not in kinds:
        return Fit.WRONG
    if any(isinstance(resolve_in(project, symbol, each), Missing) for each in usage.onward):
        return Fit.WRONG
    if usage.call and not takes(project, symbol, usage.call):
        return Fit.POOR
    return Fit.POOR if mark_of_whole(deprecations(project, symbol)) else Fit.GOOD


def takes(project: Project, callee: Symbol, arguments: Arguments) -> bool:
    """Whether nothing shows that it refuses the arguments."""
    answer = check_call(project, callee, arguments)
    return not isinstance(answer, Found) or not answer.value.mismatches


def _is_mistyped_in(project: Project, owner: Symbol, dotted: str) -> bool:
    answer = resolve_in(project, owner, dotted)
    return isinstance(answer, Missing) and answer.slip() is not None


def _is_plain_function(symbol: Symbol) -> bool:
    """Whether it is a function with no decorator, which might have made a value of it."""
    return isinstance(symbol, PyFunction) and not symbol.facts.decorators


def _is_property(function: PyFunction) -> bool:
    return any(each.callee.endswith("property") for each in function.facts.decorators)


def _has_other_verb(written: str, name: str) -> bool:
    """Whether a function's first word, which says what it does, is another: `reset_till_total` for `till_total`."""
    old, new = words_of(written)[:1], words_of(name)[:1]
    return old != new and "get" not in (*old, *new) and kinship("".join(old), "".join(new)) < Kinship.SLIP
