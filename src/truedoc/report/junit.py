"""JUnit XML: a suite for each file, with a failed case for each finding, or one passed case."""

from __future__ import annotations

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.services import details, repository_paths
from truedoc.report.terminal import printable


def render(report: Report, view: View) -> str:
    path_of = repository_paths(view)
    cases: defaultdict[str, list[Element]] = defaultdict(list)
    for finding in report.findings:
        path, at = path_of(finding.path), f"{finding.line}:{finding.location.column}"
        case = _case(f"{finding.rule} at {at}", path)
        case.set("line", str(finding.line))
        failure = SubElement(case, "failure", message=_text(finding.message), type=finding.severity)
        lines = [f"at {path}:{at}: {finding.message}", *details(finding, path_of)]
        failure.text = "\n".join(map(_text, lines))
        cases[path].append(case)
    for crash in report.crashes:
        path = path_of(crash.path) if crash.path else "the project"
        case = _case(crash.rule, path)
        SubElement(case, "error", message=_text(f"internal error: {crash.error}"))
        cases[path].append(case)
    for path in map(path_of, report.verified_by_file):
        cases.setdefault(path, [_case("truedoc", path)])

    suites = Element("testsuites", name="truedoc")
    for path in sorted(cases):
        suite = SubElement(suites, "testsuite", name=_text(path))
        suite.extend(cases[path])
        _count(suite)
    _count(suites)
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _case(name: str, path: str) -> Element:
    return Element("testcase", name=name, classname=_text(path), file=_text(path))


def _count(parent: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        parent.set(attribute, str(sum(1 for _ in parent.iter(tag))))


def _text(text: str) -> str:
    """The text without controls and the two non-characters, which XML 1.0 can't hold even escaped."""
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
