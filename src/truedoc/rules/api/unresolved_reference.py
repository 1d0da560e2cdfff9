"""A role, cross-reference or dotted name points into one of the project's packages, and misses.

The link renders as plain text, and the reader looks for something that isn't there. The rule reads:

- Sphinx and MyST roles, hand-written Python directives, mkdocstrings' autorefs and doc-builder's bracketed code;
- dotted names in inline code, headings and docstrings;
- lists and tables of members under a class's name, and headings and signatures under a module's or a class's;
- import paths that are data: in a block, an example's YAML file or an override such as `model=shop.models.small`;
- with `--since`, the release notes that the change adds, which may name what either revision has.

Wrong:

    -- shop/__init__.py --
    class Cart:
        def empty(self): ...
    -- README.md --
    Start again with `shop.Cart.emtpy()`.

Right:

    -- README.md --
    Start again with `shop.Cart.empty()`.

A cross-reference is `proved` wrong, unless the site has an add-on that may supply objects. Anything else needs a
witness to be `likely`:

- A cross-reference beside such an add-on, a hand-written entry or a list of members: it is one slip from a member, the
  package has it elsewhere, git shows that it once existed, or most of its kind hold.
- A `module` directive, which may only group entries: a slip, or git's record of the module's deletion.
- A role that leads through a module with computed names: a slip for a submodule that has the rest of the path.
- A bare heading or signature: no source has the name, or most entries beside it are members.
- A string or a value in a block: it is a slip, or the other values of its key hold. If it names a class or stands under
  a key such as `_target_`, it is enough that its module exists or the package has the class elsewhere.
- A dotted word in prose or a heading: it held at the base of `--since`. Otherwise no source may have the word, and it
  must be one slip from a member, be very like one while other names in prose hold, or have existed according to git or
  the release notes. That the package has it elsewhere is not enough.

These are only `possible`:

- a word that the repository or the page also has as a string, a file, a key or a variable, whatever it resembles;
- prose on a page where so many names miss that it may be a plan;
- an English ending in a sentence, such as `shop.orders` beside `shop.order`;
- in a docstring, a wrong path to an object that exists, if no reader loses by it. That is so where no page is known to
  show the docstring, or the page shows only the last name and the object has no entry to link to. A name that is
  misspelt or exists nowhere counts in any docstring.

It stays silent on:

- names that may exist at run time, that intersphinx may supply, that a hand-written entry defines or that
  `nitpick_ignore` lists;
- file names, hosts, and a lower-case string under no key, which may name a logger or a task;
- the members of a variable that is named like the package, of a name whose import is itself broken, and of a module or
  class that shares its name with one that the code imports from another library.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.history.hindsight import in_hindsight
from truedoc.history.line_diff import old_line
from truedoc.python.elsewhere import Home, likely_home
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.suitability import CALLABLE, Usage, fit_of_member, kinds_labelled, suggest_member, usage_before
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, Symbol, full_name, location_of
from truedoc.queries.project import Project, query
from truedoc.references.find import python_references
from truedoc.references.grounds import cause_of, grounds_of
from truedoc.references.meanings import holder_of
from truedoc.references.mentions import mentions
from truedoc.references.model import Meaning, PythonReference
from truedoc.references.rendered import rendered_as
from truedoc.rules.base import Rule
from truedoc.text.spelling import dropped_word, is_compound, is_inflection, style_of
from truedoc.text.suggest import Suggestion, did_you_mean, sure_name, weigh
from truedoc.vocabulary.lookups import near_names, occurs, place_of

RULE = Rule("error", "code", needs=("has_names",), yields_to=("unresolved-autodoc", "unknown-config-key", "stale-path"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if is_marked_past(project, document.path):
        yield from _added_notes(project, document)
        return
    for reference in python_references(project, document):
        match reference.answer:
            case Found():
                yield Verified.at(reference.text.location(), cause_of(project, document, reference))
            case Unknown(reason):
                yield Unverified(reference.text.location(), reason)
            case Missing() as missing if shorthand := _why_shorthand(project, reference, missing):
                yield Unverified(reference.text.location(), shorthand)
            case Missing() as missing:
                yield _problem(project, document, reference, missing)


def _added_notes(project: Project, document: Document) -> Iterator[Outcome]:
    """The outcomes of the names in release notes that the change adds. They may name what either revision has."""
    base = project.base
    if base is None or document.path not in project.changed_files():
        return
    yield from _bare_names(project, base, document)
    for reference in python_references(project, document):
        if old_line(project, document.path, reference.text.line) is not None:
            continue
        answers = (reference.answer, resolve(base, reference.name))
        if any(isinstance(each, Found) for each in answers):
            yield Verified.at(reference.text.location())
        elif isinstance(reference.answer, Missing) and isinstance(answers[1], Missing):
            problem = _problem(project, document, reference, reference.answer)
            yield problem._replace(message=f"{problem.message}, before or after this change")
        else:
            yield Unverified(reference.text.location(), next(e.reason for e in answers if isinstance(e, Unknown)))


def _bare_names(project: Project, base: Project, document: Document) -> Iterator[Outcome]:
    """The problems of names without a package in new release notes.

    Such a name may be anyone's, so it takes a very near one to tell that it is ours.
    """
    for mention in mentions(project, document):
        name, location = mention.name, mention.text.location()
        if not mention.is_code or mention.before or not is_compound(name):
            continue
        if old_line(project, document.path, location.line) is not None or occurs(project, name) or occurs(base, name):
            continue
        for side in (project, base):
            near = near_names(side, name)
            typos = [each for each in near.typos if mention.after or not is_inflection(name, each)]
            slips = [*typos, *(each for each in near.reworded if (dropped_word(name, each) or 0) > 0)]
            if slips:
                place = place_of(project, slips[0])
                yield Problem(
                    location,
                    f"`{name}` occurs nowhere in the source, before or after this change",
                    subject=name,
                    help=did_you_mean(slips[0]),
                    related=(Related(place, f"`{slips[0]}` occurs here"),) if place else (),
                    fix=Fix.unsafe(location, slips[0]),
                    grounds=CERTAIN.doubted("referent", "a name without a package may be anyone's").witnessed(
                        "slip", f"it is one slip from `{slips[0]}`"
                    ),
                )
                break


def _why_shorthand(project: Project, reference: PythonReference, missing: Missing) -> str | None:
    """Why a sentence may not mean the name literally: it puts a class in the plural, or omits a call's brackets."""
    text = reference.text
    is_prose = not reference.is_link and text.source.text[text.start - 1 : text.start].isspace()
    if is_prose and missing.name[0].isupper() and missing.name.removesuffix("s") in missing.candidates:
        return "the sentence puts a class in the plural"
    before = resolve(project, reference.name.rpartition(f".{missing.name}")[0])
    if isinstance(before, Found) and isinstance(before.value, PyFunction) and occurs(project, missing.name):
        return "it may be a member of what the call returns"
    return None


