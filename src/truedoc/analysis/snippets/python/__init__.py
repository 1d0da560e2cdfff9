"""The Python that a page shows, as syntax trees whose nodes know their place in the page."""

from truedoc.analysis.snippets.python.find import python_snippets
from truedoc.analysis.snippets.python.shorthand import PLACEHOLDER
from truedoc.analysis.snippets.python.snippet import PythonSnippet

__all__ = ["PLACEHOLDER", "PythonSnippet", "python_snippets"]
