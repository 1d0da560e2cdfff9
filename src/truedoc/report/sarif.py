"""SARIF 2.1.0, within the limits of GitHub code scanning."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import truedoc
from truedoc.findings import Finding, Fix, Report
from truedoc.report import View
from truedoc.report.json import dumps
from truedoc.report.line_hashes import line_hashes
from truedoc.report.services import PathOf, outside_folder, repository_paths
from truedoc.report.terminal import printable
from truedoc.report.written import with_written_fixes
from truedoc.rules.catalogue import load_rule
from truedoc.text import Location, Unreadable
from truedoc.workspace.disk import DiskTree

MAX_RESULTS = 25_000
MAX_DESCRIPTION = 1024

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

Json = dict[str, Any]


def render(report: Report, view: View) -> str:
    notifications = [
        {"level": "error", "message": _message(f"internal error in {crash.path}, rule {crash.rule}: {crash.error}")}
        for crash in report.crashes
    ]
    listed = with_written_fixes(report, view)
    if len(listed) > MAX_RESULTS:
        note = f"{len(listed) - MAX_RESULTS} findings beyond the first {MAX_RESULTS} are left out, warnings first"
        notifications.append({"level": "warning", "message": _message(note)})
        listed = sorted(listed, key=lambda pair: pair[0].severity != "error")[:MAX_RESULTS]
    rules = sorted({finding.rule for finding, _ in listed})
    path_of = repository_paths(view)
    hashes = _line_hashes([finding for finding, _ in listed], view)
    run = {
        "tool": {"driver": {"name": "truedoc", "version": truedoc.__version__, "rules": list(map(_rule, rules))}},
        "invocations": [{"executionSuccessful": not report.crashes, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(finding, fix, rules.index(finding.rule), hashes, path_of) for finding, fix in listed],
    }
    if folders := sorted({folder for finding, _ in listed if (folder := outside_folder(finding.path))}):
        run["originalUriBaseIds"] = {
            _base_id(folder): {"description": {"text": f"The folder <{folder}>, which is outside the repository."}}
            for folder in folders
        }
    return dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> Json:
    rule = load_rule(name)
    description = " ".join(" ".join(rule.manual.split("\n\n")[:2]).split())
    return {
        "id": name,
        "name": name.title().replace("-", ""),
        "shortDescription": {"text": rule.summary[:MAX_DESCRIPTION]},
        "fullDescription": {"text": description[:MAX_DESCRIPTION]},
        "help": {"text": rule.manual, "markdown": rule.manual},
        "defaultConfiguration": {"level": rule.traits.severity},
        "properties": {"tags": ["documentation", rule.family]},
    }


def _line_hashes(findings: Sequence[Finding], view: View) -> dict[str, list[str]]:
    """For each file, the hashes of its lines as far as its last finding."""
    last_lines: defaultdict[str, int] = defaultdict(int)
    for finding in findings:
        last_lines[finding.path] = max(last_lines[finding.path], finding.line)
    tree = DiskTree(Path(view.root))
    return {path: line_hashes(_content(path, tree, view), last) for path, last in last_lines.items()}


def _content(path: str, tree: DiskTree, view: View) -> bytes:
    """The file as it is saved, since GitHub takes any bytes for UTF-8 and keeps a byte order mark."""
    try:
        return tree.read_bytes(path)
    except Unreadable:
        source = view.source(path)
        return source.text.encode(errors="replace") if source else b""


def _result(finding: Finding, fix: Fix | None, rule_index: int, hashes: dict[str, list[str]], path_of: PathOf) -> Json:
    fingerprints = {"truedoc/v1": finding.fingerprint}
    if finding.line <= len(hashes[finding.path]):
        fingerprints["primaryLocationLineHash"] = hashes[finding.path][finding.line - 1]
    # GitHub looks for every location in the repository, whatever its base, so a dependency's file is only told of.
    inside = [each for each in finding.related if not outside_folder(each.location.path)]
    outside = [each for each in finding.related if outside_folder(each.location.path)]
    lines = [finding.message, *(f"see {place.path}:{place.line}: {message}" for place, message in outside)]
    if finding.help:
        lines += f"help: {finding.help}".split("\n")
    result = {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _message(*lines),
        "locations": [_location(finding.location, path_of)],
        "partialFingerprints": fingerprints,
    }
    if inside:
        result["relatedLocations"] = [
            {"id": number, **_location(related.location, path_of), "message": _message(related.message)}
            for number, related in enumerate(inside, 1)
        ]
    if fix and fix.edits:
        result["fixes"] = [_fix(fix, path_of)]
    return result


def _fix(fix: Fix, path_of: PathOf) -> Json:
    by_path: defaultdict[str, list[Json]] = defaultdict(list)
    for edit in fix.edits:
        replacement = {"deletedRegion": _region(edit.location), "insertedContent": {"text": edit.text}}
        by_path[edit.location.path].append(replacement)
    changes = [{"artifactLocation": _artifact(path, path_of), "replacements": each} for path, each in by_path.items()]
    return {"description": {"text": f"{fix.safety} fix"}, "artifactChanges": changes}


def _location(location: Location, path_of: PathOf) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(location.path, path_of), "region": _region(location)}}


def _artifact(path: str, path_of: PathOf) -> Json:
    folder = outside_folder(path)
    relative = path.partition("/")[2] if folder else path_of(path)
    return {"uri": quote(relative, errors="surrogateescape"), "uriBaseId": _base_id(folder or "srcroot")}


def _base_id(folder: str) -> str:
    return f"%{folder.upper()}%"


def _region(location: Location) -> Json:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), location[1:], strict=True))


def _message(*lines: str) -> Json:
    """A SARIF message of these lines, escaped so that `{0}` is no placeholder and `[text](target)` no link."""
    text = "\n".join(map(printable, lines)).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[][\\]", r"\\\g<0>", text) if "](" in text else text}
