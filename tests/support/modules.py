"""Python source for comparing a scan with the parser: real modules, and one that is full of traps."""

import inspect

import click.core
import flask.app
import pydantic.fields
import pydantic.types

AWKWARD = '''\
# "a comment"
r"""The module."""
import os; from a import (
b,
)
LIMIT: int = max(
    1,
    "not a docstring"
)
"""Of LIMIT."""
TEXT = """
def hidden():
    'in a string'
import nothing
"""
def inline(): "On its line."
async def tricky(a={"x":
        "not one"
    }) -> "é":  # def commented():
    'Single quotes.'
    local = 1
    "Not of an attribute."
    def inner():
        """Inner."""
class Cart:
    size = 0
    "Of size."
    def __init__(self):
        self.owner = None
        """Of owner."""
    def formatted(self):
        f"{self} is no docstring"
if os.name:
    def later():
        """Not in the class."""
else:
    total = 1 + \\
2
@first(
1)
# why
@second
class Basket(Cart, shop.Box[int], metaclass=Meta):
\tcolour: str = Field(alias="color")
\t"""Of colour.

\tnote: no field
class Quoted(Cart): ...
"""
\tdef empty(self):
\t\tpass
    # A comment below the class.
'''

MODULES = {"awkward": AWKWARD} | {
    module.__name__: inspect.getsource(module) for module in (click.core, flask.app, pydantic.fields, pydantic.types)
}
