import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from engine.changing_project import STATES, lay_out, put
from hypothesis import given, settings
from hypothesis import strategies as st

import truedoc
from truedoc.engine import evaluate, schedule
from truedoc.engine.inputs import Inputs
from truedoc.engine.live import LiveProject
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.run import run_check
from truedoc.vocabulary import lookups as vocabulary
from truedoc.workspace import cache, disk

from support.projects import COMMAND, check_json, write_files

edits = st.sampled_from([(path, state) for path, states in STATES.items() for state in states if len(states) > 1])
requests = st.sampled_from([(), (), ("README.md",), ("--select", "api"), ("--since", "HEAD")])


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUEDOC_CACHE_DIR", str(tmp_path / "cache"))
    root = lay_out(tmp_path / "shop")
    put(root, "docs/pay.rst", None)
    return root


def cache_files(shop):
    return sorted((shop.parent / "cache").iterdir())


@settings(max_examples=15)
@given(st.lists(st.tuples(st.lists(edits, max_size=2), requests, st.sampled_from("123")), min_size=6, max_size=10))
def test_warm_and_parallel_equals_cold_and_serial_after_any_edits(steps):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        patch.setattr(schedule, "FILES_FOR_EACH_WORKER", 1)
        root = lay_out(Path(scratch, "shop"))
        for changes, request, workers in steps:
            for path, state in changes:
                put(root, path, state)
            patch.setenv("TRUEDOC_WORKERS", workers)
            warm = check_json(root, "--show-unknown", "--cache-dir", f"{scratch}/cache", *request)
            patch.setenv("TRUEDOC_WORKERS", "1")
            assert warm == check_json(root, "--show-unknown", "--no-cache", *request)


def test_an_edit_redoes_only_the_pages_that_rested_on_it(shop, monkeypatch):
    check_json(shop)
    checked = []
    original = evaluate.suppressions_in
    monkeypatch.setattr(evaluate, "suppressions_in", lambda s, read: checked.append(s.path) or original(s, read))
    check_json(shop)
    assert checked == []
    put(shop, "notes/hours.md", STATES["notes/hours.md"][0] + "\nTen on Sundays.\n")
    check_json(shop)
    assert "notes/hours.md" in checked
    assert set(checked) <= {"notes/hours.md", "README.md"}
    checked.clear()
    # The source's words come out the same, so the pages that rest on them are left alone.
    put(shop, "README.md", STATES["README.md"][1])
    check_json(shop)
    checked.clear()
    put(shop, "till.go", STATES["till.go"][0] + "// opening_huor\n")
    check_json(shop)
    assert checked == []
    put(shop, "till.go", STATES["till.go"][1])
    check_json(shop)
    assert checked == ["README.md"]


def test_a_fact_about_a_name_is_redone_only_by_an_edit_that_concerns_it(shop, monkeypatch):
    put(shop, "README.md", STATES["README.md"][2])
    check_json(shop)
    searched, original = [], vocabulary.most_slips
    monkeypatch.setattr(vocabulary, "most_slips", lambda name: searched.append(name) or original(name))
    # Each edit starts from the record that the one before it left.
    for word, is_redone in (("unrelated", False), ("another", False), ("opening_houry", True), ("gone", True)):
        searched.clear()
        put(shop, "bank/words.go", f"var {word} = 1\n")
        warm = check_json(shop)
        assert ("opening_hourz" in searched) == is_redone
        assert warm == check_json(shop, "--no-cache")


@settings(max_examples=10)
@given(st.lists(st.lists(edits, min_size=1, max_size=2), min_size=4, max_size=8))
def test_typing_equals_saving(steps):
    typed = ("README.md", "shop/cart.py", "till.go", "bank/words.go", "docs/index.rst")
    with tempfile.TemporaryDirectory() as scratch:
        root, saved = lay_out(Path(scratch, "typed")), lay_out(Path(scratch, "saved"))
        unsaved = {path: STATES[path][0].encode() for path in typed}
        live = LiveProject(make_plan(Options(cwd=str(root), cache=False)), unsaved)
        for changes in steps:
            for path, state in changes:
                if path in typed and state:
                    unsaved[path] = state.encode()
                    put(saved, path, state)
            live.retype(unsaved)
            assert live.check() == run_check(Options(cwd=str(saved), cache=False)).report


def test_a_warm_run_imports_only_the_rules_that_it_calls(shop):
    check_json(shop)
    put(shop, "notes/hours.md", STATES["notes/hours.md"][0] + "\nTen on Sundays.\n")
    listing = "import sys, truedoc.cli; truedoc.cli.main(['check', '-o', 'out']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", listing], cwd=shop, capture_output=True, text=True).stdout.split()
    assert "truedoc.rules.structure.empty_section" in loaded
    assert "truedoc.rules.api.unresolved_autodoc" not in loaded


def test_an_edit_that_keeps_size_and_mtime_is_noticed(shop, monkeypatch):
    monkeypatch.setattr(disk, "_TICK_NS", 0)
    page = shop / "notes/hours.md"
    before, status = check_json(shop), page.stat()
    while page.stat().st_ctime_ns == status.st_ctime_ns:
        page.write_text(page.read_text().replace("Winter", "Summer"))
        os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert check_json(shop) == check_json(shop, "--no-cache") != before


