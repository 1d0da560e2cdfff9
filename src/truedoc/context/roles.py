"""The roles of a page and of its regions."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.model import EXPLAINS, Sign
from truedoc.context.role_signs.abandoned import abandoned_sign
from truedoc.context.role_signs.api_dumps import api_dump_sign
from truedoc.context.role_signs.borrowed import borrowed_sign
from truedoc.context.role_signs.bot_folders import bot_folder_sign
from truedoc.context.role_signs.commit_logs import commit_log_sign
from truedoc.context.role_signs.generated import generated_signs
from truedoc.context.role_signs.headings import heading_signs
from truedoc.context.role_signs.history import history_signs
from truedoc.context.role_signs.marks import is_marked_current, is_marked_handwritten
from truedoc.context.role_signs.modules import module_sign
from truedoc.context.role_signs.newcomers import newcomer_signs, shows_the_new_library
from truedoc.context.role_signs.outputs import output_sign
from truedoc.context.role_signs.proposals import proposal_sign
from truedoc.context.role_signs.readers import reader_sign
from truedoc.context.role_signs.scripts import script_signs
from truedoc.context.role_signs.translations import machine_translation_sign
from truedoc.context.showings import showings
from truedoc.discovery.versions import why_older_version
from truedoc.document.model import Document
from truedoc.queries.project import Project


def roles_at(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    """The roles of the page, and of the regions that hold this offset of its file. Structure comes before words."""
    yield from generated_signs(project, document, offset)
    if document.page.kind == "script":
        yield from script_signs(project, document.path)
        yield from _shared_by_its_pages(project, document.path)
        return
    if document.page.kind == "module":
        if module := module_sign(project, document):
            yield module
        if borrowed := borrowed_sign(project, document):
            yield borrowed
        return
    if not is_marked_handwritten(project, document.path):
        yield from _signs_of_a_bot(project, document)
    if reader := reader_sign(project, document):
        yield reader
    if is_marked_current(project, document.path):
        return
    for sign in _signs_of_another_time(project, document, offset):
        yield sign
        # A site's build reports a dead link wherever it stands, and so it gets mended.
        if sign.kind in {"record", "proposal"} and document.page.site is None:
            yield sign._replace(kind="loose record" if sign.kind == "record" else "archive")
    for sign in (*newcomer_signs(project, document), *heading_signs(project, document, offset)):
        if sign.kind != "migration" or not shows_the_new_library(project, document, offset):
            yield sign


def _signs_of_a_bot(project: Project, document: Document) -> Iterator[Sign]:
    if translation := machine_translation_sign(project, document.path):
        yield translation
    if rewritten := bot_folder_sign(project, document.page):
        yield rewritten
    # People write a page of autodoc entries, although they call the reference that it shows generated.
    if document.api_entries:
        return
    if output := output_sign(project, document.page):
        yield output
    if dump := api_dump_sign(project, document):
        yield dump
    if log := commit_log_sign(project, document):
        yield log


def _shared_by_its_pages(project: Project, path: str) -> Iterator[Sign]:
    """The roles that a script takes from the pages that show it. It takes none if any of those places is current."""
    signs = []
    for page, offset in showings(project, path):
        found = [sign for sign in roles_at(project, page, offset) if "code" in EXPLAINS[sign.kind]]
        if not found:
            return
        signs += [sign._replace(reason=f"`{page.path}` shows it, and {sign.reason}") for sign in found]
    yield from signs


def _signs_of_another_time(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    if older := why_older_version(project, document.path):
        yield Sign("older version", older)
    if abandoned := abandoned_sign(project, document.page):
        yield abandoned
    if proposal := proposal_sign(project, document):
        yield proposal
    yield from history_signs(project, document, offset)
