"""What shows that an example script isn't meant for today's code."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.config.patterns import matches, verdict
from truedoc.context.lexicon.scripts import (
    AFTER_IN_A_PATH,
    BEFORE_IN_A_PATH,
    CHORE_NAME,
    PUT_AWAY_EXAMPLES_PATH,
    SAYS_UNMAINTAINED,
)
from truedoc.context.model import Sign
from truedoc.generators.base.files import is_readme
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.path_kinds import recipe_folder
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_STATES_REQUIREMENTS = regex(
    r"(?:requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|environment\.ya?ml|Pipfile|Dockerfile)"
)
_PIN = regex(r"(?<![\w.-])([A-Za-z][\w.-]*+)(?:\[[\w, -]*+\])? ?(?:>=?[\w.]++, ?)?(==|~=|<=?) ?(\d[\w.*]*+)")
_COMMIT = regex(r"git\+\S+/([\w.-]+?)(?:\.git)?@(v?\d[\w.]*|[\da-f]{7,40})\b")
_INLINE_METADATA = regex(r"(?ms)^# /// script$.*?^# ///$")
_INSTALLATION = regex(r"(?m)\b(?:pip3? install|uv add) .*")
_COMMENT = regex(r"(?<!\S)#.*")
_SECTION_START = regex(r"\n## ")
_SLOT = regex(r"(?<!\w)__[A-Z][A-Z_]{1,40}__(?!\w)|@[A-Z][A-Z_]{1,40}@|%%[A-Z][A-Z_]{1,40}%%")
_FEWEST_SLOTS = 2
_OPENING = 800
_SET_UP = 4000
"""Further down a README, an installation is rather for one of the examples that it lists."""


def script_signs(project: Project, path: str) -> Iterator[Sign]:
    """The signs that a script is for another version or was put away. The `history` setting overrules them all."""
    stated = verdict(project.config.history, path)
    if stated is not None:
        yield from [Sign("older version", "the `history` setting names it")] if stated else ()
        return
    text = text_of(project, path)
    if pin := _other_version(project, "\n".join([*_INLINE_METADATA.findall(text), *_INSTALLATION.findall(text)])):
        yield Sign("older version", f"it installs `{pin}`")
    for folder in _folders_around(path):
        if reason := _why_for_another_version(project, folder):
            yield Sign("older version", reason)
    if reason := _why_its_section_is_for_another_version(project, path):
        yield Sign("older version", reason)
    if matches(project.config.example_scripts, path) or matches(project.config.include, path):
        return
    if PUT_AWAY_EXAMPLES_PATH.search(path):
        yield Sign("archive", "the example lies in a folder of code that was put away")
    if _is_template(path, text):
        yield Sign("unread", "it has slots that a program fills in, so it is a template")
    if _is_chore(project, path, text):
        yield Sign("unread", "it keeps files of the package up to date, so it is a tool of the maintainers")
    if successor := _successor(project, path):
        yield Sign("older version", f"it shows how things were before `{successor}`")
    if SAYS_UNMAINTAINED.search(text, 0, _OPENING):
        yield Sign("archive", "it says that it isn't kept up")
    for folder in _folders_around(path):
        if readme := _readme_that_gives_up(project, folder):
            yield Sign("archive", f"`{readme}` says that these examples aren't kept up")


def _is_template(path: str, text: str) -> bool:
    """Whether a shell script has several slots such as `__NAME__`, and isn't itself what fills them in."""
    return path.endswith((".sh", ".bash")) and "sed " not in text and len(set(_SLOT.findall(text))) >= _FEWEST_SLOTS


def _is_chore(project: Project, path: str, text: str) -> bool:
    """Whether a script within a package is named for upkeep, and works on the folder that it lies in."""
    if not CHORE_NAME.fullmatch(posixpath.basename(path)) or "__file__" not in text:
        return False
    return any(is_within(path, each.path) for each in packages(project) if not recipe_folder(f"{each.path}/"))


