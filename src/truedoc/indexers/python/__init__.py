"""Answers what `model.python` declares. Other indexers get a module's tree from `syntax.syntax_tree`."""

from truedoc.indexers.python.docstring_scan import docstrings
from truedoc.indexers.python.import_scan import import_time_imports
from truedoc.indexers.python.layout import packages
from truedoc.indexers.python.modules import module_facts
from truedoc.indexers.python.outline_scan import outline
from truedoc.indexers.python.skeletons import module_skeleton, unread_definition

__all__ = [
    "docstrings",
    "import_time_imports",
    "module_facts",
    "module_skeleton",
    "outline",
    "packages",
    "unread_definition",
]
