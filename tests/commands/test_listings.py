"""Help that the real libraries print, pasted into a page."""

import contextlib
import io
import sys
from unittest import mock

import pytest

from support.projects import check_json, write_files

PROJECT = '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop:main"\n'
ARGPARSE = """
import argparse
def main():
    p = argparse.ArgumentParser("shop", epilog="As in: shop order --colour red")
    p.add_argument("--store")
    s = p.add_subparsers()
    s.add_parser("refund", help="give money back")
    order = s.add_parser("order", help="order it", formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    order.add_argument("-s", "--size", choices=["small", "large"], default="small", help="how large")
    order.add_argument("--count", type=int, default=12, help="how many, " * 6 + "--amount as it was")
    order.add_argument("--wrap", action=argparse.BooleanOptionalAction)
    order.add_argument("--deliver-to", nargs="+", required=True)
    p.parse_args()
"""
CLICK = """
import click
@click.group(context_settings={"show_default": True})
@click.option("--store")
def main(store): pass
main.command("refund", help="Give money back.")(lambda: None)
@main.command()
@click.option("-s", "--size", type=click.Choice(["small", "large"]), default="small")
@click.option("--count", type=click.IntRange(1, 99), default=12, help="How many, " * 4 + "--amount as it was.")
@click.option("--wrap/--no-wrap")
@click.option("--deliver-to", required=True)
def order(**values): pass
"""
TYPER = """
import enum, typer
class Size(str, enum.Enum):
    small = "small"
    large = "large"
main = typer.Typer()
@main.command()
def refund(): "Give money back."
@main.command()
def order(
    size: Size = typer.Option("small", "--size", "-s"),
    count: int = typer.Option(12, help="How many, " * 2 + "--amount as it was."),
    wrap: bool = False,
    deliver_to: str = typer.Option(...),
): pass
"""


def help_of(source, *words):
    printed = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["shop", *words, "--help"]),
        contextlib.redirect_stdout(printed),
        pytest.raises(SystemExit),
    ):
        exec(f"{source}\nmain()", {"__name__": "shop"})
    return f"```console\n$ {' '.join(['shop', *words])} --help\n{printed.getvalue()}```\n"


def findings(root, source, page):
    write_files(root, {"pyproject.toml": PROJECT, "shop.py": source, "README.md": page})
    report = check_json(root, "--select", "cli,wrong-default", "--min-confidence", "possible")
    return sorted((each["rule"], each["confidence"]) for each in report["findings"])


@pytest.mark.parametrize("source", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"])
def test_real_help_holds_until_the_program_changes(source, tmp_path):
    page = f"{help_of(source)}\n{help_of(source, 'order')}"
    assert not findings(tmp_path / "same", source, page)
    changed = source.replace("refund", "repay").replace("deliver", "ship").replace("large", "huge").replace("12", "13")
    assert findings(tmp_path / "changed", changed, page) == [
        ("bad-argument", "proved"),
        ("unknown-command", "proved"),
        ("unknown-option", "proved"),
        ("wrong-default", "likely"),
    ]


def test_garbled_help_and_lists(tmp_path):
    rows = [
        "Usage:",
        "usage: shop",
        "usage: python -m",
        "╭─ Options ─╮",
        "│",
        "│ -- │",
        "--",
        "-\t-",
        "  --store [" * 500,
    ]
    pastes = "".join(f"```\n{first}\n{second}\n```\n" for first in rows for second in ("Options:", *rows[3:]))
    table = "| a | b |\n|--|--|\n||\n| - | - |\n| `--size` |\n" + "| `--count` | x |\n" * 3000
    assert not findings(tmp_path, CLICK, f"Run `shop order`.\n\n{pastes}\n{table}")
