"""Lists of parameters that describe other inputs than a call's: those of a request, a command line or a callback."""

from __future__ import annotations

import re

from truedoc.document.model import Document
from truedoc.python.attributes import class_names
from truedoc.python.classes import flavour
from truedoc.python.definition_text import definition_text
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, full_name
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted
from truedoc.references.parameters import ParameterList
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text.regex import regex

# A parameter's place, or the dashes that open YAML. Under a title, those are only a short underline.
_OPENAPI = regex(
    r"(?m)^[ \t]*+(?:- )?in ?: (?:query|path|body|header|cookie|formData)\b|^(?<!Parameters\n)[ \t]*+---\n[ \t]*+\w+:"
)
_READS_COMMAND_LINE = regex(r"\bargv\b|\.parse_(?:known_)?args\(|\bdocopt\(")
_HTTP_METHODS = ("get", "post", "put", "patch", "delete")
_REQUESTS = frozenset({"request", "req"})
_READS_WEB_REQUEST = regex(r"\breq(?:uest)?\.(?:GET|POST|FILES|args|form|json|query\w*|match_info|path_params|body)\b")
_OF_THE_WEB = regex(r"(?i)http|[aw]sgi|\b(?:web|django|rest_framework|flask|werkzeug|starlette|fastapi|sanic|falcon)\b")
_LONGEST_LEAD_IN = 300


def why_of_other_inputs(project: Project, document: Document, listing: ParameterList, accepted: Accepted) -> str | None:
    """Why a docstring's whole list may be about something else than a call of its definition."""
    if _OPENAPI.search(document.text.text):
        return "the docstring holds an OpenAPI description, whose parameters are a request's"
    names = {each.name.text for each in listing.parameters}
    if not names.isdisjoint(accepted.slots):
        return None
    if isinstance(listing.symbol, PyClass):
        return _why_of_a_method(project, listing.symbol, names)
    return (
        _why_of_its_caller(project, listing.symbol)
        or _why_fields_of_its_input(project, listing.symbol, names)
        or _why_of_a_parameter(document, listing, accepted)
    )


def _why_of_a_method(project: Project, cls: PyClass, names: set[str]) -> str | None:
    """A class may list what the method that does its work takes."""
    for member in cls.facts.members:
        method = None if member.startswith("_") else own_member(project, cls, member)
        if isinstance(method, PyFunction) and names == _passed(method):
            return f"the list is that of `{method.qualname}`"
    return None


def _why_of_its_caller(project: Project, function: PyFunction) -> str | None:
    """A view lists what a client sends, and an entry point what a user types."""
    passed = _passed(function)
    is_view_method = function.facts.name in _HTTP_METHODS and function.owner and function.owner.facts.bases
    if _takes_a_web_request(project, function) or (is_view_method and not passed):
        return "it handles a request, so the list may be of what that holds"
    if passed <= {"argv"} and _READS_COMMAND_LINE.search(definition_text(project, function.location)):
        return "it reads the command line, so the list may be of that"
    return None


def _takes_a_web_request(project: Project, function: PyFunction) -> bool:
    """Whether it takes a `request` that may be a client's. Schedulers and queues have requests too."""
    request = next((each for each in function.facts.parameters if each.name in _REQUESTS), None)
    if request is None:
        return False
    if not request.annotation or _READS_WEB_REQUEST.search(definition_text(project, function.location)):
        return True
    declared = global_symbol(project, function.module, request.annotation.strip("'\"").partition("[")[0])
    return bool(_OF_THE_WEB.search(f"{full_name(declared)} {request.annotation}"))


def _why_fields_of_its_input(project: Project, function: PyFunction, names: set[str]) -> str | None:
    """A tool that takes one pydantic model lists its fields. With a plainer class, the list is usually just old."""
    taken = [each for each in function.facts.parameters if each.name in _passed(function)]
    if len(taken) != 1 or not taken[0].annotation:
        return None
    model = global_symbol(project, function.module, taken[0].annotation.strip("'\""))
    if not isinstance(model, PyClass) or flavour(project, model) != "pydantic":
        return None
    if names <= set(class_names(project, model)):
        return f"they are the fields of `{model.qualname}`, which is all that it takes"
    return None


def _why_of_a_parameter(document: Document, listing: ParameterList, accepted: Accepted) -> str | None:
    """The line above may hand the list to a parameter: "The callback is given:"."""
    before = document.text.text[: listing.parameters[0].name.start - document.text.start]
    lead_in = before.rpartition("\n")[0].rstrip()[-_LONGEST_LEAD_IN:].rpartition("\n")[2].strip()
    if not lead_in.endswith(":") or " " not in lead_in:
        return None
    named = (word for word in re.findall(r"\w\w+", lead_in) if word in accepted.slots)
    return next((f"the line above may give the list to `{word}`" for word in named), None)


def _passed(function: PyFunction) -> set[str]:
    return {each.name for each in function.facts.parameters}.difference(RECEIVERS)
