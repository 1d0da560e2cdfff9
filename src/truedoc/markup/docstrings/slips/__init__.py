"""Fields and section titles that are mistyped, so that no tool takes them for what they were meant to be.

`tests/markup/test_docstring_slips.py` holds each form against napoleon, docutils and griffe.
"""
