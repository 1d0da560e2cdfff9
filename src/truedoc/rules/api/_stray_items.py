"""Items of a parameter list that are something else: the keys of a dictionary, or the rest of a wrapped sentence."""

from __future__ import annotations

import re

from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted
from truedoc.references.parameters import Listed, ParameterList
from truedoc.text.regex import regex
from truedoc.vocabulary.words import bare_code

_ANNOUNCES_PARTS = regex(
    r"(?i)\b(?:following|these|below|keys|fields|entries|options|values|one of|contain\w*|includ\w+)\b[^.]{0,80}:$"
    r"|\b(?:following|these) (?:\w+ )?(?:keys|fields|entries)\b|\b(?:keys|fields|entries) (?:\w+ )?below\b"
)
_BREAKS_OFF = regex(r"(?:,|\b(?:an?|the|and|or|is|are|as|e\.g\.|i\.e\.|its|their|following|whose))$")


def why_no_parameter(project: Project, listing: ParameterList, listed: Listed, accepted: Accepted) -> str | None:
    """Why an item whose name the code lacks may not be meant as a parameter, if anything suggests that."""
    earlier = [each for each in listing.parameters if each.name.start < listed.name.start]
    if earlier and len(listed.about) == 1 and _BREAKS_OFF.search(_ending(earlier[-1])):
        return "it may be the rest of the sentence above"
    holder = next((each for each in reversed(earlier) if each.name.text in accepted.slots), None)
    # An announcement that is followed by indented lines has had its list already.
    if holder and _ANNOUNCES_PARTS.search(ending := _ending(holder)) and not re.search(r":\s*\n", ending):
        return f"it may be a part of `{holder.name.text}`"
    if owner := _indexed_by(project, accepted, listed.name.text):
        return f"it is a key of `{owner}`"
    return None


def _ending(listed: Listed) -> str:
    return listed.about[-1].text[-300:].rstrip() if listed.about else ""


def _indexed_by(project: Project, accepted: Accepted, key: str) -> str | None:
    """The parameter from which the code takes this key."""
    code = bare_code(project, accepted.location.path)
    for match in re.finditer(rf"""(?:\[|\.get\(|\.pop\()["']{re.escape(key)}["']""", code) if key in code else ():
        word = re.search(r"\w+$", code[max(0, match.start() - 80) : match.start()])
        if word and word[0] in accepted.slots and not accepted.slots[word[0]].kind.startswith("var-"):
            return word[0]
    return None
