"""The real renderers that `renderers.py` compares truedoc with.

Each is a module `by_NAME` that sets `RENDERER`. Its helpers are `docutils_*` or `markdown_*`, as the cache expects.
"""
