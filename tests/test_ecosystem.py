"""A round at first sight and the ecosystem check, run on a copy of their scripts and on two small clones."""

import json
import shutil
import subprocess
import sys

import pytest

from support.projects import REPOSITORY, commit_all, write_files

FORTY_BROKEN_LINKS = "".join(f"[A shelf](shelf-{number}.md)\n\n" for number in range(40))


@pytest.fixture
def bench(tmp_path):
    scripts = tmp_path / "ecosystem"
    (scripts / "verdicts").mkdir(parents=True)
    for script in REPOSITORY.glob("ecosystem/*.py"):
        shutil.copy(script, scripts)
    shutil.copytree(REPOSITORY / "ecosystem/rendering", scripts / "rendering")
    (scripts / "projects.toml").write_text("")
    commit_all(write_files(tmp_path / "clones/acme+shop", {"README.md": FORTY_BROKEN_LINKS}))
    commit_all(write_files(tmp_path / "clones/acme+kiln", {"README.md": "[Glazes](glazes.md)\n"}))
    (tmp_path / "pool.txt").write_text("acme/shop\nacme/kiln\n")
    return tmp_path


def run(bench, script, *arguments):
    command = [sys.executable, f"ecosystem/{script}.py", *arguments]
    return subprocess.run(command, cwd=bench, capture_output=True, text=True, check=False)


def draw(bench):
    return run(bench, "first_sight", "draw", "pool.txt", "--clones", "clones", "--work", "work")


def judge(worksheet, wrong):
    questions = json.loads(worksheet.read_text())
    for index, question in enumerate(questions):
        question["verdict"] = "false" if index < wrong else "real"
    worksheet.write_text(json.dumps(questions))
    return questions


def test_a_round_is_sampled_judged_and_scored(bench):
    assert draw(bench).returncode == 0
    assert "needs one of the verdicts" in run(bench, "first_sight", "record", "1", "--work", "work").stderr
    assert "not recorded yet" in run(bench, "first_sight", "score", "1").stderr

    questions = judge(bench / "work/acme+shop.json", wrong=5)
    judge(bench / "work/acme+kiln.json", wrong=0)
    figures = run(bench, "first_sight", "record", "1", "--work", "work").stdout

    assert len(questions) == 25
    assert "| acme/shop | 40 | 25 | 20 | 32 | 8 |" in figures
    assert "real 21/26 = 80.8%; errors 21/26 = 80.8%; median project 90.0%; at most 8 wrong in one project" in figures
    assert "has been used" in draw(bench).stderr


def write_round(bench, number, *judged):
    sample = [{"rule": rule, "verdict": verdict} for rule, verdict in map(str.split, judged)]
    write_files(bench, {f"ecosystem/rounds/{number}.jsonl": json.dumps({"sample": sample}) + "\n"})


def test_precision_by_rule_adds_up_the_chosen_rounds(bench):
    write_round(bench, 1, "bad-call false")
    write_round(bench, 2, "bad-call real", "broken-link real", "broken-link noise")
    write_round(bench, 3, "broken-link real", "broken-link false")
    write_round(bench, 4, "broken-link unread")

    assert run(bench, "first_sight", "rules", "2", "3", "2").stdout.splitlines()[2:] == [
        "| `broken-link` | 4 | 2 | 1 | 1 | 50.0% |",
        "| `bad-call` | 1 | 1 | 0 | 0 | 100.0% |",
        "| All | 5 | 3 | 1 | 1 | 60.0% |",
    ]
    assert "round 4 are not recorded yet" in run(bench, "first_sight", "rules", "3", "4").stderr
    assert "round 5 has not been drawn" in run(bench, "first_sight", "rules", "5").stderr


def test_a_replay_checks_each_commit_against_its_parent(bench):
    clone = bench / "clones/acme+kiln"
    commit = commit_all(write_files(clone, {"firing.md": "[Cones](cones.md)\n"}), "Explain firing")
    (bench / "ecosystem/projects.toml").write_text(f'["acme/kiln"]\ncommit = "{commit}"\n')

    printed = run(bench, "replay", "kiln", "--clones", "clones", "--work", "work", "--count", "1").stdout

    assert "Explain firing\n  firing.md:1 broken-link" in printed
    assert "glazes.md" not in printed
    assert "1 commits, 0 failed" in printed


def test_a_round_does_not_start_without_all_its_clones(bench):
    (bench / "pool.txt").write_text("acme/shop\nacme/lost\n")
    assert "acme/lost" in draw(bench).stderr
    assert (bench / "ecosystem/projects.toml").read_text() == ""


