"""The reference entries that a change deletes, of things that are still there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.keys import declared_key, is_variable
from truedoc.changes.pages import is_for_users, pages_with
from truedoc.changes.stubs import is_stub
from truedoc.changes.vanishing.mentions import mentions_of
from truedoc.commands.model import Option, Program
from truedoc.commands.programs import Target, program_of, providers
from truedoc.context.stance import stances_at
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found
from truedoc.history.line_diff import added_lines, hunks, old_line
from truedoc.markup.documents import readable_documents
from truedoc.python.inference import resolve
from truedoc.python.marks import docstring_of, is_marked_private
from truedoc.python.modules import is_own
from truedoc.python.symbols import External, full_name, location_of
from truedoc.queries.project import Project, query
from truedoc.references.rendered import reference_pages, rendered_objects, rendered_on
from truedoc.settings.model import Key
from truedoc.settings.status import declaration, reference_entries
from truedoc.settings.uses import Use, setting_uses
from truedoc.text import Location
from truedoc.text.regex import regex, whole_name
from truedoc.text.spelling import is_compound
from truedoc.vocabulary.lookups import occurs_in_core

_GENERATES_ENTRIES = regex(
    r"\W*(?:mkdocs-)?(?:click|argparse|autoprogram|typer|jsonschema|autopydantic_\w+)(?:::|\}|$)"
)
_LONGEST_OPENING = 300


class DroppedEntry(NamedTuple):
    name: str
    clause: str
    """Says that the thing is still there."""
    entry: Location
    """In the base revision."""
    accepted_at: Location | None


def dropped_entries(project: Project, base: Project) -> Iterator[DroppedEntry]:
    """The deleted entries of things that are still there: one for each name, however many entries it had."""
    seen = set()
    pages = [path for path in project.changed_files() if base.kind(path) == "file" and is_for_users(base, path)]
    # The reference proper comes before a guide that repeats a few of its entries.
    for path in sorted(pages, key=lambda path: -len(reference_entries(base, path))):
        removed = {line for hunk in hunks(project, path) for line in hunk.old}
        for find in (_of_python, _of_keys, _of_options) if removed else ():
            for dropped in find(project, base, path, removed):
                last = dropped.name.rpartition(".")[2]
                if dropped.name not in seen and not (_is_rewritten(project, last) or _is_retired(project, path, last)):
                    seen.add(dropped.name)
                    yield dropped


def _of_python(project: Project, base: Project, path: str, removed: set[int]) -> Iterator[DroppedEntry]:
    dropped: list[str] = []
    for old in rendered_on(base, path) if path in reference_pages(base) else ():
        if not old.is_named or old.entry.line not in removed or "._" in old.name or not is_own(base, old.name):
            continue
        answer = resolve(project, old.name)
        if not isinstance(answer, Found) or is_marked_private(project, answer.value):
            continue
        # A name that is only imported from another package is documented there, and a stub needs no entry.
        if isinstance(answer.value, External) or is_stub(project, answer.value):
            continue
        shown, definition = rendered_objects(project), full_name(answer.value) or old.name
        names = (each.name for group in shown.values() for each in group)
        if definition in shown or any(f"{name}.".startswith(f"{old.name}.") for name in names):
            continue
        # An alias needs no entry beside that of what it stands for, also where that entry can't be traced.
        defined_as = definition.rpartition(".")[2]
        if not old.name.endswith(f".{defined_as}") and any(each.endswith(f".{defined_as}") for each in shown):
            continue
        # `.. module::` shows nothing itself, and a class takes its members along.
        if (old.kind, old.tool) != ("module", "manual") and not old.name.startswith(tuple(dropped)):
            dropped.append(f"{old.name}.")
            yield DroppedEntry(old.name, "the code still has it", old.entry, location_of(answer.value))


def _of_keys(project: Project, base: Project, path: str, removed: set[int]) -> Iterator[DroppedEntry]:
    if not any(entry.location.line in removed for entry in reference_entries(base, path)):
        return
    dropped: set[tuple[str, ...]] = set()
    for document in readable_documents(base, path):
        for use in setting_uses(base, document):
            name, place = use.setting.name, use.setting.text.location()
            # The `till` of an entry `till.size` has no entry of its own.
            if use.setting.text.source.text.startswith(".", use.setting.text.end):
                continue
            is_of_a_record = bool(use.shapes) and not any(shape.is_config for shape in use.shapes)
            old = declared_key(base, use) if use.is_entry and place.line in removed and not is_of_a_record else None
            if old is None or _has_entry(project, name) or _is_under_what_is_gone(project, base, document, use):
                continue
            answer = declaration(project, use)
            if not isinstance(answer, Found) or _is_rendered_with_its_class(project, answer.value):
                continue
            if _is_the_same_key(project, old, answer.value):
                dropped.add(use.path)
                if use.path[:-1] not in dropped:
                    is_read = is_variable(project, answer.value)
                    clause = "the environment variable is still read" if is_read else "the config key is still accepted"
                    yield DroppedEntry(name, clause, place, answer.value.location)


def _is_rendered_with_its_class(project: Project, key: Key) -> bool:
    """Whether the reference shows a class of the key's module whose docstring describes it."""
    shown = (each for group in rendered_objects(project).values() for each in group if each.kind == "class")
    beside = (each for each in shown if each.defined_at and each.defined_at.path == key.location.path)
    answers = (resolve(project, each.name) for each in beside)
    docstrings = (docstring_of(project, each.value) or "" for each in answers if isinstance(each, Found))
    return any(re.search(rf"\b{re.escape(key.name)}\b", each) for each in docstrings)


