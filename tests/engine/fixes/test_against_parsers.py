"""Each fix of a shell or data block gives real bash the words, or the real parser the values, that were meant."""

import ast
import json
import subprocess
import textwrap
import tomllib

import pytest

from support.fixing import fix_all

# A block, the commands that were meant, and whether its fix is safe.
SHELL = [
    ("curl -s \\ \n  -o out", [["curl", "-s", "-o", "out"]], True),
    ("curl -s \\\t \n-o out", [["curl", "-s", "-o", "out"]], True),
    ("curl --silent\\ \n--fail", [["curl", "--silent", "--fail"]], True),
    ("curl -d \\ \n  '{}'", [["curl", "-d", "{}"]], True),
    ("pip install \\ \n  tea", [["pip", "install", "tea"]], True),
    ("tr -d x \\ \n  -s", [["tr", "-d", "x", "-s"]], True),
    ("pip install tea \\ \ncups", [["pip", "install", "tea", "cups"]], False),
    ("curl -s \\\\\n  -o out \\\\\n  host", [["curl", "-s", "-o", "out", "host"]], False),
    ("curl -s \\\\ \n  -o out", [["curl", "-s", "-o", "out"]], False),
    ("curl -s\\\\\n  -o out", [["curl", "-s", "-o", "out"]], False),
    ("curl -s\n  -o out", [["curl", "-s", "-o", "out"]], False),
    ("curl -s\\\n--fail", [["curl", "-s", "--fail"]], False),
    ("cut -d \\ \n  -f 2", [["cut", "-d", " ", "-f", "2"]], False),
    ("curl –silent –o out", [["curl", "--silent", "-o", "out"]], False),
    ("find . –name tea", [["find", ".", "-name", "tea"]], False),
]
RIGHT = [
    ("tr -d \\ ", [["tr", "-d", " "]]),
    ("tr -d \\ \nls", [["tr", "-d", " "], ["ls"]]),
    ("tr -d \\ \n\nls", [["tr", "-d", " "], ["ls"]]),
    ("tr -s \\  \nls", [["tr", "-s", " "], ["ls"]]),
    ("sudo tr -d \\ \nls", [["sudo", "tr", "-d", " "], ["ls"]]),
    ("tr _ \\ \nls", [["tr", "_", " "], ["ls"]]),
    ("cut -f2 -d\\ \nls", [["cut", "-f2", "-d "], ["ls"]]),
    ("cut -f2 \\\n  -d \\ \nls", [["cut", "-f2", "-d", " "], ["ls"]]),
    ("cut --delimiter=\\ \nls", [["cut", "--delimiter= "], ["ls"]]),
    ("IFS=\\ \nls", [["ls"]]),
    ("curl -F \\ \nls", [["curl", "-F", " "], ["ls"]]),
    ("tr / \\\\\nls", [["tr", "/", "\\"], ["ls"]]),
]
BEYOND_REPAIR = ["rm –rf build", "pip install \\\n  tea \\ \npip list", "curl -s \\\n\n  host\nls"]
DATA = [
    ("json", '{"a": [1, 2,], "b": ",]",}', {"a": [1, 2], "b": ",]"}, True),
    ("json", '{\n  "a": "\\\\",\n}', {"a": "\\"}, True),
    ("json", '{\n  "a": 1\n  "b": 2\n}', {"a": 1, "b": 2}, False),
    ("json", '{"a": None, "b": "None"}', {"a": None, "b": "None"}, False),
    ("toml", "a = True", {"a": True}, False),
    ("toml", '[shop]\nname = "Leaf"\nversion = 1.2.3', {"shop": {"name": "Leaf", "version": "1.2.3"}}, False),
]
PLACES = ("top", "item", "quote", "rst", "docstring", "notebook", "crlf")
BLOCKS = [
    *(("bash", code) for code in (*(each[0] for each in (*SHELL, *RIGHT)), *BEYOND_REPAIR)),
    *(each[:2] for each in DATA),
]


def in_file(language, code, place, number):
    fence = f"```{language}\n{code}\n```\n"
    match place:
        case "item":
            return f"P{number}.md", "- Run:\n\n" + textwrap.indent(fence, "  ")
        case "quote":
            return f"P{number}.md", textwrap.indent(fence, "> ", lambda line: True)
        case "rst":
            return f"P{number}.rst", f".. code:: {language}\n\n{textwrap.indent(code, '   ')}\n\nDone.\n"
        case "docstring":
            return f"shop/p{number}.py", '"""Run:\n\n' + fence.replace("\\", "\\\\") + '"""\n'
        case "notebook":
            cell = {"cell_type": "markdown", "metadata": {}, "source": fence.splitlines(keepends=True)}
            return f"docs/p{number}.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}, indent=1)
    return f"P{number}.md", fence.replace("\n", "\r\n") if place == "crlf" else fence


def code_in(content, place):
    """The block as a reader would copy it."""
    match place:
        case "rst":
            return textwrap.dedent(content.partition("\n\n")[2].removesuffix("\n\nDone.\n"))
        case "docstring":
            content = ast.literal_eval(content)
        case "notebook":
            content = "".join(json.loads(content)["cells"][0]["source"])
    lines = [line[2:] if place in ("item", "quote") else line for line in content.replace("\r\n", "\n").split("\n")]
    first, last = (index for index, line in enumerate(lines) if line.startswith("```"))
    return "\n".join(lines[first + 1 : last])


def run_by_bash(code):
    """The words that each program would get. No program is found, so none runs."""
    prelude = "PATH=/nowhere\ncommand_not_found_handle() { printf '%s\\0' \"$@\"; echo; }\n"
    done = subprocess.run(["bash", "-c", f"{prelude}{code}\n"], capture_output=True, text=True, check=False)
    return [line.split("\0")[:-1] for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    keys = [(language, code, place) for language, code in BLOCKS for place in PLACES]
    written = {key[1:]: in_file(*key, number) for number, key in enumerate(keys)}
    settings = {"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": "", "mkdocs.yml": "site_name: S\n"}
    fixed = fix_all(tmp_path_factory.mktemp("blocks"), dict(written.values()) | settings, "--select", "snippet")
    return {key: fixed[path] for key, (path, _) in written.items()}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("code", "commands", "is_safe"), SHELL)
def test_bash_gets_the_words_that_were_meant(code, commands, is_safe, place, results):
    result = results[code, place]
    assert result.fully != result.before
    assert run_by_bash(code_in(result.fully, place)) == commands
    assert result.safely == (result.fully if is_safe else result.before)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("code", "commands"), RIGHT)
def test_an_escape_that_is_meant_is_left_alone(code, commands, place, results):
    assert run_by_bash(code) == commands
    assert results[code, place].findings == []


@pytest.mark.parametrize("code", BEYOND_REPAIR)
def test_no_fix_where_two_repairs_are_as_likely(code, results):
    result = results[code, "top"]
    assert result.findings
    assert result.fully == result.before


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("language", "code", "value", "is_safe"), DATA)
def test_the_parser_gets_the_values_that_were_meant(language, code, value, is_safe, place, results):
    result = results[code, place]
    assert {"json": json.loads, "toml": tomllib.loads}[language](code_in(result.fully, place)) == value
    assert result.safely == (result.fully if is_safe else result.before)
