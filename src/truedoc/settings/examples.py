"""The mappings in a page's examples that may be the project's configuration."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project, query
from truedoc.settings.in_python import config_dicts
from truedoc.settings.ownership import is_foreign_file, is_own_section, own_file
from truedoc.settings.shapes import shape_read_from
from truedoc.settings.written import Group, Setting, mappings_in
from truedoc.snippets.data import DataSnippet, data_snippets, evident_format, parse_data, unlabelled_data
from truedoc.snippets.pieces import Piece
from truedoc.syntax.data.ini import parse_ini
from truedoc.syntax.data.tree import Node
from truedoc.text.regex import regex

# Keys that give away another tool's file.
_FOREIGN_KEYS = frozenset(
    re.findall(
        r"\S+",
        """apiVersion AWSTemplateFormatVersion openapi swagger site_name markdown_extensions repos build-system
        dependency-groups devDependencies compilerOptions runs-on scrape_configs $defs properties""",
    )
)
_FOREIGN_PAIRS = (("services", "image"), ("jobs", "steps"), ("jobs", "runs-on"), ("project", "requires-python"))
_OPTION_BEFORE = regex(r"--([\w-]+)(?:=|(?:\s|\\)+)[\"']?\s*$")
_KEY_SLOTS = {"toml": regex(r"<(?<=\.<)([\w-]+)>(?=[.\]])"), "yaml": regex(r"<(?<=\s<)([\w-]+)>(?=:\n)")}
_INI_LABELS = ("ini", "cfg", "conf", "dosini")


@query
def example_groups(project: Project, document: Document) -> tuple[Group, ...]:
    """The top-level mappings of the page's data and INI blocks, and of Python dicts that are named as config."""
    groups: list[Group] = []
    snippets = (*data_snippets(project, document), *unlabelled_data(project, document))
    for snippet in snippets:
        if snippet.roots and not is_foreign_file(project, document, snippet.piece):
            groups += _data_groups(project, snippet, own_file(project, document, snippet.piece))
    read = {snippet.piece.block for snippet in snippets}
    for block in document.code_blocks:
        if block not in read and _is_ini(block):
            groups += _ini_groups(project, document, block)
    return (*groups, *config_dicts(project, document))


def _data_groups(project: Project, snippet: DataSnippet, file: str | None) -> Iterator[Group]:
    code = snippet.piece.code
    is_argument = snippet.piece.origin == "argument"
    option = _OPTION_BEFORE.search(code.source.text, max(0, code.start - 120), code.start) if is_argument else None
    holder = option[1].replace("-", "_") if option else ""
    for settings in (each for root in _roots(snippet) for each in mappings_in(root)):
        names = {setting.name for setting in settings}
        if snippet.piece.language == "toml" and "tool" in names:
            yield from _own_tool_tables(project, settings)
        elif _is_foreign(names, code.text):
            continue
        # An option that the project's code doesn't read under that name may be passed on to another program.
        elif not holder or shape_read_from(project, holder) or holder in ("config", "settings"):
            yield Group(settings, "example", holder, is_data_block=not is_argument, owner=None if is_argument else file)


def _roots(snippet: DataSnippet) -> tuple[Node, ...]:
    """A snippet's trees. One with a placeholder for a key, as in `[tool.shop.tills.<name>]`, is parsed with a name
    there.
    """
    code, language = snippet.piece.code, snippet.piece.language
    slot = _KEY_SLOTS.get(language)
    if slot is None or snippet.flaws or "<" not in code.text or not slot.search(code.text):
        return snippet.roots
    # No key that is checked starts with an underscore.
    return parse_data(code.sub(slot, lambda match: f"_{match[1]}"), language).roots or snippet.roots


def _is_foreign(names: set[str], text: str) -> bool:
    """Whether the top-level keys show a block to be a well-known file of another tool."""
    if names & _FOREIGN_KEYS:
        return True
    return any(outer in names and f"{inner}:" in text.replace(" =", ":") for outer, inner in _FOREIGN_PAIRS)


def _own_tool_tables(project: Project, settings: list[Setting]) -> Iterator[Group]:
    tools = (tool for each in settings if each.name == "tool" for table in each.children for tool in table)
    for tool in tools:
        if canonical_name(tool.name) in own_names(project):
            for table in tool.children:
                yield Group(table, "example", is_data_block=True, is_called_settings=True, owner=f"[tool.{tool.name}]")


def _is_ini(block: CodeBlock) -> bool:
    if block.is_labelled and block.language:
        return block.language in _INI_LABELS
    return evident_format(block.code.text) == "toml"


def _ini_groups(project: Project, document: Document, block: CodeBlock) -> Iterator[Group]:
    """The sections that are named after the project, or all those of a file that is. Many tools share INI files."""
    title = block.options.get("title") or block.options.get("caption") or ""
    file = own_file(project, document, Piece(block.code, "other", "block", block, file=title))
    for section in (each for top in mappings_in(parse_ini(block.code)) for each in top):
        for settings in section.children:
            if is_own_section(project, section.name):
                yield Group(settings, "example", is_called_settings=True, owner=f"[{section.name}]")
            elif file:
                kind = re.split(r"[:. ]", section.name)[0]
                yield Group(settings, "example", kind.replace("-", "_"), is_called_settings=True, owner=file)
