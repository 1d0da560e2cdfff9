"""Whether a revision warns its users off a name or parameter, in any way at all.

The answers only excuse a breaking change, so they go by hints and err towards yes.
"""

from __future__ import annotations

import re

from truedoc.deprecation.definitions import looks_deprecated
from truedoc.evidence.lookup import Found, Missing
from truedoc.python.classes import readable_ancestors
from truedoc.python.definition_text import definition_text
from truedoc.python.deprecations import deprecations, mark_of_parameter
from truedoc.python.facts.model import Call
from truedoc.python.inference import member
from truedoc.python.modules import find_module
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, location_of
from truedoc.queries.project import Project, query
from truedoc.text import Location
from truedoc.text.deprecation import code_hints, decorator_hints, sentence_retires
from truedoc.text.regex import regex

# What starts a docstring's entry, a field or a condition.
_OPENS = regex(r"\s*(?::\w+ |(?:el)?if\b|\w+ ?(?:\(.{0,200}\))? ?:(?:\s|$))")
_SIGNATURE = regex(r"(?s)def \w+\(.{0,4000}?\)[^\n()]*:\n")
_CALLED_NAME = regex(r"(?<![\w.])(\w+)\(")
_CALLED_METHOD = regex(r"\b(?:self|cls)\.(\w+)\(")
_OF_POSITIONS = regex(r"positional|non_?keyword|keyword_?only|kw_?only")
_LINES_NEAR = 4


def was_announced(project: Project, owner: Symbol | None, name: str, symbol: Symbol) -> bool:
    """Whether users were warned off the symbol, which they reach as `name` of `owner`, or off what holds it."""
    holders = [symbol, *([owner] if owner else [])]
    if isinstance(symbol, (PyClass, PyFunction, PyVariable)):
        holders.append(symbol.module)
    if isinstance(symbol, (PyFunction, PyVariable)) and symbol.owner:
        holders.append(symbol.owner)
    if any(looks_deprecated(project, each) for each in holders):
        return True
    if owner and mark_of_parameter(deprecations(project, owner), name):
        return True
    if isinstance(symbol, PyVariable):
        is_old_field = symbol.owner is not None and speaks_against(project, symbol.owner, name)
        return is_old_field or code_hints(_with_comments(project, symbol.location))
    if isinstance(owner, PyModule) and _says_so_nearby(_module_hook(project, owner), name):
        return True
    return isinstance(symbol, PyFunction) and sentence_retires(definition_text(project, symbol.location), name)


@query
def was_retired(project: Project, module: str) -> bool:
    """Whether the change deletes a package around this module, whose own code had said that the feature would go."""
    base, parts = project.base, module.split(".")
    for count in range(2, len(parts) + 1):
        name = ".".join(parts[:count])
        old = find_module(base, name) if base and isinstance(find_module(project, name), Missing) else None
        if base and isinstance(old, Found):
            inside = tuple(f"{folder}/" for folder in old.value.folders) or old.value.files
            sources = filter(None, (base.source(path) for path in project.changed_files() if path.startswith(inside)))
            return any(sentence_retires(source.text, parts[count - 1]) for source in sources)
    return False


def speaks_against(project: Project, callee: Symbol, parameter: str) -> bool:
    """Whether a function or class deprecates a parameter, in whatever way, or hands it to a function that does."""
    if mark_of_parameter(deprecations(project, callee), parameter):
        return True
    text = definition_text(project, location_of(callee))
    # The signature names every parameter, so it is no evidence.
    if _says_so_nearby(_SIGNATURE.sub("", text), parameter):
        return True
    if not isinstance(callee, (PyFunction, PyClass)):
        return False
    if any(_is_shim_for(decorator, parameter) for decorator in callee.facts.decorators):
        return True
    called = (global_symbol(project, callee.module, name) for name in set(_CALLED_NAME.findall(text)))
    helpers = [each for each in called if isinstance(each, PyFunction)]
    if any(mark_of_parameter(deprecations(project, helper), parameter) for helper in helpers):
        return True
    texts = (definition_text(project, each.location) for each in (*helpers, *_relatives(project, callee, text)))
    return any(_says_so_nearby(_SIGNATURE.sub("", each), parameter) for each in texts)


def _relatives(project: Project, callee: PyClass | PyFunction, text: str) -> list[PyClass | PyFunction]:
    """What it may hand a parameter to: the bases of a class, or the methods that a method calls on `self`."""
    if isinstance(callee, PyClass):
        return [*readable_ancestors(project, callee)[1:]]
    if callee.owner is None:
        return []
    answers = (member(project, callee.owner, name) for name in sorted(set(_CALLED_METHOD.findall(text))))
    return [each.value for each in answers if isinstance(each, Found) and isinstance(each.value, PyFunction)]


def speaks_against_positions(project: Project, callee: PyClass | PyFunction) -> bool:
    """Whether a function or constructor warns those who pass arguments by position, itself or by a decorator."""
    answer = member(project, callee, "__init__") if isinstance(callee, PyClass) else Found(callee)
    if not isinstance(answer, Found) or not isinstance(function := answer.value, PyFunction):
        return False
    shims = (each for each in (*callee.facts.decorators, *function.facts.decorators) if decorator_hints(each.callee))
    if any(_OF_POSITIONS.search(" ".join([each.callee, *each.keywords])) for each in shims):
        return True
    text = definition_text(project, function.location)
    return any(_says_so_nearby(text, word) for word in ("positional", "positionally"))


def _is_shim_for(decorator: Call, parameter: str) -> bool:
    """Whether the decorator's name hints at deprecation or renaming, and its arguments name the parameter."""
    given = " ".join([*decorator.keywords, *decorator.arguments, *decorator.keywords.values()])
    return decorator_hints(decorator.callee) and parameter in re.findall(r"\w+", given)


def _says_so_nearby(text: str, name: str) -> bool:
    """Whether the name is on or just above a line that warns of deprecation, or below a `deprecated` directive."""
    word, lines = re.compile(rf"\b{re.escape(name)}\b"), text.split("\n")
    for index, line in enumerate(lines):
        if code_hints(line):
            start = index
            while start > max(index - _LINES_NEAR, 0) and lines[start].strip() and not _OPENS.match(lines[start]):
                start -= 1
            last = index + _LINES_NEAR if "deprecated::" in line else index
            if word.search("\n".join(lines[start : last + 1])):
                return True
    return False


def _with_comments(project: Project, place: Location) -> str:
    """The text of a statement, and of the comments just above it."""
    source = project.source(place.path)
    text, line = definition_text(project, place), place.line - 1
    while source and source.line_text(line).lstrip().startswith("#"):
        text, line = text + source.line_text(line), line - 1
    return text


def _module_hook(project: Project, module: PyModule) -> str:
    """The text of the module's `__getattr__`; empty without one."""
    source = project.source(module.files[0]) if module.files else None
    start = source.text.find("\ndef __getattr__") if source else -1
    if source is None or start < 0:
        return ""
    return definition_text(project, Location.of_line(source.path, source.line_of(start + 1)))
