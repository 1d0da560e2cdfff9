"""Judges an attribute that the source spells nowhere, where its owner is a guess or may have more than we can see.

The members of other libraries and of the reader's own objects are spelled nowhere either. What tells a wrong name from
those is that the docs' other attributes on the owner are the project's own, and that it is near one of the owner's.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.examples.conventions import foreign_origins
from truedoc.examples.guesses import Guess
from truedoc.examples.hooks import whole_instantiation
from truedoc.examples.inventory import first_name
from truedoc.examples.likely_owners import Owner, is_in_family, likely_owner, member_names
from truedoc.examples.page import example_uses
from truedoc.examples.page_classes import page_member
from truedoc.examples.page_scan import origins_of
from truedoc.examples.uses import CallUse, NameUse
from truedoc.examples.values import PageInstance, as_symbol
from truedoc.findings.grounds import Witness
from truedoc.history.removals import removal
from truedoc.python.binding import Arguments
from truedoc.python.calls import check_call
from truedoc.python.inference import member, value_of
from truedoc.python.outsiders import may_serve_others_names, shapes_itself, source_files
from truedoc.python.survey import subclasses
from truedoc.python.symbols import Instance, PyClass, PyFunction, PyModule, Symbol, full_name
from truedoc.queries.project import Project, query
from truedoc.text import Location
from truedoc.text.plurals import counted
from truedoc.text.spelling import differs_in_number, is_renaming, is_typo, words_of
from truedoc.text.suggest import nearest_renaming
from truedoc.vocabulary.lookups import occurs

_SHORTEST_NAME = 3
_FEWEST_PEERS_OF_A_SHARED_OWNER = 2
_SEVERAL_PEERS = 3
_PEERS_THAT_SUFFICE = 4
"""So many make up for the lack of a near member, in a class that is all the project's own."""


class Suspect(NamedTuple):
    """An attribute that is probably wrong, with the evidence."""

    use: NameUse
    """With the miss as its answer, and the owner and guess that it rests on."""
    near: str | None
    witnesses: tuple[Witness, ...]


def suspect(project: Project, document: Document, use: NameUse) -> Suspect | None:
    """The evidence that an attribute which wasn't found is wrong. None where there is too little to tell."""
    if private := _made_private(project, document, use):
        return private
    if len(use.name) < _SHORTEST_NAME or occurs(project, use.name) or _is_accounted_for(project, document, use):
        return None
    if inherited := _lacked_by_a_whole_class(project, document, use):
        return inherited
    foreign = foreign_origins(project, document, first_name(use.node)) if use.node and use.is_untyped else []
    # What the page imports may be the reader's own object of the project's class, as in `from myshop import till`.
    owner = likely_owner(project, document, use) if all(each.kind == "import" for each in foreign) else None
    if owner is None or is_in_family(project, owner.symbol, use.name):
        return None
    missed = _as_missed(project, use, owner)
    near = _near_member(project, document, use, owner.symbol)
    is_slip = near is not None and is_typo(use.name, near)
    if not is_slip and _may_be_generated(project, missed, owner.symbol):
        return None
    if foreign and not (is_slip and owner.held):
        return None
    witnesses = []
    if _is_borne_out(project, missed, owner, near):
        if near:
            witnesses.append(Witness("slip", f"it resembles `{near}`, and the source spells it nowhere"))
        else:
            witnesses.append(Witness("source", "the source spells it nowhere"))
        if owner.peers:
            peers = counted(owner.peers, "other attribute")
            witnesses.append(Witness("peers", f"`{full_name(owner.symbol)}` has {peers} that the docs read from it"))
    elif owner.basis != "members" and len(owner.held) >= owner.lacked:
        gone = removal(project, use.name)
        if gone and gone.path in source_files(project, owner.symbol):
            witnesses.append(Witness("history", f"it was removed {gone.when}"))
    return Suspect(missed, near, tuple(witnesses)) if witnesses else None


