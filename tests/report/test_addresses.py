"""Nothing from the repository becomes a link, by GitHub's own parser."""

import random

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

from truedoc.report import render
from truedoc.report.markdown.markup import code, plain, prose

from support.projects import truedoc, write_files

ADDRESSES = [
    "www.example.org",
    "http://example.org",
    "https://example.org/a",
    "FTP://example.org",
    "a@example.org",
    "a_b+c@.example.org",
    "mailto:a@example.org",
    "xmpp:a@example.org/b",
]
SURROUNDINGS = ["{}", "a`b {}", "<a> {}", "<{}>", "[a]({})", " {} ", "({})\\", "`{}`", "_{}_", "``{}"]


def as_on_github(markdown):
    return LexborHTMLParser(cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.Options.CMARK_OPT_UNSAFE))


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_in_a_file_name_stays_text(hostile, address):
    assert as_on_github(address).css("a")
    report, view = hostile
    for surrounding in SURROUNDINGS:
        path = surrounding.format(address)
        place = report.findings[1].location._replace(path=path)
        finding = report.findings[1]._replace(location=place, message=f"`{path}` is gone", help=f"write {path}")
        passage = report.reread[0]._replace(location=place, hunk=place, title=path)
        for since, edit in ((None, None), (path, place)):
            changed = report._replace(findings=(finding._replace(edit=edit),), reread=(passage,))
            page = as_on_github(render("markdown", changed, view._replace(since=since)))
            assert page.css("a") == []
            assert f"{path}:2" in page.body.text().replace("\u2060", "")


def test_no_mixture_of_addresses_and_markup_becomes_a_link():
    parts = [*ADDRESSES, *"`<>[]()\\_*~&@:./ !", "www", "http", "://", "example.org", "a", "&#64;", "``"]
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(chance.choices(parts, k=chance.randint(1, 6)))
        page = as_on_github(f"- {code(text)}\n- a {plain(text)}\n- a {prose(text)}")
        assert page.css("a, img") == [], text


def test_the_places_of_a_cause_stay_text(tmp_path):
    names = ["a` www.example.org .md", "b` me@example.org .md", "www.example.org.md"]
    files = {"truedoc.toml": 'include = ["*.md"]'} | dict.fromkeys(names, "[a](gone.md)\n")
    page = as_on_github(truedoc(write_files(tmp_path, files), "check", "--output-format", "markdown").out)
    assert page.css("a") == []
    assert len(page.css("li li li")) == 2
