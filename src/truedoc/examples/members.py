"""Follows the attributes that an example reads."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.examples.guesses import Guess, bare_reason, weaker
from truedoc.examples.names import Names
from truedoc.examples.page_classes import page_member
from truedoc.examples.uses import NameUse
from truedoc.examples.values import (
    UNKNOWN,
    PageClass,
    PageInstance,
    Super,
    Typed,
    Value,
    as_symbol,
)
from truedoc.examples.variables import instance_in_the_docs, makers_of
from truedoc.python.inference import member, value_of
from truedoc.python.instances import instance_named_like
from truedoc.python.symbols import (
    UNTYPED,
    External,
    Instance,
    Opaque,
    PyClass,
    PyModule,
)
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.text.spelling import is_typo, stem, words_of

_ON_THE_PAGE = Opaque("the page defines it")


def follow_attribute(state: Names, node: ast.Attribute, typed: Typed) -> Typed:
    """Records the use of an attribute, and gives its value. `typed` is what its owner has just been found to be."""
    (owner, guess), name = typed, node.attr
    if _has_unbound_owner(state, node):
        state.uses.unbound[-1] = state.uses.unbound[-1]._replace(fitting=state.unread_with(name))
    if PLACEHOLDER in name:
        return UNKNOWN
    answer, meant = _member(state, owner, name), None
    if isinstance(answer, Missing) and isinstance(owner, PyModule) and isinstance(node.value, ast.Name):
        owner, guess = _module_or_variable(state, node.value.id, owner, guess, name)
        answer = _member(state, owner, name)
        meant = _variable_meant(state, node.value.id, name) if isinstance(answer, Missing) else None
        if meant and guess:
            guess = Guess(guess.reason, f"the example's own `{meant}` has `{name}`")
            # The mistake is in the name, not a forgotten import.
            if _has_unbound_owner(state, node):
                state.uses.unbound.pop()
    if isinstance(answer, Missing) and isinstance(owner, PageInstance) and not owner.is_exact:
        guess = weaker(guess, Guess(f"the page may show only a part of `{owner.cls.node.name}`"))
    if isinstance(answer, Found) and guess and guess.basis == "convention" and len(words_of(name)) > 1:
        # An object of another kind would hardly have so distinctive a member too.
        guess = guess._replace(support=guess.support or f"it has `{name}`")
    symbol = as_symbol(owner)
    is_patched = name in state.inventory.patched
    # A page that defines a method may be showing how to add it, or a subclass that has it.
    is_added = name in state.inventory.own_attributes or name in state.inventory.definitions
    if isinstance(answer, Missing) and (is_patched or (is_added and _page_may_extend(owner, guess))):
        answer = Unknown(f"the page itself sets, defines or tests for `{name}`")
    shown = Found(as_symbol(answer.value) or _ON_THE_PAGE) if isinstance(answer, Found) else answer
    is_ours = isinstance(owner, Opaque) and not (is_patched or is_added) and state.starts_in_project(node)
    if not isinstance(owner, External) and (is_ours or not _is_a_mention(state, owner)):
        use = NameUse(
            "attribute",
            name,
            state.text(node),
            shown,
            owner=symbol,
            setting=state.setting,
            guess=guess,
            is_via_project=is_ours,
            node=node,
            holder=owner,
            meant_owner=meant,
        )
        state.uses.names.append(use)
    if isinstance(owner, External):
        return Typed(External(f"{owner.name}.{name}"))
    if not isinstance(answer, Found) or is_patched:
        return Typed(owner) if isinstance(owner, Opaque) else UNKNOWN
    found = as_symbol(answer.value)
    if symbol is None and found and name in state.inventory.own_attributes and not isinstance(found, Instance):
        return UNKNOWN
    return Typed(value_of(state.project, found) if found else answer.value, guess)


def _has_unbound_owner(state: Names, node: ast.Attribute) -> bool:
    """Whether the name that it is read from has just been recorded as unbound."""
    return bool(state.uses.unbound) and state.uses.unbound[-1].node is node.value


def _module_or_variable(state: Names, name: str, module: PyModule, guess: Guess | None, lacked: str) -> Typed:
    """What `name` is, given that the module of that name lacks the attribute `lacked`: the module, or a variable."""
    if state.is_bound_here(name) or lacked[:1].isupper():
        return Typed(module, guess)
    variable = Guess(f"`{name}` may be a variable that is named like the module")
    if instance := instance_in_the_docs(state.project, module, name, lacked):
        return Typed(instance, variable)
    is_implied = name not in state.inventory.globals
    if is_implied and (makers_of(state.project, name) or instance_named_like(state.project, module, lacked)):
        return Typed(module, variable)
    return Typed(module, guess)


def _variable_meant(state: Names, written: str, attribute: str) -> str | None:
    """A variable of the same block whose name is much like the module's, and which has the attribute."""
    for scope in state.scope.chain():
        for name, binding in scope.names.items():
            is_at_hand = binding.snippet is state.setting.snippet and isinstance(binding.typed.value, Instance)
            is_alike = is_at_hand and (is_typo(written, name) or stem(written) == stem(name))
            if is_alike and isinstance(_member(state, binding.typed.value, attribute), Found):
                return name
    return None


def _member(state: Names, owner: Value, name: str) -> Lookup[Value]:
    if isinstance(owner, (PageClass, PageInstance, Super)):
        return page_member(state.project, owner, name)
    symbol = as_symbol(owner)
    return member(state.project, symbol, name) if symbol else Unknown(UNTYPED.reason)


def _is_a_mention(state: Names, owner: Value) -> bool:
    """Whether inline code makes no claim about an attribute.

    In a sentence, `shop.Cart.total()` is a reference to a name, and `thing.total()` says nothing.
    """
    if not state.setting.is_inline:
        return False
    code = state.setting.snippet.code.text
    is_bare = code.count("(") == 1 and code.rstrip().endswith("()")
    return isinstance(owner, Opaque) or (is_bare and isinstance(owner, (PyModule, PyClass)))


def _page_may_extend(owner: Value, guess: Guess | None) -> bool:
    """Whether a member that the page defines somewhere may belong to this owner."""
    if isinstance(owner, Super) and not any(isinstance(each, PageClass) for each in owner.cls.bases):
        return False
    return as_symbol(owner) is None or bool(bare_reason(guess)) or (isinstance(owner, Instance) and not owner.is_exact)
