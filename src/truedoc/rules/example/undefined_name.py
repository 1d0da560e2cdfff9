"""An example uses a name that the page never binds, evidently by a slip.

The reader gets a `NameError`. Docs leave names such as `model` or `dataset` to the reader all the time, so this warning
rests on one of four kinds of evidence: a very near name is bound; a variable is bound and never read while the one
unbound name stands where it would; the example is otherwise complete, and the name is a module, a class, a function of
the project or what the example prints; or a method uses `self` without taking it.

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

Only the last is proved; the others are `likely`. A missing import needs a sign that the example is meant to stand
alone: it repeats an earlier block's import, or imports something that its section isn't about. Imports from the
standard library are no such sign. An example that imports only what it introduces, or has a comment in place of a body,
is `possible`. So is a name that another block of the page leaves unimported too, a module that many pages leave
unimported, any name of the project's where many pages leave such names unimported, a class that may be the reader's or
that a docstring takes for granted, and an example that the project's own tests run or that the page shows as a mistake.

A near name counts where the same block binds it, or where the block lacks no other name. Two forms of one word, such as
`packer` and `packed`, are two things.

It stays silent on a name that any block of the page binds, that the prose or a comment introduces, or that a star
import may supply; on stand-ins such as `my_model`; and on a name of the project's unless the example imports others
from the same module.
"""

import ast
import re
from collections.abc import Iterator

from truedoc.context.stand_ins import is_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.circumstances import in_setting
from truedoc.examples.completeness import is_whole, why_self_contained
from truedoc.examples.implied import EVERYDAY_NAMES, implied
from truedoc.examples.inventory import last_name
from truedoc.examples.page import example_uses
from truedoc.examples.uses import NameUse, Unbound, Uses
from truedoc.examples.variables import makers_of
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.python.inference import member
from truedoc.python.instances import instances_named_after
from truedoc.python.modules import is_own, module_at
from truedoc.python.names import global_symbol
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Opaque, PyClass, PyFunction, PyModule, Symbol, full_name, location_of
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import all_nodes
from truedoc.text import Fragment
from truedoc.text.spelling import differs_in_number, is_typo, stem, words_of
from truedoc.text.suggest import did_you_mean
from truedoc.vocabulary.lookups import occurs_in_core

RULE = Rule("warning", "code", needs=("code_blocks", "includes"), skips_history=True)

# Modules whose names nobody gives to a variable.
_MODULES = frozenset(
    {"argparse", "asyncio", "base64", "contextlib", "csv", "dataclasses", "functools", "hashlib", "importlib"}
    | {"itertools", "json", "logging", "math", "os", "pathlib", "pickle", "re", "shutil", "subprocess", "sys"}
    | {"tempfile", "threading", "time", "typing", "warnings"}
)
_MOST_NAMES = 200
_FEWEST_WORDS_OF_OWN_CLASS = 3
"""A shorter name, such as `Model` or `UserStore`, may stand for any class of the reader's."""
_MOST_BLOCKS_THAT_FORGET = 2
_MOST_LETTERS_APART = 2
_SHORTEST_MISSPELLING = 5
_SHORTEST_NAME_IN_COMMENT = 3


def check(document: Document, project: Project) -> Iterator[Outcome]:
    uses = example_uses(project, document)
    if uses.bound_reads:
        yield Verified(uses.bound_reads)
    firsts: dict[PythonSnippet, dict[str, Unbound]] = {}
    for use in uses.unbound:
        firsts.setdefault(use.setting.snippet, {}).setdefault(use.name, use)
    reported = set()
    for index, (unbound, use) in enumerate((each, use) for each in firsts.values() for use in each.values()):
        is_judged = index < _MOST_NAMES and use.name not in reported and not is_stand_in(use.name)
        problem = _slip(project, document, uses, use, is_alone=len(unbound) == 1) if is_judged else None
        if problem:
            grounds = in_setting(project, document, problem.grounds, use.setting, "NameError")
            if use.role == "annotation":
                # Running an example doesn't test a quoted annotation.
                grounds = grounds._replace(doubts=tuple(each for each in grounds.doubts if each.question != "model"))
            if not grounds.is_bare_guess:
                reported.add(use.name)
            yield problem._replace(grounds=grounds)
        elif not implied(project, document, use.name):
            yield Unverified(use.text.location(), f"the page leaves `{use.name}` to the reader")


