"""The verdict on an import or attribute."""

from __future__ import annotations

import ast
from dataclasses import replace

from truedoc.context.stand_ins import is_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.additions import why_added
from truedoc.examples.circumstances import in_setting
from truedoc.examples.guesses import Guess, bare_reason, with_guess
from truedoc.examples.suppliers import clumps, why_supplied
from truedoc.examples.unspelled import Suspect
from truedoc.examples.uses import NameUse
from truedoc.examples.ways import unless_a_namesake_accepts
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.history.removals import removal
from truedoc.python.attributes import class_names
from truedoc.python.class_helpers import why_a_helper_adds
from truedoc.python.inference import call_result, member
from truedoc.python.modules import is_installed
from truedoc.python.other_definitions import Definition, top_definition
from truedoc.python.symbols import Builtin, Instance, Opaque, PyClass, PyFunction, PyModule, full_name
from truedoc.queries.project import Project
from truedoc.rules.example._name_advice import advise, without_other_kinds
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.suggest import nearest_member
from truedoc.vocabulary.lookups import names_starting, occurs, occurs_in_compiled, occurs_in_core

_PLACEHOLDER_AFTER = regex(r"<[A-Za-z][\w-]{0,40}>")


def held(guess: Guess | None, place: Location | None) -> Verified:
    """A claim that holds, counted for others that rest on the same guess. It has no place unless it is of a package."""
    cause = guess.cause if guess and guess.cause else None
    return Verified.at(place, cause) if place else Verified(cause=cause)


def grounds_of_miss(project: Project, missing: Missing, guess: Guess | None) -> Grounds:
    """The grounds of a miss in what the guess takes the owner to be.

    A name that the source does spell is no slip there: it more likely belongs to another owner.
    """
    grounds = missing.grounds()
    if guess and grounds.witnesses and occurs_in_core(project, missing.name):
        grounds = grounds._replace(witnesses=())
    if bare_reason(guess) or missing.open_to:
        grounds = grounds.witnessed("history", _removal(project, missing))
    return with_guess(grounds, guess)


def is_behind_stub(project: Project, definition: Location | None, name: str) -> bool:
    """Whether a stub may have fallen behind the extension module that it describes."""
    return definition is not None and definition.path.endswith(".pyi") and occurs_in_compiled(project, name)


def verdict(
    project: Project, document: Document, use: NameUse, *exceptions: str, case: Suspect | None = None
) -> Outcome:
    """The outcome for an import or attribute.

    `exceptions` are those that the use would raise if it is wrong, and `case` is what else speaks against it.
    """
    match use.answer:
        case Found() if use.doubt:
            return Unverified(use.location, use.doubt)
        case Found(symbol):
            is_no_claim = isinstance(use.owner, Builtin) or (use.owner is None and isinstance(symbol, Opaque))
            return held(use.guess, None if is_no_claim else use.location)
        case Unknown(reason):
            return Unverified(use.location, reason)
    missing = use.answer
    name = missing.name or use.name
    if is_behind_stub(project, missing.where, name):
        return Unverified(use.location, f"the stub lacks `{name}`, but the compiled source has it")
    missing = without_other_kinds(project, document, use, missing)
    near = (case and case.near) or nearest_member(name, missing.candidates)
    missing = replace(missing, open_to=missing.open_to or _why_open(project, document, use, name))
    grounds = grounds_of_miss(project, missing, use.guess)
    if case:
        grounds = grounds._replace(witnesses=(*grounds.witnesses, *case.witnesses))
    elif use.doubt:
        # A name such as `model` or `data` is so often something else that a miss alone doesn't even look wrong.
        is_conventional = use.guess is not None and use.guess.basis != "page"
        grounds = grounds.witnessed("source", None if is_conventional else _renaming(project, use, near))
        # A page's own classes are so often shown in part that no witness but a slip could tell.
        is_on_page_class = use.kind == "attribute" and use.owner is None
        if (is_on_page_class or is_conventional) and not grounds.witnesses:
            return Unverified(use.location, use.doubt)
    grounds = grounds.doubted("context", _why_a_sketched_import(use) or _why_added(project, document, use))
    grounds = grounds.doubted("context", _why_a_prefix(project, use))
    grounds = _with_other_owners(project, document, use, grounds)
    problem = _problem(project, document, use, missing, near if case or use.doubt else None)
    return problem._replace(grounds=in_setting(project, document, grounds, use.setting, *exceptions))


def _with_other_owners(project: Project, document: Document, use: NameUse, grounds: Grounds) -> Grounds:
    """The grounds, lowered where the owner's class may be a namesake that has the attribute."""

    def accepts(namesake: Definition) -> bool:
        return isinstance(namesake, PyClass) and isinstance(member(project, Instance(namesake), use.name), Found)

    cls = top_definition(use.owner) if isinstance(use.owner, (Instance, PyClass)) else None
    return unless_a_namesake_accepts(
        project, document, grounds, cls, setting=use.setting, guess=use.guess, accepts=accepts
    )


