"""The pages that make things public: the current docs that are addressed to users."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from truedoc.changes.audience import addresses_users
from truedoc.config.patterns import matches, verdict
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import is_in_tests
from truedoc.text.regex import regex

_EXAMPLES = regex(r"(?:^|/)examples?/")
_WORD = regex(r"\w+")


def is_for_users(project: Project, path: str) -> bool:
    """Whether what the page shows is public. The `public-pages` setting decides, or else the page's role."""
    if not _may_be_for_users(project, path):
        return False
    page = page_at(project, path)
    is_script = page is not None and page.kind in ("module", "script")
    return is_script or matches(project.config.public_pages, path) or addresses_users(project, path)


def _may_be_for_users(project: Project, path: str) -> bool:
    """`is_for_users`, as far as that can be told without reading the page."""
    page = page_at(project, path)
    stated = verdict(project.config.public_pages, path)
    if page is None or stated is False:
        return False
    if page.kind in ("module", "script"):
        # Other examples are checked too, but promise nothing.
        return matches(project.config.example_scripts, path)
    if stated:
        return True
    if is_marked_past(project, path) or is_in_tests(path):
        return False
    return page.site is not None or not _EXAMPLES.search(path)


@stored_query
def _candidates(project: Project) -> tuple[str, ...]:
    return tuple(path for path in checked_files(project) if _may_be_for_users(project, path))


def pages_with(project: Project, names: Iterable[str]) -> list[str]:
    """The user pages whose text may hold one of the names. No other page is parsed."""
    wanted = [set(_WORD.findall(name)) for name in names]
    pages = _candidates(project) if wanted else ()
    holding = (path for path in pages if any(map(words_in(project, path).issuperset, wanted)))
    return [path for path in holding if is_for_users(project, path)]


def documents_with(project: Project, names: Iterable[str]) -> Iterator[Document]:
    """The documents of the pages that `pages_with` gives."""
    for path in pages_with(project, names):
        yield from readable_documents(project, path)


@query
def words_in(project: Project, path: str) -> frozenset[str]:
    source = project.source(path)
    # Markdown escapes underscores, and a notebook's JSON joins `\n` to the next word.
    return frozenset(_WORD.findall(source.text.replace("\\_", "_").replace("\\n", " ") if source else ""))
