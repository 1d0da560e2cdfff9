"""`truedoc rule`."""

from __future__ import annotations

import argparse

from truedoc.cli import exit_codes
from truedoc.cli.streams import emit
from truedoc.config.load import require_known
from truedoc.report.manuals import rule_list, rule_manual
from truedoc.rules.catalogue import FAMILIES, rule_families


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a rule to explain, or a family to list")


def run(arguments: argparse.Namespace) -> int:
    name = arguments.name
    if name is None or name in FAMILIES:
        emit(rule_list([name] if name else FAMILIES))
    else:
        require_known([name], {*FAMILIES, *rule_families()}, "rule")
        emit(rule_manual(name))
    return exit_codes.CLEAN
