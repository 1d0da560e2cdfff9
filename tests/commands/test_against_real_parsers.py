"""Builds programs at random, and checks that truedoc never refuses a line that the real library accepts."""

import random
import sys
from typing import NamedTuple

import pytest

from truedoc.commands.model import Program

from support.command_lines import faults_of, program_from, really_accepts

NAMES = ["all", "allow", "count", "color", "dry_run", "name", "no_wait", "size"]
COMMANDS = ["add", "ls", "ls_all", "sync_cmd"]
VALUES = ["red", "blue", "3", "-3", "03", "1.5", "a b", "-", "add", "Red", "k=v"]


@pytest.fixture(autouse=True)
def main_module_has_a_file(monkeypatch):
    """Fire asks where a class of `__main__` is defined, and that of a parallel pytest worker has no file."""
    monkeypatch.setattr(sys.modules["__main__"], "__file__", __file__, raising=False)


class Spec(NamedTuple):
    name: str
    options: list
    """Of each: its name, its letter or None, and its kind."""
    positionals: list
    commands: list


def random_spec(rng, option_kinds, positional_kinds, name="tool", depth=0):
    names = rng.sample(NAMES, rng.randint(0, 4))
    letters = rng.sample("acnsx", len(names))
    options = [
        (each, rng.choice([None, letter]), rng.choice(option_kinds))
        for each, letter in zip(names, letters, strict=True)
    ]
    children = rng.sample(COMMANDS, rng.randint(1, 3)) if rng.random() < 0.6 - 0.3 * depth else []
    count = rng.choice([0, 0, 0, 1] if children else [0, 1, 1, 2])
    positionals = [
        rng.choice(positional_kinds if index == count - 1 else positional_kinds[:2]) for index in range(count)
    ]
    commands = [random_spec(rng, option_kinds, positional_kinds, child, depth + 1) for child in children]
    return Spec(name, options, positionals, commands)


def random_line(rng, spec):
    groups = [[rng.choice(VALUES[:3])] for _ in spec.positionals if rng.random() < 0.85]
    for name, letter, _ in spec.options:
        if rng.random() < 0.5:
            long = f"--{name.replace('_', '-')}"
            other = rng.choice([long[:-1], long[:4], f"--no-{long[2:]}", f"--{name}", f"--no{name}", long[1:]])
            word = rng.choice([long, long, long, f"-{letter}" if letter else long, other])
            value = rng.choice(VALUES[: rng.choice([3, len(VALUES)])])
            shapes = [[word], [word, value], [word, value], [word, value, "3"], [f"{word}={value}"]]
            groups.append(rng.choice(shapes + [[word + rng.choice([value, "a", "x"])]] * (len(word) == 2)))
    if rng.random() < 0.1:
        groups.append([rng.choice(["--", "--bogus", "--help", "-z", *VALUES])])
    rng.shuffle(groups)
    words = [word for group in groups for word in group]
    if spec.commands and rng.random() < 0.95:
        child = rng.choice(spec.commands)
        name = child.name.replace("_", "-")
        words += [rng.choice([name] * 6 + [child.name, name[:1], "sync"]), *random_line(rng, child)]
    return words


ARGPARSE_OPTIONS = [
    *("", "required=True", "choices=['red', 'blue']", "type=int, choices=range(5)", "nargs=2", "nargs='?'"),
    *("nargs='*'", "nargs='+'", "action='append'", "action='count'", "action='store_true'", "action='store_true'"),
    *("action=argparse.BooleanOptionalAction", "type=str.lower, choices=['red']", "nargs=argparse.REMAINDER"),
    *("type=int", "type=float", "type=int, nargs='+'", "type=int, choices=range(2, 1000)", "dest='shared'"),
]
ARGPARSE_POSITIONALS = [
    *("", "choices=['red', '3']", "nargs='?'", "nargs='*'", "nargs='+'", "nargs=argparse.REMAINDER", "type=int"),
]


def flags(name, letter):
    return ", ".join(repr(each) for each in (letter and f"-{letter}", f"--{name.replace('_', '-')}") if each)


def argparse_source(rng, spec):
    def build(spec, parser):
        members = [each for each in spec.options if rng.random() < 0.4 and "required" not in each[2]]
        lines = [f"group = {parser}.add_mutually_exclusive_group(required={rng.random() < 0.3})"] * bool(members)
        for option in spec.options:
            lines.append(f"{'group' if option in members else parser}.add_argument({flags(*option[:2])}, {option[2]})")
        lines += [f"{parser}.add_argument('p{index}', {kind})" for index, kind in enumerate(spec.positionals)]
        if rng.random() < 0.3 and lines:
            lines = [f"def fill_{parser}({parser}):", *(f"    {line}" for line in lines), f"fill_{parser}({parser})"]
        lines += [f"{parser}_s = {parser}.add_subparsers()"] * bool(spec.commands)
        for index, child in enumerate(spec.commands):
            extra = rng.choice(
                ["", "parents=[shared]", "allow_abbrev=False", f"aliases=['{child.name[:1]}']" * (not index)]
            )
            lines += [f"{parser}{index} = {parser}_s.add_parser({child.name.replace('_', '-')!r}, {extra})"]
            lines += build(child, f"{parser}{index}")
        return lines

    head = ["import argparse", "shared = argparse.ArgumentParser(add_help=False)", "shared.add_argument('-z')"]
    root = f"p = argparse.ArgumentParser(allow_abbrev={rng.random() < 0.7})"
    return "\n".join([*head, root, *build(spec, "p"), rng.choice(["p.parse_args()"] * 7 + ["p.parse_known_args()"])])