def _made_private(project: Project, document: Document, use: NameUse) -> Suspect | None:
    """The case where a class has the name only with an underscore, and nothing of its own could make it public."""
    if not isinstance(use.answer, Unknown) or not isinstance(use.holder, Instance) or use.doubt:
        return None
    cls, private = use.holder.cls, f"_{use.name}"
    if private not in member_names(project, cls) or may_serve_others_names(project, cls) or shapes_itself(project, cls):
        return None
    if is_in_family(project, cls, use.name) or _is_accounted_for(project, document, use):
        return None
    missed = _as_missed(project, use, Owner(cls, "type", frozenset(), 0))
    return Suspect(missed, None, (Witness("slip", f"the class has it only as the private `{private}`"),))


def _lacked_by_a_whole_class(project: Project, document: Document, use: NameUse) -> Suspect | None:
    """The case where a complete program's class calls `self.pay_order()`, and inherits only `pay`.

    Anything less complete, or less alike, may be a helper that the page leaves to the reader.
    """
    uses = example_uses(project, document)
    if not isinstance(use.holder, PageInstance) or not isinstance(use.answer, Missing) or uses.unbound:
        return None
    cls, shorter = use.holder.cls, use.name.rpartition("_")[0]
    if shorter in uses.inventory.definitions or shorter not in use.answer.candidates:
        return None
    missed = (each for each in uses.names if each.holder == use.holder and isinstance(each.answer, Missing))
    if any(each.name != use.name for each in missed):
        return None
    inherited = page_member(project, use.holder, shorter)
    if not isinstance(inherited, Found) or not isinstance(inherited.value, PyFunction):
        return None
    witness = Witness("slip", f"it resembles the inherited `{shorter}`, and the page goes on to instantiate the class")
    return Suspect(use, shorter, (witness,)) if whole_instantiation(project, document, cls) else None


def _may_be_generated(project: Project, use: NameUse, symbol: PyClass | PyModule) -> bool:
    """Whether an open owner's source may build the name from its start or end, as `f"pay_{kind}"` does `pay_cash`."""
    if not isinstance(use.answer, Missing) or not use.answer.open_to:
        return False
    cuts = [index for index, letter in enumerate(use.name) if letter == "_" and index]
    starts = [rf"""["']{re.escape(use.name[: cut + 1])}(?:\{{|%s|["'] ?\+)""" for cut in cuts]
    ends = [rf"""(?:\}}|%s|\+ ?["']){re.escape(use.name[cut:])}["']""" for cut in cuts]
    sources = filter(None, map(project.source, sorted(source_files(project, symbol))))
    return any(re.search(template, source.text) for source in sources for template in (*starts, *ends))


def _is_accounted_for(project: Project, document: Document, use: NameUse) -> bool:
    """Whether the docs themselves supply the name: they define it, set it, or register it by a string or a keyword."""
    name, inventory = use.name, example_uses(project, document).inventory
    if name in inventory.definitions or name in inventory.own_attributes or name in inventory.patched:
        return True
    if name.startswith("__") or any(mark in document.text.text for mark in (f'"{name}"', f"'{name}'", f"{name}=")):
        return True
    return any(origin.kind != "import" for origin, _ in origins_of(project, name))


def _as_missed(project: Project, use: NameUse, owner: Owner) -> NameUse:
    """The use with `Missing` as its answer, as if it had been looked up on this owner."""
    if isinstance(use.answer, Missing):
        return use
    symbol = owner.symbol
    seen = Instance(symbol) if isinstance(symbol, PyClass) else symbol
    answer = use.answer if owner.basis == "type" else member(project, symbol, use.name)
    namespace = Namespace(open_to=answer.reason if isinstance(answer, Unknown) else None, where=symbol.location)
    evidence = f"`{full_name(symbol)}` has no attribute `{use.name}`"
    missed = use._replace(answer=namespace.lacks(use.name, evidence, member_names(project, symbol)))
    if owner.basis == "type":
        return missed._replace(owner=use.owner or seen)
    support = f"the page makes it from `{full_name(symbol)}`" if owner.basis == "page" else None
    return missed._replace(owner=seen, guess=Guess("the type of its owner isn't evident", support))


