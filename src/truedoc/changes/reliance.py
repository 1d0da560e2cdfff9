"""Whether users can have come to rely on something that the docs made public.

Documenting a class makes much of it public that only the project itself ever uses. A change to such a thing is still
listed, but as `possible`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.changes.members import is_exposed_state
from truedoc.changes.model import Change
from truedoc.changes.pages import pages_with
from truedoc.changes.parameters import MANY_PARAMETERS
from truedoc.context.lexicon.audiences import EXPERIMENTAL_DECORATOR, INVITES_SUBCLASSES, SAYS_EXPERIMENTAL
from truedoc.evidence.lookup import Found
from truedoc.history.releases import is_newer_than_release, is_parameter_newer_than_release
from truedoc.python.inference import member, resolve
from truedoc.python.marks import docstring_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name
from truedoc.queries.project import Project
from truedoc.references.rendered import rendered_objects
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound
from truedoc.vocabulary.lookups import matches_in_core

_PYTHON_SUBJECT = regex(r"(?P<name>[\w.]+)(?:\(\**(?P<parameter>\w+)\)| (?P<defaulted>\w+) default)?")
_CALLED_BY_A_FRAMEWORK = regex(r"(?:validator|serializer|validates)$")
_OPENING = 400
"""How much of a docstring may label the whole."""


def why_not_relied_on(base: Project, change: Change) -> str | None:
    """A clause that says why no user is likely to notice the change."""
    return next(_reasons(base, change), None)


def _reasons(base: Project, change: Change) -> Iterator[str]:
    subject = _PYTHON_SUBJECT.fullmatch(change.subject)
    answer = resolve(base, subject["name"]) if subject and "." in subject["name"] else None
    if subject and isinstance(answer, Found):
        yield from _of_python(base, answer.value, subject["parameter"] or subject["defaulted"])
    elif change.kind != "notable" and change.words:
        place = change.cause if isinstance(change.cause, Location) else change.location
        if is_newer_than_release(base, place.path, change.words[0]):
            yield "no release has had it"


def _of_python(base: Project, symbol: Symbol, parameter: str | None) -> Iterator[str]:
    if not isinstance(symbol, (PyModule, PyClass, PyFunction, PyVariable)):
        return
    if any(_is_experimental(base, each) for each in _with_holders(symbol)):
        yield "it is marked as experimental"
    if isinstance(symbol, PyFunction) and symbol.owner and _is_a_helper(base, symbol):
        yield "no page names it, and it is the project's own code that calls it"
    if isinstance(symbol, PyVariable) and _is_a_logger(symbol) and not _is_named_in_reference(base, symbol):
        yield "it is only the module's logger"
    if isinstance(symbol, PyVariable) and _is_inner_state(base, symbol):
        yield "it has no docstring, and no page reads it"
    if isinstance(symbol, (PyClass, PyFunction)) and parameter and _is_an_untold_option(base, symbol, parameter):
        yield "it is one of many options, and neither a page nor the docstring names it"
    if isinstance(symbol, PyClass) and parameter and _is_only_received(base, symbol, parameter):
        yield "no page makes one, and it is the project's own code that does"
    if not isinstance(symbol, PyModule) and _is_unreleased(base, symbol, parameter):
        yield "no release has had it"


def _with_holders(symbol: PyModule | PyClass | PyFunction | PyVariable) -> list[Symbol]:
    """The symbol, with the class and the module that hold it."""
    if isinstance(symbol, PyModule):
        return [symbol]
    owner = None if isinstance(symbol, PyClass) else symbol.owner
    return [symbol, *([owner] if owner else []), symbol.module]


def _is_experimental(base: Project, symbol: Symbol) -> bool:
    decorators = symbol.facts.decorators if isinstance(symbol, (PyClass, PyFunction)) else ()
    if any(EXPERIMENTAL_DECORATOR.search(each.callee) for each in decorators):
        return True
    if isinstance(symbol, PyModule) and "experimental" in symbol.name.split("."):
        return True
    return bool(SAYS_EXPERIMENTAL.search((docstring_of(base, symbol) or "")[:_OPENING]))


def _is_unreleased(base: Project, symbol: PyClass | PyFunction | PyVariable, parameter: str | None) -> bool:
    path = symbol.location.path
    if any(is_newer_than_release(base, path, word) for word in (*symbol.qualname.split("."), parameter) if word):
        return True
    return parameter is not None and is_parameter_newer_than_release(base, path, symbol.qualname, parameter)


def _is_a_logger(variable: PyVariable) -> bool:
    call = variable.facts.call
    return call is not None and call.arguments == ("__name__",) and call.callee.lower().endswith("logger")


def _is_named_in_reference(base: Project, symbol: Symbol) -> bool:
    return any(each.is_named for each in rendered_objects(base).get(full_name(symbol), ()))


def _is_a_helper(base: Project, method: PyFunction) -> bool:
    """Whether only its class made a method public, while the project or its framework is what calls it."""
    name = method.facts.name
    is_described = method.facts.docstring is not None and full_name(method) in rendered_objects(base)
    if name.endswith("__") or is_described or _is_named_in_reference(base, method):
        return False
    if method.owner and is_exposed_state(base, method.owner, method):
        return False
    word = re.escape(name)
    if _pages_match(base, name, rf"\b{word}\b" if is_compound(name) else rf"[.`]{word}\b|\b{word}\("):
        return False
    is_registered = any(_CALLED_BY_A_FRAMEWORK.search(each.callee) for each in method.facts.decorators)
    return is_registered or any(matches_in_core(base, name, rf"{word}(?<=\.{word})"))


def _is_inner_state(base: Project, variable: PyVariable) -> bool:
    """Whether it is an attribute that methods merely assign, and that a reference lists only along with all others."""
    name = variable.facts.name
    if variable.owner is None or name in variable.owner.facts.members or variable.facts.docstring:
        return False
    is_shown = _is_named_in_reference(base, variable) or _pages_match(base, name, rf"\.{re.escape(name)}\b")
    return not is_shown and full_name(variable) in rendered_objects(base)


def _is_an_untold_option(base: Project, callee: PyClass | PyFunction, parameter: str) -> bool:
    """Whether it is an optional parameter among many, of which users could learn only from the signature."""
    function = _function_of(base, callee)
    declared = [each for each in function.facts.parameters if each.name not in RECEIVERS] if function else []
    if len(declared) < MANY_PARAMETERS or not any(each.name == parameter and each.default for each in declared):
        return False
    word = re.escape(parameter)
    if re.search(rf"\b{word}\b", _docstrings(base, callee)):
        return False
    return not _pages_match(base, parameter, rf"\b{word}\b" if is_compound(parameter) else rf"`{word}`|\b{word}=")


def _function_of(base: Project, callee: PyClass | PyFunction) -> PyFunction | None:
    """The function itself, or a class's constructor."""
    answer = member(base, callee, "__init__") if isinstance(callee, PyClass) else Found(callee)
    return answer.value if isinstance(answer, Found) and isinstance(answer.value, PyFunction) else None


