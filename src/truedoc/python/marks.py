"""How the code marks a definition: as deprecated, or as not meant for users."""

from __future__ import annotations

import inspect
import re

from truedoc.python.class_fields import fields
from truedoc.python.decorators import applied_function
from truedoc.python.facts.model import Call, Deprecation, Function
from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression, string_value
from truedoc.text.regex import regex

_ABOUT_PARAMETERS = regex(r"arg|param|kw|option|alias|positional|renam|field|default|value", re.IGNORECASE)
_ABOUT_SOME_USES = regex(r"instance|subclass|setter|_if(?:_|$)|_when|maybe", re.IGNORECASE)
_ABOUT_THE_WHOLE = regex(
    r"(?i)(?:deprecat[a-z]*+|mark|as|is|in|since|after|until|for|with|and|this|pending|soft|hard|add|emit|log|v?\d|_"
    r"|func(?:tion)?|fn|class(?:method)?|cls|method|property|api|command|endpoint|callable|object|model|feature|call"
    r"|warn(?:ing)?|notice|message|decorat(?:or|e)|wrap(?:per)?|remov(?:al|ed)|version|release|name|async){1,12}"
)
_NAMES_PARAMETERS = regex(r"(?:^|_)(?:(?:kw)?arg(?:ument)?|param(?:eter)?|keyword)s?(?:_|$)")
_PARAMETER_KEYWORDS = ("old_name", "old", "name", "arg", "param", "parameter", "old_arg_name")


def docstring_of(project: Project, symbol: Symbol) -> str | None:
    """Its own docstring, dedented; an inherited one doesn't count."""
    if isinstance(symbol, PyModule) and symbol.files:
        path, span = symbol.files[0], module_skeleton(project, symbol.files[0]).facts.docstring
    elif isinstance(symbol, (PyClass, PyFunction, PyVariable)):
        path, span = symbol.location.path, symbol.facts.docstring
    else:
        return None
    source = project.source(path)
    text = _string(source.text[span[0] : span[1]]) if source and span else None
    return None if text is None else inspect.cleandoc(text)


def is_marked_private(project: Project, symbol: Symbol) -> bool:
    """Whether its docstring, or the `#:` comment of a variable, says `:meta private:`."""
    if ":meta private:" in (docstring_of(project, symbol) or ""):
        return True
    if not isinstance(symbol, PyVariable) or (source := project.source(symbol.location.path)) is None:
        return False
    line = symbol.location.line
    comments = [source.line_text(line)]
    while source.line_text(line := line - 1).lstrip().startswith("#:"):
        comments.append(source.line_text(line))
    return any(":meta private:" in comment for comment in comments)


@query
def deprecations(project: Project, symbol: Symbol) -> tuple[Deprecation, ...]:
    """What the code deprecates: the symbol itself where `parameter` is empty, or else one of its parameters.

    For a class, parameters are those of its own constructor, and its fields. For a module, they are the names that its
    `__getattr__` serves with a warning.
    """
    match symbol:
        case PyModule():
            return tuple(
                each for path in symbol.files[:1] for each in module_skeleton(project, path).facts.deprecations
            )
        case PyFunction():
            return (*_from_decorators(project, symbol), *symbol.facts.deprecations)
        case PyClass():
            constructors = [own_member(project, symbol, name) for name in ("__init__", "__new__", "__post_init__")]
            warned = [
                each
                for method in constructors
                if isinstance(method, PyFunction)
                for each in deprecations(project, method)
            ]
            return (*_from_decorators(project, symbol), *warned, *_from_fields(project, symbol))
        case PyVariable() if symbol.owner:
            marked = _from_fields(project, symbol.owner)
            return tuple(each._replace(parameter="") for each in marked if each.parameter == symbol.facts.name)
    return ()


def _from_fields(project: Project, cls: PyClass) -> list[Deprecation]:
    return [
        Deprecation(_string(mark) or "", field.location, field.name)
        for field in fields(project, cls)
        if (mark := field.options.get("deprecated", "False")) not in ("False", "None")
    ]


def _from_decorators(project: Project, symbol: PyClass | PyFunction) -> list[Deprecation]:
    found = []
    for decorator in symbol.facts.decorators:
        definition = global_symbol(project, symbol.module, decorator.callee)
        name = decorator.callee.rpartition(".")[2]
        texts = [text for each in (*decorator.arguments, *decorator.keywords.values()) if (text := _string(each))]
        parameters = {each.name for each in symbol.facts.parameters} if isinstance(symbol, PyFunction) else set()
        if _ABOUT_SOME_USES.search(name):
            continue
        if "deprecat" in name.lower() and (_ABOUT_PARAMETERS.search(name) or parameters.intersection(texts[:1])):
            if parameter := _named_parameter(decorator):
                found.append(Deprecation("", symbol.location, parameter))
        elif _says_all_is_deprecated(name, decorator) or _wrapper_warns(applied_function(definition, decorator)):
            found.append(Deprecation(max(texts, key=len, default=""), symbol.location))
    # A deprecated overload leaves the others in use.
    return [] if isinstance(symbol, PyFunction) and symbol.facts in symbol.overloads else found


def _says_all_is_deprecated(name: str, decorator: Call) -> bool:
    """Any further word, as in `deprecate_axis`, may name the one part that is going. Only the body can then tell."""
    is_plain = "deprecat" in name.lower() and bool(_ABOUT_THE_WHOLE.fullmatch(name))
    return is_plain and not any(map(_NAMES_PARAMETERS.search, decorator.keywords))


def _named_parameter(decorator: Call) -> str:
    written = [*(decorator.keywords.get(key, "") for key in _PARAMETER_KEYWORDS), *decorator.arguments]
    return next((text for each in written if each and (text := _string(each)) and text.isidentifier()), "")


def _wrapper_warns(decorator: Function | None) -> bool:
    wrappers = [each for each in decorator.inner if each.name in decorator.returned] if decorator else []
    return any(
        not each.parameter for wrapper in wrappers if isinstance(wrapper, Function) for each in wrapper.deprecations
    )


def _string(text: str) -> str | None:
    return string_value(parse_expression(text))
