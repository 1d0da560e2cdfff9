"""What the shell reader yields."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from truedoc.document.blocks import CodeBlock
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PROGRAM = regex(r"(?:[a-z_]|\.{0,2}/|~/|\$)[\w./${}+@-]*(?<!\.)|\.")
_LONGEST_MATCHED_WORD = 400

Origin = Literal["labelled", "prompted", "guessed", "inline"]


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    code: Fragment
    """The script that holds it. `start` and `end` index this."""
    start: int
    end: int
    value: str
    """Without quotes, escapes and the brackets of an optional part. Variables and placeholders stay as written."""
    pieces: tuple[tuple[int, int], ...]
    """The spans of `code` that make up `value`."""
    is_quoted: bool = False
    has_expansion: bool = False
    """It holds a variable or a command substitution."""
    has_placeholder: bool = False
    """It holds `<name>`, `{name}`, `{a,b}`, `{{ template }}` or `(a | b)`."""
    is_optional: bool = False
    """It stands in `[square brackets]`, alone or with other words."""

    @property
    def text(self) -> Fragment:
        """The word as it is written, with any quotes."""
        return self.code[self.start : self.end]

    @property
    def content(self) -> Fragment:
        """`value`, with each character's place."""
        return Fragment.join([self.code[start:end] for start, end in self.pieces or [(self.start, self.start)]])

    @property
    def head(self) -> str:
        """The start of `value`, for patterns that would take too long on a huge word."""
        return self.value[:_LONGEST_MATCHED_WORD]

    @property
    def has_ellipsis(self) -> bool:
        return "..." in self.value or "…" in self.value

    @property
    def is_literal(self) -> bool:
        """Whether the program receives `value` itself, unless it is a glob."""
        return not (self.has_expansion or self.has_placeholder or self.has_ellipsis)


class Redirection(NamedTuple):
    operator: str
    """With any descriptor: `>`, `>>`, `<`, `2>`, `2>&`, `<<<`."""
    target: Word


class Heredoc(NamedTuple):
    delimiter: Word
    """Where it is quoted, the shell expands nothing in the body."""
    body: Fragment
    is_closed: bool


ArmKind = Literal["choice", "loop", "function", "group", "substitution"]


class Arm(NamedTuple):
    """A body of commands that runs as one: a branch of an `if` or `case`, a loop, a function, `{...}` or `$(...)`."""

    kind: ArmKind
    opening: int
    """Where its construct starts in the file. The branches of one choice share this."""
    number: int = 0
    function: str | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Command:
    """A simple command. Keywords such as `if` and `do` are dropped; `sudo`, `env` and other launchers are not."""

    text: Fragment
    """From its first word to its last, without the bodies of heredocs."""
    words: tuple[Word, ...]
    """Empty where it only assigns or redirects."""
    assignments: tuple[Word, ...] = ()
    """The leading `NAME=value` words. Those after `export` are ordinary words."""
    redirections: tuple[Redirection, ...] = ()
    heredocs: tuple[Heredoc, ...] = ()
    operator: str = ""
    """What follows it: `|`, `&&`, `||`, `;`, `&`, or nothing at the end of a line."""
    comment: Fragment | None = None
    """The comment that ends its line."""
    output: Fragment | None = None
    """In a session, what is shown between its line and the next prompt."""
    arms: tuple[Arm, ...] = ()
    """What it stands in, the outermost first."""

    @property
    def name(self) -> str:
        return self.words[0].value if self.words else ""

    @property
    def is_plausible(self) -> bool:
        """Whether it starts as a command does. Shell blocks also hold logs, tables, trees and prose."""
        return bool(_PROGRAM.fullmatch(self.name) if self.words else self.assignments)

    @property
    def written_files(self) -> tuple[Word, ...]:
        """Where its standard output goes, by redirection or as `tee`."""
        files = [each.target for each in self.redirections if each.operator in (">", ">>", "1>", "&>", ">|")]
        words = self.words[1:] if self.name == "sudo" else self.words
        if words and words[0].value == "tee":
            files += [word for word in words[1:] if not word.value.startswith("-")]
        return tuple([file for file in files if not file.value.startswith("/dev/")])


SlipKind = Literal[
    "blank-after-backslash",
    "comment-after-backslash",
    "comment-in-command",
    "blank-line-in-command",
    "dangling-backslash",
    "missing-backslash",
    "doubled-backslash",
    "glued-continuation",
    "unclosed-quote",
    "unclosed-substitution",
    "parenthesis",
]


class Slip(NamedTuple):
    """A place where a shell would read the script otherwise than it was read here."""

    kind: SlipKind
    text: Fragment
    command: Command
    indent: int
    """Of the line on which the command starts."""
    before: str
    after: str
    """The script's text on either side of it, as far as a few lines."""


@dataclass(frozen=True, eq=False, slots=True)
class Script:
    code: Fragment
    commands: tuple[Command, ...]
    """In reading order, with those inside `$(...)`."""
    origin: Origin
    """`prompted` and `guessed` blocks have no shell label: one has a `$` prompt, the other only looks the part."""
    block: CodeBlock | None = None
    has_prompts: bool = False
    comments: tuple[Fragment, ...] = ()
    slips: tuple[Slip, ...] = ()

    @property
    def is_surely_shell(self) -> bool:
        """Whether it is a block that a shell label or a `$` prompt marks as commands."""
        return self.origin in ("labelled", "prompted")
