"""Signs that something beyond the source that we read supplies a name which an example uses."""

from __future__ import annotations

import re
from collections import defaultdict

from truedoc.context.doubts import why_not_asserted
from truedoc.discovery.scripts import is_example_script
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.examples.page import example_uses
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import module_name
from truedoc.python.installers import why_written_to
from truedoc.python.modules import is_own, readable_module
from truedoc.python.names import global_symbol
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Symbol, full_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.vocabulary.lookups import core_files_with

_FEWEST_NAMES_OF_A_CLUMP = 4


def why_supplied(project: Project, document: Document, module: str, name: str) -> str | None:
    """Why a module of the project's may have a name or submodule, once it is built and installed."""
    if not is_own(project, module):
        return None
    package = module.partition(".")[0]
    if canonical_name(package) in _required_names(project):
        return f"the project requires another distribution that is called `{package}`"
    add_on = canonical_name(f"{module}.{name}")
    if re.search(rf"(?:install|add) .{{0,80}}(?<![\w-]){re.escape(add_on)}(?![\w-])", document.text.text):
        return f"the page installs `{add_on}`, which may add it"
    found = readable_module(project, module)
    if found and not found.files:
        entries = (entry for folder in found.folders for entry in project.listing(folder))
        if not any(entry.endswith(PYTHON_SUFFIXES) for entry in entries):
            return f"`{module}` is a folder with no module of its own, which other distributions may fill"
    if found and (reason := why_written_to(project, found, global_symbol)):
        return reason
    importers = (path for path in _importers(project, module, name) if path != document.path)
    if document.page.kind == "script":
        # Scripts fall behind together.
        importers = (path for path in importers if module_name(project, path))
    importer = next(importers, None)
    return importer and f"{importer} imports it too, so the build may supply it"


@query
def _required_names(project: Project) -> frozenset[str]:
    """The distributions that the repository's own depend on, other than each other."""
    own = distributions(project)
    required = {each.name for one in own for group in (one.dependencies, *one.extras.values()) for each in group}
    # A computed name may be any of them.
    is_named = all(one.name or not (one.dependencies or one.extras) for one in own)
    return frozenset(required - {canonical_name(one.name or "") for one in own} if is_named else ())


@stored_query
def _importers(project: Project, module: str, name: str) -> tuple[str, ...]:
    """The core Python files with an import of the name that nothing guards, and which would fail without it."""
    parent, word = re.escape(module), re.escape(name)
    pattern = rf"(?m)^(?:(?:from|import) {parent}\.{word}\b|from {parent} import (?:\(\s*)?(?:\w+,\s*)*{word}\b)"
    paths = core_files_with(project, name, pattern)
    return tuple(path for path in paths if path.endswith(".py") and not is_example_script(project, path))


@query
def clumps(project: Project, document: Document) -> dict[Symbol, str]:
    """The owners that lack many of the names that the page asks of them, and have fewer. Each comes with a reason.

    A missing name isn't counted if it is a slip, if it lives elsewhere in the project, or if the page doesn't assert
    it.
    """
    held: defaultdict[Symbol, set[str]] = defaultdict(set)
    lacked: defaultdict[Symbol, set[str]] = defaultdict(set)
    for use in example_uses(project, document).names:
        if use.owner and isinstance(use.answer, Found):
            held[use.owner].add(use.name)
        elif use.owner and isinstance(use.answer, Missing):
            is_explained = use.answer.slip() or use.meant_owner or homes_of(project, use.name) or use.setting.caught
            if not is_explained and not why_not_asserted(project, document, use.text, "code"):
                lacked[use.owner].add(use.name)
    return {
        owner: f"`{full_name(owner)}` lacks most names that the page asks of it, so something unseen may add them"
        for owner, names in lacked.items()
        if len(names) >= _FEWEST_NAMES_OF_A_CLUMP and len(names) > len(held[owner])
    }
