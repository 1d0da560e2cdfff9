"""The ids that a site's HTML templates compute, as in `id="{{ step.name }}"`."""

from __future__ import annotations

from truedoc.generators.base.slugs import skeleton
from truedoc.queries.project import Project, text_of
from truedoc.text.regex import regex

_COMPUTED_ID = regex(r"""\bid=["']?\{\{""")
_TAG_START = regex(r"\{[{%]")
_FRONT_MATTER = regex(r"(?s)(---|\+\+\+).*?\n\1")


def computes_ids(template: str) -> bool:
    """Whether a template has an id that starts with a value, and so may be anything."""
    return _COMPUTED_ID.search(template) is not None


def fixed_start(written_id: str) -> str | None:
    """What stands before the first tag in an id: `step-` for `step-{{ number }}`. None where it has no tag."""
    tag = _TAG_START.search(written_id)
    return written_id[: tag.start()] if tag else None


def is_in_front_matter(project: Project, path: str, fragment: str) -> bool:
    """Whether a page's front matter has the words of a fragment, so that a layout could make the id of them."""
    front_matter = _FRONT_MATTER.match(text_of(project, path))
    return front_matter is not None and skeleton(fragment) in skeleton(front_matter[0])
