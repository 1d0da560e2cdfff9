"""Decides whether a command goes on after a line break, as its author meant it, and notes a wrong backslash."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from truedoc.syntax.shell.blanks import awaits_blank
from truedoc.syntax.shell.model import Arm, Heredoc, Redirection, SlipKind, Word
from truedoc.syntax.shell.words import BROKEN_CONTINUATION
from truedoc.text import Fragment
from truedoc.text.regex import regex

_BLANKS = regex(r"[ \t]*")
# An option, or an override such as `trainer.epochs=3`, which can be neither a command nor an assignment.
_OPTION_LINE = regex(r"[ \t]*(?:--?[A-Za-z][\w.-]*(?=[\s=\\]|$)|\+{0,2}[a-z_]\w*+(?:\.\w++)++(?==\S))")
# Material for MkDocs turns this comment into a tooltip, and leaves it out of what is copied.
_ANNOTATION = regex(r"# ?\(\d+\)!?[ \t]*$")
_LAST_BLANKS = regex(r"\\ [ \t]*+(?:\n|\Z)")
_ENDS_IN_BLANK = regex(r"[=$:>,]\Z|\A-[A-Za-z]\Z")
_COMMENT_LINES = regex(r"(?:[ \t]*#[^\n]*(?:\n|\Z))++")
_EMPTY_LINES = regex(r"(?:[ \t]*\n)*+(?:[ \t]*\Z)?")


@dataclass(eq=False, slots=True)
class Draft:
    """A command while it is being read. `start` is negative until it has a word."""

    start: int = -1
    end: int = -1
    words: list[Word] = field(default_factory=list)
    assignments: list[Word] = field(default_factory=list)
    redirections: list[Redirection] = field(default_factory=list)
    heredocs: list[Heredoc] = field(default_factory=list)
    slips: list[tuple[SlipKind, int, int]] = field(default_factory=list)
    operator: str = ""
    comment: Fragment | None = None
    output: Fragment | None = None
    is_continued: bool = False
    arms: tuple[Arm, ...] = ()


class LineBreaks:
    """The part of the lexer that reads the ends of lines. It holds the text and the command that is being read."""

    def __init__(self, code: Fragment) -> None:
        self.text = code.text
        self.end = len(code)
        self._draft = Draft()
        self._awaited: list[tuple[Draft, Word, bool]] = []
        """The heredocs that start after this line: the command, the delimiter, and whether tabs are stripped."""
        self._in_session = False

    def _slip(self, kind: SlipKind, start: int, end: int) -> None:
        self._draft.slips.append((kind, start, end))

    def _line_end(self, at: int) -> int:
        end = self.text.find("\n", at, self.end)
        return self.end if end < 0 else end

    def _indent(self, draft: Draft | None = None) -> int:
        line = self.text.rfind("\n", 0, max((draft or self._draft).start, 0)) + 1
        return skip(_BLANKS, self.text, line, len(self.text)) - line

    def _is_escaped_blank(self, at: int) -> bool:
        """Whether a `\\ ` that ends a line is an argument, as in `tr -d \\ `, and no failed continuation."""
        text, draft = self.text, self._draft
        if not _LAST_BLANKS.match(text, at, self.end):
            return False
        following = self._line_end(at) + 1
        words = [word.value for word in draft.words or draft.assignments]
        if awaits_blank(words):
            # `--sep \` may as well have its value on the next line.
            return not (words[-1].startswith("--") and draft.end < at and self._holds_a_value(following))
        if not words or draft.is_continued or self._goes_on(following):
            return False
        # It is the value of `sep=` or `-d`, or ends a prompt's text.
        return draft.end == at and _ENDS_IN_BLANK.search(words[-1]) is not None

    def _holds_a_value(self, line: int) -> bool:
        return self._goes_on(line) and not _OPTION_LINE.match(self.text, line, self.end)

    def _continuation(self, at: int) -> int:
        """Reads a backslash that ends a line, or was meant to. Returns where the command goes on."""
        text = self.text
        broken = BROKEN_CONTINUATION.match(text, at, self.end)
        if not broken and text[at + 1] != "\n":
            return at
        line_end = broken.end() if broken else at + 1
        following = min(line_end + 1, self.end)
        self._draft.is_continued = True
        after_gap = skip(_EMPTY_LINES, text, following, self.end)
        if after_gap > following or following == self.end:
            if _OPTION_LINE.match(text, after_gap, self.end):
                self._slip("blank-line-in-command", at, at + 1)
                return after_gap
            self._slip("dangling-backslash", at, at + 1)
            return line_end
        if broken and not _ANNOTATION.search(broken[0]):
            self._slip("comment-after-backslash" if "#" in broken[0] else "blank-after-backslash", at, line_end)
        after_comments = skip(_COMMENT_LINES, text, following, self.end)
        if after_comments > following and self._goes_on(after_comments):
            start = skip(_BLANKS, text, following, self.end)
            self._slip("comment-in-command", start, self._line_end(start))
            return after_comments
        return following

    def _goes_on(self, line: int) -> bool:
        """Whether the line at `line` is evidently more of the command being read."""
        if _OPTION_LINE.match(self.text, line, self.end):
            return True
        start = skip(_BLANKS, self.text, line, self.end)
        return start < self._line_end(start) and start - line > self._indent() and not self._in_session

    def _lacks_backslash(self, newline: int) -> bool:
        """Whether the line after this break evidently holds more options of the command. Notes the slip if so."""
        draft, text = self._draft, self.text
        name = draft.words[0].value if draft.words else None
        if name is None or self._awaited or name.startswith("-") or name == "case":
            return False
        last = draft.words[-1]
        if last.text.text == "\\\\" and draft.comment is None and self._goes_on_after_doubling(newline + 1):
            draft.words.pop()
            draft.is_continued = True
            self._slip("doubled-backslash", last.start, last.end)
            return True
        option = _OPTION_LINE.match(text, newline + 1, self.end)
        if option is None or last.value in ("--help", "-h"):
            return False
        is_evident = draft.is_continued or text[self._line_end(newline + 1) - 1] == "\\"
        if not is_evident and (self._in_session or len(option[0]) - len(option[0].lstrip()) <= self._indent()):
            return False
        last_line = skip(_BLANKS, text, text.rfind("\n", 0, draft.end) + 1, self.end)
        is_doubled = text.endswith("\\\\", 0, draft.end) and draft.comment is None
        self._slip("doubled-backslash" if is_doubled else "missing-backslash", max(last.start, last_line), draft.end)
        return True

    def _goes_on_after_doubling(self, line: int) -> bool:
        """Whether the lone `\\\\` above this line was meant as a continuation, and not as a backslash to pass on."""
        words = [word.value for word in self._draft.words[:-1]]
        if not words or awaits_blank(words):
            return False
        # In a session, what is only indented may be output, unless the command was being continued.
        start = skip(_BLANKS, self.text, line, self.end)
        return self._goes_on(line) or (self._draft.is_continued and line < start < self._line_end(start))


def skip(pattern: re.Pattern[str], text: str, at: int, end: int) -> int:
    match = pattern.match(text, at, end)
    return match.end() if match else at
