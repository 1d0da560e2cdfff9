"""Whether any page refers to a label or links to an id."""

from __future__ import annotations

import re

from truedoc.discovery.checked import checked_files
from truedoc.queries.project import Project, stored_query, text_of


@stored_query
def is_pointed_at(project: Project, name: str) -> bool:
    """Whether a checked file has the name as a target: `page.md#name`, ``:ref:`name` `` or ``:ref:`text <name>` ``.

    A heading's `{#name}` defines it, and doesn't count.
    """
    word = re.escape(name)
    target = re.compile(rf"(?<![{{\s])#{word}(?![\w-])|[`<]{word}[`>]")
    texts = (text_of(project, path) for path in checked_files(project))
    return any(name in text and target.search(text) for text in texts)
