"""Reads Markdown, reST, notebooks and docstrings into a `Document`."""
