"""TOML that doesn't parse.

One unquoted string in `pyproject.toml` stops every tool that reads the file. This checks `toml` blocks and heredocs
that write a `.toml` file. A block that is valid in another language is reported as mislabelled.

Wrong:

    -- README.md --
    ```toml
    [till]
    name = "front"
    currency = EUR
    ```

Right:

    -- README.md --
    ```toml
    [till]
    name = "front"
    currency = "EUR"
    ```

A label only colours a block, which may as well hold output or a sketch. So a finding is `likely` only where a small
repair makes the whole block ordinary data, and `proved` where a heredoc also writes it to a file. Otherwise it is
`possible`. The repairs are a comma, bracket, `=` or escape, and quotes where the block quotes another value.

It stays silent on `...`, `<placeholders>`, templates, and what TOML 1.1 adds.
A key or table that is set twice is left to `duplicate-key`.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import check_data

RULE = Rule("error", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    return check_data(document, project, "toml")
