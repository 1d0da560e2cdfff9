"""Wherever it stands, each fix of markup makes the real renderer show what was meant, and changes nothing else."""

import ast
import io
import json
import random
import re
import textwrap
from typing import NamedTuple

import cmarkgfm
import markdown
import pytest
from docutils import nodes
from docutils.core import publish_doctree
from myst_parser.parsers.docutils_ import Parser as MystParser

from support.fixing import fix_all
from support.markdown import MKDOCS_EXTENSIONS
from support.rst import doctree

URL = "https://example.org/tea"


class Slip(NamedTuple):
    dialect: str
    written: str
    meant: str
    """What the author had in mind. It need not be spelled as the fix spells it."""
    shows: str
    """A part of the rendering that the slip loses."""
    is_safe: bool = True
    places: tuple[str, ...] = ()
    """Where else it is tried, apart from the top level of a page."""


NESTS = ("item", "note", "quote")
PROSE = ("item", "quote", "cell", "notebook")
BLOCKS = ("item", "note", "docstring")
INLINE = (*BLOCKS, "quote", "grid", "simple")
SLIPS = [
    Slip("rst", "We sell:\n- tea\n- cups", "We sell:\n\n* tea\n* cups", "<bullet_list", places=NESTS),
    Slip("rst", "Steps:\n1. Pour\n2. Drink", "Steps:\n\n#. Pour\n#. Drink", "<enumerated_list", places=("item",)),
    Slip("rst", "Run::\n   till(3)", "Run::\n\n  till(3)", "<literal_block", places=BLOCKS),
    Slip("rst", "Try:\n>>> 1 + 1\n2", "Try:\n\n>>> 1 + 1\n2", "<doctest_block", places=("item",)),
    Slip("rst", "Sizes:\n+---+\n| a |\n+---+", "Sizes:\n\n+---+\n| a |\n+---+", "<table", places=("note",)),
    Slip("rst", "Pay.\n.. warning:: Hot.", "Pay.\n\n.. warning::\n\n   Hot.", "<warning", places=BLOCKS),
    Slip("rst", "..warning:: Hot.", ".. warning:: Hot.", "<warning", places=BLOCKS),
    Slip("rst", ".. warning::Hot.", ".. warning:: Hot.", "<warning", places=BLOCKS),
    Slip("rst", ".. warning:::\n   Hot.", ".. warning:: Hot.", "<warning", places=BLOCKS),
    Slip("rst", ".. warning:\n   Hot.", ".. warning:: Hot.", "<warning", is_safe=False, places=BLOCKS),
    Slip("rst", ".. code: python\n\n   x = 1", ".. code:: python\n\n   x = 1", "<literal_block", places=BLOCKS),
    Slip("rst", ".. code:: python\n   x = 1", ".. code:: python\n\n   x = 1", "<literal_block", places=BLOCKS),
    Slip("rst", ".. image:: //a.png\n   :width:50", ".. image:: //a.png\n   :width: 50", 'width="50"', places=BLOCKS),
    Slip("rst", ".. _cups\n\nCups\n----\n\nText.", ".. _cups:\n\nCups\n----\n\nText.", "<target"),
    Slip("rst", "Pay.\nCups\n----\n\nText.", "Pay.\n\nCups\n----\n\nText.", 'ids="cups"'),
    Slip("rst", "Tea cups\n-----\n\nText.", "Tea cups\n--------\n\nText.", ""),
    Slip("rst", "Tea cups\n---\n\nText.", "Tea cups\n--------\n\nText.", 'ids="tea-cups"', is_safe=False),
    Slip("rst", "------\nCups\n-----\n\nText.", "----\nCups\n----\n\nText.", 'ids="cups"'),
    Slip("rst", "Pay.\n\n---\n\nGo.", "Pay.\n\n------\n\nGo.", "<transition", is_safe=False),
    Slip("rst", f"See [tea]({URL}).", f"See `tea <{URL}>`__.", 'name="tea"', places=INLINE),
    Slip("rst", f"See `tea <{URL}>`.", f"See `tea <{URL}>`__.", 'name="tea"', places=INLINE),
    Slip("rst", f"See `tea <{URL}>_`.", f"See `tea <{URL}>`__.", 'name="tea"', places=INLINE),
    Slip("rst", f"See `tea<{URL}>`_.", f"See `tea <{URL}>`_.", f'refuri="{URL}"', places=INLINE),
    Slip("rst", "It is :math`x`.", "It is :math:`x`.", "<math", places=INLINE),
    Slip("rst", "It is :math: `x`.", "It is :math:`x`.", "<math", places=INLINE),
    Slip("rst", "It is :math:``x``.", "It is :math:`x`.", "<math", places=INLINE),
    Slip("rst", "It is {math}`x`.", "It is :math:`x`.", "<math", places=INLINE),
    Slip("rst", "It is :math:`x`_.", "It is :math:`x`.", "<math", places=INLINE),
    Slip("rst", "It is ```x = 1``.", "It is ``x = 1``.", "", is_safe=False, places=("item", "grid")),
    Slip("rst", "Use :code`x`\n------------\n\nText.", "Use :code:`x`\n-------------\n\nText.", "<literal"),
    Slip("github", "##Cups\n\nText.", "Cups\n----\n\nText.", "<h2>"),
    Slip("github", "#Usage\n\nText.", "Usage\n=====\n\nText.", "<h1>Usage"),
    Slip("github", "#Tea cups\n\nText.", "Tea cups\n=====\n\nText.", "<h1>Tea", is_safe=False),
    Slip("github", f"See [tea](({URL})).", f"See [tea]({URL}).", f'"{URL}"', places=PROSE),
    Slip("github", f"See `tea <{URL}>`_.", f"See [tea]({URL}).", ">tea<", places=("item", "quote", "cell")),
    Slip("github", f"See (tea)[{URL}].", f"See [tea]({URL}).", ">tea<", False, PROSE),
    Slip("github", f"See [tea]\n({URL}).", f"See [tea]({URL}).", ">tea<", False, ("item", "quote", "notebook")),
    Slip("github", "**Hot tea ** costs.", "**Hot tea** costs.", "<strong>", False, ("item", "quote", "cell")),
    Slip("github", "| a | b |\n|---|\n| 1 | 2 |", "a | b\n--|--\n1 | 2", "<td>2", False, ("item", "quote")),
    Slip("github", "> ![NOTE]\n> Hot.", "> [!NOTE]\n> Hot.", ""),
    Slip("github", "```sh\nls -l\n\nThen you can pay for the tea at the till.\n\n```sh\nls\n```",
         "```sh\nls -l\n```\n\nThen you can pay for the tea at the till.\n\n```sh\nls\n```", "<p>Then", False),
    Slip("mkdocs", "We sell:\n- tea\n- cups", "We sell:\n\n* tea\n* cups", "<li>tea", places=("quote", "note")),
    Slip("mkdocs", "You need:\n- tea", "You need:\n\n* tea", "<li>tea", places=("quote", "note")),
    Slip("mkdocs", "Sizes\n| a |\n|---|\n| 1 |", "Sizes\n\n| a |\n|---|\n| 1 |", "<td>1", places=("quote", "note")),
    Slip("mkdocs", "  ## Cups\n\nText.", "## Cups\n\nText.", "<h2>"),
    Slip("mkdocs", "!!! tip:\n    Hot.", "!!! tip\n    Hot.", "admonition tip", places=("note",)),
    Slip("mkdocs", "!!! tip 'Mind'\n    Hot.", '!!! tip "Mind"\n    Hot.', "admonition tip", is_safe=False),
    Slip("myst", "It is :math:`x`.", "It is {math}`x`.", "<math", places=("item", "quote", "cell")),
    Slip("myst", "```{tip}Hot.\n```", "```{tip}\nHot.\n```", "<tip", places=("item", "quote")),
]  # fmt: skip

