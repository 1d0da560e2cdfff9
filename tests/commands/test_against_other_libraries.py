"""Builds cyclopts, cleo and absl programs at random, and compares what truedoc and the real library refuse."""

import random
import sys

import pytest

from truedoc.commands.model import Program

from support.command_lines import faults_of, program_from, really_accepts

NAMES = ["all", "count", "color", "dry_run", "name", "no_wait", "size"]
VALUES = ["red", "3", "blue", "-3", "1.5", "a b", "true", "none", "Red", "dark_blue", "0x1f", "k=v"]


def random_options(rng, kinds):
    """Of each: its name, its letter and its kind."""
    names = rng.sample(NAMES, rng.randint(0, 4))
    return list(zip(names, rng.sample("acsx", len(names)), (rng.choice(kinds) for _ in names), strict=True))


def random_words(rng, options, word_count, dash):
    groups = [[rng.choice(VALUES[:2])] for _ in range(word_count) if rng.random() < 0.9]
    for name, letter, _ in options:
        if rng.random() < 0.5:
            stem = name.replace("_", dash)
            odd = [f"-{letter}", f"--no-{stem}", f"--no{stem}", f"--{name}", f"-{stem}", f"--empty-{stem}"]
            word = rng.choice([f"--{stem}"] * 8 + [*odd, f"--{stem}.size", f"--{stem[:-1]}", f"-{letter}v"])
            value = rng.choice(VALUES[: rng.choice([2, len(VALUES)])])
            groups.append(rng.choice([[word], [word, value], [word, value], [word, value, "3"], [f"{word}={value}"]]))
    if rng.random() < 0.12:
        groups.append([rng.choice(["--", "--bogus", "-v", "--loud", "--size=3", *VALUES])])
    rng.shuffle(groups)
    return [word for group in groups for word in group]


CYCLOPTS_OPTIONS = [
    *("str", "int = 1", "bool = False", "bool = True", "float | None = None", "Color = Color.RED", "list[str] = []"),
    *("tuple[str, int] = ('a', 1)", "Literal['red', 'blue'] = 'red'", "int | str = 1", "dict[str, str] = {}"),
    *("Till = Till()", "Annotated[Till, Parameter(name='*')] = Till()", "Optional[list[int]] = None"),
    *("Annotated[bool, Parameter(negative='')] = False", "Annotated[bool, Parameter(negative='--loud')] = False"),
    *("Annotated[str, Parameter(alias='-LETTER')] = 'x'", "Annotated[str, Parameter(['-LETTER'])] = 'x'"),
    *("Annotated[int, Parameter(alias='-LETTER', count=True)] = 0", "Annotated[str, Parameter(parse=False)] = 'x'"),
    "Annotated[list[str], Parameter(consume_multiple=True)] = []",
    "Annotated[str, Parameter(allow_leading_hyphen=True)] = 'x'",
    *["Annotated[str, Parameter(group=either)] = 'x'"] * 2,
]
CYCLOPTS_POSITIONALS = [
    *("", "", "p: str,", "p: Color, /,", "p: int, q: str = 'x',", "p='x',", "p: list[str],", "p: tuple[str, int],"),
]
CYCLOPTS_HEAD = """
import dataclasses, enum, cyclopts
from typing import Annotated, Literal, Optional
from cyclopts import App, Group, Parameter
class Color(enum.Enum):
    RED = 1
    DARK_BLUE = 2
@dataclasses.dataclass(frozen=True)
class Till:
    size: int = 1
    loud: bool = False
either = Group("Either", validator=cyclopts.validators.MutuallyExclusive())
def report(error): raise SystemExit(1)
"""
CYCLOPTS_META = """
@app.meta.default
def launch(*tokens: Annotated[str, Parameter(allow_leading_hyphen=True)], v: Annotated[bool, Parameter('-v')] = False):
    app(tokens)
app.meta()
"""


def cyclopts_program(rng):
    defaults = ["None"] * 3 + ["Parameter(negative=())", "Parameter(name_transform=lambda name: name)"]
    lines = [CYCLOPTS_HEAD, f"app = App(default_parameter={rng.choice(defaults)}, error_formatter=report)"]
    lines += ["till = App(name='till', alias='t')", "app.command(till)"]
    ways = {
        (): "app.default",
        ("open-up",): "app.command",
        ("till", "open-up"): "till.command()",
        ("t", "ls"): "till.command(name=['list', 'ls'])",
        ("till",): "till.default",
    }
    commands = []
    for path in rng.sample(list(ways), 3):
        options, leading = random_options(rng, CYCLOPTS_OPTIONS), rng.choice(CYCLOPTS_POSITIONALS)
        named = [f"{name}: {kind.replace('LETTER', letter)}" for name, letter, kind in options]
        star = rng.choice(["*"] * 5 + ["*rest"])
        lines += [f"@{ways[path]}", f"def open_up({leading} {', '.join([star, *named, 'z=0'])}): pass"]
        commands.append((path, options + [("p", "p", "")] * (rng.random() < 0.3), leading.count(":")))
    return "\n".join([*lines, rng.choice(["app()", "app()", CYCLOPTS_META])]), commands


