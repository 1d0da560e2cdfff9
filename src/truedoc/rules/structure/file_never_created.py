"""A command reads a file that the page never tells the reader to create.

The page shows a file's content but not where to save it, and then a command reads a path out of nowhere. It happens
when a `cat > path` wrapper is taken off a block and the path goes with it.

That the file is the block above is a guess. It rests on a block in the file's format standing shortly before the
command with no file name of its own, and on the name occurring nowhere else on the page and nowhere in the repository.
Most such names are only examples, and stay `possible`. It is `likely` where the path is absolute, and a word that
introduces the block is in the file's name.

Wrong:

    -- README.md --
    Write the opening hours:

    ```json
    {"opens": 9, "closes": 18}
    ```

    ```bash
    till --config /etc/hours.json
    ```

Right:

    -- README.md --
    Write the opening hours to `/etc/hours.json`:

    ```json
    {"opens": 9, "closes": 18}
    ```

    ```bash
    till --config /etc/hours.json
    ```

It stays silent on placeholders such as `path/to/config.json`, on files that a command writes or downloads, and where
the text, a title, a comment or an earlier command names the file.
"""

import re
from collections.abc import Iterator

from truedoc.context.doubts import why_not_asserted
from truedoc.context.lexicon.commands import LEADS_TO_AN_OUTPUT
from truedoc.context.lexicon.tools import FILE_TOOLS, TRANSFERRING_VERBS
from truedoc.context.stand_ins import has_stand_in
from truedoc.discovery.file_names import namesakes
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of, language_of_file
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.findings import VERIFIED, Outcome, Problem, Related, Unverified
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.snippets.shell import shell_in_block
from truedoc.syntax.shell.model import Command
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.text.suppressions import without_suppressions

RULE = Rule("warning", "code", needs=("code_blocks",), skips_history=True, yields_to=("cli",))

_FORMATS = ("json", "yaml", "toml", "python")
_SUFFIX = r"\.(?:json|ya?ml|toml|py)\b"
_PATH = regex(rf"(?<![^\s\"'=@])[\w./~-]{{1,200}}{_SUFFIX}(?![^\s\"',])")
_FILE_NAME = regex(rf"\w{_SUFFIX}")
_FETCHES = regex(r"\b(?:git clone|unzip|tar -?\w*x\w*) ")
_SHORTEST_TELLING_WORD = 4
_REACH = 3
"""How many blocks before a command may hold what it reads."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    blocks = document.code_blocks
    for index, block in enumerate(blocks):
        earlier = {language_of(each): each for each in blocks[max(0, index - _REACH) : index]}
        if document.owner or earlier.keys().isdisjoint(_FORMATS) or not _FILE_NAME.search(block.code.text):
            continue
        script = shell_in_block(project, block)
        for path in (path for command in script.commands for path in _paths_read(command)) if script else ():
            shown = earlier.get(language_of_file(path.text))
            if shown and _is_nameless_content(project, document, shown):
                yield from _judge(project, document, path, shown)


def _paths_read(command: Command) -> Iterator[Fragment]:
    words = command.words[1:] if command.name == "sudo" else command.words
    if (
        not command.is_plausible
        or not words
        or words[0].value in FILE_TOOLS
        or any(word.value in TRANSFERRING_VERBS for word in words[:4])
    ):
        return
    # A command with a placeholder is a pattern, and a lone `cat` shows a file that the page takes as given.
    if any(word.has_placeholder and ":" not in word.value for word in words) or (
        command.name == "cat" and not command.operator
    ):
        return
    before = ""
    for word in (
        *command.assignments,
        *words[1:],
        *(each.target for each in command.redirections if each.operator == "<"),
    ):
        for match in _PATH.finditer(word.value):
            introduction = word.value[: match.start()][-60:] or before
            if word not in command.written_files and not LEADS_TO_AN_OUTPUT.search(introduction):
                yield word.content.group(match)
        before = word.value[-60:]


def _is_nameless_content(project: Project, document: Document, block: CodeBlock) -> bool:
    lead_in = outline(project, document).lead_in(block)
    lead = lead_in.text.text if lead_in else ""
    holders = " ".join(holder.text.text.partition("\n")[0] for holder in block.ancestors())
    if _FILE_NAME.search(" ".join([lead, holders, *block.options.values()])):
        return False
    if language_of(block) == "python":
        # Most Python blocks are excerpts, and the script that runs after them is the reader's own.
        return "__main__" in block.code.text
    first_line = block.code.text.lstrip().partition("\n")[0]
    return not (first_line.startswith(("#", "//")) and _FILE_NAME.search(first_line))


def _judge(project: Project, document: Document, path: Fragment, shown: CodeBlock) -> Iterator[Outcome]:
    name = path.text.rpartition("/")[2]
    if has_stand_in(path.text):
        return
    if not path.text.startswith("/") and _FETCHES.search(document.text.text):
        yield Unverified(path.location(), "it may come with what the page clones or unpacks")
        return
    if _is_introduced(project, document, name) or namesakes(project, name):
        yield VERIFIED
        return
    if not path.text.startswith(("/", "~", ".")) and path.text.count("/") > 1:
        yield Unverified(path.location(), "so deep a path may lie in another project's checkout")
        return
    grounds = CERTAIN.doubted("referent", "the file may be one that the reader has, and not the block above")
    if path.text.startswith("/") and (word := _word_in_common(project, document, name, shown)):
        grounds = grounds.witnessed("source", f"the path is fixed, and the text above the block speaks of `{word}`")
    yield Problem(
        path.location(),
        f"this command reads `{path.text}`, which nothing on the page creates",
        subject=path.text,
        help=f"tell the reader to save the block above as `{path.text}`",
        related=(Related(shown.text.lines()[0].location(), "this content is shown without a path"),),
        grounds=grounds.doubted("context", why_not_asserted(project, document, shown.code, "code")),
    )


def _word_in_common(project: Project, document: Document, name: str, block: CodeBlock) -> str | None:
    """A word of a file's name that starts a word of a block's lead-in: `config` for "Example configuration:"."""
    lead = outline(project, document).lead_in(block)
    said = re.findall(r"[a-z]+", lead.text.text.lower()) if lead else []
    words = [word for word in words_of(name.rpartition(".")[0]) if len(word) >= _SHORTEST_TELLING_WORD]
    return next((word for word in words if any(each.startswith(word) for each in said)), None)


def _is_introduced(project: Project, document: Document, name: str) -> bool:
    """Whether the page has the name anywhere but in commands that read it."""
    scripts = (shell_in_block(project, block) for block in document.code_blocks if name in block.code.text)
    commands = (command for script in scripts if script for command in script.commands)
    reads = sum(path.text.endswith(name) for command in commands for path in _paths_read(command))
    return without_suppressions(document.text.text).replace("\\_", "_").count(name) > reads
