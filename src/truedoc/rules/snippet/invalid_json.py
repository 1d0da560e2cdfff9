"""JSON that doesn't parse.

Readers paste JSON into files and requests, where one stray comma stops the program. This checks `json` blocks, heredocs
that write a `.json` file, quoted shell arguments and the new side of a diff. A block that is valid in another language
is reported as mislabelled. Removing a trailing comma is a safe fix.

Wrong:

    -- README.md --
    ```json
    {"currency": "EUR", "rounding": 2,}
    ```

Right:

    -- README.md --
    ```json
    {"currency": "EUR", "rounding": 2}
    ```

A label only colours a block, which may as well hold output or a sketch. So a finding is `likely` only where a small
repair makes the whole block ordinary data, and `proved` where a heredoc also writes it to a file. Otherwise it is
`possible`. The repairs are a comma, colon, bracket, quote or escape, and Python's `True`, `False` and `None`. A block
that stops among the indented items of an open bracket may be cut short on purpose, so that is only `possible`.

A program may read an argument as Python. So one that is valid Python is `possible`, unless its option is named for
JSON, it is the body of a request, or its only flaw is a trailing comma.

Trailing commas are only `possible` in the settings of a program that allows them, such as VS Code, and in a block with
comments that has more than one of them. A single one beside comments is `likely`.

It stays silent on shorthand: `...`, comments, members without their braces, several values in a row, `<placeholders>`,
templates, shell variables, bare words that describe a value, and `1 | 2` choices. A mistake beside these is still
found. It also leaves alone what `jsonc` and `json5` allow.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import check_data

RULE = Rule("error", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    return check_data(document, project, "json")