def _is_under_what_is_gone(project: Project, base: Project, document: Document, use: Use) -> bool:
    """Whether the entry's heading names something that the change takes out of the code, and the key with it."""
    section = outline(base, document).section_at(use.setting.text.start)
    words = filter(is_compound, re.findall(r"\w+", section.heading.plain)) if section else ()
    return any(occurs_in_core(base, word) and not occurs_in_core(project, word) for word in words)


def _is_the_same_key(project: Project, old: Key, new: Key) -> bool:
    """Whether it is the old declaration, where it was or where it has moved, and no namesake that outlives it."""
    is_written_anew = old_line(project, new.location.path, new.location.line) is None
    is_old_one_kept = not any(old.location.line in hunk.old for hunk in hunks(project, old.location.path))
    return is_written_anew or is_old_one_kept


def _options_called(project: Project, program_name: str, name: str) -> list[Option]:
    """The option of this name of each command of a program that has one."""
    program = program_of(project, Target("program", program_name))
    commands = program.root.walk() if isinstance(program, Program) else ()
    return [option for _, command in commands if (option := command.option(name))]


def _of_options(project: Project, base: Project, path: str, removed: set[int]) -> Iterator[DroppedEntry]:
    for name, place, _ in reference_entries(base, path):
        if not name.startswith("--") or place.line not in removed or _has_entry(project, name):
            continue
        for program_name, provider in providers(project).items():
            if provider.is_installed or path not in pages_with(base, [program_name]):
                continue
            options = _options_called(project, program_name, name)
            # The entry may have gone with one command's option, while another command has a namesake.
            if not options or len(options) < len(_options_called(base, program_name, name)):
                continue
            if not any(_has_entry(project, each) for each in options[0].names if each.startswith("--")):
                yield DroppedEntry(name, f"`{program_name}` still accepts the option", place, options[0].location)


@query
def _has_entry(project: Project, name: str) -> bool:
    return any(entry.name == name for path in pages_with(project, [name]) for entry in reference_entries(project, path))


def _is_retired(project: Project, path: str, name: str) -> bool:
    """Whether the change has the page call it old, as the entry of its successor may: "Formerly `size`"."""
    pattern = whole_name(name)
    for document in readable_documents(project, path) if project.kind(path) == "file" else ():
        written = (each.text for each in mentions_of(project, document, pattern))
        for text in (each for each in written if old_line(project, path, each.line) is None):
            if any(sign.kind == "past" for sign in stances_at(project, document, text, "code")):
                return True
    return False


def _is_rewritten(project: Project, name: str) -> bool:
    """Whether the change adds what may be an entry in a form that isn't read, or has the reference generated."""
    opening = re.compile(
        rf"[\W_]*(?:\w+\.)*{re.escape(name)}(?:\(.*\))?[`*\"]*(?:$|\s*[:|(–—]|\s+(?:-|is\b|[a-z]+s\b))"
    )
    pages = (path for path in project.changed_files() if project.kind(path) == "file" and is_for_users(project, path))
    lines = (line[:_LONGEST_OPENING] for path in pages for line in added_lines(project, path))
    return any(_GENERATES_ENTRIES.match(line) or (name in line and opening.match(line)) for line in lines)
