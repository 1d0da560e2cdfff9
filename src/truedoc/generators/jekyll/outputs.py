"""What Jekyll makes of the files that are no pages of its own Markdown, and which pages it holds back."""

from __future__ import annotations

import posixpath
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, is_readme
from truedoc.generators.jekyll.permalinks import copied_to, output_files, why_unwritten
from truedoc.generators.jekyll.sources import POSTS, collection_of, is_hidden, is_listed_out, type_of
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.syntax.values import mapping, plain
from truedoc.text.regex import regex

ROUTING_KEYS = ("permalink", "slug", "categories", "category", "date", "published")

_MAY_BE_TEMPLATES = (".html", ".htm", ".xhtml", ".xml", ".json", ".txt", ".svg", ".webmanifest", ".ics", ".csv")
_FRONT_MATTER = regex(r"---[ \t]*\n((?:.*\n){0,500}?)(?:---|\.\.\.)\s")


@stored_query
def has_front_matter(project: Project, path: str) -> bool:
    return text_of(project, path).lstrip().startswith("---")


@stored_query
def _routing(project: Project, path: str) -> dict[str, Any]:
    """What bears on the URL, in the front matter of a file that no reader parses."""
    from truedoc.syntax.data.yaml_nodes import InvalidYaml, plain_data

    match = _FRONT_MATTER.match(text_of(project, path))
    try:
        stated = mapping(plain_data(match[1])) if match else {}
    except (InvalidYaml, LookupError, RecursionError):
        return {}
    values = {key: stated[key] for key in ROUTING_KEYS if key in stated}
    return mapping(plain({key: each if isinstance(each, list) else str(each) for key, each in values.items()})[0])


def other_files(project: Project, site: Site, path: str) -> list[str]:
    """What the build makes of a file that it reads, unless that is a Markdown page with front matter."""
    is_markdown = site.has_page_suffix(path)
    is_post = type_of(site, path) == POSTS
    is_rendered = (is_markdown or path.endswith(_MAY_BE_TEMPLATES)) and (is_post or has_front_matter(project, path))
    if is_rendered and is_markdown:
        return []
    if is_rendered:
        routing = _routing(project, path)
        return [] if why_unwritten(site, path, routing) else output_files(site, path, routing)
    collection = collection_of(site, path)
    if is_post or (collection is not None and not collection.get("output")):
        return []
    copies = [copied_to(site, path)]
    if not is_markdown:
        return copies
    # GitHub Pages renders Markdown without front matter too, and a README as its folder's index.
    index = [posixpath.join(posixpath.dirname(path), "index.md")] if is_readme(path) else []
    return copies + [built for name in (path, *index) for built in output_files(site, name, {})]


def why_held_back(project: Project, site: Site, path: str) -> str | None:
    """Why the site has nothing for a file of its folder, as a clause about that file."""
    if is_listed_out(site, path):
        return f"is excluded in `{site.config}`"
    if is_hidden(site, path):
        return "has a name on its path that Jekyll skips"
    is_page = path.endswith((*site.suffixes, ".html"))
    return why_unwritten(site, path, _routing(project, path)) if is_page else None


@query
def held_back(project: Project, site: Site) -> dict[str, str]:
    """The files that the site would have but for its settings or a page's front matter, each with the cause."""
    causes: dict[str, str] = {}
    for path in files_under(project, site.root):
        if not path.endswith((*site.suffixes, ".html")) or not has_front_matter(project, path):
            continue
        if reason := why_held_back(project, site, path):
            causes |= dict.fromkeys(output_files(site, path, _routing(project, path)), f"`{path}` {reason}")
    return causes