CLEO_OPTIONS = ["", "", "flag=False", "flag=False, multiple=True", "flag=False, value_required=False"]
CLEO_ARGUMENTS = ["", "argument('p')", "argument('p', optional=True)", "argument('p'), argument('q', multiple=True)"]
CLEO_HEAD = """
from cleo.application import Application
from cleo.commands.command import Command
from cleo.helpers import argument, option
from cleo.io.inputs.option import Option
from cleo.loaders.factory_command_loader import FactoryCommandLoader
class Shop(Application):
    @property
    def _default_definition(self):
        definition = super()._default_definition
        definition.add_option(Option("--loud", flag=True))
        return definition
    def render_error(self, error, io): pass
class Base(Command):
    shared = [option("store", flag=False)]
    def handle(self): return 0
app, factories = Shop(), {}
"""


def cleo_program(rng):
    lines, commands = [CLEO_HEAD], []
    for name in rng.sample(["sell", "till", "till open", "till open late", "stock list"], 3):
        options, arguments = random_options(rng, CLEO_OPTIONS), rng.choice(CLEO_ARGUMENTS)
        listed = [f"option({each.replace('_', '-')!r}, {letter!r}, {kind})" for each, letter, kind in options]
        lines += ["class Own(Base):", f"    name = {name!r}", f"    arguments = [{arguments}]"]
        lines += [f"    options = [*Base.shared, {', '.join(listed)}]"]
        lines += [rng.choice(["app.add(Own())", f"factories[{name!r}] = Own"])]
        commands.append((tuple(name.split()), [*options, ("store", "z", "")], arguments.count("(")))
    return "\n".join([*lines, "app.set_command_loader(FactoryCommandLoader(factories))", "app.run()"]), commands


ABSL_OPTIONS = [
    *("string(NAME, None, '')", "string(NAME, None, '', required=True)", "bool(NAME, False, '')"),
    *("boolean(NAME, True, '', short_name=LETTER)", "integer(NAME, 1, '', lower_bound=0, upper_bound=5)"),
    *("float(NAME, 1, '')", "enum(NAME, None, ['red', 'blue'], '')", "enum_class(NAME, None, Color, '')"),
    *("list(NAME, [], '')", "multi_string(NAME, None, '', short_name=LETTER)", "alias(NAME, 'store')"),
]
ABSL_HEAD = """
import enum
from absl import app, flags
class Color(enum.Enum):
    RED = 1
    DARK_BLUE = 2
flags.DEFINE_string("store", None, "")
"""


def absl_program(rng):
    options = random_options(rng, ABSL_OPTIONS)
    lines = [
        f"flags.DEFINE_{kind.replace('NAME', repr(name)).replace('LETTER', repr(letter))}"
        for name, letter, kind in options
    ]
    if options and rng.random() < 0.4:
        pair = ["store", options[0][0]]
        marks = [f"flag_as_required({pair[1]!r})", f"flags_as_mutual_exclusive({pair}, required={rng.random() < 0.5})"]
        lines.append(f"flags.mark_{rng.choice(marks)}")
    source = "\n".join([ABSL_HEAD, *lines, "app.run(lambda argv: None)"])
    return source, [((), [*options, ("store", "z", "")], 1)]


def accepts(code, words):
    """absl keeps its flags and its log handler in its modules, so each run imports it anew."""
    import logging

    handlers, logger_class = logging.root.handlers[:], logging.getLoggerClass()
    try:
        return really_accepts(code, words)
    except ValueError:
        return False
    finally:
        logging.root.handlers[:] = handlers
        logging.setLoggerClass(logger_class)
        for name in [each for each in sys.modules if each.partition(".")[0] == "absl"]:
            del sys.modules[name]


LIBRARIES = {"cyclopts": (cyclopts_program, "-", 12), "cleo": (cleo_program, "-", 20), "absl": (absl_program, "_", 10)}
LINES_PER_PROGRAM = 15


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("library", LIBRARIES)
def test_refuses_most_of_what_the_library_does_and_nothing_else(library, tmp_path, monkeypatch):
    monkeypatch.setattr("faulthandler.enable", lambda: None)
    write, dash, programs = LIBRARIES[library]
    accepted = refused = caught = 0
    for seed in range(programs):
        rng = random.Random(seed)
        source, commands = write(rng)
        program = program_from(tmp_path / str(seed), source)
        assert isinstance(program, Program), source
        code = compile(source, "tool.py", "exec")
        for _ in range(LINES_PER_PROGRAM):
            path, options, word_count = rng.choice(commands)
            words = [*path, *random_words(rng, options, word_count, dash)]
            if rng.random() < 0.1:
                words.insert(rng.randint(0, len(path)), rng.choice(["-v", "--loud", "close"]))
            faults = faults_of(program, words)
            if accepts(code, words):
                accepted += 1
                assert not faults, f"{source}\n{words}"
            else:
                refused += 1
                caught += bool(faults)
    # Silence alone would pass, and so would lines that are all wrong.
    assert accepted > programs * 2
    assert caught > refused * 0.6


def test_apps_that_hold_one_another_are_given_up(tmp_path):
    source = "import cyclopts\napp = cyclopts.App()\nfor name in 'abcdef':\n    app.command(app, name=name)\napp()"
    assert "too long" in program_from(tmp_path, source).reason
