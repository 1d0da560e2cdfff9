"""Splits shell text into simple commands. Where the text slips, it reads on as the author meant and notes the slip."""

from __future__ import annotations

import re

from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.syntax.shell.branches import Branches
from truedoc.syntax.shell.line_breaks import Draft, LineBreaks, skip
from truedoc.syntax.shell.model import Arm, Command, Heredoc, Redirection, Slip, Word
from truedoc.syntax.shell.words import ASSIGNMENT, WordReader
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MAX_NESTING = 30
_REACH = 500
_OPERATOR = regex(r"&&|\|\||;;&?|\|&|;|&(?!>)|\|(?!\w{1,60}\|(?![\w$]))")
_REDIRECTION = regex(rf"(?!\d?{ANGLE_PLACEHOLDER}|[<>]\()(\d?(?:<<<|<<-?|>>|[<>]&|>\||[<>])|&>>?)[ \t]*")
_FUNCTION = regex(r"(?:function[ \t]+([\w:.-]+)(?:[ \t]*\(\))?|([\w:.-]+)[ \t]*\(\))(?=\s*[{(])")
_ARITHMETIC = regex(r"(?:for[ \t]*)?\(\([^\n]{0,400}\)\)|\[\[ [^\n]{0,400}? \]\]|\{%[^\n]{0,400}?%\}")
_CASE_PATTERN = regex(r"\(?[^\s()]{1,200}(?: ?\| ?[^\s()|]{1,200}){0,20}\)")
_KEYWORD = regex(r"(?:if|then|elif|else|fi|while|until|do|done|esac|[{}!])(?=[\s;)]|$)")
_BETWEEN_WORDS = regex(r"(?:\s++|\\(?=\s)|#[^\n]*+)*+")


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


class Lexer(LineBreaks):
    """Call `read_script`, `read_line`, or `read_entry` for each prompt of a session, and then `finish`."""

    def __init__(self, code: Fragment) -> None:
        super().__init__(code)
        self.code = code
        self.comments: list[Fragment] = []
        self._words = WordReader(code, self._substitute, self._slip)
        self._drafts: list[Draft] = []
        self._nesting = 0
        self._awaits_pattern = False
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
        while (at := skip(_BETWEEN_WORDS, self.text, words[-1].end if words else 0, self.end)) < self.end:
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
        self._draft = Draft()

    def _comment(self, at: int) -> int:
        end = self._line_end(at)
        self._draft.comment = self.code[at:end]
        self.comments.append(self._draft.comment)
        return end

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
        self._draft, self._awaited = Draft(), []
        self._nesting += 1
        end = self._read_line(at + 2, is_nested=True)
        self._nesting -= 1
        self._draft, self._awaited, self._branches.arms = outer, awaited, arms
        if end < 0:
            self._slip("unclosed-substitution", at, at + 2)
        return self.end if end < 0 else end
