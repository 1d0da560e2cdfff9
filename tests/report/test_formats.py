import json
import os
import re
import tomllib
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema_rs
import pyromark
import pytest
from selectolax.lexbor import LexborHTMLParser

from truedoc import Location, UnparsedModule
from truedoc.config.errors import UsageError
from truedoc.config.load import load_config
from truedoc.generators.catalogue import generator_names
from truedoc.report import FORMATS, render, sarif
from truedoc.report.config_schema import config_json_schema
from truedoc.rules.catalogue import selectable_names

from support.projects import commit_all, truedoc, write_files
from support.texts import TRAILING_COMMA
from support.tools import require


def tags(html):
    return {node.tag for node in LexborHTMLParser(html).root.traverse()} - {"html", "head", "body"}


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_steers_a_terminal_or_a_log(hostile, name):
    text = render(name, *hostile)
    text.encode()
    assert not re.search(r"[\x00-\x08\x0b-\x1f]|##\[", text)
    commands = re.findall(r"(?m)^\s*::\w+(?: .*)?::", text)
    assert len(commands) == (2 if name == "github" else 0)


@pytest.mark.parametrize("name", FORMATS)
def test_exit_codes_do_not_vary_with_the_format(tmp_path, name):
    for text, code in ((TRAILING_COMMA, 1), ("# Shop\n", 0)):
        assert truedoc(write_files(tmp_path, {"README.md": text}), "check", "--output-format", name).code == code


@pytest.mark.parametrize("name", ["github", "gitlab", "sarif", "junit", "markdown"])
def test_services_get_paths_from_the_top_of_the_repository(tmp_path, name):
    commit_all(write_files(tmp_path, {"shop/truedoc.toml": "", "shop/README.md": TRAILING_COMMA}))
    assert "shop/README.md" in truedoc(tmp_path / "shop", "check", "--output-format", name).out


def test_github(hostile):
    first, second = render("github", *hostile).splitlines()
    properties, message = first.removeprefix("::error ").split("::", 1)
    assert {key: unquote(value) for key, value in (pair.split("=", 1) for pair in properties.split(","))} == {
        "title": "truedoc (unreadable-file)",
        "file": hostile[0].findings[0].path,
        "line": "1",
        "endLine": "1",
        "col": "3",
        "endColumn": "8",
    }
    assert "50%25" in message
    assert not re.search(r"(?m)^\s*::", unquote(message))
    assert second == "::warning title=truedoc (unused-suppression),file=b.md,line=2,endLine=3::b.md:2:1: plain"


def test_gitlab(hostile):
    assert json.loads(render("gitlab", *hostile))[1] == {
        "description": "plain",
        "check_name": "unused-suppression",
        "fingerprint": "2",
        "severity": "minor",
        "location": {"path": "b.md", "lines": {"begin": 2, "end": 3}},
    }


def test_junit(hostile):
    suites = ElementTree.fromstring(render("junit", *hostile).encode())
    assert suites.attrib == {"name": "truedoc", "tests": "3", "failures": "2", "errors": "0"}
    assert suites.find("testsuite/testcase/failure").get("message").startswith("</script><img")


def test_sarif(hostile):
    (run,) = json.loads(render("sarif", *hostile))["runs"]
    result = run["results"][0]
    (place,) = [each["physicalLocation"] for each in result["locations"]]
    assert re.fullmatch(r"[\w%./-]+", place["artifactLocation"]["uri"], re.ASCII)
    assert unquote(place["artifactLocation"]["uri"]) == hostile[0].findings[0].path
    assert place["region"] == {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 8}
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert r"\[a\](https" in result["message"]["text"]
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "x"}


