"""The questions that a project puts to its file tree, and how to tell that their answers are unchanged."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any

from truedoc.engine.skimmed import Skimmed
from truedoc.text import Misencoded, Source, Unreadable
from truedoc.text.path_kinds import is_in_tests
from truedoc.workspace.gaps import history_state
from truedoc.workspace.git import GitAnswer, GitFailure
from truedoc.workspace.tree import LIST_FILES, FileTree

SEPARATOR = "\0"
"""Joins a question's name and arguments into its key."""

_READ = "read" + SEPARATOR
_GIT = "git" + SEPARATOR
_ABOUT_A_PATH = ("kind", "real_path", "listing")
_FAILED = "failed"
"""The token of a reading of history that gave no answer. Nothing vouches for that, so every run tries it again."""
# What these print follows from the `history_state`, and may be slow to get.
_HISTORY_COMMANDS = frozenset({"cat-file", "diff-tree", "log", "ls-tree", "rev-list"})


def digest(data: str | bytes) -> str:
    encoded = data if isinstance(data, bytes) else data.encode(errors="surrogatepass")
    return hashlib.sha256(encoded).hexdigest()[:24]


def _reads_history(key: str) -> bool:
    return key.startswith(_GIT) and key.split(SEPARATOR, 2)[1] in _HISTORY_COMMANDS


def _spelled_out(answer: str | None, *, path: str) -> str:
    """The token of an answer that is shorter than its digest. Most real paths are the very path that was asked for."""
    if answer is None:
        return ""
    return "=" if answer == path else f":{answer}"


