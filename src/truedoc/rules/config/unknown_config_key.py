"""A page uses a config key that the project doesn't read, or a value that its schema rejects.

Most programs ignore a key that they don't know, so the reader runs on with the default and never learns why.

Keys are known from JSON Schemas, from pydantic, dataclass, attrs and TypedDict models, from several models that share
one file, and from tables of setting objects. Failing those, they are known from the strings that the source reads. The
rule checks:

- JSON, YAML, TOML and INI wherever they stand, recipe files, and settings in Python;
- the project's own `config` command, and `key=value` arguments;
- dotted keys in inline code, roles such as `:setting:`, and the entries of a reference;
- the keys beside a `_target_` or `_component_`, as the keywords of what it names.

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

It is `proved`, and an error, where `config-schemas` names the schema. Otherwise the schema is a guess from the overlap
of keys, and one of these witnesses makes a finding `likely`:

- The key is a slip for one that is read. In a sentence, a singular for a plural or the reverse is no slip.
- Git shows its removal.
- The product's source spells it nowhere, while the keys beside it are distinctive and all there. For an entry of a
  reference, it isn't enough that the other entries hold.

Under keys such as `[payment.card]`, which neither lead to the schema nor name it, the mapping may be of a kind that the
project lacks. That takes two witnesses. A value that a key of the same name takes elsewhere needs a slip, or
distinctive keys beside it.

With no schema or model, a key of several words must be spelled nowhere in the source. It is then `likely` wrong if the
product reads enough other keys of its section, counted over all pages:

| The key | Other keys that are read |
|---|---|
| Is in a section or file named after the project, such as `[tool.shop]` | Three |
| Resembles a key that is read, as it must in Python | Three |
| Resembles a key that the text beside the block names | Fewer |
| Any other | Five |

A role is reported if its setting has no entry in the docs, is spelled nowhere, and resembles a real one. A dotted key
that the text gives a value or an entry is looked up in the product's Hydra configs, and is reported if it resembles one
of theirs.

These are only `possible`:

- a plain word that is near a mere string of the source, since it may be a name that the reader picks;
- a key that the page's own Python declares;
- three or more strange keys in one mapping;
- a key that resembles no other, where the page names a plugin for it or says that further keys count.

It stays silent on other tools' files, free-form mappings and placeholders, on a key that another part of the source
reads or a subclass declares, and on a mapping that shares only a few plain words with a model.

Unless the schema is named, it also leaves alone:

- a key that the source spells in another case, with other joints, or as a variable such as `SHOP_OPENING_HOUR`;
- a key that the source spells, where a key such as `type` says that its mapping is for another class;
- a key that is there to be reused, by an anchor or an interpolation;
- a section that holds only keys of the mapping around it, since its name may be the reader's;
- a key that resembles none of the model's, at the top of a block that shares fewer than six keys with it.

Without a model, it also leaves alone:

- a key that the source may put together from parts, or that the page's own code uses;
- a key that a shipped template, a notebook beside the recipe or a plugin that the page installs may read;
- the names under a plural such as `aliases`;
- a mapping that names a class, is named after a dependency, or is unpacked into a dependency's class or function;
- a block whose text says that other keys are passed on.
"""

from collections.abc import Iterator

from truedoc.commands.plugins import plugin_for
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.examples.additions import why_declared
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.config._keywords import keyword_outcomes
from truedoc.rules.config._unmodelled import by_spelling, key_problem, role_outcomes, unjudged_keys
from truedoc.rules.config._values import rejected_value
from truedoc.settings.components import keywords
from truedoc.settings.composed import missing_from_configs
from truedoc.settings.grounds import key_grounds, keys_of
from truedoc.settings.model import Key
from truedoc.settings.passing import is_said_to_be_open
from truedoc.settings.shapes import stated_shapes
from truedoc.settings.undeclared import missing_key, unused_keys
from truedoc.settings.uses import Use, setting_uses
from truedoc.settings.written import KEY_NAME, Setting
from truedoc.text import Location
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.suggest import Fit, Suggestion, did_you_mean, suggest, weigh

