"""Why a page may rightly name a path that the repository doesn't have."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.model import Document
from truedoc.document.sections import outline, sentence_around, speaks_of_the_past
from truedoc.evidence.lookup import Found
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.path_mentions import PathMention
from truedoc.sites.links import resolve_link
from truedoc.sites.own_urls import own_repositories
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import matches_in_core

_PLACEHOLDER = regex(
    r"(?i)path[/_-]to|your|xxx|(?<![a-z])(?:my|foo|bar|baz|some|new|xx|xyz|abc|name|custom)(?![a-z])|(?<![a-z])my[a-z]"
)
_MAKES = regex(
    r"(?i)\b(?:creat\w+|generat\w+|produc(?:e[sd]?|ing)|writ(?:e|es|ten|ing)|sav(?:e[sd]?|ing)|download\w*|emit\w*"
    r"|outputs?|new (?:\w+ )?(?:file|module|folder|directory|script|page|test)|(?:add|make|put|place)(?: a| an| your)\b"
    r"|(?:add|make|touch|mkdir) `|call(?:ed)? it|name it|called|named|builds? (?:in)?to|will (?:be|appear|contain))"
    r"|创建|新建|生成|保存"
)
_SUPPOSES = regex(
    r"(?i)\b(?:your|suppose|imagine|assum\w+|say|hypothetical|if you have|might|would|could|planned|not exist)\b"
    r"|(?:\be\.g\.|\bfor (?:example|instance)|\bsuch as|\blike)[\s,:`]*(?:in )?`*\0"
)
_GONE = regex(r"(?i)\b(?:moved|delet\w+|dropped|merged|split|was|were|instead of|originally)\b")
_REVISION = regex(
    r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b|\b(?:in|of|at|on) (?:the )?`*(?:v|version )\d+\.\d|\bbranch\b"
)
_ILLUSTRATES = regex(r"(?i)\bfor (?:example|instance)\b|\be\.g\.|\bexample\.py|例如|比如")
_FOREIGN = regex(
    r"(?i:\b(?:upstream|third-party|(?:adapted|copied|ported|taken|borrowed) from|their)\b)"
    r"|\b(?!(?i:the|this|our|a|git|github|source|code|main|same|that)\b)[\w-]+`*(?:'s)? (?:repo|repository|project)\b"
)
_REPOSITORY = regex(r"(?:github|gitlab|gitee)\.com[/:]([\w.-]+/[\w-]+)")
_CLONE = regex(r"git clone\b.{0,200}")
_WRITES = (
    r"(?:>|\b(?:touch|mkdir|tee|cp|mv|wget|curl|vim?|nano|open)\b.{0,200}?"
    r"| -o| --out[\w-]*|%%writefile)[ =\"']*(?:\./)?"
)
_LAST_MENTION_READ = 21
"""The index of the last of a path's mentions that is read, so that a long page stays quick."""


def excuse(project: Project, document: Document, mention: PathMention) -> str | None:
    written = mention.text.text
    if mention.link and not isinstance(resolve_link(project, document, mention.link), Found):
        return "it is the text of a link that leads elsewhere"
    if _PLACEHOLDER.search(written):
        return "it may be a placeholder"
    around = _context(project, document, mention)
    if _MAKES.search(around) or _is_made_on_page(project, document, written):
        return "the reader or a command may create it"
    if _SUPPOSES.search(around):
        return "it may be an example"
    if _GONE.search(around) or _REVISION.search(around) or speaks_of_the_past(project, document, mention.text):
        return "the text speaks of the past"
    if _FOREIGN.search(_without_own_name(project, around)) or _names_another_repository(project, around):
        return "it may belong to another project"
    clone = _first_foreign_clone(project, document)
    return "it may lie in what the page clones" if clone is not None and clone < mention.text.start else None


def may_illustrate(project: Project, document: Document, mention: PathMention) -> bool:
    """Whether the path stands in an example, which may be made up."""
    around = _context(project, document, mention)
    return bool(_ILLUSTRATES.search(around + mention.text.text) or (mention.block and "example" in around.lower()))


@stored_query
def is_named_by_code(project: Project, name: str) -> bool:
    """Whether a data file's name is a string in the code, which then deals with the user's files of that name."""
    stem, suffix = posixpath.splitext(name)
    if suffix in {".py", ".sh", ".md", ".rst"} or not re.fullmatch(r"[\w-]+", stem):
        return False
    return any(matches_in_core(project, stem, rf"{re.escape(name)}(?<=[\"']{re.escape(name)})[\"']"))


def _context(project: Project, document: Document, mention: PathMention) -> str:
    """The sentence, with NUL in the path's place, and the lead-in of a block or list that holds it."""
    text = mention.text
    around = sentence_around(text)
    if mention.block:
        lead = outline(project, document).lead_in(mention.block)
        around = f"{lead.text.text[-200:] if lead else ''} {text.source.line_text(text.line)[:400]}"
    elif re.fullmatch(r"\s*(?:[-*+|]|\d+\.) [\s`*]*", text.source.text[text.source.offset(text.line) : text.start]):
        before = text.source.text[max(0, text.start - 1500) : text.start]
        leads = re.findall(r"(?m)^(?![-*+|\s]|\d+\.).*", before)
        around += f" {leads[-1]}" if leads and leads[-1].endswith(":") else ""
    return around.replace(text.text, "\0")


@query
def _is_made_on_page(project: Project, document: Document, written: str) -> bool:
    """Whether a command writes it, or another sentence tells the reader to."""
    whole = document.text
    path = written.removeprefix("./").rstrip("/")
    for count, match in enumerate(re.finditer(re.escape(path), whole.text)):
        line = whole.text[max(0, match.start() - 250) : match.start()].rpartition("\n")[2]
        if re.search(rf"(?<!^)(?<![-=]){_WRITES}$", f" {line}" if line[:1] != ">" else line):
            return True
        if re.search(r"(?i)\b(?:create|generates?|save)\b[^.]*$", line):
            return True
        if count >= _LAST_MENTION_READ:
            break
    return False


def _without_own_name(project: Project, text: str) -> str:
    for repository in sorted(own_repositories(project)):
        text = re.sub(rf"(?i){re.escape(posixpath.basename(repository))}", "this", text)
    return text


def _names_another_repository(project: Project, text: str) -> bool:
    return any(name.lower() not in own_repositories(project) for name in _REPOSITORY.findall(text))


@query
def _first_foreign_clone(project: Project, document: Document) -> int | None:
    """Where the page first clones another repository, unless it clones this one too."""
    clones = [match for match in _CLONE.finditer(document.text.text) if _REPOSITORY.search(match[0])]
    if clones and all(_names_another_repository(project, match[0]) for match in clones):
        return document.text.offset(clones[0].start())
    return None
