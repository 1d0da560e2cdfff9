"""The words of paths, titles, headings and markers that speak for a role.

A pattern for a path is searched for in the whole path. One for a heading is matched at the start of its plain text.
"""

from __future__ import annotations

from truedoc.text.regex import regex

_MOVING = (
    r"migrat(?:ion|ing|e)s?(?:[-_]?guides?)?|upgrad(?:e|ing)(?:[-_]?(?:guides?|notes))?|breaking[-_]changes"
    r"|deprecations?"
)
_POSTS = r"_?blogs?|_?posts|_drafts"
_ARCHIVES = r"_?archived?s?"
_PROPOSALS = r"rfcs?|adrs?|[a-z]eps?|proposals"

MIGRATION_PATH = regex(rf"(?i)(?:^|[-_/])(?:{_MOVING})[-_./]")
"""Of the pages that are named for the past, the guides that are kept up: `docs/migration/runner.md`."""

POST_PATH = regex(rf"(?i)(?:^|/)(?:{_POSTS}|news|announcements?)/")

ARCHIVE_PATH = regex(rf"(?i)(?:^|/)(?:{_ARCHIVES}|_?(?:obsolete|outdated|attic))/")

PUT_AWAY_CODE_PATH = regex(r"(?i)/_?(?:obsolete|attic)/")
"""Of a module. A package named `archive` is more often about archives, and what is `deprecated` still has readers."""

SAYS_COPIED = regex(r"(?i)\W*(?:vendored|(?:copied|forked) from)\b")
"""Matched at the start of a comment on a path in a linter's settings: "Vendored from the till's maker"."""

SAYS_BORROWED = regex(
    r"(?:^|(?<=\. ))(?:(?:Copied|Vendored|Taken verbatim)|This (?:function|class|method|module|code|file) (?:is|was) "
    r"(?:copied|vendored))(?: verbatim| directly| as is)? from:?\s++(?!(?:the|an?|this|its|each|self)\b|[`:])"
    r"(?P<source>\S++)"
)
"""Searched for in a docstring: "Copied from tillkit". "Copied from the order" tells of a value."""

STYLE_GUIDE_PATH = regex(r"(?i)(?:^|/)(?:style[-_]?guide|cod(?:e|ing)[-_](?:style|conventions|standards))\.\w+$")

PROPOSAL_PATH = regex(
    rf"(?i)(?:^|/)(?:{_PROPOSALS}|proposal|[a-z]peps|ideas|\.?plans|\.?planning|decisions|design[-_]notes|openspec"
    r"|specs/\d+-[^/]*)/"
    r"|(?:^|/)(?:roadmap|todo|ideas|thoughts|scratch|brainstorm\w*|wish-?list|backlog"
    r"|(?:rfc|adr)[-_]?\d[^/]*|(?:[^/]*[-_])?(?:proposal|prd))\.\w+$"
    r"|(?:^|[-_/])(?:(?-i:PLAN)|(?:implementation|refactor(?:ing)?)[-_]plan)\.\w+$"
)
"""`docs/plans/tills.md`, `ROADMAP.md`, `REFUND_PLAN.md`. Not `design/`, which mostly explains what is built."""

CONTRIBUTORS_PATH = regex(
    r"(?i)(?:^|/)(?:\.\w+/|(?:contribut(?:ing|ion|ors?)|hacking|internals)(?:/|\.\w+$))"
    r"|(?-i:(?:^|/)(?:(?:AGENTS|CLAUDE|GEMINI|DEVELOP\w*|MAINTAIN\w*|TESTING|TODO)\.\w+|\.\w+rules)$)"
)
"""Surely for those who work on the project: `CONTRIBUTING.md`, `docs/internals/cache.md`, `.github/SUPPORT.md`."""

CONTRIBUTORS_TOPIC = regex(r"(?i)contribut|develop|hacking|releas|maintain|internals|(?:^|/)dev(?:/|\.)")
"""Searched for in a path or a heading that may be for them: `docs/developer-guide/tills.md`, "Making a release"."""

