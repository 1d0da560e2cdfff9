"""The cases, as small realistic projects to damage or to save in other ways."""

import os

from support.projects import check_json
from support.txtar import CASE_FOLDER, parse_case

CASES = {
    f"{path.parent.name}/{path.stem}": parse_case(path.read_bytes()) for path in sorted(CASE_FOLDER.rglob("*.txtar"))
}


def sample():
    """The first case of each rule; with TRUEDOC_ALL_CASES set, every case."""
    if os.environ.get("TRUEDOC_ALL_CASES"):
        return list(CASES)
    return sorted({name.partition("/")[0]: name for name in reversed(CASES)}.values())


def findings_in(case, root, files=None):
    """The case's findings, with `files` in place of its own."""
    case = case._replace(files=case.files | (files or {}))
    return check_json(case.lay_out(root), "--no-cache", *case.args)["findings"]
