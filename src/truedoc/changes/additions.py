"""The inputs and routes that a change adds, and leaves out of a table or list that has nearly all their siblings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.changes.command_pages import generated_reference
from truedoc.changes.declarations import is_set_by_the_project, is_withheld
from truedoc.changes.documented import docstrings_of
from truedoc.changes.inputs import Input, variables_in
from truedoc.changes.listed import Entries, is_kept_by_hand, lists_for, plain_form
from truedoc.changes.model import Unlisted, is_nearly_all
from truedoc.changes.pages import documents_with, is_for_users, pages_with
from truedoc.changes.revisions import compared_inputs
from truedoc.changes.surface import definition_documented_at
from truedoc.changes.vanishing.model import Spelling
from truedoc.changes.vanishing.ownership import is_surely_ours
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.history.line_diff import added_lines
from truedoc.python.classes import ancestors
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project, query
from truedoc.settings.environment import is_used_as_variable
from truedoc.settings.prefixed import prefixed_variables
from truedoc.settings.shapes import shape_by_id
from truedoc.text import Fragment, Location
from truedoc.text.spelling import is_compound
from truedoc.vocabulary.lookups import core_files_with, names_starting

_FEWEST_PLAIN_NAMES = 3
"""So many must be shared before names alone tie a list to a family. Two will do where each has several words."""
_MOST_FILES_OF_VARIABLES = 100

_Names = frozenset[str]
"""The spellings of one input, each in its `plain_form`."""


class _Family(NamedTuple):
    """Inputs that were declared together at the base."""

    kept: list[_Names]
    """Those that are still offered to users."""
    lost: _Names


def unlisted_inputs(project: Project, base: Project) -> Iterator[Unlisted]:
    """The new inputs that a list of their siblings lacks.

    Each declaration gives one at most, though it may make a parameter, a key and a variable at once.
    """
    before, after = compared_inputs(project)
    known = {(each.kind, each.family, name) for each in before for name in each.names}
    fresh: dict[Location, list[Input]] = defaultdict(list)
    for each in after:
        fresh[each.location].append(each)
    for declared in fresh.values():
        new = [each for each in declared if not any((each.kind, each.family, name) in known for name in each.names)]
        # A new alias of an old key is no new key.
        old_families = {each.family for each in declared if each not in new and each.kind == "config key"}
        new = [each for each in new if each.family not in old_families and _is_new(project, base, each)]
        if not new or is_withheld(project, new[0]) or any(_is_written_about(project, each) for each in new):
            continue
        found = (_omission(project, each, family) for each in new for family in _families(project, base, each))
        if addition := next(filter(None, found), None):
            yield addition


def _is_new(project: Project, base: Project, declared: Input) -> bool:
    """Whether it hasn't merely moved here from another file. A variable must also be the project's, and for users."""
    if declared.kind == "environment variable":
        if declared.name in prefixed_variables(base).keys or is_used_as_variable(base, declared.name):
            return False
        if is_set_by_the_project(project, declared):
            return False
        spelling = Spelling(declared.name, "variable", declared.location.path, declared.location.line)
        return declared.name in prefixed_variables(project).keys or is_surely_ours(project, spelling)
    if _is_inherited(project, declared):
        return False
    shape = shape_by_id(base, declared.family) if declared.kind == "config key" else None
    if shape and shape.kind == "reads":
        return not any(core_files_with(base, declared.name, rf"[\"'.]{re.escape(declared.name)}\b"))
    return shape is None or declared.name not in shape.keys


def _is_inherited(project: Project, declared: Input) -> bool:
    """Whether it is a field that only gives a base class's field another value."""
    path, name = declared.location.path, re.split("[.:]", declared.family)[-1]
    cls = global_symbol(project, module_at(project, path), name) if path.endswith(".py") and name else None
    above = ancestors(project, cls)[1:] if isinstance(cls, PyClass) and declared.name in cls.facts.members else ()
    return any(isinstance(each, PyClass) and declared.name in each.facts.members for each in above)


def _families(project: Project, base: Project, declared: Input) -> Iterator[_Family]:
    """The sets of siblings to try. A variable has those of its prefix in the project, then those of its module."""
    before, after = (_declared_with(declared, side) for side in compared_inputs(project))
    if declared.kind == "environment variable":
        prefix = declared.name.partition("_")[0] + "_"
        was, now = (_variables_starting(side, prefix) for side in (base, project))
        yield _family(project, was, now)
    if declared.kind in ("environment variable", "config key"):
        before = [each for each in before if each.location.path == declared.location.path]
    if declared.kind == "environment variable":
        before = [each for each in before if is_surely_ours(base, Spelling(each.name, "variable", "", 0))]
    yield _family(project, before, after)


def _declared_with(declared: Input, inputs: Sequence[Input]) -> list[Input]:
    return [each for each in inputs if (each.kind, each.family) == (declared.kind, declared.family)]


def _family(project: Project, before: Sequence[Input], after: Sequence[Input]) -> _Family:
    had, has = ({plain_form(name) for each in side for name in each.names} for side in (before, after))
    kept: dict[object, set[str]] = defaultdict(set)
    for each in after:
        if not had.isdisjoint(map(plain_form, each.names)) and not is_withheld(project, each):
            # A key's aliases share its place.
            kept[each.location if each.kind == "config key" else each.name].update(map(plain_form, each.names))
    return _Family([frozenset(names) for names in kept.values()], frozenset(had - has))