@pytest.mark.parametrize("edit", [False, True])
def test_a_damaged_cache_is_a_miss(shop, edit):
    check_json(shop)
    (file,) = cache_files(shop)
    whole = file.read_bytes()
    if edit:
        put(shop, "shop/cart.py", "class Basket: ...\n")
    expected = check_json(shop, "--no-cache")
    cuts = range(0, len(whole), len(whole) // 9)
    for damaged in [
        b"null\n",
        b"[[1],[2]]\n",
        *(whole[:n] for n in cuts),
        *(whole[:n] + b"7" + whole[n + 1 :] for n in cuts),
    ]:
        file.write_bytes(damaged)
        assert check_json(shop) == expected


def test_a_change_to_a_data_file_of_truedoc_starts_another_cache(shop, tmp_path, monkeypatch):
    package = write_files(tmp_path / "package", {"__init__.py": "", "effects.toml": ""})
    options = Options(cwd=str(shop), select=("link",))
    monkeypatch.setattr(truedoc, "__file__", str(package / "__init__.py"))
    run_check(options)
    write_files(package, {"effects.toml": "[shelves]"})
    run_check(options)
    assert len(cache_files(shop)) == 2


def test_a_cache_that_cannot_be_written_is_harmless(shop):
    expected = check_json(shop, "--no-cache")
    assert check_json(shop, "--cache-dir", shop / "README.md" / "cache") == expected
    # A limit on file size fails a write halfway, as a full disk does.
    limited = (
        "import resource, truedoc.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)); exit(truedoc.cli.main())"
    )
    command = [sys.executable, "-B", "-c", limited, "check", "--output-format", "json"]
    done = subprocess.run(command, cwd=shop, capture_output=True)
    assert (json.loads(done.stdout), done.stderr, cache_files(shop)) == (expected, b"", [])


def test_concurrent_runs_agree(shop):
    command = [*COMMAND, "check", "--output-format", "json"]
    runs = [subprocess.Popen(command, cwd=shop, stdout=subprocess.PIPE) for _ in range(3)]
    assert [json.loads(run.communicate()[0]) for run in runs] == [check_json(shop, "--no-cache")] * 3
    assert len(cache_files(shop)) == 1
    assert check_json(shop) == check_json(shop, "--no-cache")


def test_the_folder_is_bounded_and_only_its_own_files_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 250)
    folder = cache.CacheFolder(tmp_path)
    abandoned = f".truedoc-{'f' * 16}.tmp"
    write_files(tmp_path, {"notes.txt": "x" * 999, abandoned: "x"})
    os.utime(tmp_path / abandoned, (0, 0))
    for age, letter in enumerate("abc"):
        folder.write(letter * 24, [b"x" * 100])
        os.utime(folder.path(letter * 24), (age, age))
    assert sorted(path.name[0] for path in tmp_path.iterdir()) == ["b", "c", "n"]


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms have cache folders of their own")
@pytest.mark.parametrize(("xdg", "expected"), [("{}/xdg", "xdg/truedoc"), ("", "home/.cache/truedoc")])
def test_the_default_folder_is_the_users(shop, tmp_path, monkeypatch, xdg, expected):
    monkeypatch.delenv("TRUEDOC_CACHE_DIR")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", xdg.format(tmp_path))
    check_json(shop)
    assert [path.parent for path in tmp_path.rglob("*.truedoc")] == [tmp_path / expected]


def test_a_user_with_no_home_does_without_a_cache(shop, tmp_path, monkeypatch):
    for name in ("TRUEDOC_CACHE_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", {}.__getitem__)
    assert check_json(shop) == check_json(shop, "--no-cache")
    assert list(tmp_path.rglob("*.truedoc")) == []


def test_a_check_writes_nothing_in_the_repository(shop):
    before = {path: path.stat().st_mtime_ns for path in shop.rglob("*")}
    check_json(shop)
    check_json(shop, "--since", "HEAD")
    assert {path: path.stat().st_mtime_ns for path in shop.rglob("*")} == before


def test_a_text_that_is_not_kept_and_changes_during_a_run_counts_as_changed(tmp_path):
    write_files(tmp_path, {f"tests/test_{number}.py": "size = 1\n" for number in range(100)})
    inputs = Inputs(disk.DiskTree(tmp_path))
    keys = [f"read\0tests/test_{number}.py" for number in range(100)]
    held = inputs.answer(keys[1])
    for key in keys:
        inputs.answer(key)
    assert inputs.answer(keys[1]) is held

    (tmp_path / "tests/test_0.py").write_text("size = 2\n")
    assert inputs.answer(keys[0]).text == "size = 2\n"
    (tmp_path / "tests/test_0.py").write_text("size = 1\n")
    tokens = list(map(inputs.token, keys))
    assert list(Inputs(disk.DiskTree(tmp_path)).changed(keys, tokens, [""] * len(keys))) == [0]
