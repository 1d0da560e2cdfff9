"""The docs use a word, flag, variable or dotted name that the project has banned.

Some things exist and still don't belong in the docs: they are out of scope, internal, or unsafe to rely on. List each
under `[[banned]]` with its reason, and optionally the `paths` where the ban holds. Text, code blocks and public
docstrings are searched for the whole term. Ordinary words match in any letter case and across a line break; flags and
names match exactly.

Wrong:

    -- truedoc.toml --
    [[banned]]
    term = "--skip-audit"
    reason = "it is for our own tests"
    -- README.md --
    Close the till with `--skip-audit`.

Right:

    -- README.md --
    Close the till.

It stays silent on a longer word or name that merely contains the term, on comments and URLs, on the docstrings of
private code, and on changelogs and other pages about the past unless the ban's `paths` take them in. In what
only its structure shows to be an earlier release's notes or docs, a use is only possible.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from truedoc.config.patterns import matches
from truedoc.config.schema import Banned
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.context.roles import roles_at
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text.regex import regex

RULE = Rule("error", "policy")

_PRIVATE = regex(r"(?:^|\.)_(?!_\w+__(?:\.|$))")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if not project.config.banned or (document.owner and _PRIVATE.search(document.owner.qualname)):
        return
    text = document.text
    hidden = sorted((each.start, each.end) for each in (*document.comments, *(link.target for link in document.links)))
    for banned in project.config.banned:
        if not _applies(project, banned, document):
            continue
        for match in _pattern(banned.term.strip()).finditer(text.text):
            found = text.group(match, "term")
            index = bisect_right(hidden, (found.start, len(found.source.text)))
            if not (index and found.end <= hidden[index - 1][1] and "://" not in banned.term):
                message = f"`{banned.term}` is banned: {banned.reason}"
                past = None if banned.paths else _why_past(project, document, found.start)
                yield Problem(found.location(), message, banned.term, grounds=CERTAIN.doubted("context", past))


def _why_past(project: Project, document: Document, offset: int) -> str | None:
    signs = roles_at(project, document, offset)
    return next((sign.reason for sign in signs if sign.kind in {"record", "older version"}), None)


def _applies(project: Project, banned: Banned, document: Document) -> bool:
    if not banned.term.strip():
        return False
    return matches(banned.paths, document.path) if banned.paths else not is_marked_past(project, document.path)


def _pattern(term: str) -> re.Pattern[str]:
    body = r"[\s>]+".join(re.escape(word).replace("_", r"\\?_") for word in term.split())
    # Scripts without spaces have no word boundaries, and a hyphen continues a flag.
    inner = "A-Za-z0-9À-ɏЀ-ӿ" + ("-" if term.startswith("-") else "")
    is_words = bool(re.fullmatch(r"[^\W_]+(?:[ '-][^\W_]+)*", term)) and term[1:] == term[1:].lower()
    before = rf"(?<![_{inner}])" if re.match(rf"[_{inner}]", term) else ""
    after = rf"(?!\\?_|[{inner}])" if re.match(rf"[_{inner}]", term[-1]) else ""
    # Underscores on both sides are emphasis; on one, they make another name.
    emphasis = ("(?P<emphasis>_{1,2})?", "(?(emphasis)(?P=emphasis))") if is_words else ("", "")
    return re.compile(f"{before}{emphasis[0]}(?P<term>{body}){emphasis[1]}{after}", re.IGNORECASE if is_words else 0)
