"""The deprecated names, arguments, options and keys that a page's examples use."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.invocations import invocations
from truedoc.context.showings import showings
from truedoc.deprecation.definitions import looks_deprecated, marks_of, marks_of_call
from truedoc.deprecation.model import Shown
from truedoc.deprecation.notes import note_grounds
from truedoc.deprecation.settings import declared_key_mark, entry_mark
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found
from truedoc.examples.circumstances import why_expected
from truedoc.examples.guesses import with_guess
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse, NameUse
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.deprecations import mark_of_parameter, mark_of_whole
from truedoc.python.facts.model import Deprecation
from truedoc.python.marks import docstring_of
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyModule
from truedoc.queries.project import Project
from truedoc.settings.uses import setting_uses
from truedoc.text import Location
from truedoc.text.deprecation import hints_in_entry, passage_hints, sentence_retires
from truedoc.text.regex import regex, whole_name

_CLASS_NAME = regex(r"\b[A-Z]\w*?[a-z][A-Z]\w*")
_NAME_OF_CODE = regex(r"\b(?:\w*?[a-z](?:_[a-z]|[A-Z])\w*|\w++(?=\())")
_SECTION_REACH = 3000
_SENTENCE_REACH = 200


class _Use(NamedTuple):
    name: str
    title: str
    location: Location
    mark: Deprecation
    position: int
    """Where the page shows it, as an offset. An included file's code is shown far from where it is written."""
    grounds: Grounds = CERTAIN


def deprecated_in_examples(project: Project, document: Document) -> Iterator[tuple[Shown, Grounds]]:
    """Each deprecated thing that the page's examples use, with the grounds for reporting that use."""
    for use in (*_in_python(project, document), *_in_commands(project, document), *_in_settings(project, document)):
        doubt = _why_its_own_manual(document, use) or _why_part_of_a_feature(project, document, use)
        grounds = use.grounds.doubted("context", doubt or _why_pointed_out(project, use))
        admits = is_admitted(project, document, use.name, use.mark, use.position)
        yield Shown(use.title, use.location, use.mark, admits), grounds


def _why_its_own_manual(document: Document, use: _Use) -> str | None:
    is_at_home = document.owner and document.owner.kind == "module" and use.mark.location.path == document.path
    return "the docstring describes the module that defines it" if is_at_home else None


def _why_pointed_out(project: Project, use: _Use) -> str | None:
    """What shows that the author knows: a comment on the line names what the notice offers instead."""
    source = project.source(use.location.path)
    comment = source.line_text(use.location.line).partition(" # ")[2] if source else ""
    named = set(_NAME_OF_CODE.findall(comment)) & set(_NAME_OF_CODE.findall(use.mark.message))
    successor = min(named - set(use.name.split(".")), default=None)
    return successor and f"a comment on its line names `{successor}`"


def _why_part_of_a_feature(project: Project, document: Document, use: _Use) -> str | None:
    """What shows that a whole feature is going. Its docs then have nothing else to teach while it lasts."""
    folder = posixpath.dirname(use.mark.location.path)
    if document.owner and not use.mark.message and document.path.startswith(f"{folder}/"):
        return "the docstring lies in the same package, and the code names nothing to use instead"
    others = (name for name in _CLASS_NAME.findall(use.mark.message) if name not in use.name.split("."))
    for name in others:
        for _, symbol in homes_of(project, name):
            if looks_deprecated(project, symbol) or sentence_retires(docstring_of(project, symbol) or "", name):
                return f"it goes with `{name}`, which is deprecated too"
    return None


def _in_python(project: Project, document: Document) -> Iterator[_Use]:
    uses = example_uses(project, document)
    calls = [each for each in uses.calls if not each.setting.is_inline]
    called = {each.callee for each in calls}
    imported = {each.symbol for each in uses.names if each.kind == "import"}
    found: list[tuple[NameUse | CallUse, _Use]] = []
    for name in uses.names:
        # What is imported and then called is reported where it is called.
        is_called_later = name.kind == "import" and name.symbol in called
        if not name.setting.is_inline and (mark := _of_name(project, name, skips_own=is_called_later)):
            found.append((name, _Use(name.name, f"`{name.name}`", name.location, mark, _position(name))))
    reported = {use.location for _, use in found}
    for call in calls:
        marks = marks_of_call(project, call.callee) if call.callee else []
        whole = mark_of_whole(marks)
        if whole is None:
            found += [(call, use) for use in _of_arguments(call, marks)]
        elif call.callee in imported and call.location not in reported:
            found.append((call, _Use(call.name, f"`{call.name}`", call.location, whole, _position(call))))
    for code, use in found:
        if not code.doubt:
            # Like uses that aren't deprecated say nothing of this one, so it has no cause.
            grounds = with_guess(CERTAIN, code.guess).among(None)
            if use.mark.note is not None and not grounds.is_bare_guess:
                # What supports the guess at the name doesn't show what the note covers.
                grounds = note_grounds(project, use.name.rpartition(".")[2], use.mark.note)
            yield use._replace(grounds=grounds.doubted("context", why_expected(code.setting)))


