"""The docs set or describe an environment variable of the project that nothing reads.

A misspelled or retired variable gives no error: the program runs on with its default. The rule looks at what examples
export, assign or pass to a container, and at the names that the text or a table calls environment variables.

It is a warning. It rests on the name occurring nowhere in the repository's code, scripts or settings, in any language,
while it is a letter or two from a variable that the source has, or starts with the project's name as others there do.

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

It stays silent on other tools' variables, on one that the page itself reads, on names that the source may compose from
a prefix, and where the text says that the variable is gone.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import speaks_of_the_past
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.settings.environment import composed_names, is_prefix, may_be_composed, own_prefixes, variables_named
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.suggest import Likeness, did_you_mean, nearest
from truedoc.vocabulary.lookups import names_starting, near_names, occurs, place_of

RULE = Rule("warning", "code", needs=("code_blocks", "inline_code", "directives", "references"), skips_history=True)

_READ = regex(r"(?:\$[Ee]nv:|\$\{?|%|(?:environ\.get|getenv)\([\"']|environ\[[\"'](?!\w+[\"']\] ?=))(\w+)")
_PLACEHOLDER = regex(r"(?:^|_)(?:MY|YOUR|SOME|FOO|BAR|X{2,}|EXAMPLE)(?:_|$)")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for written in variables_named(project, document):
        name = written.text
        if occurs(project, name):
            yield VERIFIED
        elif not (
            _PLACEHOLDER.search(name)
            or name in _read_by(project, document)
            or speaks_of_the_past(project, document, written)
        ):
            yield _judge(project, written)


@query
def _read_by(project: Project, document: Document) -> set[str]:
    return {name for block in document.code_blocks for name in _READ.findall(block.code.text)}


def _judge(project: Project, written: Fragment) -> Outcome:
    name, location = written.text, written.location()
    prefix = next((each for each in own_prefixes(project) if name.startswith(each)), None)
    typo = next(iter(near_names(project, name).typos), None)
    if not (prefix or typo):
        return Unverified(location, "it may be another tool's variable")
    if not typo and may_be_composed(project, name):
        return Unverified(location, "the source composes variable names from a prefix")
    if not typo and prefix and not (names_starting(project, prefix) or is_prefix(project, prefix[:-1].lower())):
        return Unverified(location, "the source has no variable with this prefix, so something else may read it")
    meant = typo or nearest(name, composed_names(project, prefix or "", name), cutoff=Likeness.CLOSE)
    place = place_of(project, meant) if meant else None
    return Problem(
        location,
        f"nothing in the repository reads `{name}`",
        subject=name,
        help=did_you_mean(meant),
        related=(Related(place, f"`{meant}` is here"),) if place else (),
        fix=Fix.unsafe(location, meant) if meant else None,
    )
