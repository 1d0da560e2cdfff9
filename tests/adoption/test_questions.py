"""The questions of `truedoc init`, on a real terminal and on a pipe."""

import contextlib
import os
import select
import subprocess

import pytest

from support.projects import COMMAND, commit_all, git, write_files

pty = pytest.importorskip("pty")

SOURCE = "https://git.example/me/truedoc@v1"
INIT = [*COMMAND, "init", "--source", SOURCE]
NO_ORIGIN = "from truedoc.cli import init, main; init.installed_origin = lambda: None; exit(main(['init']))"
WITHOUT_ORIGIN = [COMMAND[0], "-c", NO_ORIGIN]
CTRL_C, CTRL_D = "\x03", "\x04"
PATIENCE_S = 120


@pytest.fixture
def shop(tmp_path):
    commit_all(write_files(tmp_path, {"README.md": "[Gone](gone.md)\n"}))
    return tmp_path


def changed(root):
    return {line[3:] for line in git(root, "status", "--porcelain").splitlines()}


def converse(root, command, dialogue):
    """The exit code, after typing each answer once its question has been shown."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command, cwd=root, pass_fds=[theirs], preexec_fn=lambda: os.login_tty(theirs))
    os.close(theirs)
    try:
        for question, answer in dialogue:
            shown = b""
            while question.encode() not in shown:
                assert select.select([ours], [], [], PATIENCE_S)[0], shown
                shown += os.read(ours, 4096)
            os.write(ours, answer.encode())
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error
            while select.select([ours], [], [], PATIENCE_S)[0] and os.read(ours, 4096):
                pass
        return process.wait(PATIENCE_S)
    finally:
        process.kill()
        os.close(ours)


def test_each_offer_has_its_own_answer(shop):
    dialogue = [
        ("Its GIT_URL@COMMIT", "truedoc\n"),
        ("must be a git URL", f"{SOURCE}\n"),
        ("Write truedoc.toml? [Y/n]", "maybe\n"),
        ("Please answer y or n", "No\n"),
        ("truedoc.yml? [Y/n]", "\n"),
        ("Write .pre-commit-config.yaml? [Y/n]", "n\n"),
        ("Write .truedoc-baseline? [Y/n]", "y\n"),
    ]
    assert converse(shop, WITHOUT_ORIGIN, dialogue) == 0
    assert changed(shop) == {".github/", ".truedoc-baseline"}
    assert SOURCE in (shop / ".github/workflows/truedoc.yml").read_text()


@pytest.mark.parametrize(("key", "code"), [(CTRL_C, 130), (CTRL_D, 2)])
def test_leaving_halfway_writes_nothing(shop, key, code):
    assert converse(shop, INIT, [("truedoc.toml? [Y/n]", "y\n"), ("truedoc.yml? [Y/n]", key)]) == code
    assert changed(shop) == set()


def test_a_file_that_is_edited_during_the_questions_is_not_overwritten(shop):
    def dialogue():
        yield "truedoc.toml? [Y/n]", "y\n"
        write_files(shop, {".pre-commit-config.yaml": "# mine\n"})
        yield "[Y/n]", "y\ny\ny\n"

    assert converse(shop, INIT, dialogue()) == 2
    assert changed(shop) == {".pre-commit-config.yaml"}
    assert (shop / ".pre-commit-config.yaml").read_text() == "# mine\n"


def test_a_pipe_may_answer(shop):
    assert subprocess.run(INIT, cwd=shop, input=b"n\nn\nn\ny\n", capture_output=True, check=False).returncode == 0
    assert changed(shop) == {".truedoc-baseline"}


def test_with_nobody_to_answer_it_shows_the_offers_and_does_not_hang(shop):
    silent, writer = os.pipe()
    ran = subprocess.run(INIT, cwd=shop, stdin=silent, capture_output=True, text=True, timeout=PATIENCE_S, check=False)
    os.close(silent)
    os.close(writer)
    assert (ran.returncode, "--yes" in ran.stderr, "id: truedoc" in ran.stdout) == (2, True, True)
    assert changed(shop) == set()
