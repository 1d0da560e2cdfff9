"""An example teaches a deprecated name, argument, option or config key without saying so.

Readers build on what is about to go. The evidence for this warning is a mark in the code (`@deprecated`, the project's
own decorator, a `warnings.warn` that always runs, a deprecated option or schema key), or the "deprecated" with which a
docstring or the reference itself labels the thing.

Wrong:

    -- shop/__init__.py --
    import warnings

    def price(sku): ...

    def cost(sku):
        warnings.warn("cost() is deprecated; use price()", DeprecationWarning)
        return price(sku)
    -- README.md --
    ```python
    from shop import cost

    cost("tea")
    ```

Right:

    -- README.md --
    ```python
    from shop import price

    price("tea")
    ```

It stays silent where the example's section, or any sentence of the page that names the thing, speaks of deprecation;
in the docstring of what is deprecated; on a warning that only some values set off; on a `deprecated` note that is
about one parameter or member; and on mentions in prose.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.invocations import invocations
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found
from truedoc.examples.intent import is_deliberate
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse, NameUse
from truedoc.findings import Outcome, Problem, Related
from truedoc.python.classes import ancestors
from truedoc.python.facts.model import Deprecation
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyModule
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._marks import marks_of
from truedoc.settings.status import deprecated_entries
from truedoc.settings.uses import setting_uses
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

RULE = Rule("warning", needs=("code_blocks", "includes"), skips_history=True)

_ADMITS = regex(r"(?i)deprecat|\blegacy\b|obsolete|will be removed|backwards?[- ]compat|no longer|弃用|废弃")
_SECTION_REACH = 3000
_SENTENCE_REACH = 200


class _Use(NamedTuple):
    name: str
    location: Location
    title: str
    """What the message calls it."""
    mark: Deprecation
    position: int
    """Where the page shows it, as an offset."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use in (*_in_python(project, document), *_in_commands(project, document), *_in_settings(project, document)):
        if not _is_admitted(project, document, use):
            said = use.mark.message if len(use.mark.message) < 200 else use.mark.message[:200] + "…"
            related = (Related(use.mark.location, "deprecated here"),)
            yield Problem(use.location, f"{use.title} is deprecated", use.title, said or None, related)


def _is_admitted(project: Project, document: Document, use: _Use) -> bool:
    if document.owner:
        return _is_own_docstring(project, document) or bool(_ADMITS.search(document.text.text))
    text, shape = document.text.source.text, outline(project, document)
    section = shape.section_at(use.position)
    start, end = 0, shape.sections[0].heading.text.start if shape.sections else len(text)
    if section:
        if any(_ADMITS.search(each.heading.plain) for each in section.lineage()):
            return True
        start, end = section.heading.text.start, max((each.text.end for each in section.blocks), default=len(text))
    if _ADMITS.search(text, max(start, use.position - _SECTION_REACH), min(end, use.position + _SECTION_REACH)):
        return True
    name = re.compile(rf"(?<![\w-]){re.escape(use.name)}(?![\w-])")
    # A reference entry elsewhere on the page is the evidence, not an admission.
    is_marked_here = use.mark.location.path == document.path
    if is_marked_here:
        return False
    if _ADMITS.search(text) and any(each.target.text.endswith(f".{use.name}") for each in document.api_entries):
        return True
    return any(
        name.search(text, max(0, each.start() - _SENTENCE_REACH), each.end() + _SENTENCE_REACH)
        and name.search(_paragraph_at(text, each.start()))
        for each in _ADMITS.finditer(text)
    )


def _paragraph_at(text: str, offset: int) -> str:
    before, after = text[max(0, offset - _SENTENCE_REACH) : offset], text[offset : offset + _SENTENCE_REACH]
    return before.rpartition("\n\n")[2] + after.partition("\n\n")[0]


def _is_own_docstring(project: Project, document: Document) -> bool:
    """Whether the docstring belongs to something deprecated, or to a part of it."""
    module = module_at(project, document.path)
    parts = document.owner.qualname.split(".") if document.owner else []
    owners = [global_symbol(project, module, ".".join(parts[: count + 1])) for count in range(len(parts))]
    return any(not mark.parameter for owner in (module, *owners) for mark in marks_of(project, owner))


