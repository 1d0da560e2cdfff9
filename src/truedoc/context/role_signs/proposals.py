"""What shows that a page proposes something, which may never have been built as it says."""

from __future__ import annotations

from truedoc.context.lexicon.roles import PROPOSAL_PATH, STATUS_LINE, UNSETTLED_STATUS
from truedoc.context.model import Sign
from truedoc.document.model import Document

_OPENING = 1000
"""How many characters at the top of a page are searched for its status."""


def proposal_sign(document: Document) -> Sign | None:
    front_matter = document.front_matter or {}
    if front_matter.get("draft") is True:
        return Sign("proposal", "its front matter marks the page as a draft")
    line = STATUS_LINE.search(document.text.text, 0, _OPENING)
    status = str(front_matter.get("status") or (line["value"] if line else ""))
    if UNSETTLED_STATUS.match(status):
        return Sign("proposal", "the page has the status of a proposal")
    if PROPOSAL_PATH.search(document.path):
        return Sign("proposal", "the page's path says that it is a plan or a proposal")
    return None
