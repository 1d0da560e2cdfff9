"""Links whose target was never filled in, or works only on its author's machine."""

from __future__ import annotations

import posixpath
from urllib.parse import unquote

from truedoc.context.lexicon.names import ANY_USER
from truedoc.context.stand_ins import has_stand_in, is_to_do
from truedoc.document.blocks import Heading
from truedoc.document.claims import Link
from truedoc.document.model import Document
from truedoc.findings import Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.text.excerpts import as_subject, quoted
from truedoc.text.regex import regex

_IN_A_HOME = regex(
    r"(?P<local>file:/*(?:[A-Za-z]:)?|/?[A-Za-z]:)?/(?P<homes>home|Users)/(?P<user>[^/]+)/(?P<rest>[^#?]+)"
)
_BEFORE_AN_INDEX = regex(r"[A-Za-z\d_\])]")
_HAS_WORDS = regex(r"(?!!\[|<img)\W*\w")


def placeholder_problem(project: Project, document: Document, link: Link) -> Problem | None:
    """The problem of a link whose target is empty, a note such as `TODO`, or a path in someone's home folder."""
    target = link.target.text.strip()
    if not target:
        problem = None if _is_a_books_outline(project, document.path) else _empty(link)
    elif is_to_do(target):
        message = f"this link leads nowhere: {quoted(target)} is a placeholder"
        problem = Problem(link.target.location(), message, target, "fill in its address, or remove the link")
    else:
        problem = _in_a_home(project, link)
    if problem is None:
        return None
    grounds = CERTAIN
    if "template" in document.path.lower():
        grounds = grounds.doubted("context", "it may be a slot of a template")
    if document.owner and not target and not is_shown(project, document):
        grounds = grounds.doubted("context", "no page shows this docstring")
    return problem._replace(grounds=grounds)


def _is_a_books_outline(project: Project, path: str) -> bool:
    """In mdBook's `SUMMARY.md`, a link without a target is a chapter that isn't written yet."""
    return posixpath.basename(path) == "SUMMARY.md" and unmodelled_site(project, path) is not None


def _empty(link: Link) -> Problem | None:
    """The problem of an empty target. A badge, a heading, `[text](){#id}` and `handlers[name]()` have none."""
    label = link.label
    if label is None or link.form != "markup" or link.is_image or isinstance(link.block, Heading):
        return None
    source = label.source.text
    is_call = label.start > 1 and _BEFORE_AN_INDEX.match(source, label.start - 2)
    if is_call or not _HAS_WORDS.match(label.text) or source.startswith("){", link.target.end):
        return None
    message = "this link leads nowhere: its target is empty"
    return Problem(label.location(), message, as_subject(label.text), "fill in its address, or remove the link")


def _in_a_home(project: Project, link: Link) -> Problem | None:
    target = link.target.text.strip()
    path = _IN_A_HOME.match(unquote(target).replace("\\", "/"))
    if path is None:
        return None
    is_spelled_out = link.form == "bare" or (link.label is not None and link.label.text.strip("`") == target)
    if path["user"].lower() in ANY_USER or has_stand_in(path["user"]) or (is_spelled_out and path["local"]):
        return None  # It tells readers where a file of their own is.
    own_file = _own_file(project, path["rest"])
    if not path["local"] and _may_be_a_route(project, path["homes"], path["rest"], own_file):
        return None
    message = f"this link leads nowhere: it is a path in the home folder of `{path['user']}`"
    return Problem(link.target.location(), message, target, f"link to `{own_file}`" if own_file else None)


def _own_file(project: Project, path: str) -> str | None:
    """The longest end of a path that is one in the repository."""
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    ends = ("/".join(parts[index:]) for index in range(1, len(parts)))
    return next((each for each in ends if project.kind(each)), None)


def _may_be_a_route(project: Project, homes: str, rest: str, own_file: str | None) -> bool:
    """Whether a site may serve a path such as `/home/start/install`."""
    if own_file is None and posixpath.splitext(rest)[1] in ("", ".html"):
        return True
    return any(f"/{homes}/" in f"/{each}" for each in project.files())