def _slip(project: Project, document: Document, uses: Uses, use: Unbound, *, is_alone: bool) -> Problem | None:
    name, location = use.name, use.text.location()
    problem = Problem(location, f"`{name}` is never defined", name)
    if name in ("self", "cls"):
        return _without_receiver(use, problem)
    left = Grounds().doubted("referent", f"the page may leave `{name}` to the reader")
    is_complete = is_alone and is_whole(use.setting.snippet)
    if _is_a_module(uses, use) or _homes(project, document, name):
        forgotten = _without_import(project, document, uses, use, problem) if is_complete else None
        if forgotten is None:
            return None
        grounds = left.witnessed("source", _why_forgotten(project, document, uses, use))
        # A project that takes its own names for granted does so with a different one on each page.
        names = f"`{name}`" if _is_a_module(uses, use) else "the project's own names"
        return forgotten._replace(grounds=grounds.among(f"uses of {names} without an import"))
    near = _near(uses, use, is_alone=is_alone) or (_unread(uses, use) if is_alone else None)
    if _is_introduced(document, use):
        return None
    if near is None:
        is_only = is_complete and all(each.name == name for each in uses.unbound)
        if not is_only or not _is_no_input(uses, use):
            return None
        return problem._replace(grounds=left.witnessed("source", _why_not_the_readers(project, document, uses, use)))
    other, text = near
    related = (Related(text.location(), f"`{other}` is bound here"),)
    grounds = left.witnessed("slip", f"the example binds `{other}`, which would fit there")
    return problem._replace(help=did_you_mean(other), related=related, fix=Fix.unsafe(location, other), grounds=grounds)


def _why_forgotten(project: Project, document: Document, uses: Uses, use: Unbound) -> str | None:
    """What shows that the example meant to import the name. A package's name may be that of a variable as well."""
    known = implied(project, document, use.name)
    module = known.value if known and isinstance(known.value, PyModule) else None
    if module and (instances_named_after(project, module) or makers_of(project, use.name)):
        return None
    return _why_bound_to_stand_alone(project, document, uses, use)


def _why_bound_to_stand_alone(project: Project, document: Document, uses: Uses, use: Unbound) -> str | None:
    """What shows that the block should bind the name itself. A page that lacks it in two blocks has a habit."""
    return None if _blocks_without(uses, use.name) > 1 else why_self_contained(project, document, use.setting.snippet)


def _blocks_without(uses: Uses, name: str) -> int:
    return len({each.setting.snippet for each in uses.unbound if each.name == name})


def _why_not_the_readers(project: Project, document: Document, uses: Uses, use: Unbound) -> str | None:
    """What shows that a name with no look-alike was meant to be bound. The reader may have a class of any name."""
    if use.role == "annotation":
        return "the method returns an object of its own class"
    has_idle_import = any(each[:1].isupper() and _is_idle_import(uses, each) for each, _ in use.in_reach)
    if use.name[0].isupper() and not has_idle_import:
        # A docstring is read amid its package, and takes that package's classes for granted.
        is_forgotten = not document.owner and occurs_in_core(project, use.name)
        if not is_forgotten:
            return None
    return _why_bound_to_stand_alone(project, document, uses, use)


def _is_idle_import(uses: Uses, name: str) -> bool:
    inventory = uses.inventory
    return not (inventory.reads[name] or inventory.bindings[name] or name in inventory.definitions)


def _is_a_module(uses: Uses, use: Unbound) -> bool:
    is_imported_from = use.name in uses.inventory.packages and use.name not in EVERYDAY_NAMES
    return use.role == "owner" and (use.name in _MODULES or is_imported_from)


