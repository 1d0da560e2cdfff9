"""Cross-references: Sphinx roles, mkdocstrings' autorefs and doc-builder's bracketed code."""

from __future__ import annotations

import re

from truedoc.document.claims import Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.packaging.packages import module_name
from truedoc.python.entries import documented_packages
from truedoc.python.inference import resolve
from truedoc.python.modules import is_own, submodule_names
from truedoc.python.survey import own_module_files
from truedoc.python.symbols import Opaque, PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.handwritten import is_described_in, is_handwritten
from truedoc.references.meanings import (
    DOTTED,
    absolute,
    anywhere,
    best,
    docstring_scopes,
    example_names,
    holder_of,
    in_scopes,
    is_python_itself,
    unknown,
)
from truedoc.references.model import Form, Meaning, PythonReference
from truedoc.sites.anchors import page_anchors
from truedoc.sites.assembly import site_pages
from truedoc.sites.ignored_references import why_ignored
from truedoc.text.obstacles import pythons_own
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import Likeness, nearest
from truedoc.vocabulary.lookups import occurs, occurs_in_core
from truedoc.vocabulary.words import bare_code

_PYTHON_ROLES = frozenset(
    {"attr", "class", "const", "data", "deco", "exc", "func", "meth", "mod", "obj", "type", "any"}
)
_AUTOREFS = frozenset({"mkdocstrings", "autorefs", "api-autonav"})
_TARGET = regex(rf"~?(?P<dot>\.?)~?@?(?P<name>{DOTTED})(?:\(.*\)|\[.*\])?")
_BY_HAND = Found(Opaque("only a hand-written entry describes it"))
_MOST_NAMESAKES = 20


def cross_reference(project: Project, document: Document, reference: Reference) -> PythonReference | None:
    """What a role or a bracketed link refers to. None where it isn't about Python."""
    form, match = _form(document, reference), _TARGET.fullmatch(reference.target.text)
    if form is None or match is None:
        return None
    name = match["name"]
    meaning: Meaning | None
    if form == "role":
        meaning = _role(project, document, reference, name, is_suffix=bool(match["dot"]))
    elif form == "doc-builder":
        meaning = _bracketed(project, document, name)
    else:
        meaning = _autoref(project, document, name, is_relative=bool(match["dot"]))
    return meaning and PythonReference(reference.target.group(match, "name"), form, reference.block, *meaning)


def _form(document: Document, reference: Reference) -> Form | None:
    site = document.page.site
    if reference.kind == "role":
        domain = site.settings.get("primary_domain", "py") if site else "py"
        is_python = domain == "py" or reference.role.startswith("py:")
        return "role" if is_python and reference.role.removeprefix("py:") in _PYTHON_ROLES else None
    if reference.kind == "api":
        return "doc-builder"
    return "autoref" if reference.kind == "label" and site and _AUTOREFS & site.extensions.keys() else None


def _role(project: Project, document: Document, reference: Reference, name: str, *, is_suffix: bool) -> Meaning | None:
    """What a Sphinx role means. `is_suffix` says that it has a leading dot, which makes Sphinx search all modules."""
    module, within = reference.module, reference.within
    scopes = [f"{module}.{within}" if module and within else "", within, module, *docstring_scopes(document)]
    scopes = [scope for scope in scopes if scope and is_own(project, scope)]
    is_own_name = is_own(project, name)
    meaning = best(filter(None, [absolute(project, name) if is_own_name else None, in_scopes(project, scopes, name)]))
    if meaning and isinstance(meaning.answer, Found):
        return meaning
    if reference.role == "any" and not (is_own_name and "." in name):
        return None  # It may be a label, a page or a term.
    if not is_own_name:
        meaning = _relative(project, document, reference, name, scopes=scopes, scoped=meaning, is_suffix=is_suffix)
    if meaning and is_own_name:
        meaning = _slip_in_open_module(project, meaning)
    if meaning is None or not isinstance(meaning.answer, Missing):
        return meaning
    if is_handwritten(project, name) or is_handwritten(project, meaning.name):
        return Meaning(meaning.name, _BY_HAND)
    if reason := _why_left_unlinked(document, name, meaning):
        return unknown(meaning.name, reason)
    return _unless_described(project, meaning)


def _slip_in_open_module(project: Project, meaning: Meaning) -> Meaning:
    """The meaning, turned into a miss where the name of a submodule is mistyped in a module that computes its names.

    The rest of the path must exist in that submodule, and the module's source must not have the mistyped name.
    """
    module = holder_of(project, meaning) if isinstance(meaning.answer, Unknown) else None
    if not isinstance(meaning.answer, Unknown) or not isinstance(module, PyModule):
        return meaning
    first, _, rest = meaning.name.removeprefix(f"{module.name}.").partition(".")
    if not rest or any(re.search(rf"\b{re.escape(first)}\b", bare_code(project, path)) for path in module.files):
        return meaning
    for meant in submodule_names(project, module):
        if is_typo(first, meant) and isinstance(resolve(project, f"{module.name}.{meant}.{rest}"), Found):
            namespace = Namespace(open_to=meaning.answer.reason, where=module.location)
            return Meaning(meaning.name, namespace.lacks(first, f"`{module.name}` has no module `{first}`", (meant,)))
    return meaning


