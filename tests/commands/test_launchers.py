"""Which script a shell is given, against the real bash."""

import shutil
import subprocess

import pytest

from truedoc.commands.launchers import launches
from truedoc.snippets.shell import parse_shell
from truedoc.text import Fragment, Source

from support.tools import require


@pytest.mark.parametrize(
    "options",
    ["", "-x", "-x -e", "-eux", "-euo pipefail", "-e -o pipefail -x", "+x", "--norc -e", "-e --", "-c", "-e -s", "-xc"],
)
def test_a_script_is_found_behind_the_options_of_bash(tmp_path, options):
    require(shutil.which("bash"), "bash")
    (tmp_path / "brew.sh").write_text('echo "brewed $1"\n')
    line = f"bash {options} brew.sh -v"
    printed = subprocess.run(line.split(), cwd=tmp_path, input="", capture_output=True, text=True).stdout

    (command,) = parse_shell(Fragment.of(Source("page.md", line))).commands
    found = [(each.word.value, *(word.value for word in each.arguments)) for each in launches(command.words)]

    assert found == ([("brew.sh", "-v")] if printed == "brewed -v\n" else [])
