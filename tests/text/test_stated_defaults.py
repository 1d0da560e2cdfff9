import pytest

from truedoc.syntax.python.literals import COMPUTED, is_same_value, literal, written_value
from truedoc.text import Fragment, Source
from truedoc.text.stated_defaults import default_in_description


def default_of(prose, type=""):
    prose, type = (Fragment.of(Source("README.md", each)) for each in (prose, type))
    found = default_in_description("count", [prose], [type])
    return None if found is None else found.text


@pytest.mark.parametrize(
    "prose",
    [
        "How many. Defaults to 5.",
        "How many. **Default:** `5`",
        "How many. **Default: 5**",
        "How many. Default: :const:`5`.",
        "How many (default 5, at least).",
        "How many, `5` by default.",
        "How many for a cart, defaults to 5",
        "How many, or None for the shop's default. Defaults to 5 (a handful).",
        "How many.\nType: int\ndefault: 5",
        "The default for `count` is 5.",
        "Defaults to 5, in which case a box is full.",
    ],
)
def test_a_default_is_stated_outright(prose):
    assert default_of(prose) == "5"


@pytest.mark.parametrize(
    "prose",
    [
        "Defaults to 5 on Linux.",
        "Defaults to 5 MB.",
        "Defaults to 5:5.",
        "Defaults to 5, 6.",
        "default=5**2",
        "If the cart is empty,\n    defaults to 5.",
        "For gifts, defaults to 5.",
        "Defaults to 5. Gifts default to 1.",
        "Limited by `stock`, which defaults to 5.",
        "Limited by the stock, which defaults to 5.",
        "The default for `stock` is 5.",
        "Overrides the default `count`.",
        "The limits:\n  - low. Defaults to 5.",
    ],
)
def test_a_default_is_qualified_or_is_something_elses(prose):
    assert default_of(prose) is None


def test_prose_may_explain_the_default_in_the_type_but_not_contradict_it():
    assert default_of("If `None`, defaults to 5.", "`int`, defaults to `None`") == "None"
    assert default_of("Defaults to 5.", "`int`, defaults to `None`") is None


@pytest.mark.parametrize(
    ("code", "expected"),
    [("10 * 1024", "10240"), ('r"\\d"', "'\\\\d'"), ('"\\d"', "'\\\\d'"), ("(1,)", "(1,)"), ('b"a"', "b'a'")]
    + [(code, COMPUTED) for code in ("", "LIMIT", "{1}", "[...]", "1 + x", "1 * * 2", "-'a'")],
)
def test_constants_have_one_form(code, expected):
    assert literal(code) == expected


@pytest.mark.parametrize(
    ("stated", "actual", "is_same"),
    [
        ('"8"', 8, True),
        ("1,000", 1000, True),
        ("Fast-Path", "fast_path", True),
        ("-", "_", False),
        ("8", 9, False),
        ('"a"', b"a", False),
    ],
)
def test_a_value_may_be_spelled_in_several_ways(stated, actual, is_same):
    assert is_same_value(written_value(stated), actual) == is_same
