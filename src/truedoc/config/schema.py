"""Every setting, with its type, default and manual. The loader, the docs and the JSON Schema derive from this."""

from __future__ import annotations

from dataclasses import MISSING, dataclass, field
from typing import Any, Literal


def _setting(manual: str, default: Any = MISSING, *, names_rules: bool = False) -> Any:
    metadata = {"manual": manual, "names_rules": names_rules}
    if default == {}:
        return field(default_factory=dict, metadata=metadata)
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Banned:
    term: str = _setting("The word, flag, variable or dotted name.")
    reason: str = _setting("Why it must not appear. Every finding repeats it.")
    paths: tuple[str, ...] = _setting("Patterns of the files where it is banned. Empty means everywhere.", ())


@dataclass(frozen=True)
class SiteOverride:
    root: str = _setting("The folder that holds the site's pages.")
    generator: Literal["sphinx", "mkdocs", "jekyll", "docusaurus", "quarto", "doc-builder", "github"] = _setting(
        "What renders the pages. `github` means that the folder is no site."
    )
    config: str | None = _setting("The generator's settings file, such as `docs/conf.py`.", None)
    url: str | None = _setting("Where the site is published, so that links to it are checked.", None)


@dataclass(frozen=True)
class ConfigSchema:
    schema: str = _setting("A JSON Schema file, or the dotted name of a pydantic, dataclass or TypedDict model.")
    paths: tuple[str, ...] = _setting("Patterns of the pages whose JSON, YAML and TOML blocks are instances of it.")


@dataclass(frozen=True)
class Config:
    select: tuple[str, ...] | None = _setting(
        "Rules or families to run in place of the default ones. `all` names every rule.", None, names_rules=True
    )
    extend_select: tuple[str, ...] = _setting("Rules or families to run as well.", (), names_rules=True)
    ignore: tuple[str, ...] = _setting("Rules or families not to report.", (), names_rules=True)
    per_file_ignores: dict[str, tuple[str, ...]] = _setting(
        "For each file pattern, the rules or families not to report there.", {}, names_rules=True
    )
    fail_on: Literal["warning", "error"] = _setting("The lowest severity that gives exit code 1.", "warning")
    exclude: tuple[str, ...] = _setting("Patterns of files not to check. They still count as link targets.", ())
    include: tuple[str, ...] = _setting("Patterns of files to check although they look vendored or like fixtures.", ())
    history: tuple[str, ...] = _setting(
        "Patterns of pages that describe the past, beside the detected ones. `!pattern` marks a page as current.", ()
    )
    example_scripts: tuple[str, ...] = _setting("Patterns of scripts that count as docs and are checked as such.", ())
    sites: tuple[SiteOverride, ...] = _setting("Sites to add, or to put in place of detected ones.", ())
    source_roots: tuple[str, ...] = _setting("Folders that hold the packages, in place of the detected ones.", ())
    docstring_markup: Literal["rst", "markdown", "none"] | None = _setting(
        "The markup of docstrings. By default, that of the site with the API reference.", None
    )
    docs_requirements: tuple[str, ...] | None = _setting(
        "All that the docs build installs: requirements files, requirements, or `.[extra]`.", None
    )
    python: str | None = _setting("An environment or site-packages folder in the project, to be read as text.", None)
    repository: str | None = _setting("The repository's URL, in place of the detected ones.", None)
    config_schemas: tuple[ConfigSchema, ...] = _setting("Which schema the data blocks of a page follow.", ())
    banned: tuple[Banned, ...] = _setting("Terms that the docs must not use.", ())
