"""Times truedoc beside its peers, in one run, and prints the ratios that docs/performance.md quotes.

Usage: speed.py PROJECT... [--large PROJECT]. Each PROJECT is a git work tree that may be edited; every edit is undone.
`docrot` and `rumdl` must be on PATH. Times are whole-process medians, summed over the projects.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from synthetic import write_project

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.project import AnsweringProject

CHECK = [str(Path(sys.executable).with_name("truedoc")), "check"]
COLD = [*CHECK, "--no-cache"]
SINCE = [*CHECK, "--since", "HEAD~1"]
RUMDL = ["rumdl", "check", "--no-config", "--no-cache", "."]


def seconds(command: list[str], root: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if command[0] == CHECK[0] and done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - started


def median(measure: Callable[[], float], runs: int) -> float:
    return statistics.median(measure() for _ in range(runs))


def peak_megabytes(command: list[str], root: Path) -> float:
    """The highest sum of proportional set sizes over the process and its workers, sampled every 10 ms. Linux only."""
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (process.pid, *children)]
            peak = max(peak, sum(int(rollup.partition("Pss:")[2].split()[0]) for rollup in rollups))
        except (OSError, IndexError):  # a process ended between two reads
            continue
        time.sleep(0.01)
    return peak / 1024


def typical_files(root: Path, kind: str, count: int) -> list[Path]:
    """Files of one kind, evenly spaced by size."""
    plan = make_plan(Options(cwd=str(root)))
    project = AnsweringProject(plan.tree(), plan.config)
    paths = [root / path for path in checked_files(project) if (page := page_at(project, path)) and page.kind == kind]
    paths.sort(key=lambda path: (path.stat().st_size, path))
    return [paths[(2 * index + 1) * len(paths) // (2 * count)] for index in range(count)]


@contextmanager
def edited(path: Path) -> Iterator[None]:
    """A module gains a function of a new name, and a page a paragraph. All but the first paragraph moves down."""
    original = path.read_bytes()
    is_module = path.suffix == ".py"
    added = b'\n\ndef never_seen_before(count=1):\n    """Count."""\n' if is_module else b"\nAn added paragraph.\n"
    path.write_bytes(original.replace(b"\n\n", b"\n\n\n", 1) + added)
    try:
        yield
    finally:
        path.write_bytes(original)


def after_edit(root: Path, path: Path) -> float:
    seconds(CHECK, root)
    with edited(path):
        return seconds(CHECK, root)


def in_server(root: Path, runs: int) -> float:
    """From sending an edit to receiving that page's diagnostics."""
    server = subprocess.Popen([CHECK[0], "server"], cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout
    versions = itertools.count(1)

    def send(method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def receive(is_awaited: Callable[[dict], bool]) -> None:
        while True:
            headers = dict(line.strip().split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
            if is_awaited(json.loads(server.stdout.read(int(headers[b"Content-Length"])))):
                return

    def await_diagnostics(uri: str, version: int) -> None:
        receive(lambda message: [message.get("params", {}).get(key) for key in ("uri", "version")] == [uri, version])

    send("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {}}, id=1)
    receive(lambda message: message.get("id") == 1)
    send("initialized", {})
    times = []
    for path in typical_files(root, "text", runs):
        uri, text, version = path.as_uri(), path.read_text(encoding="utf-8"), next(versions)
        send("textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "", "version": version, "text": text}})
        await_diagnostics(uri, version)
        started, version = time.perf_counter(), next(versions)
        changes = [{"text": text + "\nAn added paragraph.\n"}]
        send("textDocument/didChange", {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes})
        await_diagnostics(uri, version)
        times.append(time.perf_counter() - started)
        send("textDocument/didClose", {"textDocument": {"uri": uri}})
    server.kill()
    return statistics.median(times)


def measure(root: Path, runs: int) -> dict[str, float]:
    """What is compared takes turns, so that a machine whose speed drifts favours neither side."""
    times: defaultdict[str, list[float]] = defaultdict(list)
    for page, module in zip(typical_files(root, "text", runs), typical_files(root, "module", runs), strict=True):
        for name, command in (("cold", COLD), ("docrot", ["docrot", "check"]), ("cold", COLD)):
            times[name].append(seconds(command, root))
        times["page"].append(after_edit(root, page))
        times["module"].append(after_edit(root, module))
        seconds(SINCE, root)
        times["since"].append(seconds(SINCE, root))
        seconds(CHECK, root)
        for name, command in (("rumdl", RUMDL), ("unchanged", CHECK)) * 3:
            times[name].append(seconds(command, root))
    return {name: statistics.median(each) for name, each in times.items()} | {"server": in_server(root, runs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--large", type=Path, help="a project on which to measure peak memory")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Not `TRUEDOC_CACHE_DIR`, which would spare every run the search for the user's cache folder.
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ.pop("TRUEDOC_CACHE_DIR", None)
        os.environ.pop("VIRTUAL_ENV", None)
        total: Counter[str] = Counter()
        for root in options.projects:
            total.update(times := measure(root.resolve(), options.runs))
            print(root.name, *(f"{name} {value:.2f}" for name, value in times.items()), sep="  ", flush=True)
        print("sum", *(f"{name} {value:.2f}" for name, value in total.items()), sep="  ")
        print(f"cold: {total['docrot'] / total['cold']:.1f} times as fast as docrot (at least 5)")
        print(f"unchanged: {total['unchanged'] / total['rumdl']:.2f} of rumdl's time (at most 2)")
        for kind in ("page", "module"):
            print(f"one {kind}: unchanged + {(total[kind] - total['unchanged']) / total['cold']:.2f} of cold (0.2)")
        print(f"server: {total['server'] / total['unchanged']:.2f} of unchanged (at most 1)")
        print(f"--since, warm: {total['since'] / total['cold']:.2f} of cold (at most 2)")
        small, large = (write_project(Path(scratch, str(size)), size) for size in (300, 3000))
        growth = median(lambda: seconds(COLD, large), 3) / median(lambda: seconds(COLD, small), 3)
        memory = peak_megabytes(COLD, large) / peak_megabytes(COLD, small)
        print(f"ten times the size: {growth:.1f} times the time (12), {memory:.1f} times the memory (10)")
        if options.large:
            print(f"peak memory on {options.large.name}: {peak_megabytes(CHECK, options.large):.0f} MB (under 400)")


if __name__ == "__main__":
    main()
