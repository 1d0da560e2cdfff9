"""Groups, commands and types of a program's own making, each run with the real click or typer."""

import shlex
import sys
from textwrap import dedent

import pytest

from truedoc.commands.model import Program

from support.command_lines import faults_of, program_from, really_accepts

STOCK = """
import click
@click.command()
@click.option("--shelf")
def count(shelf): pass
@click.group()
def orders(): pass
@orders.command()
@click.option("--paid", is_flag=True)
def show(paid): pass
"""
COMMANDS = """
@shop.command()
@click.argument("files", nargs=-1)
@click.option("--port", type=int)
def serve(files, port): pass
@shop.command()
@click.option("--deep", is_flag=True)
def inspect(deep): pass
shop()
"""
LAZY_LINES = ["count --shelf a", "orders show --paid", "inspect --deep"]
LAZY_FAULTS = ["count --rack a", "orders show --open", "orders list", "inspect --shelf a"]
DEFAULT_LINES = ["stock.db", "stock.db --port 80", "serve --port 80", "inspect --deep", "--help"]
DEFAULT_FAULTS = ["stock.db --deep", "serve --deep", "inspect --port 80", "stock.db --port high"]


def group_with(body, arguments="", base="click.Group"):
    methods = "".join(f"    {line}\n" for line in dedent(body).strip().split("\n"))
    head = "import click, difflib, importlib, click_default_group\n"
    return f"{head}class Own({base}):\n{methods}@click.group(cls=Own, {arguments})\ndef shop(): pass\n{COMMANDS}"


LAZY_TABLE = group_with(
    """
    def __init__(self, *args, lazy=None, **kwargs):
        super().__init__(*args, **kwargs)
        self.lazy = lazy or {}
    def list_commands(self, ctx):
        return super().list_commands(ctx) + sorted(self.lazy)
    def get_command(self, ctx, name):
        if name not in self.lazy:
            return super().get_command(ctx, name)
        module, attribute = self.lazy[name].rsplit(".", 1)
        return getattr(importlib.import_module(module), attribute)
    """,
    "lazy={'count': 'stock.count', 'orders': 'stock.orders'}",
)
LAZY_AND_KEPT = group_with(
    """
    WHERE = {"count": ("stock", "count"), "orders": ("stock", "orders")}
    def get_command(self, ctx, name):
        if name in self.WHERE and name not in self.commands:
            module, attribute = self.WHERE[name]
            self.add_command(getattr(importlib.import_module(module), attribute), name)
        return click.Group.get_command(self, ctx, name)
    """
)
LAZY_BRANCHES = group_with(
    """
    def get_command(self, ctx, name):
        if name == "count":
            from stock import count
            return count
        if name in ("orders", "o"):
            from stock import orders
            return orders
        return super().get_command(ctx, name)
    """
)
COLLECTION = f"""
import click, stock
@click.group()
def own(): pass
{COMMANDS.replace("shop()", "").replace("shop", "own")}
shop = click.CommandCollection(sources=[own])
shop.add_source(click.Group(commands=[stock.count, stock.orders]))
shop()
"""
ALIAS_TABLE = group_with(
    """
    def get_command(self, ctx, name):
        return super().get_command(ctx, {"i": "inspect", "run": "serve"}.get(name, name))
    """
)
PREFIXES = group_with(
    """
    def get_command(self, ctx, name):
        matches = [each for each in self.list_commands(ctx) if each.startswith(name)]
        return super().get_command(ctx, matches[0]) if len(matches) == 1 else None
    """
)
ANY_CASE = group_with("def get_command(self, ctx, name): return super().get_command(ctx, name.lower())")
SUGGESTING = group_with(
    """
    def resolve_command(self, ctx, args):
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError as error:
            error.message += str(difflib.get_close_matches(args[0], ["serve"]))
            raise
    def invoke(self, ctx):
        try:
            return super().invoke(ctx)
        except KeyError:
            ctx.exit(3)
    """
)
ADDING_OPTIONS = group_with(
    """
    def get_command(self, ctx, name):
        command = super().get_command(ctx, name)
        if command:
            command.params.append(click.Option(["--quiet"], is_flag=True, expose_value=False))
        return command
    def get_params(self, ctx):
        return [*super().get_params(ctx), click.Option(["--store"], expose_value=False)]
    def get_help_option_names(self, ctx):
        return ["-?", *super().get_help_option_names(ctx)]
    """
)
DEFAULT_BY_PACKAGE = group_with("pass", "default='serve'", "click_default_group.DefaultGroup")
DEFAULT_BY_INSERTING = group_with(
    """
    def parse_args(self, ctx, args):
        if not args or (args[0] not in self.commands and args[0] != "--help"):
            args.insert(0, "serve")
        return super().parse_args(ctx, args)
    """
)
DEFAULT_BY_RETRYING = group_with(
    """
    ignore_unknown_options = True
    def resolve_command(self, ctx, args):
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError:
            return super().resolve_command(ctx, ["serve", *args])
    """
)
DEFAULT_BY_PUTTING_BACK = group_with(
    """
    def get_command(self, ctx, name):
        if name not in self.commands:
            ctx.first, name = name, "serve"
        return super().get_command(ctx, name)
    def resolve_command(self, ctx, args):
        name, command, args = super().resolve_command(ctx, args)
        if hasattr(ctx, "first"):
            args.insert(0, ctx.first)
        return name, command, args
    """
)
ANY_NAME = group_with("def get_command(self, ctx, name): return self.commands.get(name, inspect)")
DEFAULT_ONLY_WHEN_BARE = group_with(
    "def parse_args(self, ctx, args): return super().parse_args(ctx, args or ['serve'])"
)
OLD_SPELLINGS = group_with(
    """
    def parse_args(self, ctx, args):
        args = ["inspect" if each == "check" else each for each in args if each != "--legacy"]
        return super().parse_args(ctx, args)
    """
)
TYPES = """
import click, enum
class Size(enum.Enum):
    SMALL = 1
class Pair(click.types.CompositeParamType):
    name, is_composite = "pair", True
    arity = 2
    def convert(self, value, param, ctx): return value
class Level(click.Choice):
    def convert(self, value, param, ctx): return super().convert(value.lower(), param, ctx)
class Grouped(click.Option):
    def handle_parse_result(self, ctx, opts, args): return super().handle_parse_result(ctx, opts, args)
@click.command()
@click.option("--count", default=1)
@click.option("--share", type=click.FloatRange(0, 1))
@click.option("--floor", type=click.IntRange(0, 3, min_open=True))
@click.option("--volume", type=click.IntRange(0, 10, clamp=True))
@click.option("--size", type=click.Choice(Size))
@click.option("--bits", type=click.Choice([8, 16]))
@click.option("--tone", type=click.Choice(["red"], case_sensitive=False))
@click.option("--level", type=Level(["low"]))
@click.option("--pair", type=Pair())
@click.option("--fast", is_flag=True, cls=Grouped)
def shop(**values): pass
shop()
"""
SHARED = """
import click
@click.command()
@click.option("--cash", "method", flag_value="cash", required=True)
@click.option("--card", "method", flag_value="card")
@click.option("--till")
def shop(method, till): pass
shop()
"""
TYPER = """
import typer, typer.core
class Own(typer.core.TyperGroup):
    def list_commands(self, ctx): return list(self.commands)
    def get_command(self, ctx, name): return super().get_command(ctx, "inspect" if name == "i" else name)
shop = typer.Typer(cls=Own, rich_markup_mode=None)
@shop.command()
def serve(port: int = typer.Option(80, min=1, max=999), share: float = 0.5): pass
@shop.command()
def inspect(deep: bool = False): pass
"""

