"""Where a revision's docs run, list or render a command or an option."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.pages import pages_with
from truedoc.commands.invocations import invocations
from truedoc.commands.programs import Target, providers
from truedoc.context.doubts import why_not_asserted
from truedoc.deprecation.settings import deprecated_entries
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.status import reference_entries
from truedoc.text import Location
from truedoc.text.regex import regex

_GENERATED_REFERENCE = regex(r"(?:\.\. +|\{|::: mkdocs-)(?:click|argparse|autoprogram|typer)\b")
_REACH_OF_A_DIRECTIVE = 200
"""How many characters after a directive's name may name the module that it renders."""


class _Run(NamedTuple):
    """A subcommand or option that a page's command uses."""

    target: str
    path: tuple[str, ...]
    option: str
    location: Location


def option_documented_at(
    base: Project, target: Target, path: tuple[str, ...], options: tuple[str, ...], value: str = ""
) -> Location | None:
    """Where the docs run or list one of these spellings of an option, on a page that has `value` too.

    Without `options`, it is where they run the subcommand itself.
    """
    program = posixpath.basename(target.name)
    if any(name in deprecated_entries(base) for name in options):
        return None
    pages = pages_with(base, [f"{name} {value}" for name in options] or [f"{program} {value}"])
    for page in pages:
        for run in _runs_on(base, page):
            if run.target == target.name and run.path[: len(path)] == path and (not options or run.option in options):
                return run.location
    # An option that stands alone belongs to this command only on a page that speaks of the command.
    for page in sorted(set(pages).intersection(pages_with(base, [" ".join((program, *path))]))):
        for name, place in _options_named_on(base, page):
            if name in options:
                return place
    return generated_reference(base, target)


@stored_query
def _runs_on(project: Project, path: str) -> tuple[_Run, ...]:
    runs = []
    for document in readable_documents(project, path):
        for each in invocations(project, document):
            if not why_not_asserted(project, document, each.step.launch.word.text, "code"):
                name = each.target.name
                runs.append(_Run(name, (), "", each.step.launch.word.text.location()))
                runs += [_Run(name, use.path, "", use.location) for use in each.match.commands]
                runs += [_Run(name, use.path, use.written, use.location) for use in each.match.options]
    return tuple(runs)


def _options_named_on(project: Project, path: str) -> Iterator[tuple[str, Location]]:
    yield from ((entry.name, entry.location) for entry in reference_entries(project, path))
    for document in readable_documents(project, path):
        for text in (*(code.text for code in document.inline_code), *(each.target for each in document.references)):
            if match := re.match(r"--[\w-]+", text.text):
                yield match[0], text.group(match).location()


@query
def generated_reference(base: Project, target: Target) -> Location | None:
    """A directive that renders the whole parser of a console script."""
    provider = providers(base).get(target.name) if target.kind == "program" else None
    module = provider.entry.target.partition(":")[0] if provider else ""
    for page in pages_with(base, [module] if module else []):
        source = base.read(page)
        for match in _GENERATED_REFERENCE.finditer(source.text):
            if module in source.text[match.end() : match.end() + _REACH_OF_A_DIRECTIVE]:
                return source.location(*match.span())
    return None
