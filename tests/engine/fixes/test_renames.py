"""A fix follows a rename only to a file that still has what the page looks for in it."""

import pytest

from support.fixing import fix_all
from support.projects import commit_all, write_files

FILLER = "".join(f"PRICE_{number} = {number}\n" for number in range(40))
PROSE = "".join(f"Line {number} of the guide.\n" for number in range(40))
CHECKS = "".join(f"def test_{number}():\n    assert {number}\n" for number in range(20))
TILL, BASKET = "class Till:\n    pass\n", "class Basket:\n    pass\n"
OLD = {
    "shop/till.py": TILL + BASKET + FILLER,
    "shop/rates.py": FILLER.replace("PRICE", "RATE"),
    "shop/tax.py": FILLER.replace("PRICE", "TAX"),
    "notes/guide.md": f"# Guide\n\n## Paying\n\n{PROSE}\n## Leaving\n\nGo.\n",
    "tests/test_till.py": "class TestTill:\n    pass\n" + CHECKS,
    "notes/fax.md": "# Fax\n\nSend orders by fax.\n",
    "shop/plugins/__init__.py": "# Copyright the shop's authors.\n",
    "ci/nightly.yml": "on: push\njobs: {}\n",
}
NEW = {
    "shop/core/till.py": BASKET + FILLER,
    "shop/core/rates.py": OLD["shop/rates.py"],
    "shop/duties.py": OLD["shop/tax.py"].replace("TAX_1", "DUTY_1"),
    "notes/manual.md": f"# Guide\n\n## Paying\n\n{PROSE}",
    "tests/core/test_till.py": CHECKS,
    "notes/archive/fax.md": OLD["notes/fax.md"],
    "tests/core/__init__.py": OLD["shop/plugins/__init__.py"],
    "ci/nightly.yml.disabled": OLD["ci/nightly.yml"],
}
INCLUDE = ".. literalinclude:: ../shop/{}\n   :{}\n"
COMMAND = "```sh\npytest tests/test_till.py::{}\n```\n"
# A page, and what the safe fixes make of it.
SAFE = [
    ("[Pay](notes/guide.md#paying)", "[Pay](notes/manual.md#paying)"),
    ("[guide.md](notes/guide.md)", "[manual.md](notes/manual.md)"),
    ("[`shop/rates.py`](shop/rates.py#L3)", "[`shop/core/rates.py`](shop/core/rates.py#L3)"),
    ("`Basket` is in `shop/till.py`.", "`Basket` is in `shop/core/till.py`."),
    ("Use `Till`. Prices are in `shop/till.py`.", "Use `Till`. Prices are in `shop/core/till.py`."),
    (INCLUDE.format("till.py", "pyobject: Basket"), INCLUDE.format("core/till.py", "pyobject: Basket")),
    (INCLUDE.format("rates.py", "lines: 1-2"), INCLUDE.format("core/rates.py", "lines: 1-2")),
]
UNSAFE = [
    "[Prices](shop/till.py#L5)",
    "Taxes are in `shop/tax.py`.",
    "`Receipt` is in `shop/till.py`.",
    COMMAND.format("test_3"),
    "[Nightly](ci/nightly.yml)",
    "[Order](notes/fax.md)",
    "[Plugins](shop/plugins/__init__.py)",
    INCLUDE.format("till.py", "lines: 1-2"),
]
# A page, and what the file lacks.
UNFIXED = [
    ("[Leave](notes/guide.md#leaving)", "`#leaving`"),
    ("[`Till`](shop/till.py)", "`Till`"),
    ("`Till` is in `shop/till.py`.", "`Till`"),
    ("The Till class is\nin `shop/till.py`.", "`Till`"),
    ("See `shop/till.py::Till`.", "`Till`"),
    (INCLUDE.format("till.py", "pyobject: Till"), "`Till`"),
    (INCLUDE.format("till.py", "start-after: class Till"), "`class Till`"),
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("moved")
    texts = [*(text for text, _ in (*SAFE, *UNFIXED)), *UNSAFE, COMMAND.format("TestTill")]
    paths = {text: f"docs/p{n}.rst" if text.startswith("..") else f"P{n}.md" for n, text in enumerate(texts)}
    pages = {path: text for text, path in paths.items()}
    commit_all(write_files(root, OLD | pages | {"docs/conf.py": "", "shop/__init__.py": ""}))
    for path in OLD:
        (root / path).unlink()
    commit_all(write_files(root, NEW))
    fixed = fix_all(root, pages, "--select", "link,cli")
    return {text: fixed[path] for text, path in paths.items()}


@pytest.mark.parametrize(("text", "fixed"), SAFE)
def test_a_plain_move_is_followed_safely(text, fixed, results):
    assert results[text].safely == fixed


@pytest.mark.parametrize("text", UNSAFE)
def test_a_doubtful_successor_is_only_a_guess(text, results):
    assert results[text].safely == text
    assert results[text].fully != text


@pytest.mark.parametrize(("text", "lacking"), UNFIXED)
def test_a_successor_that_lacks_the_part_is_not_offered(text, lacking, results):
    [finding] = results[text].findings
    assert f"lacks {lacking}" in f"{finding['message']} {finding['help']}"
    assert results[text].fully == text


def test_a_command_does_not_follow_a_file_that_lacks_its_test(results):
    result = results[COMMAND.format("TestTill")]
    assert result.findings
    assert result.fully == result.before
