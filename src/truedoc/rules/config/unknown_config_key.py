"""A page uses a config key that the project doesn't read, or a value that its schema rejects.

Most programs ignore a key that they don't know, so the reader runs on with the default and never learns why. Keys are
known from JSON Schemas, from pydantic, dataclass, attrs and TypedDict models, and failing those from the strings that
the source reads. The rule covers JSON, YAML and TOML wherever they stand, config dicts in Python, dotted keys in inline
code, and the entries of a reference.

It is an error where `config-schemas` names the schema. Otherwise it is a warning, and rests on most of the mapping's
other keys fitting one schema or model while the source doesn't read this one, or on a near miss of a key that it reads.

Wrong:

    -- shop/__init__.py --
    from dataclasses import dataclass

    @dataclass
    class Settings:
        opening_hour: int = 9
        closing_hour: int = 18
        free_postage_above: int = 50
    -- README.md --
    ```yaml
    opening_hour: 8
    closing_hour: 20
    free_postage_over: 40
    ```

Right:

    -- README.md --
    ```yaml
    opening_hour: 8
    closing_hour: 20
    free_postage_above: 40
    ```

It stays silent on other tools' files, on free-form mappings, on placeholders, on a key that some other part of the
source reads or a subclass declares, on a mapping that shares only a few plain words with a model, and on examples
that the page presents as old or wrong.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import speaks_of_the_past
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.config._missing_keys import missing_key
from truedoc.rules.config._values import rejected_value
from truedoc.settings.shapes import stated_shapes
from truedoc.settings.uses import Use, setting_uses
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean

RULE = Rule(
    "warning", "code", needs=("has_names",), skips_history=True, yields_to=("snippet", "unknown-env-var", "example")
)

_KEY = regex(r"[A-Za-z][\w-]+")
_PLACEHOLDER = regex(
    r"^(?:my|your|some|other|another|example|custom)[_-]|^(?:foo|bar|baz|etc|(?:config_)?key_?\d*)$|xxx"
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for name in stated_shapes(project, document.path):
        if isinstance(name, str):
            yield Unverified(
                Location.of_line(document.path), f"`config-schemas` names `{name}`, which is no schema or model"
            )
    for use in setting_uses(project, document):
        outcome = _judge(project, use)
        if isinstance(outcome, Problem) and speaks_of_the_past(project, document, use.setting.text):
            continue
        if outcome:
            yield outcome


def _judge(project: Project, use: Use) -> Outcome | None:
    name, location = use.setting.name, use.setting.text.location()
    if use.keys:
        return rejected_value(use) or VERIFIED
    if not _KEY.fullmatch(name) or _PLACEHOLDER.search(name) or use.setting.is_marked_deprecated:
        return None
    match missing_key(project, use):
        case Missing(evidence, _, candidates, where):
            meant = candidates[0] if candidates else None
            written = meant and (meant.replace("_", "\\_") if "\\" in use.setting.text.text else meant)
            return Problem(
                location,
                evidence,
                subject=".".join(use.path),
                help=did_you_mean(meant),
                related=(Related(where, f"`{meant}` is here" if meant else "its keys are declared here"),)
                if where
                else (),
                fix=Fix.unsafe(location, written) if written and "." not in written else None,
                severity="error" if use.is_stated else None,
            )
        case Unknown(reason):
            return Unverified(location, reason)
    return None
