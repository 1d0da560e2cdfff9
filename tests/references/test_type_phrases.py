"""Types as docs write them, read as annotations."""

import ast

import pytest

from truedoc.context.lexicon.types import REMARKS_ON_A_TYPE, TYPE_NOUNS
from truedoc.references.types.phrases import UNREAD, as_annotation


def read(phrase):
    return ast.unparse(as_annotation(phrase)).replace(",]", "]")


@pytest.mark.parametrize(
    ("phrase", "annotation"),
    [
        ("`int`, *optional*, defaults to 3", "int"),
        (":class:`~shop.Cart` or None", "shop.Cart | None"),
        (":class:`a cart <shop.Cart>`", "shop.Cart"),
        ("[`~shop.Cart`]", "shop.Cart"),
        ("[Cart][shop.Cart]", "Cart"),
        ("list of int or str", "list[int | str] | str"),
        ("dict(str, int)", "dict[str, int]"),
        ("Optional[int]", "Optional[int]"),
        ("tuple[int, ...]", "tuple[int, ...]"),
        ("{'gift', 'plain'}", "Literal['gift', 'plain']"),
        ("int or a few words", "int | ..."),
        ("(int, int)", "..."),
        ("list of " * 100 + "int", "..."),
    ],
)
def test_a_phrase_is_read_as_far_as_it_is_a_type(phrase, annotation):
    assert read(phrase) == annotation


def test_commas_in_a_result_may_make_a_tuple():
    assert as_annotation("int, str", commas_part_choices=False) is UNREAD
    assert ast.unparse(as_annotation("(int, str)", commas_part_choices=False)) == "tuple[int, str]"


def test_each_word_of_the_lexicon_is_read():
    assert {noun: read(noun.title()) for noun in TYPE_NOUNS} == TYPE_NOUNS
    assert {read(f"int, {remark}") for remark in REMARKS_ON_A_TYPE} == {"int"}
