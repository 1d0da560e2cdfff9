"""How coverage and the unchecked claims are shown."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import browser_tab
from support.covered import SHOP, coverage_of, fenced
from support.projects import check_json, truedoc, write_files

FILES = SHOP | {
    "README.md": "[Train](train.md) with `shop.unit_price`.\n",
    "train.md": "[a](README.md)\n\n" * 9 + fenced("bash", "trainer fit --lr 3") + fenced("python", "import tills"),
    "tills.md": fenced("python", "import tills\nfirst.total\nsecond.total"),
    "links.md": "[a](README.md)\n",
    "plain.md": "# One\n\ntext\n\n# Two\n\n" + fenced("json", "{}"),
}
TEXT = """\
      Code       Links  Page
  0/3   0%           -  tills.md
         2  the page doesn't say what `…` is
         1  `tills` is not one of the project's packages
            cure: pass an environment that has `tills` with `--python`
  0/3   0%    9/9 100%  train.md
         2  `trainer` is no program that the project declares
            cure: record its `--help` with `truedoc snapshot trainer`
         1  `tills` is not one of the project's packages
            cure: pass an environment that has `tills` with `--python`
  1/1 100%    1/1 100%  README.md
         -    1/1 100%  links.md
         -           -  plain.md

The largest reasons, in all pages:
  2  `tills` is not one of the project's packages
     cure: pass an environment that has `tills` with `--python`
  2  `trainer` is no program that the project declares
     cure: record its `--help` with `truedoc snapshot trainer`
  2  the page doesn't say what `…` is

Checked 1 of 7 claims about the code (14%): 1 verified, 0 wrong.
Checked 11 of 11 links (100%): 11 verified, 0 wrong.
-v gives every reason, and --show-unknown every place.
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("shop"), FILES)


def test_the_text_leads_with_the_least_checked_page(shop):
    assert truedoc(shop, "coverage").out == TEXT


def test_the_json_adds_up(shop):
    document = coverage_of(shop, "--show-unknown")
    summary = document["summary"]
    assert document["version"] == 1
    for field in ("claims", "checked", "verified", "wrong", "unchecked"):
        assert summary[field] == sum(page[field] for page in document["pages"])
        assert summary[field] == summary["code"][field] + summary["links"][field]
    for index, reason in enumerate(summary["reasons"]):
        assert reason["claims"] == sum(row["reason_index"] == index for row in document["unknown"])
    assert len(document["unknown"]) == summary["unchecked"]


@pytest.mark.parametrize("output_format", ["full", "concise", "markdown"])
def test_the_summary_line_has_the_same_figures(shop, output_format):
    assert "12 claims verified, 6 could not be checked" in truedoc(shop, "check", "--output-format", output_format).out


def test_show_unknown_gives_each_reason_once_and_the_json_a_row_for_each_claim(shop):
    out = truedoc(shop, "check", "--show-unknown").out
    assert out.startswith(
        "unknown[example] `tills` is not one of the project's packages (2 claims)\n"
        "  cure: pass an environment that has `tills` with `--python`\n"
        "  tills.md:2:8: `tills`\n  train.md:24:8: `tills`\n"
    )
    assert "the page doesn't say what `…` is (2 claims)\n  tills.md:3:7: `first`\n  tills.md:4:8: `second`\n" in out
    assert "the page leaves a name to the reader (2 places)" in out.partition("aren't counted")[2]
    rows = check_json(shop, "--show-unknown")["unknown"]
    assert sum("`tills` is not" in row["reason"] for row in rows) == 2


def test_paths_lead_from_the_working_directory_and_stay_text(tmp_path):
    write_files(tmp_path, SHOP | {"docs/::a\x1b.md": "`shop.unit_price`\n"})
    assert truedoc(tmp_path / "docs", "coverage", "-q").out.splitlines()[1].endswith("  ./::a\ufffd.md")


def test_only_a_page_whose_claims_about_the_code_hold_is_green(shop):
    page = LexborHTMLParser(truedoc(shop, "check", "--output-format", "html").out)
    assert {each.attributes["data-path"]: each.attributes["class"] for each in page.css("button.page")} == {
        "README.md": "page verified",
        "train.md": "page unknown share0",
        "tills.md": "page unknown share0",
        "links.md": "page linked",
        "plain.md": "page silent",
    }
    assert page.css_first(".figures .verified b").text() == "12"
    assert "--python" in page.css_first("#unknown .cure").text()


def test_a_square_picks_its_reasons_in_the_browser(shop, tmp_path):
    truedoc(shop, "check", "--output-format", "html", "--show-unknown", "-o", tmp_path / "report.html")
    shown = "[...document.querySelectorAll('#unknown details')].filter(each => each.offsetParent).length"
    with browser_tab(tmp_path / "profile") as tab:
        tab.open(tmp_path / "report.html")
        assert tab.value(shown) == 4
        tab.value("document.querySelector('[data-path=\"train.md\"]').click()")
        assert tab.value(shown) == 2


def test_concise_keeps_a_row_for_each_unchecked_claim_and_puts_like_ones_together(shop):
    arguments = ("check", "--show-unknown", "--output-format", "concise")
    assert truedoc(shop, *arguments).out.startswith(
        "tills.md:2:8: unknown[example] `tills` is not one of the project's packages\n"
        "train.md:24:8: unknown[example] `tills` is not one of the project's packages\n"
        "  cure: pass an environment that has `tills` with `--python`\n"
    )
    assert all(": unknown[" in line for line in truedoc(shop, *arguments, "-q").out.splitlines())


def test_the_reasons_of_a_single_page_are_not_repeated(shop):
    assert truedoc(shop, "coverage", "train.md").out.count("truedoc snapshot trainer") == 1


def test_entering_a_folder_of_the_readers_is_no_claim(tmp_path):
    lines = "cd shop\ncd /tmp\ngit clone https://example.org/tills.git\ncd tills"
    summary = coverage_of(write_files(tmp_path, SHOP | {"README.md": fenced("bash", lines)}))["summary"]
    assert (summary["verified"], summary["unchecked"]) == (1, 0)


def test_markdown_gives_each_reason_once_on_request(shop):
    arguments = ("check", "--output-format", "markdown")
    assert "Could not be checked" not in truedoc(shop, *arguments).out
    assert (
        "### Could not be checked\n\n- `tills` is not one of the project's packages\n"
        "  - cure: pass an environment that has `tills` with `--python`\n"
        "  - in 2 places:\n    - `tills.md:2`: `tills`\n    - `train.md:24`: `tills`\n"
    ) in truedoc(shop, *arguments, "--show-unknown").out
