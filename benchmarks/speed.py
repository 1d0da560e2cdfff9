"""Times truedoc beside its peers, in one run, and prints the table of docs/performance.md.

Times are whole-process medians, summed over the projects. A row whose argument is left out is skipped.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from per_line import TARGET, costs_of, over_target, trees_in, worst_against_median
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


class Row(NamedTuple):
    run: str
    measured: str
    target: str
    is_met: bool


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
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        children = _read_proc(f"{process.pid}/task/{process.pid}/children").split()
        peak = max(peak, sum(_kilobytes(pid) for pid in (process.pid, *children)))
        time.sleep(0.01)
    return peak / 1024


def _kilobytes(pid: int | str) -> int:
    size = re.search(r"Pss: *(\d+)", _read_proc(f"{pid}/smaps_rollup"))
    return int(size[1]) if size else 0


def _read_proc(path: str) -> str:
    """Empty for a process that has ended."""
    try:
        return Path("/proc", path).read_text()
    except OSError:
        return ""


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


def rows_of_times(total: Mapping[str, float]) -> Iterator[Row]:
    cold, unchanged = total["cold"], total["unchanged"]
    lead = total["docrot"] / cold
    measured = f"{cold:.2f} s; {lead:.1f} times as fast as docrot ({total['docrot']:.2f} s)"
    yield Row("Cold, `--no-cache`", measured, "4 times as fast, and on toward 12", lead >= 4)
    lag = unchanged / total["rumdl"]
    measured = f"{unchanged:.2f} s; {lag:.2f} times rumdl's time ({total['rumdl']:.2f} s)"
    yield Row("Nothing changed", measured, "At most twice its time", lag <= 2)
    for kind in ("page", "module"):
        share = (total[kind] - unchanged) / cold
        measured = f"{total[kind]:.2f} s; unchanged, plus {share:.2f} of cold"
        yield Row(f"One {kind} edited", measured, "Unchanged, plus a fifth of cold", share <= 1 / 5)
    share = total["server"] / unchanged
    measured = f"{total['server']:.2f} s; {share:.2f} of unchanged"
    yield Row("An edit in the language server", measured, "At most as long as unchanged", share <= 1)
    share = total["since"] / cold
    yield Row("`--since`, warm", f"{total['since']:.2f} s; {share:.2f} of cold", "At most twice cold", share <= 2)


def row_of_lines(work: Path) -> Row:
    costs = list(costs_of(trees_in(work)))
    target = f"At most {TARGET} times the median project's"
    name = "CPU for each line of input, in the worst ecosystem project"
    return Row(name, worst_against_median(costs), target, not over_target(costs))


def row_of_growth(scratch: Path, size: int) -> Row:
    small, large = (write_project(scratch / str(each), each) for each in (size, 10 * size))
    time_ratio = median(lambda: seconds(COLD, large) / seconds(COLD, small), 3)
    memory_ratio = peak_megabytes(COLD, large) / peak_megabytes(COLD, small)
    measured = f"{time_ratio:.1f} times the time, {memory_ratio:.1f} times the memory"
    name = "Ten times the size, recipes and configs included"
    return Row(name, measured, "12 times the time, 10 times the memory", time_ratio <= 12 and memory_ratio <= 10)


def row_of_memory(root: Path) -> Row:
    peak = peak_megabytes(CHECK, root)
    measured = f"{peak:.0f} MB, on {len(os.sched_getaffinity(0))} cores"
    return Row(f"Peak memory on {root.name}, with the default workers", measured, "Under 400 MB", peak < 400)


def rows(options: argparse.Namespace, scratch: Path) -> Iterator[Row]:
    total: Counter[str] = Counter()
    for root in options.projects:
        total.update(times := measure(root.resolve(), options.runs))
        print(root.name, *(f"{name} {value:.2f}" for name, value in times.items()), sep="  ", file=sys.stderr)
    if total:
        yield from rows_of_times(total)
    if options.ecosystem:
        yield row_of_lines(options.ecosystem)
    if options.size:
        yield row_of_growth(scratch, options.size)
    if options.large:
        yield row_of_memory(options.large.resolve())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, help="git work trees that may be edited; edits are undone")
    parser.add_argument("--ecosystem", type=Path, help="the folder of work trees that `ecosystem/check.py` leaves")
    parser.add_argument("--large", type=Path, help="a project on which to measure peak memory")
    parser.add_argument("--size", type=int, default=100, help="pages in the smaller generated project; 0 skips both")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if missing := [peer for peer in ("docrot", "rumdl") if options.projects and not shutil.which(peer)]:
        parser.error(f"{' and '.join(missing)} must be on PATH")
    with tempfile.TemporaryDirectory() as scratch:
        # Not `TRUEDOC_CACHE_DIR`, which would spare every run the search for the user's cache folder.
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ.pop("TRUEDOC_CACHE_DIR", None)
        os.environ.pop("VIRTUAL_ENV", None)
        print("| Run | Measured | Target | Met |\n|---|---|---|---|", flush=True)
        for row in rows(options, Path(scratch)):
            print(f"| {row.run} | {row.measured} | {row.target} | {'Yes' if row.is_met else 'No'} |", flush=True)


if __name__ == "__main__":
    main()
