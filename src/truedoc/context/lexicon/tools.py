"""Programs that pages run whatever their project is, so that a line of theirs says nothing of its code."""

from __future__ import annotations

from truedoc.context.lexicon.commands import SENTENCE_WORDS
from truedoc.text.regex import regex

_SHELL = """
    alias awk basename cat cd chmod chown command cp cut date declare df diff dirname du echo eval exit export find
    grep gunzip gzip head jq kill less ln local ls man mkdir mktemp more mount mv open pkill popd printf ps pushd read
    readlink readonly realpath return rg rm rmdir sed seq set sha256sum shift sleep sort tail tar tee test touch tr
    trap tree type ulimit uname uniq unset unzip wait wc which xargs yq zip
"""
_SYSTEM = """
    add-apt-repository adduser code curl dmesg env ffmpeg gh git gpg hostname ifconfig ip iptables journalctl ldconfig
    lsof modprobe nano nc netstat nmcli nvidia-smi openssl pgrep ping rsync scp screen service ssh-keygen sudo sysctl
    systemctl telnet tmux udevadm update-alternatives useradd usermod vi vim wget where
"""
_INSTALLERS = """
    apk apt apt-get brew bundle choco conda dnf dpkg ensurepip gem hatch mamba micromamba pacman pdm pip pip-compile
    pip3 pipenv pipx pixi poetry pyenv rpm rustup scoop snap twine uv virtualenv winget yum zypper
"""
_DEVELOPMENT = """
    black build cargo cmake coverage flake8 g++ gcc go ipykernel isort jupyter make mkdocs mypy ninja node nox npm npx
    nvcc pnpm pre-commit pre_commit pylint pyright pytest ruff sphinx sphinx-autobuild sphinx-build tox yarn
"""
_HOSTING = "aws az docker-compose gcloud gsutil helm sacct scancel scontrol sinfo squeue terraform"

RUNNING_ELSEWHERE = frozenset({"docker", "podman", "kubectl", "ssh"})
"""A line of these may end in another command."""

GENERAL_TOOLS = RUNNING_ELSEWHERE.union(" ".join((_SHELL, _SYSTEM, _INSTALLERS, _DEVELOPMENT, _HOSTING)).split())

LINKING_WORDS = frozenset({*SENTENCE_WORDS, "a", "an", "at", "for", "from", "in", "not", "of", "on", "to", "with"})
"""Anywhere on the line of an unknown program, these make it output or prose: `done in 3 s`."""

FILE_TOOLS = frozenset(
    {"cp", "mv", "touch", "wget", "scp", "ln", "vi", "vim", "nano", "code", "rm", "echo", "git", "tee", "ls"}
)
"""These create, copy or only name the files that they are given, so such a file need not exist yet."""
TRANSFERRING_VERBS = frozenset({"download", "pull", "fetch", "cp"})
"""The same, as a subcommand of any program: `shop download prices.json`."""

COMMON_PROGRAM = regex(r"echo|printf|git|curl|wget|export|cd|cat|pip3?|python3?|uv|docker|sudo|grep|sed|ssh|mkdir|ls")
"""A line that starts with one of these is surely a command, and neither output nor prose."""
SINGLE_HYPHEN_PROGRAMS = ("ffmpeg", "ffprobe", "find", "go", "java", "javac", "openssl")
"""Their long options have one hyphen: `find -name`."""
