"""A command names a script, module, target, test, config or other file that the repository doesn't have.

Scripts move and targets are renamed, while the page that tells people to run them stays. Targets are those of make,
just, tox, nox and `npm run`. Files are those of `pip install -r`, `docker build -f` and pytest, with its test ids, and
the configs that the project's own programs are given, by path or by name.

Wrong:

    -- scripts/release.py --
    print("released")
    -- README.md --
    Run `python scripts/publish.py`.

Right:

    -- README.md --
    Run `python scripts/release.py`.

A missing module of one of the repository's packages is a proved error, unless a guide's reader may have a package of
that name, such as `app`. A path or target is a proved warning where the page has cloned the repository or entered one
of its folders.

Anything else needs a witness to be `likely`:

- A path: git shows that it went, it is a slip for one that exists, it leads through folders that are peculiar to the
  repository, or the page runs a file beside it.
- A requirements file: the page is for contributors.
- A target: the page is for contributors or lies beside the runner's file, or its other targets hold.
- A test or a config, which may be made up even in a checkout: for example, the page's other tests are real.
- A command that is named like the project's own: it is a slip, or git shows that it was dropped.

One more witness is needed for a path that the text or an earlier command names too, since the reader may make it, and
for a module that a build or another distribution may supply. A module whose file the page speaks of is `possible`. So
is a path in a command that the text places in another repository, or at a certain commit.

It stays silent on:

- placeholders, and paths that git ignores;
- files that the page shows, that its commands create, or that it places in the reader's own project;
- commands after the page has cloned another repository or left this one;
- targets and tests that can't all be known.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from truedoc.commands.arguments import values_of
from truedoc.commands.audience import is_about_repository
from truedoc.commands.console_scripts import command_grounds, missing_command
from truedoc.commands.invocations import invocations
from truedoc.commands.named_files import named_files
from truedoc.commands.neighbours import implied_folder
from truedoc.commands.places import READERS_OWN, locate
from truedoc.commands.programs import runnable_module
from truedoc.commands.scripts import path_grounds, script_path
from truedoc.commands.steps import Step, steps
from truedoc.context.lexicon.python_names import EVERYDAY_NAMES
from truedoc.discovery.file_names import namesakes
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.additions import speaks_of_module
from truedoc.examples.suppliers import why_supplied
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.findings.coverage import Gap
from truedoc.python.modules import find_module
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._absent import absent, absent_file
from truedoc.rules.cli._faults import NEEDS
from truedoc.rules.cli._named_files import file_outcomes
from truedoc.rules.cli._pytest_ids import pytest_id_outcomes
from truedoc.rules.cli._targets import target_outcomes
from truedoc.syntax.shell.model import Word
from truedoc.text.excerpts import quoted_at_length
from truedoc.text.kinship import Kinship
from truedoc.text.regex import regex
from truedoc.text.suggest import Fit, Suggestion, suggest

RULE = Rule("warning", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))

_PATH = regex(r"[\w.-]+(?:/[\w.-]+)+/?")
_FEWEST_SCRIPT_LINES = 3

_ANOTHER_FOLDER = Gap("a command enters a folder that needn't be the repository's", is_counted=False)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    known = {id(each.step) for each in invocations(project, document)}
    for step in steps(project, document):
        if not step.launch.is_elsewhere:
            yield from _what_is_run(document, project, step)
            yield from _what_is_read(document, project, step, is_known=id(step) in known)
    yield from target_outcomes(document, project)
    yield from pytest_id_outcomes(document, project)


def _what_is_run(document: Document, project: Project, step: Step) -> Iterator[Outcome]:
    kind, word, arguments, _ = step.launch
    if kind == "module" and word.is_literal:
        yield from _module(document, project, word)
    elif kind == "python" or (kind == "file" and _is_run(document, project, step)):
        yield _path(document, project, step, word, "script")
    elif word.value in ("cd", "pushd") and arguments and arguments[0].value.strip("./-~"):
        yield _path(document, project, step, arguments[0], "folder")
    elif word.value == "make" and step.script.origin != "guessed":
        yield from (_path(document, project, step, folder, "folder") for folder in values_of(arguments, ("-C",)))
    elif kind == "program" and (missing := missing_command(project, document, step)):
        meant = suggest(word.value, missing.candidates)
        yield absent(word.content, missing.evidence, meant, command_grounds(project, missing))


def _what_is_read(document: Document, project: Project, step: Step, *, is_known: bool) -> Iterator[Outcome]:
    is_own = is_known or (
        step.launch.kind == "file" and isinstance(locate(project, step.place, step.launch.word.value), Found)
    )
    files = list(named_files(step, is_own_program=is_own))
    moved = list(_moved_arguments(document, project, step)) if is_known or step.launch.program == "pytest" else []
    if step.script.origin == "inline":
        files = [each for each in files if all(each.word.content.location() != other.location for other in moved)]
    checked = {each.word.content.location() for each in files}
    yield from (problem for problem in moved if problem.location not in checked)
    for named in files:
        yield from file_outcomes(document, project, step, named)


def _is_run(document: Document, project: Project, step: Step) -> bool:
    """Whether a path is run rather than just listed: a shell is named, or it is written as a script is."""
    word = step.launch.word
    if word is not step.command.words[0]:
        return True
    if step.script.origin == "inline" and not step.launch.arguments:
        # Alone in running text it is for `stale-path`, unless only the commands around it show where it lies.
        is_placed = locate(project, step.place, word.value) != READERS_OWN
        if is_placed or not implied_folder(project, document, step):
            return False
    return (
        step.script.origin != "guessed"
        and word.value.endswith((".sh", ".py"))
        and (word.value.startswith("./") or step.script.has_prompts)
    )


def _module(document: Document, project: Project, word: Word) -> Iterator[Outcome]:
    found = runnable_module(project, word.value)
    if isinstance(found, Found):
        yield Verified.at(word.text.location())
    elif isinstance(found, Missing) and not isinstance(imported := find_module(project, word.value), Unknown):
        message = f"`python -m {word.value}` can't run: {found.evidence}"
        grounds, package = found.grounds(), word.value.partition(".")[0]
        if isinstance(imported, Missing):
            grounds = grounds._replace(lack=imported.lack)  # It has one cause with the imports of that module.
        parent = f"{word.value}.".partition(f".{found.name}.")[0].rstrip(".")
        grounds = grounds.doubted("namespace", why_supplied(project, document, parent, found.name))
        if speaks_of_module(document, found.name) and not found.slip():
            grounds = grounds.doubted("context", f"the page may have the reader create `{found.name}`")
        if package in EVERYDAY_NAMES and not is_about_repository(project, document):
            grounds = grounds.doubted("referent", f"`{package}` may be a package of the reader's")
        yield absent(word.content, message, _meant_module(project, word.value, found), grounds)._replace(
            severity="error"
        )


def _meant_module(project: Project, dotted: str, missing: Missing) -> Suggestion | None:
    """The like module that can be run."""

    def respelled(near: str) -> str:
        return ".".join(near if part == missing.name else part for part in dotted.split("."))

    def fit(near: str) -> Fit:
        return Fit.WRONG if isinstance(runnable_module(project, respelled(near)), Missing) else Fit.GOOD

    meant = suggest(missing.name, missing.candidates, fit=fit, least=Kinship.PARTIAL)
    return meant and meant.spelled(respelled)


def _path(document: Document, project: Project, step: Step, word: Word, noun: str) -> Outcome:
    found = script_path(project, document, step, word)
    if isinstance(found, Found):
        return Verified.at(word.text.location())
    if not isinstance(found, Missing):
        reason = f"{quoted_at_length(word.value)} wasn't looked for: {found.reason}"
        return Unverified(word.text.location(), reason, _ANOTHER_FOLDER if noun == "folder" else None)
    if not found.candidates and _may_be_shown_above(document, word):
        return Unverified(word.text.location(), "the block above may be this script")
    grounds = path_grounds(project, document, step, word, found)
    return absent_file(project, word, noun, found, grounds)


def _may_be_shown_above(document: Document, word: Word) -> bool:
    """Whether a shell script is named after something in the commands of the block before it."""
    stem = word.value.removeprefix("./").removesuffix(".sh")
    if not word.value.endswith(".sh") or "/" in stem:
        return False
    above = [block.code.text for block in document.code_blocks if block.text.end <= word.text.start][-1:]
    return any(stem in text and f"{stem}.sh" not in text and text.count("\n") >= _FEWEST_SCRIPT_LINES for text in above)


def _moved_arguments(document: Document, project: Project, step: Step) -> Iterator[Problem]:
    """The problems of path arguments that have evidently moved. Any other may name what the program will create."""
    for before, word in pairwise((step.launch.word, *step.launch.arguments)):
        if _PATH.fullmatch(word.value) and not before.value.startswith("-"):
            found = script_path(project, document, step, word)
            if isinstance(found, Missing) and set(found.candidates) & set(namesakes(project, found.name)):
                grounds = path_grounds(project, document, step, word, found)
                yield absent_file(project, word, None, found, grounds)
