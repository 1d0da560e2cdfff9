"""A command runs a script, module or make target, or enters a folder, that the repository doesn't have.

Scripts move and targets are renamed, while the page that tells people to run them stays. A missing module of one of
the repository's packages is a proved error, unless a guide's reader may have a package of that name, such as `app`. A
path or target is proved, and a warning, where the page has cloned the repository or entered one of its folders.

Elsewhere it needs a witness. For a path, git shows that it went, it is a slip for one that exists, or it leads through
folders that are peculiar to the repository. For a target, it is a slip, the page lies beside the Makefile or is for
contributors, or the other targets hold. A path that the text or an earlier command names too may be the reader's to
make, and needs one more witness. So does a module that a build or another distribution may supply. One whose file the
page speaks of is `possible`.

Wrong:

    -- scripts/release.py --
    print("released")
    -- README.md --
    Run `python scripts/publish.py`.

Right:

    -- README.md --
    Run `python scripts/release.py`.

It stays silent on placeholders, on files that the page shows or its commands create, on paths that git ignores, after
the page has cloned another repository or left this one, and on a Makefile whose targets can't all be known.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from itertools import pairwise

from truedoc.commands.invocations import invocations
from truedoc.commands.make import make_targets
from truedoc.commands.programs import runnable_module
from truedoc.commands.scripts import is_about_repository, path_grounds, script_path
from truedoc.commands.steps import Step, steps
from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.discovery.file_names import namesakes
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.additions import speaks_of_module
from truedoc.examples.implied import EVERYDAY_NAMES
from truedoc.examples.suppliers import why_supplied
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.python.modules import find_module
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS
from truedoc.syntax.shell.model import Word
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean, nearest

RULE = Rule("warning", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))

_PATH = regex(r"[\w.-]+(?:/[\w.-]+)+/?")
_FEWEST_SCRIPT_LINES = 3


def check(document: Document, project: Project) -> Iterator[Outcome]:
    known = {id(each.step) for each in invocations(project, document)}
    for step in steps(project, document):
        yield from _outcomes(document, project, step, is_known=id(step) in known)


def _outcomes(document: Document, project: Project, step: Step, *, is_known: bool) -> Iterator[Outcome]:
    kind, word, arguments, is_elsewhere = step.launch
    if is_elsewhere:
        return
    if kind == "module" and word.is_literal:
        yield from _module(document, project, word)
    elif kind == "python" or (
        kind == "file" and (step.script.origin != "inline" or arguments or word is not step.command.words[0])
    ):
        if kind == "python" or _is_run(step):
            yield _path(document, project, step, word, "script")
    elif word.value in ("cd", "pushd") and arguments and arguments[0].value.strip("./-~"):
        yield _path(document, project, step, arguments[0], "folder")
    elif word.value == "make" and step.script.origin != "guessed":
        yield from _make(document, project, step)
    if is_known or word.value == "pytest":
        yield from _moved_arguments(document, project, step)


def _is_run(step: Step) -> bool:
    """Whether a path is run rather than just listed: a shell is named, or it is written as a script is."""
    word = step.launch.word
    if word is not step.command.words[0]:
        return True
    return (
        step.script.origin != "guessed"
        and word.value.endswith((".sh", ".py"))
        and (word.value.startswith("./") or step.script.has_prompts)
    )


def _module(document: Document, project: Project, word: Word) -> Iterator[Outcome]:
    found = runnable_module(project, word.value)
    if isinstance(found, Found):
        yield VERIFIED
    elif isinstance(found, Missing) and not isinstance(find_module(project, word.value), Unknown):
        near = nearest(found.name, found.candidates)
        parts = [near if near and part == found.name else part for part in word.value.split(".")]
        message = f"`python -m {word.value}` can't run: {found.evidence}"
        grounds, package = found.grounds(), word.value.partition(".")[0]
        parent = f"{word.value}.".partition(f".{found.name}.")[0].rstrip(".")
        grounds = grounds.doubted("namespace", why_supplied(project, document, parent, found.name))
        if speaks_of_module(document, found.name) and not found.slip():
            grounds = grounds.doubted("context", f"the page may have the reader create `{found.name}`")
        if package in EVERYDAY_NAMES and not is_about_repository(project, document):
            grounds = grounds.doubted("referent", f"`{package}` may be a package of the reader's")
        yield _problem(word, message, ".".join(parts) if near else None, grounds)._replace(severity="error")


def _make(document: Document, project: Project, step: Step) -> Iterator[Outcome]:
    arguments = step.launch.arguments
    for option, folder in pairwise(arguments):
        if option.value == "-C":
            yield _path(document, project, step, folder, "folder")
    for word, found in make_targets(project, step):
        if isinstance(found, Found):
            yield Verified(cause=_targets_of(found.value.path))
        elif isinstance(found, Missing):
            related = (Related(found.where, "the Makefile"),) if found.where else ()
            meant, grounds = nearest(word.value, found.candidates), _target_grounds(document, project, found)
            yield _problem(word, found.evidence, meant, grounds)._replace(related=related)
        else:
            yield Unverified(word.text.location(), found.reason)


def _targets_of(makefile: str) -> str:
    return f"targets of `{makefile}`"


def _target_grounds(document: Document, project: Project, missing: Missing) -> Grounds:
    """A guide's reader has a Makefile of their own, so there only a slip counts."""
    grounds = missing.grounds()
    if missing.where is None or not is_about_repository(project, document):
        return grounds
    makefile = missing.where.path
    if posixpath.dirname(makefile) == posixpath.dirname(document.path):
        grounds = grounds.witnessed("source", "the page lies beside this one")
    elif is_for_contributors(document.path):
        grounds = grounds.witnessed("source", "the page is for contributors")
    return grounds.among(_targets_of(makefile))


def _path(document: Document, project: Project, step: Step, word: Word, noun: str) -> Outcome:
    found = script_path(project, document, step, word)
    if isinstance(found, Found):
        return VERIFIED
    if not isinstance(found, Missing):
        return Unverified(word.text.location(), f"`{word.value[:80]}` wasn't looked for: {found.reason}")
    if not found.candidates and _may_be_shown_above(document, word):
        return Unverified(word.text.location(), "the block above may be this script")
    grounds = path_grounds(project, document, step, word, found)
    return _problem(word, f"the repository has no {noun} `{found.name}`", _rewritten(word, found), grounds)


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
                yield _problem(word, f"the repository has no `{found.name}`", _rewritten(word, found), grounds)


def _rewritten(word: Word, missing: Missing) -> str | None:
    """The word with the path that was likely meant, from the same starting point."""
    if not missing.candidates:
        return None
    meant, written = missing.candidates[0], word.value.rstrip("/")
    shared = posixpath.commonpath([missing.name, meant])
    tail = missing.name[len(shared) :].lstrip("/")
    if not written.endswith(tail):
        return posixpath.relpath(meant, missing.name[: -len(posixpath.normpath(written))] or ".")
    return written.removesuffix(tail) + meant[len(shared) :].lstrip("/") + word.value[len(written) :]


def _problem(word: Word, message: str, meant: str | None, grounds: Grounds) -> Problem:
    location = word.content.location()
    fix = Fix.unsafe(location, meant) if meant else None
    return Problem(location, message, subject=word.value, help=did_you_mean(meant), fix=fix, grounds=grounds)
