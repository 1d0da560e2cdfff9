"""The `Project` that rules see: it answers lazily, and remembers its answers."""

from __future__ import annotations

import posixpath
import time
from collections import defaultdict, deque
from collections.abc import Container, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from truedoc.config.schema import Config
from truedoc.document.blocks import Block
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.engine.inputs import SEPARATOR, Inputs
from truedoc.engine.queries import NO_ANSWER, key_of
from truedoc.markup.documents import documents
from truedoc.queries.project import Differences, Kind, Project, Query, query, query_of
from truedoc.text import Misencoded, Source, Unreadable
from truedoc.workspace.git import LIST_REMOTES, GitAnswer, printed_by
from truedoc.workspace.tree import FileTree, is_ignored

if TYPE_CHECKING:
    # Only a run with other processes is to pay for importing `multiprocessing`.
    from truedoc.engine.team import Team

Question = tuple[str, tuple[Hashable, ...]]

UNDER_WAY: Any = object()
"""Stands for an answer while it is worked out, which shows up a query that depends on itself."""

_PARTS_OF_A_PAGE = (Document, Block, Code)
_DOCUMENTS = query_of(documents)


class AnsweringProject:
    """Enough for a run that keeps nothing. `RecordingProject` also notes what each answer rested on."""

    def __init__(self, tree: FileTree | Inputs, config: Config) -> None:
        self.config = config
        self.inputs = tree if isinstance(tree, Inputs) else Inputs(tree)
        self.team: Team | None = None
        self._base: AnsweringProject | None = None
        self._changed_files: tuple[str, ...] = ()
        self._answers: defaultdict[str, dict[tuple[Hashable, ...], Any]] = defaultdict(dict)
        """By the query's name, and then by its arguments."""
        self._about_pages: dict[str, list[Question]] = {}
        """By path, the questions about a page or its parts since the last `forget_page`."""
        self._about_waiting_pages: dict[str, list[Question]] = {}
        self.newly_read: deque[str] = deque()
        """The files whose documents were made, for whoever picks the next file to check."""
        # A cycle leaves the freeing of all this to the collector, which a process about to exit never runs.
        self._itself = self

    def compare_with(self, base: AnsweringProject, changed_files: tuple[str, ...]) -> None:
        """Give the project its base. Its inputs must have been made with `has_base`."""
        self._base, self._changed_files = base, changed_files

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        value = self._answers[query.name].get(arguments, UNDER_WAY)
        if value is UNDER_WAY:
            value = self._settle(query, arguments)
        if type(value) is Unreadable:
            raise value.with_traceback(None)
        return value

    def _settle(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        """Work out and remember the answer to a question that has none yet."""
        answers = self._answers[query.name]
        # The count tells whether the question was there already, without hashing its arguments once more.
        count = len(answers)
        answers[arguments] = UNDER_WAY
        if len(answers) == count:
            raise RuntimeError(f"the query {query.name, arguments} depends on itself")
        try:
            answer = answers[arguments] = self._answer(query, arguments)
        except BaseException:
            del answers[arguments]
            raise
        if arguments and isinstance(arguments[0], _PARTS_OF_A_PAGE):
            self._about_pages.setdefault(arguments[0].text.source.path, []).append((query.name, arguments))
        elif query is _DOCUMENTS:
            self.newly_read.append(str(arguments[0]))
        return answer

    def _answer(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        """What is remembered of a question: here, only its value."""
        if query.stored and self.team and not query.focus:
            return self._shared_value(self.team, query, arguments)
        function = query.function
        try:
            # Python is much quicker to make a call that has no star.
            if len(arguments) == 1:
                return function(self, arguments[0])
            return function(self, *arguments)
        except Unreadable as refusal:
            return Unreadable(str(refusal), refusal.line)

    def _shared_value(self, team: Team, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        """Another process's answer, or else this one's, which it offers to the others."""
        key = key_of(query, arguments)
        value = team.borrow(key)
        if value is NO_ANSWER:
            started = time.perf_counter()
            value = self._value(query, arguments)
            team.offer(key, value, time.perf_counter() - started)
        return value

    def _value(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        try:
            return query.function(self, *arguments)
        except Unreadable as refusal:
            return Unreadable(str(refusal), refusal.line)

    def expect(self, query: Query, names: Sequence[str]) -> None:
        if self.team:
            self.team.sweep(self, query, names)

    def knows(self, query: Query, arguments: tuple[Hashable, ...]) -> bool:
        """Whether asking a stored query would take no work."""
        return arguments in self._answers[query.name]

    def forget_page(self, path: str, waiting: Container[str] = ()) -> None:
        """Free a checked file's documents and all that was concluded from documents. They are most of the memory.

        What was concluded from a file that is still `waiting` to be checked stays until its turn.
        """
        self.inputs.slim(path)
        spent: list[Question] = [(_DOCUMENTS.name, (path,)), *self._about_waiting_pages.pop(path, ())]
        for page, questions in self._about_pages.items():
            if page in waiting:
                self._about_waiting_pages.setdefault(page, []).extend(questions)
            else:
                spent += questions
        self._about_pages.clear()
        for name, arguments in spent:
            self._answers[name].pop(arguments, None)

    def _input(self, key: str) -> Any:
        return self.inputs.answer(key)

    @property
    def base(self) -> AnsweringProject | None:
        return self._base

    def changed_files(self) -> tuple[str, ...]:
        return self._changed_files if self.base else ()

    def files(self) -> tuple[str, ...]:
        files: tuple[str, ...] = self._input("files")
        return files

    def kind(self, path: str) -> Kind | None:
        kind: Kind | None = self._input("kind\0" + _normal(path))
        return kind

    def listing(self, folder: str) -> tuple[str, ...]:
        names: tuple[str, ...] = self._input("listing\0" + _normal(folder))
        return names

    def real_path(self, path: str) -> str | None:
        real: str | None = self._input("real_path\0" + _normal(path))
        return real

    def differences(self) -> Differences:
        differences: Differences = self._input("differences")
        return differences

    def git(self, command: str, *arguments: str) -> str | None:
        return printed_by(self.git_answer(command, *arguments))

    def git_answer(self, command: str, *arguments: str) -> GitAnswer:
        key = SEPARATOR.join(("git", command, *arguments))
        shared = self.team.borrow(key) if self.team else NO_ANSWER
        if shared is not NO_ANSWER:
            self.inputs.assume(key, shared)
        started = time.perf_counter()
        answer: GitAnswer = self._input(key)
        if self.team:
            self.team.offer(key, answer, time.perf_counter() - started)
        return answer

    def read(self, path: str) -> Source:
        source: Source | Unreadable = self._input("read\0" + _normal(path))
        if isinstance(source, Unreadable):
            raise source.with_traceback(None)
        return source

    def source(self, path: str) -> Source | None:
        source = self._input("read\0" + _normal(path))
        if isinstance(source, Source):
            return source
        return source.approximation if isinstance(source, Misencoded) else None

    def content(self, path: str) -> bytes | None:
        content: bytes | None = self._input("content\0" + _normal(path))
        return content

    def is_ignored(self, path: str) -> bool:
        return _is_ignored(self, _normal(path))

    def remotes(self) -> tuple[str, ...]:
        listed = self.git(*LIST_REMOTES) or ""
        return tuple(line.partition(" ")[2] for line in listed.split("\n") if line)


@query
def _is_ignored(project: Project, path: str) -> bool:
    # A missing path may stand for a folder, which a pattern such as `build/` would cover.
    names = [path] if project.kind(path) == "file" else [path, path + "/"]
    return any(is_ignored(name, lambda folder: _ignore_patterns(project, folder)) for name in names)


@query
def _ignore_patterns(project: Project, folder: str) -> tuple[str, ...]:
    path = posixpath.join(folder, ".gitignore")
    source = project.source(path)
    # One that ignores itself can be read, but no clone has it.
    patterns = tuple(source.text.split("\n")) if source and project.kind(path) else ()
    return patterns if folder else patterns + _left_out_of_an_archive(project)


def _left_out_of_an_archive(project: Project) -> tuple[str, ...]:
    """The patterns that `git archive` skips, where the folder may be such an archive."""
    source = project.source(".gitattributes")
    rules = map(str.split, source.text.split("\n") if source else ())
    patterns = tuple(words[0] for words in rules if "export-ignore" in words[1:])
    return patterns if patterns and project.git("rev-parse", "--git-dir") is None else ()


def _normal(path: str) -> str:
    """The path with no `.` or `..` among its parts, and the root as `""`. Nearly every path is so already."""
    if "./" not in path and "//" not in path and path[-1:] not in "./":
        return path
    path = posixpath.normpath(path)
    return "" if path == "." else path