def _why_left_unlinked(document: Document, written: str, meaning: Meaning) -> str | None:
    """Why a role that leads nowhere is no mistake: the site's settings ignore it, or it is the text of another link."""
    if reason := why_ignored(document.page.site, written, meaning.name):
        return reason
    return "it is the text of a link to another site" if f".. _{written}: http" in document.text.text else None


def _relative(
    project: Project,
    document: Document,
    reference: Reference,
    name: str,
    *,
    scopes: list[str],
    scoped: Meaning | None,
    is_suffix: bool,
) -> Meaning:
    """What a role means whose name starts with none of the project's packages.

    `scoped` is what the scopes gave for it. `is_suffix` says that it is written with a leading dot.
    """
    first, _, rest = name.partition(".")
    if not is_suffix and is_python_itself(first):
        return unknown(name, pythons_own(first))
    if not is_suffix and scoped is None and first.islower() and (rest or reference.role.endswith("mod")):
        return absolute(project, name)
    modules = (absolute(project, ".".join([each, *name.split(".")[1:]])) for each in _modules_named(project, first))
    meaning = best(filter(None, [scoped, anywhere(project, name), *(modules if is_suffix else ())]))
    if meaning and isinstance(meaning.answer, Missing) and not is_suffix and (scoped is None or first.islower()):
        # Out of scope, the same name may be another project's.
        is_telling = not occurs_in_core(project, meaning.answer.name) or example_names(project, document).get(first)
        return meaning if is_telling else unknown(name, f"`{first}` may be another project's")
    return meaning or _nowhere(project, document, name, scopes, is_suffix)


def _nowhere(project: Project, document: Document, name: str, scopes: list[str], is_suffix: bool) -> Meaning:
    """What a name means whose first part is in no scope, and is defined by no module."""
    first = name.partition(".")[0]
    if occurs(project, first) or first in example_names(project, document) or first.startswith("__"):
        return unknown(name, f"`{first}` is not in scope, but may be a parameter, a member or another project's")
    misses = [absolute(project, f"{scope}.{name}") for scope in scopes[:2]]
    for miss in misses:
        if not isinstance(miss.answer, Missing):
            return miss
        if nearest(first, miss.answer.candidates, cutoff=Likeness.CLOSE):
            return miss
    # A docstring has a scope without asking for one, and may name a foreign class in short.
    if misses and (document.owner is None or is_suffix or first.islower()):
        return misses[0]
    if is_suffix and own_module_files(project):
        return Meaning(name, Namespace(open_to=None).lacks(first, f"no module or class of the project has `{first}`"))
    return unknown(name, f"`{first}` may be another project's")


@query
def _modules_by_last_name(project: Project) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in own_module_files(project):
        name = module_name(project, path) or ""
        found.setdefault(name.rpartition(".")[2], []).append(name)
    return found


def _modules_named(project: Project, last: str) -> list[str]:
    return _modules_by_last_name(project).get(last, [])[:_MOST_NAMESAKES]


def _unless_described(project: Project, meaning: Meaning) -> Meaning:
    """The meaning, turned into a hit where it misses an attribute that its class's docstrings describe."""
    holder = holder_of(project, meaning)
    if not (isinstance(meaning.answer, Missing) and isinstance(holder, PyClass)):
        return meaning
    is_described = is_described_in(project, holder.location.path, meaning.answer.name)
    return Meaning(meaning.name, _BY_HAND) if is_described else meaning


def _autoref(project: Project, document: Document, name: str, *, is_relative: bool) -> Meaning | None:
    """What a cross-reference of mkdocstrings means, as in `[Cart][shop.Cart]`."""
    site, owner = document.page.site, document.owner
    scopes = docstring_scopes(document)
    if is_relative or not is_own(project, name):
        own = [f"{owner.module}.{owner.qualname}"] if owner and owner.qualname and is_relative else []
        meaning = in_scopes(project, [*own, *scopes], name)
        if meaning and isinstance(meaning.answer, Found):
            return meaning
        return unknown(name, "it may be a heading, or another project's") if "." in name else None
    meaning = absolute(project, name)
    pages = site_pages(project, site) if site and isinstance(meaning.answer, Missing) else ()
    if any(name in page_anchors(project, path, False).ids for path in pages):
        return Meaning(name, _BY_HAND)
    return _unless_described(project, meaning)


def _bracketed(project: Project, document: Document, name: str) -> Meaning:
    """What a cross-reference of doc-builder means, as in [`Cart`]."""
    first, roots = name.partition(".")[0], documented_packages(project)
    if is_own(project, name):
        return absolute(project, name)
    rooted = in_scopes(project, roots, name)
    meaning = best(filter(None, [rooted, in_scopes(project, docstring_scopes(document), name)]))
    if rooted and meaning and (first[0].isupper() or not is_python_itself(first)):
        return _unless_described(project, meaning)
    meaning = meaning or anywhere(project, name)
    if meaning and (not isinstance(meaning.answer, Missing) or not occurs_in_core(project, meaning.answer.name)):
        return meaning
    if roots and not is_python_itself(first) and not occurs(project, first):
        miss = absolute(project, f"{roots[0]}.{name}")
        if isinstance(miss.answer, Missing) and nearest(first, miss.answer.candidates, cutoff=Likeness.SLIP):
            return miss
    return unknown(name, f"`{first}` may be another library's")