class Inputs:
    """Answers each question once, and gives a token that differs whenever the answer does."""

    def __init__(self, tree: FileTree, *, has_base: bool = False) -> None:
        self.tree = tree
        # What is asked of the base is recorded there, so nothing that used it may be reused here.
        self._base_token = os.urandom(8).hex() if has_base else ""
        self._answers: dict[str, Any] = {}
        self._skimmed = Skimmed()
        self._skimmed_tokens: dict[str, str] = {}
        self._is_retyped = False

    def retyped(self, tree: FileTree) -> Inputs:
        """The inputs of a tree that differs from this one only in the text of unsaved files, which have no stamp."""
        inputs = Inputs(tree)
        inputs._answers = {key: answer for key, answer in self._answers.items() if not key.startswith(_READ)}
        inputs._is_retyped = True
        return inputs

    def answer(self, key: str) -> Any:
        """The tree's answer to an input's key.

        For `read`, that is a `Source`, or the `Unreadable` that says why not.
        """
        if key in self._answers:
            return self._answers[key]
        name, _, path = key.partition(SEPARATOR)
        if name in _ABOUT_A_PATH:
            answer: Any = getattr(self.tree, name)(path)
        elif name == "read":
            if skimmed := self._skimmed.get(path):
                return skimmed
            answer = self._read(path)
            if isinstance(answer, Source) and is_in_tests(path):
                self._skim(key, answer)
                return answer
        elif name == "content":
            answer = self._content(path)
        elif _reads_history(key):
            answer = self._history(key.split(SEPARATOR)[1:])
        else:
            answer = getattr(self.tree, name)(*key.split(SEPARATOR)[1:])
        self._answers[key] = answer
        return answer

    def assume(self, key: str, answer: Any) -> None:
        """Take the answer that another process of the run was given."""
        self._answers.setdefault(key, answer)

    def git_failures(self) -> dict[str, GitFailure]:
        """The questions that git has failed to answer so far, by key."""
        return {key: answer for key, answer in self._answers.items() if type(answer) is GitFailure}

    def has_missed_history(self) -> bool:
        return any(map(_reads_history, self.git_failures()))

    def failed_readings(self) -> set[str]:
        """The keys of the questions about a history that is there, to which git has given no answer."""
        return {key for key in self.git_failures() if _reads_history(key) and self._history_token(key) == _FAILED}

    def forget(self, keys: Iterable[str]) -> None:
        """Drop these answers, until they are asked for again."""
        for key in keys:
            del self._answers[key]

    def _history(self, line: list[str]) -> GitAnswer:
        # The state is taken first, so that it never vouches for an answer that is older than itself.
        state = history_state(self.tree.git)
        return self.tree.git(*line) if isinstance(state, str) else state

    def _history_token(self, key: str) -> str:
        state = history_state(self.tree.git)
        has_failed = isinstance(state, str) and isinstance(self._answers.get(key), GitFailure)
        return _FAILED if has_failed else digest(repr(state))

    def slim(self, path: str) -> None:
        """Free what is kept beside a file's text."""
        if isinstance(source := self._answers.get(_READ + path), Source):
            source.forget_lines()

    def _read(self, path: str) -> Source | Unreadable:
        try:
            return Source.from_bytes(path, self.tree.read_bytes(path))
        except Unreadable as refusal:
            # The error behind it would keep the file's bytes, and every frame of the stack with its variables.
            refusal.__context__ = None
            return refusal.with_traceback(None)

    def _skim(self, key: str, source: Source) -> None:
        """Note a reading of a text that isn't kept. If two readings differ, no later run finds the file unchanged."""
        self._skimmed.add(source)
        token = digest(source.text)
        if self._skimmed_tokens.setdefault(key, token) != token:
            self._skimmed_tokens[key] = os.urandom(8).hex()

    def _content(self, path: str) -> bytes | None:
        try:
            return self.tree.read_bytes(path)
        except Unreadable:
            return None

    def token(self, key: str) -> str:
        """A short string that differs whenever the input's answer does."""
        name, _, rest = key.partition(SEPARATOR)
        if name in ("kind", "real_path"):
            return _spelled_out(self.answer(key), path=rest)
        if name == "base":
            return self._base_token
        if _reads_history(key):
            return self._history_token(key)
        if key in self._skimmed_tokens:
            return self._skimmed_tokens[key]
        answer = self.answer(key)
        if isinstance(answer, Source):
            return digest(answer.text)
        if isinstance(answer, bytes):
            return digest(answer)
        if isinstance(answer, Misencoded):
            return digest(f"{answer}{SEPARATOR}{answer.approximation.text}")
        return digest(SEPARATOR.join(answer) if type(answer) is tuple else f"{answer!r}")

    def stamp(self, key: str) -> str:
        """What vouches for a file's content without reading it; empty where nothing does."""
        return self.tree.stamp(key.removeprefix(_READ)) if key.startswith(_READ) else ""

    def changed(self, keys: list[str], tokens: list[str], stamps: list[str]) -> Iterator[int]:
        """The index of each input whose answer is no longer the one with that token. Renews `stamps` in place."""
        if self._is_retyped:
            unstamped = (index for index, key in enumerate(keys) if not stamps[index] and key.startswith(_READ))
            yield from (index for index in unstamped if self.token(keys[index]) != tokens[index])
            return
        # Waiting for git overlaps with the looks at the files' stamps. All other answers rest on git's list of files.
        asked = {key: token for key, token in zip(keys, tokens, strict=True) if key.startswith(_GIT)}
        asking = threading.Thread(target=self._ask_git, args=(asked,), daemon=True)
        asking.start()
        unvouched = []
        for index, key in enumerate(keys):
            stamp = self.stamp(key)
            if key and not (stamp and stamp == stamps[index]):
                stamps[index] = stamp
                unvouched.append(index)
        asking.join()
        yield from (index for index in unvouched if self.token(keys[index]) != tokens[index])

    def _ask_git(self, old_tokens: dict[str, str]) -> None:
        # Only git's part of it: two threads that both look at the disk trade the GIL at every system call.
        self.tree.git(*LIST_FILES)
        for key, old_token in old_tokens.items():
            # Where there is no history, asking for it costs nothing.
            if old_token == _FAILED or not isinstance(history_state(self.tree.git), str):
                self.answer(key)
            else:
                self.token(key)