AGENT_PATH = regex(
    r"(?:^|/)(?:(?:SKILL|AGENTS?|CLAUDE|GEMINI|copilot-instructions)(?:\.local)?\.md$"
    r"|llms\.txt$|\.(?:cursor|windsurf|cline)rules$"
    r"|\.(?:ai|agents?|claude|codex|cursor|gemini|windsurf|clinerules|kiro|opencode)/"
    r"|\.github/(?:instructions|prompts|agents|skills|chatmodes)/)"
    r"|\.(?:prompt|instructions|agent|chatmode)\.md$|\.mdc$"
)
"""The places where coding agents look for their instructions."""

DOCS_PATH = regex(
    r"(?i)(?:^|/)(?:(?:[^/]*[-_])?(?:docs?|documentation|examples?|tutorials?|guides?|manual|book|wiki)(?:[-_][^/]*)?"
    r"|content|pages|website|site|www|recipes|cookbook|samples|demos?|notebooks|man|i18n|locales?|translations)/"
)
"""A folder in which readers look for docs: `docs/`, `user-guide/`, `examples/`."""

KNOWN_NAME = regex(
    r"(?i)readme|index|contribut|security|support|code[-_]of[-_]conduct|governance|install|usage|faq|quick[-_]?start"
    r"|getting[-_]started|tutorial|guide|develop|hacking"
)
"""Searched for in the name of a file that readers open without a link to it."""

PROMPT_PATH = regex(r"(?i)(?:^|/)(?:\w+_)?prompts?/|(?:^|[-_/])prompt\.\w+$")

SAMPLE_PATH = regex(
    r"(?i)(?:^|/)(?:sample|example|expected|demo)[-_](?:output|input|report|result)s?(?:/|[-_\d]*\.\w+$)"
)
"""What a program read or wrote, kept to show it: `sample_output.md`, `example-reports/tea.md`."""

EXAMPLES_DATA_PATH = regex(r"(?i)/(?:data|inputs?|outputs?|results|reports|corpus|knowledge(?:[-_]base)?)/")
"""Among examples, a folder of what they read or write."""

OTHERS_NOTICES_PATH = regex(
    r"(?i)(?:^|/)(?:(?:third|3rd)[-_]?party[-_]?(?:notices?|licen[cs]es?)|(?:original|upstream)[-_]readme"
    r"|readme[-_.](?:orig(?:inal)?|upstream))\.\w+$"
)
"""A page that quotes other projects word for word: `THIRD_PARTY_NOTICES.md`, `README_original.md`."""

DEPENDENCY_FOLDER = regex(r"(?i)(?:^|/)_?(?:externals?|deps|submodules|subprojects|licen[cs]es)/[^/]+$")
"""Of a folder that lies where other projects' are kept: `external/fastsum`."""

RELEASE_LEAD = regex(r"(?i)(?:(?:what.s |new |changes |changed |in |release |notes |for |version |ver |upcoming )*)")
"""All that may stand before the number in a release's heading, each word with a space after it: "changes in "."""

UNRELEASED_HEADING = regex(r"(?i)\W*(?:unreleased|upcoming|in development|next release)\b")

HISTORY_HEADING = regex(
    r"(?i)\W*(?:change ?log|(?:release|version|revision|change) (?:notes|history)|what.s new|(?:latest |recent )?news"
    r"|(?:latest|recent) (?:changes|updates))(?:\W*$| (?:in|for|since) )"
)
"""Such as "Changelog" or "What's new in 2.0", but not "Changelog generator"."""

MIGRATION_HEADING = regex(
    r"(?i)\W*(?:(?:migrat|upgrad|port)(?:e|ing|ion)(?: guide| notes)?\W+(?:\w+ ){0,3}?(?:from\b|to\b.{0,30}\d|v?\d)"
    r"|(?:[\w.]+ ){0,4}(?:migration|upgrade) (?:guide|notes)"
    r"|(?:breaking|backwards?[- ]incompatible|incompatible) changes"
    r"|(?:deprecated|removed|renamed)(?: \w+){0,3}\W*$|deprecations\b)"
)
"""Such as "Migrating from 1.x" or "Removed options", but not "Restoring removed items" or "Migrating a database"."""

