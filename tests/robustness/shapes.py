"""Projects that hold one thing over and over. Each shape takes a count, and gives the files."""

import json
import textwrap

PROJECT = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.cli:main"\n',
    "shop/__init__.py": "def price(count):\n    return count\n\n\nclass Cart:\n    def total(self):\n        pass\n",
    "shop/cli.py": (
        "import argparse\n\n\ndef main():\n    parser = argparse.ArgumentParser()\n"
        '    parser.add_argument("--count")\n    parser.parse_args()\n'
    ),
    "shop/config.schema.json": '{"properties": {"batch_size": {}, "max_steps": {}}, "additionalProperties": false}',
    "README.md": "# Shop\n\nSee [the missing page](missing.md).\n",
}
"""Its README holds one finding, which shows that the rest of a project was checked."""

CONF = 'extensions = ["sphinx.ext.autodoc", "myst_parser"]\n'
MKDOCS = "site_name: Shop\nmarkdown_extensions: [admonition, attr_list, pymdownx.snippets]\nplugins: [mkdocstrings]\n"


def notebook(*cells):
    listed = [{"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)} for kind, text in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)


def _module(text):
    return 'def f():\n    r"""Do it.\n\n' + textwrap.indent(text.replace('"""', "'''"), "    ") + '\n    """\n'


FORMATS = {
    "github": lambda text: {"page.md": text},
    "mkdocs": lambda text: {"mkdocs.yml": MKDOCS, "docs/index.md": text},
    "myst": lambda text: {"docs/conf.py": CONF, "docs/index.md": text},
    "mdx": lambda text: {"page.mdx": text},
    "jekyll": lambda text: {"docs/_config.yml": "title: Shop\n", "docs/index.md": text},
    "quarto": lambda text: {"docs/_quarto.yml": "project:\n  type: website\n", "docs/index.qmd": text},
    "doc-builder": lambda text: {"docs/_toctree.yml": "- local: index\n  title: Shop\n", "docs/index.md": text},
    "notebook": lambda text: {"tour.ipynb": notebook(("markdown", text))},
    "rst": lambda text: {"docs/conf.py": CONF, "docs/index.rst": text},
    "docstring": lambda text: {"docs/conf.py": CONF, "docs/index.rst": "Shop\n====\n", "shop/big.py": _module(text)},
}
"""Each puts a text where it is read in that format."""


def repeated(unit, count):
    """`§` in the unit stands for its number."""
    return "".join(unit.replace("§", str(index + 1)) for index in range(count))


def _page(name, unit, head="", tail="\n"):
    return lambda count: FORMATS[name](head + repeated(unit, count) + tail)


def _block(language, unit, head="", tail=""):
    return _page("github", unit, f"```{language}\n{head}", f"{tail}\n```\n")


def _file(path, unit, head="", tail="", page="# Shop\n\nUse `shop.big.nope` and `no_such_name`.\n"):
    return lambda count: {"docs/index.md": page, path: head + repeated(unit, count) + tail}


SHAPES = {
    "headings": _page("github", "## Part §\n\nText.\n\n"),
    "equal headings": _page("github", "## Part\n\nSome text that is the same in each of these sections.\n\n"),
    "empty sections": _page("github", "## Part §\n\n"),
    "numbered headings": _page("github", "## §0. Part\n\nSee section §.\n\n"),
    "anchors": _page("github", "## Part §\n\n[good](#part-§) [bad](#prat-§)\n\n"),
    "broken links": _page("github", "[a](gone/§.md)\n\n"),
    "links on one line": _page("github", "[é](gone§.md) "),
    "links in one paragraph": _page("github", "> [é](gone§.md)\n"),
    "link definitions": _page("github", "[a][label§] [b][lable§]\n\n[label§]: README.md\n\n"),
    "footnotes": _page("github", "Text[^§] [^x§]\n\n[^§]: Note.\n\n"),
    "names": _page("github", "Call `shop.nope§` or `prise_count§`.\n\n"),
    "names on one line": _page("github", "`shop.nope§` `src/gone§.py` `shop --nope§` `SHOP_X§` "),
    "names in one paragraph": _page("github", "`shop.nope§`, `shop/gone§.py`, snake_case§ `shop.price(x§=1)`\n"),
    "list items": _page("github", "§. Step `shop.price`\n"),
    "misnumbered items": _page("github", "§0. Step\n"),
    "suppressions": _page("github", "<!-- truedoc: ignore[broken-link] -->\n[a](gone§.md)\n\n"),
    "suppressed items": _page("github", "<!-- truedoc: ignore[broken-link] -->\n", tail="- [a](gone.md)\n" * 500),
    "file suppressions": _page("github", "<!-- truedoc: ignore-file[broken-link] -->\n[a](gone§.md)\n\n"),
    "table rows": _page("github", "| `batch_size§` | `§` | Text |\n", "| Key | Default | Meaning |\n|---|---|---|\n"),
    "tables": _page("github", "| Key | Default |\n|---|---|\n| `batch_size` | § | x |\n\n"),
    "html": _page("github", '<div id="a§"><a href="gone§.md">x</a>\n'),
    "python blocks": _page("github", "```python\nimport shop\nx§ = shop.price(amount=§)\nprint(y§)\n```\n\n"),
    "broken blocks": _page("github", 'Text:\n\n```json\n{"a": § "b": 1}\n```\n\n```python\ndef f(:\n```\n\n'),
    "config blocks": _page("github", "```yaml\nbatch_size: 1\nmax_steps: 2\nmax_step§: 3\n```\n\n"),
    "shell blocks": _page("github", "Create `a§.json`:\n\n```sh\ncd d§\npython run§.py a§.json\nshop --nope\n```\n\n"),
    "statements": _block("python", "x§ = shop.price(amount=y§)\n", "import shop\n"),
    "classes": _block("python", "class C§(shop.Cart):\n    def f(self):\n        self.nope§()\n", "import shop\n"),
    "doctests": _block("pycon", ">>> shop.nope§\n1\n", ">>> import shop\n"),
    "python on one line": _block("python", "shop.é§, ", "import shop\n"),
    "placeholders": _block("python", "f(<your key §>, ...)\n"),
    "commands": _block("console", "$ shop --nope§ > out§.txt\nok\n"),
    "remarks": _block("sh", "shop --nope§  # step §\n"),
    "options": _block("sh", " --nope§ \\\n", "shop"),
    "pipeline": _block("sh", "shop --count § | ", tail="cat"),
    "variables": _block("sh", "export SHOP_X§=$SHOP_Y§\n"),
    "heredocs": _block("sh", 'cat > a§.json <<EOF\n{"a": §,}\nEOF\n'),
    "installs": _block("sh", 'pip install "shop[extra§]"\n'),
    "json keys": _block("json", '"a": §,\n', "{\n", '"b": 1}'),
    "yaml keys": _block("yaml", "key§: 1\nkey§: 2\n", "batch_size: 1\nmax_steps: 2\n"),
    "toml keys": _block("toml", "[t§]\na = 1\n"),
    "admonitions": _page("mkdocs", '!!! note "N§"\n\n    Text [a](#b§)\n\n'),
    "mkdocstrings": _page("mkdocs", "::: shop.nope§\n\n[x][shop.gone§]\n\n"),
    "snippets": _page("mkdocs", '--8<-- "README.md"\n\n'),
    "myst directives": _page("myst", "(label§)=\n## P§\n\n```{note}\n{ref}`lable§`\n```\n\n"),
    "jsx": _page("mdx", '<Tab value="§">\n\nText {a}\n\n</Tab>\n\n'),
    "liquid": _page("jekyll", "{% include a§.html %} [a]({{ site.url }}/b§)\n\n"),
    "cells": lambda count: {"tour.ipynb": notebook(*[("code", "import shop\nshop.nope"), ("markdown", "a")] * count)},
    "lines of a cell": _page("notebook", "[a](gone§.md) `shop.nope§`\n"),
    "rst sections": _page("rst", ".. _label§:\n\nPart §\n==========\n\n:ref:`lable§` `Part §`_\n\n"),
    "rst roles": _page("rst", ":func:`shop.nope§` :doc:`gone§` [a](b§.md)\n"),
    "rst entries": _page("rst", ".. autofunction:: shop.nope§\n\n.. py:function:: shop.price(a§)\n\n"),
    "rst toctree": _page("rst", "   gone§\n", ".. toctree::\n\n"),
    "rst rows": _page("rst", "| ``a`` | b |\n+-------+---+\n", "+-------+---+\n"),
    "rst list-table": _page("rst", "   * - ``key§``\n     - b\n", ".. list-table::\n\n"),
    "rst faults": _page("rst", ".. note: a§\n\n.. code-block:: python\nx = 1\n\n"),
    "docstring fields": _page("docstring", "    name§ (int): Text.\n", "Args:\n"),
    "docstrings": _file("shop/big.py", 'def f§(a):\n    """See `shop.nope§`.\n\n    :param b: x\n    """\n'),
    "module on one line": _file("shop/big.py", "é§ = 1; ", tail='\n"""Do it."""\n'),
    "hash suppressions": _file("shop/big.py", 'def f§(a):  # truedoc: ignore[api]\n    """:param b: x"""\n'),
    "conf.py": _file("docs/conf.py", 'html_static_path += ["gone§"]\n', CONF + "html_static_path = []\n"),
    "nav": _file("mkdocs.yml", "  - P§: gone§.md\n", MKDOCS + "nav:\n"),
    "setup.py": _file("setup.py", '"c§ = a:b",\n', 'setup(name="a", entry_points={"console_scripts": [', "]})"),
    "scripts": _file("pyproject.toml", 'c§ = "a:b"\n', PROJECT["pyproject.toml"], page="Run `shop --nope`.\n"),
    "schema": _file("shop/a.schema.json", '"key§": {},', '{"properties": {', '"b": {}}}', "```yaml\nkey1: 1\n```\n"),
    "pages": lambda count: {f"docs/p{index}.md": f"[a](p{index}x.md)\n" for index in range(count)},
}

FLOODS = [
    *("`", "` ``", "[", "[a](", "![", "[^", "]", "(", "{", "<", "<a ", "<!--", "*a ", "_", "\\", "|", "$", "&", "#"),
    *(
        " ",
        "\t",
        "\n",
        "a",
        "a.",
        "a/",
        "a_",
        "-",
        "=",
        '"',
        ":",
        "{{",
        "{%",
        ":a:`",
        "http://",
        "1.",
        "9",
        "é",
        "> ",
        "- ",
    ),
]
"""What a pattern may backtrack over, or a parser recurse on, when it comes by the thousand."""
