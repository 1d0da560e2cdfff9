"""Parses Python of any supported version into the same tree, on whichever interpreter runs truedoc.

Most code is valid Python 3.11, and goes straight to `ast.parse`. In any other, `newer.py` replaces what 3.11 lacks,
and `restoring.py` puts the meaning back, in the nodes of `nodes.py`. Later interpreters go the same way, although
they could parse the text as it is: so one path serves, and tests, them all.
"""

from __future__ import annotations

import ast
import sys
import warnings
from contextlib import suppress
from typing import Literal

from truedoc.syntax.python.newer import lowered, newer_constructs, unpackings
from truedoc.syntax.python.restoring import Restorer
from truedoc.syntax.python.scanner import mask
from truedoc.syntax.python.syntax_errors import OLDEST_SUPPORTED, portable_error

Mode = Literal["exec", "eval"]


def parse_python(text: str, mode: Mode = "exec", *, explain: bool = False) -> ast.AST:
    """The tree of a text. Raises `SyntaxError`, or `RecursionError` or `MemoryError` past the parser's limits.

    With `explain`, the error's message and place don't depend on the interpreter either, which takes longer.
    """
    with warnings.catch_warnings(action="ignore"):
        # Python 3.15 accepts a comprehension that unpacks whichever version it is asked for.
        if sys.version_info < (3, 15) or not any(unpackings(mask(text))):
            with suppress(SyntaxError, ValueError):
                return ast.parse(text, mode=mode, feature_version=OLDEST_SUPPORTED)
        masked = mask(text)
        constructs = newer_constructs(text, masked)
        older = lowered(text, constructs)
        try:
            tree = ast.parse(older, mode=mode, feature_version=OLDEST_SUPPORTED)
        except (SyntaxError, ValueError) as error:
            raise (portable_error(older, error) if explain else SyntaxError("invalid syntax")) from None
        Restorer(text, masked, constructs, parse_python).restore(tree)
        return tree
