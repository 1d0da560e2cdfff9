"""What the docs build installs, and so which modules it can import."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.sites import all_sites
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base.files import files_under, module_name_of
from truedoc.generators.base.hosting import HOSTING_FILES
from truedoc.generators.catalogue import generator_of, read_the_docs_keys
from truedoc.packaging import import_names
from truedoc.packaging.install_commands import Unfollowable
from truedoc.packaging.model import DocsEnvironment, canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.read_the_docs import follow_build
from truedoc.packaging.recipe import Recipe
from truedoc.packaging.tox import tox_environment
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text import Location
from truedoc.text.regex import regex

_HOSTING_NAMES = (*HOSTING_FILES, "readthedocs.yaml", "readthedocs.yml")
_TOX_NAMES = ("docs", "doc", "build_docs", "build-docs", "sphinx")
_IN_ANY_ENVIRONMENT = frozenset({"pip", "setuptools", "pkg_resources"})
_CHANGES_ENVIRONMENT = regex(
    r"""sys\.modules(?:\[[^\n]*\]\s*=[^=]|\.update|\.setdefault)|sys\.meta_path|pip["', ]+install"""
)
_IMPORT = regex(r"(?m)^[ \t]*(?:from|import) (.*)")
_NO_RECIPE = "no recipe says what the docs build installs"
_UNCLEAR_RECIPE = "what the docs build installs is not known"


@query
def docs_environment(project: Project, site_config: str) -> Lookup[DocsEnvironment]:
    """`Found` only where a whole recipe states what the build of the site with this `Site.config` installs."""
    if any(map(_CHANGES_ENVIRONMENT.search, _code_of_build(project, site_config))):
        return Unknown(f"{site_config} installs or replaces modules by itself")
    recipe = Recipe(project)
    try:
        where = _from_setting(recipe) or _from_hosting(recipe, site_config) or _from_tox(recipe, site_config)
    except Unfollowable as step:
        return Unknown(f"{_UNCLEAR_RECIPE}: {step}")
    if where is None:
        return Unknown(_NO_RECIPE)
    installed = frozenset(recipe.locked | recipe.unlocked)
    return Found(DocsEnvironment(where, recipe.requirements_file, installed, recipe.is_locked, recipe.installs_project))


def is_for_want_of_a_recipe(reason: str) -> bool:
    """Whether `docs-requirements` would do away with this reason for not knowing the environment."""
    return reason.startswith((_NO_RECIPE, _UNCLEAR_RECIPE))


def _code_of_build(project: Project, site_config: str) -> list[str]:
    """The text of a site's settings, of its own extensions, and of each module near the settings that they import."""
    sites = [site for site in all_sites(project) if site.config == site_config]
    own = [text for site in sites for text in generator_of(site).build_scripts(project, site).values()]
    settings = text_of(project, site_config)
    imported = {name for line in _IMPORT.findall(settings) for name in re.findall(r"\w+", line)}
    modules = (path for path in files_under(project, posixpath.dirname(site_config)) if path.endswith(".py"))
    helpers = (path for path in modules if module_name_of(path) in imported)
    return [settings, *own, *(text_of(project, path) for path in helpers)]


def _from_setting(recipe: Recipe) -> Location | None:
    """Installs what `docs-requirements` lists into the recipe, and returns where that stands. None without it."""
    project = recipe.project
    stated = project.config.docs_requirements
    if stated is None:
        return None
    recipe.install([f"-r {item}" if item.endswith((".txt", ".in", ".lock")) else item for item in stated])
    path = "truedoc.toml" if project.kind("truedoc.toml") else "pyproject.toml"
    return _line_with(project, path, "docs-requirements")


def _from_hosting(recipe: Recipe, site_config: str) -> Location | None:
    """Follows the site's build on Read the Docs, and returns where that is stated. None where there is none."""
    project = recipe.project
    folder = posixpath.dirname(site_config)
    for path in (
        posixpath.join(above, name) for above in (folder, posixpath.dirname(folder), "") for name in _HOSTING_NAMES
    ):
        hosting = mapping(yaml_file(project, path))
        stated = [each for key in read_the_docs_keys() for each in strings(mapping(hosting, key).get("configuration"))]
        if str(hosting.get("version")) != "2" or any(repository_path("", each) != site_config for each in stated):
            continue
        return _line_with(project, path, f"{follow_build(recipe, hosting)}:")
    return None