def _near_member(project: Project, document: Document, use: NameUse, symbol: PyClass | PyModule) -> str | None:
    """The member that the name may be a misspelling or a renaming of.

    A renaming counts only if the member is callable just where the page calls it. One that takes the call's arguments
    comes first.
    """
    call = _calls_by_place(project, document).get(use.location)
    owner = Instance(symbol) if isinstance(symbol, PyClass) else symbol
    alike, fitting = [], []
    for name in member_names(project, symbol):
        if name.startswith("_") != use.name.startswith("_") or not is_renaming(use.name, name):
            continue
        answer = member(project, owner, name)
        is_callable = isinstance(answer, Found) and isinstance(value_of(project, answer.value), (PyFunction, PyClass))
        if is_typo(use.name, name):
            return name
        if is_callable == (call is not None):
            alike.append(name)
            if call and isinstance(answer, Found) and _may_take(project, answer.value, call):
                fitting.append(name)
    return nearest_renaming(use.name, fitting) or nearest_renaming(use.name, alike)


@query
def _calls_by_place(project: Project, document: Document) -> dict[Location, CallUse]:
    return {each.location: each for each in reversed(example_uses(project, document).calls)}


def _may_take(project: Project, callee: Symbol, call: CallUse) -> bool:
    """Whether it has a parameter for each argument of the call, which may be abridged."""
    keywords = tuple(each.key for each in call.arguments if isinstance(each.key, str))
    shape = Arguments(len(call.arguments) - len(keywords), keywords, has_star=True, has_double_star=True)
    answer = check_call(project, callee, shape)
    return isinstance(answer, Unknown) or not answer.value.mismatches


def _is_borne_out(project: Project, use: NameUse, owner: Owner, near: str | None) -> bool:
    """Whether the owner has enough of the docs' other attributes for a miss to count.

    The less certain the owner, and the less close the near member, the more of them it takes.
    """
    held, lacked = len(owner.held), owner.lacked
    is_closed = isinstance(use.answer, Missing) and not use.answer.open_to
    is_readers = use.holder is not None and as_symbol(use.holder) is None
    is_shared = is_readers or may_serve_others_names(project, owner.symbol)
    if owner.basis == "members":
        # Libraries of one trade share whole families of methods, such as `log_image` and `log_table`.
        unlike = [each for each in owner.held if words_of(each)[:1] != words_of(use.name)[:1]]
        return bool(near) and not lacked and (held if _is_close(use.name, near) else len(unlike)) >= _SEVERAL_PEERS
    if near is None:
        is_settled = owner.basis == "type" and not is_shared and not lacked and not _may_be_of_a_subclass(project, use)
        return is_settled and (held > 1 if is_closed else owner.peers >= _PEERS_THAT_SUFFICE)
    is_close = _is_close(use.name, near)
    if is_shared and is_typo(use.name, near):
        return held > lacked or (not lacked and not differs_in_number(use.name, near))
    if is_shared:
        # A class names its methods after those that it inherits: `to_ledger` beside pandas' `to_parquet`.
        return is_close and not lacked and held >= _FEWEST_PEERS_OF_A_SHARED_OWNER
    if not use.doubt:
        return True
    # Any object may have a `close` or a `name`, so one such peer says little.
    is_telling = owner.peers >= _SEVERAL_PEERS or any(len(words_of(each)) > 1 for each in owner.held)
    return (held > lacked and is_telling) or (is_close and (held > lacked or not lacked))


def _may_be_of_a_subclass(project: Project, use: NameUse) -> bool:
    """Whether the owner may be an instance of a subclass, or is a base class that stands in for the reader's own."""
    if isinstance(use.holder, PyClass):
        return subclasses(project, use.holder) != ()
    return isinstance(use.holder, Instance) and not use.holder.is_exact


def _is_close(name: str, near: str | None) -> bool:
    """Whether it is a slip or shares several words. One word, such as `get`, is shared with every library."""
    return near is not None and (is_typo(name, near) or len(set(words_of(name)) & set(words_of(near))) > 1)
