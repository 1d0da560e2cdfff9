"""A small project, and its coverage."""

import json

from support.projects import truedoc

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.cli:main"\n',
    "shop/__init__.py": "def unit_price(sku, count: int = 1):\n    return count\n",
    "shop/cli.py": (
        "import argparse\n\ndef main():\n    parser = argparse.ArgumentParser()\n"
        "    parser.add_argument('--mode', choices=['fast', 'slow'])\n"
        "    parser.add_argument('rest', nargs='*')\n    parser.parse_args()\n"
    ),
}


def fenced(language, code):
    return f"```{language}\n{code}\n```\n\n"


def coverage_of(root, *arguments):
    ran = truedoc(root, "coverage", "--output-format", "json", *arguments)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def page_of(root, *arguments, path="README.md"):
    return next(page for page in coverage_of(root, *arguments)["pages"] if page["path"] == path)


def counts(figures):
    return figures["verified"], figures["wrong"], figures["unchecked"]


def cures(figures):
    return [reason["cure"] for reason in figures["reasons"] if reason["cure"]]
