import re

import pytest

from truedoc.text.foreign_patterns import foreign_match


def test_an_ordinary_pattern_is_run():
    assert foreign_match(r"/drafts/.*\.md$", "/content/drafts/tea.md") is True
    assert foreign_match(r"shop\.(Cart|Till|Shelf|Stock|Scales)\..*", "shop.Till.ring", is_whole=True) is True
    assert foreign_match("shop", "shop.Till", is_whole=True) is False
    assert foreign_match("^/API", "/api/tea", flags=re.IGNORECASE) is True


@pytest.mark.parametrize("pattern", ["(a+)+b", "(?x)(a+) +b", "a?" * 40 + "a" * 40, "(a|a)" * 40 + "b", ".*" * 9 + "b"])
def test_a_pattern_that_could_take_long_is_not_run(pattern):
    assert foreign_match(pattern, "a" * 40) is None


@pytest.mark.parametrize("pattern", ["(", r"\p{L}", "[[:alpha:]]", "a{99999999999999999999}", "(" * 500 + ")" * 500])
def test_a_pattern_that_python_cannot_read_tells_nothing(pattern):
    assert foreign_match(pattern, "a") is None
