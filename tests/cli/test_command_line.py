import json
import os
import pty
import subprocess
import sys

import pytest

import truedoc as api
from truedoc.cli import streams
from truedoc.engine import evaluate
from truedoc.rules.catalogue import load_rule

from support.projects import COMMAND, check_json, commit_all, truedoc, write_files

BAD_JSON = '# Shop\n\n```json\n{"a": 1,}\n```\n'
REPEATED_KEY = '# Shop\n\n```json\n{"a": 1, "a": 2}\n```\n'


@pytest.fixture
def shop(tmp_path):
    files = {"README.md": BAD_JSON, "docs/a.md": REPEATED_KEY, "docs/b.md": '# B\n\n```json\n{"a": 1}\n```\n'}
    commit_all(write_files(tmp_path, files))
    return tmp_path


def found(root, *arguments):
    return [f"{each['path']} {each['rule']}" for each in check_json(root, *arguments)["findings"]]


def test_json_has_the_documented_shape(shop):
    report = check_json(shop)
    assert report["version"] == 1
    assert set(report["summary"]) >= {"files", "verified", "unknown"}
    assert report["summary"]["files"] == 3
    assert report["summary"]["verified"]["snippet"] >= 1
    assert list(report["findings"][0]) == [
        *("rule", "family", "severity", "path", "line", "column", "end_line", "end_column"),
        *("message", "help", "related", "fix", "subject", "fingerprint", "confidence", "why"),
    ]


def test_a_rule_that_is_off_runs_only_where_it_may_outrank_a_finding(shop, monkeypatch):
    broken = {"lost.md": "[`shop/till_roll.py`](shop/till_roll.py)\n", "named.md": "See `shop/till_roll.py`.\n"}
    commit_all(write_files(shop, {"shop/till_roll.py": "", "shop/__init__.py": "", "fine.md": "[a](README.md)\n"}))
    (shop / "shop/till_roll.py").unlink()
    commit_all(write_files(shop, broken))
    ran, collect = set(), evaluate._Collector.collect
    monkeypatch.setattr(
        evaluate._Collector,
        "collect",
        lambda it, rule, *rest: ran.add((it._path, rule.name)) or collect(it, rule, *rest),
    )
    assert found(shop, "--select", "stale-path") == ["named.md stale-path"]
    assert {path for path, rule in ran if rule != "stale-path"} <= {"", *broken}
    ran.clear()
    found(shop)
    assert {"undocumented-api", "heredoc-wrapper"}.isdisjoint(rule for _, rule in ran)


def test_full_output_shows_the_line(shop):
    ran = truedoc(shop, "check", "README.md")
    assert ran.code == 1
    assert ran.out.startswith("error[invalid-json]: ")
    assert ' --> README.md:4:8\n  |\n4 | {"a": 1,}\n  |        ^' in ran.out


def test_paths_narrow_the_report_and_stay_relative_to_the_root(shop, tmp_path_factory):
    assert found(shop / "docs") == ["docs/a.md duplicate-key"]
    assert found(shop, "docs/b.md", "--no-cache", "README.md") == ["README.md invalid-json"]
    assert found(tmp_path_factory.mktemp("elsewhere"), shop / "docs") == ["docs/a.md duplicate-key"]
    assert truedoc(shop / "docs", "check", "--output-format", "concise").out.startswith("a.md:4:")


@pytest.mark.parametrize(
    ("settings", "arguments", "rules"),
    [
        ("", ["--select", "invalid-json"], ["invalid-json"]),
        ("", ["--ignore", "snippet"], []),
        ("", ["--select", "duplicate-key", "--ignore", "snippet"], ["duplicate-key"]),
        ("", ["--select", "snippet", "--ignore", "duplicate-key,invalid-yaml"], ["invalid-json"]),
        ("", ["--exclude", "docs"], ["invalid-json"]),
        ("", ["--exclude", "docs", "docs/a.md"], ["duplicate-key"]),
        ('ignore = ["snippet"]', ["--extend-select", "invalid-json"], ["invalid-json"]),
        ('select = ["duplicate-key"]', [], ["duplicate-key"]),
        ('exclude = ["docs/**"]', [], ["invalid-json"]),
        ('[per-file-ignores]\n"docs/**" = ["snippet"]', [], ["invalid-json"]),
    ],
)
def test_selection(shop, settings, arguments, rules):
    write_files(shop, {"truedoc.toml": settings})
    assert [line.split()[1] for line in found(shop, *arguments)] == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_settings_in_pyproject_are_found_from_below_however_they_are_saved(shop, encoding, newline):
    text = '[tool.truedoc]\nignore = ["duplicate-key"]\n'.replace("\n", newline)
    write_files(shop, {"pyproject.toml": text.encode(encoding)})
    assert found(shop / "docs") == []