PROGRAMS = {
    "lazy table": (LAZY_TABLE, LAZY_LINES, [*LAZY_FAULTS, "counts"]),
    "lazy and kept": (LAZY_AND_KEPT, LAZY_LINES, LAZY_FAULTS),
    "lazy branches": (LAZY_BRANCHES, [*LAZY_LINES, "o show"], [*LAZY_FAULTS, "counts", "o list"]),
    "collection": (COLLECTION, LAZY_LINES, [*LAZY_FAULTS, "counts"]),
    "alias table": (ALIAS_TABLE, ["i --deep", "run --port 1"], ["i --port 1", "walk", "--deep i"]),
    "prefixes": (PREFIXES, ["insp --deep", "s --port 1"], ["inspect --port 1"]),
    "any case": (ANY_CASE, ["Inspect --deep"], ["inspect --port 1"]),
    "suggesting": (SUGGESTING, ["inspect --deep"], ["inspect --port 1", "server"]),
    "adding options": (ADDING_OPTIONS, ["--store a inspect --quiet", "-?"], ["--quiet inspect", "inspect --loud"]),
    "default by package": (DEFAULT_BY_PACKAGE, [*DEFAULT_LINES, "--port 80"], [*DEFAULT_FAULTS, "--deep"]),
    "default by inserting": (DEFAULT_BY_INSERTING, [*DEFAULT_LINES, "--port 80"], [*DEFAULT_FAULTS, "--deep"]),
    "default by retrying": (DEFAULT_BY_RETRYING, DEFAULT_LINES, DEFAULT_FAULTS),
    "default by putting back": (DEFAULT_BY_PUTTING_BACK, DEFAULT_LINES, DEFAULT_FAULTS),
    "any name": (ANY_NAME, ["walk --deep"], ["serve --deep"]),
    "default only when bare": (DEFAULT_ONLY_WHEN_BARE, ["", "inspect"], ["walk", "--port 80"]),
    "old spellings": (OLD_SPELLINGS, ["check --deep", "inspect --legacy", "--legacy serve"], ["inspect --port 1"]),
    "types": (
        TYPES,
        ["--count -2 --share 1 --floor 3 --volume 99", "--size SMALL --bits 8 --tone RED --level LOW --pair a b"],
        ["--count 1.5", "--share 2", "--floor 0", "--size 1", "--bits 4", "--tone blue", "--fast=yes", "--pair a"],
    ),
    "shared destination": (SHARED, ["--card", "--cash"], ["--till a"]),
    "typer class": (
        f"{TYPER}shop()",
        ["i --deep", "serve --port 1 --share 3"],
        ["i --port 1", "walk", "serve --port 0", "serve --share half"],
    ),
    "typer as click": (f"{TYPER}typer.main.get_command(shop)()", ["i --deep"], ["inspect --port 1", "walk"]),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_agrees_with_the_library(name, tmp_path, monkeypatch):
    source, good, bad = PROGRAMS[name]
    program = program_from(tmp_path, source, stock=STOCK)
    assert isinstance(program, Program)
    (tmp_path / "stock.py").write_text(STOCK)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        for line in (*good, *bad):
            assert really_accepts(source, shlex.split(line)) == (line in good), line
            assert bool(faults_of(program, line)) == (line in bad), line
    finally:
        sys.modules.pop("stock", None)


@pytest.mark.parametrize(
    "declaration",
    [
        "@click.group(cls=shelves.Group)",
        "class Own(shelves.Group): pass\n@click.group(cls=Own)",
        "@click_plugins.with_plugins(shelves.plugins())\n@click.group()",
        "@shelves.extend\n@click.group()",
    ],
)
def test_the_known_commands_of_an_open_group_are_closed(declaration, tmp_path):
    program = program_from(tmp_path, f"import click, click_plugins, shelves\n{declaration}\ndef shop(): pass{COMMANDS}")
    assert not faults_of(program, "walk --far")
    assert faults_of(program, "inspect --far") == [("option", "--far")]


def test_a_lazy_command_that_can_not_be_read_accepts_anything(tmp_path):
    program = program_from(tmp_path, LAZY_TABLE.replace("stock.count", "shelves.count"), stock=STOCK)
    assert not faults_of(program, "count --rack a")
    assert faults_of(program, "orders list") == [("command", "list")]


@pytest.mark.parametrize(
    ("decorators", "declared"),
    [
        ("@cloup.group()", "@shop.command(aliases=['i'])\n@cloup.option_group('How', cloup.option('--deep'))"),
        ("@rich_click.group()", "@shop.command(aliases=['i'])\n@rich_click.option('--deep')"),
        (
            "@click.group(cls=click_aliases.ClickAliasedGroup)",
            "@shop.command(aliases=['i'])\n@optgroup.group('How')\n@optgroup.option('--deep')",
        ),
    ],
)
def test_packages_that_extend_click(decorators, declared, tmp_path):
    head = "import click, click_aliases, cloup, rich_click\nfrom click_option_group import optgroup"
    program = program_from(
        tmp_path, f"{head}\n{decorators}\ndef shop(): pass\n{declared}\ndef inspect(deep): pass\nshop()"
    )
    assert not faults_of(program, "i --deep 1")
    assert faults_of(program, "i --far") == [("option", "--far")]
    assert faults_of(program, "walk") == [("command", "walk")]


def test_a_folder_of_commands(tmp_path):
    source = group_with(
        """
        def list_commands(self, ctx):
            return [name[4:-3] for name in __import__("os").listdir("counters")]
        def get_command(self, ctx, name):
            try:
                return importlib.import_module(f"counters.cmd_{name}").count
            except ImportError:
                return None
        """
    )
    program = program_from(tmp_path, source, **{"counters/cmd_tally": STOCK})
    assert not faults_of(program, "tally --shelf a")
    assert faults_of(program, "tally --rack a") == [("option", "--rack")]


def test_collections_that_hold_each_other(tmp_path):
    source = COLLECTION.replace("\nshop()", "\nshop.add_source(click.CommandCollection(sources=[shop]))\nshop()")
    assert faults_of(program_from(tmp_path, source, stock=STOCK), "inspect --far") == [("option", "--far")]