def _is_no_input(uses: Uses, use: Unbound) -> bool:
    """Whether the name is of a kind that a whole example doesn't leave to the reader."""
    if use.role == "annotation":
        returned = [each.value for each in ast.walk(use.method) if isinstance(each, ast.Return)] if use.method else []
        is_result = use.method is not None and getattr(use.method.returns, "value", None) == use.name
        return is_result and any(each and last_name(each) in ("self", "cls") for each in returned)
    if use.name[0].isupper():
        return not use.name.isupper() and len(words_of(use.name)) >= _FEWEST_WORDS_OF_OWN_CLASS
    # An example prints or checks what it has worked out, not what the reader brings.
    statement = use.setting.statement
    is_output = isinstance(statement, ast.Assert) or (
        isinstance(statement, ast.Expr) and last_name(statement.value) == "print"
    )
    is_idle = any(uses.inventory.bindings[other] and not uses.inventory.reads[other] for other, _ in use.in_reach)
    return is_output and is_idle and use.role != "callee"


def _without_receiver(use: Unbound, problem: Problem) -> Problem | None:
    method = use.method
    if method is None or (use.setting.snippet.is_abridged(method) and not method.args.args):
        return None
    if any(last_name(each) != "classmethod" for each in method.decorator_list) and use.name == "cls":
        return None
    related = (Related(use.setting.snippet.text_of(method).lines()[0].location(), "the method is defined here"),)
    return problem._replace(help=f"`{method.name}` has no parameter `{use.name}`", related=related)


def _homes(project: Project, document: Document, name: str) -> list[tuple[str, Symbol]]:
    if document.owner and not isinstance(
        found := global_symbol(project, module_at(project, document.path), name), Opaque
    ):
        return [(name, found)]
    if len(words_of(name)) == 1 and not implied(project, document, name):
        return []
    homes = [each for each in homes_of(project, name) if isinstance(each[1], (PyClass, PyFunction))]
    known = implied(project, document, name)
    return homes or ([(name, known.value)] if known and isinstance(known.value, PyModule) else [])


def _without_import(project: Project, document: Document, uses: Uses, use: Unbound, problem: Problem) -> Problem | None:
    name, snippet = use.name, use.setting.snippet
    if uses.inventory.bindings[name] or name in uses.inventory.definitions:
        return None
    imported = [each for each in uses.names if each.kind == "import" and each.setting.snippet is snippet]
    if _is_a_module(uses, use):
        sources = {full_name(each.owner).partition(".")[0] for each in imported if each.owner}
        # A page whose examples all take the project's own package for granted hasn't forgotten it in this one.
        is_assumed = _blocks_without(uses, name) > _MOST_BLOCKS_THAT_FORGET
        is_missing = not document.owner and (not is_own(project, name) or (name in sources and not is_assumed))
        return (
            problem._replace(message=f"`{name}` is never imported", help=f"add `import {name}`") if is_missing else None
        )
    homes = _homes(project, document, name)
    module = homes[0][0].rpartition(".")[0]
    # A docstring has the names of its own module, which come without a home, at hand.
    is_left_out = bool(module) and any(_is_beside(project, each, name, homes[0][1]) for each in imported)
    place = location_of(homes[0][1])
    if len(homes) > 1 or not is_left_out or "._" in module or place is None:
        return None
    return problem._replace(
        message=f"`{name}` is never imported",
        help=f"add `from {module} import {name}`",
        related=(Related(place, "defined here"),),
    )


def _is_beside(project: Project, imported: NameUse, name: str, symbol: Symbol) -> bool:
    """Whether an import of the example's could have brought the symbol along."""
    if isinstance(imported.symbol, PyModule):
        return False
    offered = member(project, imported.owner, name) if isinstance(imported.owner, PyModule) else None
    if isinstance(offered, Found) and offered.value == symbol:
        return True
    ours, theirs = location_of(symbol), imported.symbol and location_of(imported.symbol)
    return bool(ours and theirs and ours.path == theirs.path)