def test_exit_codes(shop):
    assert truedoc(shop, "check", "docs/b.md").code == 0
    assert truedoc(shop, "check").code == 1
    assert truedoc(shop, "check", "--exit-zero").code == 0
    write_files(shop, {"docs/b.md": "<!-- truedoc: ignore[invalid-json] -->\nText.\n"})
    assert truedoc(shop, "check", "docs/b.md").code == 1
    assert truedoc(shop, "check", "docs/b.md", "--fail-on", "error").code == 0


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ("", ["--selct", "x"], "--selct"),
        ("", ["nowhere"], "nowhere doesn't exist"),
        ("", ["--select", "invalid-jsn"], "did you mean `invalid-json`?"),
        ("", ["--output-format", "xml"], "invalid choice"),
        ("", ["--config", "none.toml"], "can't read"),
        ("", ["--python", "none"], "doesn't exist"),
        ("", ["--site", "docs"], "holds no HTML"),
        ("", ["-o", "docs"], "can't write docs"),
        ("exlude = []", [], "did you mean `exclude`?"),
        ('exclude = "docs"', [], "`exclude` must be a list"),
        ('ignore = ["snipet"]', [], "did you mean `snippet`?"),
        ('[[banned]]\nterm = "x"', [], "lacks the key `reason`"),
        ('source-roots = ["lib"]', [], "`source-roots` names lib"),
        ('[[config-schemas]]\nschema = "a.json"\npaths = []', [], "names a.json"),
        ("exclude = [", [], "truedoc.toml"),
    ],
)
def test_wrong_usage_gets_one_line(shop, settings, arguments, cause):
    write_files(shop, {"truedoc.toml": settings})
    ran = truedoc(shop, "check", *arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_no_docs_is_an_error(tmp_path):
    ran = truedoc(tmp_path, "check")
    assert ran.code == 2
    assert "no docs" in ran.err


def test_a_crash_names_its_file_and_rule_and_spares_the_rest(shop, monkeypatch):
    def crash(document, project):
        if document.path == "docs/b.md":
            raise KeyError("boom")
        return load_rule("invalid-json").check(document, project)

    monkeypatch.setattr(evaluate, "applicable", lambda *about: [(load_rule("invalid-json"), crash)])
    ran = truedoc(shop, "check", "--no-cache")
    assert ran.code == 101
    assert "docs/b.md, rule invalid-json" in ran.err
    assert "Traceback" not in ran.err
    assert "README.md:4" in ran.out


def test_colour_follows_the_flag_and_the_environment(shop, monkeypatch):
    assert "\x1b" not in truedoc(shop, "check").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in truedoc(shop, "check").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in truedoc(shop, "check").out
    assert "\x1b[" in truedoc(shop, "check", "--color", "always").out


def test_statistics(shop):
    rows = json.loads(truedoc(shop, "check", "--statistics", "--output-format", "json").out)
    assert {row["rule"]: row["count"] for row in rows} == {"invalid-json": 1, "duplicate-key": 1}


def test_rule_lists_and_explains(tmp_path):
    assert "unreadable-file" in truedoc(tmp_path, "rule").out
    assert "Wrong:" in truedoc(tmp_path, "rule", "unreadable-file").out
    assert "did you mean `unreadable-file`?" in truedoc(tmp_path, "rule", "unreadable").err


def test_a_fingerprint_survives_moved_lines_and_tells_twins_apart(shop):
    (before,) = check_json(shop, "README.md")["findings"]
    write_files(shop, {"README.md": "Moved.\n\n" + BAD_JSON + BAD_JSON.replace("# Shop", "")})
    first, second = check_json(shop, "README.md")["findings"]
    assert first["fingerprint"] == before["fingerprint"] != second["fingerprint"]


def test_the_python_api(shop):
    report = api.check(shop, ignore=["duplicate-key"])
    assert [(each.path, each.line, each.rule) for each in report.findings] == [("README.md", 4, "invalid-json")]
    assert api.check(shop / "docs" / "b.md").findings == ()
    with pytest.raises(api.UsageError):
        api.check(shop / "nowhere")


def test_a_closed_pipe_ends_it_quietly(shop):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "check"], cwd=shop, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_progress_shows_on_a_terminal_after_a_second(monkeypatch):
    reading, terminal = pty.openpty()
    clock = iter([0.0, 0.5, 1.5])
    with open(terminal, "w") as stderr, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        patch.setattr(streams.time, "monotonic", lambda: next(clock))
        with streams.ProgressLine(enabled=True) as progress:
            progress(1, 9)
            progress(2, 9)
        shown = os.read(reading, 200)
    os.close(reading)
    assert b"2 of 9" in shown
    assert b"1 of 9" not in shown


def test_the_summary_counts_the_claims_of_site_settings(shop):
    write_files(shop, {"mkdocs.yml": "site_name: Shop\nnav: [a.md, b.md]\n"})
    assert check_json(shop, "--select", "missing-include")["summary"]["verified"] == {"link": 2}
