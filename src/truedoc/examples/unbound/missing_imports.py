"""Which import a name lacks, and what shows that the example meant to have it."""

from __future__ import annotations

import ast
import re

from truedoc.context.lexicon.python_names import ALIASES, EVERYDAY_NAMES, MODULES, STANDARD_NAMES
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.examples.completeness import continues_page, imports_of, is_whole, why_page_complete, why_self_contained
from truedoc.examples.implied import implied
from truedoc.examples.inventory import take_inventory
from truedoc.examples.page_scan import files_using_names_of
from truedoc.examples.unbound.model import Import
from truedoc.examples.unbound.reads import free_reads
from truedoc.examples.uses import NameUse, Unbound, Uses
from truedoc.examples.variables import makers_of
from truedoc.python.inference import member
from truedoc.python.instances import instances_named_after
from truedoc.python.modules import is_own, module_at
from truedoc.python.names import global_symbol, module_names
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Opaque, PyClass, PyFunction, PyModule, Symbol, full_name, location_of
from truedoc.queries.project import Project, stored_query
from truedoc.snippets.python.find import python_snippets
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.spelling import is_renaming, words_of
from truedoc.vocabulary.lookups import core_files_with, instantiated_in
from truedoc.vocabulary.words import bare_code

_MOST_BLOCKS_THAT_FORGET = 2
_MOST_BLOCKS_OF_ONE_PROGRAM = 3
_FEWEST_PAGES_OF_A_HABIT = 5
_FEWEST_REPEATED_IMPORTS = 3


def customary_import(project: Project, uses: Uses, use: Unbound) -> Import | None:
    """The import of a name that can only be a module, an alias such as `pd`, or a standard name such as `List`."""
    name = use.name
    if use.role == "owner":
        is_imported_from = name in uses.inventory.packages and name not in EVERYDAY_NAMES
        if name in MODULES or is_imported_from:
            return Import(f"import {name}")
        if name in ALIASES:
            return Import(f"import {ALIASES[name]} as {name}")
    module = next((module for module, names in STANDARD_NAMES.items() if name in names), None)
    return Import(f"from {module} import {name}") if module and not homes_of(project, name) else None


def learned_import(project: Project, use: Unbound) -> Import | None:
    """The statement by which the project's own code imports a module under this name, unless it is a variable too."""
    name = use.name
    if use.role != "owner" or name in EVERYDAY_NAMES or name in STANDARD_MODULES or is_own(project, name):
        return None
    statement = _import_in_core(project, name)
    is_module = statement and not instantiated_in(project, name) and not makers_of(project, name)
    return Import(statement) if statement and is_module else None


@stored_query
def _import_in_core(project: Project, name: str) -> str | None:
    pattern = rf"import (?:[\w.]+ as )?{re.escape(name)}\b(?![.\w]| as )"
    statement = re.compile(rf"(?m)^[ \t]*+({pattern})")
    paths = (path for path in core_files_with(project, name, pattern) if path.endswith(".py"))
    return next((match[1] for path in paths if (match := statement.search(bare_code(project, path)))), None)


def homes(project: Project, document: Document, name: str) -> list[tuple[str, Symbol]]:
    """The project's classes, functions and packages that the name may stand for, each with its dotted name."""
    if document.owner:
        found = global_symbol(project, module_at(project, document.path), name)
        if not isinstance(found, Opaque):
            return [(name, found)]
    if len(words_of(name)) == 1 and not implied(project, document, name):
        return []
    defined = [each for each in homes_of(project, name) if isinstance(each[1], (PyClass, PyFunction))]
    known = implied(project, document, name)
    return defined or ([(name, known.value)] if known and isinstance(known.value, PyModule) else [])


def is_in_own_module(project: Project, document: Document, name: str) -> bool:
    """Whether a docstring's module has the name, which pytest and `doctest` then give to its examples."""
    return name in module_names(project, module_at(project, document.path))


def own_import(project: Project, document: Document, name: str) -> Import | None:
    """The import of the project's one public class or function of this name."""
    found = homes(project, document, name)
    # A docstring has the names of its own module, which come without a home, at hand.
    module = found[0][0].rpartition(".")[0] if len(found) == 1 else ""
    place = location_of(found[0][1]) if module and "._" not in module else None
    return Import(f"from {module} import {name}", place) if place else None


def is_left_out(project: Project, document: Document, uses: Uses, use: Unbound) -> bool:
    """Whether an import of the block's could have brought along the project's class or function of this name."""
    symbol = homes(project, document, use.name)[0][1]
    return any(_is_beside(project, each, use.name, symbol) for each in _imported(uses, use))


def is_taken_for_granted(project: Project, document: Document, uses: Uses, use: Unbound) -> bool:
    """Whether a module needs no import here: in a docstring, or as the package that the whole page is about."""
    if document.owner:
        return True
    if not is_own(project, use.name):
        return False
    sources = {full_name(each.owner).partition(".")[0] for each in _imported(uses, use) if each.owner}
    return use.name not in sources or _blocks_without(uses, use.name) > _MOST_BLOCKS_THAT_FORGET


