"""The ids of a Quarto page: those that Pandoc makes of headings, and the labels of cross-references."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Sequence

from truedoc.document.defined import Title, why_unseen
from truedoc.generators.base import slugs
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.syntax.pandoc_formats import CROSS_REFERENCE_TYPES, GITHUB_SLUGS
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_SMART_PUNCTUATION = regex(r"-{2,3}|\.\.\.")
_HIDDEN_IN_A_TITLE = regex(r"\]\([^()]*\)|\^\[[^\[\]]*\]|\[\^[^\[\]]*\]")
_LINK = regex(r"(?:\[[^\[\]]{0,500}+)?\]\([^()\s]{0,500}+")
_LABEL = regex(rf"""(?:[#"'=]|label: *|\{{\w+[ ,]+)((?:{CROSS_REFERENCE_TYPES})-\w(?:[\w:./-]*\w)?)""")
_HTML_FILE = regex(r"""(?m)(?:-body:|-header:|file:|^ *+-) ++\[?["']?([\w./-]{1,200}\.html)\b""")
_UNSEEN_SHORTCODE = regex(
    r"\{\{< *(?!(?:include|var|meta|env|pagebreak|kbd|video|fa|iconify|bi|lipsum|placeholder|version|brand)\b)"
    r"(?!embed +[^\s#]+#)([\w-]+)"
)


def pandoc_slug(title: str) -> str:
    words = "-".join(re.sub(r"[^\w\s.-]", "", title.lower()).split())
    return re.sub(r"^[\W\d_]+", "", words) or "section"


def heading_ids(titles: Sequence[Title], extensions: Collection[str]) -> set[str]:
    """The ids of the headings that state none. A repeated one is numbered past all ids above it, stated ones too."""
    slugger = slugs.github if GITHUB_SLUGS in extensions else pandoc_slug
    taken: set[str] = set()
    counts: dict[str, int] = {}
    for title in titles:
        if title.explicit_id:
            taken.add(title.explicit_id)
            continue
        for slug in {slugger(text) for text in _readings(title, extensions)}:
            unique = slug
            while unique in taken:
                counts[slug] = counts.get(slug, 0) + 1
                unique = f"{slug}-{counts[slug]}"
            taken.add(unique)
    return taken | (slugs.typeset_ids(titles, slugger) if "emoji" in extensions else set())


def _readings(title: Title, extensions: Collection[str]) -> list[str]:
    """The texts that Pandoc may make the id from. It keeps an image's words, and drops dashes and dots outside code."""
    has_more = "![" in title.written or "^" in title.written
    text = _HIDDEN_IN_A_TITLE.sub("", title.written) if has_more else title.plain
    text = slugs.to_ascii(text) if "ascii_identifiers" in extensions else text
    typeset = _SMART_PUNCTUATION.sub("", text)
    return [text, typeset] if "`" in title.written or GITHUB_SLUGS in extensions else [typeset]


def labels_on(view: SiteView, path: str) -> set[str]:
    """The labels such as `fig-till` that a page and its includes may define."""
    return {label for each in view.files_of(path) for label in _labels_in(view.project, each)}


def has_label(labels: Collection[str], name: str) -> bool:
    return name in labels or without_number(name) in labels


def without_number(name: str) -> str:
    """A cell with several outputs numbers them, as `fig-till-2`."""
    return re.sub(r"-\d+$", "", name)


def why_labels_unseen(view: SiteView, path: str) -> str | None:
    """What on a page may define labels that its text doesn't spell."""
    if reason := why_unseen(view.assembled(path)):
        return reason
    if "filters" in view.front_matter(path):
        return f"a filter of {path} may define labels"
    used = (_UNSEEN_SHORTCODE.search(text_of(view.project, each)) for each in view.files_of(path))
    return next((f"the shortcode `{match[1]}` may define labels" for match in used if match), None)


def wrapper_with_id(view: SiteView, path: str, fragment: str) -> str | None:
    """The HTML file with an id, of those that the settings or the page name, as under `include-after-body`."""
    has_id = re.compile(rf"""\sid=["']?{re.escape(fragment)}(?![\w-])""")
    for stated_in in (view.site.config, path):
        for name in dict.fromkeys(_HTML_FILE.findall(text_of(view.project, stated_in))):
            wrapper = repository_path(posixpath.dirname(stated_in), name)
            if has_id.search(text_of(view.project, wrapper)):
                return wrapper
    return None


@stored_query
def _labels_in(project: Project, path: str) -> frozenset[str]:
    """Those in attributes, cell options, chunk headers and `embed` shortcodes, also where they are only shown."""
    text = _LINK.sub("", text_of(project, path).replace("\\n", "\n"))
    return frozenset(_LABEL.findall(text))
