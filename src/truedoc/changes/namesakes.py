"""Tells which of several inputs with one name a passage speaks of."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from itertools import islice

from truedoc.changes.default_passages import Passage
from truedoc.changes.defaults import ChangedDefault, is_same_default
from truedoc.changes.inputs import Input, inputs_in
from truedoc.changes.revisions import compared_inputs
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex, whole_name
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import core_files_with

_MOST_FILES = 60
_SCRIPT = regex(r"(?<![\w-])[\w-]{1,80}\.py\b")
_ENDINGS = ("config", "settings", "options")


@query
def namesakes(project: Project, changed: ChangedDefault) -> tuple[Input, ...]:
    """The other inputs of this name that have the old default now, so that a page may be right about them."""
    words = words_of(changed.input.plain_name)
    spellings = dict.fromkeys((changed.input.name.lstrip("-"), "_".join(words)))
    paths = {path for each in spellings for path in islice(core_files_with(project, each), _MOST_FILES)}
    declared = (*compared_inputs(project)[1], *(each for path in sorted(paths) for each in inputs_in(project, path)))
    alike = (each for each in dict.fromkeys(declared) if words_of(each.name) == words and not _is_private(each))
    return tuple(each for each in alike if each.default and is_same_default(each.default, changed.old))


def _is_private(declared: Input) -> bool:
    return declared.kind == "parameter" and declared.owner.rpartition(".")[2].startswith("_")


def is_about(
    project: Project, declared: Input, rivals: Sequence[Input], document: Document, place: tuple[str, Passage]
) -> bool:
    """Whether a sentence of a passage means this input, rather than one of its rivals.

    The nearest text that names what holds one of them decides.
    """
    if document.owner:
        return True
    sentence, passage = place
    page, own = document.text.text, _holder(declared)
    # An option or a parameter means nothing apart from what takes it.
    if declared.owner and not any(_names(page, each) for each in (own, declared.owner.partition(" ")[0])):
        return False
    is_written_as_option = re.search(rf"--{'[-_]'.join(words_of(declared.name))}\b", f"{passage.label} {sentence}")
    if is_written_as_option and declared.kind != "option":
        return not rivals and declared.kind == "config key"
    others = {_holder(each) for each in rivals if each.kind == "option" or not is_written_as_option}
    others |= _other_scripts(project, declared, page)
    others -= set(declared.owner.split()[:-1])
    if not others:
        return True
    if own in others:
        own = _holder(declared, outer=True)
        others = {_holder(each, outer=True) for each in rivals}
    for text in (sentence, passage.text.text, passage.label, *passage.around, page):
        is_own, is_others = _names(text, own), any(_names(text, each) for each in others)
        if is_own or is_others:
            return not is_others
    # Nothing names a holder, as is usual for a key or a variable, but never for a parameter.
    return not declared.owner and declared.kind != "constant" and all(each.owner for each in rivals)


def _holder(declared: Input, *, outer: bool = False) -> str:
    """The word by which pages call what declares an input. With `outer`, what holds that: a method's class."""
    if declared.kind == "option":
        return declared.owner.split()[0 if outer else -1]
    if declared.kind == "parameter":
        return declared.owner.split(".")[-2 if outer else -1]
    if declared.kind == "constant":
        return declared.name
    words = words_of(re.split(r"[:/ ]", declared.family)[-1])
    return " ".join(word for word in words if word not in _ENDINGS)


def _names(text: str, holder: str) -> bool:
    return bool(holder) and whole_name(holder, re.IGNORECASE).search(text) is not None


def _other_scripts(project: Project, declared: Input, page: str) -> set[str]:
    """The other scripts that the page names, and that have an option of this name."""
    named = set(_SCRIPT.findall(page)) - {posixpath.basename(declared.location.path)}
    if declared.kind != "option" or not named:
        return set()
    sources = (project.source(path) for path in project.files() if posixpath.basename(path) in named)
    return {posixpath.basename(each.path) for each in sources if each and declared.name in each.text}
