"""Works out where a site is published. Its settings rarely say, since the domain is set at Mintlify."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from truedoc.generators.base.files import is_readme
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, text_of
from truedoc.text.regex import regex

_URL = regex(r"https?://[\w.-]+(?:/[\w./-]{0,200})?")
_HOST_OF_OTHERS = regex(r"//(?:[\w-]+\.)*(?:git(?:hub|lab)(?:usercontent)?\.\w+|readthedocs\.\w+|pypi\.org)(?:/|$)")
_FEWEST_PAGES_WITHOUT_A_STATED_URL = 2


def published_at(project: Project, pages: Collection[str]) -> str | None:
    """The address under which the README and the packaging link to these pages. None where nothing bears one out.

    One page is enough for an address that the packaging states. Any other must hold the project's name.
    """
    own = next((each for each in distributions(project) if each.name), None)
    labelled = own.urls if own else {}
    stated = [url.rstrip("/") for label, url in labelled.items() if label.startswith(("doc", "home"))]
    readmes = [text_of(project, name) for name in project.listing("") if is_readme(name)]
    urls = {url.rstrip("./") for url in _URL.findall("\n".join([*stated, *readmes]))}
    urls = {url for url in urls if not _HOST_OF_OTHERS.search(url)}
    name = canonical_name(own.name or "").replace("-", "") if own else ""
    for base, linked in _bases(urls, pages):
        is_stated = any(f"{url}/".startswith(f"{base}/") or base.startswith(f"{url}/") for url in stated)
        is_named = bool(name) and name in base.replace("-", "")
        if is_stated or (is_named and len(linked) >= _FEWEST_PAGES_WITHOUT_A_STATED_URL):
            return base
    folders = {page.partition("/")[0] for page in pages if "/" in page}
    for base in (url.rstrip("/") for label, url in labelled.items() if label.startswith("doc")):
        if any(url.startswith(f"{base}/{folder}/") for url in urls for folder in folders):
            return base
    return None


def _bases(urls: Collection[str], pages: Collection[str]) -> list[tuple[str, set[str]]]:
    """What is left of each URL that ends in a page, with those pages. The one with most pages is first."""
    linked: defaultdict[str, set[str]] = defaultdict(set)
    for url in urls:
        parts = url.split("/")
        # The first three are the scheme, nothing, and the host.
        cut = next((at for at in range(3, len(parts)) if "/".join(parts[at:]) in pages), None)
        if cut:
            linked["/".join(parts[:cut])].add("/".join(parts[cut:]))
    return sorted(linked.items(), key=lambda item: (-len(item[1]), item[0]))
