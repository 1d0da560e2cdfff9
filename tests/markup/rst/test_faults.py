"""Each fault is one that docutils really renders wrongly, and each replacement mends it."""

import pytest
from docutils import nodes

from support.rst import doctree, read_rst

DIRECTIVE, MARKUP, DIALECT = "malformed-directive", "malformed-markup", "wrong-dialect"
GRID = "+---+---+\n| a | b |\n+---+---+"

# The text, its one fault's rule and token, and a kind of node that docutils makes only once the text is mended.
MENDED = [
    (".. note::Glass", DIRECTIVE, ".. note::", "note"),
    (".. warning: Glass", DIRECTIVE, ".. warning:", "warning"),
    (".. warning::: Glass", DIRECTIVE, ".. warning:::", "warning"),
    (".. warning  :: Glass", DIRECTIVE, ".. warning  ::", "warning"),
    (".. warning\n\n   Glass", DIRECTIVE, ".. warning", "warning"),
    (".. warnng:: Glass", DIRECTIVE, "warnng", "warning"),
    ("..note:: Glass", DIRECTIVE, "..note::", "note"),
    ("..note::\n   Glass", DIRECTIVE, "..note::", "note"),
    (". note:: Glass", DIRECTIVE, ". note::", "note"),
    ("- Some text.\n  .. note:: Glass", DIRECTIVE, ".. note::", "note"),
    ("Some text.\n.. _label:", DIRECTIVE, ".. _label:", "target"),
    (".. _label\n\nText", DIRECTIVE, ".. _label", "target"),
    (".. _shop:https://example.org", DIRECTIVE, ".. _shop:", "target"),
    (".. price-list:\n\nPrices\n======", DIRECTIVE, ".. price-list:", "target"),
    (".. code:: python\n   x = 1", DIRECTIVE, "x = 1", "literal_block"),
    (".. code::\n   x = 1", DIRECTIVE, "x = 1", "literal_block"),
    (".. code:: python\n   :class: a\n   x = 1", DIRECTIVE, "x = 1", "literal_block"),
    (".. image:: a.png\n   :width:20", DIRECTIVE, ":width:", None),
    ("Call:code:`f` now", MARKUP, ":code:", "literal"),
    ("See pep:`8` now", MARKUP, "pep:", "reference"),
    ("Call :code`f` now", MARKUP, ":code", "literal"),
    ("Call :code: `f` now", MARKUP, ":code:", "literal"),
    ("Call :strong:``f`` now", MARKUP, ":strong:``f``", "strong"),
    ("Call :code:`f`_ now", MARKUP, "`_", "literal"),
    ("See `it <ftp.html>`_ or `it<https://example.org>`_", MARKUP, "<", None),
    ("See `it <https://example.org>`.", MARKUP, "<https://example.org>`", "reference"),
    ("See `it <https://example.org>_`.", MARKUP, "<https://example.org>_`", "reference"),
    ("Prices ------\n\nText", MARKUP, "Prices ------", "section"),
    ("Prices\n==\n\nText", MARKUP, "==", "section"),
    ("Some text.\nPrices\n======\n\nText", MARKUP, "Prices", "section"),
    ("======\nPrices\n=======\n\nText", MARKUP, "=======", "section"),
    ("We sell:\n- tea\n- cups", MARKUP, "-", "bullet_list"),
    ("Do this.\n1. Pour\n2. Drink", MARKUP, "1.", "enumerated_list"),
    ("Sizes:\n" + GRID, MARKUP, "+---+---+", "table"),
    ("Try it:\n>>> 1 + 1\n2", MARKUP, ">>>", "doctest_block"),
    ("Run this::\n   shop open", MARKUP, "shop open", "literal_block"),
    ("Prices\n====\n\nText", MARKUP, "====", None),
    ("茶の値段\n======\n\nText", MARKUP, "======", None),
    ("======\n Prices\n======\n\nText", MARKUP, "======", None),
    ("======\nPrices\n------\n\nText", MARKUP, "------", "section"),
    ("Tea\n\n---\n\nCups", MARKUP, "---", "transition"),
    (".. _prices:\nPrices\n======", MARKUP, "Prices", None),
    ("- tea\nPrices\n======", MARKUP, "Prices", None),
    (":a: 1\n.. note:: Glass", MARKUP, ".. note:: Glass", None),
    (GRID + "\nText", MARKUP, "Text", None),
    ("Now run\nthis::\n   shop", MARKUP, "shop", None),
    ("We sell\nthese\n  - tea", MARKUP, "- tea", None),
    ("*Sold:*\n- tea", MARKUP, "-", "bullet_list"),
    ("- We sell tea.\n  - Green", MARKUP, "-", None),
    (".. image:: a.png\n   :widht: 20", DIRECTIVE, "widht", None),
    ("Call {code}`f` now", DIALECT, "{code}", "literal"),
    ("See [the list](https://example.org).", DIALECT, "[the list](https://example.org)", None),
]

