"""Code may give the standard library and argparse anything at all. That leaves things unknown, and never crashes."""

import random

from truedoc.commands.model import Program
from truedoc.commands.parsers.python_program import python_program
from truedoc.evaluation.standard import STAND_INS

from support.projects import open_project

HEAD = """\
import argparse, builtins, collections, copy, dataclasses, functools, importlib, inspect, itertools, optparse, os
import pkgutil, shop, sys, types, typing, abc, asyncio, enum
@dataclasses.dataclass
class Till(os.Base):
    size: "int | (" = dataclasses.field(**os.EXTRA)
    def __init_subclass__(cls, *more): pass
class Own(argparse.Action):
    def __init__(self, option_strings, **others): self.option_strings = others
def order(till, /, *sizes, gift=1, **others) -> "Till": pass
order.__wrapped__ = 3
loop = []
row = collections.namedtuple("Row", "a b")(loop)
loop.append(row)
parser = argparse.ArgumentParser()
"""
VALUES = [
    *("None", "0", "-1", "1.5", "''", "'..'", "'../x'", "'--a'", "'shop:x.y'", "[]", "{}", "{1: order}", "(Till, 2)"),
    *("Till", "Till()", "Own", "order", "lambda: 0", "shop", "os.x", "os.x()", "row", "loop", "parser", "range(999)"),
    *("sys.argv", "'a' if os.x else Till", "shop.__path__", "*os.x", "int", "Till().__init_subclass__", "list[int]"),
]
KEYWORDS = ["action", "nargs", "type", "choices", "dest", "default", "required", "help", "option_strings", "parents"]
CALLEES = [
    *(name for name in STAND_INS if "exit" not in name and "quit" not in name),
    *(f"parser.{name}" for name in ["add_argument"] * 20 + ["register", "_add_action", "set_defaults"]),
    *("argparse.Action", "argparse.BooleanOptionalAction", "argparse._ArgumentGroup", "optparse.OptionParser"),
]
USES = ["", ".__dict__", ".__doc__", ".__annotations__", ".__subclasses__()", "[0]", "[1:]", ".parameters", "(order)"]


def random_call(rng):
    callee, args = rng.choice(CALLEES), rng.choices(VALUES, k=rng.randint(0, 3))
    if callee.endswith("add_argument") and rng.random() < 0.8:
        args = [rng.choice(["'--size'", "'size'"])]
    values = [each for each in VALUES if not each.startswith("*")]
    args += [f"{name}={rng.choice(values)}" for name in rng.sample(KEYWORDS, rng.choice([0, 0, 1, 3]))]
    return f"if os.x: list({callee}({', '.join(args)}){rng.choice(USES)})"


def test_any_call_leaves_the_parser_readable(tmp_path):
    for seed in range(40):
        rng = random.Random(seed)
        source = HEAD + "".join(f"{random_call(rng)}\n" for _ in range(80)) + "parser.parse_args()\n"
        project = open_project(tmp_path / str(seed), {"tool.py": source, "shop/__init__.py": ""})
        assert isinstance(python_program(project, "tool.py", "", ""), Program), source
