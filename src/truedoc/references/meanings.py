"""What a name that isn't absolute can mean at some place in the docs."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.modules import is_own
from truedoc.python.survey import homes_of, subclasses
from truedoc.python.symbols import PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.model import Meaning
from truedoc.syntax.python.import_lines import import_lines
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, STANDARD_MODULES
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs_in_core

DOTTED = r"[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+"

_DEFINITIONS = (
    regex(r"class(?<!\wclass) (\w+)"),
    regex(r"def(?<!\wdef) (\w+)"),
    regex(r"\n[>. \t]*+(\w++) ?=(?!=)"),
    regex(r"\n[>. \t]*+(?:async )?with .* as (\w+):"),
)
_LONGEST_BLOCK = 100_000


def absolute(project: Project, name: str) -> Meaning:
    return Meaning(name, resolve(project, name))


def unknown(name: str, reason: str) -> Meaning:
    return Meaning(name, Unknown(reason))


def is_python_itself(first: str) -> bool:
    return first in BUILTIN_NAMES or first in STANDARD_MODULES


def docstring_scopes(document: Document) -> list[str]:
    """The classes around a docstring, its module, and the packages above that, innermost first."""
    owner = document.owner
    if owner is None or not owner.module:
        return []
    inner = owner.qualname.partition(".<locals>")[0].split(".") if owner.qualname else []
    parts = [*owner.module.split("."), *(inner if owner.kind == "class" else inner[:-1])]
    return [".".join(parts[:count]) for count in range(len(parts), 0, -1)]


def in_scopes(project: Project, scopes: Iterable[str], name: str) -> Meaning | None:
    """The best answer among the scopes that have the name's first part. None where none has."""
    first = name.partition(".")[0]
    holders = [scope for scope in scopes if isinstance(resolve(project, f"{scope}.{first}"), Found)]
    return best(absolute(project, f"{scope}.{name}") for scope in holders)


def anywhere(project: Project, name: str) -> Meaning | None:
    """The best answer among all the project's top-level definitions of the name's first part."""
    first, _, rest = name.partition(".")
    return best(
        Meaning(f"{home}.{rest}", resolve_in(project, symbol, rest)) if rest else Meaning(home, Found(symbol))
        for home, symbol in homes_of(project, first)
    )


def best(meanings: Iterable[Meaning]) -> Meaning | None:
    """The first meaning that is found, or else the first that is unknown. A miss is given only if all are misses."""
    tried = []
    for meaning in meanings:
        if isinstance(meaning.answer, Found):
            return meaning
        tried.append(meaning)
    return min(tried, key=lambda each: isinstance(each.answer, Missing), default=None)


def holder_of(project: Project, meaning: Meaning) -> PyModule | PyClass | None:
    """The module or class that lacks the missing part of a name. None where that is a function or a variable."""
    parts = meaning.name.split(".")
    for count in range(len(parts) - 1, 0, -1):
        if isinstance(answer := resolve(project, ".".join(parts[:count])), Found):
            return answer.value if isinstance(answer.value, (PyModule, PyClass)) else None
    return None


def is_in_subclass(project: Project, cls: PyClass, name: str) -> bool:
    """Whether a subclass may have the attribute. Prose often says `Base.hook` of what only the subclasses define."""
    derived = subclasses(project, cls)
    if derived is None:
        return occurs_in_core(project, name)
    return any(isinstance(resolve_in(project, child, name), Found) for child in derived)


@query
def example_names(project: Project, document: Document) -> dict[str, str | None]:
    """The names that a document's examples bind: what each imports from the project, or None for anything else.

    A broken import binds nothing of the project's. Its fault is reported at its own line, and not at each use.
    """
    code = "".join([f"\n{block.code.text}" for block in document.code_blocks if len(block.code) < _LONGEST_BLOCK])
    names: dict[str, str | None] = {}
    # After a plain `import shop`, the name means what it would mean without that.
    lines = (line for line in import_lines(code, "anywhere") if line.parent is not None or line.names[0].alias)
    imports = (binding for line in lines for binding in line.bindings())
    for name, origin in imports:
        is_ours = is_own(project, origin) and not isinstance(resolve(project, origin), Missing)
        names[name] = origin if is_ours and names.get(name, origin) == origin else None
    return names | dict.fromkeys(name for pattern in _DEFINITIONS for name in pattern.findall(code))
