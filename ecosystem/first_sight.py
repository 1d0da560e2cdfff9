"""A round at first sight: how many findings are real on projects that truedoc has never seen.

`draw` pins the next projects of a pool, runs truedoc, and writes a worksheet of sampled findings for each. A judge who
doesn't know the rules' code fills in each `verdict`. `record` stores the verdicts, and `score` prints the figures.
`rules` prints the precision of each rule over several rounds.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from projects import PINS, folder_name, has_clone, lay_out, pin_newest
from runs import findings_in, place_of
from verdict_files import JUDGED, UNREAD, Place, Verdict, read_verdicts, write_verdicts

ROUNDS = Path(__file__).with_name("rounds")
PROJECTS_IN_A_ROUND = 12
SAMPLE_SIZE = 25

Row = dict[str, Any]

_FOR_THE_JUDGE = (*Place._fields, "message", "help", "related")


def draw(pool: Path, clones: Path, work: Path, skipped: list[str]) -> None:
    """Start the next round. Nothing is pinned unless all its projects are cloned."""
    used = {name.lower() for name in (*PINS, *skipped)}
    projects = [name for name in pool.read_text(encoding="utf-8").split() if name.lower() not in used]
    projects = projects[:PROJECTS_IN_A_ROUND]
    if not projects:
        raise SystemExit(f"every project of {pool} has been used")
    if absent := [name for name in projects if not has_clone(name, clones)]:
        raise SystemExit(f"clone these into {clones}, or --skip any that can't be cloned: {' '.join(absent)}")
    number = 1 + max(_drawn_rounds(), default=0)
    rows = []
    for project in projects:
        commit = pin_newest(project, clones)
        found = findings_in(lay_out(project, clones, work))
        write_verdicts(project, {place: Verdict(UNREAD, is_shown=True) for place in found})
        sample = sorted(random.Random(project).sample(sorted(found), min(SAMPLE_SIZE, len(found))))
        questions = [{key: found[place][key] for key in _FOR_THE_JUDGE} | {"verdict": UNREAD} for place in sample]
        _worksheet(work, project).write_text(json.dumps(questions, indent=1, ensure_ascii=False), encoding="utf-8")
        entries = [place._asdict() | {"severity": found[place]["severity"], "verdict": UNREAD} for place in sample]
        rows.append({"repo": project, "commit": commit, "findings": len(found), "sample": entries})
        _write_round(number, rows)
        print(f"{project}: {len(sample)} of {len(found)} findings in {_worksheet(work, project)}", flush=True)
    print(f"When the worksheets are judged, record round {number}.")


def record(number: int, work: Path) -> None:
    """Copy the verdicts, and the reasons for those that aren't real, from the worksheets. All must be judged."""
    rows = _read_round(number)
    for row in rows:
        worksheet = _worksheet(work, row["repo"])
        answers = {place_of(each): each for each in json.loads(worksheet.read_text(encoding="utf-8"))}
        for entry in row["sample"]:
            answer = answers.get(place_of(entry), {})
            if answer.get("verdict") not in JUDGED:
                raise SystemExit(f"{worksheet}: {place_of(entry)} needs one of the verdicts {', '.join(JUDGED)}")
            entry["verdict"] = answer["verdict"]
            if answer["verdict"] != "real":
                entry["why"] = answer.get("why", "")
    _write_round(number, rows)
    for row in rows:
        verdicts = read_verdicts(row["repo"])
        for entry in row["sample"]:
            before = verdicts.get(place_of(entry), Verdict(UNREAD, is_shown=False))
            verdicts[place_of(entry)] = before._replace(label=entry["verdict"])
        write_verdicts(row["repo"], verdicts)


