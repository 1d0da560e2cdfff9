"""Splits shell text into simple commands. Where the text slips, it reads on as the author meant and notes the slip."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.syntax.shell.blanks import awaits_blank
from truedoc.syntax.shell.branches import Branches
from truedoc.syntax.shell.model import Arm, Command, Heredoc, Redirection, Slip, SlipKind, Word
from truedoc.syntax.shell.words import ASSIGNMENT, BROKEN_CONTINUATION, WordReader
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MAX_NESTING = 30
_REACH = 500
_BLANKS = regex(r"[ \t]*")
_OPERATOR = regex(r"&&|\|\||;;&?|\|&|;|&(?!>)|\|(?!\w{1,60}\|(?![\w$]))")
_REDIRECTION = regex(rf"(?!\d?{ANGLE_PLACEHOLDER}|[<>]\()(\d?(?:<<<|<<-?|>>|[<>]&|>\||[<>])|&>>?)[ \t]*")
_FUNCTION = regex(r"(?:function[ \t]+([\w:.-]+)(?:[ \t]*\(\))?|([\w:.-]+)[ \t]*\(\))(?=\s*[{(])")
_ARITHMETIC = regex(r"(?:for[ \t]*)?\(\([^\n]{0,400}\)\)|\[\[ [^\n]{0,400}? \]\]|\{%[^\n]{0,400}?%\}")
_CASE_PATTERN = regex(r"\(?[^\s()]{1,200}(?: ?\| ?[^\s()|]{1,200}){0,20}\)")
_KEYWORD = regex(r"(?:if|then|elif|else|fi|while|until|do|done|esac|[{}!])(?=[\s;)]|$)")
# An option, or an override such as `trainer.epochs=3`, which can be neither a command nor an assignment.
_OPTION_LINE = regex(r"[ \t]*(?:--?[A-Za-z][\w.-]*(?=[\s=\\]|$)|\+{0,2}[a-z_]\w*+(?:\.\w++)++(?==\S))")
_BETWEEN_WORDS = regex(r"(?:\s++|\\(?=\s)|#[^\n]*+)*+")
# Material for MkDocs turns this comment into a tooltip, and leaves it out of what is copied.
_ANNOTATION = regex(r"# ?\(\d+\)!?[ \t]*$")
_LAST_BLANKS = regex(r"\\ [ \t]*+(?:\n|\Z)")
_ENDS_IN_BLANK = regex(r"[=$:>,]\Z|\A-[A-Za-z]\Z")
_COMMENT_LINES = regex(r"(?:[ \t]*#[^\n]*(?:\n|\Z))++")
_EMPTY_LINES = regex(r"(?:[ \t]*\n)*+(?:[ \t]*\Z)?")


def split_commands(code: Fragment) -> tuple[Command, ...]:
    """The simple commands of a script that has no prompts, in reading order and with those inside `$(...)`."""
    lexer = Lexer(code)
    lexer.read_script()
    commands, _ = lexer.finish()
    return commands


def first_command(code: Fragment) -> Command | None:
    """The command that the text starts with. Lines after its own are not read, so they need not be shell."""
    lexer = Lexer(code)
    lexer.read_line()
    commands, _ = lexer.finish()
    return commands[0] if commands else None


def split_words(code: Fragment) -> tuple[Word, ...]:
    """The words of a text that holds no command, such as the entries of an array."""
    return Lexer(code).read_words()


@dataclass(eq=False, slots=True)
class _Draft:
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


class Lexer:
    """Call `read_script`, `read_line`, or `read_entry` for each prompt of a session, and then `finish`."""

    def __init__(self, code: Fragment) -> None:
        self.code = code
        self.text = code.text
        self.end = len(code)
        self.comments: list[Fragment] = []
        self._words = WordReader(code, self._substitute, self._slip)
        self._drafts: list[_Draft] = []
        self._draft = _Draft()
        self._awaited: list[tuple[_Draft, Word, bool]] = []
        self._nesting = 0
        self._awaits_pattern = False
        self._in_session = False
        self._branches = Branches()

    def read_script(self, start: int = 0) -> None:
        while start < self.end:
            start = self._read_line(start)

    def read_line(self) -> None:
        """Reads the first logical line alone."""
        self._read_line(0)

    def read_words(self) -> tuple[Word, ...]:
        """Reads all of the text as words, in place of anything else and of `finish`."""
        words: list[Word] = []
        while (at := _skip(_BETWEEN_WORDS, self.text, words[-1].end if words else 0, self.end)) < self.end:
            words.append(self._words.read_plain(at) or self._words.read(at))
        del self._words
        return tuple(words)

    def read_entry(self, start: int, end: int) -> None:
        """Reads what was typed at one prompt, and takes the rest up to `end` as its output."""
        self._in_session = True
        self.end = self._words.end = self._words.unclosed_from = end
        first = len(self._drafts)
        after = self._read_line(start)
        if after < end:
            output = self.code[after:end]
            for draft in self._drafts[first:]:
                draft.output = output

    def finish(self) -> tuple[tuple[Command, ...], tuple[Slip, ...]]:
        del self._words  # it refers back to the lexer, and a cycle is never freed
        commands: list[Command] = []
        slips: list[Slip] = []
        for draft in sorted(self._drafts, key=lambda draft: draft.start):
            command = Command(
                self.code[draft.start : draft.end],
                words=tuple(draft.words),
                assignments=tuple(draft.assignments),
                redirections=tuple(draft.redirections),
                heredocs=tuple(draft.heredocs),
                operator=draft.operator,
                comment=draft.comment,
                output=draft.output,
                arms=draft.arms,
            )
            for kind, start, end in draft.slips:
                before, after = self.text[max(0, start - _REACH) : start], self.text[end : end + _REACH]
                slips.append(Slip(kind, self.code[start:end], command, self._indent(draft), before, after))
            if command.name not in ("for", "case", "select"):
                commands.append(command)
        return tuple(commands), tuple(slips)

    def _read_line(self, at: int, *, is_nested: bool = False) -> int:
        """Reads to the end of a logical line; in a substitution, to its `)`. Returns -1 where that never comes."""
        text = self.text
        subshells = 0
        while at < self.end:
            character = text[at]
            if character in " \t":
                at += 1
            elif character == "\n":
                if self._lacks_backslash(at):
                    at += 1
                    continue
                is_unfinished = self._draft.start < 0 and self._last_operator() in ("|", "&&", "||")
                self._close("")
                at = self._read_heredocs(at + 1)
                if not is_nested and not is_unfinished:
                    return at
            elif character == "#":
                at = self._comment(at)
            elif character == "\\" and self._is_escaped_blank(at):
                at = self._add(Word(self.code, at, at + 2, " ", ((at + 1, at + 2),), is_quoted=True))
            elif character == "\\" and (after := self._continuation(at)) > at:
                at = after
            elif character == ")":
                self._close("")
                at += 1
                if is_nested and not subshells:
                    return at
                subshells = max(0, subshells - 1)
            elif self._draft.start < 0 and (after := self._skip_grammar(at)) > at:
                if text[at:after] == "(":
                    subshells += 1
                at = after
            else:
                at = self._token(at)
        self._close("")
        self._read_heredocs(self.end)
        return -1 if is_nested else self.end

    def _last_operator(self) -> str:
        return self._drafts[-1].operator if self._drafts else ""

    def _skip_grammar(self, at: int) -> int:
        """Passes over what may stand before a simple command."""
        text, end = self.text, self.end
        if keyword := _KEYWORD.match(text, at, end):
            if keyword[0] == "esac":
                self._awaits_pattern = False
            self._branches.pass_keyword(keyword[0], self.code.offset(at))
            return keyword.end()
        if arithmetic := _ARITHMETIC.match(text, at, end):
            return arithmetic.end()
        if function := _FUNCTION.match(text, at, end):
            self._branches.expect_function(function[1] or function[2])
            return function.end()
        if self._awaits_pattern and (pattern := _CASE_PATTERN.match(text, at, end)):
            self._awaits_pattern = False
            self._branches.next_arm()
            return pattern.end()
        return at + 1 if text[at] == "(" else at

    def _token(self, at: int) -> int:
        text = self.text
        if word := self._words.read_plain(at):
            return self._add(word)
        if at >= self._words.optional_end and (operator := _OPERATOR.match(text, at, self.end)):
            self._close(operator[0])
            self._awaits_pattern |= operator[0].startswith(";;")
            return operator.end()
        if self._draft.start < 0:
            self._draft.start = at
        redirection = _REDIRECTION.match(text, at, self.end)
        return self._redirect(redirection) if redirection else self._add(self._words.read(at))

    def _add(self, word: Word) -> int:
        draft = self._draft
        if draft.start < 0:
            draft.start = word.start
        is_assignment = not draft.words and ASSIGNMENT.match(self.text, word.start, word.end)
        (draft.assignments if is_assignment else draft.words).append(word)
        draft.end = word.end
        return word.end

    def _redirect(self, redirection: re.Match[str]) -> int:
        text, draft = self.text, self._draft
        draft.end = at = redirection.end()
        if at < self.end and text[at] not in "\n\\":
            target = self._words.read(at)
            draft.end = target.end
            if redirection[1].lstrip("0123456789") in ("<<", "<<-"):
                self._awaited.append((draft, target, redirection[1].endswith("-")))
            else:
                draft.redirections.append(Redirection(redirection[1], target))
        return draft.end

    def _close(self, operator: str) -> None:
        draft = self._draft
        if draft.start >= 0:
            draft.operator, draft.arms = operator, self._branches.arms
            is_case = bool(draft.words) and draft.words[0].value == "case"
            self._awaits_pattern = is_case and draft.words[-1].value == "in"
            if is_case:
                self._branches.pass_keyword("case", self.code.offset(draft.start))
            self._drafts.append(draft)
        self._draft = _Draft()

    def _slip(self, kind: SlipKind, start: int, end: int) -> None:
        self._draft.slips.append((kind, start, end))

    def _line_end(self, at: int) -> int:
        end = self.text.find("\n", at, self.end)
        return self.end if end < 0 else end

    def _comment(self, at: int) -> int:
        end = self._line_end(at)
        self._draft.comment = self.code[at:end]
        self.comments.append(self._draft.comment)
        return end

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
        after_gap = _skip(_EMPTY_LINES, text, following, self.end)
        if after_gap > following or following == self.end:
            if _OPTION_LINE.match(text, after_gap, self.end):
                self._slip("blank-line-in-command", at, at + 1)
                return after_gap
            self._slip("dangling-backslash", at, at + 1)
            return line_end
        if broken and not _ANNOTATION.search(broken[0]):
            self._slip("comment-after-backslash" if "#" in broken[0] else "blank-after-backslash", at, line_end)
        after_comments = _skip(_COMMENT_LINES, text, following, self.end)
        if after_comments > following and self._goes_on(after_comments):
            start = _skip(_BLANKS, text, following, self.end)
            self._slip("comment-in-command", start, self._line_end(start))
            return after_comments
        return following

    def _goes_on(self, line: int) -> bool:
        """Whether the line at `line` is evidently more of the command being read."""
        if _OPTION_LINE.match(self.text, line, self.end):
            return True
        start = _skip(_BLANKS, self.text, line, self.end)
        return start < self._line_end(start) and start - line > self._indent() and not self._in_session

    def _indent(self, draft: _Draft | None = None) -> int:
        line = self.text.rfind("\n", 0, max((draft or self._draft).start, 0)) + 1
        return _skip(_BLANKS, self.text, line, len(self.text)) - line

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
        last_line = _skip(_BLANKS, text, text.rfind("\n", 0, draft.end) + 1, self.end)
        is_doubled = text.endswith("\\\\", 0, draft.end) and draft.comment is None
        self._slip("doubled-backslash" if is_doubled else "missing-backslash", max(last.start, last_line), draft.end)
        return True

    def _goes_on_after_doubling(self, line: int) -> bool:
        """Whether the lone `\\\\` above this line was meant as a continuation, and not as a backslash to pass on."""
        words = [word.value for word in self._draft.words[:-1]]
        if not words or awaits_blank(words):
            return False
        # In a session, what is only indented may be output, unless the command was being continued.
        start = _skip(_BLANKS, self.text, line, self.end)
        return self._goes_on(line) or (self._draft.is_continued and line < start < self._line_end(start))

    def _read_heredocs(self, at: int) -> int:
        for draft, delimiter, strips_tabs in self._awaited:
            closing = re.compile(rf"(?m)^[ \t]*{re.escape(delimiter.value)}(?:[ \t]*$|(?=[)\"']))")
            close = closing.search(self.text, at, self.end)
            body = self.code[at : close.start() if close else self.end]
            draft.heredocs.append(Heredoc(delimiter, body.dedent() if strips_tabs else body, close is not None))
            at = close.end() if close else self.end
            if close and self.text.startswith("\n", at):
                at += 1
        self._awaited = []
        return at

    def _substitute(self, at: int) -> int:
        if self._nesting >= _MAX_NESTING:
            return at + 2
        outer, awaited, arms = self._draft, self._awaited, self._branches.arms
        self._branches.enter(Arm("substitution", self.code.offset(at)))
        self._draft, self._awaited = _Draft(), []
        self._nesting += 1
        end = self._read_line(at + 2, is_nested=True)
        self._nesting -= 1
        self._draft, self._awaited, self._branches.arms = outer, awaited, arms
        if end < 0:
            self._slip("unclosed-substitution", at, at + 2)
        return self.end if end < 0 else end


def _skip(pattern: re.Pattern[str], text: str, at: int, end: int) -> int:
    match = pattern.match(text, at, end)
    return match.end() if match else at
