"""The keys beside a `_target_` or `_component_`, which are passed to that callable as keywords."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.python.binding import Arguments
from truedoc.python.calls import check_call
from truedoc.python.inference import resolve
from truedoc.python.modules import is_own
from truedoc.queries.project import Project, query
from truedoc.settings.hydra.model import Accepted
from truedoc.settings.hydra.overrides import override_in
from truedoc.settings.hydra.runs import verdicts
from truedoc.snippets.data import data_snippets
from truedoc.syntax.data.tree import Entry, Mapping, Scalar, walk
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.vocabulary.by_file_kind import first_module_matching

_RESERVED = regex(r"_\w+_|\W+")
"""`_partial_`, `_args_` and their like, and the `.` of `logging`, are for the framework."""
_NESTED_ARGUMENTS = {"class_path": "init_args"}
_TAKEN_BY_FRAMEWORK = {"()": ("level", "formatter", "filters", "class")}
_REMOVAL = r"""\bpop\(\s*["']WORD["']|\bdel [^\n]*(?:["']WORD["']|\.WORD\b)"""
_READING = r"""["'.]WORD["']|(?i:cfg|conf|config|args|params)\w*(?:\.\w+|\[[^\]\n]+\])*\.WORD\b"""


class Keyword(NamedTuple):
    text: Fragment
    target: str
    """The callable's dotted path, as it is written."""
    answer: Lookup[None]
    is_override: bool


@query
def keywords(project: Project, document: Document) -> tuple[Keyword, ...]:
    """Those of the project's own callables: in a page's data, and in the overrides that add a key to a component."""
    found = []
    for is_override, given in ((False, _in_data(project, document)), (True, _in_overrides(project, document))):
        for text, target in given:
            if answer := _answer(project, target, text.text):
                found.append(Keyword(text, target, answer, is_override))
    return tuple(found)


def _in_data(project: Project, document: Document) -> Iterator[tuple[Fragment, str]]:
    """Each key beside an importing key in the page's blocks, with the dotted path of what it is passed to."""
    if not any(key in document.text.text for key in IMPORTING_KEYS):
        return
    for snippet in data_snippets(project, document):
        for _, node in walk(snippet.roots):
            entries = node.entries if isinstance(node, Mapping) else []
            importing = [each for each in entries if each.name in IMPORTING_KEYS]
            if len(importing) == 1 and isinstance(value := importing[0].value, Scalar):
                yield from ((each.key, str(value.value)) for each in _arguments(importing[0].name, entries))


def _arguments(importing_key: str, entries: list[Entry]) -> list[Entry]:
    if nested := _NESTED_ARGUMENTS.get(importing_key):
        holders = [each.value for each in entries if each.name == nested]
        return [entry for each in holders if isinstance(each, Mapping) for entry in each.entries]
    # Hydra takes a defaults list out of the config that has it.
    taken = (importing_key, "defaults", *_TAKEN_BY_FRAMEWORK.get(importing_key, ()))
    return [each for each in entries if each.name not in taken]


def _in_overrides(project: Project, document: Document) -> Iterator[tuple[Fragment, str]]:
    """Each key that an override adds to a component, with the dotted path of that component."""
    for word, answer, _program, _cause in verdicts(project, document):
        override = override_in(word)
        if not (override and isinstance(answer, Accepted) and answer.added):
            continue
        depth, holder = answer.added
        target = next((holder.children[key] for key in IMPORTING_KEYS[:2] if key in holder.children), None)
        if target and target.kind == "value":
            start = len(override.prefix) + sum(len(each) + 1 for each in override.path[:depth])
            yield word.content[start : start + len(override.path[depth])], str(target.value)


def _answer(project: Project, target: str, name: str) -> Lookup[None] | None:
    """Whether the callable takes the keyword.

    None where there is no claim: the key is the framework's, or the callable is missing or not the project's.
    """
    if _RESERVED.fullmatch(name) or not name.isidentifier() or not is_own(project, target):
        return None
    callee = resolve(project, target.replace(":", "."))
    if not isinstance(callee, Found):
        return None
    found = check_call(project, callee.value, Arguments(0, (name,), has_star=True, has_double_star=True))
    if isinstance(found, Unknown):
        return found
    bound, signature = found.value, found.value.signature
    if bound.strays:
        return Unknown(f"`{target}` takes further keywords")
    if not bound.mismatches:
        return Found(None)
    if signature.open_to:
        return Unknown(signature.open_to)
    if path := first_module_matching(project, name, _REMOVAL):
        return Unknown(f"`{path}` may take `{name}` out before it calls `{target}`")
    parameters = Namespace(open_to="code may take the key out before the call", where=signature.location)
    return parameters.lacks(name, f"`{target}` takes no keyword `{name}`", signature.keywords)


def is_read_by_code(project: Project, name: str) -> bool:
    """Whether code looks a key of this name up by itself, and so may not pass it on."""
    return first_module_matching(project, name, _READING) is not None
