"""Where a relative link leads on a page that is read in the repository."""

from __future__ import annotations

import posixpath
from urllib.parse import unquote

from truedoc.context.role_signs.marks import is_for_agents
from truedoc.discovery.sites import all_sites, is_built
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.files import linked_path
from truedoc.generators.base.view import Answer
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.destinations import in_repository
from truedoc.sites.doxygen import why_doxygen_may_serve
from truedoc.sites.gitlab import is_part_of_gitlab
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.sites.view import view_of
from truedoc.syntax.values import repository_path
from truedoc.text.path_kinds import is_licence
from truedoc.text.paths import split_target
from truedoc.text.regex import regex

_OF_A_ROOT = regex(r"(?i)pyproject\.toml|setup\.py|package\.json|cargo\.toml|go\.mod|\.github|\.gitrepo")
_OTHER_PART_OF_GITHUB = regex(r"/[\w.-]+/[\w.-]+/(?:issues|pull|blob|tree|wiki|commit|releases)\b")


def on_github(project: Project, host: str, target: str) -> Answer:
    """Where a target on the page `host` leads. Unknown where it fails, but the page may be read in another way."""
    path, query_string, fragment = map(unquote, split_target(target))
    found = linked_path("", host, path)
    if "\\" in path:
        evidence = "a link separates folders with `/`, not `\\`"
        return Namespace(open_to=None).lacks(path, evidence, (path.replace("\\", "/"),))
    # The view of a file's source has anchors only for its lines.
    is_source_view = "plain=1" in query_string
    answer = in_repository(project, None, found, "" if is_source_view and not fragment.startswith("L") else fragment)
    if not isinstance(answer, Missing):
        return answer
    if _OTHER_PART_OF_GITHUB.match(path):
        return Unknown("it leads to another part of GitHub")
    if is_part_of_gitlab(project, path):
        return Unknown("it leads to another part of GitLab")
    if reason := why_doxygen_may_serve(project, host, path):
        return Unknown(reason)
    if path.startswith("/") and (root := _other_root(project, host, path)):
        return Unknown(f"`{root}` may be the root of another repository")
    if is_for_agents(host) and _is_above(project, host, path):
        return Unknown("an agent's instructions may be read from another folder")
    if _is_generated(project, host):
        return Unknown("a client generator writes this page")
    is_source_link = path.endswith((".md", ".mdx")) and not path.startswith("/")
    if not is_source_link and (sign := unknown_generator(project, host)):
        return Unknown(f"going by {sign}, a generator that truedoc doesn't know builds this page")
    for site in all_sites(project):
        if generator_of(site).serves_plain_markdown and is_built(site, host):
            served = view_of(project, site).follow(host, path, fragment)
            return served if isinstance(served, Found) else answer
    return answer


def _other_root(project: Project, host: str, path: str) -> str | None:
    """The folder above a page that has its own licence or packaging, and from which a root-relative path holds."""
    folder = host
    while folder := posixpath.dirname(folder):
        place = repository_path(folder, path.lstrip("/"))
        is_a_root = any(is_licence(name) or _OF_A_ROOT.fullmatch(name) for name in project.listing(folder))
        if is_a_root and place and project.kind(place):
            return folder
    return None


def _is_generated(project: Project, host: str) -> bool:
    """Whether a page lies among what OpenAPI Generator or Swagger Codegen has written."""
    folder = posixpath.dirname(host)
    homes = {folder, posixpath.dirname(folder)} - {""}
    return any(name in project.listing(home) for home in homes for name in (".openapi-generator", ".swagger-codegen"))


def _is_above(project: Project, host: str, path: str) -> bool:
    """Whether a path leads somewhere from one of the folders above a page."""
    parts = host.split("/")[:-1]
    places = (repository_path("/".join(parts[:depth]), path) for depth in range(len(parts)))
    return not path.startswith(("../", "/")) and any(place and project.kind(place) for place in places)
