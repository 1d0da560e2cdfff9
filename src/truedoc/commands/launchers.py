"""Finds what a command line really starts, behind `sudo`, `uv run`, `python -m`, `torchrun` and the like."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from truedoc.syntax.shell.model import Word
from truedoc.syntax.shell.programs import PYTHON
from truedoc.text.regex import regex

_ASSIGNMENT = regex(r"[A-Za-z_]\w*=")
_ANY_PYTHON = regex(r"(?:.*/)?(?:python|pypy)[\d.]*(?:\.exe)?|py|\$\{?PYTHON\w*\}?")
_SHELLS = frozenset({"bash", "sh", "zsh", "source", "."})
# The options after which a shell still runs a script, unlike `-c` and `-s`. `-o` takes a value, as in `-euo pipefail`.
_SHELL_SETTING = regex(r"[-+](?:[aefiluvx]+o?|o)|--(?:login|noprofile|norc|posix|verbose)")
_MAX_LAUNCHERS = 8


class Launch(NamedTuple):
    kind: Literal["program", "module", "python", "file"]
    """A `program` is found on PATH; `python` is a script that Python is given; a `file` is run in some other way."""
    word: Word
    arguments: Sequence[Word]
    is_elsewhere: bool = False
    """A launcher changes the folder or the project that it runs in."""

    @property
    def program(self) -> str:
        """Its name without a folder or a version: `tox` for `.venv/bin/tox` and for `tox@4`."""
        return re.split("[@=]", self.word.value.rpartition("/")[2])[0]

    @property
    def is_bare(self) -> bool:
        """Whether it is named without a folder, as `train.py` and `./train.py` are."""
        return "/" not in self.word.value.removeprefix("./")


class _Wrapper(NamedTuple):
    flags: str
    """Its options that take no value. Any other is taken to have one."""
    operands: int = 0
    """How many words come before the command."""
    is_elsewhere: bool = False
    """The command runs in a container."""


_UV_FLAGS = (
    "-q -v -n -U -m --module --script -s --quiet --verbose --frozen --locked --no-sync --isolated --active --offline "
    "--all-extras --all-groups --all-packages --no-dev --dev --only-dev --no-project --exact --no-cache --upgrade "
    "--no-editable --no-default-groups --refresh --no-env-file --no-progress --managed-python --inexact --reinstall"
)
_APPTAINER_FLAGS = "--nv --rocm -e --cleanenv -c --contain -C --containall --no-home --writable-tmpfs -f --fakeroot"
_WRAPPERS = {
    "sudo": _Wrapper("-E -H -n -i -s -b -S --preserve-env"),
    "env": _Wrapper("-i -"),
    "time": _Wrapper("-p -v"),
    "nohup": _Wrapper(""),
    "exec": _Wrapper(""),
    "nice": _Wrapper(""),
    "stdbuf": _Wrapper("-oL -eL -o0"),
    "watch": _Wrapper("-d -t -c"),
    "timeout": _Wrapper("--foreground --preserve-status", operands=1),
    "taskset": _Wrapper("-c -a", operands=1),
    "numactl": _Wrapper("-l --localalloc"),
    "srun": _Wrapper("--pty --exclusive -l --label -u"),
    "mpirun": _Wrapper("--allow-run-as-root --oversubscribe"),
    "mpiexec": _Wrapper("--allow-run-as-root --oversubscribe"),
    "uvx": _Wrapper(_UV_FLAGS),
    "uv run": _Wrapper(_UV_FLAGS),
    "uv tool run": _Wrapper(_UV_FLAGS),
    "pipx run": _Wrapper("--no-cache -q -v"),
    "conda run": _Wrapper("--no-capture-output --live-stream"),
    "mamba run": _Wrapper("--no-capture-output --live-stream"),
    "micromamba run": _Wrapper(""),
    "pyenv exec": _Wrapper(""),
    "xvfb-run": _Wrapper("-a --auto-servernum -l"),
    "sbatch": _Wrapper("--exclusive --wait -W --parsable --requeue --no-requeue -H --hold -v -Q --test-only"),
    "ray job submit": _Wrapper("--no-wait -v"),
    "docker exec": _Wrapper("-i -t -it -ti -d --interactive --tty --detach --privileged", 1, is_elsewhere=True),
    **{
        f"{tool} {verb}": _Wrapper(_APPTAINER_FLAGS, 1, is_elsewhere=True)
        for tool in ("apptainer", "singularity")
        for verb in ("run", "exec")
    },
    **{f"{tool} run": _Wrapper("-q -v") for tool in ("poetry", "pdm", "pipenv", "hatch", "rye", "pixi")},
}
_STARTING_SEVERAL = ("mpirun", "mpiexec", "srun")
"""After a lone `:`, these take the options and the command of a further program."""
_MOVING_OPTIONS = ("--directory", "--cwd", "--chdir", "--project", "-C", "-D")
# These take options of their own, and then a Python script or `-m` and a module.
_SCRIPT_LAUNCHERS = (
    "torchrun",
    "deepspeed",
    "accelerate launch",
    "coverage run",
    "colossalai run",
    "accelerate-launch",
)
TRAINING_LAUNCHERS = ("accelerate", "deepspeed", "torchrun")
"""The programs that start a training script on several devices, and may be given a config of their own."""
_LAUNCHING_MODULES = frozenset(
    {"torch.distributed.run", "torch.distributed.launch", "accelerate.commands.launch", "cProfile", "pdb", "debugpy"}
)


def launches(words: Sequence[Word]) -> list[Launch]:
    """Each program that the line starts, outermost first. A launcher is a program too."""
    found: list[Launch] = []
    is_elsewhere = False
    for _ in range(_MAX_LAUNCHERS):
        while words and _ASSIGNMENT.match(words[0].value):
            words = words[1:]
        if not words:
            break
        titles = _titles(words)
        wrapper = next((title for title in titles if title in _WRAPPERS), None)
        if wrapper is None:
            return [*found, *(each._replace(is_elsewhere=is_elsewhere) for each in _unwrapped(words, titles, found))]
        start = _after_options(words, len(wrapper.split()), _WRAPPERS[wrapper])
        found.append(Launch("program", words[0], words[1:start]))
        options = [word.value.partition("=")[0] for word in words[:start]]
        is_elsewhere |= _WRAPPERS[wrapper].is_elsewhere or any(option in _MOVING_OPTIONS for option in options)
        if wrapper == "uv run" and words[start:] and ("-m" in options or "--module" in options):
            return [*found, Launch("module", words[start], words[start + 1 :], is_elsewhere)]
        words = words[start:]
        if wrapper in _STARTING_SEVERAL:
            words = list(takewhile(lambda word: word.value != ":", words))
    return found


def is_launcher(launch: Launch) -> bool:
    """Whether it is a program that starts another, as `torchrun` and `uv run` do."""
    titles = _titles((launch.word, *launch.arguments))
    return any(title in _WRAPPERS or title in _SCRIPT_LAUNCHERS for title in titles)


def is_interpreter(word: str) -> bool:
    """Whether a word names Python or a shell, so that what follows is for another program."""
    name = word.rpartition("/")[2]
    return name in ("bash", "sh") or PYTHON.fullmatch(name) is not None


def starts_scripts(name: str) -> bool:
    """Whether it is the bare name of a program that usually runs a project's script: `python3`, `torchrun`."""
    return name in ("bash", *TRAINING_LAUNCHERS) or PYTHON.fullmatch(name) is not None