def why_forgotten(project: Project, document: Document, uses: Uses, use: Unbound, needed: Import) -> str | None:
    """What shows that the example meant to import the name. A package's name may be that of a variable as well."""
    known = implied(project, document, use.name)
    module = known.value if known and isinstance(known.value, PyModule) else None
    if module and (instances_named_after(project, module) or makers_of(project, use.name)):
        return None
    if _is_usually_unimported(project, use, needed) or _is_customary_alias(project, document, use, needed):
        return None
    if reason := why_bound_to_stand_alone(project, document, uses, use):
        return reason
    if document.owner or _is_aside(project, document, use, needed):
        return None
    return why_page_complete(project, document, uses, use.name)


def _is_usually_unimported(project: Project, use: Unbound, needed: Import) -> bool:
    """Whether most pages take a standard module's names for granted. A block that imports some of them doesn't."""
    if needed.module not in STANDARD_NAMES or use.name not in STANDARD_NAMES[needed.module]:
        return False
    if needed.module in imports_of(use.setting.snippet).values():
        return False
    importing, lacking = files_using_names_of(project, needed.module)
    return lacking >= _FEWEST_PAGES_OF_A_HABIT and lacking > importing


def _is_customary_alias(project: Project, document: Document, use: Unbound, needed: Import) -> bool:
    """Whether it is the short name of the project's own package, by which the page's prose calls that too."""
    package, _, alias = needed.statement.removeprefix("import ").partition(" as ")
    is_in_prose = any(code.text.text.startswith(f"{use.name}.") for code in document.inline_code)
    return alias == use.name and is_own(project, package) and is_in_prose


def _is_aside(project: Project, document: Document, use: Unbound, needed: Import) -> bool:
    """Whether a block stands apart from the page's program, so that it needs no complete imports.

    A block with imports does if it shows them in use in a single statement, beside another of the project's names. A
    block without imports does if it reads nothing that an earlier one binds, or if it only lacks a standard name on a
    long page.
    """
    snippet = use.setting.snippet
    if imports_of(snippet):
        steps = sum(not isinstance(each, (ast.Import, ast.ImportFrom)) for each in snippet.statements)
        return needed.definition is not None and steps == 1
    is_long = len(python_snippets(project, document)) > _MOST_BLOCKS_OF_ONE_PROGRAM
    return (is_long and needed.module in STANDARD_MODULES) or not continues_page(project, document, snippet)


def why_bound_to_stand_alone(project: Project, document: Document, uses: Uses, use: Unbound) -> str | None:
    """What shows that the block should bind the name itself. None if two blocks lack it: that is the page's habit."""
    snippet = use.setting.snippet
    if _blocks_without(uses, use.name) > 1 or not is_whole(snippet):
        return None
    if _takes_others_for_granted(project, document, use):
        return None
    return why_self_contained(project, document, snippet)


def _takes_others_for_granted(project: Project, document: Document, use: Unbound) -> bool:
    """Whether the block also reads a name that only a later block imports, as no block does that is meant to run."""
    snippets, snippet = python_snippets(project, document), use.setting.snippet
    if snippet not in snippets:
        return False
    end = snippets.index(snippet) + 1
    later = {name for each in snippets[end:] for name in imports_of(each)}
    unbound = {each.use.name for each in free_reads(snippet)} - take_inventory(snippets[:end]).globals
    return not later.isdisjoint(unbound)


def has_broken_import(uses: Uses, use: Unbound) -> bool:
    """Whether the block imports a like name that doesn't exist. That is the mistake, and another rule reports it."""
    return any(isinstance(each.answer, Missing) and is_renaming(use.name, each.name) for each in _imported(uses, use))


def unrepeated_import(project: Project, document: Document, use: Unbound) -> Import | None:
    """An earlier block's import that this one forgets, though it repeats several others, one from the same module."""
    snippet = use.setting.snippet
    own = imports_of(snippet)
    if len(own) < _FEWEST_REPEATED_IMPORTS or not is_whole(snippet):
        return None
    earlier: dict[str, str] = {}
    for other in python_snippets(project, document):
        if other is snippet:
            break
        earlier |= imports_of(other)
    module = earlier.get(use.name)
    is_repeating = len(own.keys() & earlier.keys()) >= _FEWEST_REPEATED_IMPORTS
    is_beside = any(source == module and name != source.partition(".")[0] for name, source in own.items())
    return Import(f"from {module} import {use.name}") if is_repeating and is_beside else None


def _blocks_without(uses: Uses, name: str) -> int:
    return len({each.setting.snippet for each in uses.unbound if each.name == name})


def _imported(uses: Uses, use: Unbound) -> list[NameUse]:
    return [each for each in uses.names if each.kind == "import" and each.setting.snippet is use.setting.snippet]


def _is_beside(project: Project, imported: NameUse, name: str, symbol: Symbol) -> bool:
    """Whether the import takes a name from the module that offers the symbol, or from the file that defines it."""
    if isinstance(imported.symbol, PyModule):
        return False
    offered = member(project, imported.owner, name) if isinstance(imported.owner, PyModule) else None
    if isinstance(offered, Found) and offered.value == symbol:
        return True
    ours, theirs = location_of(symbol), imported.symbol and location_of(imported.symbol)
    return bool(ours and theirs and ours.path == theirs.path)
