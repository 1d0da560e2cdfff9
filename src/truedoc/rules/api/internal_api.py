"""User docs teach an underscore-private name, module or parameter, or one that is marked `:meta private:`.

What an example shows becomes public in practice, and breaks its readers when it changes. It is shown where a guide
passes a private parameter that is optional and undocumented. A private name that an example reads, or that a sentence
tells the reader to call, is only `possible`: it may be there for want of a public one. So is a public object that an
example takes from a private module.

Wrong:

    -- shop/__init__.py --
    def price(sku, _skip_audit=False): ...
    -- README.md --
    ```python
    from shop import price

    price("tea", _skip_audit=True)
    ```

Right:

    -- README.md --
    ```python
    from shop import price

    price("tea")
    ```

It stays silent on special names, a named tuple's methods and what a subclass reaches through `self`; on names that
`__all__` exports or the reference documents on purpose; on a parameter whose underscore keeps it apart from `**kwargs`;
and on a name with no public twin that several modules share, which is private in name only. In docs for contributors,
nothing is more than `possible`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.lexicon.pointers import TELLS_TO_USE
from truedoc.context.role_signs.marks import may_be_for_contributors
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.evidence.lookup import Found
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse, NameUse
from truedoc.findings import Outcome, Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.python.inference import resolve
from truedoc.python.marks import docstring_of, is_marked_private
from truedoc.python.modules import is_installed
from truedoc.python.names import exported_names
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import Project, stored_query
from truedoc.references.find import python_references
from truedoc.references.rendered import is_rendered, renders_any_under
from truedoc.rules.base import Rule
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import matches_in_core

RULE = Rule(
    "warning", "code", needs=("code_blocks", "inline_code", "references"), skips_history=True, yields_to=("example",)
)

_NO_PUBLIC_WAY = CERTAIN.doubted("context", "the docs may show it on purpose, for want of a public way")
_WORKS_ALIKE = CERTAIN.doubted("context", "the object itself is public, and only its path is private")
_IMPORT = regex(r"\bfrom [\w.]+ import \(?\s*(\w+)")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if not _is_for_users(project, document):
        return
    first_at: dict[Location, Problem] = {}
    for problem in _problems(project, document):
        first_at.setdefault(problem.location, problem)
    doubt = "the page may be for contributors" if may_be_for_contributors(document.path) else None
    grounds = CERTAIN.doubted("context", doubt)
    yield from (each._replace(grounds=grounds) if doubt else each for each in first_at.values())


def _problems(project: Project, document: Document) -> Iterator[Problem]:
    uses = example_uses(project, document)
    for use in uses.names:
        if not use.setting.is_inline and not use.doubt and (problem := _of_name(project, use)):
            yield problem
    for call in uses.calls:
        if not call.doubt:
            yield from _of_arguments(project, document, call)
    if not document.owner:
        yield from _in_prose(project, document)


def _in_prose(project: Project, document: Document) -> Iterator[Problem]:
    """The problems of private names that a sentence tells the reader to use."""
    for reference in python_references(project, document):
        if reference.form in ("entry", "heading", "string") or not isinstance(reference.answer, Found):
            continue
        if TELLS_TO_USE.search(sentence_around(reference.text)):
            name = reference.name.rpartition(".")[2]
            if problem := _of_symbol(project, name, reference.text.location(), reference.answer.value):
                yield problem


def _is_for_users(project: Project, document: Document) -> bool:
    owner = document.owner
    if owner:
        name = f"{owner.module}.{owner.qualname}".rstrip(".")
        return bool(document.code_blocks) and not _is_private(name.rpartition(".")[2]) and is_rendered(project, name)
    folder = document.path.rpartition("/")[0]
    is_in_package = project.kind(f"{folder}/__init__.py") == "file" and document.page.site is None
    return not is_in_package


def _is_private(name: str) -> bool:
    """Whether the name is like `_x`. `__x__` is Python's, and `_x_` is a convention for hooks."""
    return name.startswith("_") and not name.endswith("_")


def _of_name(project: Project, use: NameUse) -> Problem | None:
    symbol, text = use.symbol, use.text
    is_in_subclass = text.source.text.endswith(("self.", "cls.", "super()."), 0, text.start)
    if symbol is None or use.kind == "name" or is_in_subclass:
        return None
    if use.kind != "module" or not isinstance(symbol, PyModule):
        is_exported = isinstance(use.owner, PyModule) and use.name in (exported_names(project, use.owner) or ())
        return None if is_exported else _of_symbol(project, use.name, use.location, symbol)
    if not any(map(_is_private, use.name.split("."))) or is_installed(symbol):
        return None
    if renders_any_under(project, symbol.name):
        return None
    imported = _IMPORT.search(text.source.line_text(text.line))
    answer = resolve(project, f"{symbol.name}.{imported[1]}") if imported else None
    candidates = homes_of(project, imported[1]) if imported else ()
    homes = [home for home, each in candidates if "._" not in f".{home}" and answer == Found(each)]
    help = f"it is public as `{homes[0]}`" if len(homes) == 1 else None
    related = (Related(symbol.location, "defined here"),) if symbol.location else ()
    grounds = _WORKS_ALIKE if help else _NO_PUBLIC_WAY
    return Problem(use.location, f"the module `{symbol.name}` is private", symbol.name, help, related, grounds=grounds)


def _of_symbol(project: Project, name: str, location: Location, symbol: Symbol) -> Problem | None:
    if not isinstance(symbol, (PyModule, PyClass, PyFunction, PyVariable)):
        return None
    if is_installed(symbol if isinstance(symbol, PyModule) else symbol.module):
        return None
    is_marked = is_marked_private(project, symbol)
    if not (is_marked or _is_private(name)) or (not is_marked and is_rendered(project, full_name(symbol))):
        return None
    twin = full_name(symbol).removesuffix(name) + name.lstrip("_")
    has_twin = _is_private(name) and isinstance(resolve(project, twin), Found)
    if not (is_marked or has_twin) and _is_shared(project, name):
        return None
    place = location_of(symbol)
    return Problem(
        location,
        f"`{name}` is marked `:meta private:`" if is_marked else f"`{name}` is private",
        name,
        f"`{name.lstrip('_')}` is public" if has_twin else "use the public API, or make this a part of it",
        (Related(place, "defined here"),) if place else (),
        grounds=_NO_PUBLIC_WAY,
    )


@stored_query
def _is_shared(project: Project, name: str) -> bool:
    """Whether several modules use a name. With no public twin, it is then the project's only way to do that job."""
    paths = (place.path for place, _ in matches_in_core(project, name, re.escape(name)))
    first = next(paths, None)
    return any(path != first for path in paths)


def _of_arguments(project: Project, document: Document, call: CallUse) -> Iterator[Problem]:
    if not isinstance(call.answer, Found) or call.callee is None:
        return
    signature, slots = call.answer.value.signature, call.answer.value.slots
    for key, location, _, _ in call.arguments if not signature.takes("var-keyword") else ():
        slot = slots.get(key)
        if isinstance(key, str) and _is_private(key) and slot and slot.module and not is_installed(slot.module):
            is_offered = slot.is_required or key in (docstring_of(project, call.callee) or "")
            is_needless = document.page.kind == "text" and not is_offered and not _is_shared(project, key)
            yield Problem(
                location,
                f"the parameter `{key}` of `{call.name}()` is private",
                f"{call.name} {key}",
                "leave it out, or make it public",
                (Related(slot.location, "defined here"),),
                grounds=CERTAIN if is_needless else _NO_PUBLIC_WAY,
            )
