"""YAML that doesn't parse.

A line indented one space too far makes the whole file unreadable. This checks `yaml` blocks and heredocs that write a
`.yaml` file or feed `kubectl`. A block that is valid in another language draws one warning, about its label,
unless a small repair makes it YAML. Plain assignments such as `opens = 9` aren't enough to call it Python.

Wrong:

    -- README.md --
    ```yaml
    till:
      currency: EUR
       rounding: 2
    ```

Right:

    -- README.md --
    ```yaml
    till:
      currency: EUR
      rounding: 2
    ```

A label only colours a block, which may as well hold output or a sketch. So a finding is `likely` only where a small
repair makes the whole block ordinary data, and `proved` where a heredoc also writes it to a file. Otherwise it is
`possible`. The repairs are the indentation of a line or a group of lines, a colon, a bracket and a quote. Deeper lines
under `till: ...` or `till: <more>` are a sketch, and no slip. Nor is a blank such as `****` or `@VERSION@`.

It stays silent on custom tags, several documents, aliases whose anchor isn't shown, `...` lines, `<placeholders>`,
templates, and an excerpt that starts deeper than it ends. What a YAML parser accepts as it stands is never reported.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import check_data

RULE = Rule("error", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    return check_data(document, project, "yaml")
