"""A stray backtick is blamed on the cause that the text shows."""

import pytest

from support.projects import truedoc


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("See :ref:` the prices <prices>` first.", "a blank follows this opening backtick"),
        ("Values are `underlined. Some (such as ``--tea``) are not.", "this backtick is never closed"),
        ("Call `pay`` first.", "opens with one backtick and closes with two"),
        ("Call pay`` first.", "closes markup that nothing opens"),
        ("See ``the till <https://example.org>`_ first.", "opens with two backticks and closes with one"),
        ("Refs (`the till <https://example.org>`_`)", "a stray backtick follows this link"),
    ],
)
def test_the_cause_that_is_named(text, message, tmp_path):
    (tmp_path / "README.rst").write_text(f"Shop\n====\n\n{text}\n")
    assert message in truedoc(tmp_path, "check", "--no-cache", "--select", "malformed-markup").out
