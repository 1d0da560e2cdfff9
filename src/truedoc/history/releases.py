"""What the newest release had, as far as git's history shows."""

from __future__ import annotations

from truedoc.history.commits import text_at
from truedoc.history.offered import Defined, defined_at
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex, whole_name

_COMMITS_READ = "500"
_MOST_FILES_READ = 12
"""Each costs a git process."""
_VERSION = regex(r"\d\.\d")
_WORD = regex(r"[\w-]+")
_NAMES_A_RELEASE = regex(
    r"(?i)\b(?:releas\w*|version|prepare)\b.*\d\.\d|\d\.\d.*\breleas|^\W*(?:bump(?: to)? )?v?\d+\.\d"
)
_CHORE_OF_A_RELEASE = regex(r"(?i)\b(?:releas\w+|bump\w*|version|change ?log)\b")
_VERSION_FILES = (":(glob)**/[vV][eE][rR][sS][iI][oO][nN]", ":(glob)**/version.txt", ":(glob)**/*version__.py")


def may_be_release_work(subject: str) -> bool:
    """Whether a commit's subject names a release, as "Release 1.2" does, or a chore of one, as "Bump version" does."""
    return bool(_NAMES_A_RELEASE.search(subject) or _CHORE_OF_A_RELEASE.search(subject))


@stored_query
def last_release(project: Project) -> str | None:
    """The newest commit that a release is known to have had. None where recent history shows no release."""
    tagged, tagged_at = _newest_tag(project)
    bumped = (project.git("log", "-n", "1", "--format=%H", "HEAD", "--", *_VERSION_FILES) or "").strip()
    for line in (project.git("log", "-n", _COMMITS_READ, "--format=%H %ct %s", "HEAD", "--") or "").split("\n")[:-1]:
        commit, time, subject = line.split(" ", 2)
        # A tag may lie on a release branch, so what is older counts as released too. A subject that matches
        # by mistake only makes the release seem newer, so that less is excused.
        if commit in (tagged, bumped) or int(time) < tagged_at or _NAMES_A_RELEASE.search(subject):
            return commit
    return None


def _newest_tag(project: Project) -> tuple[str, int]:
    """The commit of the newest version tag and its time, or an empty id and 0."""
    # The cache learns of new tags from this question, since they leave the history of `HEAD` as it is.
    if not _VERSION.search(project.git("show-ref", "--tags") or ""):
        return "", 0
    newest = (project.git("log", "-n", "1", "--no-walk", "--tags=*[0-9].[0-9]*", "--format=%H %ct") or "").split()
    return (newest[0], int(newest[1])) if newest else ("", 0)


@query
def is_newer_than_release(project: Project, path: str, word: str) -> bool:
    """Whether a word of a file came in after the last release, and didn't merely move there."""
    release, source = last_release(project), project.source(path)
    if release is None or source is None or not _WORD.fullmatch(word):
        return False
    pattern = whole_name(word)
    if not pattern.search(source.text) or pattern.search(text_at(project, release, path) or ""):
        return False
    options = ("-r", "-z", "--relative", "--name-only", f"-G{word}")
    listed = project.git("diff-tree", *options, release, "HEAD", "--", "*.py")
    others = (listed or "").split("\0")[:-1]
    if listed is None or len(others) > _MOST_FILES_READ:
        return False
    return not any(pattern.search(text_at(project, release, each) or "") for each in others)


def is_parameter_newer_than_release(project: Project, path: str, owner: str, name: str) -> bool:
    """Whether the function or constructor `owner` of this file takes a parameter that its last release refused."""
    release = last_release(project)
    if release is None:
        return False

    def parameters(revision: str) -> list[Defined]:
        return [each for each in defined_at(project, revision, path) if (each.kind, each.owner) == ("parameter", owner)]

    then, now = parameters(release), parameters("")
    was_refused = bool(then) and not any(each.is_open or each.name == name for each in then)
    return was_refused and any(each.name == name for each in now)
