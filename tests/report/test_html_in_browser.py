from truedoc.report import render

from support.browser import browser_tab

SHOWN = "[...document.querySelectorAll('article')].filter(card => getComputedStyle(card).display != 'none').length"


def test_a_page_of_5000_findings_filters_and_follows_the_colour_scheme(hostile, tmp_path):
    report, view = hostile
    first, plain = report.findings
    links = [
        plain._replace(family="link", rule=f"rule-{n % 2}", location=plain.location._replace(path=f"docs/{n % 100}.md"))
        for n in range(4999)
    ]
    page = tmp_path / "report.html"
    page.write_text(render("html", report._replace(findings=(first, *links)), view), "utf-8")

    with browser_tab(tmp_path / "profile") as tab:

        def choose(name, value, event="change"):
            control = f"document.getElementById('{name}')"
            tab.value(f"{control}.value = '{value}'; {control}.dispatchEvent(new Event('{event}'))")
            return tab.value(SHOWN)

        def click(selector):
            tab.value(f"document.querySelector('{selector}').click()")
            return tab.value(SHOWN)

        tab.open(page)
        assert tab.value(SHOWN) == 5000
        assert choose("family", "meta") == 1
        assert click("#clear") == 5000
        assert choose("rule", "rule-0") == 2500
        assert choose("path", "DOCS/2", "input") == 300
        assert click('.page[data-path="docs/2.md"]') == 50
        assert click("button.verified") == 0

        backgrounds = []
        for scheme in ("light", "dark"):
            tab.prefer(scheme)
            backgrounds.append(tab.value("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))
        assert backgrounds[0] > 200 > 50 > backgrounds[1]
        assert tab.value("document.title").startswith("truedoc")
        assert {"Runtime.exceptionThrown", "Log.entryAdded"}.isdisjoint(tab.events)
