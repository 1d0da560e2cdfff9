"""Answers what `model.python` declares. Other indexers get a module's tree from `syntax.syntax_tree`."""

from truedoc.indexers.python.docstring_scan import docstrings
from truedoc.indexers.python.layout import packages

__all__ = ["docstrings", "packages"]
