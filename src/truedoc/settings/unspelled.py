"""Checks a key with no model of how it is read: by whether the source spells it, as it does the keys beside it."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.context.stand_ins import is_made_up
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing, Namespace, Unknown
from truedoc.findings.grounds import Grounds
from truedoc.history.removals import removal
from truedoc.queries.project import Project, query
from truedoc.settings.in_source import read_at, why_built
from truedoc.settings.mappings import WrittenMapping, mappings_in_block
from truedoc.settings.other_readers import why_read_by_another
from truedoc.settings.passing import is_said_to_be_open, why_passed_on
from truedoc.settings.resemblance import announced_key, named_in_text, resembled_key
from truedoc.settings.siblings import Siblings, like_names, read_from_holder, tally
from truedoc.settings.written import Setting, is_reused
from truedoc.snippets.python.find import python_snippets
from truedoc.syntax.python.trees import string_value
from truedoc.text.plurals import counted
from truedoc.text.spelling import is_compound

_FEWEST_ALONE = 5
"""So many siblings that the product reads are a witness by themselves."""
_FEWEST_IN_OWN_SECTION = 3
_FEWEST_WITH_RESEMBLANCE = 3
_READ_FOR_EACH_STRANGER = 6
"""With more strangers among its keys, a mapping holds names, or is passed on."""
_READ_FOR_EACH_STRANGER_IN_OWN_SECTION = 3
_LEAST_SHARE_OF_ENTRIES = 1 / 3
_MOST_LOCAL_STRANGERS = 1
_MOST_STRANGERS = 2
"""In all mappings of one section."""


class Unspelled(NamedTuple):
    missing: Missing
    grounds: Grounds


class _Company(NamedTuple):
    """The keys around one that is spelled nowhere."""

    local: Siblings
    block: Siblings
    """At every depth of its block."""
    like: Siblings
    """In all mappings of its section, its own too."""


def unspelled_key(
    project: Project, document: Document, written: WrittenMapping, setting: Setting
) -> Unspelled | Unknown | None:
    """The verdict on a key that the source spells nowhere. None where nothing suggests that it is the project's."""
    name, is_own = setting.name, written.group.owner is not None
    if is_made_up(name) or setting.is_marked_deprecated:
        return None
    local = tally(project, written.outline.names, without=name)
    if len(local.strange) > _MOST_LOCAL_STRANGERS or not is_compound(name):
        is_ours = is_own or len(local.read) >= _FEWEST_ALONE
        return Unknown("the source lacks it, but it may be a name that the reader picks") if is_ours else None
    block = _in_block(project, document, written, name)
    if not is_own and _has_many_strangers(block, allowed=len(local.strange)):
        return None
    names = like_names(project, document, written, name)
    like = tally(project, names, without=name, counts_plain=is_own and written.outline.path == ("",))
    if held := read_from_holder(project, written.outline, name):
        like = like._replace(read=tuple(dict.fromkeys((*like.read, *held.keys))))
    company = _Company(local, block, like)
    if not (is_own or block.read or company.like.read):
        return None
    if reason := _why_unknowable(project, document, written, setting):
        return Unknown(reason)
    return _weighed(project, document, written, setting, company)


def _weighed(
    project: Project, document: Document, written: WrittenMapping, setting: Setting, company: _Company
) -> Unspelled | Unknown | None:
    """The verdict from the keys around an unspelled one: how many the product reads, and whether it resembles one."""
    name, owner = setting.name, written.group.owner
    # The page's own mapping may be in order where others of its name are not.
    ratio = _READ_FOR_EACH_STRANGER_IN_OWN_SECTION if owner else _READ_FOR_EACH_STRANGER
    siblings = company.local if _has_many_strangers(company.like, ratio) else company.like
    is_mixed = siblings is not company.like or len(company.like.strange) > _MOST_STRANGERS
    is_clean = not _has_many_strangers(siblings, ratio)
    # A key that the text names too is no slip of the pen.
    is_deliberate = written.group.origin == "example" and name in named_in_text(project, document, None)
    announced = None if is_deliberate else announced_key(project, document, written, setting)
    meant = announced or resembled_key(project, document, written, name, siblings)
    resembles = bool(meant) and not is_deliberate
    may_count = is_clean and (resembles or not is_mixed)
    witness = None
    if announced and not company.local.strange and (owner or siblings.read or company.block.read):
        witness = f"the text around it speaks of `{announced}`"
    elif may_count and _is_enough(written, setting, company, siblings, resembles=resembles):
        witness = f"it reads {counted(len(siblings.read), 'other key')} of the same section"
    if not witness and not (is_clean and len(siblings.read) >= _FEWEST_WITH_RESEMBLANCE):
        return Unknown("the source lacks it, but too few keys stand beside it to tell") if owner else None
    known = meant or next(iter((*company.local.read, *siblings.read)), None)
    keys = Namespace(open_to="a dependency or a plugin may read it", where=read_at(project, known) if known else None)
    missing = keys.lacks(name, f"nothing in the source reads the key `{name}`", (meant,) if meant else ())
    grounds = missing.grounds().witnessed("source", witness and f"the source spells it nowhere, and {witness}")
    removed = None if witness else removal(project, name)
    return Unspelled(missing, grounds.witnessed("history", removed and f"it was removed {removed.when}"))