# The text, its one fault's rule and token, and what docutils shows raw; None where docutils itself complains.
REPORTED = [
    ("Run::\n\n   shop\n\n   .. code:: python\n\n      x", DIRECTIVE, ".. code::", ".. code::"),
    ("Run::\n\n.. code:: python\n\n   x", DIRECTIVE, ".. code::", ".. code::"),
    (".. code:: python\n\n   x = 1\n\n   .. note:: Glass", DIRECTIVE, ".. note::", ".. note::"),
    (".. code:: python\n\nx = 1", DIRECTIVE, ".. code::", None),
    (".. image:: a.png\n\n   :width: 20", DIRECTIVE, ":width:", None),
    (".. image:: a.png\n:width: 20", DIRECTIVE, ":width:", None),
    ("See :ref:the list <prices>.", MARKUP, ":ref:", ":ref:"),
    ("Use ``tea` here", MARKUP, "``tea`", None),
    ("Two ``Cart``s and ``x``", MARKUP, "``Cart``", "``"),
    ("Use``tea`` here", MARKUP, "``tea``", "``"),
    ("Use `` tea`` here", MARKUP, "`` tea``", "``"),
    ("**Use ``tea`` here**", MARKUP, "``tea``", "``"),
    ("1. Pour\n1. Drink", MARKUP, "1.", "1. Drink"),
    ("1. Pour the\ntea\n2. Drink", MARKUP, "2.", "2. Drink"),
    (GRID.replace("b |", "bb |"), MARKUP, "| a | bb |", None),
    ("==  ==\nabc d\n==  ==", MARKUP, "abc d", None),
    ("- Pour the\ntea\n- Drink the\ntea", MARKUP, "tea", None),
    ("- Pour\n - green\n- Drink", MARKUP, "- green", None),
    ("- Pour\n* Drink", MARKUP, "*", None),
    ("- Pour\n-\n.. _prices:\n\nText", MARKUP, "-", None),
    ("Pour the\ngreen\n tea\nnow.", MARKUP, "tea", None),
    ("Run::\n\n   shop\nText", MARKUP, "Text", None),
    (".. code::\n\n   f(\na,\n       b,\n   )", MARKUP, "a,", None),
    ("Term\n   Text\nMore", MARKUP, "More", None),
    ("Run this::\n\nshop open", MARKUP, "::", None),
    ("1. Run this::\n\n   shop open", MARKUP, "::", None),
    ("A\n===\n\nB\n---\n\nC\n===\n\nD\n~~~\n\nE\n^^^", MARKUP, "~~~", None),
    ("- Text\n\n  Prices\n  ======", MARKUP, "======", None),
    ("- Text\n\n  ----\n\n  More", MARKUP, "----", None),
    ("Prices\n ======\n\nText", MARKUP, "======", None),
    ("======\nPrices\n ======\n\nText", MARKUP, "======", None),
    ("======\nPrices\n\nText", MARKUP, "======", None),
    ("Tea\n===\n\n----\n\nText", MARKUP, "----", None),
    ("Prices\n\n======\n\nText", MARKUP, "======", "Prices"),
    ("It takes *args.", MARKUP, "*args.", None),
    ("It is **very good.", MARKUP, "**very", None),
    ("It is |good.", MARKUP, "|good.", None),
    ("Set `tea`` here.", MARKUP, "`tea``", "`"),
    ("Set tea` here.", MARKUP, "`", "`"),
    ("See it <https://example.org>`_.", MARKUP, "`_", "`"),
    ("See `it <https://example.org`.", MARKUP, "<https://example.org`", "<"),
    ("Fixed in :pr`12`.", MARKUP, ":pr", ":pr"),
    ("See `it https://example.org`__.", MARKUP, "it https://example.org", None),
    (".. _shop https://example.org", DIRECTIVE, ".. _shop https://example.org", None),
    (".. note::\n\nGlass breaks.", DIRECTIVE, ".. note::", None),
    (".. code:: python\n    :class: wide\n\n   x = 1", DIRECTIVE, ":class:", None),
    ("这是**重要**的", MARKUP, "**重要**", "**"),
    ("Set ``tea``` here.", MARKUP, "``tea```", "`"),
    ("Set ```tea`` here.", MARKUP, "```tea``", "`"),
    (".. image::", DIRECTIVE, ".. image::", None),
    (".. image:: a.png\n\n   A cup.", DIRECTIVE, "A cup.", None),
    (".. image:: a.png\n   :scale: half", DIRECTIVE, "half", None),
    (".. image:: a.png\n   :alt: A\n   :alt: B", DIRECTIVE, "alt", None),
    (".. contents::\n   :local: true", DIRECTIVE, "true", None),
    (".. code:: shell script\n\n   ls", DIRECTIVE, "shell script", None),
    (".. list-table::\n\n   * - a\n     - b\n   * - c", DIRECTIVE, "c", None),
    (".. list-table::\n\n   * - a\n\n     b", DIRECTIVE, "b", None),
    (".. list-table::\n   :widths: 1 2 3\n\n   * - a\n     - b", DIRECTIVE, "1 2 3", None),
    ("```python\nx = 1\n\ny = 2\n```", DIALECT, "```python", "`"),
    ("## Prices\n\nText", DIALECT, "##", "##"),
    ("| a | b |\n|---|---|\n| 1 | 2 |", DIALECT, "|---|---|", "---"),
    ("![Logo](logo.png)", DIALECT, "![Logo](logo.png)", "!["),
    ("!!! note\n    Glass", DIALECT, "!!! note", "!!!"),
    ("<!-- hidden -->", DIALECT, "<!--", "<!--"),
]

