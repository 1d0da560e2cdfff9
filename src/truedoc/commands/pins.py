"""The versions that a page has its reader install."""

from __future__ import annotations

from truedoc.commands.model import Opaque, Program
from truedoc.commands.programs import Target, providers
from truedoc.commands.steps import steps
from truedoc.document.model import Document
from truedoc.packaging.installed import installed_distributions
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_PIN = regex(
    r"(?:--\w+=|\S{0,200}/)?([A-Za-z][\w.-]*?)(?:\.git)?(?:\[[\w, -]*\])? ?(==?|@v?|~=|[<>!]=?) ?(\d[\w.*,<>=!~ +]*)"
)
_INSTALLING = frozenset({"install", "add", "uvx", "--from", "--with", "--spec", "run"})


@query
def pins_of(project: Project, document: Document) -> tuple[tuple[str, str], ...]:
    """The canonical name and the version specifier of each distribution that the page installs with one."""
    found = []
    for command in dict.fromkeys(step.command for step in steps(project, document)):
        if any(word.value in _INSTALLING for word in command.words):
            pins = filter(None, (_PIN.fullmatch(word.head) for word in command.words))
            found += [(canonical_name(pin[1]), _specifier(pin[2], pin[3])) for pin in pins]
    return tuple(found)


def _specifier(operator: str, version: str) -> str:
    """The standard form of a pin: `==1.2.*` for conda's `=1.2`, and `==1.2` for the `@v1.2` of a git URL."""
    if operator == "=":
        return f"=={version}.*"
    return f"=={version}" if operator in ("@", "@v") else operator + version


def other_version(
    project: Project, target: Target, program: Program | Opaque, pins: tuple[tuple[str, str], ...]
) -> str | None:
    """Why the page may be about another version of a program than the one that is known."""
    if not pins or target.kind == "script":
        return None
    name = canonical_name(target.name.partition(".")[0] if target.kind == "module" else target.name)
    versions: dict[str, str | None] = {each.name: each.version for each in installed_distributions(project)}
    versions |= {canonical_name(each.name or ""): each.version for each in distributions(project)}
    provider = providers(project).get(target.name) or providers(project).get(name)
    for pinned, specifier in pins:
        if pinned == name or (provider and pinned == provider.distribution):
            stated = program.version if isinstance(program, Program) else None
            version = stated or versions.get(pinned)
            if not _satisfies(version, specifier):
                return f"the page installs `{pinned}{specifier}`, and the known version is {version or 'not stated'}"
    return None


def _satisfies(version: str | None, specifier: str) -> bool:
    from packaging.specifiers import SpecifierSet

    if version is None:
        return specifier.startswith(">") and "<" not in specifier
    try:
        return SpecifierSet(specifier).contains(version, prereleases=True)
    except ValueError:
        return False
