"""Every setting, with its type, default and manual. The loader, the docs and the JSON Schema derive from this."""

from __future__ import annotations

import typing
from typing import Annotated, Any, Literal, NamedTuple

NO_SITE = "github"
"""In place of a generator's name: the pages are only read in the repository."""

REQUIRED: Any = object()
_NAMES_RULES = object()
_NAMES_GENERATOR = object()


class Banned(NamedTuple):
    term: Annotated[str, "The word, flag, variable or dotted name."]
    reason: Annotated[str, "Why it must not appear. Every finding repeats it."]
    paths: Annotated[tuple[str, ...], "Patterns of the files where it is banned. Empty means everywhere."] = ()


class Allowance(NamedTuple):
    reason: Annotated[str, "Why these findings are fine."]
    rule: Annotated[str | None, "A rule or family. Without it, any rule.", _NAMES_RULES] = None
    subject: Annotated[
        str | None, "A glob on the whole subject of a finding, which `-v` shows. Without it, any subject."
    ] = None
    paths: Annotated[tuple[str, ...], "Patterns of the files where they are allowed. Empty means everywhere."] = ()


class SiteOverride(NamedTuple):
    root: Annotated[str, "The folder that holds the site's pages."]
    generator: Annotated[str, "What renders the pages. `github` means that the folder is no site.", _NAMES_GENERATOR]
    config: Annotated[str | None, "The generator's settings file, such as `docs/conf.py`."] = None
    url: Annotated[str | None, "Where the site is published, so that links to it are checked."] = None


class ConfigSchema(NamedTuple):
    schema: Annotated[str, "A JSON Schema file, or the dotted name of a pydantic, dataclass or TypedDict model."]
    paths: Annotated[tuple[str, ...], "Patterns of the pages whose JSON, YAML and TOML blocks are instances of it."]


class Config(NamedTuple):
    select: Annotated[
        tuple[str, ...] | None,
        "Rules or families to run in place of the default ones. `all` names every rule.",
        _NAMES_RULES,
    ] = None
    extend_select: Annotated[tuple[str, ...], "Rules or families to run as well.", _NAMES_RULES] = ()
    ignore: Annotated[tuple[str, ...], "Rules or families not to report.", _NAMES_RULES] = ()
    per_file_ignores: Annotated[
        dict[str, tuple[str, ...]], "For each file pattern, the rules or families not to report there.", _NAMES_RULES
    ] = {}  # noqa: RUF012
    allow: Annotated[tuple[Allowance, ...], "Findings not to report, by rule, subject and path."] = ()
    min_confidence: Annotated[
        Literal["proved", "likely", "possible"],
        "The lowest confidence to report. A rule that is selected by its own name reports all three.",
    ] = "likely"
    fail_on: Annotated[Literal["warning", "error"], "The lowest severity that gives exit code 1."] = "warning"
    exclude: Annotated[tuple[str, ...], "Patterns of files not to check. They still count as link targets."] = ()
    include: Annotated[tuple[str, ...], "Patterns of files to check although they look vendored or like fixtures."] = ()
    history: Annotated[
        tuple[str, ...],
        "Patterns of pages that describe the past, beside the detected ones. `!pattern` marks a page as current.",
    ] = ()
    generated: Annotated[
        tuple[str, ...],
        "Patterns of files that a tool writes, beside the detected ones. `!pattern` marks a file as written by people.",
    ] = ()
    example_scripts: Annotated[
        tuple[str, ...],
        "Patterns of Python, shell and YAML files that are checked as examples, and make what they use public."
        " `!pattern` marks a file as no example.",
    ] = ()
    public_pages: Annotated[
        tuple[str, ...],
        "Patterns of pages that make what they show public, beside the detected ones."
        " `!pattern` marks a page as promising nothing.",
    ] = ()
    sites: Annotated[tuple[SiteOverride, ...], "Sites to add, or to put in place of detected ones."] = ()
    source_roots: Annotated[tuple[str, ...], "Folders that hold the packages, in place of the detected ones."] = ()
    docstring_markup: Annotated[
        Literal["rst", "markdown", "none"] | None,
        "The markup of docstrings. By default, that of the site with the API reference.",
    ] = None
    docs_requirements: Annotated[
        tuple[str, ...] | None, "All that the docs build installs: requirements files, requirements, or `.[extra]`."
    ] = None
    python: Annotated[str | None, "An environment or site-packages folder in the project, to be read as text."] = None
    repository: Annotated[str | None, "The repository's URL, in place of the detected ones."] = None
    config_schemas: Annotated[tuple[ConfigSchema, ...], "Which schema the data blocks of a page follow."] = ()
    banned: Annotated[tuple[Banned, ...], "Terms that the docs must not use."] = ()


class Setting(NamedTuple):
    attribute: str
    key: str
    kind: Any
    manual: str
    default: Any
    """`REQUIRED` where it has none."""
    names_rules: bool
    names_generator: bool
    """Its value is `NO_SITE` or the name of a generator. Only the packages above know those, as they do the rules."""


def settings_of(table: Any) -> list[Setting]:
    """The settings that `Config`, or one of the tables in it, declares."""
    found = []
    for name, annotated in typing.get_type_hints(table, include_extras=True).items():
        kind, manual, *marks = typing.get_args(annotated)
        default = table._field_defaults.get(name, REQUIRED)
        names = {"names_rules": _NAMES_RULES in marks, "names_generator": _NAMES_GENERATOR in marks}
        found.append(Setting(name, name.replace("_", "-"), kind, manual, default, **names))
    return found