def score(number: int) -> None:
    """Print a round's figures. A project without findings has no share, and is left out of the median."""
    rows = _read_judged_round(number)
    sample = [entry for row in rows for entry in row["sample"]]
    print("| Project | Findings | Read | Real | Real, scaled | Wrong, scaled |\n|---|--:|--:|--:|--:|--:|")
    shares, most_wrong = [], 0.0
    for row in rows:
        read, real = len(row["sample"]), _real(row["sample"])
        scaled = row["findings"] * real / read if read else 0
        wrong = row["findings"] - scaled
        print(f"| {row['repo']} | {row['findings']} | {read} | {real} | {scaled:.0f} | {wrong:.0f} |")
        most_wrong = max(most_wrong, wrong)
        if read:
            shares.append(real / read)
    errors = [entry for entry in sample if entry["severity"] == "error"]
    median = f"{statistics.median(shares):.1%}" if shares else "none"
    print(f"\nRound {number}: real {_share(sample)}; errors {_share(errors)}; median project {median}; ", end="")
    print(f"at most {most_wrong:.0f} wrong in one project")


def score_rules(numbers: list[int]) -> None:
    """Print each rule's precision in the samples of these rounds together, the most often read rule first."""
    by_rule: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number in sorted(set(numbers)):
        for row in _read_judged_round(number):
            for entry in row["sample"]:
                by_rule[entry["rule"]][entry["verdict"]] += 1
    ranked = sorted(by_rule.items(), key=lambda each: (-each[1].total(), each[0]))
    rows = [(f"`{rule}`", verdicts) for rule, verdicts in ranked]
    print("| Rule | Read | Real | Noise | False | Precision |\n|---|--:|--:|--:|--:|--:|")
    for name, verdicts in [*rows, ("All", sum(by_rule.values(), Counter()))]:
        read = verdicts.total()
        precision = f"{verdicts['real'] / read:.1%}" if read else "none"
        print(f"| {name} | {read} | {verdicts['real']} | {verdicts['noise']} | {verdicts['false']} | {precision} |")


def _real(entries: list[Row]) -> int:
    return sum(entry["verdict"] == "real" for entry in entries)


def _share(entries: list[Row]) -> str:
    return f"{_real(entries)}/{len(entries)} = {_real(entries) / len(entries):.1%}" if entries else "none"


def _worksheet(work: Path, project: str) -> Path:
    return work / f"{folder_name(project)}.json"


def _drawn_rounds() -> list[int]:
    return [int(file.stem) for file in ROUNDS.glob("*.jsonl")]


def _read_round(number: int) -> list[Row]:
    if number not in _drawn_rounds():
        raise SystemExit(f"round {number} has not been drawn")
    return [json.loads(line) for line in (ROUNDS / f"{number}.jsonl").read_text(encoding="utf-8").splitlines()]


def _read_judged_round(number: int) -> list[Row]:
    rows = _read_round(number)
    if any(entry["verdict"] == UNREAD for row in rows for entry in row["sample"]):
        raise SystemExit(f"the verdicts of round {number} are not recorded yet")
    return rows


def _write_round(number: int, rows: list[Row]) -> None:
    ROUNDS.mkdir(exist_ok=True)
    (ROUNDS / f"{number}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    drawing, recording, scoring = (verbs.add_parser(verb) for verb in ("draw", "record", "score"))
    drawing.add_argument("pool", type=Path, help="a file of projects, as owner/name, in the order in which to draw")
    drawing.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    drawing.add_argument("--skip", action="append", default=[], help="a project that can't be cloned")
    for verb in (recording, scoring):
        verb.add_argument("round", type=int)
    for verb in (drawing, recording):
        verb.add_argument("--work", type=Path, required=True, help="a folder for the work trees and the worksheets")
    verbs.add_parser("rules").add_argument("rounds", type=int, nargs="+", help="the rounds to add up")
    options = parser.parse_args()
    if options.verb == "draw":
        draw(options.pool, options.clones, options.work, options.skip)
    elif options.verb == "record":
        record(options.round, options.work)
        score(options.round)
    elif options.verb == "score":
        score(options.round)
    else:
        score_rules(options.rounds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
