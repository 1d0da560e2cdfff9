"""What counts as a claim, and that each counts once."""

import pytest

from truedoc.engine.ledger import same_claims
from truedoc.text import Location

from support.covered import SHOP, counts, coverage_of, fenced, page_of
from support.projects import check_json, truedoc, write_files

STRUCTURE = (
    "# Shop\n\nIt is on GitHub.\n\n## 1. One\n\n1. a\n2. b\n\n## 2. Two\n\n"
    + fenced("json", '{"a": 1}')
    + fenced("python", "import os\nitems = [1]\nitems.append(os.getpid())\ndef f(x): pass\nf(items)")
    + fenced("bash", "git clone --depth 1 https://example.org/x\npip install --upgrade pip")
)
WRONG_CALL = fenced("python", "from shop import unit_price\nunit_price('tea', amount=2)")


def readme(root, text, *arguments, files=None):
    return page_of(write_files(root, SHOP | {"README.md": text} | (files or {})), *arguments)


def test_structure_is_no_claim_but_the_json_of_a_check_still_counts_it(tmp_path):
    page = readme(tmp_path, STRUCTURE, files={"shop/host.py": "NAME = 'GitHub'\n"})
    assert counts(page) == (0, 0, 0)
    assert page["percent"] is None
    assert "0 claims verified, 0 could not be checked." in truedoc(tmp_path, "check").out
    assert {"structure", "snippet"} <= check_json(tmp_path)["summary"]["verified"].keys()


def test_a_name_that_several_rules_look_at_is_one_claim(tmp_path):
    assert counts(readme(tmp_path, "Call `shop.unit_price('tea')`.\n")) == (1, 0, 0)
    assert sum(check_json(tmp_path)["summary"]["verified"].values()) > 1


def test_each_word_of_a_known_command_is_a_claim(tmp_path):
    assert counts(readme(tmp_path, fenced("bash", "shop --mode fast"))) == (3, 0, 0)


@pytest.mark.parametrize("hiding", ["", "suppression", "baseline"])
def test_a_wrong_claim_was_checked_whatever_hides_it(tmp_path, hiding):
    comment = "<!-- truedoc: ignore[bad-call] on purpose -->\n" if hiding == "suppression" else ""
    write_files(tmp_path, SHOP | {"README.md": comment + WRONG_CALL})
    if hiding == "baseline":
        truedoc(tmp_path, "baseline")
    page = page_of(tmp_path)
    assert counts(page) == (2, 1, 0)
    assert page["percent"] == 100


def test_what_the_page_calls_wrong_is_no_claim(tmp_path):
    assert counts(readme(tmp_path, WRONG_CALL.replace("=2)", "=2)  # wrong"))) == (2, 0, 0)


@pytest.mark.parametrize(
    ("block", "unchecked"),
    [
        (fenced("bash", "bash train.sh --lr 3 model.size=7"), 2),
        (fenced("bash", "bash train.sh 8"), 1),
        (fenced("bash", "python train.py --lr 3 model.size=7"), 3),
        (fenced("bash", "torchrun --nproc_per_node 4 train.py --lr 3"), 2),
        (fenced("bash", "accelerate launch $(which trainer) --lr=3"), 2),
        (fenced("bash", "python -m trainer.fit --lr 3"), 2),
        (fenced("bash", "trainer fit --lr 3"), 2),
        (fenced("bash", "trainer fit gpt2"), 1),
        (fenced("bash", "uv run trainer configs/small.yaml"), 1),
        (fenced("bash", "./build/trainer --lr 3"), 2),
        (fenced("bash", "docker run --rm image python train.py --lr 3"), 2),
        (fenced("bash", "shop size=7"), 1),
        (fenced("bash", "--model.size=7 \\\n--lr 3"), 2),
        (fenced("", "model.size=7\n+model.depth=2"), 2),
        (fenced("powershell", "PS> python train.py --lr 3"), 1),
        (fenced("yaml", "batch_size: 3"), 1),
        (fenced("yaml", "fit:\n  run: 3"), 1),
        (fenced("rust", "let till = shop::open();"), 1),
        (fenced("python", "import shop\nshop.unit_price(a b"), 1),
        ("Pass `--dry-run` first.\n", 1),
    ],
)
def test_what_no_rule_reads_is_counted(tmp_path, block, unchecked):
    files = {"train.sh": "echo\n", "train.py": "import fit\nfit.run(batch_size=1)\n", "src/lib.rs": ""}
    page = readme(tmp_path, block, files=files)
    assert page["code"]["unchecked"] == unchecked
    assert page["percent"] < 100


