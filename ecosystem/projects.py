"""Lays out the pinned projects from a folder of clones, which is only read."""

from __future__ import annotations

import hashlib
import subprocess
import tarfile
import tomllib
from pathlib import Path

_PINS_FILE = Path(__file__).with_name("projects.toml")
PINS: dict[str, dict[str, str]] = tomllib.loads(_PINS_FILE.read_text(encoding="utf-8"))


def folder_name(project: str) -> str:
    return project.replace("/", "+")


def chosen(words: list[str]) -> list[str]:
    """The projects whose names hold one of the words; all of them for none."""
    projects = [name for name in PINS if not words or any(word.lower() in name.lower() for word in words)]
    if not projects:
        raise SystemExit(f"no project matches {' '.join(words)}")
    return projects


def lay_out(project: str, clones: Path, work: Path) -> Path:
    """The project's work tree under `work`, made unless it is there already."""
    pin = PINS[project]
    tree = work / folder_name(project)
    done = tree / ".git" / f"pinned-{pin.get('commit') or pin['sha256']}"
    if not done.exists():
        tree.mkdir(parents=True, exist_ok=True)
        git(tree, "init", "-q")
        git(tree, "config", "remote.origin.url", f"https://github.com/{project}")
        if "commit" in pin:
            check_out(project, clones, pin["commit"], tree)
        else:
            _unpack(clones / pin["archive"], pin["sha256"], tree)
        done.touch()
    return tree


def git(tree: Path, *arguments: str, check: bool = True) -> str:
    return subprocess.run(["git", *arguments], cwd=tree, check=check, capture_output=True, text=True).stdout


def has_clone(project: str, clones: Path) -> bool:
    return _git_folder(project, clones) is not None


def pin_newest(project: str, clones: Path) -> str:
    """Add a project to the pins, at its clone's newest commit, which is returned."""
    commit = git(_objects(project, clones).parent, "--git-dir=.", "rev-parse", "HEAD").strip()
    PINS[project] = {"commit": commit}
    with _PINS_FILE.open("a", encoding="utf-8") as pins:
        pins.write(f'\n["{project}"]\ncommit = "{commit}"\n')
    return commit


def _git_folder(project: str, clones: Path) -> Path | None:
    clone = clones / folder_name(project)
    return next((each for each in (clone / ".git", clone / "repo", clone) if (each / "objects").is_dir()), None)


def _objects(project: str, clones: Path) -> Path:
    if folder := _git_folder(project, clones):
        return (folder / "objects").resolve()
    clone = clones / folder_name(project)
    raise SystemExit(f"no clone of {project}; run: git clone --bare https://github.com/{project} {clone}")


def check_out(project: str, clones: Path, commit: str, tree: Path) -> None:
    """Bring a work tree to a commit, borrowing the objects of the project's clone."""
    objects = _objects(project, clones)
    (tree / ".git/objects/info/alternates").write_text(f"{objects}\n")
    git(tree, "update-ref", "HEAD", commit)
    git(tree, "read-tree", "--reset", commit)
    git(tree, "clean", "-fdxq")
    # A clone may lack its largest files. Empty ones take their place, so that links to them still resolve.
    git(tree, "checkout-index", "-afu", check=False)
    for path in git(tree, "ls-files", "-dz").split("\0")[:-1]:
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).touch()


def _unpack(archive: Path, sha256: str, tree: Path) -> None:
    if not archive.is_file() or hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
        raise SystemExit(f"put the source release {archive.name} from PyPI (sha256 {sha256}) in {archive.parent}")
    with tarfile.open(archive) as release:
        inner = [member.replace(name=member.name.partition("/")[2]) for member in release if "/" in member.name]
        release.extractall(tree, inner, filter="data")
