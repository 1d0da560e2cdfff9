"""One cause is shown once, with its places, and what hurts most comes first."""

import json
import re

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

import truedoc as api
from truedoc.findings.causes import by_cause
from truedoc.findings.harm import HARM_OF_FAMILIES, HARM_OF_RULES
from truedoc.report.markdown.fitting import Group, fit
from truedoc.rules.catalogue import FAMILIES, rule_families

from support.projects import commit_all, truedoc, write_files

PROJECT = {"pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n'}
CLI = """import argparse

def main():
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    for name in ("add", "drop", "show"):
        commands.add_parser(name).add_argument("--quantity")
    parser.parse_args()
"""
CLASSES = """class Base:
    def total_price(self): ...

class Cart(Base):
    def add(self): ...

class Order(Base):
    def ship(self): ...

class Till:
    def open(self): ...
"""


def block(*lines, language="python"):
    return "\n".join([f"```{language}", *lines, "```", ""])


def function(name, stale, about, real="sku"):
    entries = f"        count: How many.\n        {stale}: {about}\n"
    return f'def {name}(count, {real}=None):\n    """Do it.\n\n    Args:\n{entries}    """\n\n\n'


def documented(name, stale, about):
    return function(name, stale, about).replace(", sku=None", "")


def sizes(root, files):
    """The number of places of each cause, largest first."""
    report = api.check(
        write_files(root, PROJECT | {"shop/__init__.py": ""} | files), min_confidence="possible", cache=False
    )
    return sorted((len(cause.findings) for cause in by_cause(report.findings)), reverse=True)


GROUPS = {
    "one page by different paths": (
        {
            "README.md": "[a](docs/gone.md) [b](./docs/gone.md#top) ![c](docs/gone.png)",
            "docs/a.md": "[a](gone.md)",
            "docs/x/b.md": "[a](../gone.md) and [b](/docs/gone.md)",
        },
        [5, 1],
    ),
    "one spelling for different pages": (
        {"README.md": "[a](setup.md) [b](docs/README.md)", "docs/README.md": "[a](setup.md)"},
        [1, 1],
    ),
    "a source and its URL": (
        {
            "mkdocs.yml": "site_name: Shop",
            "docs/index.md": "[a](gone.md)\n\n[b](gone/)",
            "README.md": "[a](docs/gone.md)",
        },
        [3],
    ),
    "a page that MyST takes for a label too": (
        {
            "docs/conf.py": 'extensions = ["myst_parser"]',
            "docs/index.md": "[a](gone)",
            "docs/x/b.md": "[a](../gone) [b](gone) [c](./gone)",
        },
        [2, 2],
    ),
    "a document in a toctree, a role and a link": (
        {
            "docs/conf.py": "",
            "docs/index.rst": ".. toctree::\n\n   gone\n\n:doc:`gone`",
            "docs/x/b.rst": ":doc:`/gone` :doc:`../gone` :doc:`gone`",
            "README.md": "[a](docs/gone.rst)",
        },
        [5, 1],
    ),
    "a page in the navigation and in a link": (
        {"mkdocs.yml": "site_name: Shop\nnav:\n- index.md\n- gone.md\n- lost.md", "docs/index.md": "[a](gone.md)"},
        [2, 1],
    ),
    "a module that is imported and run": (
        {"README.md": block("import shop.seed") + block("python -m shop.seed", "python -m shop.sow", language="sh")},
        [2, 1],
    ),
    "a label in either case": (
        {"docs/conf.py": "", "docs/index.rst": ":ref:`setup` :ref:`this <SetUp>` :ref:`prices`"},
        [2, 1],
    ),
    "a script that is linked and run": (
        {
            "README.md": "[a](tools/seed.py)\n\n"
            + block("git clone https://example.org/shop", "cd shop", "python tools/seed.py", language="sh"),
            "tools/seeds.py": "",
        },
        [2],
    ),
    "an anchor of each page": (
        {"README.md": "# A\n\n[a](#usage) [b](B.md#usage)", "B.md": "# B\n\n[a](README.md#usage)"},
        [2, 1],
    ),
    "one name for several rules, in its module and its package": (
        {
            "shop/__init__.py": "from shop.core import get_price\n",
            "shop/core.py": "def get_price(): ...\n",
            "README.md": block("from shop import fetch_price")
            + block("import shop", "shop.fetch_price()")
            + block("from shop.core import fetch_price"),
        },
        [3],
    ),
    "one name in two modules": (
        {
            "shop/core.py": "A = 1\n",
            "shop/till.py": "B = 1\n",
            "README.md": block("from shop.core import reset") + block("from shop.till import reset"),
        },
        [1, 1],
    ),
    "one name in unrelated classes": (
        {"shop/__init__.py": CLASSES, "README.md": block("import shop", "shop.Cart().clear()", "shop.Till().clear()")},
        [1, 1],
    ),
    "a class and its base": (
        {"shop/__init__.py": CLASSES, "README.md": block("import shop", "shop.Cart().clear()", "shop.Base().clear()")},
        [2],
    ),
    "sibling classes": (
        {"shop/__init__.py": CLASSES, "README.md": block("import shop", "shop.Cart().clear()", "shop.Order().clear()")},
        [1, 1],
    ),
    "what siblings inherit under a new name": (
        {
            "shop/__init__.py": CLASSES,
            "README.md": block("import shop", "shop.Cart().total_prices()", "shop.Order().total_prices()"),
        },
        [2],
    ),
    "a keyword of two functions": (
        {
            "shop/__init__.py": "def pay(): ...\ndef ship(): ...\n",
            "README.md": block("import shop", "shop.pay(timeout=1)", "shop.ship(timeout=1)", "shop.pay(timeout=2)"),
        },
        [2, 1],
    ),
    "a parameter in a docstring and in a call": (
        {
            "shop/__init__.py": documented("pay", "timeout", "Seconds."),
            "README.md": block("import shop", "shop.pay(1, timeout=1)"),
        },
        [2],
    ),
    "a copied entry": (
        {"shop/core.py": "".join(documented(name, "verbose", "Whether to print progress.") for name in ("a", "b"))},
        [2],
    ),
    "a parameter that many functions lost": (
        {"shop/core.py": "".join(documented(f"step_{n}", "verbose", f"Print step {n}.") for n in range(30))},
        [30],
    ),
    "a parameter that was renamed": (
        {"shop/core.py": function("a", "token", "One.", "tokens") + function("b", "token", "Other.", "tokens")},
        [2],
    ),
    "parameters that only share a name": (
        {
            "shop/core.py": documented("a", "size", "The width of the label.")
            + documented("b", "size", "Bytes to read.")
        },
        [1, 1],
    ),
    "an option of two commands": (
        {
            "shop/cli.py": CLI,
            "README.md": block("shop add --force", "shop drop --force", "shop add --force", language="sh"),
        },
        [2, 1],
    ),
    "an option that was renamed in two commands": (
        {"shop/cli.py": CLI, "README.md": block("shop add --quantaty 1", "shop drop --quantaty 1", language="sh")},
        [2],
    ),
    "an option that every command lost": (
        {
            "shop/cli.py": CLI,
            "README.md": block("shop add --force", "shop drop --force", "shop show --force", language="sh"),
        },
        [3],
    ),
    "two slips of one kind": (
        {"README.md": block('{"a": 1,}', language="json") + "\nAnd:\n\n" + block('{"b": 2,}', language="json")},
        [1, 1],
    ),
    "a slip that was copied": (
        {name: block('{"currency": "euro", "country": "Malta",}', language="json") for name in ("README.md", "B.md")},
        [2],
    ),
    "a slip that a page keeps making": (
        {"README.md": "".join(block(f"make-{n} --all", f"    --jobs {n}", language="sh") for n in range(3))},
        [3],
    ),
    "another generator's directives": (
        {
            "mkdocs.yml": "site_name: Shop",
            "docs/index.md": block("A", language="{note}") + block("B", language="{tip}"),
        },
        [2],
    ),
}


@pytest.mark.parametrize("name", GROUPS)
def test_what_has_one_cause(tmp_path, name):
    files, expected = GROUPS[name]
    assert sizes(tmp_path, files) == expected


def test_every_rule_has_a_harm():
    assert set(HARM_OF_FAMILIES) == set(FAMILIES)
    assert set(HARM_OF_RULES) <= set(rule_families())


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    files = {
        "README.md": "# Shop\n\n[a] (https://example.org/a)\n\n[Guide](docs/z.md), [more](docs/gone.md)\n",
        "CONTRIBUTING.md": block("from shop import nothing"),
        "docs/z.md": "[a](gone.md)\n\n" + block("import shop", "shop.step_1(1, 2)"),
        "examples/demo.py": "from shop import other\n",
        "shop/__init__.py": "".join(
            documented(f"step_{n}", "verbose", "Whether to print progress.") for n in range(30)
        ),
        "shop/a.py": '"""Use it.\n\n>>> from shop import absent\n"""\n',
    }
    return write_files(tmp_path_factory.mktemp("shop"), PROJECT | files)


def output(shop, name, *flags):
    return truedoc(shop, "check", "--output-format", name, *flags).out


def text_of(shop, name):
    text = output(shop, name)
    if name == "full":
        return text
    page = LexborHTMLParser(cmarkgfm.github_flavored_markdown_to_html(text) if name == "markdown" else text)
    return page.css_first("#findings" if name == "html" else "body").text(separator="")


@pytest.mark.parametrize("name", ["full", "html", "markdown"])
def test_a_cause_is_shown_once_and_no_place_is_lost(shop, name):
    text = text_of(shop, name)
    assert (text.count("doesn't exist"), text.count("has no parameter")) == (1, 1)
    findings = json.loads(output(shop, "json"))["findings"]
    assert len(findings) == 37
    assert [each for each in findings if f"{each['path']}:{each['line']}" not in text] == []


@pytest.mark.parametrize("name", ["full", "html", "markdown"])
def test_what_hurts_most_comes_first(shop, name):
    text = text_of(shop, name)
    places = ["docs/z.md:5", "demo.py:1", "README.md:5", "README.md:3", "CONTRIBUTING.md:2", "a.py:3", "has no param"]
    assert sorted(places, key=text.index) == places


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("concise", r"(?m)^\S+:\d+:\d+: "),
        ("github", "(?m)^::"),
        ("gitlab", '"check_name"'),
        ("sarif", '"ruleId"'),
        ("junit", "<failure"),
    ],
)
def test_other_formats_keep_a_row_for_each_place(shop, name, row):
    assert len(re.findall(row, output(shop, name))) == 37


