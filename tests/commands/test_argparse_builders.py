"""Parsers that are built by reflection, tables and registries. truedoc must refuse just the lines that they do."""

import shlex
import sys
from textwrap import dedent

import pytest

from truedoc.commands.parsers.python_program import python_program

from support.command_lines import faults_of, really_accepts
from support.projects import open_project

HEAD = """\
import argparse, collections, dataclasses, enum, functools, importlib, inspect, pkgutil, sys, typing
parser = argparse.ArgumentParser(allow_abbrev=False)
"""
SUBCOMMAND_LINES = ["order --size 2", "order --gift", "refund --gift", "refund --size 2", "cancel"]
ACTIONS = """
    from os.path import join
    def order(till, size=1): "Orders."
    def refund(till, gift=False): pass
    def _helper(): pass
"""
CLASSES = """
    class Order(Base):
        name = "order"
        def add(self, parser): parser.add_argument("--size")
    class Refund(Base):
        name = "refund"
        aliases = ["undo"]
        def add(self, parser): parser.add_argument("--gift", action="store_true")
"""

PROGRAMS = {
    "the members of a module": (
        """
        from shop import actions
        commands = parser.add_subparsers()
        for function in (getattr(actions, name) for name in dir(actions)):
            if inspect.isfunction(function) and function.__name__[0] != "_" and function.__module__ == "shop.actions":
                command, spec = commands.add_parser(function.__name__), inspect.getfullargspec(function)
                for name, default in zip(spec[0][-len(spec.defaults):], spec[3]):
                    command.add_argument("--" + name, action="store_true" if default is False else "store")
        """,
        {"shop/actions.py": ACTIONS},
        [*SUBCOMMAND_LINES, "join", "_helper"],
    ),
    "the methods of an object": (
        """
        class Till:
            def do_order(self, size: int = 1, *rest): pass
            def do_refund(self, *, gift: bool = False): pass
            def cancel(self): pass
        commands = parser.add_subparsers()
        for name, method in inspect.getmembers(Till(), inspect.ismethod):
            if not name.startswith("do_"):
                continue
            command = commands.add_parser(name[3:])
            for each in inspect.signature(method).parameters.values():
                if each.kind is each.VAR_POSITIONAL or each.default is inspect.Parameter.empty:
                    continue
                extra = {"action": "store_true"} if each.annotation is bool else {"type": each.annotation}
                command.add_argument(f"--{each.name}", **extra)
        """,
        {},
        [*SUBCOMMAND_LINES, "order --size big", "order --rest 1"],
    ),
    "the fields of a dataclass": (
        """
        @dataclasses.dataclass
        class Base:
            till: int
        @dataclasses.dataclass
        class Settings(Base):
            gift: bool = False
            pay_by: str = dataclasses.field(default="cash", metadata={"choices": ["cash", "card"]})
        for each in dataclasses.fields(Settings):
            name = "--" + each.name.replace("_", "-")
            if typing.get_type_hints(Settings)[each.name] == bool:
                parser.add_argument(name, action="store_true")
            else:
                is_required = each.default is dataclasses.MISSING
                parser.add_argument(name, type=each.type, required=is_required, choices=each.metadata.get("choices"))
        """,
        {},
        ["--till 1 --gift", "--gift", "--till one", "--till 1 --pay-by card", "--till 1 --pay-by gold", "--till 1 --x"],
    ),
    "a table of named tuples": (
        """
        Entry = collections.namedtuple("Entry", "names extra", defaults=[{}])
        for names, extra in [Entry(["-s", "--size"]), Entry(["--gift"], extra={"action": "count"})]:
            parser.add_argument(*names, **extra)
        """,
        {},
        ["-s 1 --gift", "--size", "--gift 1", "--till"],
    ),
    "arguments that decorators keep on a function": (
        """
        def takes(*names, **extra):
            def keep(function):
                function.__dict__.setdefault("arguments", []).append((names, extra))
                return function
            return keep
        @takes("--size")
        def order(): pass
        @takes("--gift", action="store_true")
        def refund(): pass
        def close(): pass
        commands = parser.add_subparsers()
        for function in (order, refund, close):
            command = commands.add_parser(function.__name__)
            for names, extra in getattr(function, "arguments", []):
                command.add_argument(*names, **extra)
        """,
        {},
        [*SUBCOMMAND_LINES, "close", "close --gift"],
    ),
    "subclasses in another module": (
        """
        import shop.kinds
        from shop.base import Base
        commands = parser.add_subparsers()
        for cls in Base.__subclasses__():
            cls().add(commands.add_parser(cls.name, aliases=getattr(cls, "aliases", [])))
        """,
        {"shop/base.py": "class Base: pass", "shop/kinds.py": "\n    from shop.base import Base" + CLASSES},
        [*SUBCOMMAND_LINES, "undo --gift"],
    ),
    "subclasses that register themselves": (
        """
        KINDS = {}
        class Base:
            def __init_subclass__(cls, **others):
                super().__init_subclass__(**others)
                KINDS[cls.name] = cls
        """
        + CLASSES.replace("\n", "\n    ")
        + """
        commands = parser.add_subparsers()
        for name, cls in KINDS.items():
            cls().add(commands.add_parser(name))
        """,
        {},
        SUBCOMMAND_LINES,
    ),
    "a registry that other modules fill": (
        """
        import shop.kinds
        from shop.base import KINDS
        commands = parser.add_subparsers()
        for name, add in KINDS.items():
            add(commands.add_parser(name))
        """,
        {
            "shop/base.py": "KINDS = {}\ndef command(name):\n    return lambda add: KINDS.update({name: add})",
            "shop/kinds.py": "from shop.base import command\n"
            "@command('order')\ndef add(parser): parser.add_argument('--size')",
        },
        ["order --size 2", "order --gift"],
    ),
    "the modules of a package": (
        """
        import shop.verbs
        commands = parser.add_subparsers()
        for _, name, _ in pkgutil.iter_modules(shop.verbs.__path__):
            importlib.import_module(f".{name}", "shop.verbs").add(commands.add_parser(name))
        """,
        {
            "shop/verbs/__init__.py": "",
            "shop/verbs/order.py": "def add(parser): parser.add_argument('--size')",
            "shop/verbs/refund.py": "def add(parser): parser.add_argument('--gift', action='store_true')",
        },
        SUBCOMMAND_LINES,
    ),
    "actions of its own": (
        """
        class Switch(argparse.Action):
            def __init__(self, option_strings, dest, **others):
                names = option_strings + [name.replace("--", "--without-") for name in option_strings]
                super().__init__(names, dest, nargs=0, **others)
            def __call__(self, *given): pass
        parser.add_argument("--gift", action=Switch)
        parser.register("action", "switch", Switch)
        parser.add_argument("--wrap", action="switch")
        """,
        {},
        ["--gift", "--without-gift", "--without-wrap", "--gift 1", "--no-gift"],
    ),
    "actions that are changed afterwards": (
        """
        parser.add_argument("--till", required=True)
        parser.add_argument("--size", choices=["s"]).choices = ["s", "m"]
        for action in parser._actions:
            action.required = False
        parser._action_groups.pop()
        """,
        {},
        ["", "--size m", "--size xl", "--gift"],
    ),
    "choices with a converter": (
        """
        class Pay(enum.Enum):
            CASH = "cash"
            CARD = "card"
        parser.add_argument("--pay", type=Pay, choices=list(Pay))
        parser.add_argument("--size", type=str.upper, choices=["SMALL", "BIG"])
        parser.add_argument("--port", type=int, choices=range(1024, 65536))
        """,
        {},
        ["--pay cash", "--pay gold", "--size Small", "--size huge", "--port 1024", "--port 1023", "--port 65536"],
    ),
    "exclusive groups of a parent": (
        """
        shared = argparse.ArgumentParser(add_help=False)
        pay = shared.add_argument_group("pay").add_mutually_exclusive_group(required=True)
        pay.add_argument("--cash", action="store_const", const="cash", dest="pay")
        pay.add_argument("--card", action="store_const", const="card", dest="pay")
        parser = argparse.ArgumentParser(parents=[shared])
        parser.add_argument("--till", dest="place", required=True)
        parser.add_argument("--desk", dest="place")
        """,
        {},
        ["--cash --till 1", "--cash --cash --till 1", "--cash --card --till 1", "--till 1", "--cash --desk 1"],
    ),
}


