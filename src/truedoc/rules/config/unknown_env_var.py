"""The docs set or describe an environment variable of the project that nothing reads.

A misspelled or retired variable gives no error: the program runs on with its default. The rule looks at what examples
export, assign or pass to a container, and at the names that the text or a table calls environment variables.

Wrong:

    -- shop/__init__.py --
    import os

    HOME = os.environ.get("SHOP_DATA_DIR")
    -- README.md --
    ```bash
    export SHOP_DATA_DIRECTORY=/srv/shop
    ```

Right:

    -- README.md --
    ```bash
    export SHOP_DATA_DIR=/srv/shop
    ```

The name must occur nowhere in the repository's code, scripts or settings, in any language. Nor may a pydantic-settings
class make it of its `env_prefix` and a field. A dependency may still read it, so it is never proved. One of these
witnesses makes it `likely`:

- It is a slip for a variable that the source has.
- Git shows its renaming.
- It starts with the project's name, and the source has a variable that differs only in its last word.
- It starts with the project's name, and four such variables in the docs hold for each one that fails.

The last two don't count on a page whose other variables are mostly unknown as well. Only a slip counts where the
project depends on a sister project that is named after it, since that shares the prefix.

Without the project's prefix, a slip counts only in a name of three or more words. The near variable must be one that
the source itself sets or reads, and that isn't in the same paragraph or example. So `HTTPS_PROXY` is no slip for
`HTTP_PROXY`.

A variable that a platform is said to set, or that Kubernetes makes of a service's name, is only `possible`.

It stays silent on other tools' variables, on one that the page itself reads or hands to a reader by name, and on names
that the source may compose from a prefix.
"""

import re
from collections.abc import Iterator

from truedoc.commands.grounds import with_removal
from truedoc.context.lexicon.variables import OF_A_SERVICE, SET_BY_A_PLATFORM
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.evidence.lookup import Namespace
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.settings.environment import (
    composed_names,
    is_prefix,
    is_used_as_variable,
    may_be_composed,
    own_prefixes,
    sister_project,
    variables_named,
)
from truedoc.settings.prefixed import prefixed_variables
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex
from truedoc.text.suggest import Likeness, Suggestion, did_you_mean, nearest, suggest
from truedoc.vocabulary.lookups import names_starting, near_names, occurs, occurs_in_core, place_of

RULE = Rule("warning", "code", needs=("code_blocks", "inline_code", "directives", "references"), skips_history=True)