def _docstrings(base: Project, callee: PyClass | PyFunction) -> str:
    return "\n".join(docstring_of(base, each) or "" for each in (callee, _function_of(base, callee)) if each)


def _is_only_received(base: Project, cls: PyClass, parameter: str) -> bool:
    """Whether users are handed instances of a class, and nothing tells them how to make one with this parameter."""
    name, word = cls.facts.name, re.escape(cls.facts.name)
    if re.search(rf"\b{word}\(|\b{re.escape(parameter)}\b", _docstrings(base, cls)):
        return False
    # A call, a base class, or the dotted path by which a config names what to build.
    if _pages_match(base, name, rf"(?m)\b{word}\(|^\s*class \w+\(.*\b{word}\b|\w: [\w.]+\.{word}$"):
        return False
    if is_compound(parameter) and pages_with(base, [parameter]):
        return False
    return any(matches_in_core(base, name, rf"{word}(?<!class {word})\("))


def why_not_subclassed(base: Project, cls: PyClass) -> str | None:
    """A clause that says so, if no page shows a subclass of the class or invites users to write one."""
    name, word = cls.facts.name, re.escape(cls.facts.name)
    if _pages_match(base, name, rf"(?m)^\W*class \w+\(.*\b{word}\b"):
        return None
    paragraphs = (each for path in pages_with(base, [name]) for each in base.read(path).text.split("\n\n"))
    if any(name in each and INVITES_SUBCLASSES.search(each) for each in paragraphs):
        return None
    return "no page tells users to subclass it"


def _pages_match(base: Project, name: str, pattern: str) -> bool:
    return any(re.search(pattern, base.read(path).text.replace("\\_", "_")) for path in pages_with(base, [name]))
