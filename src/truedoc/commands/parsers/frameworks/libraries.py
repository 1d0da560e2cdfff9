"""Stand-ins for the command-line libraries. Each records what a program declares, and parses nothing."""

from __future__ import annotations

from truedoc.commands.parsers.frameworks import for_argparse, for_click, for_dataclasses, for_fire, for_typer
from truedoc.commands.parsers.frameworks.common import StandIn
from truedoc.evaluation.standard import harmless, record

LIBRARIES = frozenset({"click", "rich_click", "asyncclick", "typer", "fire", "tyro"})
"""Never read from source, not even in their own repository."""

INITIALISERS = (
    for_argparse.INITIALISERS | for_click.INITIALISERS | for_typer.INITIALISERS | for_dataclasses.INITIALISERS
)

STAND_INS = (
    for_argparse.STAND_INS | for_click.STAND_INS | for_typer.STAND_INS | for_fire.STAND_INS | for_dataclasses.STAND_INS
)

HELPERS: dict[str, StandIn] = {"pathlib.Path": record("pathlib.Path"), "argcomplete.autocomplete": harmless}
"""Met around parsers, but no sign of one."""

CONSTANTS = for_argparse.CONSTANTS

_OTHER_NAMES = {
    "rich_click": "click",
    "asyncclick": "click",
    "click.core": "click",
    "click.decorators": "click",
    "click.types": "click",
    "click.RichGroup": "click.Group",
    "click.RichCommand": "click.Command",
    "fire.core": "fire",
    "transformers.hf_argparser": "transformers",
    "typer.main": "typer",
    "typing_extensions": "typing",
}


def library_name(name: str) -> str:
    """The one name under which the stand-ins know something that can be imported under several."""
    return _OTHER_NAMES.get(name, name)
