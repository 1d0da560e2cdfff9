"""Ways of putting a parser together. Each line is also given to the real program."""

import textwrap

import pytest

from truedoc.commands.model import Opaque
from truedoc.commands.parsers.python_program import python_program
from truedoc.commands.runners.makefiles import makefile

from support.command_lines import faults_of, program_from, really_accepts
from support.projects import open_project

ARGPARSE = "import argparse, os, sys\np = argparse.ArgumentParser()\n"

# For each program: lines that it accepts, and lines that it refuses and truedoc must refuse too.
PROGRAMS = {
    "a table of commands": (
        ARGPARSE
        + """
class Cmd:
    def __init__(self, spec, *options):
        self.name, *self.aliases = spec.split("|")
        self.options = options
s = p.add_subparsers()
for cmd in sorted([Cmd("sell|s", "price"), Cmd("buy", "gift_wrap")], key=lambda cmd: cmd.name):
    sub = s.add_parser(cmd.name, aliases=cmd.aliases)
    for name in cmd.options:
        sub.add_argument(f"--{name.replace('_', '-')}")
p.parse_args()""",
        ["s --price 1", "buy --gift-wrap no"],
        ["rent", "buy --price 1"],
    ),
    "both ways of a condition": (
        ARGPARSE
        + """
if os.environ.get("UNSET"):
    p.add_argument("--token", required=True)
else:
    p.add_argument("--user")
p.parse_args()""",
        ["", "--user a"],
        ["--bogus"],
    ),
    "an early return": (
        ARGPARSE
        + """
def more(p):
    if not os.environ.get("UNSET"):
        return
    p.add_argument("--token", required=True)
more(p)
p.parse_args()""",
        [""],
        ["--bogus"],
    ),
    "a first parser for the config": (
        ARGPARSE
        + """
first = argparse.ArgumentParser(add_help=False)
first.add_argument("--config")
_, rest = first.parse_known_args()
p.add_argument("--size")
p.parse_args(rest)""",
        ["--config a --size 1"],
        ["--bogus"],
    ),
    "a word that is looked for first": (
        ARGPARSE + "if '--fast' in sys.argv:\n    sys.exit(0)\np.parse_args()",
        ["--fast"],
        ["--slow"],
    ),
    "a rewritten command line": (ARGPARSE + "del sys.argv[1:]\np.parse_args()", ["--any"], []),
    "names from elsewhere": (
        ARGPARSE + "for name in os.path.join('a', 'b').split('/'):\n    p.add_argument('--' + name)\np.parse_args()",
        ["--a 1"],
        [],
    ),
    "a parser that escapes": (
        ARGPARSE + "import operator\noperator.methodcaller('add_argument', '--x')(p)\np.parse_args()",
        ["--x 1"],
        [],
    ),
    "a subclass, an enum and an action": (
        """
import argparse, enum
class Size(enum.Enum):
    S = "small"
    L = "large"
class Quiet(argparse.Action):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, nargs=0, **kwargs)
    def __call__(self, *args): pass
class Parser(argparse.ArgumentParser):
    def __init__(self):
        super().__init__()
        self.add_argument("--size", choices=[size.value for size in Size])
        self.add_argument("--quiet", action=Quiet)
if __name__ == "__main__":
    raise SystemExit(Parser().parse_args() and 0)""",
        ["--size small", "--quiet"],
        ["--size huge", "--loud"],
    ),
    "commands that register themselves": (
        ARGPARSE
        + """
s = p.add_subparsers()
def command(*names):
    def register(function):
        sub = s.add_parser(function.__name__)
        [sub.add_argument(name) for name in names]
    return register
@command("--price")
def sell(): pass
p.parse_args()""",
        ["sell --price 1"],
        ["buy", "sell --cost 1"],
    ),
    "optparse": (
        "import optparse\np = optparse.OptionParser()\np.add_option('-n', '--name')\np.parse_args()",
        ["--na x file"],
        ["--size 1"],
    ),
    "click options shared through a decorator": (
        """
import click, functools
def shared(function):
    @functools.wraps(function)
    def wrapper(**values): return function(**values)
    for option in reversed([click.option("--user"), click.option("--debug/--no-debug")]):
        wrapper = option(wrapper)
    return wrapper
@click.command()
@shared
@click.option("--size")
@click.version_option("1")
def main(**values): pass
main()""",
        ["--user a --no-debug --size 1", "--version"],
        ["--use a"],
    ),
    "a click group that finds commands itself": (
        """
import click
class Prefixes(click.Group):
    def get_command(self, ctx, name):
        return super().get_command(ctx, "sell")
@click.group(cls=Prefixes)
def main(): pass
@main.command()
def sell(): pass
main()""",
        ["se"],
        ["sell --price 1"],
    ),
    "a typer alias": (
        """
import typer
from typing import Annotated
Loud = Annotated[bool, typer.Option("--loud", "-l")]
def main(ctx: typer.Context, name: str, shout: Loud = False): pass
typer.run(main)""",
        ["ann -l"],
        ["ann --shout", "ann --no-loud", "", "ann bob"],
    ),
    "Fire over a dict": (
        "import fire\ndef add(a, by_two=False): pass\nfire.Fire({'add_up': add})",
        ["add-up 1 --by-two", "add_up --a=1 --noby_two"],
        ["sum 1", "add_up 1 --by-three", "add_up"],
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_agrees_with_the_program(name, tmp_path):
    source, good, bad = PROGRAMS[name]
    program = program_from(tmp_path, source)
    for line in good + bad:
        assert really_accepts(source, line.split()) == (line in good), line
        assert bool(faults_of(program, line)) == (line in bad), line


def test_modules_that_add_commands_are_found(tmp_path):
    files = {
        "pyproject.toml": "[project]\nname = 'shop'\n",
        "shop/__init__.py": "from shop.cli import main\n",
        "shop/buy.py": "from shop import main\n@main.command()\ndef buy(): pass\n",
        "shop/cli.py": "import click\n@click.group()\ndef main(): pass\nfrom shop import commands\n",
        "shop/commands/__init__.py": "from . import sell\n",
        "shop/commands/sell.py": "from ..cli import main as root\n@root.command()\ndef sell(): pass\n",
    }
    root = python_program(open_project(tmp_path, files), "shop/cli.py", "shop.cli", "main").root
    assert [command.name for command in root.commands] == ["buy", "sell"]
    assert not root.open_commands


def test_a_registry_that_other_modules_may_fill_is_open(tmp_path):
    source = (
        ARGPARSE
        + "from registry import NAMES\ns = p.add_subparsers()\n[s.add_parser(n) for n in ['a', *NAMES]]\np.parse_args()"
    )
    assert program_from(tmp_path, source, registry="NAMES = []\n").root.open_commands


def test_dataclass_fields_become_options(tmp_path):
    source = textwrap.dedent("""
        from dataclasses import dataclass, field
        from typing import Literal, Optional
        from transformers import HfArgumentParser
        @dataclass
        class Model:
            model_name: str
            mode: Literal["fast", "slow"] = "fast"
            use_cache: bool = True
            rank: Optional[int] = field(default=8, metadata={"help": "Deprecated. Unused.", "aliases": ["-r"]})
        HfArgumentParser((Model,)).parse_args_into_dataclasses()
    """)
    program = program_from(tmp_path / "closed", source)
    assert not faults_of(program, "--model-name a --no_use_cache -r 2 --use_cache False")
    assert faults_of(program, "--model_name a --mode quick --ranks 1") == [("choice", "quick"), ("option", "--ranks")]
    assert faults_of(program, "--rank 1") == [("missing", "--model_name")]
    rank = program.root.option("--rank")
    assert (rank.default, rank.deprecated, rank.location.line) == ("8", True, 10)
    wider = source.replace("import Hf", "import TrainingArguments, Hf").replace(
        "(Model,)", "(Model, TrainingArguments)"
    )
    assert not faults_of(program_from(tmp_path / "open", wider), "--model_name a --output_dir out")


def test_defaults(tmp_path):
    source = ARGPARSE + "SIZE = 4\np.add_argument('--a', default=SIZE * 2)\np.add_argument('--b', default=1)\n"
    source += "p.add_argument('--c', default=os.getcwd())\np.set_defaults(b='x')\np.parse_args()"
    assert [option.default for option in program_from(tmp_path, source).root.options[1:]] == ["8", "'x'", None]


@pytest.mark.parametrize(
    "source",
    [
        "def (",
        "while True: pass",
        "def f(): f(); f(); f()\nf()  # argparse",
        "x = ['a']\nfor _ in range(200): x = x + x",
        "x = 'ab'\nfor _ in range(200): x = x + x.replace('a', x) + '{:999999999}'.format(x)",
        "x = []\nx.append(x)\nprint(x == x, sorted(x), x[0][0])",
        "x = " + "+".join(["1"] * 900),
        "open('made', 'w'); import os; os.system('touch made')",
    ],
    ids=range(8),
)
def test_hostile_source_is_neither_run_nor_fatal(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert isinstance(program_from(tmp_path, source), Opaque)
    assert not (tmp_path / "made").exists()


def test_makefile_targets(tmp_path):
    text = "TOOLS = lint \\\n  fmt\ninclude more.mk\n$(TOOLS) all: x:y\n\techo no: more\n"
    text += "define T\nhid: x\nendef\nrun-%:\nURL := a:b\n"
    found = makefile(open_project(tmp_path, {"Makefile": text, "more.mk": "docs::\n"}), "Makefile", "")
    assert (sorted(found.targets), found.patterns, found.open_to) == (
        ["all", "docs", "fmt", "lint"],
        ("run-%",),
        None,
    )


@pytest.mark.parametrize("text", ["%: Makefile\n", "include absent.mk\n", "$(shell ls):\n", "$(eval $(call rule,a))\n"])
def test_makefile_that_may_have_any_target(text, tmp_path):
    assert makefile(open_project(tmp_path, {"Makefile": text}), "Makefile", "").open_to
