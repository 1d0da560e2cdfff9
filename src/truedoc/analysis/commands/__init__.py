"""The commands that a page runs, matched against the programs behind them."""

from truedoc.analysis.commands.invocations import Invocation, invocations
from truedoc.analysis.commands.matching import CommandUse, Fault, Match, OptionUse, match
from truedoc.analysis.commands.programs import Target, program_of, unreadable_snapshots
from truedoc.analysis.commands.steps import Step, steps
from truedoc.analysis.commands.tokens import Token

__all__ = [
    "CommandUse",
    "Fault",
    "Invocation",
    "Match",
    "OptionUse",
    "Step",
    "Target",
    "Token",
    "invocations",
    "match",
    "program_of",
    "steps",
    "unreadable_snapshots",
]
