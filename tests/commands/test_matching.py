"""Matching goes on wherever that is sound, and accounts for every option that it passes over."""

import itertools

import pytest

from truedoc.commands.matching import match
from truedoc.commands.model import ANY_NUMBER, FLAG, Command, Exclusion, Number, Option, Positional, Program
from truedoc.commands.parsers.union import unite
from truedoc.commands.tokens import tokens_of
from truedoc.snippets.shell import parse_shell
from truedoc.text import Fragment, Location, Source

from support.command_lines import faults_of, program_from, really_accepts

SIZE, GIFT = Option(("--size",), number=Number("int")), Option(("--gift",), FLAG)
ORDER = Command("order", options=(SIZE, GIFT), positionals=(Positional("item"),))
SPAWN = Command("spawn", options=(GIFT,), positionals=(Positional("args", ANY_NUMBER, takes_rest=True),))
ROOT = Command(
    "", options=(Option(("--loud",), FLAG),), commands=(ORDER, SPAWN, ORDER.opened("why")._replace(name="any"))
)


def outcomes(line):
    """What became of each option on the line, in order."""
    (command,) = parse_shell(Fragment.of(Source("page.md", f"tool {line}"))).commands
    found = match(
        Program(ROOT, "argparse"), tokens_of(command.words[1:]), Location.of_line("page.md"), is_complete=True
    )
    placed = [(use.location, "used") for use in found.options]
    placed += [(fault.location, "refused") for fault in found.faults if fault.kind == "option"]
    placed += [(location, "doubted") for kind, location, _ in found.doubts if kind == "option"]
    placed += [(location, "skipped") for location, _ in found.skipped]
    return " ".join(outcome for _, outcome in sorted(placed, key=lambda each: each[0].column))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("order tea --odd 1 --size 2 --odder", "refused used refused"),
        ("order $@ --size 2 --odd", "used refused"),
        ("any --odd one --size 2 --odder two --gift", "doubted used doubted used"),
        ("--odd value --loud order tea --odder", "refused used refused"),
        ("--odd gone --size 2", "refused skipped"),
        ("$FLAGS --loud order tea --odd", "used refused"),
        ("$COMMAND --size 2 --odd", "skipped skipped"),
        ("<command> --size 2 --odd", "skipped skipped"),
        ("gone --size 2 --odd", "skipped skipped"),
        ("order tea --gift -- --size -3 --odd", "used skipped skipped"),
        ("spawn --gift ls --all --long", "used skipped skipped"),
        ("spawn --odd 1 --gift --odder", "refused used skipped"),
    ],
)
def test_every_option_is_accounted_for(line, expected):
    assert outcomes(line) == expected


def test_a_union_keeps_only_the_limits_that_hold_for_both():
    both = Exclusion(("--size", "--gift"), required=True)
    strict = Command("", options=(SIZE._replace(number=Number("int", 1, 3)), GIFT), exclusions=(both,))
    loose = Command("", options=(SIZE._replace(number=Number("float", 2, 9)), GIFT))
    assert unite([strict, strict]) == strict
    assert unite([strict, loose]).exclusions == unite([loose, strict]).exclusions == ()
    assert unite([strict, loose]).options[0].number == Number("float", 1, 9)
    assert unite([Command(""), strict]).exclusions == (both._replace(required=False),)


WITH_A_DEFAULT = """
import click
from click_default_group import DefaultGroup
@click.group(cls=DefaultGroup, default="serve", default_if_no_args=True)
@click.option("--loud", is_flag=True)
def main(loud): pass
@main.command()
@click.argument("files", nargs=-1)
@click.option("--port", type=int)
@click.option("--reload", is_flag=True)
def serve(files, port, reload): pass
@main.command()
@click.option("--all", is_flag=True)
def count(all): pass
main()
"""


def test_a_default_command_gets_what_it_does_from_the_real_group(tmp_path):
    program, code = program_from(tmp_path, WITH_A_DEFAULT), compile(WITH_A_DEFAULT, "tool.py", "exec")
    pieces = ["--loud", "--port 80", "--reload", "--all", "serve", "count", "stock.db", "-5"]
    for chosen in itertools.permutations(pieces, 3):
        line = " ".join(chosen)
        assert bool(faults_of(program, line)) != really_accepts(code, line.split()), line
