"""Each reader of a file that is no page, as a function of the file's text. The rest of its project is in memory."""

import contextlib
import tempfile
from functools import cache, partial
from pathlib import Path

from robustness.reader_projects import PAGE_SUFFIXES, READERS, read_files, reader_project

from truedoc.adoption.additions import LeftAlone, TextFile
from truedoc.adoption.yaml_files import add_entry, add_item
from truedoc.config.schema import Config
from truedoc.discovery.checked import checked_files
from truedoc.engine.applicable import rule_set
from truedoc.engine.evaluate import check_file, check_whole_project
from truedoc.engine.project import AnsweringProject
from truedoc.sites.built.html import built_page
from truedoc.text import decode
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.overlay import OverlayTree

_ASKING_RULES = (
    *("broken-link", "broken-anchor", "undefined-label", "missing-include", "autodoc-import-fails", "unknown-route"),
    *("missing-script", "unknown-option", "rejected-override"),
)
_FILES = {
    f"{path} of {name}": (name, path)
    for name in READERS
    for path in read_files(name)
    if not READERS[name].args and not path.endswith((*PAGE_SUFFIXES, ".inv", ".svg"))
}


@cache
def _empty_folder():
    return tempfile.TemporaryDirectory()


def _project_of(files):
    return AnsweringProject(OverlayTree(DiskTree(Path(_empty_folder().name)), files), Config())


def _in_its_project(name, path, text):
    project = _project_of(reader_project(name).files | {path: text.encode()})
    results = [check_file(project, each, rule_set(_ASKING_RULES)) for each in checked_files(project)]
    results.append(check_whole_project(project, "missing-include"))
    assert [crash.traceback for result in results for crash in result.crashes] == []


def _built_page(text):
    built_page(_project_of({"index.html": text.encode()}), "index.html")


def _added_to_by_init(text):
    file = TextFile(Path("a.yml"), text.encode(), decode("a.yml", text.encode()))
    with contextlib.suppress(LeftAlone):
        add_item(file, "repos", {"repo": "local", "hooks": [{"id": "truedoc"}]})
    with contextlib.suppress(LeftAlone):
        add_entry(file, "truedoc:\n  script: truedoc check\n")


FILE_READERS = {
    **{label: partial(_in_its_project, *place) for label, place in _FILES.items()},
    "built page": _built_page,
    "init": _added_to_by_init,
}


def file_seeds():
    """A text for each of `FILE_READERS`, after its name."""
    for label, (name, path) in _FILES.items():
        yield label, reader_project(name).files[path].decode()
    yield "built page", reader_project("built-site").files["build/index.html"].decode()
    yield "init", "# Hooks\nrepos: &all\n  - repo: local  # ours\n    hooks: [{id: lint}]\n\nci: {skip: [lint]}\n"
    yield "init", '{"repos": [{"repo": "local"}], "stages": ["test"]}'
    yield "init", "spec: {}\n---\nrepos: []\ntest:\n  script: |\n    pytest\n"
