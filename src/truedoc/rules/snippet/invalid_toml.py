"""TOML that doesn't parse.

One unquoted string in `pyproject.toml` stops every tool that reads the file. This checks `toml` blocks and heredocs
that write a `.toml` file. A block that is valid in another language is reported as mislabelled.

Wrong:

    -- README.md --
    ```toml
    [till]
    currency = EUR
    ```

Right:

    -- README.md --
    ```toml
    [till]
    currency = "EUR"
    ```

It stays silent on `...`, `<placeholders>`, templates, what TOML 1.1 adds, and an example that the page calls wrong.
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
