"""What users see of confidence: the flag, the setting, the JSON, suppressions and the baseline."""

import pytest

import truedoc as api

from support.projects import check_json, commit_all, truedoc, write_files

OLD_WAY = "Before 1.0, you wrote:\n\n```python\nfrom shop import Basket\n```\n"
PROVED = "## Today\n\n```python\nfrom shop import Basket\n```\n"
LIKELY = "\nAsk `shop.price_lsit` first.\n"


@pytest.fixture
def shop(tmp_path):
    code = "def price_list(): ...\n"
    return write_files(tmp_path, {"shop/__init__.py": code, "README.md": f"{OLD_WAY}\n{PROVED}{LIKELY}"})


def levels(root, *arguments):
    return [each["confidence"] for each in check_json(root, *arguments)["findings"]]


@pytest.mark.parametrize(
    ("settings", "arguments", "expected"),
    [
        ("", [], ["proved", "likely"]),
        ("", ["--min-confidence", "proved"], ["proved"]),
        ("", ["--min-confidence", "possible"], ["possible", "proved", "likely"]),
        ('min-confidence = "proved"', [], ["proved"]),
        ('min-confidence = "proved"', ["--min-confidence", "likely"], ["proved", "likely"]),
        ("", ["--select", "example"], ["proved"]),
        ("", ["--select", "unknown-import"], ["possible", "proved"]),
        ("", ["--select", "unknown-import", "--min-confidence", "likely"], ["proved"]),
        ('extend-select = ["unknown-import"]', [], ["possible", "proved", "likely"]),
        ('extend-select = ["unknown-import"]', ["--select", "example"], ["proved"]),
    ],
)
def test_lowest_confidence(shop, settings, arguments, expected):
    write_files(shop, {"truedoc.toml": settings})
    levels(shop)  # a stored report must not answer another request
    assert levels(shop, *arguments) == expected


def test_only_what_is_proved_is_an_error(shop):
    findings = check_json(shop, "--min-confidence", "possible")["findings"]
    assert [each["severity"] for each in findings] == ["warning", "error", "warning"]


def test_the_summary_counts_what_is_possible(shop):
    assert check_json(shop)["summary"]["possible"] == 1
    assert "1 possible finding (see --min-confidence possible)" in truedoc(shop, "check").out
    strict = truedoc(shop, "check", "--min-confidence", "proved").out
    assert "1 likely finding and 1 possible finding" in strict


def test_a_possible_finding_does_not_fail_the_run(shop):
    write_files(shop, {"README.md": OLD_WAY})
    assert truedoc(shop, "check").code == 0
    assert truedoc(shop, "check", "--min-confidence", "possible").code == 1


@pytest.mark.parametrize("output_format", ["full", "concise"])
def test_verbose_says_why(shop, output_format):
    why = check_json(shop)["findings"][1]["why"]
    assert "`price_list`" in why
    assert f"likely: {why}" in truedoc(shop, "check", "-v", "--output-format", output_format).out
    assert why not in truedoc(shop, "check", "--output-format", output_format).out


def test_python_api(shop):
    report = api.check(shop, min_confidence="proved")
    assert [each.confidence for each in report.findings] == ["proved"]
    assert [each.confidence for each in report.withheld] == ["possible", "likely"]
    with pytest.raises(api.UsageError, match="unknown confidence `probable`"):
        api.check(shop, min_confidence="probable")


def test_a_possible_finding_shifts_no_fingerprint(shop):
    with_it = check_json(shop)["findings"][0]["fingerprint"]
    listed = check_json(shop, "--min-confidence", "possible")["findings"][1]["fingerprint"]
    write_files(shop, {"README.md": PROVED})
    assert with_it == listed == check_json(shop)["findings"][0]["fingerprint"]


def test_a_possible_finding_uses_up_a_suppression(shop):
    write_files(shop, {"README.md": f"<!-- truedoc: ignore-file[unknown-import] old -->\n\n{OLD_WAY}"})
    report = check_json(shop)
    assert (report["findings"], report["summary"].get("possible")) == ([], None)


def test_a_possible_finding_gets_no_baseline_entry_but_keeps_its_own(shop):
    baseline = shop / ".truedoc-baseline"
    truedoc(shop, "baseline")
    assert baseline.read_text().count('"rule"') == 2
    assert levels(shop) == []

    truedoc(shop, "baseline", "--min-confidence", "possible")
    whole = baseline.read_text()
    assert whole.count('"rule"') == 3
    for arguments in ([], ["--prune"]):
        truedoc(shop, "baseline", *arguments)
        assert baseline.read_text() == whole
    assert levels(shop, "--min-confidence", "possible") == []


def test_the_base_of_a_change_is_a_witness_only_for_the_lines_that_it_had(tmp_path):
    page = "Ask `shop.tariff` first.\n"
    commit_all(write_files(tmp_path, {"shop/__init__.py": "def tariff(): ...\n", "README.md": page}))
    write_files(tmp_path, {"shop/__init__.py": "def rates(): ...\n", "README.md": f"{page}\nOr `shop.ledger`.\n"})
    old, new = check_json(tmp_path, "--since", "HEAD", "--select", "unresolved-reference")["findings"]
    assert old["confidence"] == "likely"
    assert "held before this change" in old["why"]
    assert "held before this change" not in new["why"]
