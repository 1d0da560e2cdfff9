"""Checks the version of Python into which a page's commands install the project."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.audience import why_in_checkout
from truedoc.commands.installs import installed_distribution, makes_environment, python_of
from truedoc.commands.runners.targets import targets
from truedoc.commands.steps import steps
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.findings import Outcome, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.packaging.model import Distribution
from truedoc.packaging.own import distribution_in
from truedoc.packaging.python_versions import supported_versions
from truedoc.queries.project import Project
from truedoc.rules.config._python_range import version_problem
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MAY_CHOOSE_PYTHON = regex(r"python=*[23]\.\d|-(?:p|-python)[ =][23]\.\d")
_TOX_PYTHON = regex(r"(?:^|(?<=-))(?:py|(?=3\.))(?P<major>[23])\.?(?P<minor>\d{1,2})(?=-|$)")


def python_command_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    if _MAY_CHOOSE_PYTHON.search(document.text.text):
        yield from _environments(project, document)
    if "tox " in document.text.text:
        yield from _tox_environments(project, document)


def _environments(project: Project, document: Document) -> Iterator[Outcome]:
    """The outcomes of the versions with which the page makes an environment, if it then installs the project there."""
    made: Fragment | None = None
    for step in steps(project, document):
        if makes_environment(step):
            made = python_of(step)
        elif distribution := installed_distribution(project, document, step):
            stated, grounds = python_of(step), CERTAIN
            if stated is None and made:
                grounds = grounds.doubted("referent", "the environment may be for something else")
                grounds = grounds.witnessed("source", f"the page goes on to install `{distribution.name}`")
            if written := stated or made:
                major, minor = map(int, written.text.split("."))
                yield from _judge(written, (major, minor), distribution, grounds)
            made = None


def _tox_environments(project: Project, document: Document) -> Iterator[Outcome]:
    """The outcomes of `tox -e py38`. tox takes that whether or not its settings list it, and then fails to install."""
    for target in targets(project, document):
        python = _TOX_PYTHON.search(target.name.text) if target.step.launch.program == "tox" else None
        if python and isinstance(target.found, Found) and target.file:
            grounds = CERTAIN.doubted("referent", "the command may run in the reader's own project")
            grounds = grounds.witnessed("source", why_in_checkout(project, document, target.step))
            if distribution := distribution_in(project, target.file.rpartition("/")[0]):
                version = int(python["major"]), int(python["minor"])
                yield from _judge(target.name.group(python), version, distribution, grounds)


def _judge(written: Fragment, version: tuple[int, int], target: Distribution, grounds: Grounds) -> Iterator[Outcome]:
    supported = supported_versions(target)
    if version in supported:
        yield Verified.at(written.location())
    elif supported:
        message = f"`{target.name}` can't be installed on Python {version[0]}.{version[1]}"
        is_dotted = "." in written.text[:2]  # The fix writes `3.9`, which can't stand for `py38`.
        yield version_problem(written, message, target, grounds, is_floor=is_dotted and version < supported[0])