def _in_python(project: Project, document: Document) -> Iterator[_Use]:
    uses = example_uses(project, document)
    called = {each.callee for each in uses.calls if not each.setting.is_inline}
    imported = {each.symbol for each in uses.names if each.kind == "import"}
    found: list[tuple[NameUse | CallUse, str, Location, str, Deprecation]] = []
    for name in uses.names:
        # What is imported and then called is reported where it is called.
        is_called_later = name.kind == "import" and name.symbol in called
        if not name.setting.is_inline and (mark := _of_name(project, name, skips_own=is_called_later)):
            found.append((name, name.name, name.location, f"`{name.name}`", mark))
    places = {each[2] for each in found}
    for call in uses.calls:
        marks = _of_callee(project, call) if not call.setting.is_inline else []
        whole = next((each for each in marks if not each.parameter), None)
        if whole and call.callee in imported and call.location not in places:
            found.append((call, call.name, call.location, f"`{call.name}`", whole))
        slots = call.answer.value.slots if isinstance(call.answer, Found) else {}
        for key, location, _ in call.arguments if marks and not whole else ():
            parameter = slots[key].name if key in slots else key
            if mark := next((each for each in marks if each.parameter == parameter), None):
                found.append((call, mark.parameter, location, f"the argument `{parameter}` of `{call.name}()`", mark))
    for use, word, location, title, mark in found:
        if not use.doubt and not is_deliberate(project, document, use.setting, use.text):
            holder = use.setting.block.text if use.setting.block else use.text
            yield _Use(word, location, title, mark, holder.start)


def _of_name(project: Project, use: NameUse, *, skips_own: bool) -> Deprecation | None:
    served = marks_of(project, use.owner) if isinstance(use.owner, PyModule) else ()
    own = marks_of(project, use.symbol) if use.symbol and not skips_own else ()
    return next((each for each in served if each.parameter == use.name), None) or next(
        (each for each in own if not each.parameter), None
    )


def _of_callee(project: Project, call: CallUse) -> list[Deprecation]:
    if not isinstance(call.callee, PyClass):
        return list(marks_of(project, call.callee)) if call.callee else []
    marks = list(marks_of(project, call.callee))
    for ancestor in ancestors(project, call.callee):
        if isinstance(ancestor, PyClass):
            marks += [each for each in marks_of(project, ancestor) if each.parameter]
            if "__init__" in ancestor.facts.members:
                break
    return marks


def _in_commands(project: Project, document: Document) -> Iterator[_Use]:
    for invocation in invocations(project, document):
        script = invocation.step.script
        if script.block is None:
            continue
        for location, path, command in invocation.match.commands:
            if command.deprecated:
                mark = Deprecation("", command.location or location)
                yield _Use(path[-1], location, f"`{invocation.title(path)}`", mark, script.code.start)
        for location, path, option, written in invocation.match.options:
            place = (option.location or location) if option.deprecated else deprecated_entries(project).get(written)
            if place:
                title = f"the option `{written}` of `{invocation.title(path)}`"
                yield _Use(written, location, title, Deprecation("", place), script.code.start)


def _in_settings(project: Project, document: Document) -> Iterator[_Use]:
    for use in setting_uses(project, document):
        if use.group.origin != "example":
            continue
        name, text = use.setting.name, use.setting.text
        if key := use.deprecated_by:
            yield _of_key(name, text, Deprecation(key.deprecation or "", key.location))
        # The reference gives only the last part of a key, which says little if it is a plain word.
        elif (use.keys or use.shapes) and "_" in name and (place := deprecated_entries(project).get(name)):
            yield _of_key(name, text, Deprecation("", place))


def _of_key(name: str, text: Fragment, mark: Deprecation) -> _Use:
    return _Use(name, text.location(), f"the key `{name}`", mark, text.start)
