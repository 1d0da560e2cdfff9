"""A project with many pages of older versions has them checked only on request."""

import json

import pytest

from truedoc.discovery import checked
from truedoc.discovery.checked import MANY_OLDER_PAGES, older_pages
from truedoc.engine.files import default_files
from truedoc.engine.live import LiveProject
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.markup.markdown import reader

from support.projects import check_json, commit_all, open_project, truedoc, write_files

OLD = "site/versioned_docs/version-1.0"
NOTE = "Left out: 4 pages of older versions (name their folder, or pass --min-confidence possible)."
SITE = {
    "site/docusaurus.config.js": "module.exports = {baseUrl: '/', presets: [['classic', {docs: {}}]]};\n",
    "site/versions.json": '["1.0"]',
    "site/versioned_sidebars/version-1.0-sidebars.json": '{"docs": ["checkout", "cart"]}',
    "site/docs/cart.md": "# Cart\n\nFill it.\n",
    f"{OLD}/cart.md": "# Cart\n\nSee [prices](./gone.md).\n",
    f"{OLD}/till.md": "---\nid: checkout\nslug: /pay\n---\n\n# Till\n\n## Cards\n\nPay.\n",
    f"{OLD}/hours.md": "# Hours\n\nimport Clock from '@site/src/Clock';\n\nAll day.\n",
    f"{OLD}/staff.md": "# Staff\n\nTwo.\n",
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(checked, "MANY_OLDER_PAGES", 4)
    return write_files(tmp_path, SITE)


def places(report):
    return [(each["path"], each["rule"], each["confidence"]) for each in report["findings"]]


@pytest.mark.parametrize(("pages", "left_out"), [(MANY_OLDER_PAGES - 1, 0), (MANY_OLDER_PAGES, MANY_OLDER_PAGES)])
@pytest.mark.parametrize("folder", ["versioned_docs/version-1", "docs/v1"])
def test_only_many_are_left_out(tmp_path, folder, pages, left_out):
    files = {f"{folder}/p{number}.md": "# Page\n" for number in range(pages)}
    files |= {f"docs/p{number}.md": "# Page\n" for number in range(3)}
    assert len(older_pages(open_project(tmp_path, files))) == left_out


def test_the_summary_accounts_for_them_cold_and_warm(site):
    for _ in range(2):
        summary = check_json(site)["summary"]
        assert (summary["files"], summary["older_pages"], "possible" in summary) == (1, 4, False)
    assert NOTE in truedoc(site, "check").out
    assert NOTE in truedoc(site, "coverage").out
    coverage = json.loads(truedoc(site, "coverage", "--output-format", "json").out)
    assert ([page["path"] for page in coverage["pages"]], coverage["summary"]["older_pages"]) == (
        ["site/docs/cart.md"],
        4,
    )


@pytest.mark.parametrize("flags", [("--min-confidence", "possible"), ("--select", "broken-link")])
def test_asking_for_possible_findings_checks_them(site, flags):
    report = check_json(site, *flags)
    assert places(report) == [(f"{OLD}/cart.md", "broken-link", "possible")]
    assert "older_pages" not in report["summary"]


@pytest.mark.parametrize(
    ("path", "files", "left_out"),
    [(f"{OLD}/cart.md", 1, 0), (OLD, 4, 0), ("site/versioned_docs", 4, 0), ("site", 1, 4), ("site/docs", 1, 0)],
)
def test_a_path_checks_those_that_it_names(site, path, files, left_out):
    summary = check_json(site, path)["summary"]
    assert (summary["files"], summary.get("older_pages", 0)) == (files, left_out)


def test_a_page_that_is_marked_current_is_checked(site):
    write_files(site, {f"{OLD}/more.md": "# More\n", "truedoc.toml": f'history = ["!{OLD}/cart.md"]\n'})
    report = check_json(site)
    assert ([each["path"] for each in report["findings"]], report["summary"]["older_pages"]) == ([f"{OLD}/cart.md"], 4)


def test_a_term_that_is_banned_in_them_is_found(site):
    write_files(site, {"truedoc.toml": '[[banned]]\nterm = "Two"\nreason = "no"\npaths = ["staff.md"]\n'})
    assert places(check_json(site)) == [(f"{OLD}/staff.md", "banned-term", "proved")]


def test_only_a_page_whose_anchor_is_linked_gets_parsed(site, monkeypatch):
    links = "[a](/docs/pay#cards) [b](/docs/hours) [c](/docs/pay#cash) [d](/docs/till)"
    write_files(site, {"site/docs/cart.md": f"# Cart\n\n{links}\n"})
    parsed, read_file = set(), reader.read_file

    def spy(project, page, text):
        parsed.add(page.path)
        return read_file(project, page, text)

    monkeypatch.setattr(reader, "read_file", spy)
    report = check_json(site, "--no-cache", "--min-confidence", "possible", "site/docs")
    assert [each["rule"] for each in report["findings"]] == ["broken-anchor", "broken-link"]
    parsed.clear()
    check_json(site, "--no-cache")
    assert parsed == {"site/docs/cart.md", f"{OLD}/till.md"}


def test_their_sidebars_are_still_checked(site):
    sidebars = "site/versioned_sidebars/version-1.0-sidebars.json"
    write_files(site, {sidebars: '{"docs": ["till", "cart"]}'})
    report = check_json(site, "--min-confidence", "possible", "site/versioned_sidebars", "site/docs")
    assert [(each["path"], each["subject"]) for each in report["findings"]] == [(sidebars, "till")]


def test_their_claims_are_no_peers(site):
    """Five failing links on three pages are a habit, however many hold in older versions."""
    failing = {
        f"site/docs/p{n}.md": f"# Page\n\n[a](/docs/next/lost{n}) [b](/docs/next/mislaid{n})\n" for n in range(3)
    }
    plugin = SITE["site/docusaurus.config.js"].replace("presets", "plugins: ['unheard-of'], presets")
    holding = "# Staff\n\n" + "[a](/docs/next/cart)\n" * 40
    write_files(site, failing | {"site/docusaurus.config.js": plugin, f"{OLD}/staff.md": holding})

    def reasons(*paths):
        findings = check_json(site, "--min-confidence", "possible", *paths)["findings"]
        return [(each["confidence"], each["why"]) for each in findings if each["path"] == "site/docs/p0.md"]

    assert reasons() == reasons("site/docs/p0.md")
    assert [level for level, _ in reasons()] == ["possible", "possible"]
    assert all("6 of 6" in why for _, why in reasons())
    assert check_json(site)["summary"]["possible"] == 6


@pytest.mark.parametrize("flags", [(), ("--prune",)])
def test_baseline_entries_stay_until_the_page_is_gone(site, flags):
    write_files(site, {f"{OLD}/more.md": "# More\n"})
    truedoc(site, "baseline", "--min-confidence", "possible")
    assert "holds 1 finding: 0 added, 0 dropped" in truedoc(site, "baseline", *flags).out
    (site / OLD / "cart.md").unlink()
    assert "1 dropped" in truedoc(site, "baseline", *flags).out


def test_suppressions_and_allowances_are_not_called_unused(site):
    entries = (
        f'[[allow]]\nrule = "broken-link"\nsubject = "{each}"\nreason = "old"\n' for each in ("./gone.md", "zebra")
    )
    comment = "# Staff\n\n<!-- truedoc: ignore[broken-link] -->\n[a](./lost.md)\n"
    write_files(site, {"truedoc.toml": "".join(entries), f"{OLD}/staff.md": comment})
    ran = truedoc(site, "check")
    assert (ran.code, "allow[0]" in ran.err, "allow[1]" in ran.err) == (0, False, True)


def test_since_reports_the_current_pages_and_counts_the_rest(site):
    commit_all(site)
    broken = "# Page\n\n[a](./lost.md)\n"
    write_files(site, {"site/docs/cart.md": broken, f"{OLD}/staff.md": broken})
    report = check_json(site, "--since", "HEAD")
    assert ([each["path"] for each in report["findings"]], report["summary"]["older_pages"]) == (
        ["site/docs/cart.md"],
        4,
    )
    asked = check_json(site, "--since", "HEAD", "--min-confidence", "possible")
    assert [each["path"] for each in asked["findings"]] == ["site/docs/cart.md", f"{OLD}/staff.md"]


def test_a_page_that_is_open_in_the_editor_is_checked(site):
    live = LiveProject(make_plan(Options(cwd=str(site))))
    page = f"{OLD}/cart.md"
    assert page in default_files(live.project)
    assert [each.rule for each in live.check((page,)).withheld] == ["broken-link"]
