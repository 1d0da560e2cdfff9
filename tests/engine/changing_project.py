"""A small project whose files each have several states."""

from pathlib import Path

from support.projects import commit_all, write_files

# For each file, states that change what some other file's claims come to. None is its absence.
STATES = {
    "shop/__init__.py": ["from .cart import *\n", "from .cart import Cart\n", "import msgpack\n"],
    "shop/cart.py": [
        'class Cart:\n    def total(self, net=0):\n        """See :meth:`Cart.total`."""\n',
        "\n\nclass Cart:\n    def total(self, gross=0): ...\n",
        "class Basket: ...\n",
        "class Cart:\n    def total(self, net=0): ...\n\n\ndef opening_hours(): ...\n\n\nCart.extra = 1\n",
        "def broken(:\n",
        None,
    ],
    "docs/conf.py": ['extensions = ["sphinx.ext.autodoc"]\n', 'autodoc_member_order = "x"\nextensions = []\n', None],
    "docs/index.rst": [
        "Shop\n====\n\n.. autoclass:: shop.Cart\n\nSee :ref:`paying` and :doc:`pay`.\n",
        "Shop\n====\n\n.. automethod:: shop.Cart.total\n\n.. literalinclude:: ../shop/cart.py\n",
    ],
    "docs/pay.rst": [".. _paying:\n\nPay\n===\n\nCash.\n", "Pay\n===\n\nCard.\n", None],
    "README.md": [
        "# Shop\n\n[Hours](notes/hours.md#winter)\n\n```python\nfrom shop import Cart\nCart().total(net=1)\n```\n",
        '# Shop\n\nSet `opening_huor`.\n\n```json\n{"a": 1,}\n```\n',
        "Call `shop.Cart.extra`, `shop.opening_hours()` and `opening_hourz`.\n",
    ],
    "notes/hours.md": ["# Hours\n\n## Winter\n\nNine.\n", "# Hours\n\nNine.\n", b"Caf\xe9", None],
    "till.go": ['var key = "opening_hour"\n', 'var key = "opening_huor"\n', None],
    **{f"{name}/words.go": [f"var {name} = 1\n", "var opening_hourz = 1\n"] for name in ("bank", "safe")},
    # With this many parts of the source, the facts about its words rest on groups.
    **{f"part{n}/words.go": [f"var word{n} = 1\n"] for n in range(14)},
    ".gitignore": [None, "notes/\n"],
    "truedoc.toml": [None, 'ignore = ["link"]\n'],
}


def put(root, path, state):
    if state is None:
        Path(root, path).unlink(missing_ok=True)
    else:
        write_files(root, {path: state})


def lay_out(root):
    write_files(root, {"pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n'})
    for path, states in STATES.items():
        put(root, path, states[0])
    commit_all(root)
    return root
