"""The pages that make things public: the current docs that are addressed to users."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.config.patterns import matches
from truedoc.context.role_signs.marks import is_for_contributors, is_marked_past
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import is_in_tests
from truedoc.text.regex import regex

_EXAMPLES = regex(r"(?:^|/)examples?/")
_WORD = regex(r"\w+")


def is_for_users(project: Project, path: str) -> bool:
    page = page_at(project, path)
    if page is None or is_marked_past(project, path):
        return False
    if page.kind in ("module", "script"):
        # Other examples are checked too, but promise nothing.
        return matches(project.config.example_scripts, path)
    if is_for_contributors(path) or is_in_tests(path):
        return False
    return page.site is not None or not _EXAMPLES.search(path)


@stored_query
def user_pages(project: Project) -> tuple[str, ...]:
    return tuple(path for path in checked_files(project) if is_for_users(project, path))


def pages_with(project: Project, names: Iterable[str]) -> list[str]:
    """The user pages whose text may hold one of the names, found without parsing them."""
    wanted = [set(_WORD.findall(name)) for name in names]
    pages = user_pages(project) if wanted else ()
    return [path for path in pages if any(map(words_in(project, path).issuperset, wanted))]


@query
def words_in(project: Project, path: str) -> frozenset[str]:
    source = project.source(path)
    # Markdown escapes underscores, and a notebook's JSON joins `\n` to the next word.
    return frozenset(_WORD.findall(source.text.replace("\\_", "_").replace("\\n", " ") if source else ""))
