"""The real renderers that `renderers.py` compares truedoc with.

Each is a module `by_NAME` that sets `RENDERER`. Its helpers have NAME in their own names, which the cache relies on.
"""
