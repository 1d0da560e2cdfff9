"""What a page's commands install, and into which Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.arguments import part_of, values_of, with_options
from truedoc.commands.audience import is_readme, why_in_checkout
from truedoc.commands.places import locate
from truedoc.commands.steps import Step
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.packaging.model import Distribution, canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.regex import regex

_INSTALLER = regex(r"(?:pip[\d.]*|pipx|pipenv|uv pip|uv tool) install|(?:uv|poetry|pdm|rye) add")
_SYNCING = regex(r"(?:uv|pdm|rye) sync|(?:poetry|pdm) install")
_FLAGS = regex(r"-[Uqve]+|--(?:upgrade|pre|user|quiet|verbose|editable|dev|system|no-(?!binary)[\w-]+|force[\w-]*)")
_REQUIREMENT = regex(r"(?P<name>[A-Za-z][\w.-]*+)(?:\[[\w, -]*\])?(?P<version> ?[<>=!~].*)?")
_ENVIRONMENT_MAKERS = ("conda", "mamba", "micromamba")
_STATED_PYTHON = regex(r"(?:python={0,2})?(?P<version>[23]\.\d{1,2})(?:\.[\d*]+)?")
_INTERPRETER = regex(r"(?:.*/)?python(?P<version>[23]\.\d{1,2})")


class Installed(NamedTuple):
    """A distribution that a command takes from an index."""

    name: Word
    is_pinned: bool
    """The command may ask for an earlier release."""


def installed_names(step: Step) -> Iterator[Installed]:
    for word in _operands(step):
        if requirement := _REQUIREMENT.fullmatch(word.head):
            version = requirement["version"] or ""
            is_pinned = bool(version) and (not version.strip().startswith(">") or "<" in version)
            yield Installed(part_of(word, 0, requirement.end("name")), is_pinned)


def installed_distribution(project: Project, document: Document, step: Step) -> Distribution | None:
    """The repository's distribution that a command installs as it is today: by its name, or from a checkout."""
    own = [each for each in distributions(project) if each.name]
    names = {canonical_name(each.name.value) for each in installed_names(step) if not each.is_pinned}
    if named := [each for each in own if canonical_name(each.name or "") in names]:
        return named[0]
    paths = [word.value.partition("[")[0] for word in _operands(step) if word.value.startswith(".")]
    paths += ["."] if _SYNCING.match(_title(step)) else []
    is_in_checkout = why_in_checkout(project, document, step) or (is_readme(document) and "/" not in document.path)
    if not paths or not is_in_checkout or step.place.has_other_checkout:
        return None
    found = locate(project, step.place, paths[0])
    return next((each for each in own if isinstance(found, Found) and each.folder == found.value), None)


def makes_environment(step: Step) -> bool:
    verbs = [word.value for word in step.launch.arguments[:2]]
    if step.launch.program in _ENVIRONMENT_MAKERS:
        return "create" in verbs
    return step.launch.program in ("venv", "virtualenv") or (step.launch.program == "uv" and verbs[:1] == ["venv"])


def python_of(step: Step) -> Fragment | None:
    """The `3.9` of `conda create python=3.9`, `uv venv -p 3.9` or `python3.9 -m venv`."""
    launch = step.launch
    if launch.program in _ENVIRONMENT_MAKERS:
        stated = [word for word in launch.arguments if word.value.startswith("python=")]
    else:
        stated = values_of(launch.arguments, ("-p", "--python"))
    matches = [(word, _STATED_PYTHON.fullmatch(word.value)) for word in stated]
    if launch.kind == "module":
        matches += [(word, _INTERPRETER.fullmatch(word.head)) for word in step.command.words[:2]]
    return next((word.content.group(match, "version") for word, match in matches if match), None)


def _title(step: Step) -> str:
    return " ".join((step.launch.program, *(word.value for word in step.launch.arguments[:2])))


def _operands(step: Step) -> list[Word]:
    """What an install command is given to install. A word after an option that isn't known may be its value."""
    installer = _INSTALLER.match(_title(step)) if step.launch.kind in ("program", "module") else None
    if installer is None:
        return []
    words = with_options(step.launch.arguments[installer[0].count(" ") :])
    return [word for option, word in words if (option is None or _FLAGS.fullmatch(option)) and word.is_literal]