def _why_a_prefix(project: Project, use: NameUse) -> str | None:
    """Why a name may only start several: `shop.price_<currency>`, or `shop.price_(currency)` in a sentence."""
    if _PLACEHOLDER_AFTER.match(use.text.source.text, use.text.end):
        return f"a placeholder completes `{use.name}`"
    is_open_ended = use.setting.is_inline and use.name.endswith("_") and not use.name.endswith("__")
    if is_open_ended and sum(each != use.name for each in names_starting(project, use.name)) > 1:
        return f"`{use.name}` may stand for the names that start with it"
    return None


def _why_open(project: Project, document: Document, use: NameUse, name: str) -> str | None:
    if use.kind == "module":
        return why_supplied(project, document, f"{use.name}.".partition(f".{name}.")[0], name)
    if use.owner is None:
        return None
    if isinstance(use.owner, PyFunction) and not _is_meant_for_another(project, use.owner, name):
        return "a function gets attributes from whatever wraps, mocks or registers it"
    if isinstance(use.owner, Instance) and _is_blank(project, use.owner.cls):
        return f"`{use.owner.cls.qualname}` defines nothing, so it may be there to hold any attribute"
    cls = use.owner.cls if isinstance(use.owner, Instance) else use.owner
    if isinstance(cls, PyClass) and (reason := why_a_helper_adds(project, cls, name)):
        return reason
    supplied = why_supplied(project, document, use.owner.name, name) if isinstance(use.owner, PyModule) else None
    return supplied or clumps(project, document).get(use.owner)


def _is_meant_for_another(project: Project, function: PyFunction, name: str) -> bool:
    """Whether the attribute is one of what the function gives, of its module, or of any list, dict or string."""
    owners = (call_result(project, function), function.owner or function.module)
    if any(isinstance(member(project, each, name), Found) for each in owners):
        return True
    return any(hasattr(each, name) for each in (list, dict, str))


def _is_blank(project: Project, cls: PyClass) -> bool:
    return all(name.startswith("_") for name in class_names(project, cls))


def _why_added(project: Project, document: Document, use: NameUse) -> str | None:
    owner = use.owner.cls if isinstance(use.owner, Instance) else use.owner
    if not isinstance(owner, (PyModule, PyClass)):
        return None
    cls = owner.facts.name if isinstance(owner, PyClass) else None
    return why_added(project, document, use.setting.snippet, use.name, cls)


def _why_a_sketched_import(use: NameUse) -> str | None:
    """One stand-in makes a sketch of the whole import: `from shop.tills.brand import MyTill`."""
    statement = use.setting.statement
    if use.kind == "module":
        names = [alias.name for alias in statement.names] if isinstance(statement, ast.ImportFrom) else []
        parts = [*use.name.split("."), *names]
    elif use.kind == "import" and isinstance(statement, ast.ImportFrom):
        parts = [alias.name for alias in statement.names]
    else:
        return None
    # What leads up to the miss is real, whatever it is called.
    real = use.name.partition(f".{use.answer.name}")[0].split(".") if isinstance(use.answer, Missing) else []
    stand_in = next((part for part in parts if part not in real and is_stand_in(part)), None)
    return stand_in and f"`{stand_in}` in the same import reads as a stand-in for the reader's own"


def _renaming(project: Project, use: NameUse, near: str | None) -> str | None:
    """The evidence that a name resembles one of an object's, is distinctive, and yet is nowhere in the source."""
    is_own_object = isinstance(use.owner, Instance) and not is_installed(use.owner.cls.module)
    if near and is_own_object and "_" in use.name.strip("_") and not occurs(project, use.name):
        return f"it resembles `{near}`, and the source spells it nowhere"
    return None


def _removal(project: Project, missing: Missing) -> str | None:
    """The evidence that the very file which lacks the name used to define it."""
    if missing.where is None or not missing.where.path.endswith(".py") or occurs(project, missing.name):
        return None
    gone = removal(project, missing.name)
    return f"it was removed {gone.when}" if gone and gone.path == missing.where.path else None


def _problem(project: Project, document: Document, use: NameUse, missing: Missing, resembled: str | None) -> Problem:
    name = missing.name or use.name
    start = f".{use.name}.".find(f".{name}.")
    location = use.text[start : start + len(name)].location() if start >= 0 else use.location
    owner = full_name(use.owner) if use.owner else ""
    message = f"`{owner}` has no `{name}` to import" if use.kind == "import" else missing.evidence
    related = [Related(missing.where, "defined here")] if missing.where else []
    advice = advise(project, document, use, missing, location, resembled)
    subject = f"{owner}.{use.name}".lstrip(".")
    return Problem(location, message, subject, advice.help, (*related, *advice.related), advice.fix)