def _problem(project: Project, document: Document, reference: PythonReference, missing: Missing) -> Problem:
    written, parts = reference.text, reference.name.split(".")
    index = _missing_index(project, parts, missing.name)
    message = f"`{'.'.join(parts[:index])}` has no attribute `{missing.name}`" if index else missing.evidence
    token = next((written.group(m) for m in re.finditer(r"\w+", written.text) if m[0] == missing.name), None)
    place, note, help, fix = missing.where, "looked for here", None, None
    owner = holder_of(project, Meaning(reference.name, missing))
    is_member = isinstance(owner, PyClass)
    homes = [] if is_member or reference.form == "heading" else _homes(project, parts, index)
    if reference.home and isinstance(member := resolve(project, reference.home), Found):
        homes = [(reference.home, member.value)]
    elif missing.open_to and missing.slip():
        homes = []
    usage = _usage(project, document, reference)
    meant = _meant_member(project, owner, missing, usage_before(".".join(parts[index + 1 :]), usage))
    home = _home(project, reference, owner, homes, usage)
    if home and (home.is_sure or not sure_name(meant)):
        place, note, help = location_of(home.symbol), "defined here", home.advice
        if home.is_sure and reference.form != "entry" and ":" not in written.text:
            moved = home.dotted.partition(".")[2] if reference.form == "doc-builder" else home.dotted
            fix = Fix.unsafe(written.location(), moved)
    elif meant:
        help, fix = did_you_mean(meant), Fix.suggested(token.location(), meant) if token else None
        if isinstance(answer := resolve(project, ".".join([*parts[:index], meant.name])), Found):
            place, note = location_of(answer.value), f"`{meant.name}` is defined here"
    related = (Related(place, note),) if place else ()
    grounds = grounds_of(project, document, reference, missing, homes[0][0] if homes else None)
    return Problem(written.location(), message, written.text, help, related, fix=fix, grounds=grounds)