RIGHT = [
    ("github", "#Python"),
    ("github", "#Python #Tea"),
    ("github", "#Python is what we brew with."),
    ("github", "##ing ##ly"),
    ("mkdocs", '"Tea first."\n- Ada Lovelace'),
    ("mkdocs", "> Tea first.\n> - Ada Lovelace"),
    ("mkdocs", "> Tea first\n> - [Ada](https://example.org), maker of engines"),
    ("mkdocs", "*Tea first.*\n- Ada Lovelace, 1843."),
    ("mkdocs", '"Tea first."\n- Ada\n"Then cake."\n- Bob'),
    ("mkdocs", "> Tea first.\n> - Ada\n>\n> Then cake.\n> - Bob"),
    ("mkdocs", "Tea comes first.\n- Dr. Ada Lovelace Jr."),
    ("mkdocs", "Thanks,\n- The team"),
    ("mkdocs", "Tea comes first.\n- Ada Lovelace"),
    ("mkdocs", "It takes a while\n- about an hour - to brew."),
    ("rst", '- "Tea comes first."\n  - Ada Lovelace'),
    ("rst", "- Tea comes first.\n  - Ada Lovelace"),
    ("rst", ".. deprecated: ask the barista instead"),
]
"""Text that is right as it stands."""

UNSURE = [
    ("github", "##ing"),
    ("github", "##NAME##"),
    ("mkdocs", "We sell:\n- tea\n- cups\nAsk for more."),
    ("mkdocs", "Run it.\n\n  # install\n  pip install tea"),
    ("myst", "In reST, write :math:`x`."),
    ("myst", "Mended :bug:`123`."),
    ("mkdocs", "**Tea first**\n- Ada Lovelace"),
    ("rst", "This sentence ends here.\n----"),
    ("rst", ".. image: //a.png"),
    ("rst", ".. _draft\n\nText."),
    ("rst", "... warning::\n\n   Hot."),
    ("rst", f"Run `curl -O <{URL}>`."),
    ("rst", "Note::\n   Mind it."),
    ("rst", "It is :code:``a\\b``."),
    ("rst", "It is hot and\nit stays so.\n------------"),
]
"""Text that a fix might change in a way that its author didn't mean."""

