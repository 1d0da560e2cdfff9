"""Runs `--fix` over many small files at once."""

from pathlib import Path
from typing import NamedTuple

from support.projects import check_json, truedoc, write_files


class Fixed(NamedTuple):
    before: str
    findings: list[dict]
    safely: str
    """The file after `--fix`."""
    fully: str
    """The file after `--fix --unsafe-fixes`."""


def fix_all(root, files, *arguments):
    """What is reported of each file, and what becomes of it."""
    write_files(root, files)
    findings = check_json(root, *arguments)["findings"]
    stages = []
    for flags in (["--fix"], ["--fix", "--unsafe-fixes"]):
        ran = truedoc(root, "check", "-v", *flags, *arguments)
        assert ran.code in (0, 1), ran.err
        assert "not applied" not in ran.err
        stages.append({path: Path(root, path).read_bytes().decode() for path in files})
    return {
        path: Fixed(text, [each for each in findings if each["path"] == path], stages[0][path], stages[1][path])
        for path, text in files.items()
    }
