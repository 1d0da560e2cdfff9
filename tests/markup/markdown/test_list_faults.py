"""A list is reported exactly where its renderer shows other numbers or another nesting than are written."""

import random
import re

import cmarkgfm
import markdown
import pytest
from selectolax.lexbor import LexborHTMLParser

from truedoc.markup.markdown.python_markdown_lists import shown_items

from support.generators import run_tool
from support.markdown import MKDOCS_EXTENSIONS, read_markdown

FENCE = "```sh\nls\n```"


def indented(text, columns):
    return re.sub(r"(?m)^(?=.)", " " * columns, text)


def shown(html):
    """For each item's first word, that of the item which holds it, and its number."""
    items = {}
    for item in LexborHTMLParser(html).css("li"):
        outer = item.parent
        while outer is not None and outer.tag != "li":
            outer = outer.parent
        position = [each.mem_id for each in item.parent.iter()].index(item.mem_id)
        number = int(item.parent.attributes.get("start") or 1) + position if item.parent.tag == "ol" else None
        items[item.text().split()[0]] = (outer and outer.text().split()[0], number)
    return items


def rendered(source, dialect, extensions=()):
    if dialect == "mkdocs":
        return shown(markdown.markdown(source, extensions=[*MKDOCS_EXTENSIONS, *extensions]))
    return shown(cmarkgfm.github_flavored_markdown_to_html(source))


STEPS = {"a": (None, 1), "b": (None, 2)}
BULLETS = {"a": (None, None), "b": ("a", None)}
MIXED = {"a": (None, 1), "b": ("a", None), "c": (None, 2)}
LISTS = [
    ("- a\n  - b\n", BULLETS),
    ("- a\n\n  - b\n", BULLETS),
    ("- a\n    - b\n", BULLETS),
    ("- a\n\t- b\n", BULLETS),
    ("  - a\n    - b\n", BULLETS),
    ("> - a\n>   - b\n", BULLETS),
    ("> - a\n>     - b\n", BULLETS),
    ("- a\n - b\n", {"a": (None, None), "b": (None, None)}),
    ("- a\n    - b\n      - c\n", BULLETS | {"c": ("b", None)}),
    ("- a\n  - b\n  - c\n- d\n  - e\n", BULLETS | {"c": ("a", None), "d": (None, None), "e": ("d", None)}),
    ("1. a\n  - b\n2. c\n", MIXED),
    ("1. a\n   - b\n2. c\n", MIXED),
    ("1. a\n    - b\n2. c\n", MIXED),
    ("1. a\n\n    - b\n\n2. c\n", MIXED),
    ("1. a\n\n    - b\n2. c\n", MIXED),
    ("- a\n\n1. b\n", {"a": (None, None), "b": (None, 1)}),
    ("- a\n\n  text\n\n- b\n", {"a": (None, None), "b": (None, None)}),
    (f"1. a\n\n{FENCE}\n\nOr else:\n\n1. b\n", {"a": (None, 1), "b": (None, 1)}),
    (f"1. a\n2. b\n\n{FENCE}\n\n1. c\n", STEPS | {"c": (None, 1)}),
    ("1. a\n\n```sh\nls # (1)!\n```\n\n1. b\n", {"a": (None, 1), "b": (None, 1)}),
    ("1. a\n\n[x]: y.md\n\n2. b\n", STEPS),
    ("1. a\n\n> Mind it.\n\n2. b\n", STEPS),
    ("1. a\n\nText.\n\n2. b\n", STEPS),
    ("1. a\n\n<!-- x -->\n\n2. b\n", STEPS),
    *(
        (f"1. a{above}{indented(FENCE, columns)}{below}{number}. b\n", STEPS)
        for above in ("\n", "\n\n")
        for columns in (0, 3, 4)
        for below in ("\n", "\n\n")
        for number in (1, 2)
    ),
]


@pytest.mark.parametrize("dialect", ["mkdocs", "github"])
@pytest.mark.parametrize(("source", "meant"), LISTS, ids=[each[0] for each in LISTS])
def test_one_fault_where_the_renderer_differs(source, meant, dialect):
    faults = read_markdown(source, dialect).faults
    assert len(faults) == (rendered(source, dialect) != meant), [each.message for each in faults]