CLEAN = [
    ".. TODO: photograph the shelves",
    ".. todo: photograph the shelves",
    ".. NOTE: keep this in step with the code",
    ".. note that this is a comment",
    ".. date: 2024-01-01",
    ".. vim: set tw=80",
    ".. note :: One space is allowed.",
    ".. note::\n   Glass breaks.",
    ".. code::\n   python\n\n   x = 1",
    "Term\n   .. note:: Glass",
    "Mark asides with ``.. note::``, or with ``a\n.. note:: b``.",
    "Write a directive like this::\n\n   .. code:: python\n\n      x",
    ".. code:: rst\n\n   Text\n\n   .. note:: Glass",
    "Call handlers[name](event) or list[int](values), at 10:30:45.",
    "A ``quotation'' and `another' in TeX's style.",
    "Use ``:ref:`name``` and ``a``\\ s and ``[x](https://example.org)``.",
    "The price is high\n- some say too high.",
    r"It takes \*args and ``key``, or 2 * 3 | 4.",
    "The user`s key is the backtick (`), or '`'.",
    "- The price is high\n  - some say too high.",
    "- Ships tea, cups, etc.\n  - and pots.",
    "A line -------------------------------------------- of dashes.",
    "Tea\n======\nText",
    "茶の値段\n========\n\nText",
    "Cafe\u0301\n====\n\nText",
    ".. _a:\n.. _b:\n.. note:: Glass\n.. a comment",
    "Term\n   Text\nOther\n   Text",
    ":a: 1\n:b: 2",
    "这是\\ **重要**\\ 的, and x**2 + y**2.",
    ".. rst-class:: wide\n\nText",
    "Quote with `````, ``\\``` or ```tea```.",
    "| One\n|\n| Two",
    "1. Pour\n\n.. code::\n\n   x\n\n2. Drink",
    "#. Pour\n\nOr else:\n\n#. Drink",
    "#. Pour\n\n..\n\n#. Drink",
    "#. Pour\n\n   .. code::\n\n      x\n\n#. Drink",
    ".. glossary::\n\n   cup\n   mug\n      Holds tea.",
    ".. card::\n\n   Prices\n   ^^^\n   Text\n   +++\n   Foot",
    "A\n===\n\n.. only:: html\n\n   B\n   ^^^\n\nC\n---\n\nD\n~~~",
    ".. list-table::\n   :widths: auto\n\n   * - a\n     -\n   * - b\n\n       more\n     - c",
    ".. image:: a.png\n   :width: 50 %\n   :scale: 50\n   :align: Center",
    "See `this`__ and that__.\n\n__ https://example.org/a\n.. __: https://example.org/b",
    "````\nTea\n````\n\nText",
    "#. Pour\n#. Drink",
    "Run this command:`ls`.",
    ".. container:: box\n\n   :width: 20",
    ".. code:: rst\n\n   :caption: Prices",
    "Run::\n\n   # a comment\n   ```\n   x\n   ```",
]


