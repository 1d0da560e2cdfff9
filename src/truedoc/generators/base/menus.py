"""The links and paths outside Markdown on a site that Node builds: in settings and a home page's front matter."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from truedoc.document.page import SettingString
from truedoc.evidence.lookup import Found, Missing
from truedoc.generators.base.config import located
from truedoc.generators.base.model import Entry, NeededPath
from truedoc.generators.base.node import script_at
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import text_of
from truedoc.syntax.javascript.model import objects_in
from truedoc.syntax.values import ROOT, Written, mapping
from truedoc.text import Source, Unreadable
from truedoc.text.paths import FULL_URL, respelled, split_target
from truedoc.text.regex import regex

_FRONT_MATTER = regex(r"---[ \t]*\n(?:.*\n)*?(?=---)")
_LONGEST_FRONT_MATTER = 100_000


def local_path(link: Any) -> str | None:
    """The path of a link, without its query and fragment. None unless it is a literal that leads into the site."""
    if not isinstance(link, Written) or FULL_URL.match(link):
        return None
    return split_target(link)[0] or None


def entry_at(link: Written, answer: Answer) -> Entry:
    """The navigation's entry for a link, given where it leads. Candidates are spelled as the link is."""
    if isinstance(answer, Missing):
        meant = (respelled(link.rstrip("/"), answer.name.rstrip("/"), each) for each in answer.candidates)
        return Entry(located(link), answer.restated(str(link), tuple(filter(None, meant))))
    return Entry(located(link), Found(answer.value.path) if isinstance(answer, Found) else answer)


def needed_file(view: SiteView, setting: str, folder: str, stated: Any) -> Iterator[NeededPath]:
    """A relative path that the build loads, plain or in `require.resolve`. Any other may name a package."""
    if not isinstance(stated, Written) or not stated.startswith((".", ROOT)):
        return
    if script_at(view.project, folder, stated):
        return
    path = stated.replace(posixpath.join(ROOT, folder).rstrip("/"), ".", 1)
    yield NeededPath(setting, SettingString(path, stated.location), view.find_stated([folder], path))


def needed_image(view: SiteView, setting: str, stated: Any) -> Iterator[NeededPath]:
    """An image that the theme shows by its URL from the site's top."""
    path = local_path(stated)
    if path and not path.startswith("."):
        yield NeededPath(setting, *entry_at(stated, view.follow("", f"/{unquote(path).lstrip('/')}", "")))


def home_page_links(view: SiteView) -> Iterator[tuple[str, Written, str]]:
    """Each `link` under `hero` or `features` in an index page's front matter: the page, the link and its path."""
    from truedoc.syntax.data.yaml_settings import yaml_settings

    for page in (each for each in view.pages() if posixpath.basename(each).startswith("index.")):
        front_matter = _FRONT_MATTER.match(text_of(view.project, page), 0, _LONGEST_FRONT_MATTER)
        if front_matter is None or "link" not in front_matter[0]:
            continue
        try:
            stated = mapping(yaml_settings(Source(page, front_matter[0])))
        except (Unreadable, RecursionError, ValueError):
            continue
        for button in objects_in([stated.get("hero"), stated.get("features")]):
            if (path := local_path(button.get("link"))) and "target" not in button:
                yield page, button["link"], path
