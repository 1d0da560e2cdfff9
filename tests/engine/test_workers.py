"""Other processes change how long a run takes, and nothing else."""

import os
import re

import pytest
from engine.changing_project import STATES, lay_out, put

from truedoc.engine import schedule, workers
from truedoc.engine.recording import RecordingProject
from truedoc.engine.team import Team
from truedoc.workspace import disk
from truedoc.workspace.exchange import Exchange

from support.projects import check_json, commit_all, write_files


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """Enough pages for workers, with labels and links that lead to each other and to a file that was removed."""
    monkeypatch.setenv("TRUEDOC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TRUEDOC_WORKERS", "1")
    monkeypatch.setattr(schedule, "FILES_FOR_EACH_WORKER", 5)
    root = lay_out(write_files(tmp_path / "shop", {"shop/till_roll.py": ""}))
    put(root, "notes/README.md", "Start at [the first](0.md).\n")
    for n in range(30):
        put(root, f"notes/{n}.md", f"[a](hours.md#winter) [b]({n + 1}.md) `shop.Cart.total` `shop/till_roll.py`\n")
        put(root, f"docs/{n}.rst", f".. _part-{n}:\n\nPart\n====\n\nSee :ref:`part-{2 * n}` and ``opening_huor``.\n")
    commit_all(root)
    put(root, "shop/till_roll.py", None)
    commit_all(root)
    return root


@pytest.fixture
def accounts(monkeypatch):
    """The names of the facts in each account that another process gave of its work."""
    told, original = [], RecordingProject.take_over

    def take_over(project, learned, cleared):
        told.append({re.split("[:\0]", key)[1] for key in learned.facts if ":" in key})
        original(project, learned, cleared)

    monkeypatch.setattr(RecordingProject, "take_over", take_over)
    return told


def assert_cache_follows_edits(shop):
    for path in ("notes/hours.md", "shop/cart.py", "till.go"):
        put(shop, path, STATES[path][1 + path.endswith(".py")])
        assert check_json(shop) == check_json(shop, "--no-cache")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_change_no_result_and_leave_a_sound_cache(shop, monkeypatch, accounts, method):
    serial = check_json(shop, "--show-unknown", "--no-cache")
    assert {"stale-path", "undefined-label", "misspelled-name"} <= {each["rule"] for each in serial["findings"]}
    monkeypatch.setattr(workers, "START_METHOD", method)
    monkeypatch.setattr(workers, "_FACTS_IN_A_PART", 50)
    monkeypatch.setenv("TRUEDOC_WORKERS", "3")
    assert check_json(shop, "--show-unknown", "--no-cache") == serial
    assert check_json(shop, "--show-unknown") == serial
    # The scout gives one account for each of its two facts.
    assert len(accounts) == (4 if method == "fork" else 2)
    assert len(list((shop.parent / "cache").iterdir())) == 1
    assert_cache_follows_edits(shop)


@pytest.mark.parametrize(("large", "chosen", "members"), [(10**6, "", 4), (1000, "", 2), (1000, "3", 3)])
def test_a_large_project_gets_two_processes_unless_the_user_chooses(shop, monkeypatch, large, chosen, members):
    shared = []
    monkeypatch.setattr(workers.Workers, "share_out", lambda self, tasks, count, progress: shared.append(count))
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(8)), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(schedule, "_CHARACTERS_OF_A_LARGE_PROJECT", large)
    monkeypatch.setenv("TRUEDOC_WORKERS", chosen)
    check_json(shop, "--no-cache", "--select", "snippet")
    assert shared == [members]


def test_a_worker_that_dies_costs_only_time(shop, monkeypatch):
    serial = check_json(shop, "--no-cache")
    main, original = os.getpid(), RecordingProject.learned
    monkeypatch.setattr(RecordingProject, "learned", lambda it: original(it) if os.getpid() == main else os._exit(9))
    monkeypatch.setattr(workers, "START_METHOD", "fork")
    monkeypatch.setenv("TRUEDOC_WORKERS", "2")
    assert check_json(shop) == serial
    assert_cache_follows_edits(shop)


def test_only_the_scout_reads_history_and_only_for_rules_that_are_on(shop, monkeypatch, tmp_path):
    readers, original = tmp_path / "readers", disk.ask_git
    readers.touch()

    def ask_git(root, *words, **options):
        if "--diff-filter=D" in words:
            with readers.open("a") as log:
                log.write(f"{os.getpid()}\n")
        return original(root, *words, **options)

    monkeypatch.setattr(disk, "ask_git", ask_git)
    monkeypatch.setattr(workers, "START_METHOD", "fork")
    monkeypatch.setenv("TRUEDOC_WORKERS", "2")
    check_json(shop, "--no-cache", "--select", "snippet")
    assert readers.read_text() == ""
    check_json(shop, "--no-cache")
    (reader,) = readers.read_text().split()
    assert reader != str(os.getpid())


@pytest.mark.parametrize(
    "orders",
    [["abcdef"], ["abcdef", "fedcba"], ["abcdef", "cbafed", "defabc"], ["abcdef", "cbafed", "defabc", "fedcba"]],
)
def test_pairs_of_workers_start_from_the_two_ends_of_a_stretch(orders):
    teams = [Team(None, {}, member=member, members=len(orders)) for member in range(len(orders))]
    assert ["".join(team.in_turn("abcdef")) for team in teams] == orders


def test_a_record_that_is_half_written_is_not_there_yet(tmp_path):
    logs = [tmp_path / "0", tmp_path / "1"]
    logs[1].touch()
    writer, reader = Exchange(logs, 0), Exchange(logs, 1)
    long_key = "é" * 1000
    writer.publish("first", b"1", can_wait=True)
    assert reader.fetch("first") is None
    writer.publish(long_key, b"2" * 1000)
    whole = (tmp_path / "0").read_bytes()
    for size in (len(whole) - 1500, len(whole) - 1, len(whole)):
        (tmp_path / "0").write_bytes(whole[:size])
        assert (reader.fetch("first"), reader.fetch(long_key)) == (b"1", b"2" * 1000 if size == len(whole) else None)
    writer.close()
    reader.close()
