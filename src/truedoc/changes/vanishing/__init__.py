"""The words that a change takes out of the code, and the places where the docs still use them.

It knows no framework. A word counts by the role in which the source spells it, so that a local variable or another
program's flag neither vanishes nor keeps a namesake alive.
"""
