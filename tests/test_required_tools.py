import pytest

from support.tools import require


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
def test_a_missing_tool_fails_in_ci_and_skips_elsewhere(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    assert require("bin/tool", "tool") == "bin/tool"
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="tool is missing") as raised:
        require(None, "tool")
    assert raised.type is outcome