def _titles(words: Sequence[Word]) -> list[str]:
    """What the program may be called, the longest first: `uv tool run`, `uv tool` and `uv`."""
    return [" ".join(word.value for word in words[:count]) for count in (3, 2, 1)]


def _after_options(words: Sequence[Word], index: int, wrapper: _Wrapper) -> int:
    """The index of the command that a wrapper starts, given the index of the wrapper's first option."""
    flags = wrapper.flags.split()
    while index < len(words) and (text := words[index].value).startswith("-"):
        if text == "--":
            return index + 1
        index += 1 if text in flags or "=" in text else 2
    return index + wrapper.operands


def _unwrapped(words: Sequence[Word], titles: list[str], wrappers: list[Launch]) -> list[Launch]:
    """What a line starts once its `wrappers` are taken off. `titles` are those of its first words."""
    first, rest = words[0], words[1:]
    if _ANY_PYTHON.fullmatch(first.value):
        return _python(rest)
    if first.value in _SHELLS:
        return _shell(rest)
    if first.value.endswith(".py") and wrappers and wrappers[-1].word.value in ("uv", "pdm", "pipx"):
        return [Launch("python", first, rest)]
    if wrappers and wrappers[-1].word.value == "sbatch":
        return [Launch("file", first, rest)]
    if "/" in first.value and not re.search(r"(?:venv|env)/(?:bin|Scripts)/[^/]+$", first.value):
        return [Launch("file", first, rest)]
    launcher = next((title for title in titles if title in _SCRIPT_LAUNCHERS), None)
    launched = _launched(words[len(launcher.split()) :]) if launcher else []
    return [Launch("program", first, rest), *launched]


def _shell(words: Sequence[Word]) -> list[Launch]:
    """The script that a shell runs when given these arguments: `build.sh` for `-e build.sh`."""
    index = 0
    while index < len(words) and (text := words[index].value).startswith(("-", "+")):
        if text == "--":
            index += 1
            break
        if not _SHELL_SETTING.fullmatch(text):
            return []
        index += 2 if text.endswith("o") else 1
    return [Launch("file", words[index], words[index + 1 :])] if words[index:] else []


def _python(words: Sequence[Word]) -> list[Launch]:
    """The script or module that Python runs when given these arguments, and any that this launches in turn."""
    index = 0
    while index < len(words) and (text := words[index].value).startswith("-"):
        if re.fullmatch(r"-[a-bd-ln-zA-Z]*m", text) and words[index + 1 :]:
            module, rest = words[index + 1], words[index + 2 :]
            if module.value == "coverage" and rest and rest[0].value == "run":
                return _launched(rest[1:])
            return [Launch("module", module, rest), *(_launched(rest) if module.value in _LAUNCHING_MODULES else [])]
        if text == "-" or text.startswith(("-m", "-c", "--")) or (text.endswith("c") and text[1] not in "WX"):
            return []
        index += 2 if text in ("-W", "-X") else 1
    return [Launch("python", words[index], words[index + 1 :])] if words[index:] else []


def _launched(words: Sequence[Word]) -> list[Launch]:
    """The script or module among the arguments of a launcher such as `torchrun`."""
    for index, word in enumerate(words):
        if word.value in ("--no_python", "--no-python"):
            break
        if word.value in ("-m", "--module") and words[index + 1 :] and not words[index + 1].value.startswith("-"):
            return [Launch("module", words[index + 1], words[index + 2 :])]
        if word.value.endswith(".py") and not word.value.startswith("-"):
            return [Launch("python", word, words[index + 1 :])]
        is_value = index and words[index - 1].value.startswith("-") and "=" not in words[index - 1].value
        if not word.value.startswith("-") and not is_value and word.is_literal and not word.is_optional:
            break
    return []
