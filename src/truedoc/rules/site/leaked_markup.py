"""Directive, role or template syntax shows in the text of the built site.

The markup is right for some site, but this one lacks the extension or plugin that reads it, so its readers see
`!!! note` or `{{ version }}`. The finding stands where the text is written: in the page, an include or a docstring.

It is a warning. It rests on the same markup standing unescaped and outside code in both the HTML and the source.

Wrong:

    -- mkdocs.yml --
    site_name: Shop
    -- docs/index.md --
    This is release {{ version }} of the shop.
    -- site/index.html --
    <main><p>This is release {{ version }} of the shop.</p></main>

Right:

    -- site/index.html --
    <main><p>This is release 2.1 of the shop.</p></main>

It stays silent on code and mathematics, on markup that the source escapes, and where a rule that reads the sources has
found the cause. A template tag is only `possible` in a sentence about templates.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.shown_tags import why_tag_is_shown
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Outcome, Problem, Unverified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.sites.built.html import CODE, built_page
from truedoc.sites.built.origins import origins
from truedoc.sites.built.pairing import the_build
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

RULE = Rule(
    "warning",
    "policy",
    yields_to=("link", "api", "malformed-directive", "malformed-markup", "unclosed-fence", "wrong-dialect"),
)

_KINDS = {
    "role": (r"(?<![\w:]):[a-z][\w:+-]{1,30}:`[^`\n]{0,200}`?|(?<![\w$])\{[a-z][\w:-]{1,30}\}`", "a role"),
    "directive": (r"^[ \t]*(?:\.\. [\w:-]{2,40}::|:{3,} ?\{?[\w.]+\}?)", "a directive"),
    "admonition": (
        r"^[ \t]*(?:(?:!!!|\?\?\?\+?|///) [\w-]+|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\])",
        "an admonition",
    ),
    "tab": (r'^[ \t]*=== ["“][^"”\n]{1,80}', "a tab"),
    "snippet": (r"--8<--", "an include"),
    "fence": (r"^[ \t]*```[\w{}-]*", "a code fence"),
    "template": (r"(?<!\$)\{\{ ?[a-zA-Z_][^{}\n]{0,100}\}\}|\{%-? ?[a-z][^%\n]{0,200}%\}", "a template"),
    "attributes": (r"\{(?:: ?[.#]| ?#| \.)[a-zA-Z][^{}\n]{0,100}\}", "an attribute list"),
    "link": (r"\]\((?:https?://|\.{0,2}/|#|[\w/-]+\.md)[^\s()]{1,300}\)|(?<=[`\w])\]\[[a-z_]\w*(?:\.\w+)+\]", "a link"),
}
_LEAK = regex("|".join(f"(?P<{kind}>{pattern})" for kind, (pattern, _) in _KINDS.items()), re.MULTILINE)
_RAW = regex(r"\{%-?\s*(end)?raw\b")
_MOST_PER_PAGE = 200
_REST_OF_ROLE = regex(r"[^`\n]{0,200}`")
_REST_OF_LINE = regex(r".{0,200}")


def check_project(project: Project) -> Iterator[Outcome]:
    build = the_build(project)
    for source, path in build.pages.items() if build else ():
        page = built_page(project, path)
        if page is None:
            continue
        leaks = {_as_written(match[0]): match.lastgroup or "" for match in _LEAK.finditer(page.text)}
        if not leaks:
            yield VERIFIED
        for leak, kind in list(leaks.items())[:_MOST_PER_PAGE]:
            problems = _traced(project, source, leak, kind, page.text.count(leak) or 1)
            yield from problems
            if not problems:
                yield Unverified(Location.of_line(source), f"the built page may show `{leak}` on purpose")


def _as_written(shown: str) -> str:
    """The start of a leak that the build can't have changed."""
    return re.split(f"[“”‘’]|(?<=`){CODE[1]}", shown.strip().replace("=== “", '=== "'))[0]


def _traced(project: Project, source: str, leak: str, kind: str, count: int) -> list[Problem]:
    places = [(document, text) for document in origins(project, source, leak) for text in _occurrences(document, leak)]
    message = f"`{leak.rstrip('`')}` shows on the built page as text, not as {_KINDS[kind][1]}"
    help = "enable the extension or plugin that reads it, or mend its indentation and blank lines"
    if len(places) > count:
        # Some of them rendered. Only a fault in the source can tell which didn't.
        faulty = [(document, text) for document, text in places if _fault_at(document, text)]
        if not faulty:
            help = f"{count} of the {len(places)} places that have it leak; {help}"
        places = faulty or places[:1]
    return [
        Problem(
            (_fault_at(document, text) or _whole(text)).location(),
            message,
            leak,
            help,
            grounds=_grounds(text, kind),
        )
        for document, text in places
    ]


def _grounds(text: Fragment, kind: str) -> Grounds:
    return CERTAIN.doubted("context", why_tag_is_shown(text) if kind == "template" else None)


def _occurrences(document: Document, leak: str) -> Iterator[Fragment]:
    whole = document.text
    verbatim = [
        *(block.code for block in document.code_blocks),
        *(code.text for code in document.inline_code),
        *document.comments,
    ]
    for match in re.finditer(rf"(?<!\\){re.escape(leak)}", whole.text):
        text = whole.group(match)
        is_raw = _RAW.findall(whole.text, 0, match.start())[-1:] == [""]
        if not is_raw and not any(each.start <= text.start < each.end for each in verbatim):
            yield text


def _whole(text: Fragment) -> Fragment:
    """The leak widened to a role with its content or a directive with its argument, as other rules report them."""
    if text.text.endswith("`"):
        rest = _REST_OF_ROLE.match(text.source.text, text.end)
    elif text.text.endswith(("::", "<--")):
        rest = _REST_OF_LINE.match(text.source.text, text.end)
    else:
        rest = None
    return Fragment.of(text.source, text.start, rest.end() if rest else text.end)


def _fault_at(document: Document, text: Fragment) -> Fragment | None:
    """What a reader found wrong with that line. The finding takes its span, and so gives way to the rule for it."""
    for fault in document.faults:
        if fault.text.line == text.line or (fault.rule == "unclosed-fence" and text.text.startswith("```")):
            return fault.text
    return None
