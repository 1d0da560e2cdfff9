"""Applies fixes in memory until none is left, and then writes each file once."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from truedoc.engine.fixes.edits import Batch, Unfixable, apply_edits
from truedoc.engine.live import LiveProject
from truedoc.findings import Finding
from truedoc.text import Unreadable
from truedoc.workspace.writing import require_unchanged, require_writable, write_atomically

MAX_ROUNDS = 200


class FileChange(NamedTuple):
    before: bytes
    after: bytes


class Fixes(NamedTuple):
    changes: dict[str, FileChange]
    """By real path."""
    fixed: list[tuple[Finding, frozenset[str]]]
    """Each mended finding, with the files that its fix touches."""
    left_alone: dict[str, str]
    """Why some or all fixes of a file were not applied."""


def settle(live: LiveProject, *, unsafe: bool) -> Fixes:
    """What fixing would change. One fix may uncover the next, so it goes on until a check finds none."""
    given_up: set[tuple[str, str]] = set()
    left_alone: dict[str, str] = {}
    while True:
        fixes = Fixes({}, [], left_alone)
        restless = _run_rounds(live, fixes, given_up, unsafe=unsafe)
        if not restless:
            changes = sorted(fixes.changes.items())
            return fixes._replace(changes={path: each for path, each in changes if each.before != each.after})
        # Fixes that undo each other have no right state to stop in, so start again without them.
        for finding in restless:
            given_up.add((finding.path, finding.rule))
            left_alone[finding.path] = f"the fixes of {finding.rule} don't settle"
        live.update({})


def _run_rounds(live: LiveProject, fixes: Fixes, given_up: set[tuple[str, str]], *, unsafe: bool) -> list[Finding]:
    """Fill in `fixes`. Returns the findings whose fixes go round in a circle or never end."""
    seen = {hash(())}
    mended: list[Finding] = []
    for _ in range(MAX_ROUNDS):
        findings = [each for each in live.check().findings if (each.path, each.rule) not in given_up]
        batch, changes = next_batch(live, findings, fixes.left_alone, unsafe=unsafe)
        if not batch.fixed:
            return []
        for path, change in changes.items():
            fixes.changes[path] = FileChange(fixes.changes.get(path, change).before, change.after)
        fixes.fixed.extend(batch.fixed)
        mended = [finding for finding, _ in batch.fixed]
        unsaved = {path: change.after for path, change in fixes.changes.items() if change.after != change.before}
        state = hash(tuple(sorted(unsaved.items())))
        if state in seen:
            break
        seen.add(state)
        live.update(unsaved)
    return mended


def next_batch(
    live: LiveProject, findings: list[Finding], left_alone: dict[str, str], *, unsafe: bool
) -> tuple[Batch, dict[str, FileChange]]:
    """The fixes of these findings that can be applied together and damage nothing. Adds to `left_alone`."""
    while True:
        batch = Batch(live.project, findings, unsafe=unsafe)
        changes, refused = {}, set()
        for path, edits in batch.edits.items():
            try:
                before, *_ = [live.bytes_as_checked(name) for name in sorted(batch.names[path])]
                changes[path] = FileChange(before, apply_edits(path, before, edits))
            except (Unfixable, Unreadable) as error:
                left_alone[path] = str(error)
                refused |= {finding.fingerprint for finding, paths in batch.fixed if path in paths}
        if not refused:
            return batch, changes
        findings = [finding for finding in findings if finding.fingerprint not in refused]


def write_fixes(fixes: Fixes, root: Path) -> Fixes:
    """Write the changes, and return those that were written. A fix that spans files is held back as a whole."""
    left_alone = dict(fixes.left_alone)
    held_back: set[str] = set()
    for path, change in fixes.changes.items():
        try:
            require_unchanged(root / path, change.before)
            require_writable(root / path)
        except OSError as error:
            left_alone[path] = _cause(error)
            held_back.add(path)
    for path in _tied_to(held_back, (paths for _, paths in fixes.fixed)) - held_back:
        left_alone[path] = "a fix spans it and a file that was left alone"
        held_back.add(path)
    for path, change in fixes.changes.items():
        try:
            if path not in held_back:
                write_atomically(root / path, change.after, expected=change.before)
        except OSError as error:
            left_alone[path] = _cause(error)
            held_back.add(path)
    written = {path: change for path, change in fixes.changes.items() if path not in held_back}
    return Fixes(written, [each for each in fixes.fixed if held_back.isdisjoint(each[1])], left_alone)


def _tied_to(paths: set[str], groups: Iterable[frozenset[str]]) -> set[str]:
    """The paths, with every other that a chain of overlapping groups leads to."""
    tied, spanning = set(paths), {group for group in groups if len(group) > 1}
    while touching := {group for group in spanning if not tied.isdisjoint(group)}:
        tied.update(*touching)
        spanning -= touching
    return tied


def _cause(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]