@pytest.mark.parametrize(
    "block",
    [
        fenced("bash", "loaded three files\ndone in 3 s\nepoch 1 of 2\ntrainer is ready"),
        fenced("bash", "python --version\nbash -c 'ls -l'"),
        fenced("bash", "python -m pip install --user x\npython -m venv --clear .venv\ndocker run \\\n --rm image"),
        fenced("rust", "let till = open();"),
        fenced("yaml", "runs_on: linux"),
    ],
)
def test_what_says_nothing_of_the_project_is_not(tmp_path, block):
    assert counts(readme(tmp_path, block)) == (0, 0, 0)


def test_links_do_not_make_up_for_the_code(tmp_path):
    page = readme(tmp_path, "[a](pyproject.toml)\n\n" * 300 + fenced("bash", "trainer fit --lr 3"))
    assert (page["code"]["percent"], page["links"]["percent"], page["percent"]) == (0, 100, 99)


def test_a_file_that_cannot_be_read_is_unchecked(tmp_path):
    write_files(tmp_path, SHOP | {"README.md": "x\n", "a.ipynb": "{"})
    assert counts(page_of(tmp_path, path="a.ipynb")) == (0, 0, 1)


def test_text_that_two_pages_include_counts_once(tmp_path):
    including = "A\n=\n\n.. literalinclude:: ../demo.py\n"
    files = {"docs/conf.py": "", "docs/index.rst": including, "docs/b.rst": including}
    write_files(tmp_path, SHOP | files | {"demo.py": "from shop import unit_price\nunit_price('tea')\n"})
    assert counts(coverage_of(tmp_path)["summary"]["code"]) == (3, 0, 0)


def test_the_scope_flags_and_settings_narrow_it(tmp_path):
    text = "[a](pyproject.toml)\n\n" + WRONG_CALL
    write_files(tmp_path, SHOP | {"README.md": text, "docs/a.md": "`shop.unit_price`\n"})
    assert [page["path"] for page in coverage_of(tmp_path, "docs")["pages"]] == ["docs/a.md"]
    assert [page["path"] for page in coverage_of(tmp_path, "--exclude", "docs")["pages"]] == ["README.md"]
    assert counts(page_of(tmp_path, "--select", "link")) == (1, 0, 0)
    write_files(tmp_path, {"truedoc.toml": '[per-file-ignores]\n"README.md" = ["example"]\n'})
    assert counts(page_of(tmp_path)) == (1, 0, 0)


def test_warm_and_cold_agree_after_a_check_and_after_an_edit(tmp_path):
    write_files(tmp_path, SHOP | {"README.md": WRONG_CALL + fenced("bash", "trainer fit --lr 3")})
    truedoc(tmp_path, "check")
    assert coverage_of(tmp_path) == coverage_of(tmp_path) == coverage_of(tmp_path, "--no-cache")
    write_files(tmp_path, {"other.md": "`shop.unit_price`\n"})
    assert coverage_of(tmp_path) == coverage_of(tmp_path, "--no-cache")


def test_places_are_one_claim_only_where_they_overlap_on_their_first_line():
    spans = [(1, 1, 1, 1), (1, 1, 1, 9), (1, 6, 1, 9), (1, 9, 1, 12), (2, 1, 5, 1), (2, 30, 2, 31), (3, 1, 3, 2)]
    claims = same_claims((Location("a.md", *span),) for span in reversed(spans))
    assert list(map(len, claims)) == [1, 2, 1, 2, 1]
