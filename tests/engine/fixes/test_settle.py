"""How fixes that overlap, chain, circle or race come to rest. Made-up rules give fixes that no real one should."""

import re

from truedoc.engine.live import LiveProject
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.settle import settle, write_fixes
from truedoc.findings import Edit, Finding, Fix, Report

from support.projects import write_files


class Replacing(LiveProject):
    """Each pattern is a rule. With `as_one`, its matches in all files make one fix."""

    def __init__(self, root, files, replacements, *, as_one=False):
        super().__init__(make_plan(Options(cwd=str(write_files(root, files)), cache=False)))
        self.replacements, self.as_one = replacements, as_one

    def check(self, paths=None):
        findings = []
        for pattern, text in self.replacements.items():
            sources = map(self.project.read, self.project.files())
            edits = [Edit(s.location(*match.span()), text) for s in sources for match in re.finditer(pattern, s.text)]
            for group in [edits] if self.as_one and edits else [[edit] for edit in edits]:
                details = group[0].location, "", None, (), Fix("safe", tuple(group)), "", str(len(findings))
                findings.append(Finding(pattern, "meta", "error", *details))
        return Report(tuple(findings), {}, ())


def test_the_loser_of_an_overlap_gets_its_turn(tmp_path):
    fixes = settle(Replacing(tmp_path, {"a.md": "abc"}, {"ab": "Xb", "bc": "bY"}), unsafe=False)
    assert (fixes.changes["a.md"].after, len(fixes.fixed)) == (b"XbY", 2)
    assert (tmp_path / "a.md").read_text() == "abc"


def test_fixes_that_undo_each_other_are_dropped_and_others_kept(tmp_path):
    fixes = settle(Replacing(tmp_path, {"a.md": "a x"}, {"a": "b", "b": "a", "x": "y"}), unsafe=False)
    assert fixes.changes["a.md"].after.endswith(b" y")
    assert "don't settle" in fixes.left_alone["a.md"]


def test_a_fix_that_never_ends_changes_nothing(tmp_path):
    fixes = settle(Replacing(tmp_path, {"a.md": "a"}, {"^a": "aa"}), unsafe=False)
    assert (fixes.changes, list(fixes.left_alone)) == ({}, ["a.md"])


def test_a_linked_file_is_fixed_once_and_stays_a_link(tmp_path):
    (tmp_path / "b.md").symlink_to("a.md")
    write_fixes(settle(Replacing(tmp_path, {"a.md": "a"}, {"a$": "a."}), unsafe=False), tmp_path)
    assert ((tmp_path / "a.md").read_text(), (tmp_path / "b.md").is_symlink()) == ("a.", True)


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    fixes = settle(Replacing(tmp_path, {"a.md": "old", "b.md": "old"}, {"old": "new"}), unsafe=False)
    write_files(tmp_path, {"a.md": "old, edited"})
    written = write_fixes(fixes, tmp_path)
    assert [(tmp_path / name).read_text() for name in ("a.md", "b.md")] == ["old, edited", "new"]
    assert (len(written.fixed), written.left_alone) == (1, {"a.md": "it changed while truedoc was running"})


def test_a_file_that_changed_during_the_check_is_left_alone(tmp_path):
    live = Replacing(tmp_path, {"a.md": "old"}, {"old": "new"})
    live.check()
    write_files(tmp_path, {"a.md": "an old"})
    assert settle(live, unsafe=False).changes == {}


def test_a_fix_that_spans_files_is_held_back_as_a_whole(tmp_path):
    fixes = settle(Replacing(tmp_path, {"a.md": "old", "b.md": "old"}, {"old": "new"}, as_one=True), unsafe=False)
    write_files(tmp_path, {"b.md": "old, edited"})
    assert write_fixes(fixes, tmp_path).changes == {}
    assert (tmp_path / "a.md").read_text() == "old"