@query
def _variables_starting(project: Project, prefix: str) -> tuple[Input, ...]:
    words = (name for name in names_starting(project, prefix) if name.isupper())
    paths = {path for word in words for path in core_files_with(project, word) if path.endswith(".py")}
    paths |= {key.location.path for key in prefixed_variables(project).keys.values()}
    declared = (each for path in sorted(paths)[:_MOST_FILES_OF_VARIABLES] for each in variables_in(project, path))
    return tuple(each for each in declared if each.name.startswith(prefix))


def _omission(project: Project, declared: Input, family: _Family) -> Unlisted | None:
    """The first list that has nearly all of the family but not the newcomer. None if another such list has it."""
    if not is_nearly_all(len(family.kept), len(family.kept)):
        return None
    found = None
    for document in _documents(project, declared, family):
        lists = lists_for(project, document, declared)
        own = [each for each in lists if _is_of_family(each, declared, family)]
        if not own:
            continue
        names = {name: text for each in lists if not each.is_of_another for name, text in each.names.items()}
        listed = sum(not each.isdisjoint(names) for each in family.kept)
        if not is_nearly_all(listed, len(family.kept)):
            continue
        entry = _last_sibling(own, family)
        # Where an entry is left over, the newcomer is its successor, and the mistake is that entry.
        is_stale = any(not family.lost.isdisjoint(each.names) for each in own)
        if is_stale or not is_kept_by_hand(project, document, entry):
            continue
        if not _is_mentioned(project, document, declared, lists, entry):
            subject = f"{declared.owner} {declared.name}".strip()
            left_out = len(family.kept) - listed
            found = found or Unlisted(declared.title, subject, declared.location, entry, listed, left_out)
        elif declared.kind != "parameter" or document.owner:
            return None
    return found


def _documents(project: Project, declared: Input, family: _Family) -> Iterator[Document]:
    """The documents that may list the family. None do where a tool generates the reference of the command."""
    if declared.command and generated_reference(project, declared.command[0]):
        return
    spellings = [form for names in family.kept for name in names for form in (name, name.replace("_", "-"))]
    wanted = [declared.owner.rpartition(".")[2]] if declared.kind == "parameter" else spellings
    yield from documents_with(project, wanted)
    if declared.kind == "parameter" and definition_documented_at(project, declared.owner):
        yield from docstrings_of(project, declared)


def _is_of_family(entries: Entries, declared: Input, family: _Family) -> bool:
    """Whether a list is one of this family, by what the page says or by how many of the family's names it has."""
    shared = [min(names.intersection(entries.names)) for names in family.kept if not names.isdisjoint(entries.names)]
    if declared.kind in ("option", "parameter"):
        return entries.is_tied and len(shared) > 1
    is_mostly_theirs = len(shared) >= _FEWEST_PLAIN_NAMES and 2 * len(shared) >= len(entries.names)
    return is_mostly_theirs or sum(map(is_compound, shared)) > 1


def _last_sibling(lists: list[Entries], family: _Family) -> Fragment:
    """The entry after which the new one would go, in the list that has the most of them."""
    siblings = frozenset[str]().union(*family.kept)
    fullest = max(lists, key=lambda each: len(siblings.intersection(each.names)))
    return max((text for name, text in fullest.names.items() if name in siblings), key=lambda text: text.start)


def _spellings(declared: Input) -> re.Pattern[str]:
    """Finds an input's name. One plain word counts only where it is set off as a name."""
    forms = []
    # One letter, as in `-x`, may be anything.
    for name in [each for each in declared.names if len(each) > len("-x")] or declared.names:
        words = r"(?:-|\\?_)".join(map(re.escape, re.split("[-_]", name.lstrip("-"))))
        if name.startswith("-"):
            forms.append(rf"--?(?:no-|\[no-\])?{words}")
        else:
            forms.append(rf"(?:(?<=[`*\".|])|(?=\w+ ?[:=(]))(?:{words})" if name.isalpha() else words)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(forms)})(?![\w-])")


def _is_mentioned(project: Project, document: Document, declared: Input, lists: list[Entries], entry: Fragment) -> bool:
    """Whether the document names it, other than as an input of another command or function."""
    if any(plain_form(name) in each.names for each in lists if not each.is_of_another for name in declared.names):
        return True
    pattern = _spellings(declared)
    if document.owner:
        own = list(docstrings_of(project, declared))
        has_docstring = any(each.owner and each.owner.kind == "attribute" for each in own)
        return has_docstring or any(pattern.search(each.text.text) for each in own)
    shape = outline(project, document)
    others = {shape.section_at(text.start) for each in lists if each.is_of_another for text in each.names.values()}
    others.discard(shape.section_at(entry.start))
    starts = (document.text.offset(match.start()) for match in pattern.finditer(document.text.text))
    return any(shape.section_at(start) not in others for start in starts)


def _is_written_about(project: Project, declared: Input) -> bool:
    """Whether the change documents it in another place, or some page already has a name that only it can mean."""
    pattern = _spellings(declared)
    if not declared.owner and is_compound(declared.name):
        pages = pages_with(project, [declared.name, declared.name.replace("_", "-")])
        return any(pattern.search(project.read(path).text) for path in pages)
    # An example that passes a parameter doesn't make up for its entry.
    if declared.kind == "parameter":
        return False
    edited = (path for path in project.changed_files() if project.kind(path) and is_for_users(project, path))
    return any(pattern.search(line) for path in edited for line in added_lines(project, path))
