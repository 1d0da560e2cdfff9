"""The options that `@hydra.main` gives a program. Its overrides are judged in `settings.hydra`."""

from __future__ import annotations

from truedoc.commands.model import AT_MOST_ONE, FLAG, Command, Option
from truedoc.commands.parsers.frameworks.common import Library
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Value

_OPTIONS = (
    Option(("--help", "-h"), FLAG, exits=True),
    Option(("--hydra-help",), FLAG, exits=True),
    Option(("--version",), FLAG, exits=True),
    Option(("--cfg", "-c"), choices=("job", "hydra", "all")),
    Option(("--resolve",), FLAG),
    Option(("--package", "-p")),
    Option(("--run", "-r"), FLAG),
    Option(("--multirun", "-m"), FLAG),
    Option(("--shell-completion", "-sc"), FLAG),
    Option(("--config-path", "-cp")),
    Option(("--config-name", "-cn")),
    Option(("--config-dir", "-cd")),
    Option(("--experimental-rerun",)),
    Option(("--info", "-i"), AT_MOST_ONE),
)


def _main(machine: ParserMachine, decorator: Call) -> Value:
    def start(call: Call) -> Value:
        # A function that is handed a config doesn't read the command line.
        if not call.values:
            command = Command(
                "",
                options=_OPTIONS,
                open_positionals="its other words are overrides",
                abbreviates=True,
                location=decorator.location,
            )
            machine.parsed(command, "argparse", None)
        return UNKNOWN

    return Builtin(lambda _: Builtin(start))


LIBRARY = Library({"hydra.main": _main}, packages=("hydra",), mentions=("hydra.main",))
