"""Source that is unusual or wrong gives an answer in good time, and never a crash."""

import pytest

from truedoc.deprecation.definitions import looks_deprecated
from truedoc.python.callables import signatures
from truedoc.python.inference import call_result, resolve
from truedoc.python.vetting.rejections import rejection

from support.projects import open_project


def defined_in(root, source):
    """The project, and what its only module calls `pack`."""
    project = open_project(root, {"shop/__init__.py": source})
    return project, resolve(project, "shop.pack").value


UNJUDGED = {
    "a list in a Literal": """
from typing import Literal, get_args
Size = Literal[["small", "large"]]
def pack(size):
    assert size in get_args(Size)
""",
    "a setter without parameters": """
class pack:
    def __init__(self, size): self.size = size
    @property
    def size(self): ...
    @size.setter
    def size(): ...
""",
    "a count too large to replace by": f"def pack(size):\n    assert size.replace('a', 'b', {10**30}) == 'c'\n",
    "a string that grows": "def pack(size):\n"
    + "    size = size.replace('a', 'aaaa')\n" * 11
    + "    assert size == 'b'\n",
}


@pytest.mark.parametrize("source", UNJUDGED.values(), ids=UNJUDGED)
def test_a_check_that_cannot_be_worked_out_rejects_nothing(tmp_path, source):
    project, pack = defined_in(tmp_path, source)
    assert rejection(project, pack, "size", "tea") is None


def test_a_loop_that_only_words_the_error_does_not_hide_a_refusal(tmp_path):
    source = """
def pack(size, **options):
    if options:
        for word in ("a", "b"):
            if word == size:
                break
        raise TypeError
"""
    project, pack = defined_in(tmp_path, source)
    assert not signatures(project, pack).value[0].takes("var-keyword")


def test_a_name_that_a_pattern_binds_hides_the_function_of_that_name(tmp_path):
    source = """
def wrap(paper): ...
def pack(size, **options):
    match size:
        case [wrap]:
            pass
    return wrap(**options)
"""
    project, pack = defined_in(tmp_path, source)
    assert signatures(project, pack).value[0].takes("var-keyword")


@pytest.mark.parametrize("returned", ["'small'", "f'{size}'"])
def test_a_formatted_string_is_a_string_like_any_other(tmp_path, returned):
    project, pack = defined_in(tmp_path, f"def pack(size):\n    return {returned}\n")
    assert call_result(project, pack).cls is str


@pytest.mark.parametrize("statement", ["import warnings", "from warnings import warn"])
def test_an_import_may_come_before_a_future_warning(tmp_path, statement):
    project, pack = defined_in(tmp_path, f"def pack():\n    {statement}\n    warn('see wrap', FutureWarning)\n")
    assert looks_deprecated(project, pack)
