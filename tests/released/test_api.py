"""Programs that were written against the first release's Python API keep working."""

import copy
import inspect
import json
import pickle

import pytest

import truedoc as api

from support.projects import write_files

RELEASED = {
    "Crash": "path rule error traceback",
    "Edit": "location text",
    "Finding": "rule family severity location message help related fix subject fingerprint",
    "Fix": "safety edits",
    "Location": "path line column end_line end_column",
    "Related": "location message",
    "Report": "findings verified_by_file unknown_claims crashes baselined verified_elsewhere",
    "UnknownClaim": "rule family location reason",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    files = {"README.md": "[a](gone.md)\n\n```python\nimport tills\n```\n", "shop/__init__.py": ""}
    return api.check(write_files(tmp_path_factory.mktemp("shop"), files), cache=False)


@pytest.mark.parametrize("name", RELEASED)
def test_a_type_is_a_tuple_of_its_released_fields(name):
    fields, record_type = RELEASED[name].split(), getattr(api, name)
    record = record_type(*fields)
    assert record == tuple(fields) == record_type._fields == record_type.__match_args__
    assert list(inspect.signature(record_type).parameters)[: len(fields)] == fields
    assert record._asdict() == {field: getattr(record, field) for field in fields}
    assert record_type(**record._asdict()) == record_type._make(fields) == record


def test_a_report_and_its_parts_unpack(report):
    (finding,), _, (claim,), crashes, baselined, _ = report
    rule, *_, subject, _ = finding
    _, family, (path, line, *_), _ = claim
    assert (rule, subject, crashes, baselined) == ("broken-link", "gone.md", (), 0)
    assert (family, path, line) == ("example", "README.md", 4)
    assert (type(report), type(finding), type(claim)) == (api.Report, api.Finding, api.UnknownClaim)
    assert {api.Finding(*finding)} == {finding}
    assert len(json.loads(json.dumps(report))) == 6
    assert api.Report((), {"a.md": {"link": 2}}, ()).verified == {"link": 2}


def test_later_fields_are_attributes_that_survive_a_copy(report):
    for each in (report, report._replace(baselined=1), copy.deepcopy(report), pickle.loads(pickle.dumps(report))):
        assert each.findings[0].audience == "readme"
        assert each.coverage.total.links.wrong == 1
    finding = report.findings[0]
    assert finding._replace(confidence="likely").confidence == "likely"
    assert finding._replace(location=api.Location("b.md", 1, 1, 1, 2)).path == "b.md"
    with pytest.raises(AttributeError):
        finding.confidence = "likely"
