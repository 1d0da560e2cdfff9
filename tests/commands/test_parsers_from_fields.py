"""Compares the parsers that are made of dataclasses and signatures with the real libraries.

Each line gives a program's options in some right or wrong way. truedoc may never refuse one that the library accepts.
"""

import random
import runpy
import shlex
import sys
from unittest import mock

import pytest

from truedoc.commands.invocations import invocations
from truedoc.commands.model import Program
from truedoc.commands.programs import Target, program_of
from truedoc.markup.documents import documents

from support.projects import open_project

HEAD = """
import enum, sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, ClassVar, Dict, List, Literal, Optional, Tuple, Union

class Colour(enum.Enum):
    RED = "r"
    BLUE = "b"
"""

TILL = """
@dataclass
class Drawer:
    slots: int = 4
    is_locked: bool = True

@dataclass
class Till:
    float_size: float = 1.0
    colour: Colour = Colour.RED
    drawer: Drawer = field(default_factory=Drawer)
"""

DRACCUS = f"""{HEAD}{TILL}
import draccus

@dataclass
class Payment(draccus.ChoiceRegistry):
    fee: int = 0

@Payment.register_subclass("card")
@dataclass
class Card(Payment):
    pin_length: int = 4
    till: Till = field(default_factory=Till)

@dataclass
class Cash(Payment):
    coins: bool = True

Payment.register_subclass("cash", Cash)

@dataclass
class Shop:
    KIND: ClassVar[str] = "shop"
    name: str = "corner"
    size: Literal["small", "large"] = "small"
    staff: Optional[int] = None
    tags: List[str] = field(default_factory=list)
    prices: Dict[str, int] = field(default_factory=dict)
    total: int = field(default=0, init=False)
    till: Till = field(default_factory=Till)
    spare: "Optional[Drawer]" = None
    payment: Optional[Payment] = None

@draccus.wrap()
def main(shop: Shop): pass

main()
"""

TRANSFORMERS = f"""{HEAD}
from transformers import HfArgumentParser
from transformers.hf_argparser import HfArg

@dataclass
class Base:
    name: str
    size: Literal["small", "large"] = "small"

@dataclass
class Shop(Base):
    colour: Colour = Colour.RED
    is_open: bool = True
    is_busy: bool = False
    has_sign: Optional[bool] = None
    staff: Optional[int] = field(default=2, metadata={{"aliases": ["-s"]}})
    rent: float = HfArg(default=1.0, aliases="--lease")
    tags: List[str] = field(default_factory=list)
    kind: str = field(default="a", metadata={{"choices": ["a", "b"]}})
    total: int = field(default=0, init=False)

parser = HfArgumentParser(Shop)
parser.add_argument("--extra")
if len(sys.argv) == 2 and sys.argv[1].endswith(".json"):
    pass
else:
    parser.parse_args_into_dataclasses(args_file_flag="--from")
"""

TYRO = f"""{HEAD}{TILL}
import tyro

@dataclass
class BigDrawer(Drawer):
    trays: int = 1

@dataclass
class Shop:
    name: str
    size: Literal["small", "large"] = "small"
    staff: Annotated[Optional[int], tyro.conf.arg(aliases=["-s"])] = None
    rent: Annotated[int, tyro.conf.arg(name="lease")] = 1
    is_busy: tyro.conf.FlagConversionOff[bool] = False
    secret: tyro.conf.Suppress[int] = 1
    tags: Tuple[str, ...] = ()
    prices: Dict[str, int] = field(default_factory=lambda: {{"tea": 1}})
    till: Till = field(default_factory=Till)
    spare: Drawer = field(default_factory=lambda: BigDrawer(slots=2))
    bare: tyro.conf.OmitArgPrefixes[Drawer] = field(default_factory=Drawer)

tyro.cli(Shop)
"""

TYRO_CHOICES = f"""{HEAD}{TILL}
import tyro

@dataclass
class OpenShop:
    door: tyro.conf.Positional[Literal["front", "back"]]
    till: Till

def stock(item: str, /, count: int = 1, dry_run: bool = False): pass
def fit(part: Union[Drawer, Till], fast: bool = False): pass
"""
TYRO_UNION = TYRO_CHOICES + 'tyro.cli(Union[OpenShop, Annotated[Drawer, tyro.conf.subcommand("count_cash")]])'
TYRO_TABLE = TYRO_CHOICES + 'tyro.extras.subcommand_cli_from_dict({"stock": stock, "fit": fit})'
TYRO_APP = f"""{TYRO_CHOICES}
app = tyro.extras.SubcommandApp()
app.command(stock)
@app.command(name="close_shop", aliases=["shut"])
def close(hour: int = 5): pass
app.cli()
"""

