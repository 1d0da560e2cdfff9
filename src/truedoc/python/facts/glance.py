"""Glances at a module by searching its text, so that a question about a whole package parses none of it."""

from __future__ import annotations

from truedoc.python.facts.model import Glance
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex

_DEFINITION = regex(r"\n(?:(?:def|class|async def) ++(\w++)|(\w++) *+(?::[^=\n]{1,200})?=(?!=))")
_CLASS = regex(r"class ++(\w++)(?:\[[^\]]{0,300}\])? *+\(([^()]{1,1000})")
_BASE = regex(r"(\w++)(?![.=])")
_ASSIGNMENT = regex(
    r"\n *+(?=[\w)\]]*+\.[\w.)\]]++ *+[:=])"  # rules out most lines before any backtracking
    r"(?!self\.\w++ *+[:=])(?:[\w.]{0,200}\.)?(\w++)[)\]]?\.(\w++) *+(?::[^=\n]{1,200})?=(?!=)"
)
# A top-level `add_shortcuts(Cart)` is called for what it does to the class.
_CLASS_HANDED_ON = regex(r"\n(?=[\w.])(?![\w.]*register\()[\w.]{1,200}+\(\s*+(_?[A-Z]\w*+)\s*+[,)]")
_INDIRECT_ASSIGNMENT = regex(r"\.(?<=[)\]]\.)(\w++) = ")
_SETATTR = regex(r"""setattr(?:__)?\(\s*+(?:[\w.]{0,200}\.)?(\w++)\s*+,\s*+(?:["'](\w++)["']\s*+,)?""")


@stored_query
def glance(project: Project, path: str) -> Glance:
    source = project.source(path)
    if source is None:
        return Glance()
    text = "\n" + source.text.replace("\t", " ")
    patches = [(name, target) for target, name in _ASSIGNMENT.findall(text)]
    patches += [(name, "") for name in _INDIRECT_ASSIGNMENT.findall(text)]
    if "setattr" in text:
        patches += [(name or "*", target) for target, name in _SETATTR.findall(text) if target != "self"]
    patches += [("*", target) for target in _CLASS_HANDED_ON.findall(text)]
    return Glance(
        defines=tuple(dict.fromkeys(defined or assigned for defined, assigned in _DEFINITION.findall(text))),
        subclasses=tuple((base, name) for name, bases in _CLASS.findall(text) for base in _BASE.findall(bases)),
        patches=tuple(dict.fromkeys(patches)),
    )
