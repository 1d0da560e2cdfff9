"""Finds the modules that don't parse, and so left claims unchecked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from truedoc.findings import UnknownClaim, UnparsedModule
from truedoc.queries.project import Project
from truedoc.syntax.python.invalid import blamed_module
from truedoc.text import Location
from truedoc.text.path_kinds import is_in_tests, is_template, is_test_data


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
