"""Settings that a page names with a role, such as `:setting:` or `:confval:`."""

from __future__ import annotations

from truedoc.discovery.checked import text_pages
from truedoc.document.claims import Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.settings.in_source import is_spelled
from truedoc.settings.mappings import written_mappings
from truedoc.settings.written import KEY_NAME
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo, style_of, words_of
from truedoc.text.suggest import Likeness, nearest

SETTING_ROLES = ("setting", "confval", "config", "conf", "confkey", "ini")
"""Each is also the name of the directive that gives a setting its entry."""

_ENTRY = regex(rf"(?m)^[ \t]*(?:\.\. (?:std:)?({'|'.join(SETTING_ROLES)})::|[`:]{{3,}}\{{(\w+)\}}) +([\w.-]+)")
_FEWEST_ENTRIES = 3
_SHARED_WORDS = 2


def role_of(reference: Reference) -> str | None:
    """The role, if the reference names one setting of this project's with it."""
    role = reference.role.removeprefix("std:")
    is_for_settings = reference.kind == "role" and role in SETTING_ROLES
    return role if is_for_settings and KEY_NAME.fullmatch(reference.target.text) else None


def named_setting(project: Project, document: Document, role: str, name: str) -> Lookup[str]:
    """Whether the docs have an entry for a setting. It is missing only if the source doesn't spell it either."""
    entries = _entries(project).get(role, ())
    if name in entries:
        return Found(name)
    if len(entries) < _FEWEST_ENTRIES:
        return Unknown(f"the docs have no `{role}` entries, so it may be another project's")
    if is_spelled(project, name):
        return Unknown("it has no entry, but the source has the word")
    shown = {each for written in written_mappings(project, document) for each in written.outline.names}
    if name in shown:
        return Unknown("it has no entry, but the page's examples set it")
    if style_of(name) not in set(map(style_of, entries)):
        return Unknown("it is written unlike the project's own settings")
    akin = [each for each in (*entries, *sorted(shown)) if _is_akin(name, each)]
    meant = nearest(name, akin, cutoff=Likeness.FAINT)
    settings = Namespace(open_to="another project's docs may have it")
    return settings.lacks(name, f"there is no setting `{name}`", (meant,) if meant else ())


def _is_akin(name: str, other: str) -> bool:
    """Whether it is a slip for the other, or has all but one of its words."""
    written, meant = ({word.removesuffix("s") for word in words_of(each)} for each in (name, other))
    shared = len(written & meant)
    return is_typo(name, other) or (shared >= _SHARED_WORDS and shared + 1 >= max(len(written), len(meant)))


@stored_query
def _entries(project: Project) -> dict[str, tuple[str, ...]]:
    pages = text_pages(project)
    found: dict[str, set[str]] = {}
    for entries in ask_each(project, _entries_in, pages).values():
        for role, name in entries:
            found.setdefault(role, set()).add(name)
    return {role: tuple(sorted(names)) for role, names in found.items()}


@stored_query
def _entries_in(project: Project, path: str) -> tuple[tuple[str, str], ...]:
    source = project.source(path)
    entries = _ENTRY.findall(source.text) if source else []
    return tuple((rest or myst, name) for rest, myst, name in entries if (rest or myst) in SETTING_ROLES)
