"""Runs the type checker ty on the examples of the pinned projects, and counts where truedoc agrees with it.

Each page's Python blocks become one module, which is checked against the project's source and no other package. ty
knows nothing of excerpts, history or stand-ins, so what it alone reports is a list of leads, not of defects.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from projects import chosen, lay_out
from runs import findings_in

from truedoc.discovery.checked import checked_files
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.recording import RecordingProject
from truedoc.markup.documents import documents
from truedoc.packaging.packages import packages
from truedoc.snippets.python.find import python_snippets

# The rules of ty that ask what ours do. An unbound name is left out: most blocks are excerpts.
SHARED_RULES = frozenset(
    {
        "missing-attribute",
        "missing-module-member",
        "unknown-argument",
        "missing-argument",
        "too-many-positional-arguments",
    }
    | {"parameter-already-assigned", "invalid-argument-type", "incompatible-method-override", "invalid-await"}
    | {"not-callable", "invalid-context-manager", "not-iterable", "not-subscriptable", "invalid-type-arguments"}
)
OUR_RULES = ("unknown-import", "unknown-attribute", "bad-call", "bad-value", "bad-override", "misused-value")
COLUMNS = ("shown", "possible", "silent")


class Line(NamedTuple):
    path: str
    number: int


class Complaint(NamedTuple):
    line: Line
    rule: str
    message: str


def examples(project: RecordingProject) -> Iterator[list[tuple[str, Line]]]:
    """For each page, the lines of its blocks that parse whole, each with its place in the page."""
    for path in checked_files(project):
        for document in documents(project, path):
            snippets = [each for each in python_snippets(project, document) if each.tree and not each.failures]
            lines = [line for snippet in snippets for line in snippet.code.lines()]
            if lines:
                yield [(line.text, Line(path, line.location().line)) for line in lines]


def complaints_of_ty(tree: Path) -> list[Complaint]:
    plan = make_plan(Options(cwd=str(tree)))
    project = RecordingProject(plan.tree(), plan.config)
    roots = sorted({str((tree / each.path).parent) for each in packages(project)})
    modules = {f"page_{index}.py": lines for index, lines in enumerate(examples(project))}
    with tempfile.TemporaryDirectory() as scratch:
        for name, lines in modules.items():
            Path(scratch, name).write_text("\n".join(text for text, _ in lines), encoding="utf-8")
        # An empty environment, so that ty sees no more than truedoc does.
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], cwd=scratch, check=True)
        command = [sys.executable, "-m", "ty", "check", "--python=.venv", "--python-version=3.14", "--exit-zero"]
        command += ["--output-format=gitlab", *(f"--extra-search-path={root}" for root in roots)]
        report = json.loads(subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True).stdout)
    found = []
    for each in report:
        if each["check_name"] in SHARED_RULES:
            place = each["location"]
            line = modules[Path(place["path"]).name][place["positions"]["begin"]["line"] - 1][1]
            found.append(Complaint(line, each["check_name"], each["description"]))
    return found


def answers_of_truedoc(tree: Path) -> dict[Line, str]:
    """Which of `COLUMNS` each line with a finding of `OUR_RULES` belongs in."""
    answers: dict[Line, str] = {}
    for place, finding in findings_in(tree, f"--select={','.join(OUR_RULES)}").items():
        line = Line(place.path, place.line)
        if answers.get(line) != "shown":
            answers[line] = "possible" if finding["confidence"] == "possible" else "shown"
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the projects whose names hold one of these words")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    parser.add_argument("--work", type=Path, help="keep the work trees here between runs")
    parser.add_argument("--list", action="store_true", help="print what ty alone reports")
    options = parser.parse_args()
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    ours_alone: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for project in chosen(options.names):
            tree = lay_out(project, options.clones, options.work or Path(scratch)).resolve()
            answers = answers_of_truedoc(tree)
            complaints = complaints_of_ty(tree)
            ours_alone.update(answers[line] for line in answers.keys() - {each.line for each in complaints})
            for line, rule, message in complaints:
                tallies[rule][answers.get(line, "silent")] += 1
                if options.list and line not in answers:
                    print(f"{project} {line.path}:{line.number} {message}", flush=True)
    print("\n| Rule of ty | truedoc shows | `possible` | Silent |\n|---|--:|--:|--:|")
    for rule, tally in [*sorted(tallies.items()), ("All", sum(tallies.values(), Counter()))]:
        print(f"| {rule} | {' | '.join(str(tally[column]) for column in COLUMNS)} |")
    print(f"\nLines that truedoc alone shows: {ours_alone['shown']}")


if __name__ == "__main__":
    main()
