"""Renames documented names, parameters and options in the code alone, one at a time, and counts what truedoc notices.

The sample is seeded, and spread evenly over three projects and three kinds; documented.py says what it is drawn from.
A rename changes every Python token and exact string literal outside `docs/`, but no docstring, comment or page, and
stays uncommitted. It is noticed if a new finding mentions the old word, or lies on a line that holds it.
"""

from __future__ import annotations

import argparse
import io
import random
import re
import tempfile
import tokenize
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

from documented import KINDS, Documented, documented, whole
from projects import chosen, git, lay_out
from runs import report_on

PACKAGES = {"pallets/flask": "src/flask", "encode/httpx": "httpx", "huggingface/peft": "src/peft"}
MODES = {"check": (), "check --since HEAD": ("--since", "HEAD")}

Finding = dict[str, Any]


def sample(trees: dict[str, Path], size: int, seed: int) -> list[tuple[str, Documented]]:
    """Takes from each project in turn, and within it from each kind in turn, for as long as the kind lasts."""
    chance = random.Random(seed)
    by_project = []
    for project, tree in trees.items():
        words = documented(tree, tree / PACKAGES[project])
        chance.shuffle(words)
        by_project.append(_in_turn([[(project, each) for each in words if each.kind == kind] for kind in KINDS]))
    return sorted(_in_turn(by_project)[:size])


def _in_turn(lists: list[list[Any]]) -> list[Any]:
    return [each for row in zip_longest(*lists) for each in row if each]


def unrelated(word: str) -> str:
    """A name in the same style, which gives no hint of the old one."""
    if word.startswith("--"):
        return "--quokka-jig"
    if word.isupper():
        return "QUOKKA_JIG"
    return "QuokkaJig" if word[0].isupper() else "quokka_jig"


def with_new_name(code: str, old: str, new: str) -> str:
    lines = io.StringIO(code).readlines()
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(code).readline))):
        text = token.string
        if old not in text:
            continue
        if token.type in (tokenize.NAME, tokenize.STRING) and text in (old, f'"{old}"', f"'{old}'"):
            text = text.replace(old, new)
        elif token.type == tokenize.STRING and re.match(r"(?i)r?f", text):
            # Before Python 3.12, an f-string is one token.
            text = re.sub(r"\{[^{}]*\}", lambda field: re.sub(rf"\b{old}\b", new, field[0]), text)
        (first, start), (last, end) = token.start, token.end
        if text != token.string:
            lines[first - 1 : last] = [lines[first - 1][:start] + text + lines[last - 1][end:], *[""] * (last - first)]
    return "".join(lines)


@contextmanager
def renamed(tree: Path, word: str) -> Iterator[None]:
    paths = git(tree, "grep", "-lzF", "-e", word, "--", "*.py", "*.pyi", ":!docs").split("\0")[:-1]
    originals = {tree / path: (tree / path).read_bytes() for path in paths}
    try:
        for path, data in originals.items():
            path.write_bytes(with_new_name(data.decode(), word, unrelated(word)).encode())
        yield
    finally:
        for path, data in originals.items():
            path.write_bytes(data)


def findings(tree: Path, *options: str) -> list[Finding]:
    return report_on(tree, *options, cache=tree / ".git" / "truedoc-cache")["findings"]


def is_about(tree: Path, finding: Finding, word: str) -> bool:
    lines = (tree / finding["path"]).read_text(encoding="utf-8").split("\n")
    return bool(re.search(whole(word), f"{finding['message']}\n{lines[finding['line'] - 1]}"))


def noticing_rules(tree: Path, word: str, known: set[str]) -> dict[str, list[str]]:
    """By mode. `known` holds the fingerprints of the findings that were there before."""
    rules = {}
    with renamed(tree, word):
        for mode, options in MODES.items():
            new = [each for each in findings(tree, *options) if each["fingerprint"] not in known]
            rules[mode] = sorted({each["rule"] for each in new if is_about(tree, each, word)})
    return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only the renames in projects whose names hold one of these words")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100, help="how many renames in all")
    options = parser.parse_args()
    tried: Counter[str] = Counter()
    noticed: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        trees = {project: lay_out(project, options.clones, Path(scratch)) for project in PACKAGES}
        wanted = [project for project in chosen(options.names) if project in trees]
        known = {project: {each["fingerprint"] for each in findings(trees[project])} for project in wanted}
        for project, each in sample(trees, options.size, options.seed):
            if project in wanted:
                rules = noticing_rules(trees[project], each.word, known[project])
                print(project, *each, *(",".join(names) or "MISSED" for names in rules.values()), sep="\t", flush=True)
                groups = (project, each.kind, "All")
                tried.update(groups)
                noticed.update((group, mode) for group in groups for mode in MODES if rules[mode])
    print("\n| | Renames |", " | ".join(f"`{mode}`" for mode in MODES), "|\n|---|--:|--:|--:|")
    for group in (*wanted, *KINDS, "All"):
        print("|", " | ".join(map(str, (group, tried[group], *(noticed[group, mode] for mode in MODES)))), "|")


if __name__ == "__main__":
    main()
