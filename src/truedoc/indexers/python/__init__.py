"""Answers what `model.python` declares. Other indexers get a module's tree from `syntax.syntax_tree`."""

from truedoc.indexers.python.docstring_scan import docstrings
from truedoc.indexers.python.import_scan import import_time_imports
from truedoc.indexers.python.layout import packages
from truedoc.indexers.python.modules import module_facts
from truedoc.indexers.python.outline_scan import outline

__all__ = ["docstrings", "import_time_imports", "module_facts", "outline", "packages"]
