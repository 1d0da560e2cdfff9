"""A page, notebook or module can't be read, so nothing in it was checked.

The finding names the cause: bytes that aren't valid in the file's encoding, a corrupt notebook, a symbolic link that
leads nowhere or out of the repository, or a file past one of truedoc's limits. The other files are still checked.

Wrong:

    -- tour.ipynb --
    {"cells": [

Right:

    -- tour.ipynb --
    {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}

It stays silent on files that are excluded, and on Python that is merely newer than the interpreter running truedoc.
"""

from truedoc.rules.base import Rule

# The engine reports this: a file that can't be read has no document to hand to a rule.
RULE = Rule("error")
