"""Stand-ins for `os.path`, `pathlib` and `open`. The repository lies at `ROOT`, and nothing outside it can be read."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from truedoc.evaluation import operators
from truedoc.evaluation.certainties import plain
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Seq, Value
from truedoc.queries.project import Project
from truedoc.syntax.values import ROOT, repository_path

CONSTANTS = {"os.pardir": "..", "os.path.pardir": "..", "os.curdir": ".", "os.sep": "/", "os.path.sep": "/"}
_MAX_PATH_LENGTH = 4_096


class Files:
    """The files as a script sees them, with its own folder as the working directory."""

    def __init__(self, machine: Machine, project: Project, folder: str) -> None:
        self.machine = machine
        self._project = project
        self._folder = folder
        of_paths: dict[str, Callable[..., Value]] = {
            "os.fspath": str,
            "os.getcwd": self.absolute,
            "os.path.abspath": self.absolute,
            "os.path.basename": posixpath.basename,
            "os.path.dirname": posixpath.dirname,
            "os.path.join": posixpath.join,
            "os.path.normpath": posixpath.normpath,
            "os.path.realpath": self.absolute,
            "pathlib.Path": PurePosixPath,
            "pathlib.Path.cwd": lambda: PurePosixPath(self.absolute()),
            "pathlib.PurePath": PurePosixPath,
        }
        self.stand_ins = {name: self.stand_in(function) for name, function in of_paths.items()}
        self.stand_ins |= dict.fromkeys(("builtins.open", "codecs.open", "io.open"), self._open_first)

    def stand_in(self, function: Callable[..., Value]) -> Callable[[Call], Value]:
        """A stand-in that applies a pure function of paths, where all its arguments are known."""
        return lambda call: UNKNOWN if call.keywords else self.apply(function, *call.args)

    def apply(self, function: Callable[..., Value], *args: Value) -> Value:
        known = [plain(each) for each in args]
        if not all(isinstance(each, (str, PurePosixPath)) and len(str(each)) <= _MAX_PATH_LENGTH for each in known):
            return UNKNOWN
        result = operators.attempt(self.machine, function, [str(each) for each in known])
        if len(str(result)) > _MAX_PATH_LENGTH:
            return UNKNOWN
        return _Path(self, result) if isinstance(result, PurePosixPath) else result

    def absolute(self, path: str | PurePosixPath = "") -> str:
        return posixpath.normpath(posixpath.join(ROOT, self._folder, path))

    def open(self, path: Value) -> Value:
        absolute = self.apply(self.absolute, path)
        inside = repository_path(self._folder, absolute) if isinstance(absolute, str) else None
        source = self._project.source(inside) if inside else None
        if source is None or len(source.text) > self.machine.max_text:
            return UNKNOWN
        return _OpenFile(self.machine, source.text)

    def _open_first(self, call: Call) -> Value:
        return self.open(call.get("file", 0))


class _Path(Emulated):
    def __init__(self, files: Files, path: PurePosixPath) -> None:
        self._files = files
        self._path = path

    def plain(self) -> PurePosixPath:
        return self._path

    def divide(self, divisor: Value) -> Value:
        return self._files.apply(PurePosixPath, self, divisor)

    def attribute(self, name: str) -> Value:
        files, path = self._files, self._path
        match name:
            case "name" | "stem":
                return getattr(path, name)
            case "parent":
                return _Path(files, path.parent)
            case "parents":
                files.machine.spend_on_text(len(str(path)) * len(path.parts))
                return files.machine.seq([_Path(files, each) for each in path.parents], is_tuple=True)
            case "as_posix" | "joinpath" | "with_name":
                return Builtin(files.stand_in(getattr(path, name)))
            case "absolute" | "resolve":
                return Builtin(lambda call: _Path(files, PurePosixPath(files.absolute(path))))
            case "open":
                return Builtin(lambda call: files.open(self))
            case "read_text":
                return Builtin(self._read_text)
        return UNKNOWN

    def _read_text(self, call: Call) -> Value:
        opened = self._files.open(self)
        return opened.text if isinstance(opened, _OpenFile) else UNKNOWN


class _OpenFile(Emulated):
    """A text file. Its position isn't followed, so once a part of it has been read, the rest is unknown."""

    def __init__(self, machine: Machine, text: str) -> None:
        self._machine = machine
        self.text: Value = text

    def enter(self) -> Value:
        return self

    def iterate(self) -> Seq:
        lines = operators.attempt(self._machine, partial(str.splitlines, keepends=True), [self.text])
        return lines if isinstance(lines, Seq) else super().iterate()

    def attribute(self, name: str) -> Value:
        if name == "read":
            return Builtin(lambda call: UNKNOWN if call.args else self.text)
        if name == "readlines":
            return Builtin(lambda call: self.iterate())
        self.escape()
        return UNKNOWN

    def escape(self) -> None:
        self.text = UNKNOWN
