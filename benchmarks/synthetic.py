"""Writes a project of any size. Each page links to others, and documents a module, a program, recipes and configs.

All of those grow with the size, and most hold a mistake, so that suggestions and fixes are timed too.
"""

from __future__ import annotations

from pathlib import Path

MODULE = '''"""Shelf {n}."""

from dataclasses import dataclass

from shop.shelf_{parent} import Shelf{parent}


@dataclass
class Shelf{n}Config:
    shelf_width_{n}: int = 3
    shelf_depth_{n}: int = 2
    shelf_height_{n}: int = 9
    shelf_label_{n}: str = "tea"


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
   python tools/stock_{n}.py --count 2 --colur red
   bash examples/open_{n}.sh
   make stock-{n}
   just stock-{n} 2
   just stok-{n} 2
   python tools/train.py shelf=shelf_{n} shelf.width_{n}=4 shelf.widht_{n}=4

.. code-block:: yaml

   shelf_width_{n}: 4
   shelf_depth_{n}: 2
   shelf_height_{n}: 9
   shelf_lable_{n}: jam
"""

PROGRAM = """import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--count", type=int, default=1)
parser.add_argument("--colour", choices=["red", "green"])
parser.add_argument("--aisle-{n}")
print(parser.parse_args())
"""

SHELL_SCRIPT = """#!/bin/bash
COUNT=2
python tools/stock_{n}.py --count "$COUNT" --aisle-{n} left --colour blue
python tools/train.py shelf=shelf_{n} shelf.depth=1
"""

EXAMPLE_CONFIG = """shelf_width_{n}: 4
shelf_depth_{n}: 2
shelf_hieght_{n}: 9
shelf_label_{n}: jam
"""

HYDRA_PROGRAM = """import hydra


@hydra.main(version_base=None, config_path="../conf", config_name="config")
def main(config):
    print(config.shelf)


if __name__ == "__main__":
    main()
"""

FOR_EACH_SHELF = {
    "shop/shelf_{n}.py": MODULE,
    "docs/shelf_{n}.rst": PAGE,
    "tools/stock_{n}.py": PROGRAM,
    "examples/open_{n}.sh": SHELL_SCRIPT,
    "examples/shelf_{n}.yaml": EXAMPLE_CONFIG,
    "conf/shelf/shelf_{n}.yaml": "width_{n}: 3\ndepth: 2\n",
}
MAKE_TARGET = "stock-{n}:\n\tpython tools/stock_{n}.py --count 2\n\n"
JUST_RECIPE = "stock-{n} count:\n    python tools/stock_{n}.py --count {{{{count}}}}\n\n"


def write_project(root: Path, size: int) -> Path:
    files = {
        "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n',
        "docs/conf.py": 'project = "shop"\nextensions = ["sphinx.ext.autodoc"]\n',
        "docs/index.rst": "Shop\n====\n\n.. toctree::\n\n" + "".join(f"   shelf_{n}\n" for n in range(size)),
        "shop/__init__.py": '"""A shop."""\n',
        "tools/train.py": HYDRA_PROGRAM,
        "conf/config.yaml": "defaults:\n  - shelf: shelf_0\n  - _self_\n",
        "Makefile": "".join(MAKE_TARGET.format(n=n) for n in range(size)),
        "justfile": "".join(JUST_RECIPE.format(n=n) for n in range(size)),
    }
    for n in range(size):
        files |= {path.format(n=n): text.format(n=n, parent=n // 2) for path, text in FOR_EACH_SHELF.items()}
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")
    return root
