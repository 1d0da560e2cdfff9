"""A script's variables are put into its commands as bash does it, or else left unknown."""

import subprocess

import pytest

from truedoc.commands.steps import steps
from truedoc.markup.documents import documents

from support.projects import open_project

PATH = "examples/tills/run.sh"


def launched(tmp_path, text, path=PATH):
    project = open_project(tmp_path, {path: text})
    return [step.launch for step in steps(project, documents(project, path)[0]) if step.launch.word.value == "shop"]


def shown(tmp_path, text, path=PATH):
    """The arguments of each `shop` command, with brackets around those that only some runs pass."""
    return [
        " ".join(f"[{word.value}]" if word.is_optional else word.value for word in launch.arguments)
        for launch in launched(tmp_path, text, path)
    ]


@pytest.mark.parametrize(
    "script",
    [
        'ARGS=(a=1 --b "c d")\nshop "${ARGS[@]}" last',
        "ARGS=(\n  --a 1  # why (not)\n  # --gone\n  --b \\\n 2\n)\nshop ${ARGS[@]}",
        'A=(--a)\nA+=(--b)\nB=("${A[@]}" --c)\nA=(--late)\nshop "${B[@]}"',
        'A=(--a)\nA=("${A[@]}" --b)\nshop ${A[@]+"${A[@]}"}',
        'declare -a A=()\nshop go "${A[@]}"',
        'OPTS="--a 1 \\\n  --b 2"\nOPTS="$OPTS --c"\nOPTS+=" --d"\nshop $OPTS',
        'NAME="two words"\nshop --name "$NAME" --size=${SIZE:-3}',
        'N=1\nA=(--n $N)\nN=2\nshop "${A[@]}" --m=$N',
        'export RUN="shop go"\nARGS=" --a 1 "\nCMD="$RUN $ARGS"\n$CMD --more',
        "CMD=\"shop go --name 'a b'\"\neval $CMD",
        'CMD="true && shop go --a"\neval "$CMD"',
        'CMD="shop go --a > /dev/stdout"\neval "$CMD"',
        'CMD=(shop go)\nCMD+=(--a)\n"${CMD[@]}"',
        'MODE=${MODE:-"fast"}\nshop $MODE ${1:-first}',
        'A="--a 1"\nbash -c "shop go $A"',
        'main() {\n  local A=(--a)\n  shop "${A[@]}"\n}\nmain',
        "A=1\nshop '$A' \\$A",
        "cat <<EOF >/dev/null\n$ not a prompt\nEOF\nshop go",
    ],
)
def test_as_bash(tmp_path, script):
    prelude = "shop() { printf '%s\\0' \"$@\"; }; export -f shop\n"
    given = subprocess.run(["bash", "-c", prelude + script], capture_output=True, text=True, check=True, env={})
    (launch,) = launched(tmp_path, script)
    assert [word.value for word in launch.arguments] == given.stdout.split("\0")[:-1]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('A=(--a)\nif x; then A+=(--b 1); fi\nshop "${A[@]}"', ["--a [--b] [1]"]),
        ('A=()\n[[ $X ]] && A+=(--b)\nshop "${A[@]}"', ["[--b]"]),
        ('A=""\ncase $1 in\na) A="--a";;\nb) A="--b";;\nesac\nshop $A', ["[--a] [--b]"]),
        ('if x; then A=(--a); shop "${A[@]}"; else A=(--b); shop "${A[@]}"; fi', ["--a", "--b"]),
        ('A=(--a)\nif x; then A+=(--b); fi\nif y; then shop "${A[@]}"; fi', ["--a ${A[@]}"]),
        ("M=fast\nif x; then M=slow; fi\nshop $M --m=$M", ["$M --m=$M"]),
        ("M=fast\nfor M in a b; do shop $M; done", ["$M"]),
        ("M=\nshop --m $M --n=$M", ["--m $M --n=$M"]),
        ("M=fast\nsource models.sh\nN=1\nsource .venv/bin/activate\nshop $M $N", ["$M 1"]),
        ("! shop a\nif shop b; then exit 1; fi\nif ! shop c; then exit 1; fi", ["c"]),
        ("x ||\nexit 1\nshop a\nexit 0\nshop b", ["a"]),
        ('A="--a --b"\nA="${A/--b/}"\nshop $A', ["$A"]),
        ("M=fast\nread M\nshop $M", ["$M"]),
        ("M=fast\ngo() { shop $M; }\nM=slow\ngo", ["$M"]),
        ("M=a\nwhile x; do shop $M; M=b; done", ["$M"]),
        ("M=fast other\nshop $M ${EXTRA:-}", ["$M ${EXTRA:-}"]),
        ('go() { shop go "$@"; }\ngo --a 1', ["go $@", "go --a 1"]),
        ('go() { shift; shop "$@"; }\ngo name --a', ["$@"]),
    ],
)
def test_what_depends_on_the_run(tmp_path, script, expected):
    assert shown(tmp_path, script) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('$(dirname "$0")', "./examples/tills"),
        ('"$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd)"', "./examples/tills"),
        ('$(dirname "$(readlink -f "$0")")', "./examples/tills"),
        ('"$( cd "$(dirname "$0")/../.." ; pwd -P )"', "."),
        ("`dirname $0`", "./examples/tills"),
        ("${0%/*}", "./examples/tills"),
        ("$(git rev-parse --show-toplevel)", "."),
        ("$(pwd)", "$(pwd)"),
    ],
)
def test_paths_from_the_scripts_own(tmp_path, value, expected):
    assert shown(tmp_path, f'HERE={value}\nshop "$HERE/a.yaml"') == [f"{expected}/a.yaml"]


def test_an_entry_keeps_its_place(tmp_path):
    (launch,) = launched(tmp_path, 'N=3\nARGS=(\n  --size=$N\n)\nshop "${ARGS[@]}"')
    assert launch.arguments[0].content.location(0, 6)[1:] == (3, 3, 3, 9)


def test_variables_that_double_are_given_up(tmp_path):
    doubling = "".join(f'V{n + 1}="$V{n} $V{n} $V{n} $V{n}"\n' for n in range(40))
    (launch,) = launched(tmp_path, f"V0=--a\n{doubling}shop $V40 x$V40")
    assert not launch.arguments[0].is_literal


def test_a_page_gets_only_its_lists_of_options(tmp_path):
    page = '```sh\nNAME=mine\nARGS=(--a 1)\nshop $NAME "${ARGS[@]}"\n```\n'
    assert shown(tmp_path, page, "README.md") == ["$NAME --a 1"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.yaml", "# Run it:\n#   shop run --config \\\n#     small\n#\n# shop runs it with --config\nk: 1\n", 1),
        ("a.yaml", "# shop run --config small, or the like\nk: 1\n# shop run --config old\n", 0),
        ("a.sh", "#!/bin/bash\n#SBATCH --nodes=1\n# Usage: shop run --config small\necho\n", 1),
        ("a.py", '"""Sells.\n\n    $ shop run --config \\\\\n        small\n"""\n', 1),
        ("a.py", '# Licence\nimport os\n\n"""\nUse `shop run --config small`.\n"""\n', 1),
        ("a.py", 'print(\n"""\nshop run --config small\n""")\n', 0),
    ],
)
def test_commands_in_a_header(tmp_path, path, text, expected):
    assert shown(tmp_path, text, f"examples/{path}") == ["run --config small"] * expected
