"""What became of a file or folder that is gone: the commit that took it away, and where it is now."""

from __future__ import annotations

import posixpath
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from truedoc.history.commits import commit_details, committed_files, deletions, revision_before, text_at, when
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.paths import is_within

_LONGEST_CHAIN = 12
_MOST_COMPARED = 200
_LEAST_SHARED = 0.5


class Departure(NamedTuple):
    path: str
    commit: str
    """Empty where the change isn't committed yet."""
    when: str
    """A phrase such as "in commit 1a2b3c4d (2024-05-01)"."""
    now: str | None
    """Where it is today, after any further moves."""
    is_sure: bool = True
    """False where a later commit changed its name, since the file may have changed its purpose too."""

    @property
    def is_now_a_package(self) -> bool:
        return self.now == _as_package(self.path)

    @property
    def story(self) -> str:
        if self.now is None:
            return f"`{self.path}` was removed {self.when}"
        if self.is_now_a_package:
            return f"`{self.path}` went {self.when}, and the module is now the package `{self.now}`"
        if not self.is_sure:
            return f"`{self.path}` is gone: it was moved or renamed {self.when}"
        verb = "renamed" if posixpath.dirname(self.now) == posixpath.dirname(self.path) else "moved"
        return f"`{self.path}` was {verb} {self.when}, and is now `{self.now}`"

    @property
    def last_revision(self) -> str:
        """The last revision that had the path."""
        return revision_before(self.commit)


@stored_query
def departure(project: Project, path: str) -> Departure | None:
    """When a path went, and where it is now. None where it is still there, or git doesn't remember it."""
    first = _step(project, path) if path and not project.kind(path) else None
    if first is None:
        return None
    now = first.now
    package = _as_package(path)
    if now and project.kind(package) and not is_within(now, posixpath.dirname(package)):
        # Importers find the package. Git has followed a part that was split off.
        return first._replace(now=package)
    for _ in range(_LONGEST_CHAIN):
        if now is None or project.kind(now):
            keeps_name = posixpath.basename(now or "") == posixpath.basename(first.now or "")
            return first._replace(now=now, is_sure=keeps_name)
        following = _step(project, now)
        now = following.now if following else None
    return first._replace(now=None)


def _as_package(path: str) -> str:
    """`shop/till/__init__.py` for `shop/till.py`."""
    return f"{path.removesuffix('.py')}/__init__.py"


@stored_query
def why_departures_are_unknown(project: Project) -> str | None:
    """Why a path with no departure may still have existed."""
    return deletions(project).gap


def _step(project: Project, path: str) -> Departure | None:
    """The last departure of a path, with where that one commit took it."""
    if files := _at_or_under(committed_files(project), path)[:_MOST_COMPARED]:
        renames = {old: new for old in files if (new := _uncommitted_rename(project, old))}
        return Departure(path, "", when(project, ""), _destination(path, files, renames))
    paths, commits = _removed(project)
    files = _at_or_under(paths, path)
    if not files:
        return None
    age, commit = min(commits[each] for each in files)
    last_to_go = [each for each in files if commits[each] == (age, commit)]
    now = _destination(path, last_to_go, commit_details(project, commit).renames)
    return Departure(path, commit, when(project, commit), now)


@query
def _removed(project: Project) -> tuple[list[str], dict[str, tuple[int, str]]]:
    """All removed paths, sorted; and for each, the age and the id of the commit that removed it. 0 is the newest."""
    by_commit = enumerate(deletions(project).paths.items())
    commits = {path: (age, commit) for age, (commit, paths) in by_commit for path in paths}
    return sorted(commits), commits


def _at_or_under(paths: Sequence[str], path: str) -> Sequence[str]:
    """The path itself if the sorted `paths` have it, or else those that lie in a folder of that name."""
    index = bisect_left(paths, path)
    if index < len(paths) and paths[index] == path:
        return [path]
    # `0` is the character after `/`.
    return paths[bisect_left(paths, f"{path}/") : bisect_left(paths, f"{path}0")]


def _destination(path: str, files: Sequence[str], renames: dict[str, str]) -> str | None:
    """Where the renames took a path. A folder went where more than half of its `files` went."""
    if path in renames:
        return renames[path]
    inner = {old: old[len(path) :] for old in files if old in renames}
    votes = Counter(renames[old].removesuffix(rest) for old, rest in inner.items() if renames[old].endswith(rest))
    return next((folder for folder, count in votes.most_common(1) if count * 2 > len(files)), None)


@query
def _uncommitted_files(project: Project) -> list[str]:
    return sorted(set(project.files()).difference(committed_files(project)))


def _uncommitted_rename(project: Project, path: str) -> str | None:
    """The one new file that shares most of the old one's lines. Git can't be asked: it would run filter drivers."""
    name, suffix = posixpath.basename(path), posixpath.splitext(path)[1]
    added = _uncommitted_files(project)
    namesakes = [each for each in added if posixpath.basename(each) == name]
    candidates = (namesakes or [each for each in added if each.endswith(suffix)])[:_MOST_COMPARED]
    old = text_at(project, "HEAD", path) if candidates else None
    if old is None:
        return None
    shares = {}
    for candidate in candidates:
        if source := project.source(candidate):
            shares[candidate] = share_of_lines(old, source.text)
        elif namesakes == [candidate]:  # an image, which can't be compared as text
            return candidate
    most = max([_LEAST_SHARED, *shares.values()])
    best = [candidate for candidate, share in shares.items() if share == most]
    return best[0] if len(best) == 1 else None


def share_of_lines(old: str, new: str) -> float:
    """How many of the longer text's lines the other has too, from 0 to 1."""
    before, after = _lines(old), _lines(new)
    return (before & after).total() / max(before.total(), after.total(), 1)


def _lines(text: str) -> Counter[str]:
    return Counter(filter(None, map(str.strip, text.split("\n"))))
