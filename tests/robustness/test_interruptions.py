"""A closed pipe, Ctrl-C and a signal end a run quietly, and leave nothing behind."""

import os
import signal
import subprocess
import sys

import pytest
from robustness.running import KILL_AFTER_S
from robustness.shapes import PROJECT, SHAPES

from support.projects import COMMAND, write_files


@pytest.mark.parametrize(
    "arguments", ["check", "check --diff --unsafe-fixes", "check nowhere", "rule", "baseline", "-h"]
)
@pytest.mark.parametrize("streams", [("stdout",), ("stdout", "stderr")], ids=" and ".join)
def test_a_closed_pipe(arguments, streams, tmp_path):
    write_files(tmp_path, PROJECT | {"a.md": "[a](READNE.md)\n"})
    reader, writer = os.pipe()
    os.close(reader)
    outputs = {"stderr": subprocess.PIPE} | dict.fromkeys(streams, writer)
    done = subprocess.run([*COMMAND, *arguments.split()], cwd=tmp_path, timeout=KILL_AFTER_S, **outputs)
    os.close(writer)
    assert done.returncode == (2 if "nowhere" in arguments else int(arguments.startswith("check")))
    assert b"Broken" not in (done.stderr or b"")


@pytest.mark.parametrize("module", ["truedoc.findings", "truedoc.cli.run_flags", "truedoc.markup.builder"])
def test_ctrl_c(module, tmp_path):
    """The signal goes to the whole process group, as a terminal's does, just as the module is imported."""
    hook = (
        "import os, signal, sys\n"
        f"sys.addaudithook(lambda event, about: event == 'import' and about[0] == {module!r} and os.killpg(0, 2))\n"
    )
    root = write_files(tmp_path / "project", PROJECT | SHAPES["pages"](600))
    done = subprocess.run(
        [*COMMAND, "check", "--no-cache"],
        cwd=root,
        env=os.environ | {"PYTHONPATH": str(write_files(tmp_path / "hook", {"sitecustomize.py": hook}))},
        capture_output=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        timeout=KILL_AFTER_S,
    )
    assert (done.returncode in (130, -signal.SIGINT), done.stdout, done.stderr) == (True, b"", b"")


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only there")
@pytest.mark.parametrize(
    ("method", "ending"),
    [("fork", signal.SIGTERM), ("fork", signal.SIGHUP), ("fork", signal.SIGKILL), ("spawn", signal.SIGTERM)],
)
def test_a_terminated_run_leaves_nothing(method, ending, tmp_path):
    """Only the main process gets the signal, from a worker that then would never finish by itself."""
    hook = (
        "import multiprocessing, os, sys, time\n"
        "def stall(event, about):\n"
        "    if event == 'open' and multiprocessing.parent_process():\n"
        f"        os.kill(os.getppid(), {int(ending)})\n"
        f"        time.sleep({2 * KILL_AFTER_S})\n"
        "sys.addaudithook(stall)\n"
    )
    start = f"import truedoc.cli, truedoc.engine.workers as w; w.START_METHOD = {method!r}; truedoc.cli.run_process()"
    hooks, temporary = write_files(tmp_path / "hook", {"sitecustomize.py": hook}), tmp_path / "temporary"
    temporary.mkdir()
    path = os.pathsep.join(filter(None, [str(hooks), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-c", start, "check", "--no-cache"],
        cwd=write_files(tmp_path / "project", PROJECT | SHAPES["pages"](600)),
        env=os.environ | {"PYTHONPATH": path, "TMPDIR": str(temporary), "TRUEDOC_WORKERS": "2"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        # The pipe stays open for as long as any of the run's processes lives.
        printed, _ = run.communicate(timeout=KILL_AFTER_S)
    assert (run.returncode, printed, list(temporary.iterdir())) == (-ending, b"", [])
