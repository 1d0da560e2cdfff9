"""Recognises URLs that lead into the project's own repository on GitHub or GitLab."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from truedoc.discovery.sites import all_sites
from truedoc.history.branches import default_branches, is_evidently_default, may_be_default_elsewhere
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping
from truedoc.text.paths import bare_address
from truedoc.text.regex import regex

_REPOSITORY = regex(r"(?i)(github\.com|gitlab\.com)[/:]([\w.-]+)/([\w.-]+?)(?:\.git)?(?:[/#?]|$)")
_FILE_URL = regex(
    r"(?i)(?:(?:github\.com|colab\.research\.google\.com/github|nbviewer\.(?:jupyter\.)?org/github|gitlab\.com)"
    r"/([^/]+/[^/]+)/(?:-/)?(?:blob|tree|raw|edit|blame)|raw\.githubusercontent\.com/([^/]+/[^/]+))"
    r"/(?:refs/heads/)?([^/]+)(?:/(.*))?"
)
_WORKFLOW_URL = regex(
    r"(?i)(?:github\.com/([^/]+/[^/]+)/actions/workflows|img\.shields\.io/github/actions/workflow/status/([^/]+/[^/]+))"
    r"/([^/]+\.ya?ml)(?:/badge\.svg|\.svg|/)?"
)
_FRONT_PAGE_URL = regex(r"(?i)github\.com/([^/]+/[^/]+?)/?")
_PINNED = regex(r"[\da-f]{7,64}|v?\d+(?:\.\d+)+")
_SOURCE_LABEL = regex(r"source|repo|code|github|home")


class Reading(NamedTuple):
    """An assumption by which a full URL is looked up among this revision's files."""

    doubt: str
    witness: str | None
    """What agrees with it, apart from the other links that rest on it."""
    base: str
    """The start of the addresses that rest on it."""


def repository_name(url: object) -> str | None:
    """The `owner/name`, in lower case, in a URL of GitHub or GitLab."""
    match = _REPOSITORY.search(url) if isinstance(url, str) else None
    return f"{match[2]}/{match[3]}".lower() if match and match[2] != "sponsors" else None


@query
def own_repositories(project: Project) -> frozenset[str]:
    """Each `owner/name` of this repository, in lower case. It has several after a fork or a move."""
    if project.config.repository:
        return frozenset(filter(None, [repository_name(project.config.repository)]))
    remotes = set(filter(None, map(repository_name, project.remotes())))
    own = [each for each in distributions(project) if each.name][:1]
    stated = [url for each in own for label, url in each.urls.items() if _SOURCE_LABEL.search(label)]
    for site in all_sites(project) if own or remotes else ():
        context = mapping(site.settings, "html_context")
        stated += [str(site.settings.get("repo_url")), f"github.com/{site.settings.get('repository')}"]
        if "github_user" in context:
            stated.append(f"github.com/{context['github_user']}/{context.get('github_repo')}")
    claimed = list(filter(None, map(repository_name, stated)))
    # A plugin's or a docs repository's settings often name the main project instead.
    names = {_last_name(remote) for remote in remotes} or {canonical_name(each.name or "") for each in own}
    namesakes = {each for each in claimed if _last_name(each) in names}
    return frozenset((remotes | namesakes) or claimed)


def remote_file_url(project: Project, path: str, lines: range) -> str | None:
    """Where GitHub or GitLab shows these lines of a file at this revision. None without such a remote."""
    urls = [project.config.repository] if project.config.repository else project.remotes()
    match = next(filter(None, map(_REPOSITORY.search, urls)), None)
    revision = (project.git("rev-parse", "HEAD") or "").strip()
    if match is None or not revision:
        return None
    host = match[1].lower()
    folder = (project.git("rev-parse", "--show-prefix") or "").rstrip("\n")
    file = f"{revision}/{quote(folder + path, errors='replace')}?plain=1"
    if host == "gitlab.com":
        return f"https://{host}/{match[2]}/{match[3]}/-/blob/{file}#L{lines[0]}-{lines[-1]}"
    return f"https://{host}/{match[2]}/{match[3]}/blob/{file}#L{lines[0]}-L{lines[-1]}"


def _last_name(repository: str) -> str:
    return canonical_name(repository.partition("/")[2])


def repository_path_of(project: Project, address: str, query_string: str) -> str | None:
    """The file that a `bare_address` names on this repository's default branch."""
    if "git" not in address:
        return None
    if match := _FILE_URL.fullmatch(address):
        is_own = (match[1] or match[2]).lower() in own_repositories(project)
        if not is_own or match[3] not in default_branches(project):
            return None
        return match[4] or ""
    if (match := _WORKFLOW_URL.fullmatch(address)) and (match[1] or match[2]).lower() in own_repositories(project):
        branch = re.search(r"branch=([^&]+)", query_string)
        is_current = branch is None or branch[1] in default_branches(project)
        return f".github/workflows/{match[3]}" if is_current else None
    match = _FRONT_PAGE_URL.fullmatch(address)
    return "" if match and match[1].lower() in own_repositories(project) and not query_string else None


def may_fail_in_a_full_clone(project: Project, url: str) -> bool:
    """Whether a URL isn't looked up only since this checkout doesn't know its own repository or default branch."""
    address, _, fragment = url.partition("#")
    address, _, query_string = bare_address(unquote(address)).partition("?")
    if match := _FILE_URL.fullmatch(address):
        repository, branch = match[1] or match[2], match[3]
        holds_anyway = not fragment and project.kind(match[4] or "") is not None
        if holds_anyway or _PINNED.fullmatch(branch):
            return False
    elif match := _WORKFLOW_URL.fullmatch(address):
        repository, branch = match[1] or match[2], query_string.partition("branch=")[2].partition("&")[0]
    elif fragment and (match := _FRONT_PAGE_URL.fullmatch(address)):
        repository, branch = match[1], "HEAD"
    else:
        return False
    knows_its_names = bool(project.config.repository or project.remotes())
    if knows_its_names and repository.lower() not in own_repositories(project):
        return False
    return may_be_default_elsewhere(project, branch) and repository_path_of(project, address, query_string) is None


def revision_in(address: str) -> tuple[str, str] | None:
    """The `owner/name` and the branch in the `bare_address` of a file or of a repository's front page."""
    if match := _FILE_URL.fullmatch(address):
        return (match[1] or match[2]).lower(), match[3]
    match = _FRONT_PAGE_URL.fullmatch(address)
    return (match[1].lower(), "HEAD") if match else None


def reading_of_repository(project: Project, repository: str, branch: str) -> Reading | None:
    """What has to be assumed to take a branch of a repository for this revision. None where nothing has."""
    base = f"{repository}@{branch}"
    remotes = set(filter(None, map(repository_name, project.remotes())))
    if remotes and repository not in remotes and not project.config.repository:
        return Reading(f"this may be a fork that differs from `{repository}`", "the project calls that its own", base)
    if not remotes and not project.config.repository and not _is_named_after_project(project, repository):
        return Reading(f"without a remote, `{repository}` may be a related project's repository", None, base)
    if branch == "master" and not is_evidently_default(project, branch):
        return Reading("`master` may be an old branch that was kept", "it is mostly the default, or leads there", base)
    return None


def _is_named_after_project(project: Project, repository: str) -> bool:
    """Whether a repository's name holds that of one of the project's distributions.

    `acme/shop-python` holds `shop`, but `acme/shop` doesn't hold `shop-coupons`, which is only its plugin.
    """
    names = (canonical_name(each.name) for each in distributions(project) if each.name)
    return any(name.replace("-", "") in _last_name(repository).replace("-", "") for name in names)
