"""The shim in a finding's help, pasted as it says, keeps the old use working and settles the finding."""

import argparse
import sys
import textwrap
import types
import warnings

import pytest

from support.projects import check_json, commit_all, write_files

REFERENCE = {
    "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n',
    "docs/index.rst": ".. automodule:: shop\n   :members:\n   :undoc-members:\n",
}
CLASS = "class Cart:\n"


def breaks(root):
    return check_json(root, "--since", "HEAD", "--select", "breaking-change")["findings"]


def shim_for(root, path, old, new):
    commit_all(write_files(root, {path: old}))
    (finding,) = breaks(write_files(root, {path: new}))
    return finding["help"].partition("\n")[2] + "\n"


def at_the_end(code, shim):
    return code + shim


def in_the_class(code, shim):
    return code + textwrap.indent(shim, "    ")


def as_decorator(code, shim):
    return shim + "@_accept_count\n" + code


def method(decorator, name, parameters, result):
    return f"{CLASS}    {decorator}\n    def {name}({parameters}):\n        return {result}\n"


RENAMES = {
    "function": (
        "def price(n):\n    return n + 5\n",
        "def cost(n):\n    return n + 5\n",
        at_the_end,
        "result = price(n=2)",
        "cost",
    ),
    "method": (
        method("", "add", "self, n", "n + 5"),
        method("", "put", "self, n", "n + 5"),
        in_the_class,
        "result = Cart().add(2)",
        "put",
    ),
    "static method": (
        method("@staticmethod", "add", "n", "n + 5"),
        method("@staticmethod", "put", "n", "n + 5"),
        in_the_class,
        "result = Cart.add(2)",
        "put",
    ),
    "property to getter": (
        method("@property", "total", "self", "7"),
        method("", "get_total", "self", "7"),
        in_the_class,
        "result = Cart().total",
        "get_total()",
    ),
    "getter to property": (
        method("", "get_total", "self", "7"),
        method("@property", "total", "self", "7"),
        in_the_class,
        "result = Cart().get_total()",
        "use total",
    ),
    "attribute": (
        f"{CLASS}    def __init__(self):\n        self.size = 0\n",
        f"{CLASS}    def __init__(self):\n        self.count = 0\n",
        in_the_class,
        "cart = Cart(); cart.size = 7; result = cart.count",
        "count",
    ),
    "class": (
        "class Basket:\n    size = 7\n",
        "class Cart:\n    size = 7\n",
        at_the_end,
        "from shop import Basket; result = Basket is Cart and Basket.size",
        "Cart",
    ),
    "parameter": (
        "def price(count):\n    return 7\n",
        "def price(quantity):\n    return quantity + 5\n",
        as_decorator,
        "result = price(count=2)",
        "quantity",
    ),
    "constructor's parameter": (
        f"{CLASS}    def __init__(self, count):\n        pass\n",
        f"{CLASS}    def __init__(self, quantity):\n        self._n = quantity\n",
        at_the_end,
        "result = Cart(count=7)._n",
        "quantity",
    ),
}


@pytest.mark.parametrize(("old", "new", "paste", "use", "replacement"), RENAMES.values(), ids=RENAMES)
def test_python_shim(tmp_path, monkeypatch, old, new, paste, use, replacement):
    shim = shim_for(write_files(tmp_path, REFERENCE), "shop/__init__.py", old, new)
    mended = "import functools\nimport warnings\n" + paste(new, shim)

    module = types.ModuleType("shop")
    monkeypatch.setitem(sys.modules, "shop", module)
    exec(compile(mended, "shop.py", "exec"), vars(module))
    caller = dict(vars(module))
    with pytest.warns(FutureWarning) as caught:
        exec(compile(use, "caller.py", "exec"), caller)

    assert caller["result"] == 7
    assert [(each.filename, replacement in str(each.message)) for each in caught] == [("caller.py", True)]
    assert breaks(write_files(tmp_path, {"shop/__init__.py": mended})) == []


def test_option_shim(tmp_path):
    program = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument({})\nparser.parse_args()\n"
    write_files(tmp_path, {"README.md": "```sh\npython order.py --out a.txt\n```\n"})
    shim = shim_for(tmp_path, "order.py", program.format('"--out"'), program.format('"--file"'))
    names = breaks(tmp_path)[0]["help"].split("declare the option as `")[1].partition("`")[0]

    scope = {"warnings": warnings, "parser": argparse.ArgumentParser()}
    exec(f"{shim}parser.add_argument({names})", scope)
    with pytest.warns(FutureWarning, match="--out is deprecated; use --file") as caught:
        scope["_warn_of_out"](["--out=a.txt"])

    assert caught[0].filename == __file__
    assert scope["parser"].parse_args(["--out=a.txt"]).file == "a.txt"
    assert breaks(write_files(tmp_path, {"order.py": program.format(names)})) == []
