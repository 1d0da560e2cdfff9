"""Docusaurus builds pages from several folders."""

import pytest

from support.projects import check_json, write_files


@pytest.mark.parametrize("folder", ["docs", "blog", "versioned_docs/version-1"])
def test_a_definition_is_checked_only_where_a_reader_meets_it(tmp_path, folder):
    page = "# Shop\n\n[The till][till].\n\n[till]: ./till.md\n[basket]: ./basket.md\n"
    files = {
        "docusaurus.config.js": "module.exports = {}",
        "truedoc.toml": "history = ['!*.md']",
        "docs/intro.md": "# Intro\n",
        f"{folder}/shop.md": page,
    }
    report = check_json(write_files(tmp_path, files), "--select", "broken-link")
    assert [each["line"] for each in report["findings"]] == [5]