_FEWEST_WORDS_WITHOUT_PREFIX = 3
_FEWEST_STRANGERS = 2
_READ = regex(
    r"(?:(?i:env)[:./] ?(?=[A-Z])|environ/|\$\{?|%|(?:environ\.get|getenv)\([\"']|environ\[[\"'](?!\w+[\"']\] ?=))(\w+)"
)
# A name that is handed to whatever will read it: `--token-env NAME`, `!ENV NAME`, `from_env("NAME")`.
_HANDED_OVER = regex(
    r"""(?i:(?:(?<=\w-)env(?:-var)?[ =]|!env(?:_?var)? |(?<![a-z])(?<!set_)env(?:_?var)?(?:\.\w+)?\((?=["'])))"""
    r"""["']?(\w++)(?!=)"""
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for written in variables_named(project, document):
        name = written.text
        if _is_in_product(project, name):
            yield Verified.at(written.location(), _variables_with(_own_prefix(project, name)))
        elif occurs(project, name):
            yield Verified.at(written.location())
        elif name not in _read_by(project, document):
            yield _judge(project, document, written)


def _is_in_product(project: Project, name: str) -> bool:
    return occurs_in_core(project, name) or name in prefixed_variables(project).keys


@query
def _read_by(project: Project, document: Document) -> set[str]:
    """What the page's examples read, in a shell, in code or through a config: `password_env: SHOP_SECRET`."""
    # Alone in running text, `$NAME` only names the variable.
    commands = (code.text.text for code in document.inline_code if " " in code.text.text)
    texts = (*(block.code.text for block in document.code_blocks), *commands)
    return {name for text in texts for pattern in (_READ, _HANDED_OVER) for name in pattern.findall(text)}


def _own_prefix(project: Project, name: str) -> str | None:
    prefixes = (*own_prefixes(project), *prefixed_variables(project).prefixes)
    return next((each for each in prefixes if name.startswith(each)), None)


def _variables_with(prefix: str | None) -> str | None:
    """The cause that the variables of one prefix share."""
    return prefix and f"variables that start with `{prefix}`"


def _judge(project: Project, document: Document, written: Fragment) -> Outcome:
    name, location = written.text, written.location()
    prefix = _own_prefix(project, name)
    typo = next(iter(near_names(project, name).typos), None)
    if not (prefix or typo):
        return Unverified(location, "it may be another tool's variable")
    if not typo and (name.startswith(prefixed_variables(project).stems) or may_be_composed(project, name)):
        return Unverified(location, "the source composes variable names from a prefix")
    if not typo and prefix and not (names_starting(project, prefix) or is_prefix(project, prefix[:-1].lower())):
        return Unverified(location, "the source has no variable with this prefix, so something else may read it")
    meant = typo or nearest(name, composed_names(project, prefix or "", name), cutoff=Likeness.CLOSE)
    may_be_slip = meant and (prefix or (_is_telling(project, meant) and not _stands_beside(document, written, meant)))
    grounds = _grounds(project, name, prefix, meant if may_be_slip else None)
    if prefix and not sister_project(project, prefix) and not _is_among_strangers(project, document, name, prefix):
        grounds = _with_siblings(project, grounds, name, prefix)
    if not typo and (OF_A_SERVICE.search(name) or SET_BY_A_PLATFORM.search(sentence_around(written))):
        grounds = grounds.doubted("context", "a platform may set it, whether or not the project reads it")
    suggestion = _suggestion(project, name, prefix, meant) if meant else None
    place = _declared_at(project, suggestion.name) if suggestion else None
    return Problem(
        location,
        f"nothing in the repository reads `{name}`",
        subject=name,
        help=did_you_mean(suggestion),
        related=(Related(place, f"`{suggestion.name}` is here"),) if place and suggestion else (),
        fix=Fix.suggested(location, suggestion),
        grounds=grounds,
    )


def _suggestion(project: Project, name: str, prefix: str | None, near: str) -> Suggestion | None:
    """The variable that was meant. All those of a project share its prefix, so only the rest is compared."""
    start = prefix if prefix and near.startswith(prefix) else ""
    others = [each for each in (*near_names(project, name).typos, near) if each.startswith(start)]
    rest = suggest(name.removeprefix(start), [each.removeprefix(start) for each in others])
    return rest and rest.spelled(lambda each: start + each)


def _declared_at(project: Project, name: str) -> Location | None:
    """The field of a settings class that makes the variable, or else where the source spells it."""
    field = prefixed_variables(project).keys.get(name)
    return field.location if field else place_of(project, name)


def _stands_beside(document: Document, written: Fragment, other: str) -> bool:
    """Whether the innermost block around this name also has the other, so that its author knew both."""
    around = [block.text for block in document.blocks if block.text.start <= written.start < block.text.end]
    return bool(around) and other in re.findall(r"\w+", min(around, key=len).text)


def _is_telling(project: Project, known: str) -> bool:
    """Whether being near this name says something of a variable that lacks the project's prefix.

    Another tool's variable may happen to be near a short name, or near a constant of ours.
    """
    return len(known.split("_")) >= _FEWEST_WORDS_WITHOUT_PREFIX and is_used_as_variable(project, known)


def _grounds(project: Project, name: str, prefix: str | None, meant: str | None) -> Grounds:
    sister = sister_project(project, prefix) if prefix else None
    readers = Namespace(open_to=f"`{sister}` may read it" if sister else "another program may read it")
    candidates = (meant,) if meant else ()
    grounds = readers.lacks(name, f"nothing in the repository reads `{name}`", candidates).grounds()
    if prefix and meant and _differs_by_abbreviation(name, meant):
        grounds = grounds.witnessed("slip", f"the source spells it `{meant}`")
    if sister or not prefix:
        return grounds
    return with_removal(project, grounds, name)


def _is_among_strangers(project: Project, document: Document, name: str, prefix: str) -> bool:
    """Whether the product lacks most of the page's other variables too, as where they are a plugin's."""
    others = {each.text for each in variables_named(project, document) if each.text.startswith(prefix)} - {name}
    strangers = [each for each in others if not _is_in_product(project, each)]
    return len(strangers) >= _FEWEST_STRANGERS and 2 * len(strangers) > len(others)


def _with_siblings(project: Project, grounds: Grounds, name: str, prefix: str) -> Grounds:
    """These grounds, with what the other variables of the prefix say."""
    if prefix not in own_prefixes(project) and not grounds.witnesses:
        grounds = grounds.doubted("referent", f"other programs' variables may start with `{prefix}` too")
    start = name.rpartition("_")[0] + "_"
    kin = composed_names(project, start, name) if len(start) > len(prefix) else ()
    declared = prefixed_variables(project).keys
    read = next((each for each in kin if each in declared or is_used_as_variable(project, each)), None)
    return grounds.witnessed("source", read and f"the source has `{read}` beside it").among(_variables_with(prefix))


def _differs_by_abbreviation(name: str, known: str) -> bool:
    """Whether one cuts a word of the other short, as `SHOP_DATA_DIR` does with `SHOP_DATA_DIRECTORY`."""
    written, meant = name.split("_"), known.split("_")
    pairs = zip(written, meant, strict=False)
    return len(written) == len(meant) and all(a.startswith(b) or b.startswith(a) for a, b in pairs)
