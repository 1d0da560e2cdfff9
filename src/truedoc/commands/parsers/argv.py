"""Stands in for `sys.argv`, to see what a program does with its command line besides giving it to a parser."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from truedoc.commands.model import HELP_NAMES
from truedoc.evaluation.certainties import plain
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.values import SURELY, UNKNOWN, Builtin, Call, Map, Seq, Value

REWRITTEN = "the program rewrites `sys.argv`"
_ANY_WORD = ""


@dataclass(eq=False, slots=True)
class Caveats:
    """Why a program may accept more than its parsers do."""

    here: Callable[[str], str]
    """Adds to a reason the place that the evaluation has reached."""
    intercepted: set[str] = field(default_factory=set)
    """The words, or the starts of words, that the program looks for by itself."""
    inserted: dict[str, str] = field(default_factory=dict)
    """The words that it may put before the others, each with the doubt to raise unless it is a subcommand."""
    reads_argv: str | None = None
    """If the program reads the words by itself, a reason that names the first such place."""
    diverts: bool = False
    """Some lines never reach the main parser, so a word that is looked for counts even if it is a subcommand."""
    _doubt: str | None = None

    @property
    def doubt(self) -> str | None:
        """Why no parser of this program can be taken as whole. The first reason is kept, with its place."""
        return self._doubt

    @doubt.setter
    def doubt(self, reason: str) -> None:
        self._doubt = self._doubt or self.here(reason)

    def note_reading(self) -> None:
        self.reads_argv = self.reads_argv or self.here("it reads `sys.argv` by itself")

    def intercept(self, compared: Value) -> None:
        """Notes that the program compares the command line with this word or list of words."""
        literal = plain(compared)
        listed = literal if isinstance(literal, (list, tuple)) else [literal]
        self.intercepted.update(each for each in listed if isinstance(each, str) and each)


@dataclass(frozen=True, slots=True)
class Word(Emulated):
    """Some word of the command line."""

    caveats: Caveats

    def attribute(self, name: str) -> Value:
        return Builtin(partial(self._method, name))

    def _method(self, name: str, call: Call) -> Value:
        if name == "startswith":
            self.caveats.intercept(call.get("", 0))
        return self if name in ("lower", "strip") else UNKNOWN

    def note_comparison(self, other: Value) -> None:
        self.caveats.intercept(other)

    def note_search(self, container: Seq | Map) -> None:
        if isinstance(container, Map):
            self.caveats.intercepted.update(key for key in container.entries if isinstance(key, str))
        elif not container.is_complete:
            self.caveats.intercepted.add(_ANY_WORD)


@dataclass(frozen=True, slots=True)
class Argv(Emulated):
    """Stands for `sys.argv[start:]`, or with `is_whole` false for only some part of that."""

    caveats: Caveats
    start: int = 0
    is_whole: bool = True

    def attribute(self, name: str) -> Value:
        return Builtin(partial(self._method, name))

    def _method(self, name: str, call: Call) -> Value:
        if name == "copy":
            return self
        word = call.get("", 0)
        if name in ("index", "count", "remove") and isinstance(word, str):
            self.caveats.intercepted.add(word)
        elif name == "insert" and word == 1 - self.start and isinstance(inserted := call.get("", 1), str):
            self.caveats.inserted.setdefault(inserted, self.caveats.here(REWRITTEN))
        elif name != "append" or word not in HELP_NAMES:
            self.caveats.doubt = REWRITTEN
        return UNKNOWN

    def copy(self) -> Argv:
        return self

    def iterate(self) -> Seq:
        self.caveats.note_reading()
        return Seq([Word(self.caveats)], SURELY, is_exact=False, is_complete=False)

    def get_item(self, key: Value) -> Value:
        if not isinstance(key, slice):
            if key == 0 and self.start == 0:
                return UNKNOWN
            self.caveats.note_reading()
            return Word(self.caveats)
        if key.stop is None and key.step is None and (key.start or 0) >= 0:
            return replace(self, start=self.start + (key.start or 0))
        return UNKNOWN if key.stop is UNKNOWN else replace(self, is_whole=False)

    def note_change(self, key: Value) -> None:
        # The first item is only the program's name.
        if key != 0:
            self.caveats.doubt = REWRITTEN

    def note_comparison(self, other: Value) -> None:
        self.caveats.intercept(other)

    def escape(self) -> None:
        self.caveats.note_reading()
