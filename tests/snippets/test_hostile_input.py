"""No block, however large or garbled, stops the run."""

import random

import pytest

from support.projects import check_json, write_files
from support.texts import ALIAS_BOMB

LANGUAGES = ("json", "yaml", "toml", "python", "bash", "console", "diff", "")
SCRAPS = [
    *"{}[]()<>\"'`\\$#|&;:,=-+!%@*?.\t\n\n\n  é😀\x0c\u2028",
    *("...", "a", "1", '"a"', "<a>", "{{ a }}", "$(", "<<A", "A", ">>> ", "$ ", "def f", "if a:", "f'", '"""', "--a"),
    *("python -c ", "cat > a.json ", "\\\n", "- ", "a: ", "a = ", "import a", "case", "    "),
]


def findings(tmp_path, blocks):
    page = "".join(f"````````{language}\n{code}\n````````\n\n" for language, code in blocks)
    return check_json(write_files(tmp_path, {"README.md": page}), "--select", "snippet,heredoc-wrapper")["findings"]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("yaml", ALIAS_BOMB),
        ("json", "[" * 100_000),
        ("yaml", "a: " + "[" * 100_000),
        ("toml", "a = " + "[" * 100_000),
        ("toml", "a." * 50_000 + "a = 1"),
        ("python", "a = " + "[" * 100_000),
        ("python", "a = " + "1 + " * 50_000 + "1"),
        ("bash", "a | " * 20_000 + "a"),
    ],
    ids=lambda value: value[:8],
)
def test_past_a_limit_nothing_is_claimed(tmp_path, language, code):
    assert findings(tmp_path, [(language, code)]) == []


def test_nested_substitutions_end(tmp_path):
    assert {each["rule"] for each in findings(tmp_path, [("bash", "echo " + '"$(' * 5_000)])} <= {"broken-shell"}


def test_garbled_blocks_give_findings_inside_the_page(tmp_path):
    dice = random.Random(0)
    codes = ["".join(dice.choices(SCRAPS, k=dice.randint(1, 14))) for _ in range(300)]
    found = findings(tmp_path, [(language, code) for code in codes for language in LANGUAGES])
    lines = (tmp_path / "README.md").read_text().split("\n")
    assert found
    assert [each for each in found if lines[each["line"] - 1].startswith("````````")] == []
