"""A command line gives a Hydra or OmegaConf program an override that its config doesn't take.

Keys are renamed and moved in YAML, where no test of the docs notices, and Hydra then stops before the program starts.
The config is composed as Hydra would: from `@hydra.main` or `compose`, the line's `--config-name`, `--config-path` and
`--config-dir`, the search path, defaults lists, packages and the `ConfigStore`. It finds:

- `a.b=c` or `~a.b` for a key that the config lacks, and `+a.b=c` for one that has a value already;
- a config that its group or folder lacks, a group that needs a `+` or mustn't have one, and `++` on a group;
- several values without `--multirun`, a word where a structured config wants a number or an enum's member,
  and `--a.b=c` for `a.b=c`;
- a mandatory `???` that an example script never sets, where nearly all the program's other scripts do.

It is proved where the whole config and the whole line are known. Where `...`, a variable or the program's own code may
add to either, a missing key is `likely` only if no config file has it. A missing config on a page may be one that the
reader writes, so it needs a near name, git's record of its removal, or the program's other overrides holding on a page
that doesn't tell how to write one.

A program that merges overrides into a YAML file with OmegaConf accepts any key, and ignores one that it doesn't read.
There, and where a config can't be composed, a key is `likely` wrong if no module or config file spells it, and it is a
slip or the code spells the keys beside it. Where it merges them into a dataclass, they are looked up in its fields.

Wrong:

    -- train.py --
    import hydra

    @hydra.main(config_path="conf", config_name="shop", version_base=None)
    def main(config): ...

    main()
    -- conf/shop.yaml --
    till:
      float: 100
    -- README.md --
    Run `python train.py float=50`.

Right:

    -- README.md --
    Run `python train.py till.float=50`.

It stays silent on a key that any config of a sweep or of an open choice has, on keys below an interpolation, on those
of Hydra's plugins, and on `key=value` itself.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS
from truedoc.settings.hydra.model import Accepted, Fault, Refused
from truedoc.settings.hydra.runs import verdicts
from truedoc.text.listing import listed
from truedoc.text.suggest import did_you_mean

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))

_MESSAGES: dict[Fault, tuple[str, str | None]] = {
    "key": ("the config of `{program}` has no key `{name}`", "a new key needs a `+` before it"),
    "unspelled": ("`{program}` reads no key `{name}`", None),
    "choice": ("the config group `{detail}` of `{program}` has no option `{name}`", None),
    "config": ("`{program}` has no config `{name}`", None),
    "present": ("the config of `{program}` has `{name}` already, so `+` can't add it", "leave out the `+`"),
    "unlisted": ("the defaults list of `{program}` has no group `{name}`", None),
    "listed": ("the defaults list of `{program}` has the group `{name}` already", None),
    "forced": ("`++` can't be used on the config group `{name}`", "write one `+` to add it, or none to change it"),
    "sweep": (
        "`{name}` is given several values without `--multirun`",
        "put a list in brackets, and text in a second pair of quotes",
    ),
    "type": ("`{name}` of `{program}` must be of the type `{detail}`", None),
    "dashes": ("`{program}` has no option `{name}`", "an override is written `key=value`, without dashes"),
    "unset": ("this never sets `{name}`, which the config of `{program}` marks as mandatory", None),
}
"""The message for each fault, and its help where there is no suggestion."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for word, answer, program, cause in verdicts(project, document):
        match answer:
            case Accepted():
                yield Verified.at(word.text.location(), cause)
            case Unknown(reason):
                yield Unverified(word.text.location(), reason)
            case Refused():
                yield _problem(answer, program)


def _problem(refused: Refused, program: str) -> Problem:
    message, advice = _MESSAGES[refused.fault]
    missing, meant = refused.missing, refused.meant
    if missing and refused.fault == "unspelled":
        advice = missing.evidence
    elif missing and missing.candidates and refused.fault != "key":
        advice = f"it has {listed(missing.candidates)}"
    written = refused.name if refused.fault == "present" else meant
    note = "looked for here" if missing and not meant else "defined here"
    return Problem(
        refused.location,
        message.format(program=program, name=refused.name, detail=refused.detail),
        subject=f"{program} {refused.name}",
        help=did_you_mean(meant) or advice,
        related=(Related(refused.where, note),) if refused.where else (),
        fix=Fix.unsafe(refused.location, written) if written else None,
        grounds=refused.grounds,
    )