RULE = Rule(
    "warning",
    "code",
    needs=("has_names",),
    skips_history=True,
    yields_to=("snippet", "unknown-env-var", "example"),
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for name in stated_shapes(project, document.path):
        if isinstance(name, str):
            yield Unverified(
                Location.of_line(document.path), f"`config-schemas` names `{name}`, which is no schema or model"
            )
    uses = {use.setting.text.location(): use for use in setting_uses(project, document)}
    modelled = {location: _judge(project, document, use) for location, use in uses.items()}
    outcomes = modelled | by_spelling(project, document, uses, modelled)
    taken = {keyword.text.location() for keyword in keywords(project, document)}
    yield from (outcome for location, outcome in outcomes.items() if outcome and location not in taken)
    yield from unjudged_keys(project, document, outcomes)
    yield from keyword_outcomes(project, document)
    yield from role_outcomes(project, document)


def _judge(project: Project, document: Document, use: Use) -> Outcome | None:
    """The outcome of a key by its schema or model. None where nothing suggests that the key is the project's."""
    name, location = use.setting.name, use.setting.text.location()
    if use.keys:
        return rejected_value(project, use) or Verified.at(location, keys_of(use))
    if not KEY_NAME.fullmatch(name) or use.setting.is_marked_deprecated:
        return None
    answer = missing_key(project, use)
    if isinstance(answer, Missing):
        return _problem(project, document, use, answer)
    if composed := missing_from_configs(project, use):
        return key_problem(location, ".".join(use.path), *composed)
    return Unverified(location, answer.reason) if isinstance(answer, Unknown) else None


def _problem(project: Project, document: Document, use: Use, missing: Missing) -> Problem:
    location, near = use.setting.text.location(), next(iter(missing.candidates), None)
    meant = _meant(use, near)
    is_escaped = "\\" in use.setting.text.text
    replacement = meant.spelled(lambda key: key.replace("_", "\\_")) if meant and is_escaped else meant
    note = f"`{near}` is here" if near else "its keys are declared here"
    added = None if missing.slip() else _why_added(project, document, use, missing)
    return Problem(
        location,
        missing.evidence,
        subject=".".join(use.path),
        help=did_you_mean(meant),
        related=(Related(missing.where, note),) if missing.where else (),
        fix=Fix.suggested(location, replacement),
        severity="error" if use.is_stated else None,
        grounds=key_grounds(project, use, missing).doubted("context", added),
    )


def _why_added(project: Project, document: Document, use: Use, missing: Missing) -> str | None:
    """Why the page may bring the key along. What it says in words excuses only one that is like none of the model's."""
    name = use.setting.name
    if declared := why_declared(project, document, name):
        return declared
    if missing.candidates or use.is_stated:
        return None
    if plugin := plugin_for(project, document, name):
        return f"it may belong to `{plugin}`"
    return "the text says that other keys count too" if is_said_to_be_open(project, document, use.setting) else None


def _meant(use: Use, near: str | None) -> Suggestion | None:
    """The suggestion for a key whose lookup found `near`. The other keys of its model may be as likely."""
    name = use.setting.name
    if near and near.endswith(f".{name}"):
        return Suggestion(near, is_sure=False)
    keys = unused_keys(use) if use.shapes else {}
    if near not in keys:
        return weigh(name, near)
    return suggest(name, keys, fit=lambda each: _fit(use.setting, keys[each]))


def _fit(setting: Setting, key: Key) -> Fit:
    """A section doesn't take a plain value."""
    has_plain_value = setting.value is not None and setting.value[1] is not None
    if key.holds and has_plain_value and kinship(setting.name, key.name) < Kinship.SLIP:
        return Fit.WRONG
    return Fit.GOOD if key.deprecation is None else Fit.POOR