PROPOSAL_HEADING = regex(
    r"(?i)\W*(?:(?:\w+ )?roadmap\W*$|future (?:work|plans?|directions?|\w+ments)\b|planned \w+\W*$|to-?dos?\W*$"
    r"|proposed (?:api|design|solution|changes?)\b|(?:proposal|rfc|adr)(?:\W*$|:|[- ]?\d)"
    r"|(?:alternatives considered|rejected (?:ideas|alternatives))\b|.{0,80}\b(?:implementation|refactoring) plan\W*$)"
)
"""Such as "Roadmap", "Future work" or "RFC: Refunds", but not "Proposal networks"."""

UNSETTLED_STATUS = regex(
    r"(?i)\W*(?:draft|propos(?:ed|al)|plan(?:ned|ning)|rejected|withdrawn|superseded|deferred|accepted|approved"
    r"|under (?:review|discussion)|in review)\b"
)
"""The value of a page's status that only a proposal has. One that was accepted still isn't kept up with the code."""

STATUS_LINE = regex(r"(?im)^[ >*_|:#-]{0,8}status[*_]{0,2}[ ]?[:|\n][\s*_]{0,8}(?P<value>.{1,40})")
"""`**Status:** Draft`, `:Status: Draft`, a table's row, or a heading with the value below it."""

_GENERATED = r"(?:auto(?:matically)?[- ]?)?generated"
_HANDS_OFF = r"(?:do not|don't|never) (?:manually |hand[- ])?(?:edit|modify)"

_SAYS_GENERATED = (
    rf"(?<![^\W_])this (?:\w+ )?(?:file|page|document|module|readme|reference|change ?log)(?: \w+)? "
    rf"(?:is|was|are|has been) {_GENERATED}\b"
)

GENERATED_NOTICE = regex(rf"(?i){_SAYS_GENERATED}")
"""Searched for in a page's first paragraph: "This page is generated from the schema"."""

GENERATED_FOOTER = regex(rf"(?i)[\W_]*(?:{_SAYS_GENERATED}|auto(?:matically)?[- ]?generated (?:by|from|on|using)\b)")
"""Matched at the start of a page's last line: "Autogenerated from chart metadata"."""

GENERATED_FILE = regex(
    rf"(?im)@generated\b|{_SAYS_GENERATED}|^\W{{0,20}}(?:(?:warning|note)\W{{1,5}})?(?:"
    rf"(?:file |(?:this )?code (?:is |was )?)?{_GENERATED}(?: file| code|\W{{0,20}}$|\W{{1,5}}do| (?:by|from|with)\b)"
    rf"|{_HANDS_OFF}(?: this (?:file|page)| by hand| manually| directly|[.!:]|\W{{0,20}}$))"
)
"""Searched for in a file's opening comments: "This file is generated by make.py", "DO NOT EDIT"."""

GENERATED_KEY = regex(r"(?i)(?:auto[-_]?)?generated(?:[-_]?(?:by|from))?|source[-_]?(?:hash|sha)|translation|x-i18n")
"""A key of front matter in which a tool keeps track of what it made the page from, as machine translators do."""

GENERATED_REGION = regex(rf"(?i)generated|\bautomatically\b|\boverwritten\b|{_HANDS_OFF}|do not remove")
"""Searched for in the comment that opens a region: "START doctoc generated TOC"."""

REGION_START = regex(r"(?i)(?<![a-z])(?:start|begin)(?:s|ning)?(?![a-z])")
REGION_END = regex(r"(?i)(?<![a-z])(?:end|stop)s?(?![a-z])")

TRANSLATOR_PATH = regex(r"^(?:(?:docs?|\.github)/(?:[^/]+/)?|scripts/|tools/)(?:\w*_)?translate(?:_docs?)?\.py$")
"""Of a script that translates the docs. One among the examples or in a package translates other things."""

READERS_PROJECT = regex(
    r"(?i)\b(?:in|inside|within|from|of|to|deploy\w*|test\w*|build\w*) (?:your|the user's) (?:own |new )?"
    r"(?:project|app|application|package|plugin|codebase)\b"
)
"""Places the commands that follow in the reader's own work: "In your project, run", "Deploying your app"."""

SCAFFOLD_FOLDER = regex(r"(?i)(?:^|/)(?:(?:\w+[_-])?templates?|scaffold\w*|skeletons?|boilerplates?|starters?)/")
"""Holds the files that a new project of the user's starts with."""
