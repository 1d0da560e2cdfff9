import ast

import pytest

from truedoc.python.bodies import function_at
from truedoc.text import Location

from support.projects import open_project

MODULE = '''def pay(amount):
    """Pay.

A line at the margin.
    """
    return amount


class Till:
    @staticmethod
    def open(key):
        note = """
another
"""
        return key, note
'''


@pytest.mark.parametrize(("line", "name", "last_line"), [(1, "pay", 6), (11, "open", 15)])
def test_a_function_is_whole_where_a_string_reaches_the_margin(tmp_path, line, name, last_line):
    project = open_project(tmp_path, {"shop/till.py": MODULE})
    node = function_at(project, Location.of_line("shop/till.py", line))
    assert (node.name, node.lineno, node.end_lineno) == (name, line, last_line)
    assert isinstance(node.body[-1], ast.Return)


def test_no_function_starts_on_another_line(tmp_path):
    project = open_project(tmp_path, {"shop/till.py": MODULE})
    assert function_at(project, Location.of_line("shop/till.py", 4)) is None