def test_a_verdict_outlives_its_finding(bench):
    draw(bench)
    judge(bench / "work/acme+shop.json", wrong=0)
    judge(bench / "work/acme+kiln.json", wrong=1)
    run(bench, "first_sight", "record", "1", "--work", "work")
    check = ("check", "kiln", "--clones", "clones", "--work", "work")
    assert run(bench, *check).returncode == 0

    glazes = bench / "work/acme+kiln/glazes.md"
    glazes.write_text("Celadon.\n")
    assert "- acme/kiln README.md:1:10 broken-link (false)" in run(bench, *check, "--update").stdout
    assert (bench / "ecosystem/verdicts/acme+kiln.tsv").read_text() == "README.md\t1\t10\tbroken-link\tfalse\thidden\n"

    glazes.unlink()
    returned = run(bench, *check)
    assert returned.returncode == 1
    assert "+ acme/kiln README.md:1:10 broken-link (false)" in returned.stdout


def test_fixes_are_drawn_by_seed_and_safety_and_shown_as_diffs(bench):
    links = "".join(f"[Prices {number}](pirces.md)\n\n" for number in range(9))
    files = {"README.md": f"{links}```json\n[1, 2,]\n```\n", "prices.md": "Tea.\n"}
    commit_all(write_files(bench / "clones/acme+shop", files))
    draw(bench)
    arguments = ("fixes", "--clones", "clones", "--work", "work", "--reports", "reports")

    safe = run(bench, *arguments, "--safety", "safe").stdout
    assert "## 1. acme/shop README.md:20:6 invalid-json (safe)" in safe
    assert "-[1, 2,]\n+[1, 2]\n" in safe
    assert safe.endswith("Drew 1 of 1 fixes with seed 1: 1 safe, 0 unsafe.\n")

    # The stored reports are used, so a file that goes away changes nothing.
    (bench / "work/acme+shop/prices.md").unlink()
    first, again, other = (run(bench, *arguments, "--size", "3", "--seed", seed).stdout for seed in "112")
    assert "Drew 3 of 10 fixes" in first
    assert first == again
    assert first.splitlines()[:-1] != other.splitlines()[:-1]


def compare_with_renderer(bench, renderer, files):
    """What `renderers.py --list` prints for a project of these files."""
    clone = write_files(bench / "clones/acme+loom", files)
    commit = commit_all(clone)
    (bench / "ecosystem/projects.toml").write_text(f'["acme/loom"]\ncommit = "{commit}"\n')
    arguments = ("renderers", "--clones", "clones", "--work", "work", "--renderer", renderer, "--list")
    cold, warm = run(bench, *arguments), run(bench, *arguments)
    assert cold.returncode == 0, cold.stderr
    assert warm.stdout == cold.stdout
    return cold.stdout


def test_docutils_is_compared_with_truedoc(bench):
    files = {
        "docs/conf.py": 'rst_prolog = ".. |loom| replace:: Loom"\n',
        "docs/links.txt": ".. _wool: https://example.org/wool\n",
        "docs/index.rst": (
            ".. include:: links.txt\n\n|loom| |version| weaves wool_ with :func:`weave`.\n\n"
            ".. function:: weave()\n\n   It takes ``yarn.\n\n"
            ".. math:: x\n   :scale: wide\n\n"
            ".. warning: Mind your fingers.\n"
        ),
    }
    printed = compare_with_renderer(bench, "docutils", files)

    assert "| Inline literal start-string without end-string | 1 | 0 | 0 | 100.0% |" in printed
    assert "silent acme/loom docs/index.rst:9 warning [Error in directive]" in printed
    assert "Left out, as the build supplies it: 3" in printed
    assert "| directive read as a comment | 1 | 0 | 0 | 100.0% |" in printed
    assert "Unknown" not in printed
    assert "Undefined" not in printed
    assert "Default findings that docutils contradicts: none" in printed


def test_python_markdown_is_compared_with_truedoc(bench):
    files = {
        "mkdocs.yml": "site_name: Loom\nmarkdown_extensions: [admonition, pymdownx.snippets, spindle]\n",
        "spindle.py": "raise SystemExit('the project was run')\n",
        "docs/index.md": '# Loom\n\nYarns:\n- wool\n\n--8<-- "spindle.py"\n\n!!! note\n    Fine.\n\nA ` alone.\n',
    }
    printed = compare_with_renderer(bench, "python-markdown", files)

    assert "| list item | 1 | 0 | 0 | 100.0% |" in printed
    assert "silent acme/loom docs/index.md:11 leak [backtick]" in printed
    assert "admonition" not in printed
    assert "Default findings that python-markdown contradicts: none" in printed


def test_cmark_gfm_is_compared_with_truedoc(bench):
    readme = "# Loom\n\nYarns:\n- wool\n  - merino\n\n> [!NOTE]\n> Fine.\n\n##Weaving\n"
    printed = compare_with_renderer(bench, "cmarkgfm", {"README.md": readme})

    assert "| heading | 1 | 0 | 0 | 100.0% |" in printed
    assert "| All | 1 | 0 | 0 | 100.0% |" in printed
