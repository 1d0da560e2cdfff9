import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truedoc.engine import checking, evaluate, workers
from truedoc.engine.recording import RecordingProject
from truedoc.workspace import cache, disk

from support.projects import COMMAND, check_json, commit_all, write_files

# For each file, states that change what some other file's claims come to. None is its absence.
STATES = {
    "shop/__init__.py": ["from .cart import *\n", "from .cart import Cart\n", "import msgpack\n"],
    "shop/cart.py": [
        'class Cart:\n    def total(self, net=0):\n        """See :meth:`Cart.total`."""\n',
        "\n\nclass Cart:\n    def total(self, gross=0): ...\n",
        "class Basket: ...\n",
        "def broken(:\n",
        None,
    ],
    "docs/conf.py": ['extensions = ["sphinx.ext.autodoc"]\n', 'autodoc_member_order = "x"\nextensions = []\n', None],
    "docs/index.rst": [
        "Shop\n====\n\n.. autoclass:: shop.Cart\n\nSee :ref:`paying` and :doc:`pay`.\n",
        "Shop\n====\n\n.. automethod:: shop.Cart.total\n\n.. literalinclude:: ../shop/cart.py\n",
    ],
    "docs/pay.rst": [".. _paying:\n\nPay\n===\n\nCash.\n", "Pay\n===\n\nCard.\n", None],
    "README.md": [
        "# Shop\n\n[Hours](notes/hours.md#winter)\n\n```python\nfrom shop import Cart\nCart().total(net=1)\n```\n",
        '# Shop\n\nSet `opening_huor`.\n\n```json\n{"a": 1,}\n```\n',
    ],
    "notes/hours.md": ["# Hours\n\n## Winter\n\nNine.\n", "# Hours\n\nNine.\n", b"Caf\xe9", None],
    "till.go": ['var key = "opening_hour"\n', 'var key = "opening_huor"\n', None],
    ".gitignore": [None, "notes/\n"],
    "truedoc.toml": [None, 'ignore = ["link"]\n'],
}
edits = st.sampled_from([(path, state) for path, states in STATES.items() for state in states])
requests = st.sampled_from([(), (), ("README.md",), ("--select", "api"), ("--since", "HEAD")])


def put(root, path, state):
    if state is None:
        Path(root, path).unlink(missing_ok=True)
    else:
        write_files(root, {path: state})


def lay_out(root):
    write_files(root, {"pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n'})
    for path, states in STATES.items():
        put(root, path, states[0])
    commit_all(root)
    return root


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUEDOC_CACHE_DIR", str(tmp_path / "cache"))
    root = lay_out(tmp_path / "shop")
    put(root, "docs/pay.rst", None)
    return root


def cache_files(shop):
    return sorted((shop.parent / "cache").iterdir())


@settings(max_examples=15)
@given(st.lists(st.tuples(st.lists(edits, max_size=2), requests), min_size=6, max_size=10))
def test_warm_equals_cold_after_any_edits(steps):
    with tempfile.TemporaryDirectory() as scratch:
        root = lay_out(Path(scratch, "shop"))
        for changes, request in steps:
            for path, state in changes:
                put(root, path, state)
            warm = check_json(root, "--show-unknown", "--cache-dir", f"{scratch}/cache", *request)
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
    abandoned = f"{'f' * 24}.truedoc.77.tmp"
    write_files(tmp_path, {"notes.txt": "x" * 999, abandoned: "x"})
    os.utime(tmp_path / abandoned, (0, 0))
    for age, letter in enumerate("abc"):
        folder.write(letter * 24, [b"x" * 100])
        os.utime(folder.path(letter * 24), (age, age))
    assert sorted(path.name[0] for path in tmp_path.iterdir()) == ["b", "c", "n"]


def test_a_check_writes_nothing_in_the_repository(shop):
    before = {path: path.stat().st_mtime_ns for path in shop.rglob("*")}
    check_json(shop)
    check_json(shop, "--since", "HEAD")
    assert {path: path.stat().st_mtime_ns for path in shop.rglob("*")} == before


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_change_no_result_and_leave_a_sound_cache(shop, monkeypatch, method):
    pages = {f"notes/{n}.md": f"[a](hours.md#winter) [b]({n + 1}.md) `shop.Cart.total`\n" for n in range(60)}
    write_files(shop, pages)
    serial = check_json(shop, "--show-unknown", "--no-cache")
    helped = []
    original = RecordingProject.take_over
    monkeypatch.setattr(RecordingProject, "take_over", lambda *told: helped.append(told) or original(*told))
    monkeypatch.setattr(workers, "START_METHOD", method)
    monkeypatch.setattr(checking, "FILES_FOR_EACH_WORKER", 5)
    monkeypatch.setenv("TRUEDOC_WORKERS", "3")
    assert check_json(shop, "--show-unknown") == serial
    assert sum(any("check_file" in key for key in learned.facts) for _, learned, _ in helped) <= 2 <= len(helped)
    assert len(cache_files(shop)) == 1
    for path in ("notes/hours.md", "shop/cart.py"):
        put(shop, path, STATES[path][1 + path.endswith(".py")])
        assert check_json(shop) == check_json(shop, "--no-cache")


def test_a_worker_that_dies_costs_only_time(shop, monkeypatch):
    write_files(shop, {f"notes/{n}.md": "[a](hours.md#winter)\n" for n in range(60)})
    serial = check_json(shop, "--no-cache")
    main, original = os.getpid(), RecordingProject.learned
    monkeypatch.setattr(RecordingProject, "learned", lambda it: original(it) if os.getpid() == main else os._exit(9))
    monkeypatch.setattr(workers, "START_METHOD", "fork")
    monkeypatch.setattr(checking, "FILES_FOR_EACH_WORKER", 5)
    monkeypatch.setenv("TRUEDOC_WORKERS", "2")
    assert check_json(shop) == serial
    put(shop, "notes/hours.md", STATES["notes/hours.md"][1])
    assert check_json(shop) == check_json(shop, "--no-cache") != serial
