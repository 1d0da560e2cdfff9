"""A page states a default that differs from the one in the parser, model, schema or code.

Readers leave a setting out because the default suits them, and get something else. The rule reads the "Default" column
of a table and pasted `--help` output. It also reads "Default: 5", "defaults to 5" and the like in the entry of a config
key, an environment variable or a command's option.

The real default is that of a field, of a setting object such as `Option(8)`, or of a read such as `config.get("size",
8)` or `getattr(settings, "SIZE", 8)`. The value in a Hydra config outranks a dataclass's. An option belongs to the
subcommand that its heading, lead-in or neighbours name.

Wrong:

    -- shop/__init__.py --
    from dataclasses import dataclass

    @dataclass
    class Settings:
        opening_hour: int = 9
        closing_hour: int = 18
    -- README.md --
    | Setting | Default |
    |---|---|
    | `opening_hour` | `9` |
    | `closing_hour` | `17` |

Right:

    -- README.md --
    | Setting | Default |
    |---|---|
    | `opening_hour` | `9` |
    | `closing_hour` | `18` |

That the entry belongs to the declaration is a guess. One of these witnesses makes it `likely`:

- Its neighbours fit the same schema, model or parser.
- Their defaults hold.
- Its name has several words, and every declaration of it gives another default.

It stays `possible` where a settings file of the product gives the key the page's value, or the code later sets it to
that value. The default in effect may come from there.

With `--since`, a default that the change replaces is wrong wherever a sentence, a cell or a comment still gives it to
that name. That covers parameters too, values with a unit, and words such as "enabled by default". The witness is that
the base had that very value. Where a namesake keeps the old default, the text must say whose it means.

It stays silent on:

- another spelling of the same value;
- a default that is computed, as is a fallback of 0 or False that the code replaces at once;
- a default that something else settles later: `None`, `auto`, `default`, empty or -1;
- a default that the page describes in words, in other units or with a condition.
"""

from collections.abc import Iterator, Sequence

from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project, query
from truedoc.references.defaults import agrees_with_code, is_explained, stated_default
from truedoc.rules.base import Rule
from truedoc.settings.defaults import agrees, declarations_of
from truedoc.settings.grounds import default_grounds, keys_of
from truedoc.settings.model import Key
from truedoc.settings.option_defaults import defaults_in_help
from truedoc.settings.uses import Use, setting_uses
from truedoc.syntax.python.literals import written_value
from truedoc.text import Fragment, Location

RULE = Rule(
    "warning",
    "code",
    needs=("has_names",),
    skips_history=True,
    yields_to=("misspelled-name", "outdated-signature", "removed-name", "unresolved-reference"),
)

_HELD_AT_THE_BASE = (
    Grounds()
    .doubted("referent", "the passage is matched to its declaration by name")
    .witnessed("history", "it states the very value that this change replaces")
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.owner or "efault" not in document.text.text:
        return
    yield from (_judge(project, *each) for each in defaults_in_help(project, document))
    for use in setting_uses(project, document):
        stated = use.setting.default
        keys = declarations_of(project, document, use) if stated else ()
        if stated and keys:
            yield _judge(project, use, stated, keys)


def check_project(project: Project) -> Iterator[Outcome]:
    """Under `--since`, each statement of a default that the change replaces, unless `check` has it already."""
    if project.base is None:
        return
    from truedoc.changes.defaults import changed_defaults
    from truedoc.changes.stale_defaults import stale_statements

    reported: set[Location] = set()
    for changed in changed_defaults(project):
        name = changed.input.name
        edit = Related(changed.edit, f"this change makes `{changed.new}` the default of `{name}`")
        for document, stated in stale_statements(project, changed):
            place = stated.location()
            if place in reported or any(place.overlaps(each) for each in _plainly_wrong(project, document)):
                continue
            reported.add(place)
            actual = _in_the_manner_of(stated.text, changed.new)
            # "Enabled by default" states a value too, but no literal can take that word's place.
            is_literal = written_value(stated.text) == written_value(changed.old)
            fix = Fix.unsafe(place, actual) if is_literal and not is_explained(stated) else None
            message = f"the default of `{name}` is now `{actual}`, not `{stated.text}`"
            yield Problem(place, message, subject=name, fix=fix, grounds=_HELD_AT_THE_BASE, edit=edit)


@query
def _plainly_wrong(project: Project, document: Document) -> list[Location]:
    """The defaults that are reported without `--since` too, by this rule or by `signature-mismatch`."""
    from truedoc.references.accepted import accepted_by
    from truedoc.references.parameters import parameter_lists

    places = [each.location for each in check(document, project) if isinstance(each, Problem)]
    for listing in parameter_lists(project, document):
        slots = accepted_by(project, listing.symbol).slots
        for listed in (each for each in listing.parameters if each.name.text in slots):
            default = stated_default(project, listing.symbol, listed, slots[listed.name.text])
            if default and agrees_with_code(listing.symbol, listed, default) is False:
                places.append(default.text.location())
    return places


def _judge(project: Project, use: Use, stated: Fragment, keys: Sequence[Key]) -> Outcome:
    defaults = [(default, key) for key in keys for default in key.defaults]
    verdicts = [agrees(stated.text, default) for default, _ in defaults]
    if True in verdicts:
        return Verified.at(stated.location(), keys_of(use))
    if not verdicts or None in verdicts:
        return Unverified(stated.location(), "the default is computed, or is stated in other terms than the source's")
    default, key = defaults[0]
    actual = _in_the_manner_of(stated.text, default)
    is_enough = len({each for each, _ in defaults}) == 1 and not is_explained(stated)
    return Problem(
        stated.location(),
        f"the default of `{use.setting.name}` is `{actual}`, not `{stated.text}`",
        subject=use.setting.name,
        related=(Related(key.location, "the default is set here"),),
        fix=Fix.unsafe(stated.location(), actual) if is_enough else None,
        grounds=default_grounds(project, use, stated.text).among(keys_of(use)),
    )


def _in_the_manner_of(stated: str, default: str) -> str:
    """The code's default, with the page's quotes and its case for a boolean."""
    value = written_value(default)
    quote = stated[0] if stated[0] in "\"'" else ""
    if isinstance(value, bool):
        return str(value).lower() if stated.islower() else str(value)
    return f"{quote}{value}{quote}"