def read(root, body, modules=None):
    source = f"{HEAD}{dedent(body)}\nparser.parse_args()\n"
    files = {"tool.py": source, "shop/__init__.py": ""} | {path: dedent(text) for path, text in (modules or {}).items()}
    return source, python_program(open_project(root, files), "tool.py", "", "")


@pytest.fixture
def importable(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


@pytest.mark.parametrize("name", PROGRAMS)
def test_refuses_just_what_argparse_does(name, importable):
    body, modules, lines = PROGRAMS[name]
    source, program = read(importable, body, modules)
    real = {line: really_accepts(source, shlex.split(line)) for line in lines}
    assert {line: not faults_of(program, line) for line in lines} == real
    assert set(real.values()) == {True, False}


def test_a_group_that_holds_an_option_on_only_one_path_excludes_nothing(tmp_path):
    body = """
        import os
        pay = parser.add_mutually_exclusive_group(required=True) if os.getenv("STRICT") else parser
        pay.add_argument("--cash", action="store_true")
        pay.add_argument("--card", action="store_true")
    """
    assert read(tmp_path, body)[1].root.exclusions == ()


def test_the_first_option_of_a_destination_gives_its_default(tmp_path):
    body = """
        parser.set_defaults(size=5)
        parser.add_argument("--till", default=1)
        parser.add_argument("--desk", dest="till", default=2)
        parser.add_argument("--size", default=3)
    """
    source, program = read(tmp_path, body)
    names = {}
    exec(source.replace("parser.parse_args()", "given = parser.parse_args([])"), names)
    assert program.root.option("--desk").default == repr(names["given"].till)
    assert program.root.option("--size").default == repr(names["given"].size)


REGISTER = "def register(name=None):\n    return lambda cls: SIZES.update({name or cls.__name__.lower(): cls})\n"


@pytest.mark.parametrize(
    ("table", "user", "choices", "is_open"),
    [
        ("SIZES = {'small': 1}\n", "", ("small",), False),
        ("SIZES = {'small': 1}\n", "from shop.sizes import SIZES\nSIZES['big'] = 2", ("small",), True),
        (f"SIZES = {{}}\n{REGISTER}@register('small')\nclass Small: pass\n", "", ("small",), True),
        (f"SIZES = {{'small': 1}}\n{REGISTER}", "@register('big')\nclass Big: pass", ("small",), True),
        (f"SIZES = {{}}\n{REGISTER}", "@register('big')\nclass Big: pass\n@register()\nclass Huge: pass", None, False),
        (f"import os\nSIZES = {{}}\nSIZES.update(os.environ)\n{REGISTER}", "@register('big')\nclass A: 0", None, False),
    ],
)
def test_choices_from_a_registry_are_open_and_from_computed_names_unknown(tmp_path, table, user, choices, is_open):
    body = "from shop.sizes import SIZES\nparser.add_argument('--size', choices=sorted(SIZES))"
    option = read(tmp_path, body, {"shop/sizes.py": table, "shop/more.py": user})[1].root.option("--size")
    assert (option.choices, bool(option.open_choices)) == (choices, is_open)


@pytest.mark.parametrize("test", ["if sys.argv[1:2] == ['serve']: serve()", "serve_if_asked(sys.argv[1:])"])
def test_a_subcommand_that_is_picked_by_hand_leaves_the_main_parser_whole(tmp_path, test):
    body = f"""
        def serve():
            own = argparse.ArgumentParser()
            own.add_argument("--port")
            sys.exit(own.parse_args(sys.argv[2:]) and 0)
        def serve_if_asked(words):
            if not words or words[0] != "serve":
                return
            serve()
        {test}
        parser.add_argument("--till")
        parser.add_subparsers().add_parser("serve")
    """
    source, program = read(tmp_path, body)
    for line in ("serve --port 1", "--till 1", "--port=1"):
        assert really_accepts(source, line.split()) == (not faults_of(program, line)), line