def only_fault(text, rule, token):
    (fault,) = read_rst(text).faults
    assert (fault.rule, fault.text.text.strip()) == (rule, token)
    return fault


def rendered(tree):
    for message in list(tree.findall(nodes.system_message)):
        message.parent.remove(message)
    return tree


def complaints(tree):
    return [message.astext() for message in tree.parse_messages + tree.transform_messages if message["level"] > 1]


@pytest.mark.parametrize(("text", "rule", "token", "node"), MENDED)
def test_replacement_mends(text, rule, token, node):
    fault = only_fault(text, rule, token)
    replaced = fault.text if fault.replaced is None else fault.replaced
    mended = text[: replaced.start] + fault.replacement + text[replaced.end :]
    assert not read_rst(mended).faults
    assert complaints(doctree(mended)) == []
    assert doctree(mended).pformat() != doctree(text).pformat()
    if node:
        assert not list(rendered(doctree(text)).findall(getattr(nodes, node)))
        assert list(doctree(mended).findall(getattr(nodes, node)))


@pytest.mark.parametrize(("text", "rule", "token", "raw"), REPORTED)
def test_reported(text, rule, token, raw):
    only_fault(text, rule, token)
    assert raw in rendered(doctree(text)).astext() if raw else complaints(doctree(text))


@pytest.mark.parametrize(
    ("text", "marker"),
    [
        ("#. Pour\n\n.. code::\n\n   x\n\n#. Drink", "#."),
        ("#. Pour\n\n  - green\n\n#. Drink", "#."),
        ("#. Pour\n\n- green\n\n#. Drink", "#."),
        ("1. Pour\n\n1. Drink", "1."),
    ],
)
def test_a_list_restarts(text, marker):
    assert only_fault(text, MARKUP, marker).text.start == text.rindex(marker)
    assert [each.get("start", 1) for each in doctree(text).findall(nodes.enumerated_list)] == [1, 1]


def test_only_a_tag_beside_the_fault_suggests_a_template():
    assert only_fault("{% for cup in cups %}\n\n- {{ cup }}\n{% endfor %}", MARKUP, "{% endfor %}").doubt
    assert not only_fault("Write::\n\n   {% block %}\n\n- Pour the\ntea", MARKUP, "tea").doubt


@pytest.mark.parametrize("text", CLEAN)
def test_clean(text):
    assert [fault.message for fault in read_rst(text).faults] == []
