"""`truedoc snapshot`, on real programs, and what `check` makes of its files."""

import shutil
import sys
from pathlib import Path

import pytest

from truedoc.commands.snapshot_file import parse_snapshot, render_snapshot
from truedoc.text import Source, Unreadable

from support.command_lines import faults_of
from support.projects import check_json, truedoc, write_files

# Every later release must open this file, so it is never changed.
FORMAT_1 = (Path(__file__).parent / "snapshots/format-1.json").read_text()
FILE = ".truedoc/commands/shop.json"

ARGPARSE = """
import argparse
p = argparse.ArgumentParser(prog="shop")
p.add_argument("--store")
s = p.add_subparsers(metavar="command")
s.add_parser("debug")
order = s.add_parser("order", aliases=["buy"], help="order something")
order.add_argument("sku")
order.add_argument("notes", nargs="*")
order.add_argument("-s", "--size", choices=["small", "large"])
order.add_argument("--wrap", action=argparse.BooleanOptionalAction)
order.add_argument("-t", "--to", required=True)
p.parse_args()
"""
CLICK = """
import click
@click.group()
@click.option("--store")
def shop(store): pass
@shop.command(help="Order something.")
@click.argument("sku")
@click.argument("notes", nargs=-1)
@click.option("-s", "--size", type=click.Choice(["small", "large"]))
@click.option("--wrap/--no-wrap")
@click.option("-t", "--to", help="--whom it is for, at some length, so that this text has to go on in a further line")
def order(**values): pass
shop.command("debug", hidden=True)(lambda: None)
shop()
"""
TYPER = """
import enum, typer
Size = enum.Enum("Size", {"small": "small", "large": "large"})
shop = typer.Typer()
@shop.callback()
def main(store: str = ""): pass
@shop.command()
def order(
    sku: str,
    notes: list[str] = typer.Argument(None),
    size: Size = typer.Option("small", "--size", "-s"),
    wrap: bool = False,
    to: str = typer.Option(..., "--to", "-t", help="Whom it is for."),
): pass
@shop.command(hidden=True)
def debug(): pass
shop()
"""
COBRA = '''
import sys
print("""Order something

Usage:
  shop order SKU [flags]

Aliases:
  order, buy

Examples:
  shop order tea --bogus

Flags:
  -h, --help          help for order
  -s, --size string   how large (default "small")
  -t, --to strings    whom it is for
      --wrap          wrap it

Global Flags:
      --store string   where to shop
""" if "order" in sys.argv else """A small shop

Usage:
  shop [command]

Available Commands:
  help        Help about any command
  order       Order something

Flags:
  -h, --help           help for shop
      --store string   where to shop

Use "shop [command] --help" for more information about a command.""")
'''


def snapshot(root, source, *arguments):
    write_files(root, {"truedoc.toml": "", "shop.py": source})
    return truedoc(root, "snapshot", "--name", "shop", *arguments, "--", sys.executable, "shop.py")


def recorded(root, path=FILE):
    return parse_snapshot(Source(path, (root / path).read_text())).program


