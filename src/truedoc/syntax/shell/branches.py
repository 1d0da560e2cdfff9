"""Keeps track of the `if`, `case`, loop, function or substitution that the lexer is in."""

from __future__ import annotations

from truedoc.syntax.shell.model import Arm, ArmKind

_DEEPEST = 50
_OPENED: dict[str, ArmKind] = {"if": "choice", "case": "choice", "do": "loop", "{": "group"}
_CLOSED: dict[str, tuple[ArmKind, ...]] = {
    "fi": ("choice",),
    "esac": ("choice",),
    "done": ("loop",),
    "}": ("group", "function"),
}


class Branches:
    def __init__(self) -> None:
        self.arms: tuple[Arm, ...] = ()
        """The outermost first."""
        self._function: str | None = None

    def expect_function(self, name: str) -> None:
        """The next brace opens the body of this function."""
        self._function = name

    def pass_keyword(self, keyword: str, offset: int) -> None:
        """Follows a keyword that stands at this offset of the file. One that closes nothing is ignored."""
        if keyword == "{" and self._function:
            self.enter(Arm("function", offset, function=self._function))
            self._function = None
        elif keyword in _OPENED:
            self.enter(Arm(_OPENED[keyword], offset))
        elif keyword in ("elif", "else"):
            self.next_arm()
        elif self.arms and self.arms[-1].kind in _CLOSED.get(keyword, ()):
            self.arms = self.arms[:-1]

    def enter(self, arm: Arm) -> None:
        if len(self.arms) < _DEEPEST:
            self.arms += (arm,)

    def next_arm(self) -> None:
        if self.arms and (last := self.arms[-1]).kind == "choice":
            self.arms = (*self.arms[:-1], last._replace(number=last.number + 1))