def test_sarif_keeps_errors_within_the_limit_and_says_so(hostile, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    report, view = hostile
    (run,) = json.loads(render("sarif", report._replace(findings=report.findings[::-1]), view))["runs"]
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "left out" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_sarif_follows_the_official_schema(hostile):
    path = require(os.environ.get("SARIF_SCHEMA"), "SARIF_SCHEMA, the path of sarif-schema-2.1.0.json,")
    # The first printing has a stray bracket in its pattern for languages, which a strict validator refuses.
    schema = json.loads(Path(path).read_bytes().replace(b"{2}]?$", b"{2}$"))
    validator = jsonschema_rs.validator_for(schema, validate_formats=True)
    report, view = hostile
    built = report.findings[1]._replace(location=Location.of_line("<site>/index.html"))
    for each in (report, report._replace(findings=()), report._replace(findings=(built,))):
        assert [error.message for error in validator.iter_errors(json.loads(render("sarif", each, view)))] == []


def test_markdown_keeps_quoted_text_as_text(hostile):
    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
    html = pyromark.html(render("markdown", *hostile), options=options)
    own = {"h2", "h3", "h4", "p", "strong", "code", "pre", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert tags(html) <= own
    item = LexborHTMLParser(html).css_first("li p").text()
    assert "[a](https://example.org) ![b](c) **d** <b> ``e`` | @team #1 &amp; {0}" in item.replace("\u2060", "")
    assert not re.search("@team|https://|#1", item)


@pytest.mark.parametrize("name", ["markdown", "html"])
@pytest.mark.parametrize(
    ("message", "shown"),
    [("write `a <b>`__ or :ref:`c`", "write `a <b>`__ or :ref:`c`"), ("`[a]``(b)` *c*", "[a](b) *c*")],
)
def test_only_backticks_that_quote_are_dropped(hostile, name, message, shown):
    report, view = hostile
    text = render(name, report._replace(findings=(report.findings[1]._replace(message=message),)), view)
    page = LexborHTMLParser(pyromark.html(text) if name == "markdown" else text)
    assert shown in page.body.text().replace("\u2060", "")


def test_markdown_fits_in_a_comment(hostile):
    report, view = hostile
    text = render("markdown", report._replace(findings=report.findings * 2500), view)
    assert len(text.encode()) < 65_536
    assert f"{5000 - text.count('- **'):,} more findings did not fit" in text


def test_no_cause_pushes_another_out_of_the_comment(hostile):
    report, view = hostile
    wordy, plain = report.findings
    many = [wordy._replace(edit=Location.of_line("shop.py", 3))] * 2000
    few = [plain._replace(edit=Location.of_line("till.py", line)) for line in range(1, 30)]
    text = render("markdown", report._replace(findings=(*many, *few)), view)
    assert len(text.encode()) <= 60_000
    assert text.count("#### The edit at") == 30
    assert f"- and {2029 - text.count('- **'):,} more places" in text
    assert "### Pages to reread" in text


def test_long_remarks_stay_within_the_comment(hostile):
    report, view = hostile
    modules = tuple(UnparsedModule(Location.of_line("&" * 4000), "no", 1) for _ in range(12))
    assert len(render("markdown", report._replace(unparsed=modules), view).encode()) <= 60_000


def test_html_keeps_quoted_text_as_text_and_needs_no_other_file(hostile):
    page = LexborHTMLParser(render("html", *hostile))
    assert (len(page.css("script")), page.css("img, [src], [href], [onerror]")) == (1, [])
    assert page.css_first("article").attributes["data-path"] == hostile[0].findings[0].path
    assert page.css_first("article mark").text() == "scrip"


@pytest.mark.parametrize(
    ("settings", "is_valid"),
    [
        ('select = ["link", "all"]\nfail-on = "error"\n[per-file-ignores]\n"a/**" = ["unreadable-file"]', True),
        ('[[banned]]\nterm = "a"\nreason = "b"\n[[sites]]\nroot = "docs"\ngenerator = "mkdocs"', True),
        ('[[sites]]\nroot = "docs"\ngenerator = "github"', True),
        ('[[sites]]\nroot = "docs"\ngenerator = "mkdoc"', False),
        ('select = ["lnik"]', False),
        ('extend_select = ["link"]', False),
        ('exclude = "docs"', False),
        ('fail-on = "never"', False),
        ('python = " "', False),
        ('[[banned]]\nterm = "a"', False),
    ],
)
def test_the_schema_of_the_settings_agrees_with_the_loader(tmp_path, settings, is_valid):
    assert jsonschema_rs.is_valid(json.loads(config_json_schema()), tomllib.loads(settings)) == is_valid
    path = write_files(tmp_path, {"truedoc.toml": settings}) / "truedoc.toml"
    if is_valid:
        load_config(path, selectable_names(), generator_names())
    else:
        with pytest.raises(UsageError):
            load_config(path, selectable_names(), generator_names())
