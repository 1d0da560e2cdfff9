"""Writes a project of any size, in which every page links to others and documents and uses a module."""

from __future__ import annotations

from pathlib import Path

MODULE = '''"""Shelf {n}."""

from shop.shelf_{parent} import Shelf{parent}


class Shelf{n}:
    """A shelf beside :class:`shop.shelf_{parent}.Shelf{parent}`.

    :param width_{n}: How wide it is.
    """

    def __init__(self, width_{n}: int = 3):
        self.width_{n} = width_{n}

    def stock(self, sku: str, count: int = 1) -> "Shelf{n}":
        """Put goods on it.

        :param sku: What to put there.
        :param count: How many.
        """
        return self
'''

PAGE = """.. _shelf-{n}:

Shelf {n}
==========

It stands beside :ref:`shelf-{parent}`; see :doc:`shelf_{parent}` and ``shop/shelf_{n}.py``.
Call :meth:`shop.shelf_{n}.Shelf{n}.stock`, and set ``width_{n}`` but not ``widht_{n}``.

.. autoclass:: shop.shelf_{n}.Shelf{n}
   :members:

.. code-block:: python

   from shop.shelf_{n} import Shelf{n}

   Shelf{n}(width_{n}=4).stock("tea", count=2).stock("jam", amount=1)

.. code-block:: json

   {{"shelf": {n}, "goods": ["tea", "jam"]}}

.. code-block:: bash

   python -m shop.shelf_{n} --verbose
"""


def write_project(root: Path, size: int) -> Path:
    files = {
        "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n',
        "docs/conf.py": 'project = "shop"\nextensions = ["sphinx.ext.autodoc"]\n',
        "docs/index.rst": "Shop\n====\n\n.. toctree::\n\n" + "".join(f"   shelf_{n}\n" for n in range(size)),
        "shop/__init__.py": '"""A shop."""\n',
    }
    for n in range(size):
        files[f"shop/shelf_{n}.py"] = MODULE.format(n=n, parent=n // 2)
        files[f"docs/shelf_{n}.rst"] = PAGE.format(n=n, parent=n // 2)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")
    return root