def _position(use: NameUse | CallUse) -> int:
    return use.setting.block.text.start if use.setting.block else use.text.start


def _of_name(project: Project, use: NameUse, *, skips_own: bool) -> Deprecation | None:
    """The mark that the module's `__getattr__` gives the name, or else, unless `skips_own`, that of the symbol."""
    if isinstance(use.owner, PyModule) and (served := mark_of_parameter(marks_of(project, use.owner), use.name)):
        return served
    return mark_of_whole(marks_of(project, use.symbol)) if use.symbol and not skips_own else None


def _of_arguments(call: CallUse, marks: list[Deprecation]) -> Iterator[_Use]:
    slots = call.answer.value.slots if isinstance(call.answer, Found) else {}
    for key, location, _, _ in call.arguments:
        name = slots[key].name if key in slots else key
        if isinstance(name, str) and (mark := mark_of_parameter(marks, name)):
            yield _Use(name, f"the argument `{name}` of `{call.name}()`", location, mark, _position(call))


def _in_commands(project: Project, document: Document) -> Iterator[_Use]:
    for invocation in invocations(project, document):
        script = invocation.step.script
        if script.block is None:
            continue
        for location, path, command in invocation.match.commands:
            if command.deprecated:
                declared = Deprecation("", command.location or location)
                yield _Use(path[-1], f"`{invocation.title(path)}`", location, declared, script.code.start)
        for location, path, option, written in invocation.match.options:
            mark = Deprecation("", option.location or location) if option.deprecated else entry_mark(project, written)
            if mark:
                title = f"the option `{written}` of `{invocation.title(path)}`"
                yield _Use(written, title, location, mark, script.code.start)


def _in_settings(project: Project, document: Document) -> Iterator[_Use]:
    for use in setting_uses(project, document):
        if use.group.origin != "example":
            continue
        name, text = use.setting.name, use.setting.text
        mark = declared_key_mark(use)
        # The reference gives only the last part of a key, which says little if it is a plain word.
        if mark is None and (use.keys or use.shapes) and "_" in name:
            mark = entry_mark(project, name)
        if mark:
            yield _Use(name, f"the key `{name}`", text.location(), mark, text.start)


def is_admitted(project: Project, document: Document, name: str, mark: Deprecation, position: int) -> bool:
    """Whether the text speaks of deprecation near this offset of its file, or wherever it names the thing."""
    if document.owner:
        return _belongs_to_deprecated(project, document) or passage_hints(document.text.text)
    pages = showings(project, document.path) if document.page.kind == "script" else ()
    if any(is_admitted(project, page, name, mark, at) for page, at in pages):
        return True
    if _section_admits(project, document, position):
        return True
    # A reference entry elsewhere on the page is the evidence, not an admission.
    return mark.location.path != document.path and _page_admits(document, name)


def _belongs_to_deprecated(project: Project, document: Document) -> bool:
    """Whether the docstring is that of something deprecated, or of a part of it."""
    module = module_at(project, document.path)
    parts = document.owner.qualname.split(".") if document.owner else []
    owners = [global_symbol(project, module, ".".join(parts[: count + 1])) for count in range(len(parts))]
    return any(mark_of_whole(marks_of(project, owner)) for owner in (module, *owners))


def _section_admits(project: Project, document: Document, position: int) -> bool:
    """Whether a heading above the position has a hint, or the nearby text of its section."""
    text, shape = document.text.source.text, outline(project, document)
    if section := shape.section_at(position):
        if any(passage_hints(each.heading.plain) for each in section.lineage()):
            return True
        start, end = section.heading.text.start, max((each.text.end for each in section.blocks), default=len(text))
    else:
        start, end = 0, shape.sections[0].heading.text.start if shape.sections else len(text)
    return passage_hints(text[max(start, position - _SECTION_REACH) : min(end, position + _SECTION_REACH)])


def _page_admits(document: Document, name: str) -> bool:
    """Whether a paragraph has both the name and a hint. On the page of the name's own entry, any hint will do."""
    text = document.text.source.text
    if any(each.target.text.endswith(f".{name}") for each in document.api_entries):
        return passage_hints(text)
    word = whole_name(name)
    return any(word.search(_paragraph_at(text, hint.start())) for hint in hints_in_entry(text))


def _paragraph_at(text: str, offset: int) -> str:
    before, after = text[max(0, offset - _SENTENCE_REACH) : offset], text[offset : offset + _SENTENCE_REACH]
    return before.rpartition("\n\n")[2] + after.partition("\n\n")[0]
