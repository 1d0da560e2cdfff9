"""What a checkout can't tell that a full clone can, with the reason and the cure."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from truedoc.text.plurals import counted
from truedoc.text.regex import regex
from truedoc.workspace.checkout import CheckoutTree
from truedoc.workspace.git import NOT_INSTALLED, GitAnswer, GitFailure, printed_by
from truedoc.workspace.locate import BASELINE, SETTINGS_FILES, repository_top
from truedoc.workspace.tree import LIST_FILES, FileTree

DEEPEN = "run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub's checkout action"

_REPLACED = "--glob=refs/replace"
# Whether it is shallow, the commit at HEAD, and each replacement's commit and name.
_STATE = ("rev-parse", "--is-shallow-repository", "HEAD", _REPLACED, "--symbolic-full-name", _REPLACED)
_OLDEST_COMMITS = ("rev-list", "--max-parents=0", "HEAD", "--")
_FILTERED_REMOTES = ("config", "--local", "--no-includes", "--get-regexp", r"^remote\..*\.promisor$|\.partialclone$")
_LACKS_AN_OBJECT = regex(
    r"promisor|lazy fetching|unable to read (?:tree )?\(?[\da-f]{40}|bad (?:file|(?:tree )?object)"
)

Git = Callable[..., GitAnswer]


class CheckoutGap(NamedTuple):
    """Something that keeps a run from reading all of the project's history or files."""

    kind: Literal["no repository", "no git", "refused", "no commits", "shallow", "partial", "failed", "sparse"]
    reason: str
    """A clause, such as "this clone is shallow". It quotes git where git gave a reason."""
    cure: str
    """What to do about it, as a clause."""

    @property
    def notice(self) -> str:
        if self.kind == "sparse":
            return f"{self.reason}, and nothing is reported in those; to check them, {self.cure}"
        return f"{self.reason}, so findings that rest on history may be missing; {self.cure}"


def checkout_gaps(root: Path) -> tuple[CheckoutGap, ...]:
    """What is known to be lacking before any rule has run. A run's own are in `Checked.gaps`."""
    return gaps_of(root, CheckoutTree(root))


def gaps_of(root: Path, tree: FileTree, failures: Iterable[GitFailure] = ()) -> tuple[CheckoutGap, ...]:
    """The gap in the history, if any, and then that in the files."""
    return tuple(filter(None, (history_gap(root, tree.git, failures), _sparse_gap(tree))))


def _sparse_gap(tree: FileTree) -> CheckoutGap | None:
    _, left_out, unfetched = tree.differences()
    if not left_out:
        return None
    reason = f"this sparse checkout leaves out {counted(len(left_out), 'file')}"
    unread = [name for name in SETTINGS_FILES if name in left_out]
    if BASELINE in unfetched:
        unread.append(BASELINE)
    if unread:
        reason += f" (so any settings or entries in {' or '.join(f'`{name}`' for name in unread)} don't apply)"
    return CheckoutGap("sparse", reason, "run `git sparse-checkout disable`")


def history_state(git: Git) -> GitAnswer:
    """Something that changes whenever the history that leads to `HEAD` does. None before the first commit."""
    state = git(*_STATE)
    if not _is_shallow(state):
        return state
    oldest = git(*_OLDEST_COMMITS)
    return f"{state}{oldest}" if isinstance(oldest, str) else oldest


def history_gap(root: Path, git: Git, failures: Iterable[GitFailure] = ()) -> CheckoutGap | None:
    """Why git can't show the whole history, or None where it can. `failures` are those that a run has met."""
    state = history_state(git)
    if isinstance(state, GitFailure):
        return _why_unusable(root, state)
    if state is None:
        return CheckoutGap(
            "no commits", "this repository has no commit yet", "check a clone that has the project's history"
        )
    listed = git(*LIST_FILES)
    if isinstance(listed, GitFailure):
        return _why_failed(git, listed)
    if listed == "":
        return CheckoutGap("no repository", "the repository around this folder ignores it", "check a git clone")
    if _is_shallow(state):
        return CheckoutGap("shallow", "this clone is shallow", DEEPEN)
    failure = min(failures, default=None)
    return _why_failed(git, failure) if failure else None


def _is_shallow(state: GitAnswer) -> bool:
    return isinstance(state, str) and state.startswith("true\n")


def _why_unusable(root: Path, failure: GitFailure) -> CheckoutGap:
    if repository_top(root) is None:
        return CheckoutGap("no repository", "this folder is in no git repository", "check a git clone")
    if failure == NOT_INSTALLED:
        return CheckoutGap("no git", failure.reason, "install git, or put it on the PATH")
    complaint, _, advice = failure.reason.partition(" To add an exception")
    if command := advice.partition("call: ")[2]:
        reason = f"git refuses this repository ({complaint})"
        return CheckoutGap("refused", reason, f"if you trust it, run `{command}`")
    return CheckoutGap("refused", f"git can't read this repository ({failure.reason})", "make `git log` work here")


def _why_failed(git: Git, failure: GitFailure) -> CheckoutGap:
    if not _LACKS_AN_OBJECT.search(failure.reason):
        return CheckoutGap("failed", f"git failed ({failure.reason})", "if that lasts, run `git fsck`")
    if printed_by(git(*_FILTERED_REMOTES)):
        # Git's own words would blame the remote, which it was told not to ask.
        reason = "this partial clone lacks old content that a rule asked for"
        return CheckoutGap("partial", reason, "run `git fetch --refetch --no-filter`, or clone without `--filter`")
    reason = f"this repository has lost some of its objects ({failure.reason})"
    return CheckoutGap("failed", reason, "`git fsck` lists them, and a fresh clone of a whole copy has them")
