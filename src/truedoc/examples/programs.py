"""What is asked of an example that is a whole file.

A page's block is a few lines that the reader runs. A script is a program, in which most lines have nothing to do with
the project, many never run, and annotations are as loose as in any program. So only what it takes from the project is
judged, and what fails as soon as it starts.
"""

from __future__ import annotations

import ast
import re

from truedoc.config.patterns import matches
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.page_classes import lineage
from truedoc.examples.uses import CallUse, Misuse, NameUse, Uses
from truedoc.examples.values import PageClass, PageInstance, Super, Value, as_symbol, released
from truedoc.python.modules import own_names_pattern
from truedoc.python.symbols import NONE, Either, External, Instance, PyClass, full_name
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import all_nodes, last_name
from truedoc.vocabulary.lookups import occurs


def concerns_project(project: Project, document: Document) -> bool:
    """Whether a script is worth following: it may import one of the project's packages, or the settings name it."""
    is_named = matches(project.config.example_scripts, document.path)
    return is_named or _own_import(project).search(document.text.text) is not None


@query
def _own_import(project: Project) -> re.Pattern[str]:
    return re.compile(rf"(?:from|import(?: [\w. ]++,)*) ++{own_names_pattern(project)}\b")


def keep_what_concerns_project(project: Project, uses: Uses, tree: ast.Module) -> None:
    """Drops the uses of a script that neither touch the project nor fail as soon as it starts."""
    annotated = _parameter_types(tree)
    uses.names = [_doubting_annotations(project, each, annotated) for each in uses.names if _is_name_judged(each)]
    through_project = {each.text.start for each in uses.names if each.is_via_project}
    uses.calls = [each for each in uses.calls if _is_call_judged(each) or each.text.start in through_project]
    uses.misuses = [each for each in uses.misuses if _is_misuse_judged(each)]


def _is_name_judged(use: NameUse) -> bool:
    if use.kind != "attribute" or use.is_via_project or _is_of_project(use.holder):
        return True
    # A function that gives `None` in one class is often overridden in the class that the script really gets.
    return not use.setting.is_deferred and not use.is_untyped and use.holder != NONE


def _is_call_judged(call: CallUse) -> bool:
    if call.callee is not None:
        return _is_of_project(call.callee)
    if not isinstance(call.answer, Found):
        return False
    # The script's own class may have its constructor from the project.
    is_inherited = call.answer.value.signature.location.path != call.text.source.path
    return is_inherited or not call.setting.is_deferred


def _is_misuse_judged(misuse: Misuse) -> bool:
    """Whether a script's misuse is reported. One that only an annotation shows must have an evident remedy."""
    if misuse.rests_on_annotation:
        return misuse.advice is not None
    is_of_project = misuse.definition is not None and misuse.definition.path != misuse.text.source.path
    return is_of_project or not misuse.setting.is_deferred


def _is_of_project(value: Value | None) -> bool:
    """Whether it is defined in code that was read, or derives from something that is."""
    if isinstance(value, (PageInstance, Super)):
        value = value.cls
    if isinstance(value, PageClass):
        return any(isinstance(each, PyClass) for each in lineage(value))
    if isinstance(value, Either):
        return any(_is_of_project(released(each)) for each in value.members)
    symbol = as_symbol(value) if value else None
    return symbol is not None and not isinstance(symbol, External) and bool(full_name(symbol))


def _parameter_types(tree: ast.Module) -> set[str]:
    """The last name of each class that an annotation of a parameter mentions."""
    annotations = (node.annotation for node in all_nodes(tree) if isinstance(node, ast.arg) and node.annotation)
    return {last_name(node) for each in annotations for node in ast.walk(each) if isinstance(node, ast.expr)}


def _doubting_annotations(project: Project, use: NameUse, annotated: set[str]) -> NameUse:
    """The use, with a doubt if only the script's annotation says what the owner is, and the source has the name."""
    owner = use.owner
    if not isinstance(use.answer, Missing) or not isinstance(owner, Instance) or owner.is_exact:
        return use
    if owner.cls.facts.name not in annotated or not occurs(project, use.name):
        return use
    loose = Guess(f"the script may be given something else than a `{owner.cls.facts.name}`, which has `{use.name}`")
    return use._replace(guess=weaker(use.guess, loose))