def _missing_index(project: Project, parts: list[str], name: str) -> int:
    """Which part of a dotted name is the missing one. It may stand there twice, as in `shop.till.till`."""
    indexes = [index for index, part in enumerate(parts) if part == name]
    unresolved = (each for each in indexes if not isinstance(resolve(project, ".".join(parts[: each + 1])), Found))
    return next(unresolved, max(indexes, default=0))


def _usage(project: Project, document: Document, reference: PythonReference) -> Usage:
    """What its role or directive, or the brackets after it, say of the whole name."""
    labels, end = _labels_by_end(project, document), reference.text.end
    label = labels.get(end) or labels.get(end + len("()"))
    if label:
        return Usage(kinds_labelled(label))
    return Usage(CALLABLE if reference.is_called else ())


@query
def _labels_by_end(project: Project, document: Document) -> dict[int, str]:
    """The role or the kind of entry of each name, by where the name ends."""
    roles = {each.target.end: each.role for each in document.references}
    return roles | {each.target.end: each.kind for each in document.api_entries}


def _meant_member(project: Project, owner: Symbol | None, missing: Missing, usage: Usage) -> Suggestion | None:
    meant = suggest_member(project, owner, missing, usage)
    # A sentence may give only the start of a name: `next` for `next_request`.
    longer = [each for each in missing.candidates if each.startswith(f"{missing.name}_")]
    if meant is None and len(longer) == 1:
        meant = weigh(missing.name, longer[0], fit=fit_of_member(project, owner, missing.name, longer[0], usage))
    return in_hindsight(project, missing.name, missing.where and missing.where.path, missing.candidates, meant)


def _home(
    project: Project, reference: PythonReference, owner: Symbol | None, homes: list[tuple[str, Symbol]], usage: Usage
) -> Home | None:
    if reference.home and homes and homes[0][0] == reference.home:
        return Home(*homes[0], is_sure=True)
    # Roles are used loosely for the members of a class, whose name is evidence enough.
    is_of_a_class = any(style_of(part) == "class" for part in reference.name.split(".")[:-1])
    return likely_home(project, reference.name, owner, homes, Usage() if is_of_a_class else usage)


def _homes(project: Project, parts: list[str], missing: int) -> list[tuple[str, Symbol]]:
    """Where the package has the missing part of a name, or what follows a missing module. The likeliest is first."""
    for index in range(missing, len(parts)):
        found, rest = [], parts[index + 1 :]
        for home, symbol in homes_of(project, parts[index]):
            answer = resolve_in(project, symbol, ".".join(rest)) if rest else Found(symbol)
            # A link only works with the name under which the reference shows it.
            shown = rendered_as(project, full_name(symbol))
            if isinstance(answer, Found):
                found.append((".".join([shown[0] if shown else home, *rest]), answer.value))
        if found:
            return sorted(found, key=lambda each: -len(set(parts) & set(each[0].split("."))))
        if parts[index][:1].isupper():
            break  # What follows a class is its member, which a namesake elsewhere is not.
    return []
