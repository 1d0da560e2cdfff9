"""What directives, roles and targets claim."""

from truedoc.document.page import Site

from support.rst import read_rst


def test_languages():
    text = "A::\n\n  a\n\n.. highlight:: C\n\nB::\n\n  b\n\n.. code-block:: JSON\n  :caption: x.json\n\n  {}\n\n>>> 1\n"
    blocks = read_rst(text, Site("sphinx", "", "conf.py", {"highlight_language": "yaml"})).code_blocks
    assert [(block.language, block.is_labelled, block.form, block.options) for block in blocks] == [
        ("yaml", False, "literal", {}),
        ("c", False, "literal", {}),
        ("json", True, "directive", {"caption": "x.json"}),
        ("pycon", True, "doctest", {}),
    ]
    assert read_rst("A::\n\n  a").code_blocks[0].language == "default"


def test_tabs_in_an_indent_become_spaces():
    (block,) = read_rst(".. code:: yaml\n\n    a:\n\tb: 1\n").code_blocks
    assert block.code.text == "a:\n    b: 1"
    assert block.code.location(7, 8)[1:3] == (4, 2)


API = """
.. currentmodule:: shop

.. class:: Cart(owner, *items)

   See :meth:`~save` and :py:func:`the
   price <.price>`.

   :param dict[str, int] owner: Who.
   :param \\*items: What.
   :raises ValueError, KeyError: If full.

   .. method:: save()

.. automodule:: shop.wire
   :members: send,
      receive

.. autosummary::
   :toctree: api

   ~Wire.cut

:func:`send`
"""


def test_python_domain():
    document = read_rst(API)
    assert [(e.tool, e.kind, e.target.text, e.module, e.within) for e in document.api_entries] == [
        ("manual", "class", "Cart", "shop", ""),
        ("manual", "method", "save", "shop", "Cart"),
        ("autodoc", "module", "shop.wire", "shop", ""),
        ("autosummary", "", "Wire.cut", "shop.wire", ""),
    ]
    cart, _, wire, _ = document.api_entries
    assert cart.signature.text == "(owner, *items)"
    assert [member.text for member in wire.members] == ["send", "receive"]
    assert [(r.role, r.target.text, r.module, r.within) for r in document.references] == [
        ("meth", "~save", "shop", "Cart"),
        ("py:func", ".price", "shop", "Cart"),
        ("func", "send", "shop.wire", ""),
    ]
    assert [(f.kind, f.name.text, f.stars, f.type and f.type.text, f.entry) for f in document.fields] == [
        ("parameter", "owner", 0, "dict[str, int]", cart),
        ("parameter", "items", 1, None, cart),
        ("raises", "ValueError", 0, None, cart),
        ("raises", "KeyError", 0, None, cart),
    ]


LINKS = """
.. _top:

The ``shop``
============

See home_, `two
words`_, `Tea <https://example.org/tea>`_, _`here`, |logo|, [1]_, [#]_ and :download:`it <a.zip>`.

.. _home: https://example.org/
   long
.. _`a: b`: home_
.. |logo| image:: logo.png
.. [#] A footnote.

.. toctree::
   :glob:

   self
   Guide <guide/index>
   https://example.org/more

.. literalinclude:: a.py
   :lines: 1-3

.. include:: <isonum.txt>

.. raw:: html

   <a href="raw.html">
"""


def test_links_and_targets():
    document = read_rst(LINKS)
    assert [(each.kind, each.name.text) for each in document.anchors if each.kind != "target"] == [
        ("label", "top"),
        ("label", "here"),
        ("label", "a: b"),
        ("substitution", "logo"),
        ("footnote", "1"),
    ]
    assert {"The shop", "Tea", "here", "home"} <= {each.name.text for each in document.anchors}
    assert [(each.kind, each.target.text) for each in document.references] == [
        ("target", "home"),
        ("target", "two words"),
        ("substitution", "logo"),
        ("footnote", "1"),
        ("target", "home"),
    ]
    assert [link.target.text for link in document.links] == [
        *["https://example.org/tea", "a.zip", "https://example.org/long", "logo.png", "https://example.org/more"],
        "raw.html",
    ]
    assert [(each.form, each.target.text, list(each.options)) for each in document.includes] == [
        ("toctree", "guide/index", ["glob"]),
        ("literalinclude", "a.py", ["lines"]),
    ]


def test_tables_of_directives():
    text = """
.. list-table::
   :header-rows: 1

   * - Key
     - Default
   * - ``size``
     - 3

.. csv-table::
   :header: Key, "Default"

   ``size``, "3"
"""
    document = read_rst(text)
    cells = [[[cell.text for cell in row] for row in (table.header, *table.rows)] for table in document.tables]
    assert cells == [[["Key", "Default"], ["``size``", "3"]]] * 2
    assert [code.text.text for code in document.inline_code] == ["size", "size"]


def test_an_unknown_directive_claims_only_what_is_evidently_markup():
    text = ".. chart::\n\n   a_ -> |b| ``c\n\n   .. _inner:\n\n.. panel::\n\n   See :ref:`inner`.\n"
    document = read_rst(text)
    assert [each.target.text for each in document.references] == ["inner"]
    assert [each.name.text for each in document.anchors] == ["inner"]
    assert not document.faults


def test_a_plot_holds_code_unless_it_names_a_script():
    blocks = read_rst(".. plot:: sales.py\n\n   Sales by month.\n\n.. plot::\n\n   draw()\n").code_blocks
    assert [(block.language, block.code.text) for block in blocks] == [("python", "draw()")]
