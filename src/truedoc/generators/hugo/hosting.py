"""What the files around a site say of its build and of its host."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, page_name, text_of
from truedoc.generators.base.strict import recipes_near
from truedoc.generators.hugo.mounts import mounts_of
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_BUILD = regex(r"\bhugo((?: (?!serve)[^\s&|;]+)++)")
_CONTINUATION = regex(r"[ \t]*+\\\n[ \t]*")
_PATH = regex(r"""(?m)(?:^[ \t]*|from[ \t]*=[ \t]*["'])/([^\s"']+)""")
_WILDCARD = regex(r"[*:].*")
_HOSTS_SETTINGS = "netlify.toml"


def build_flags(project: Project, home: str) -> set[str]:
    """The words after `hugo` in the commands that build the site. Those that only preview it don't count."""
    texts = [*recipes_near(project, posixpath.join(home, "hugo.toml")).values()]
    texts += [text_of(project, posixpath.join(folder, _HOSTS_SETTINGS)) for folder in (home, "")]
    lines = (words for text in texts if "hugo" in text for words in _BUILD.findall(_CONTINUATION.sub(" ", text)))
    return {word.strip("\"'").partition("=")[0] for words in lines for word in words.split()}


def why_redirected(project: Project, site: Site, url: str) -> str | None:
    for path, source in _redirected(project, site):
        start = _WILDCARD.sub("", source)
        if page_name(source) == page_name(url) or (start and start != source and f"{url}/".startswith(start)):
            return f"a redirect in `{path}` may cover it"
    return None


@query
def _redirected(project: Project, site: Site) -> list[tuple[str, str]]:
    """Each path that a list of redirects for the host names, after that list."""
    home = site.settings["home"]
    folders = [each.source for each in mounts_of(site.settings, home, "static") if each.source]
    files = (path for folder in (*folders, *site.settings["layouts"]) for path in files_under(project, folder))
    lists = [path for path in files if path.endswith("redirects")]
    lists += [posixpath.join(folder, _HOSTS_SETTINGS) for folder in dict.fromkeys((home, ""))]
    return [(path, source) for path in lists for source in _PATH.findall(text_of(project, path))]
