"""The docs name an extra, a dependency group, a distribution or a Python version that the packaging doesn't declare.

pip only warns of an unknown extra and installs without it, so the reader meets the failure later, as a missing import.
A page that promises an older Python than `requires-python` allows sends them to a stale release, or to none.

Wrong:

    -- pyproject.toml --
    [project]
    name = "shop"
    version = "1.0"

    [project.optional-dependencies]
    receipts = ["reportlab"]
    -- README.md --
    Run `pip install "shop[reciepts]"`.

Right:

    -- README.md --
    Run `pip install "shop[receipts]"`.

**An extra or group** is a proved error where the command names the distribution, or the page has entered its checkout.
Otherwise `.` may be the reader's project, and it needs a witness: a slip, a page for those who have a checkout, or the
page's other extras holding. Where the project is itself the installer, only a slip or a page for contributors counts.

**A version of Python** is a warning. A page that promises less than the packaging allows stays `possible`. A version is
checked:

- in a sentence whose subject is the project, by name or on a front page as "this package". There it is `proved`;
- in a list of requirements, if it is a range or stands alone, and follows no mention of a particular release;
- where the page tells its reader to have it;
- where a command makes an environment with it, and the page then installs the project;
- in a contributor's `tox -e py38`.

**The name in an install command** needs a witness. Either it is a slip for the project's name and the source spells it
nowhere, or it is only what the project is imported as. No link may show it on PyPI.

It stays silent on:

- other distributions, a pinned release or revision, and placeholders;
- extras that `setup.py` computes;
- commands that run in another checkout or in the reader's own project;
- versions that only a single feature needs.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.config._distribution_name import name_outcomes
from truedoc.rules.config._extras import extra_outcomes
from truedoc.rules.config._python_commands import python_command_outcomes
from truedoc.rules.config._python_range import range_outcomes

RULE = Rule("error", "code", needs=("has_names",), skips_history=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from extra_outcomes(project, document)
    yield from name_outcomes(project, document)
    if not document.owner:
        yield from python_command_outcomes(project, document)
        yield from range_outcomes(project, document)