def test_a_further_place_says_what_sets_it_apart(shop):
    text = output(shop, "full")
    assert "= the same cause in 1 more place:\n    --> docs/z.md:1:5  [a](gone.md)\n" in text
    assert "  for `step_29`\n" in text
    assert "Docstrings: 2 causes in 31 places\n" in text
    assert output(shop, "full", "-v").count("= proved: ") + output(shop, "full", "-v").count("= likely: ") == 37


def test_the_cache_keeps_the_causes(shop):
    assert output(shop, "full") == output(shop, "full") == output(shop, "full", "--no-cache")


def test_statistics_count_each_cause(shop):
    lines = output(shop, "full", "--statistics").splitlines()
    assert lines[1].startswith(
        "   30  `step_0` has no parameter `verbose` (signature-mismatch, first at shop/__init__.py:"
    )
    assert lines[2].startswith("    2  this link leads nowhere: `docs/gone.md`")
    assert "   30  api        signature-mismatch" in lines
    rows = json.loads(output(shop, "json", "--statistics"))
    assert [[cause["count"] for cause in row["causes"]] for row in rows[:3]] == [[30], [1, 1, 1], [2]]
    assert all(row["count"] == sum(cause["count"] for cause in row["causes"]) for row in rows)


def test_a_rename_is_one_cause_in_prose_and_code_and_its_break_leads(tmp_path):
    page = "Call `shop.fetch_price()` and `shop.list_items()`.\n\n" + block("from shop import fetch_price, list_items")
    code = "def fetch_price(sku):\n    return sku\ndef list_items():\n    return []\n"
    commit_all(write_files(tmp_path, PROJECT | {"README.md": page, "shop/__init__.py": code}))
    write_files(tmp_path, {"shop/__init__.py": code.replace("fetch_", "get_").replace("list_", "all_")})
    causes = by_cause(api.check(tmp_path, since="HEAD", cache=False).findings)
    rules = ["breaking-change", "unresolved-reference", "unknown-import"]
    assert [[finding.rule for finding in cause.findings] for cause in causes] == [rules, rules]


def test_a_wrong_label_is_no_crash(tmp_path):
    files = {"README.md": block("tills:", "  - name: front", "    drawer: 2") + "\n[a](gone.md)\n"}
    rules = re.findall(r"(?m)^\w+\[(.*?)\]", output(write_files(tmp_path, files), "full"))
    assert rules == ["broken-link", "invalid-python"]


def test_markdown_opens_no_list_for_places_that_have_no_room():
    group = Group(
        None, ["- gone\n  - the same cause in 2 more places:", "    - " + "a" * 99, "    - " + "b" * 99], True
    )
    assert fit([group], room=100).parts == ["- gone\n  - the same cause in 2 more places"]


def test_copies_of_a_page_are_one_cause(tmp_path):
    page = "# Paying\n\nRead about [the drawer of the till](drawer.md) first.\n"
    files = {
        "README.md": "[Old](docs/pay.md), [new](docs_next/pay.md)\n",
        "docs/pay.md": page,
        "docs_next/pay.md": page,
    }
    assert sizes(tmp_path, files) == [2]
