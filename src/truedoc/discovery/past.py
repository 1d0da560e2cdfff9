"""Which pages describe the past, as a changelog does."""

from __future__ import annotations

from truedoc.config.patterns import verdict
from truedoc.discovery.other_libraries import libraries_left
from truedoc.queries.project import Project
from truedoc.text.regex import regex

_HISTORY_WORDS = (
    r"change[-_ ]?logs?|changes|history|news|release[-_ ]?notes?|releases|what'?s[-_]?new|relnotes"
    r"|migrat(?:ion|ing|e)s?(?:[-_]?guides?)?|upgrad(?:e|ing)(?:[-_]?(?:guides?|notes))?|breaking[-_]changes"
    r"|deprecations?|announcements?"
)

_HISTORY = regex(
    rf"(?i)(?:^|/)(?:(?:{_HISTORY_WORDS})(?:\.d)?|_?blogs?|_?posts|_drafts|_?archived?s?|versioned_docs|newsfragments"
    r"|\.changeset|upcoming_changes|v?\d+\.(?:\d+|x)(?:\.(?:\d+|x))?|rfcs?|adrs?|[a-z]eps?|proposals)/"
    rf"|(?:^|/)(?:v?[\d.]+[-_])?(?:{_HISTORY_WORDS})(?:[-_.](?:v?\d[^/]*|(?:from|to|old|archive|pre)[^/]*|[a-z]{{2}}))?\.\w+$"
    r"|(?:^|/)[^/]*(?:change[-_]?log|(?:past|old)[-_]release[\w-]*|release[-_]?notes|migration[-_]guide|[-_]migration)\.\w+$"
    r"|(?:^|/)(?:\d{4}-\d\d-\d\d-[^/]*|(?:release[-_]?|version[-_]?|v)\d+\.\d[\w.]*)\.\w+$"
)
_MIGRATION = regex(r"(?i)migrat")


def is_history(project: Project, path: str) -> bool:
    """Whether the `history` setting, or else its path, marks a page as one about the past."""
    stated = verdict(project.config.history, path)
    if stated is not None:
        return stated
    return bool(_HISTORY.search(path)) and not comes_from_elsewhere(project, path)


def comes_from_elsewhere(project: Project, path: str) -> bool:
    """Whether a page is a guide for migrating from another library, and so teaches today's code."""
    return bool(_MIGRATION.search(path) and _HISTORY.search(path) and libraries_left(project, path))