def may_be_passed_on(project: Project, document: Document, written: WrittenMapping, name: str) -> bool:
    """Whether a mapping that nothing filters seems to hold keys for some other reader too."""
    if written.outline.may_hold_names or why_passed_on(project, written):
        return True
    return len(tally(project, like_names(project, document, written, name), without=name).strange) > _MOST_STRANGERS


def _has_many_strangers(siblings: Siblings, ratio: int = _READ_FOR_EACH_STRANGER, allowed: int = 0) -> bool:
    """Whether the product reads fewer than `ratio` keys for each that it doesn't know, beyond those `allowed`."""
    return (len(siblings.strange) - allowed) * ratio > len(siblings.read)


def _is_enough(
    written: WrittenMapping, setting: Setting, company: _Company, siblings: Siblings, *, resembles: bool
) -> bool:
    """Whether the siblings that the product reads speak against a key."""
    group, count = written.group, len(siblings.read)
    if group.origin == "reference":
        # A list of mostly plain words holds the values of a key.
        return count >= max(_FEWEST_ALONE, _LEAST_SHARE_OF_ENTRIES * len(written.outline.names))
    if resembles:
        return count >= _FEWEST_WITH_RESEMBLANCE
    # Python passes dicts on to other libraries, and a settings module has the reader's own names too.
    if group.form in ("dict", "assignments", "stores") or written.outline.may_hold_names:
        return False
    if group.owner:
        # A whole table may be a plugin's.
        return count >= (_FEWEST_ALONE if setting.children else _FEWEST_IN_OWN_SECTION)
    return count >= _FEWEST_ALONE and bool(company.local.read or company.block.read)


def _in_block(project: Project, document: Document, written: WrittenMapping, name: str) -> Siblings:
    """The tally of the keys at every depth of a block.

    An unknown key isn't held against the block if it holds this mapping, may be a name that the reader picks, or stands
    in a mapping that is passed on.
    """
    mappings = mappings_in_block(project, document, written)
    found = tally(project, (name for each in mappings for name in each.outline.names), without=name)
    strange = set(found.strange).difference(written.outline.path)
    holding = (
        each for each in mappings if not each.outline.may_hold_names and strange.intersection(each.outline.names)
    )
    keys = {name for each in holding if not why_passed_on(project, each) for name in each.outline.names}
    return found._replace(strange=tuple(sorted(strange & keys)))


def _why_unknowable(project: Project, document: Document, written: WrittenMapping, setting: Setting) -> str | None:
    """Why a key may take effect although the source spells it nowhere."""
    if is_reused(setting):
        return "the page's own settings refer to it, so it may be there only for them"
    if setting.name.replace("-", "_") in _used_in_python(project, document):
        return "the page's own code uses it"
    if any(child.name in written.outline.names for children in setting.children for child in children):
        return "it holds keys of the mapping around it, so it may be a section that the reader names"
    if reason := why_read_by_another(project, document, setting.name):
        return reason
    if is_said_to_be_open(project, document, setting):
        return "the text says that other keys are passed on"
    return why_passed_on(project, written) or why_built(project, setting.name)


@query
def _used_in_python(project: Project, document: Document) -> frozenset[str]:
    """The names that the page's Python reads, looks up, or declares as a parameter or a field."""
    names: set[str | None] = set()
    for snippet in python_snippets(project, document):
        for node in snippet.nodes:
            match node:
                case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()) | ast.arg(name):
                    names.add(name)
                case ast.AnnAssign(ast.Name(name)) | ast.FunctionDef(name) | ast.ClassDef(name):
                    names.add(name)
                case ast.Subscript(_, key, ast.Load()):
                    names.add(string_value(key))
                case ast.Call(args=arguments):
                    names.update(map(string_value, arguments))
    return frozenset(filter(None, names))