JSON_PARTS = f"""{HEAD}{TILL}
import jsonargparse

class Supplier:
    def __init__(self, days: int = 1): pass

class Counter:
    def __init__(self, staff: int = 1, size: Literal["small", "large"] = "small"): pass
    def sell(self, item: str, count: int = 1): pass
    @staticmethod
    def tidy(is_deep: bool = False): pass

def order(item: str, till: Till = Till(), tags: List[str] = [], prices: Dict[str, int] = {{}},
          supplier: Optional[Supplier] = None, spare: Optional[Drawer] = None, rent: Optional[int] = None): pass
"""
JSON_FUNCTION = JSON_PARTS + "jsonargparse.auto_cli(order)"
JSON_LIST = JSON_PARTS + "jsonargparse.auto_cli([order, Counter], as_positional=False)"
JSON_PARSER = f"""{JSON_PARTS}
parser = jsonargparse.ArgumentParser()
parser.add_argument("--fast", action=jsonargparse.ActionYesNo)
parser.add_argument("--till", type=Till, default=Till())
parser.add_argument("--log.level", choices=["low", "high"])
parser.add_argument("--hours", type=List[int], default=[])
parser.add_class_arguments(Counter, "counter")
parser.add_subclass_arguments(Supplier, "supplier")
selling = jsonargparse.ArgumentParser()
selling.add_method_arguments(Counter, "sell")
parser.add_subcommands(required=False).add_subcommand("sell", selling)
parser.parse_args()
"""

# Each has a program, what every line starts with, and then the words that are right and wrong, with `|` between them.
PROGRAMS = {
    "draccus": (
        DRACCUS,
        "",
        "--name a | --size=large | --staff null | --tags [a,b] | --prices '{tea: 1}' | --till.float_size=2.5"
        "| --till.colour=b | --till.colour BLUE | --till.drawer.slots=3 | --spare.is_locked=false | --spare null"
        "| --till '{float_size: 2}' | --payment.type=card --payment.pin_length=6 --payment.till.drawer.slots=1"
        "| --payment.type cash --payment.coins=no --payment.fee=1",
        "--nam a | --size=huge | --till.float-size=2 | --till.colour=green | --till.drawer.slots=2.5 | --total=1"
        "| --KIND=a | --prices.tea=1 | --till.drawer.is_locked | --till=big | --payment=card | --payment.type=cheque"
        "| --payment.type=cash --payment.pin_length=6 | --tags a b",
    ),
    "transformers": (
        TRANSFORMERS,
        "--name a",
        "--size large | --colour b | --no_is_open | --no-is-open | --is-open false | --is_busy | --has_sign true"
        "| -s 3 | --lease 2.5 | --tags a b | --kind b | --extra 1 | --from none.txt | --col r",
        "--size huge | --colour blue | --no_is_busy | --has_sign | --staff 2.5 | --kind c | --total 1 | --tags",
    ),
    "tyro": (
        TYRO,
        "--name a",
        "--size large | -s 3 | --staff None | --lease 2 | --is-busy True | --tags a b | --prices.tea 2"
        "| --till.float_size 2 | --till.float-size=2 | --till.colour BLUE | --till.drawer.no-is-locked"
        "| --till.drawer.is_locked | --spare.trays 2 | --slots 2 | --no-is-locked",
        "--size huge | --rent 2 | --no-is-busy | --secret 2 | --till.colour b | --no-till.drawer.is-locked"
        "| --till.drawer.trays 2 | --bare.slots 2 | --siz large | --till.drawer.slots 2.5",
    ),
    "tyro union": (
        TYRO_UNION,
        "",
        "open-shop front | open_shop back --till.drawer.slots 2 | count_cash --slots 2 --no-is-locked",
        "open-shop side | open-shop | drawer | count-cash --till.colour RED",
    ),
    "tyro table": (
        TYRO_TABLE,
        "",
        "stock tea --count 2 --dry-run | fit --fast part:drawer --part.slots 2 | fit part:till --part.colour RED",
        "stock | stock tea --amount 2 | sell | fit part:drawer --part.trays 2",
    ),
    "tyro app": (TYRO_APP, "", "stock tea | close-shop --hour 6 | shut", "close | close-shop --minute 6"),
    "jsonargparse function": (
        JSON_FUNCTION,
        "tea",
        "--till.float_size 2 | --till.drawer.slots=2 | --till.colour BLUE | --tags+ a | --tags [a] | --prices.tea 2"
        "| --supplier Supplier --supplier.days 2 | --spare.slots 2 | --rent null | --print_config | --ren 2",
        "--item tea | --till.float-size 2 | --till.colour green | --till.drawer.slots 2.5 | --lease 2 | milk",
    ),
    "jsonargparse list": (
        JSON_LIST,
        "",
        "order --item tea | Counter --staff 2 sell --item tea --count 2 | Counter tidy --is_deep true",
        "buy | Counter --size huge tidy | Counter sell --item tea --staff 2 | Counter mop | Counter tidy --is_deep",
    ),
    "jsonargparse parser": (
        JSON_PARSER,
        "",
        "--fast | --no_fast | --till.drawer.slots 2 | --log.level low | --hours+ 9 | --counter.staff 2"
        "| --supplier Supplier --supplier.init_args.days 2 | sell --item tea",
        "--slow | --till.trays 2 | --log.level mid | --counter.rent 2 | sell --item tea --price 2",
    ),
}