BEYOND_REPAIR = [
    ("github", "| a | b |\n|---|---|---|\n| 1 | 2 | 3 |"),
    ("github", "See [tea](https://exam\nple.org/tea)."),
    ("github", f"See `*args <{URL}>`_."),
    ("github", "> ![NOTE] Hot."),
    ("mkdocs", "!!! tip:\n\n## Next\n\nText."),
    ("mkdocs", "```{code-block} sh\n:linenos:\nls\n```"),
    ("myst", "```{tip}: Hot.\n```"),
    ("rst", "We sell:\n- tea, which is\nhot\n- cups"),
    ("rst", "- Tea is cheaper.\n  - ``Till`` and ``Basket`` now keep\n  their prices."),
    ("rst", "Steps:\n1. Pour\n1. Drink"),
    ("rst", "Pay.\n.. _a: https://example.org\n.. _b: https://example.com\nThen go."),
    ("rst", "..warning::\n\nHot."),
    ("rst", ".. toctree::\n   :glob:\n   maxdepth: 2"),
    ("rst", ".. image:: //a.png\n   :width=50"),
    ("rst", f"请看：[茶]({URL})的说明。"),
    ("rst", f"See [**tea**]({URL}) and [a <b>]({URL})."),
    ("rst", f"See :ref:`tea <{URL}>`_."),
    ("rst", "+----------+---+\n| :math`xy`| b |\n+----------+---+"),
]
"""Faults that the obvious edit would not mend."""

SETTINGS = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "shop/__init__.py": "",
    "sphinx/conf.py": 'extensions = ["myst_parser", "sphinx.ext.autodoc"]\n',
    "mkdocs.yml": f"site_name: Shop\ndocs_dir: material\nmarkdown_extensions: {MKDOCS_EXTENSIONS}\n",
}
PATHS = {"rst": "sphinx/p{}.rst", "myst": "sphinx/p{}.md", "mkdocs": "material/p{}.md", "github": "P{}.md"}
RULES = ("--select", "structure")
SEED = 19


def rendered(text, dialect):
    """The real renderer's tree or HTML, with its warnings, but without what only tells how the source was spelled."""
    if dialect == "github":
        return cmarkgfm.github_flavored_markdown_to_html(text)
    if dialect == "mkdocs":
        return markdown.markdown(text, extensions=MKDOCS_EXTENSIONS)
    if dialect == "rst":
        tree = doctree(text)
    else:
        tree = publish_doctree(text, parser=MystParser(), settings_overrides={"warning_stream": io.StringIO()})
    for node in tree.findall(nodes.bullet_list):
        del node["bullet"]
    return tree.pformat()


