"""The docs build can't import an autodoc target, because it lacks a module that the package needs.

Sphinx warns, exits 0 and publishes the section empty. This follows the imports that run at import time, those of parent
packages included, and compares them with the standard library, `autodoc_mock_imports` and what the docs build installs.
There is one finding for each site and missing module.

It is proved where a lock file shows all that is installed. Otherwise a requirement may bring the module along, and it
is likely only if the project asks for that distribution by name elsewhere, or if every requirement is known to need
little else. Without that it is only possible, as it is where the docs build fails on warnings.

Wrong:

    -- .readthedocs.yaml --
    version: 2
    sphinx:
      configuration: docs/conf.py
    python:
      install:
        - requirements: docs/requirements.txt
    -- docs/requirements.txt --
    sphinx
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.save
    -- shop/__init__.py --
    import msgpack

    def save(cart):
        "Write the cart down."

Right:

    -- docs/requirements.txt --
    sphinx
    msgpack

It stays silent unless a whole recipe states what the build installs: `.readthedocs.yaml`, a tox docs environment or the
`docs-requirements` setting. Imports in functions, under a condition, or in a `try` that survives them don't count.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.coverage import Cure, Gap
from truedoc.generators.catalogue import generator_of
from truedoc.packaging.model import DocsEnvironment
from truedoc.python.entries import entry_target, mocked_modules
from truedoc.python.import_graph import Dependency, dependencies
from truedoc.python.modules import is_own, readable_module
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project, query, stored_query
from truedoc.rules.base import Rule
from truedoc.sites.docs_environment import (
    distribution_of_module,
    docs_environment,
    docs_provider,
    is_for_want_of_a_recipe,
    why_not_brought,
)
from truedoc.text.path_kinds import is_vendored

RULE = Rule("error", "link", needs=("api_entries",), counts="API entries")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    site = document.page.site
    if site is None or not generator_of(site).imports_documented_code or document.owner is not None:
        return
    for entry in document.api_entries:
        if entry.tool not in ("autodoc", "autosummary"):
            continue
        name, answer = entry_target(project, document, entry)
        if not isinstance(answer, Missing) and is_own(project, name):
            symbol = answer.value if isinstance(answer, Found) else None
            yield from _check_entry(project, site, entry, _imported_modules(project, name, symbol))


def _imported_modules(project: Project, name: str, symbol: Symbol | None) -> list[str]:
    """The module that the entry names, and the one that defines its target, which a lazy package loads on demand."""
    while name and readable_module(project, name) is None:
        name = name.rpartition(".")[0]
    home = symbol.module if isinstance(symbol, (PyClass, PyFunction, PyVariable)) else symbol
    return [name, home.name] if isinstance(home, PyModule) and is_own(project, home.name) else [name]


def _check_entry(project: Project, site: Site, entry: ApiEntry, modules: list[str]) -> Iterator[Outcome]:
    environment = docs_environment(project, site.config)
    if not isinstance(environment, Found):
        reason = environment.reason if isinstance(environment, Unknown) else environment.evidence
        yield Unverified(entry.target.location(), reason, _gap(project, reason))
        return
    mocks = mocked_modules(site)
    needed = {name: each for module in reversed(modules) for name, each in dependencies(project, module, mocks).items()}
    answers = {name: _availability(project, site, name) for name in sorted(needed)}
    missing = [answer for answer in answers.values() if isinstance(answer, Missing)]
    for each in missing:
        yield _problem(project, site, environment.value, entry, each, needed[each.name])
    if not missing:
        doubt = next((answer for answer in answers.values() if isinstance(answer, Unknown)), None)
        yield Unverified(entry.target.location(), doubt.reason) if doubt else Verified.at(entry.target.location())


@query
def _availability(project: Project, site: Site, module: str) -> Lookup[str]:
    """Whether the docs build can import a module. It is unknown where a computed mock or a folder may supply it."""
    answer = docs_provider(project, site.config, module)
    if not isinstance(answer, Missing):
        return answer
    if site.is_dynamic("autodoc_mock_imports"):
        return Unknown(f"`autodoc_mock_imports` is computed, and may hold `{module}`")
    if _is_in_repository(project, module):
        return Unknown(f"the repository holds a module `{module}`, which the build may find")
    return answer


@stored_query
def _is_in_repository(project: Project, module: str) -> bool:
    """Whether some folder that could be put on the path holds the module. A package's own folder isn't one."""
    endings = (f"/{module}.py", f"/{module}/__init__.py", f"/{module}.pyx")
    for path in project.files():
        if f"/{path}".endswith(endings):
            folder = f"/{path}".rpartition(f"/{module}")[0].lstrip("/")
            if not folder or is_vendored(f"{folder}/") or project.kind(f"{folder}/__init__.py") is None:
                return True
    return project.kind(module) == "folder"


def _problem(
    project: Project, site: Site, environment: DocsEnvironment, entry: ApiEntry, missing: Missing, needed: Dependency
) -> Problem:
    module, location = missing.name, entry.target.location()
    grounds = missing.grounds().witnessed("source", why_not_brought(project, environment, module))
    requirements = environment.requirements_file or "the docs build's requirements"
    distribution = distribution_of_module(project, module)
    return Problem(
        location,
        f"this renders empty: the docs build lacks `{module}`, so importing `{needed.chain[0]}` fails",
        subject=module,
        help=f"add {distribution} to {requirements}, or `{module}` to autodoc_mock_imports in {site.config}",
        related=(
            Related(needed.location, "imported through " + " -> ".join(needed.chain)),
            Related(environment.recipe, "what the docs build installs"),
        ),
        grounds=grounds.doubted("model", why_build_would_fail(project, site, location.path, "import")),
        group=f"{site.config} {module}",
    )


def _gap(project: Project, reason: str) -> Gap | None:
    """The gap where the build's environment isn't known, and the user hasn't stated it."""
    if project.config.docs_requirements is not None or not is_for_want_of_a_recipe(reason):
        return None
    return Gap(reason, Cure("setting", "list all that the docs build installs in the setting `docs-requirements`"))