def _from_tox(recipe: Recipe, site_config: str) -> Location | None:
    """Follows the tox environment that builds the site, and returns where it starts. None where there is none."""
    project = recipe.project
    generator = next(generator_of(site) for site in all_sites(project) if site.config == site_config)
    rivals = [site for site in all_sites(project) if generator_of(site) is generator]
    for name in _TOX_NAMES:
        environment = tox_environment(project, name)
        commands = " ".join(environment.commands) if environment else ""
        builds_it = re.search(rf"{generator.name}|\bmake\b", commands)
        if environment and builds_it and (len(rivals) == 1 or posixpath.dirname(site_config) in commands):
            recipe.run_tox(name)
            return _line_with(project, environment.path, f"{name}]")
    return None


def _line_with(project: Project, path: str, *texts: str) -> Location:
    """Where the first of the texts that a file holds stands, without a closing `:` or `]`; else the file's top."""
    source = project.source(path)
    for text in texts:
        if source and (start := source.text.find(text)) >= 0:
            return source.location(start, start + len(text.rstrip(":]")))
    return Location.of_line(path)


@query
def docs_provider(project: Project, site_config: str, module: str) -> Lookup[str]:
    """The distribution that gives the docs build a third-party module, by its top-level name. Mocks don't count."""
    known = docs_environment(project, site_config)
    if not isinstance(known, Found):
        return known
    environment, name = known.value, module.partition(".")[0].lower()
    installed = sorted(environment.distributions)
    if provider := next((each for each in installed if name in import_names.modules_of(each)), None):
        return Found(provider)
    if similar := next((each for each in installed if import_names.resembles(each, name)), None):
        return Unknown(f"`{module}` may be a module of {similar}")
    always_there = _IN_ANY_ENVIRONMENT if environment.is_locked else import_names.UBIQUITOUS
    if name in always_there:
        return Unknown(f"`{module}` is in nearly every docs environment")
    if not environment.is_locked and (bringer := _possible_bringer(project, environment, name)):
        return Unknown(f"`{module}` may come as a requirement of {bringer}")
    open_to = None if environment.is_locked else "no lock file shows what its requirements bring along"
    installed_modules = Namespace(open_to=open_to, where=environment.recipe)
    return installed_modules.lacks(module, f"the docs build doesn't install `{module}`")


def why_not_brought(project: Project, environment: DocsEnvironment, module: str) -> str | None:
    """A sign that no requirement brings a module along, where no lock file shows it."""
    if name := _declared_modules(project).get(module.partition(".")[0].lower()):
        return f"the project requires {name} by name elsewhere"
    if not any(map(import_names.may_bring_anything, environment.distributions)):
        return "each of them is known to need little else"
    return None


def _possible_bringer(project: Project, environment: DocsEnvironment, module: str) -> str | None:
    """An installed distribution that may require the module, where no lock file says."""
    # A package that imports what it never asks for would fail for all its users, unless something else brings that.
    is_relied_on = environment.installs_project and module not in _declared_modules(project)
    for name in sorted(environment.distributions):
        if module in import_names.BROUGHT.get(name, ()):
            return name
        if (is_relied_on or module in import_names.COMMON) and import_names.may_bring_anything(name):
            return name
    return None


@query
def _declared_modules(project: Project) -> dict[str, str]:
    """The modules of all that the project requires in any way, each with its distribution."""
    names = {
        requirement.name
        for own in distributions(project)
        for listed in (own.dependencies, *own.extras.values(), *own.groups.values())
        for requirement in listed
    }
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return {module: name for name in longest_first for module in sorted(import_names.modules_of(name))}


@query
def distribution_of_module(project: Project, module: str) -> str:
    """The likeliest name under which a top-level module is installed: `pyyaml` for `yaml`."""
    name = module.partition(".")[0].lower()
    listed = next((each for each, modules in import_names.MODULES.items() if name in modules), None)
    return _declared_modules(project).get(name) or listed or canonical_name(name)
