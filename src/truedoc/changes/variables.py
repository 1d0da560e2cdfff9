"""What became of the environment variables that the old docs named."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.changes.documented import variable_documented_at
from truedoc.changes.model import Change
from truedoc.changes.revisions import compared_inputs
from truedoc.changes.vanishing.words import vanished_words
from truedoc.deprecation.settings import deprecated_entries
from truedoc.history.line_diff import hunks, place_now
from truedoc.queries.project import Project
from truedoc.settings.environment import is_used_as_variable
from truedoc.settings.prefixed import prefixed_variables
from truedoc.text import Location
from truedoc.text.deprecation import code_hints, description_labels, hint_follows
from truedoc.text.regex import regex

_OTHER_VARIABLE = regex(r"[\"'][A-Z]+_[A-Z_]+[\"']")
_LINES_NEAR = 4


def variable_changes(project: Project, base: Project) -> Iterator[Change]:
    for name, was, successor in (*_spelled_out(project), *_made_of_fields(project, base)):
        documented = variable_documented_at(base, name)
        if documented is None or _was_announced(base, name, was, documented):
            continue
        fate = f"renamed to `{successor}`" if successor else "removed"
        message = f"the {_noun(base, name, was)} `{name}` is {fate}"
        help = "go on reading it for a release, with a warning" + (f" that names `{successor}`" if successor else "")
        yield Change("break", name, message, place_now(project, was), was, (name,), help, documented)


def _noun(base: Project, name: str, read: Location) -> str:
    """What to call it. A name with the project's prefix may also be a framework's setting, such as Django's."""
    is_setting = re.search(rf"settings, *[\"']{re.escape(name)}", base.read(read.path).line_text(read.line))
    return "setting" if is_setting else "environment variable"


def _spelled_out(project: Project) -> Iterator[tuple[str, Location, str | None]]:
    """Each variable that is gone, with where the base had it, and its new name."""
    for gone in vanished_words(project, "variable"):
        yield gone.word, Location.of_line(gone.was.path, gone.was.line), gone.successor


def _made_of_fields(project: Project, base: Project) -> Iterator[tuple[str, Location, str | None]]:
    """The same as `_spelled_out`, for the variables that a settings class made of its prefix and a field."""
    if not any(each.kind == "environment variable" for each in compared_inputs(project)[0]):
        return
    before, after = prefixed_variables(base), prefixed_variables(project)
    for name, key in before.keys.items():
        if name in after.keys or key.deprecation is not None or is_used_as_variable(project, name):
            continue
        # A class that is gone, or that has lost its prefix, may have given way to code that isn't read.
        if name.startswith(after.stems) or not after.keys:
            continue
        edits = (each.new for each in hunks(project, key.location.path) if key.location.line in each.old)
        lines = next(edits, [place_now(project, key.location).line])
        beside = (each for each in after.keys.values() if each.location.path == key.location.path)
        in_place = [each.name for each in beside if each.name not in before.keys and each.location.line in lines]
        yield name, key.location, in_place[0] if len(in_place) == 1 else None


def _was_announced(base: Project, name: str, read: Location, documented: Location) -> bool:
    """Whether its entry, or the code that reads it, speaks of deprecation."""
    page = base.read(documented.path)
    if name in deprecated_entries(base) or description_labels(page.line_text(documented.line)):
        return True
    if hint_follows(page.text, page.offset(documented.end_line, documented.end_column)):
        return True
    source = base.read(read.path)
    lines = source.text.split("\n")
    if any(name in line and code_hints(line) for line in lines):
        return True
    comment = [line for line in lines[max(read.line - 2, 0) : read.line - 1] if line.lstrip().startswith("#")]
    for line in (*comment, *lines[read.line : read.line + _LINES_NEAR]):
        if code_hints(line):
            return True
        if _OTHER_VARIABLE.search(line) and name not in line:
            break
    return False
