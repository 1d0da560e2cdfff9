from truedoc.findings.report import Origin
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


def test_the_places_of_a_cause_are_filtered_and_folded_by_keyboard_and_fit_a_phone(hostile, tmp_path):
    report, view = hostile
    plain = report.findings[1]._replace(origins=(Origin("gone"),))
    places = [plain._replace(location=plain.location._replace(path=f"{'deep/' * 30}{name}.md")) for name in "abc"]
    docstring = plain._replace(location=plain.location._replace(path="shop.py"), audience="docstring", origins=())
    page = tmp_path / "report.html"
    page.write_text(render("html", report._replace(findings=(*places, docstring)), view), "utf-8")

    with browser_tab(tmp_path / "profile") as tab:

        def visible(selector):
            return tab.value(f"[...document.querySelectorAll('{selector}')].filter(e => e.checkVisibility()).length")

        def press(key, code, text=""):
            tab.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, text=text)
            tab.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)
            return tab.value("document.activeElement.id || document.activeElement.localName")

        tab.open(page)
        assert (visible(".shelf"), visible("article"), visible(".place")) == (2, 2, 4)
        assert press("Tab", 9) == "skip"
        assert press("Enter", 13, "\r") == "family"
        assert [press("Tab", 9) for _ in range(3)] == ["rule", "severity", "path"]
        tab.call("Input.insertText", text="c.md")
        assert (visible(".shelf"), visible("article h4"), visible(".place")) == (1, 1, 1)
        assert tab.value("document.getElementById('count').textContent") == "1 of 4"
        assert press("Tab", 9) == "clear"
        press("Enter", 13, "\r")
        assert press("Tab", 9) == "summary"
        press("Enter", 13, "\r")
        assert visible(".place") == 2
        press("Enter", 13, "\r")

        tab.call("Emulation.setDeviceMetricsOverride", width=360, height=700, deviceScaleFactor=1, mobile=False)
        assert tab.value("document.documentElement.scrollWidth") <= 360
        assert tab.value("getComputedStyle(document.getElementById('filters')).position") == "static"
        assert {"Runtime.exceptionThrown", "Log.entryAdded"}.isdisjoint(tab.events)
