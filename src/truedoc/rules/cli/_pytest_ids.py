"""Checks the ids of tests that a page runs from the repository's files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.audience import is_about_repository
from truedoc.commands.named_files import named_files
from truedoc.commands.places import locate
from truedoc.commands.pytest_ids import find_test
from truedoc.commands.steps import steps
from truedoc.context.stand_ins import has_stand_in, may_illustrate
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.history.commits import when
from truedoc.history.files import last_commit_to_drop
from truedoc.history.pages import page_text_at
from truedoc.queries.project import Project
from truedoc.rules.cli._absent import absent
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.excerpts import quoted_at_length
from truedoc.text.kinship import Kinship
from truedoc.text.spelling import are_same_but_for_typos
from truedoc.text.suggest import Likeness, Suggestion, nearest, suggest

_FEWEST_TELLING_FOLDERS = 2
"""A guide's reader may have a `tests/test_app.py` too, but hardly a deeper file of the same path."""


class _Test(NamedTuple):
    path: str
    id: Word
    found: Lookup[Location]


def pytest_id_outcomes(document: Document, project: Project) -> Iterator[Outcome]:
    tests = list(_tests(document, project)) if ".py::" in document.text.text else []
    real = next((each.id.value for each in tests if isinstance(each.found, Found)), None)
    for test in tests:
        if isinstance(test.found, Found):
            yield Verified.at(test.id.text.location())
        elif isinstance(test.found, Missing):
            yield _problem(document, project, test, test.found, real)
        else:
            reason = f"the test {quoted_at_length(test.id.value)} wasn't looked for: {test.found.reason}"
            yield Unverified(test.id.text.location(), reason)


def _tests(document: Document, project: Project) -> Iterator[_Test]:
    for step in steps(project, document):
        for named in () if step.launch.is_elsewhere else named_files(step, is_own_program=False):
            file = locate(project, step.place, named.word.value) if named.test_id else None
            if named.test_id and isinstance(file, Found):
                written = named.test_id.value
                is_slot = has_stand_in(written) or not written
                found = Unknown("it is a placeholder") if is_slot else find_test(project, file.value, written)
                yield _Test(file.value, named.test_id, found)


def _problem(document: Document, project: Project, test: _Test, missing: Missing, real: str | None) -> Problem:
    """The problem of a test that its file lacks. It needs a witness, since authors make up tests to show the form.

    `real` is the id of another test on the page that does exist.
    """
    grounds = Grounds(is_lookup=True).doubted("referent", "the test may only be an example, or the reader's own")
    names = missing.name.partition("[")[0].split("::")
    moved = [each for each in missing.candidates if each.endswith(f"::{missing.name}")]
    meant = moved[0] if len(moved) == 1 else nearest(missing.name, missing.candidates, cutoff=Likeness.CLOSE)
    lacks_only_the_case = "[" in missing.name and isinstance(find_test(project, test.path, "::".join(names)), Found)
    is_ours = is_about_repository(project, document) or test.path.count("/") >= _FEWEST_TELLING_FOLDERS
    if is_ours and not may_illustrate(names[-1]):
        grounds = grounds.witnessed("source", real and f"the page runs real tests, such as `{real}`")
        grounds = grounds.witnessed("source", f"the file has `{moved[0]}`" if moved else None)
        grounds = grounds.witnessed("source", "the test itself is real" if lacks_only_the_case else None)
        grounds = grounds.witnessed("slip", _slip(missing, meant))
    grounds = grounds.witnessed("history", _removal(document, project, test, names))
    related = (Related(missing.where, "the tests"),) if missing.where else ()
    suggestion = (
        Suggestion(moved[0]) if len(moved) == 1 else suggest(missing.name, missing.candidates, least=Kinship.PARTIAL)
    )
    return absent(test.id.content, missing.evidence, suggestion, grounds)._replace(related=related)


def _slip(missing: Missing, meant: str | None) -> str | None:
    if any(each.startswith(f"{missing.name}_") for each in missing.candidates):
        return None  # it is what a family of tests is about, as `test_set` is for `test_set_many`
    is_slip = meant and are_same_but_for_typos(missing.name.split("::"), meant.split("::"))
    return f"it is one slip from `{meant}`" if is_slip else None


def _removal(document: Document, project: Project, test: _Test, names: list[str]) -> str | None:
    """When the file lost the test or its class, if the page named it until then."""
    classes = (f"class {name}{end}" for name in names if name[0].isupper() for end in ":(")
    for definition in (f"def {names[-1]}(", *classes):
        commit = last_commit_to_drop(project, test.path, definition)
        if commit and test.id.value in (page_text_at(project, f"{commit}^", document.path) or ""):
            return f"it was removed {when(project, commit)}"
    return None
