"""What agrees that a link or an include has lost its target, where something unseen might supply it."""

from __future__ import annotations

import posixpath

from truedoc.discovery.sites import site_at
from truedoc.evidence.lookup import Missing
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.files import page_name
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.sites.assembly import built_pages
from truedoc.sites.repository_urls import Reading, own_repositories
from truedoc.text.spelling import is_typo

_FEWEST_PAGES_OF_A_CUSTOM = 3
_IN_ANY_FOLDER = frozenset({"", "index", "readme"})


def path_grounds(missing: Missing, *, knows_the_paths: bool = True) -> Grounds:
    """The grounds of a missing file or URL, with what its likely target shows.

    A file of the same name elsewhere is a witness only where truedoc `knows_the_paths`. Under an unknown generator, it
    may be just what the path leads to.
    """
    grounds = missing.grounds()
    if not missing.candidates:
        return grounds
    meant = missing.candidates[0]
    written_name, meant_name = _bare_name(missing.name), _bare_name(meant)
    if missing.name.lower() == meant.lower() or is_typo(written_name, meant_name):
        return grounds.witnessed("slip", f"it is one slip from `{meant}`")
    if knows_the_paths and written_name == meant_name and meant_name.lower() not in _IN_ANY_FOLDER:
        return grounds.witnessed("source", f"`{meant}` has the same name")
    return grounds


def with_reading(grounds: Grounds, reading: Reading) -> Grounds:
    """The grounds of a miss behind a full URL, counted with all the links that rest on the same inference."""
    return grounds.doubted("referent", reading.doubt).witnessed("source", reading.witness).among(like_urls(reading))


def like_urls(reading: Reading) -> str:
    return f"links into `{reading.base}`"


def _bare_name(path: str) -> str:
    """`till` for `shop/till.md`, `shop/till/` and `shop/till/index.html`."""
    return posixpath.splitext(posixpath.basename(page_name(path)))[0]


@stored_query
def why_links_stay_as_written(project: Project, root: str) -> str | None:
    """What shows that nothing turns a site's relative links to the repository's other files into URLs."""
    site = site_at(project, root)
    if generator_of(site).build_scripts(project, site):
        return None
    starts = [f"github.com/{each}/{view}/" for each in own_repositories(project) for view in ("blob", "tree")]
    texts = (text_of(project, path).lower() for path in built_pages(project, site))
    count = sum(any(start in text for start in starts) for text in texts)
    return f"{count:,} of its pages give the full URL of such a file" if count >= _FEWEST_PAGES_OF_A_CUSTOM else None


def like_paths(noun: str, page: str, written: str) -> str:
    """The cause of the paths on a page that test the same part of our model: one folder, one ending, one start.

    Where a build writes a folder, or rewrites one form of path, none of them holds, so they are no witness.
    """
    path = written.rstrip("/")
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(page), posixpath.dirname(path)))
    suffix = posixpath.splitext(path)[1]
    return f"{noun} {f'`{suffix}` files' if suffix else 'pages'} in `{folder}`"