CLICK_OPTIONS = [
    *("", "required=True", "type=click.Choice(['red', 'blue'])", "type=click.Choice(['red'], case_sensitive=False)"),
    *("nargs=2", "type=(str, int)", "is_flag=True", "is_flag=True", "count=True", "multiple=True", "flag_value='x'"),
    *("is_flag=False, flag_value='x'", "required=True, default='red'", "pair"),
]
CLICK_POSITIONALS = ["", "type=click.Choice(['red', '3'])", "required=False", "nargs=-1", "nargs=-1, required=True"]
CLICK_SETTINGS = ["{}"] * 6 + [
    "{'ignore_unknown_options': True}",
    "{'allow_extra_args': True}",
    "{'allow_interspersed_args': False}",
    "{'help_option_names': ['-z']}",
]


def click_source(rng, spec):
    def build(spec, parent):
        kind = "group" if spec.commands else "command"
        lines = [f"@{parent}.{kind}(context_settings={rng.choice(CLICK_SETTINGS)})"]
        for name, letter, kind in spec.options:
            long = name.replace("_", "-")
            declared = f"'--{long}/--no-{long}'" if kind == "pair" else f"{flags(name, letter)}, {kind}"
            lines.append(f"@click.option({declared})")
        lines += [f"@click.argument('p{index}', {kind})" for index, kind in enumerate(spec.positionals)]
        variable = f"{parent}_{spec.name}"
        lines += [f"def {spec.name}(**values): pass", f"{variable} = {spec.name}"]
        return lines + [line for child in spec.commands for line in build(child, variable)]

    return "\n".join(["import click", *build(spec, "click"), "click_tool()"])


TYPER_OPTIONS = [
    *("str = 'x'", "bool = False", "bool = True", "Optional[int] = None", "Color = Color.red", "list[str] = []"),
    *("str = typer.Option(..., FLAGS)", "bool = typer.Option(False, FLAGS)", "tuple[str, int] = ('a', 1)"),
    *("Annotated[int, typer.Option(FLAGS, count=True)] = 0", "Annotated[bool | None, typer.Option()] = None"),
    "Annotated[Color, typer.Option(case_sensitive=False)] = Color.red",
]
TYPER_POSITIONALS = ["str", "Color", "list[str]", "str = typer.Argument('x')", "Annotated[str, typer.Argument()] = 'x'"]


def typer_source(rng, spec):
    def function(spec):
        parameters = [f"p{index}: {kind}" for index, kind in enumerate(spec.positionals)]
        parameters += [f"{name}: {kind.replace('FLAGS', flags(name, letter))}" for name, letter, kind in spec.options]
        return f"def {spec.name}({', '.join(parameters)}): pass"

    def build(spec, app):
        lines = [f"{app} = typer.Typer(rich_markup_mode=None)"]
        if spec.options or spec.positionals or not spec.commands or app != "app":
            lines += [f"@{app}.{'callback' if spec.commands else 'command'}()", function(spec)]
        for child in spec.commands:
            if child.commands:
                lines += build(child, f"{app}_{child.name}")
                lines.append(f"{app}.add_typer({app}_{child.name}, name={child.name.replace('_', '-')!r})")
            else:
                lines += [f"@{app}.command()", function(child)]
        return lines

    head = ["import enum, typer", "from typing import Annotated, Optional", "class Color(str, enum.Enum):"]
    return "\n".join([*head, "    red = 'red'", "    BLUE = 'blue'", *build(spec, "app"), "app()"])


def fire_source(rng, spec):
    def signature(spec, *first):
        named = [f"{name}{kind}" for name, _, kind in spec.options]
        return ", ".join([*first, *(f"p{index}" for index in range(len(spec.positionals))), *named])

    if not spec.commands:
        return f"import fire\ndef tool({signature(spec)}): pass\nfire.Fire(tool)"
    methods = [f"    def {child.name}({signature(child, 'self')}): pass" for child in spec.commands]
    initialiser = f"    def __init__({signature(spec._replace(positionals=[]), 'self')}): pass"
    return "\n".join(["import fire", "class Tool:", initialiser, *methods, "fire.Fire(Tool)"])


LIBRARIES = {
    "argparse": (argparse_source, ARGPARSE_OPTIONS, ARGPARSE_POSITIONALS, 60),
    "click": (click_source, CLICK_OPTIONS, CLICK_POSITIONALS, 50),
    "typer": (typer_source, TYPER_OPTIONS, TYPER_POSITIONALS, 25),
    "fire": (fire_source, ["=None", "=False"], ["", ""], 20),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("library", LIBRARIES)
def test_never_refuses_what_the_library_accepts(library, tmp_path, monkeypatch):
    monkeypatch.setenv("PAGER", "cat")
    write, option_kinds, positional_kinds, programs = LIBRARIES[library]
    accepted = refused = caught = 0
    for seed in range(programs):
        rng = random.Random(seed)
        spec = random_spec(rng, option_kinds, positional_kinds)
        source = write(rng, spec)
        program = program_from(tmp_path / str(seed), source)
        assert isinstance(program, Program), source
        code = compile(source, "tool.py", "exec")
        for _ in range(25):
            words = random_line(rng, spec)
            faults = faults_of(program, words)
            if really_accepts(code, words):
                accepted += 1
                assert not faults, f"{source}\n{words}"
            else:
                refused += 1
                caught += bool(faults)
    # Silence alone would pass, and so would lines that are all wrong.
    assert accepted > programs * 3
    assert caught > refused * (0.1 if library == "fire" else 0.5)
