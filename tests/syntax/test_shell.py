"""The shell reader's words and positions."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truedoc.syntax.shell.lexer import first_command, split_commands
from truedoc.text import Fragment, Source


def read(text):
    return split_commands(Fragment.of(Source("page.md", text)))


def values(text):
    return [[word.value for word in command.words] for command in read(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 'b c' d\\ e | f && g; h &", [["a", "b c", "d e"], ["f"], ["g"], ["h"]]),
        ("if a; then b; fi\nfor x in y; do c; done", [["a"], ["b"], ["c"]]),
        ('a "$(b c)" <first name> 2>&1 <in', [["a", "$(b c)", "<first name>"], ["b", "c"]]),
        ("a \\ \n  --b \\\n  # why\n  --c", [["a", "--b", "--c"]]),
        ("a <<EOF | b\nc\nEOF\nd", [["a"], ["b"], ["d"]]),
    ],
)
def test_commands(text, expected):
    assert values(text) == expected


def test_the_first_command_ends_with_its_logical_line():
    command = first_command(Fragment.of(Source("page.md", "a \\\n b $(c) && d\nit's prose")))
    assert [word.value for word in command.words] == ["a", "b", "$(c)"]


def test_what_a_word_holds():
    (command,) = read("A=1 a plain $B <c> [--d E] f...  # note")
    assert [word.value for word in command.assignments] == ["A=1"]
    assert [word.value for word in command.words if word.is_optional] == ["--d", "E"]
    assert [word.value for word in command.words if not word.is_literal] == ["$B", "<c>", "f..."]
    assert command.comment.text == "# note"


def test_content_keeps_its_place_through_escapes():
    content = read('é "x\\"y"\'z\'')[0].words[1].content
    assert content.text == 'x"yz'
    assert [content.location(index, index + 1).column for index in range(4)] == [4, 6, 7, 10]


@given(st.lists(st.text(st.sampled_from("ab é\"'\\$#|&;<>(){}[]*-"), max_size=8), max_size=5))
def test_quoted_words_come_back(words):
    assert values(shlex.join(["shop", *words])) == [["shop", *words]]