def _near(uses: Uses, use: Unbound, *, is_alone: bool) -> tuple[str, Fragment] | None:
    """A bound name of which this one is a misspelling."""
    name, inventory = use.name, uses.inventory
    for other, text in use.in_reach:
        is_respaced = name.replace("_", "") == other.replace("_", "") and name.strip("_") != other.strip("_")
        is_near = abs(len(name) - len(other)) <= _MOST_LETTERS_APART and (is_respaced or is_typo(name, other))
        if not is_near or _is_bound_by(use, text) or _is_inside(use, other) or _is_other_form(name, other):
            continue
        # A block with several free names is a sketch, which owes nothing to the examples before it.
        is_local = text.source is use.text.source and text.start >= use.setting.snippet.code.start
        if not is_local and not is_alone:
            continue
        # `parsed_size` beside the function `parse_size` is its result.
        if use.role == "value" and not inventory.bindings[other] and name.islower():
            continue
        # `item` beside `items` is two things, unless the one that is bound has just been made and goes unused.
        is_plural = name.removesuffix("s") == other.removesuffix("s")
        is_idle = not inventory.reads[other] and is_local
        if is_idle or is_respaced or not (is_plural or len(name) < _SHORTEST_MISSPELLING or inventory.bindings[name]):
            return other, text
    return None


def _is_other_form(name: str, other: str) -> bool:
    """Whether they are one word with two endings, as a `packer` is to what it has `packed`. A plural doesn't count."""
    is_same_stem = stem(name) == stem(other) and stem(name) not in (name, other)
    return is_same_stem and not differs_in_number(name, other)


def _is_bound_by(use: Unbound, text: Fragment) -> bool:
    """Whether the statement that reads the name, or one after it, is what binds the other."""
    return text.source is use.text.source and text.start >= use.setting.snippet.text_of(use.setting.statement).start


def _is_inside(use: Unbound, name: str) -> bool:
    """Whether the use is in the body of the function of this name: `pack_orders` calls `pack_order`, not itself."""
    tree, line = use.setting.snippet.tree, use.setting.statement.lineno
    nodes = all_nodes(tree) if tree else ()
    functions = (each for each in nodes if isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef)))
    return any(each.name == name and each.lineno < line <= (each.end_lineno or 0) for each in functions)


def _unread(uses: Uses, use: Unbound) -> tuple[str, Fragment] | None:
    """A variable of the same block that the unbound name was evidently meant to be."""
    if use.role != "owner" or not use.name.islower():
        return None
    code = use.setting.snippet.code
    local = [
        (other, text)
        for other, text in use.in_reach
        if code.start <= text.start < use.text.start and uses.inventory.bindings[other] and other not in ("self", "_")
    ]
    # A renaming that stops halfway leaves the initial beside the full name: `photo.save(p.name)`.
    attributes = (each for each in ast.walk(use.setting.statement) if isinstance(each, ast.Attribute))
    owners = {each.value.id for each in attributes if isinstance(each.value, ast.Name)}
    renamed = [each for each in local if each[0][0] == use.name and each[0] in owners and "_" not in each[0]]
    unread = [each for each in local if not uses.inventory.reads[each[0]] and each[0] in use.fitting]
    meant = renamed or unread
    return meant[0] if len(meant) == 1 else None


def _is_introduced(document: Document, use: Unbound) -> bool:
    """Whether the prose, an entry or a comment speaks of the name, and so hands it to the reader."""
    if any(code.text.text.removesuffix("()") == use.name for code in document.inline_code):
        return True
    if any(each.target.text.partition("(")[0].rpartition(".")[2] == use.name for each in document.api_entries):
        return True
    return len(use.name) >= _SHORTEST_NAME_IN_COMMENT and bool(
        re.search(rf"#.{{0,200}}\b{re.escape(use.name)}\b", use.setting.snippet.piece.code.text)
    )
