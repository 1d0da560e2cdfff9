"""Whether a page asserts a claim of today's code. The engine asks this of every problem, after the rule."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.model import EXPLAINS, Claim, Sign
from truedoc.context.role_signs.generated import stated_generated_sign
from truedoc.context.roles import roles_at
from truedoc.context.stance import stances_at
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.text import Fragment


def why_not_asserted(project: Project, document: Document, text: Fragment, claim: Claim) -> str | None:
    """Why the page may not mean this text as a claim of today, or None where nothing says so.

    The text may lie in a file that the page includes.
    """
    return next((sign.reason for sign in _signs(project, document, text, claim) if claim in EXPLAINS[sign.kind]), None)


def _signs(project: Project, document: Document, text: Fragment, claim: Claim) -> Iterator[Sign]:
    is_included = text.source.path != document.path
    if is_included and (stated := stated_generated_sign(project, text.source.path)):
        yield stated
    yield from roles_at(project, document, document.text.start if is_included else text.start)
    yield from stances_at(project, document, text, claim)