@pytest.mark.parametrize(("source", "meant"), LISTS, ids=[each[0] for each in LISTS])
def test_with_sane_lists(source, meant):
    faults = read_markdown(source, "mkdocs", extensions=["sane_lists"]).faults
    assert len(faults) == (rendered(source, "mkdocs", ["sane_lists"]) != meant), [each.message for each in faults]


@pytest.mark.parametrize("opener", ["!!! note", '=== "Tab"'])
@pytest.mark.parametrize(("source", "meant"), LISTS, ids=[each[0] for each in LISTS])
def test_no_false_alarm_in_a_container(source, meant, opener):
    page = f"{opener}\n\n{indented(source.expandtabs(4), 4)}"
    faults = read_markdown(page, "mkdocs").faults
    assert len(faults) <= (rendered(page, "mkdocs") != meant), [each.message for each in faults]


def test_a_restart_spans_the_block_that_causes_it():
    source = "1. a\n\n!!! note\n    Mind it.\n\n2. b\n\n!!! note\n    And this.\n\n3. c\n"
    [fault] = read_markdown(source, "mkdocs").faults
    assert (fault.text.line, fault.text.location().end_line) == (3, 6)
    assert rendered(source, "mkdocs")["b"] == (None, 1)


@pytest.mark.parametrize("extension", ["mdx_truly_sane_lists", "pymdownx.fancylists"])
def test_other_rules_for_lists_are_not_judged(extension):
    assert read_markdown("- a\n  - b\n", "mkdocs", extensions=[extension]).faults == ()


def test_an_include_may_bring_items():
    assert read_markdown('1. a\n\n--8<-- "more.md"\n\n2. b\n', "mkdocs").faults == ()


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_api_entry_parts_two_lists(gap):
    assert read_markdown(f"1. a{gap}::: shop.Cart{gap}1. b\n", "mkdocs").faults == ()
    assert len(read_markdown(f"1. a{gap}::: shop.Cart{gap}2. b\n", "mkdocs").faults) == 1


def test_a_misaligned_admonition_is_one_mistake():
    [fault] = read_markdown("1. a\n\n   !!! note\n       Mind it.\n\n2. b\n", "mkdocs").faults
    assert fault.rule == "malformed-directive"


@pytest.mark.parametrize("is_sane", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_model_agrees_with_python_markdown(seed, is_sane):
    chance = random.Random(seed)
    renderer = markdown.Markdown(extensions=["sane_lists"] if is_sane else [])
    for _ in range(150):
        source = ""
        for index in range(chance.randint(2, 7)):
            indent = " " * chance.choice([0, 0, 0, 2, 3, 4, 4, 6, 8] if index else [0])
            source += indent + chance.choice(["- ", "- ", "1. ", "3. ", "", "> - "]) + f"w{index}"
            source += chance.choice([" .\n", " .\n\n"])
        names = {word.start(): word[1] for word in re.finditer(r"(?:-|\d\.) (w\d)", source)}
        items = shown_items(source, is_sane=is_sane)
        ours = {names[offset]: (names.get(item.parent), item.number) for offset, item in items.items()}
        assert ours == shown(renderer.reset().convert(source)), source


def test_restarts_agree_with_kramdown(tmp_path):
    sources = [source for source, meant in LISTS if meant == STEPS]
    sources.append('1. a\n\nText.\n\n{:start="2"}\n2. b\n')
    (tmp_path / "pages").write_text("\0".join(sources))
    script = (
        'print File.read("pages").split("\\0").map { Kramdown::Document.new(_1, input: "GFM").to_html }.join("\\0")'
    )
    pages = run_tool(tmp_path, "ruby", "-rkramdown", "-rkramdown-parser-gfm", "-e", script).split("\0")
    ours = {source: bool(read_markdown(source, "jekyll").faults) for source in sources}
    assert ours == {source: shown(page) != STEPS for source, page in zip(sources, pages, strict=True)}