@pytest.mark.parametrize("source", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"])
def test_python_layouts(source, tmp_path):
    ran = snapshot(tmp_path, source, *([] if source is ARGPARSE else ["--hidden", "debug"]))
    assert (ran.code, ran.err) == (0, f"truedoc: recorded 3 commands in {FILE}\n")
    program = recorded(tmp_path)
    for line in ("--store x order tea a b -s small --no-wrap -t ann", "order --to=ann --wrap tea", "debug"):
        assert not faults_of(program, line)
    assert faults_of(program, "orders") == [("command", "orders")]
    assert faults_of(program, "order tea -t ann --store x") == [("option", "--store")]
    assert faults_of(program, "order tea -t ann --size huge") == [("choice", "huge")]
    assert faults_of(program, "order -t ann")[0][0] == "missing"


SERVE = """
def shop(): pass
@shop.command()
@click.argument("files", nargs=-1)
@click.option("--port")
def serve(files, port): pass
shop.command("inspect")(lambda: None)
shop()
"""
DEFAULT_COMMANDS = {
    "starred": f"""
import click, click_default_group
@click.group(cls=click_default_group.DefaultGroup, default="serve"){SERVE}""",
    "unmarked": f"""
import click
class Own(click.Group):
    def parse_args(self, ctx, args):
        return super().parse_args(ctx, args if args[0] in (*self.commands, "--help") else ["serve", *args])
@click.group(cls=Own){SERVE}""",
    "argparse": """
import argparse, sys
p = argparse.ArgumentParser(prog="shop")
s = p.add_subparsers()
s.add_parser("inspect")
serve = s.add_parser("serve")
serve.add_argument("files", nargs="*")
serve.add_argument("--port")
p.parse_args(sys.argv[1:] if sys.argv[1] in (*s.choices, "--help") else ["serve", *sys.argv[1:]])
""",
}


@pytest.mark.parametrize("kind", DEFAULT_COMMANDS)
def test_a_default_command(kind, tmp_path):
    assert snapshot(tmp_path, DEFAULT_COMMANDS[kind]).code == 0
    assert recorded(tmp_path).root.default_command == "serve"
    assert snapshot(tmp_path, DEFAULT_COMMANDS[kind], "--check").code == 0
    write_files(tmp_path, {"README.md": "```sh\nshop stock --port 80\nshop --port 80\nshop stock.db --prot 80\n```\n"})
    assert [(each["rule"], each["line"]) for each in check_json(tmp_path)["findings"]] == [("unknown-option", 4)]


def test_cobra_layout(tmp_path):
    assert snapshot(tmp_path, COBRA).code == 0
    program = recorded(tmp_path)
    assert not faults_of(program, "buy tea --store x --wrap=false -ssmall")
    assert not faults_of(program, "--size small order tea")
    assert faults_of(program, "order tea --bogus") == [("option", "--bogus")]
    assert faults_of(program, "sell") == [("command", "sell")]


def test_clap_layout(tmp_path):
    write_files(tmp_path, {"truedoc.toml": ""})
    assert truedoc(tmp_path, "snapshot", shutil.which("ruff", path=Path(sys.executable).parent) or "ruff").code == 0
    program = recorded(tmp_path, ".truedoc/commands/ruff.json")
    assert not faults_of(program, "check --select E,F --no-fix -q --output-format json src tests")
    assert faults_of(program, "format --output-file x") == [("option", "--output-file")]
    assert faults_of(program, "lint") == [("command", "lint")]


def test_check_fails_only_when_the_program_has_changed(tmp_path):
    assert "missing" in snapshot(tmp_path, CLICK, "--check").err
    assert not (tmp_path / ".truedoc").exists()
    snapshot(tmp_path, CLICK, "--hidden", "debug", "--program-version", "2.1")
    before = (tmp_path / FILE).read_bytes()
    assert snapshot(tmp_path, CLICK, "--check").code == 0
    ran = snapshot(tmp_path, CLICK.replace("--size", "--weight"), "--check")
    assert ran.code == 1
    assert '+        {"names": ["-s", "--weight"]' in ran.out
    assert (tmp_path / FILE).read_bytes() == before


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import time; time.sleep(600)", "didn't finish within"),
        ("input()", "failed with status 1: EOFError"),
        ("print('hello')", "no help in a known layout"),
        ("", "printed nothing"),
        ("while True: print('x' * 999)", "more than 1 MiB"),
    ],
)
def test_a_failing_program_leaves_the_old_file(source, words, tmp_path):
    write_files(tmp_path, {FILE: FORMAT_1})
    ran = snapshot(tmp_path, source, "--timeout", "0.3" if "sleep" in source else "60")
    assert (ran.code, words in ran.err) == (2, True), ran.err
    assert (tmp_path / FILE).read_text() == FORMAT_1


def test_a_missing_program(tmp_path):
    ran = truedoc(tmp_path, "snapshot", "./no-such-program")
    assert (ran.code, ran.err) == (2, "truedoc: error: `./no-such-program` was not found\n")


def test_a_subcommand_that_crashes_is_open(tmp_path):
    ran = snapshot(tmp_path, "import sys\nassert 'order' not in sys.argv" + ARGPARSE)
    assert (ran.code, "warning" in ran.err) == (0, True)
    assert not faults_of(recorded(tmp_path), "order --anything")


def test_depth_limit(tmp_path):
    assert snapshot(tmp_path, CLICK, "--depth", "0").code == 0
    assert recorded(tmp_path).root.subcommand("order").open_options


def test_format_1_stays_readable(tmp_path):
    lines = ["buy small --to ann bob", "run x.py --any", "debug --any", "order huge --to ann", "sell"]
    page = "```sh\n" + "".join(f"shop {line}\n" for line in lines) + "```\n"
    findings = check_json(write_files(tmp_path, {FILE: FORMAT_1, "README.md": page}))["findings"]
    assert [(each["rule"], each["line"], each["severity"]) for each in findings] == [
        ("deprecated-use", 3, "warning"),
        ("bad-argument", 5, "warning"),
        ("unknown-command", 6, "warning"),
    ]
    assert (findings[1]["related"][0]["path"], findings[1]["related"][0]["line"]) == (FILE, 17)
    assert render_snapshot(parse_snapshot(Source(FILE, FORMAT_1))) == FORMAT_1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FORMAT_1[:200], "not valid JSON"),
        ("[]", "`format` is missing"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), "upgrade truedoc"),
        (FORMAT_1.replace('["--store"]', "[1]"), "`names`"),
        (FORMAT_1.replace('"shop run"', '"shop go run"'), "below no command"),
        (FORMAT_1.replace('"shop": {', '"shop": {"default": "sell",'), "none of its commands"),
    ],
    ids=["cut", "list", "newer", "type", "orphan", "default"],
)
def test_an_unreadable_snapshot_is_a_finding(text, words, tmp_path):
    (finding,) = check_json(write_files(tmp_path, {FILE: text, "README.md": "Run `shop sell`.\n"}))["findings"]
    assert (finding["rule"], finding["path"], words in finding["message"]) == ("unreadable-snapshot", FILE, True)


def test_a_newer_file_is_not_overwritten(tmp_path):
    write_files(tmp_path, {FILE: '{"format": 2}'})
    assert "upgrade truedoc" in snapshot(tmp_path, CLICK).err
    assert (tmp_path / FILE).read_text() == '{"format": 2}'


def test_a_snapshot_of_a_program_without_a_name_is_unreadable():
    text = '{"format": 1, "program": "", "style": "click", "commands": {"": {}}}'
    with pytest.raises(Unreadable):
        parse_snapshot(Source("shop.json", text))
