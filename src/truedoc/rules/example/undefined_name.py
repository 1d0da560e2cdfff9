"""An example uses a name that the page never binds, evidently by a slip.

The reader gets a `NameError`. Docs leave names such as `model` or `dataset` to the reader all the time, so this warning
rests on one of these kinds of evidence:

- The block is executed: a cell of a notebook, MyST or Quarto, or a `testcode`, `doctest`, `ipython` or
  `jupyter-execute` directive. There, a name that only a later line binds is reported too.
- A very near name is bound, or a variable or parameter is never read while the unbound name stands where it would.
- The page imports a like name and never uses it, as `OrderLoader` beside a call of `OrderReader`.
- Nothing else in the repository spells the name, and the page or the project has one that differs by a slip or in its
  last word.
- The example or its page is otherwise complete, and the name is a module, an alias such as `pd`, a standard name such
  as `List`, a class, a function of the project, or what the example prints.
- A method uses `self` without taking it.

Wrong:

    -- README.md --
    ```python
    price_list = {"tea": 3}
    print(pricelist["tea"])
    ```

Right:

    -- README.md --
    ```python
    price_list = {"tea": 3}
    print(price_list["tea"])
    ```

Only the last is `proved`. The others are `likely`.

**Executed blocks** have what their own runner gives them: hidden cells, `testsetup`, `doctest_global_setup`,
`ipython_execlines` and the fixtures of a `conftest.py`. A `plot` directive has what `plot_pre_code` binds. These count
as ordinary blocks:

- those in which any name may be bound unseen: by a star import, `exec`, a magic such as `%run` or `%load_ext`, an
  include, or a set-up that is computed;
- a block that is skipped or may raise;
- any function's body under doctest, and the body of a function that no cell uses, unless it lacks an import.

**A missing import** needs a sign that the example is meant to run. Its page lacks no other name, it repeats an earlier
block's import, or it imports something that its section isn't about. Imports from the standard library are no such
sign. Aliases are learned from the imports of the project's source. These are only `possible`:

- an example that imports only what it introduces, or has a comment or `(...)` in place of code;
- a name that only a later block imports, or that several blocks of an incomplete page leave unimported;
- a module that many pages leave unimported;
- any name of the project's or of a standard module such as `typing`, where many pages leave such names unimported;
- a class that may be the reader's, or that a docstring takes for granted;
- an example that the project's own tests run, or that the page shows as a mistake.

**A near name** counts where the same block binds it, or where the block lacks no other name. Two forms of one word,
such as `packer` and `packed`, are two things. So are `cart` and `gift_cart` where one statement has both.

It stays silent on:

- a name that the prose or a comment introduces, or that a star import may supply;
- stand-ins such as `my_model`;
- a name of the project's, unless the example imports others from the same module;
- a name that another block binds, unless this block misspells its own binding of it, or repeats three other imports,
  one of them from the same module.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from truedoc.context.lexicon.python_names import EVERYDAY_NAMES
from truedoc.context.stand_ins import is_stand_in
from truedoc.document.model import Document
from truedoc.examples.circumstances import in_setting
from truedoc.examples.completeness import elides_arguments, is_whole, why_page_complete
from truedoc.examples.execution import runner_of
from truedoc.examples.implied import implied
from truedoc.examples.page import example_uses
from truedoc.examples.unbound import missing_imports, renamings, variables
from truedoc.examples.unbound.cells import Lack, is_preloaded, lacks, why_shared
from truedoc.examples.unbound.inputs import is_introduced, is_no_input, why_not_the_readers
from truedoc.examples.unbound.model import Import, LookAlike
from truedoc.examples.unbound.reads import borrowed_reads
from truedoc.examples.uses import Unbound, Uses
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.findings.coverage import Gap
from truedoc.findings.grounds import Grounds
from truedoc.python.modules import is_own
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._unbound import (
    left_to_reader,
    misspelt_binding,
    mistaken,
    never_defined,
    never_imported,
    renamed_in_the_source,
    without_receiver,
)
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.standard_names import RECEIVERS

RULE = Rule("warning", "code", needs=("code_blocks", "includes"), skips_history=True)

_LEFT_TO_READER = Gap("the page leaves a name to the reader", is_counted=False)
_MOST_NAMES = 200


class _Page(NamedTuple):
    project: Project
    document: Document
    uses: Uses


def check(document: Document, project: Project) -> Iterator[Outcome]:
    page = _Page(project, document, example_uses(project, document))
    if page.uses.bound_reads:
        yield Verified(page.uses.bound_reads)
    firsts: dict[PythonSnippet, dict[str, Unbound]] = {}
    for use in page.uses.unbound:
        firsts.setdefault(use.setting.snippet, {}).setdefault(use.name, use)
    reported: set[str] = set()
    yield from _in_executed_blocks(page, firsts, reported)
    for index, (unbound, use) in enumerate((each, use) for each in firsts.values() for use in each.values()):
        is_judged = index < _MOST_NAMES and use.name not in reported and not is_stand_in(use.name)
        problem = _slip(page, use, is_alone=len(unbound) == 1) if is_judged else None
        if problem and not is_preloaded(project, document, use):
            problem = _in_setting(page, use, problem)
            if not problem.grounds.is_bare_guess:
                reported.add(use.name)
            yield problem
        elif not implied(project, document, use.name):
            yield Unverified(use.text.location(), f"the page leaves `{use.name}` to the reader", _LEFT_TO_READER)
    yield from _bound_by_other_blocks(page, firsts, reported)


def _in_setting(page: _Page, use: Unbound, problem: Problem) -> Problem:
    grounds = in_setting(page.project, page.document, problem.grounds, use.setting, "NameError")
    if use.role == "annotation":
        # Running an example doesn't test a quoted annotation.
        grounds = grounds._replace(doubts=tuple(each for each in grounds.doubts if each.question != "model"))
    return problem._replace(grounds=grounds)


def _in_executed_blocks(
    page: _Page, firsts: dict[PythonSnippet, dict[str, Unbound]], reported: set[str]
) -> Iterator[Problem]:
    """The first read of each name that executed blocks lack. These are taken out of `firsts`."""
    for lack in islice(lacks(page.project, page.document), _MOST_NAMES):
        name, unbound = lack.use.name, firsts.get(lack.use.setting.snippet, {})
        if name in reported or is_stand_in(name):
            continue
        if problem := _failing_read(page, lack, unbound.get(name, lack.use)):
            reported.add(name)
            unbound.pop(name, None)
            yield problem


def _failing_read(page: _Page, lack: Lack, in_context: Unbound) -> Problem | None:
    """The problem of a read in an executed block. `in_context` knows which names are in reach."""
    project, document, uses = page
    use, name = lack.use, lack.use.name
    if name in RECEIVERS or (document.owner and missing_imports.is_in_own_module(project, document, name)):
        return None
    if missing_imports.has_broken_import(uses, use):
        return None
    needed = missing_imports.customary_import(project, uses, use) or missing_imports.learned_import(project, use)
    # A function that nothing calls is an excerpt like any other.
    if not needed and not lack.is_reached:
        return None
    grounds = Grounds().doubted("namespace", f"something that runs before the block may bind `{name}`")
    if shared := why_shared(project, document, use):
        grounds = Grounds().doubted("namespace", shared)
    elif needed or lack.is_bound_later or not is_introduced(document, use):
        grounds = grounds.witnessed("source", "the page's blocks are run in their order, and no set-up binds it")
    grounds = grounds.among(f"uses of `{name}` in executed blocks")
    if lack.is_bound_later:
        message = f"`{name}` is used before it is defined"
        return Problem(use.text.location(), message, name, help="only a later line binds it", grounds=grounds)
    if use.role == "owner" and is_own(project, name) and name not in EVERYDAY_NAMES:
        if _is_no_module(uses, name):
            return None
        needed = Import(f"import {name}")
    if needed := needed or missing_imports.own_import(project, document, name):
        return never_imported(use, needed, grounds)
    meant = _look_alike(page, in_context, is_alone=True)
    return (mistaken(use, meant) if meant else never_defined(use))._replace(grounds=grounds)


def _is_no_module(uses: Uses, name: str) -> bool:
    """Whether the package has nothing that is asked of its name, which is then an object that the project provides."""
    asked = [each for each in uses.names if each.kind == "attribute" and each.owner_text == name]
    return bool(asked) and not any(each.symbol for each in asked)


def _bound_by_other_blocks(
    page: _Page, firsts: dict[PythonSnippet, dict[str, Unbound]], reported: set[str]
) -> Iterator[Problem]:
    """The slips of blocks that stand alone, where it is no help that another block binds the name."""
    project, document, uses = page
    for borrowed in borrowed_reads(python_snippets(project, document), uses.inventory):
        for use in borrowed:
            problem = None
            if use.name in reported or missing_imports.has_broken_import(uses, use):
                continue
            if typo := variables.misspelt_binding(uses, use):
                problem = misspelt_binding(use, typo)
            elif len(borrowed) == 1 and not firsts.get(use.setting.snippet) and not runner_of(use.setting.snippet):
                needed = missing_imports.unrepeated_import(project, document, use)
                grounds = left_to_reader(use).witnessed(
                    "source", "the example repeats all its other imports, to stand alone"
                )
                problem = needed and never_imported(use, needed, grounds.among("imports that a block doesn't repeat"))
            if problem and not is_preloaded(project, document, use):
                yield _in_setting(page, use, problem)


def _slip(page: _Page, use: Unbound, *, is_alone: bool) -> Problem | None:
    project, document, uses = page
    if use.name in RECEIVERS:
        return without_receiver(use)
    if missing_imports.has_broken_import(uses, use):
        return None
    if parameter := variables.unread_parameter(use):
        return None if is_introduced(document, use) else mistaken(use, parameter)
    is_complete = is_alone and is_whole(use.setting.snippet)
    is_page_complete = is_alone and why_page_complete(project, document, uses, use.name) is not None
    needed = missing_imports.customary_import(project, uses, use)
    if not needed and missing_imports.homes(project, document, use.name):
        return _own_name_without_import(page, use, is_complete=is_complete)
    if not needed and (is_complete or is_page_complete):
        needed = missing_imports.learned_import(project, use)
    if needed:
        return _without_import(page, use, needed) if is_complete or is_page_complete else None
    if is_introduced(document, use):
        return None
    if meant := _look_alike(page, use, is_alone=is_alone):
        return mistaken(use, meant)
    if renamed := renamings.in_the_source(project, document, uses, use):
        return renamed_in_the_source(use, renamed)
    if not is_complete or any(each.name != use.name for each in uses.unbound) or not is_no_input(uses, use):
        return None
    return never_defined(
        use, left_to_reader(use).witnessed("source", why_not_the_readers(project, document, uses, use))
    )


def _look_alike(page: _Page, use: Unbound, *, is_alone: bool) -> LookAlike | None:
    project, document, uses = page
    meant = variables.misspelt(uses, use, is_alone=is_alone)
    meant = meant or renamings.on_the_page(project, document, uses, use, is_alone=is_alone)
    if meant or not is_alone:
        return meant
    is_page_complete = why_page_complete(project, document, uses, use.name) is not None
    return variables.unread_owner(uses, use) or variables.fuller_name(uses, use, is_page_complete=is_page_complete)


def _without_import(page: _Page, use: Unbound, needed: Import) -> Problem | None:
    project, document, uses = page
    if uses.inventory.bindings[use.name] or use.name in uses.inventory.definitions:
        return None
    if needed.definition is None and missing_imports.is_taken_for_granted(project, document, uses, use):
        return None
    grounds = left_to_reader(use).witnessed(
        "source", missing_imports.why_forgotten(project, document, uses, use, needed)
    )
    # A project that takes its own names for granted does so with a different one on each page.
    names = "the project's own names" if needed.definition else f"`{use.name}`"
    return never_imported(use, needed, grounds.among(f"uses of {names} without an import"))


def _own_name_without_import(page: _Page, use: Unbound, *, is_complete: bool) -> Problem | None:
    project, document, uses = page
    needed = missing_imports.own_import(project, document, use.name)
    if needed is None or elides_arguments(use.setting.snippet):
        return None
    if instead := renamings.imported_instead(uses, use):
        return never_imported(use, needed, left_to_reader(use).witnessed("slip", instead.reason))
    is_left_out = is_complete and missing_imports.is_left_out(project, document, uses, use)
    return _without_import(page, use, needed) if is_left_out else None
