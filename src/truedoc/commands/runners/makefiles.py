"""The targets of a Makefile, read without running make."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.commands.runners.includes import IncludingReader
from truedoc.queries.project import Project, stored_query
from truedoc.text import Location, Source
from truedoc.text.regex import regex

_VARIABLE = regex(r"\$[({]([\w.-]+)[)}]")
_INNERMOST = regex(r"\$\([^()]*\)|\$\{[^{}]*\}|\$[^({]")
_ASSIGNMENT = regex(r"(?:(?:export|override)\s+)*([^\s:=#+?!]+)\s*(:{1,3}|[+?!])?=\s*(.*)")
_INCLUDE = regex(r"[-s]?include\s+(.*)")
_CONDITION = regex(r"(?:ifeq|ifneq|ifdef|ifndef|else|endif|vpath|export|unexport)\b")
_DEFINE = regex(r"(?:(?:export|override)\s+)*define\s")
_MAX_LINE = 20_000
_MAX_VALUE = 2000
_VARIABLE_DEPTH = 4
_CALL_DEPTH = 8


class Makefile(NamedTuple):
    targets: dict[str, Location]
    patterns: tuple[str, ...]
    """Targets with `%` for any text: pattern rules, and names that are partly computed."""
    open_to: str | None = None
    """Why it may have other targets too."""


@stored_query
def makefile(project: Project, path: str, folder: str) -> Makefile:
    """The targets of a Makefile and of those that it includes, when make runs in `folder`."""
    reader = _Reader(project, folder)
    reader.read(path)
    return Makefile(reader.targets, tuple(reader.patterns), reader.open_to)


class _Reader(IncludingReader):
    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(project)
        self.folder = folder
        self.targets: dict[str, Location] = {}
        self.patterns: list[str] = []
        self.variables: dict[str, str] = {}

    def read_source(self, path: str, source: Source) -> None:
        defining, pending, start = 0, "", 1
        for number, line in enumerate(source.text.split("\n"), 1):
            start = start if pending else number
            if line.endswith("\\"):
                pending = (pending + line[:-1] + " ")[:_MAX_LINE]
                continue
            line, pending = (pending + line)[:_MAX_LINE], ""
            text = line.partition("#")[0].strip()
            if _DEFINE.match(text):
                defining += 1
            elif defining:
                if text == "endef":
                    defining -= 1
            elif text and not line.startswith("\t"):
                self._statement(text, Location(path, start, 1, start, len(source.line_text(start)) + 1))

    def _statement(self, text: str, location: Location) -> None:
        if assignment := _ASSIGNMENT.match(text):
            name, operator, value = assignment.groups()
            self._assign(name, "$(shell)" if operator == "!" else value)
        elif include := _INCLUDE.match(text):
            for name in self._expanded(include[1]).split():
                if "%" in name or "*" in name:
                    self.open_to = "it includes files whose names are computed"
                else:
                    self.read(posixpath.normpath(posixpath.join(self.folder, name)))
        elif not _CONDITION.match(text):
            self._rule(text, location)

    def _assign(self, name: str, value: str) -> None:
        """Adds to a variable's value. Which of several assignments holds may depend on a condition, so all count."""
        words = f"{self.variables.get(name, '')} {value}".strip()
        # What is cut off a long value counts as computed.
        self.variables[name] = words if len(words) <= _MAX_VALUE else f"{words[:_MAX_VALUE]} %"

    def _rule(self, text: str, location: Location) -> None:
        head, colon, tail = self._expanded(text).partition(":")
        if not colon and re.search(r"\$[({](?:eval|call|foreach)\b", text):
            self.open_to = "it generates rules"
        names = head.rstrip("&").split() if colon else []
        if ".DEFAULT" in names:
            self.open_to = "it has a rule for any target"
        # A phony target with no rule does nothing, but make accepts it.
        for name in tail.split() if names == [".PHONY"] else names:
            if "%" not in name:
                if names != [".PHONY"] or name not in self.targets:
                    self.targets[name] = location
            elif name.strip("%"):
                self.patterns.append(name)
            elif names != [".PHONY"]:
                self.open_to = "it has a rule for any target" if "%" in text else "some of its targets are computed"

    def _expanded(self, text: str) -> str:
        """The text with its variables replaced, and `%` for whatever is computed."""
        for _ in range(_VARIABLE_DEPTH):
            text = _VARIABLE.sub(lambda match: self.variables.get(match[1], "%"), text)[:_MAX_LINE]
        for _ in range(_CALL_DEPTH):
            text = _INNERMOST.sub("%", text)
        return text
