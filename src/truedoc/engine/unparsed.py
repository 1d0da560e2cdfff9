"""Finds the modules that don't parse and the programs that can't be read, which left claims unchecked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from truedoc.findings import UnknownClaim, UnparsedModule, UnreadProgram
from truedoc.queries.project import Project
from truedoc.syntax.python.invalid import blamed_module
from truedoc.text import Location
from truedoc.text.obstacles import place_in, without_place
from truedoc.text.path_kinds import is_in_tests, is_template, is_test_data
from truedoc.text.regex import regex

_QUOTED_WORD = regex(r"(?:^| )`([^` ]+)")
"""The first word of what stands in backticks, which for a command is its program."""


def unparsed_modules(project: Project, claims: Iterable[UnknownClaim]) -> Iterator[UnparsedModule]:
    """Each module that these claims blame, by path. Templates and fixtures are left out: they need not parse."""
    blamed = Counter(filter(None, (blamed_module(claim.reason) for claim in claims)))
    for path, count in sorted(blamed.items()):
        # A run without such a module need not load the parser.
        from truedoc.syntax.settings_errors import has_template_tags, python_refusal

        source = project.source(path)
        if source is None or is_template(path) or is_in_tests(path) or is_test_data(path):
            continue
        refusal = python_refusal(source)
        if refusal and not has_template_tags(source.line_text(refusal.line)):
            yield UnparsedModule(Location.of_line(path, refusal.line), str(refusal), count)


def unread_programs(project: Project, claims: Iterable[UnknownClaim]) -> tuple[UnreadProgram, ...]:
    """The project's own console scripts that these claims are about, the one with the most claims first.

    A program that shows no sign of taking arguments has no obstacle, and is left out.
    """
    reasons = [claim.reason for claim in claims if claim.family == "cli"]
    if not any(map(place_in, reasons)):
        return ()
    from truedoc.commands.model import Opaque
    from truedoc.commands.programs import Target, program_of, providers

    own = {name for name, provider in providers(project).items() if not provider.is_installed}
    named = Counter(name for reason in reasons for name in own.intersection(_QUOTED_WORD.findall(reason)))
    found = []
    for name, count in sorted(named.items(), key=lambda each: (-each[1], each[0])):
        program = program_of(project, Target("program", name))
        if isinstance(program, Opaque) and (place := place_in(program.reason)):
            found.append(UnreadProgram(name, Location.of_line(*place), without_place(program.reason), count))
    return tuple(found)
