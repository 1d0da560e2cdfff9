import pytest

from truedoc.text.plurals import counted


@pytest.mark.parametrize(("number", "phrase"), [(0, "0 files"), (1, "1 file"), (2, "2 files"), (1200, "1,200 files")])
def test_the_noun_agrees_with_its_number(number: int, phrase: str) -> None:
    assert counted(number, "file") == phrase
