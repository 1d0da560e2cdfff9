"""Which roles a site knows, and where those of its own lead."""

from __future__ import annotations

import posixpath
from fnmatch import fnmatchcase

from truedoc.document.defined import normal_name
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.files import files_under, module_name_of
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.add_ons import add_ons, may_load, own_files, why_may
from truedoc.generators.sphinx.builds import built_inventory
from truedoc.generators.sphinx.intersphinx import find_elsewhere, find_external
from truedoc.generators.sphinx.registered import Registered, registered_in
from truedoc.generators.sphinx.written import arguments_of, glossary_terms
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo

_EXTLINKS = "sphinx.ext.extlinks"
_EXTERNAL = regex(r"external(?:\+(?P<project>[^:]+))?:(?:std:)?(?P<role>ref|doc|term)")
_NAME = regex(r"[\w.:+-]+")
_TEMPLATE = regex(r"\{[{%\w]|%[s(]|\|\w")
_ROLE_OF_DIRECTIVE = {
    "attribute": "attr",
    "classmethod": "meth",
    "decorator": "deco",
    "document": "doc",
    "exception": "exc",
    "function": "func",
    "method": "meth",
    "module": "mod",
    "object": "obj",
    "property": "attr",
    "staticmethod": "meth",
}
"""People write the name of the directive that defines a thing for that of the role that refers to it."""


def find_role(project: Project, site: Site, role: str) -> Lookup[str]:
    """Whether anything defines a role. In `Missing`, the candidate is the role that it is a slip for."""
    names, patterns = _known_roles(project, site)
    if role in names or any(fnmatchcase(role, pattern) for pattern in patterns):
        return Found(role)
    domain, colon, bare = role.rpartition(":")
    near = sorted(each for each in names if is_typo(role, each))
    likely = [domain + colon + _ROLE_OF_DIRECTIVE.get(bare, bare), *near]
    meant = tuple(each for each in likely if each in names)[:1]
    open_to = _why_more_roles(project, site)
    if open_to and (not meant or _is_quoted(role, _own_code(project, site))):
        return Unknown(open_to)
    in_domains = {f"{domain}:{role}" for domain in _first_words(project, "default-domain")}
    if role in _first_words(project, "role") or not names.isdisjoint(in_domains):
        return Found(role)
    is_unloaded = role in mapping(site.settings, "extlinks")
    cause = f"`extlinks` has it, but `extensions` lacks `{_EXTLINKS}`" if is_unloaded else "nothing defines it"
    return Namespace(open_to=open_to).lacks(role, cause, () if is_unloaded else meant)


def _first_words(project: Project, directive: str) -> set[str]:
    """The first word of each argument that a directive has anywhere. docutils keeps a role from page to page."""
    return {word[0].lower() for each in arguments_of(project, directive) if (word := _NAME.match(each))}


@query
def _known_roles(project: Project, site: Site) -> tuple[frozenset[str], tuple[str, ...]]:
    """The names of the site's roles, and the patterns for families of them."""
    names = {role for add_on in add_ons(project, site) for role in add_on.roles or ()}
    names.update(role for each in _registered(project, site) for role in each.roles)
    names.update(f"std:{role}" for each in _registered(project, site) for role in each.roles)
    if may_load(project, site, _EXTLINKS):
        names.update(role.lower() for role in mapping(site.settings, "extlinks"))
    primary = site.settings.get("primary_domain")
    for domain in ("std", "py", primary):
        names.update([name.removeprefix(f"{domain}:") for name in names if name.startswith(f"{domain}:")])
    return frozenset(name for name in names if "*" not in name), tuple(name for name in names if "*" in name)


@query
def _why_more_roles(project: Project, site: Site) -> str | None:
    if unread := next((add_on for add_on in add_ons(project, site) if add_on.roles is None), None):
        return f"{unread.title} may add roles"
    if not all(each.is_complete for each in _registered(project, site)):
        return "the site's own code computes the names of roles"
    computed = next(filter(site.is_dynamic, ("extlinks", "rst_prolog", "rst_epilog", "primary_domain")), None)
    return f"`{computed}` is computed" if computed else why_may(project, site, "markup")


@query
def _registered(project: Project, site: Site) -> tuple[Registered, ...]:
    """What `conf.py` and the site's own extensions register, with any module below `conf.py` that they may import."""
    home = posixpath.dirname(site.config)
    own, code = [site.config, *own_files(project, site)], _own_code(project, site)
    modules = (path for path in files_under(project, home) if path.endswith(".py"))
    imported = [path for path in modules if module_name_of(path) in code]
    return tuple(registered_in(project, path) for path in dict.fromkeys([*own, *imported]) if path.endswith(".py"))


@query
def _own_code(project: Project, site: Site) -> str:
    """The text of `conf.py` and of the site's own extensions."""
    return "\n".join(text_of(project, path) for path in (site.config, *own_files(project, site)))


def _is_quoted(name: str, code: str) -> bool:
    return f'"{name}"' in code or f"'{name}'" in code


@query
def link_roles(project: Project, site: Site) -> dict[str, str]:
    stated = mapping(site.settings, "extlinks") if may_load(project, site, _EXTLINKS) else {}
    urls = {role.lower(): url.replace("%%", "%") for role, both in stated.items() for url in strings(both)[:1]}
    return urls | {role: url for each in _registered(project, site) for role, url in each.urls}


@query
def object_directives(project: Project, site: Site) -> dict[str, str]:
    """Each role for a kind of object that the site's own code adds, with the directive that defines such objects."""
    return dict(pair for each in _registered(project, site) for pair in each.directives)


def resolve_role(view: SiteView, role: str, name: str) -> Lookup[str] | None:
    """What `:term:` or `:external:ref:` names, or a role that the site's own code makes a reference."""
    project, site = view.project, view.site
    if (external := _EXTERNAL.fullmatch(role)) and may_load(project, site, "sphinx.ext.intersphinx"):
        kind = "label" if external["role"] == "ref" else external["role"]
        name = name if kind == "doc" else normal_name(name)
        return find_external(project, site, external["project"] or "", name, kind)
    role = role.removeprefix("std:")
    if role == "term":
        return _find_object(view, "term", normal_name(name.replace("\\", "")), glossary_terms(project), "glossary")
    directive = object_directives(project, site).get(role)
    if directive is None:
        return None
    defined = arguments_of(project, directive)
    return _find_object(view, directive, " ".join(name.split()), defined, f"`{directive}` directive")


def _find_object(view: SiteView, kind: str, name: str, defined: frozenset[str], definer: str) -> Lookup[str]:
    """Whether a name is among the `defined` ones, in the build, or in another project's inventory.

    `kind` is its type in an inventory, and `definer` what a message calls the markup that defines such names.
    """
    project, site, built = view.project, view.site, built_inventory(view)
    if name in defined or name in (built or {}).get(kind, ()):
        return Found(site.config)
    elsewhere = find_elsewhere(project, site, name, kind)
    if not isinstance(elsewhere, Missing):
        return elsewhere
    writer = why_may(project, site, "objects") or view.why_labels_unseen() or _why_templated(defined)
    own = Namespace(open_to=elsewhere.open_to or (writer if built is None else None))
    return own.lacks(name, f"no {definer} defines `{name}`", tuple(sorted(defined)))


def _why_templated(arguments: frozenset[str]) -> str | None:
    return "a template writes such directives" if any(map(_TEMPLATE.search, arguments)) else None