def placed(text, place, dialect):
    """The text inside another block, between two paragraphs."""
    match place:
        case "item":
            text = "* First.\n\n" + textwrap.indent(text, "  ") + "\n\n* Second."
        case "quote":
            text = textwrap.indent(
                text, "    " if dialect == "rst" else "> ", lambda line: dialect != "rst" or line.strip()
            )
        case "note":
            text = (".. note::" if dialect == "rst" else "!!! note") + "\n\n" + textwrap.indent(text, "    ")
        case "cell":
            text = f"| a | b |\n|---|---|\n| {text} | c |"
        case "grid":
            border = f"+{'-' * 50}+---+"
            text = f"{border}\n| {text:49}| c |\n{border}"
        case "simple":
            border = f"{'=' * 50} ==="
            text = f"{border}\n{text:50} c\n{'a':50} d\n{border}"
    return f"Before.\n\n{text}\n\nAfter.\n"


def in_file(text, place, dialect, number):
    """The path and content of a file that holds the text."""
    if place == "docstring":
        return f"shop/p{number}.py", f'def pay():\n    """{textwrap.indent(text, "    ").lstrip()}    """\n'
    if place == "notebook":
        cell = {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}
        return f"sphinx/p{number}.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}, indent=1)
    title = "Shop\n====\n\n"
    return PATHS[dialect].format(number), title + text


def out_of_file(content, place):
    if place == "docstring":
        return ast.get_docstring(ast.parse(content).body[0]) + "\n"
    if place == "notebook":
        return "".join(json.loads(content)["cells"][0]["source"])
    return content.replace("\r\n", "\n").removeprefix("Shop\n====\n\n")


def trials():
    """Each slip in each of its places, and in a seeded choice of two nested ones. Some have Windows line endings."""
    chance = random.Random(SEED)
    for slip in SLIPS:
        nests = [place for place in slip.places if place in NESTS]
        places = [(place,) for place in ("top", *slip.places)]
        if nests and slip.dialect != "mkdocs":
            places.append((chance.choice(nests), chance.choice(nests)))
        for each in places:
            yield slip, each, chance.random() < 0.3


def nested(text, places, dialect):
    for place in places:
        text = placed(text.rstrip("\n"), place, dialect)
    return text


TRIALS = list(trials())
OTHERS = [*RIGHT, *UNSURE, *BEYOND_REPAIR]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """What became of each trial and each other text, by its key."""
    files, paths = dict(SETTINGS), {}
    plain = [((Slip(dialect, text, "", ""), ("top",), False), (dialect, text)) for dialect, text in OTHERS]
    for number, ((slip, places, is_crlf), key) in enumerate([*zip(TRIALS, TRIALS, strict=True), *plain]):
        path, content = in_file(nested(slip.written, places, slip.dialect), places[0], slip.dialect, number)
        files[path], paths[key] = content.replace("\n", "\r\n") if is_crlf else content, path
    modules = [path[:-3].replace("/", ".") for path in paths.values() if path.endswith(".py")]
    files["sphinx/index.rst"] = "".join(f".. autofunction:: {module}.pay\n" for module in modules)
    fixed = fix_all(tmp_path_factory.mktemp("pages"), files, *RULES, "--min-confidence", "likely")
    return {key: fixed[path] for key, path in paths.items()}


def name_of(trial):
    slip, places, is_crlf = trial
    return "-".join([slip.dialect, re.sub(r"\s+", "_", slip.written[:24]), *places, *["crlf"] * is_crlf])


@pytest.mark.parametrize("trial", TRIALS, ids=name_of)
def test_a_fix_renders_as_was_meant(trial, results):
    slip, places, is_crlf = trial
    result = results[trial]
    before, after = (rendered(out_of_file(each, places[0]), slip.dialect) for each in (result.before, result.fully))
    assert after == rendered(nested(slip.meant, places, slip.dialect), slip.dialect)
    assert after != before
    assert not re.search('type="(?:WARNING|ERROR|SEVERE)"', after)
    assert not slip.shows or after.count(slip.shows) > re.sub(r"(?s)<system_message.*", "", before).count(slip.shows)
    assert result.safely == (result.fully if slip.is_safe else result.before)
    assert result.fully.count("\r\n") == (result.fully.count("\n") if is_crlf else 0)


@pytest.mark.parametrize("page", RIGHT, ids=str)
def test_what_is_right_has_no_finding(page, results):
    assert results[page].findings == []
    assert results[page].fully == results[page].before


@pytest.mark.parametrize("page", UNSURE, ids=str)
def test_a_guess_is_not_safe(page, results):
    assert results[page].safely == results[page].before


@pytest.mark.parametrize("page", BEYOND_REPAIR, ids=str)
def test_a_fix_that_would_not_mend_is_not_offered(page, results):
    assert results[page].findings
    assert results[page].fully == results[page].before
