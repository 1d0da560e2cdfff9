"""Which lines of a session were typed."""

import pytest

from truedoc.snippets.shell import parse_shell
from truedoc.text import Fragment, Source


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(venv) $ a \\\n> --b\noutput\nme@box:~$ c", [["a", "--b"], ["c"]]),
        ("> a\noutput", [["a"]]),
    ],
)
def test_prompts_and_output_are_left_out(text, expected):
    script = parse_shell(Fragment.of(Source("page.md", text)))
    assert [[word.value for word in command.words] for command in script.commands] == expected
