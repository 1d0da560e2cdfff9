"""Claims in, findings out. A rule is the module `FAMILY/NAME.py`, whose docstring is its manual."""