def _successor(project: Project, path: str) -> str | None:
    """The other half of a pair that shows a change: `after.py` for `before.py`, `after/a.py` for `before/a.py`."""
    other = BEFORE_IN_A_PATH.sub(AFTER_IN_A_PATH, path)
    return other if other != path and project.kind(other) else None


def _folders_around(path: str) -> list[str]:
    """The script's own folder, and those above it that are examples too. Never the repository's root."""
    names = path.split("/")
    outermost = recipe_folder(path) or posixpath.dirname(path)
    return ["/".join(names[:depth]) for depth in range(len(names) - 1, outermost.count("/"), -1)]


@stored_query
def _why_for_another_version(project: Project, folder: str) -> str | None:
    """What gives the examples of a folder another version of the project: a requirement, or a copy of its own."""
    names = project.listing(folder)
    for package in packages(project):
        copy = f"{folder}/{package.name}"
        if project.kind(f"{copy}/__init__.py") and project.real_path(copy) != package.path:
            return f"`{copy}/` takes the place of the project's package"
    # The README of all examples may tell how to get those of an earlier release.
    has_own_readme = folder != recipe_folder(f"{folder}/")
    for name in names:
        is_prose = has_own_readme and is_readme(name)
        source = project.source(f"{folder}/{name}") if is_prose or _STATES_REQUIREMENTS.fullmatch(name) else None
        if source is None:
            continue
        text = "\n".join(_INSTALLATION.findall(source.text, 0, _SET_UP)) if is_prose else _COMMENT.sub("", source.text)
        if pin := _other_version(project, text):
            return f"`{folder}/{name}` asks for `{pin}`"
    return None


def _why_its_section_is_for_another_version(project: Project, path: str) -> str | None:
    """The reason, where a README beside the script names it only in sections that ask for another version."""
    folder, name = posixpath.split(path)
    for readme in _readmes_in(project, folder) if folder else ():
        source = project.source(f"{folder}/{readme}")
        if source is None or name not in source.text:
            continue
        naming = re.compile(rf"{re.escape(name)}(?<![\w-]{re.escape(name)})\b")
        sections = _SECTION_START.split(source.text)
        pins = [_other_version(project, section) for section in sections if naming.search(section)]
        if pins and all(pins):
            return f"its section of `{folder}/{readme}` asks for `{pins[0]}`"
    return None


@query
def _readmes_in(project: Project, folder: str) -> tuple[str, ...]:
    return tuple(filter(is_readme, project.listing(folder)))


def _other_version(project: Project, requirements: str) -> str | None:
    """The first requirement of one of the project's distributions that its present version may not meet."""
    if not requirements:
        return None
    own = [each for each in distributions(project) if each.name and not recipe_folder(f"{each.folder}/")]
    versions = {canonical_name(each.name or ""): each.version for each in own}
    for pin in _PIN.finditer(requirements):
        if (name := canonical_name(pin[1])) in versions and not _allows(pin[2] + pin[3], versions[name]):
            return pin[0]
    commits = (f"{name}@{at}" for name, at in _COMMIT.findall(requirements) if canonical_name(name) in versions)
    return next(commits, None)


def _allows(specifier: str, version: str | None) -> bool:
    from packaging.specifiers import SpecifierSet

    # Prose writes `<=1.4.x` for a whole series, and may end its sentence there.
    specifier = specifier.rstrip(".")
    series = specifier.lstrip("<=~").removesuffix(".x")
    alternatives = [specifier]
    if specifier.endswith(".x"):
        alternatives = [f"<{series}"] if specifier.startswith("<") else []
        alternatives += [f"=={series}.*"] if "=" in specifier else []
    try:
        return version is not None and any(
            SpecifierSet(each).contains(version, prereleases=True) for each in alternatives
        )
    except ValueError:
        return False


@stored_query
def _readme_that_gives_up(project: Project, folder: str) -> str | None:
    readmes = (project.source(f"{folder}/{name}") for name in _readmes_in(project, folder))
    return next((each.path for each in readmes if each and SAYS_UNMAINTAINED.search(each.text, 0, _OPENING)), None)
