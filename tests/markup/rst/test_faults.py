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
    "It takes *args and ``key``, or **kwargs.",
    "A line -------------------------------------------- of dashes.",
    "Prices\n====\n\nA short underline of four marks still works.",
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
    mended = text[: fault.text.start] + fault.replacement + text[fault.text.end :]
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


@pytest.mark.parametrize("text", CLEAN)
def test_clean(text):
    assert [fault.message for fault in read_rst(text).faults] == []