def runs(script, words, capsys):
    with mock.patch.object(sys, "argv", [str(script), *words]):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except SystemExit as stop:
            return not stop.code
        except Exception:
            return False
        finally:
            capsys.readouterr()
    return True


def faults_by_line(root, source, lines):
    page = "```sh\n" + "".join(f"python tool.py {line}\n" for line in lines) + "```\n"
    project = open_project(root, {"tool.py": source, "README.md": page})
    (document,) = documents(project, "README.md")
    return {line: each.match.faults for line, each in zip(lines, invocations(project, document), strict=True)}


@pytest.mark.parametrize("name", PROGRAMS)
def test_lines_are_judged_as_the_library_does(tmp_path, capsys, name):
    source, start, *listed = PROGRAMS[name]
    right, wrong = ([each.strip() for each in words.split("|")] for words in listed)
    rng = random.Random(name)
    mixed = [" ".join(rng.sample(right + right + wrong, 2)) for _ in range(8)]
    lines = {f"{start} {words}": words for words in (*right, *wrong, *mixed)}
    disagreements = []
    for line, faults in faults_by_line(tmp_path, source, lines).items():
        is_accepted = runs(tmp_path / "tool.py", shlex.split(line), capsys)
        if is_accepted if faults or lines[line] in wrong else lines[line] in right and not is_accepted:
            disagreements.append(("the library accepts" if is_accepted else "the library refuses", line, faults))
        elif lines[line] in wrong and not faults:
            disagreements.append(("missed", line, faults))
    assert [(what, line, [each.kind for each in faults]) for what, line, faults in disagreements] == []


def root_of(tmp_path, source):
    program = program_of(open_project(tmp_path, {"tool.py": HEAD + source}), Target("script", "tool.py"))
    assert isinstance(program, Program)
    return program.root


@pytest.mark.parametrize(
    "parse", ["import draccus\ndraccus.parse(A)", "import tyro\ntyro.cli(A)", "import jsonargparse as j\nj.CLI(A)"]
)
def test_configs_and_aliases_that_hold_themselves_end(tmp_path, parse):
    source = "Loop = Union['Loop', int]\n@dataclass\nclass A:\n    a: 'A'\n    b: 'A'\n    c: Loop\n    size: int\n"
    assert root_of(tmp_path, source + parse).option("--c")


def test_a_base_from_another_package_leaves_the_parser_open(tmp_path):
    source = "from transformers import HfArgumentParser, TrainingArguments\n"
    source += (
        "@dataclass\nclass A(TrainingArguments):\n    size: int\nHfArgumentParser(A).parse_args_into_dataclasses()"
    )
    root = root_of(tmp_path, source)
    assert "`transformers.TrainingArguments`, which is outside the repository" in root.open_options
    assert not root.option("--size").required


def test_a_lone_settings_file_stands_for_the_required_options(tmp_path):
    source = HEAD + "import trl\n@dataclass\nclass A:\n    size: int\nparser = trl.TrlParser(A)\n"
    source += "if sys.argv[-1].endswith('.yaml'):\n    parser.parse_yaml_file(sys.argv[-1])\n"
    source += "else:\n    parser.parse_args_and_config()"
    faults = faults_by_line(tmp_path, source, ["shop.yaml", "--config shop.yaml --size 2", "--count 2"])
    assert [[each.kind for each in found] for found in faults.values()] == [[], [], ["option"]]


def test_a_program_with_sections_may_be_run_with_no_words(tmp_path):
    source = HEAD + "import draccus\n@dataclass\nclass A:\n    size: int\n@dataclass\nclass B:\n    a: A\n"
    assert faults_by_line(tmp_path, source + "draccus.parse(B)", [""]) == {"": []}
