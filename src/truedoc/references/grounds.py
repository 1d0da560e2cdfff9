"""What a reference that misses takes on trust, and what agrees that it is wrong."""

from __future__ import annotations

import re

from truedoc.context.roles import roles_at
from truedoc.context.stance_signs.containers import is_in_a_note_on_a_change
from truedoc.discovery.checked import text_pages
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.blocks import Directive
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.findings.grounds import Grounds
from truedoc.history.commits import commit_details, deletions
from truedoc.history.removals import removal
from truedoc.markup.documents import readable_documents
from truedoc.python.inference import resolve
from truedoc.python.modules import is_own
from truedoc.python.symbols import PyClass, PyModule, full_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.find import python_references
from truedoc.references.handwritten import is_handwritten
from truedoc.references.meanings import holder_of
from truedoc.references.model import Meaning, PythonReference
from truedoc.references.readings import other_reading
from truedoc.references.rendered import is_rendered
from truedoc.references.shown import has_entry, is_shown
from truedoc.sites.openness import why_open
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.text.spelling import style_of, words_of
from truedoc.text.suggest import Likeness, nearest
from truedoc.vocabulary.lookups import matches_in_core, occurs

_FEWEST_MISSES_OF_A_PLAN = 5
_MOST_HELD_PER_MISS = 4
_IN_PROSE = "a dotted word in prose may be something else than Python"
_ARGUMENTS = regex(r"\((?!\)|\.\.\.\))")
_GUESSES = {
    "heading": "only the headings above it say whose member it is",
    "string": "a dotted string may be a label, or a path in the reader's own project",
}


def cause_of(project: Project, document: Document, reference: PythonReference) -> str | None:
    """A label for the like references that stand or fall with this one, as in `Grounds.cause`."""
    first = reference.text.text.partition(".")[0]
    if reference.form in ("heading", "string") or _is_module_entry(reference):
        return reference.cause
    if reference.form == "entry":
        return f"hand-written entries in `{document.path}`"
    if reference.is_link and is_own(project, first):
        return f"cross-references into `{first}`"
    if reference.is_link:
        return f"cross-references without a package in `{document.path}`"
    return f"names in prose that start with `{first}`" if is_own(project, first) else None


def _is_module_entry(reference: PythonReference) -> bool:
    block = reference.block
    return reference.form == "entry" and isinstance(block, Directive) and block.name.endswith("module")


def grounds_of(
    project: Project, document: Document, reference: PythonReference, missing: Missing, home: str | None
) -> Grounds:
    """The grounds of a miss. `home` is where else the package has the name, if anywhere."""
    holder = holder_of(project, Meaning(reference.name, missing))
    if reference.is_prose:
        return _of_prose(project, document, reference, missing, holder)._replace(lack=missing.lack)
    grounds = missing.grounds(is_in_sentence=reference.may_bend(missing.name))
    if reference.form in _GUESSES or _is_module_entry(reference):
        grounds = grounds.witnessed("source", reference.support)
    else:
        support = f"the package has it as `{home}`" if home else _likeness(reference, missing)
        grounds = grounds.witnessed("source", support)
    grounds = grounds.among(cause_of(project, document, reference))
    if reference.is_link:
        grounds = _of_link(project, document, reference, missing, grounds)
        if home and not missing.slip() and not _at_base(project, reference):
            grounds = grounds.doubted("context", _why_no_link_is_lost(project, document, reference, home))
    elif reference.form in _GUESSES:
        grounds = grounds.doubted("referent", _GUESSES[reference.form])
    elif _is_module_entry(reference):
        grounds = grounds.doubted("referent", "a module directive may only give a name to a group of entries")
    elif reference.form == "entry":
        grounds = grounds.doubted("referent", "a hand-written entry may describe an interface")
        is_unused = not occurs(project, missing.name)
        grounds = grounds.witnessed("source", "no source calls or defines it" if is_unused else None)
    else:
        grounds = grounds.doubted("referent", "only its list says whose member it is")
        grounds = grounds.witnessed("source", "most names in that list are members")
    if isinstance(holder, PyClass) and not reference.is_link and _is_probed_for(project, missing.name):
        grounds = grounds.doubted("context", "the code asks whether an object has it, so it may be an optional hook")
    # Git is slow to ask, and one witness is enough for a guess.
    needs_git = bool(grounds.doubts) and len(grounds.witnesses) < len(grounds.doubts)
    past = _at_base(project, reference) or (_in_git(project, missing, holder) if needs_git else None)
    return grounds.witnessed("history", past)


@stored_query
def _is_probed_for(project: Project, name: str) -> bool:
    """Whether the product looks the name up on `self` or `cls` with `getattr` or `hasattr`."""
    word = re.escape(name)
    holders = "|".join(rf"""(?<=attr\({holder}, ["']{word})""" for holder in ("self", "cls"))
    return any(matches_in_core(project, name, rf"""{word}(?:{holders})["']"""))


def _of_link(
    project: Project, document: Document, reference: PythonReference, missing: Missing, grounds: Grounds
) -> Grounds:
    """The grounds with the doubts that only a cross-reference has."""
    if reference.text.text.partition(".")[0] == missing.name:
        grounds = grounds.doubted("referent", "a name without a package may be another project's")
        # A page states its scope, whereas a docstring has one without asking, and names foreign things in short.
        is_scoped = document.owner is None and reference.form == "role"
        grounds = grounds.witnessed("source", "the page makes it relative to the project" if is_scoped else None)
    elif reference.form == "doc-builder" and _is_under_any_package(project, document, reference):
        grounds = grounds.doubted("referent", "no page shows this docstring, so its path may be another package's")
    if reference.block and is_in_a_note_on_a_change(reference.block):
        grounds = grounds.doubted("context", "it stands in a note on a change")
    site = document.page.site
    if site and (add_on := why_open(project, site, "objects")) and is_shown(project, document):
        grounds = grounds.doubted("namespace", add_on)
    if grounds.doubts and (strict := why_build_would_fail(project, site, document.path, "object")):
        return grounds.doubted("model", strict if is_shown(project, document) else None)
    return grounds


def _is_under_any_package(project: Project, document: Document, reference: PythonReference) -> bool:
    """Whether it is a path such as `utils.Price`, which only the site that shows it ties to one package."""
    written = reference.text.text
    return written[:1].islower() and not is_own(project, written) and not is_shown(project, document)


def _why_no_link_is_lost(project: Project, document: Document, reference: PythonReference, home: str) -> str | None:
    """Why a docstring's wrong path to an object that exists, at `home`, may harm no reader."""
    site = document.page.site
    if document.owner is None:
        return None
    if site is None or not is_shown(project, document):
        return "the object exists, and no page is known to show this docstring, so no link is lost"
    answer = resolve(project, home)
    definition = (full_name(answer.value) if isinstance(answer, Found) else None) or home
    if is_rendered(project, definition) or has_entry(project, site, definition) or is_handwritten(project, home):
        return None
    hides_path = reference.text.source.text.endswith(("~", "~.", "<"), 0, reference.text.start)
    return "the page shows only its name, and the object has no entry to link to" if hides_path else None


def _of_prose(
    project: Project,
    document: Document,
    reference: PythonReference,
    missing: Missing,
    holder: PyModule | PyClass | None,
) -> Grounds:
    """The grounds of a miss in prose. Prose is loose, so only a word that no source has counts, and with a witness."""
    guess = Grounds().doubted("referent", _IN_PROSE)
    if held := _at_base(project, reference):
        return guess.witnessed("history", held)
    if reading := other_reading(project, document, reference, missing, holder):
        # What it resembles in the package is then chance.
        return Grounds().doubted("referent", reading)
    if _is_own_call(project, reference):
        guess = guess.witnessed("source", "it starts with the project's own package, and is called with arguments")
    if occurs(project, missing.name):
        return guess
    grounds = missing.grounds(is_in_sentence=reference.may_bend(missing.name))
    if grounds.witness("slip"):
        grounds = grounds.doubted("referent", _IN_PROSE)
    elif likeness := _likeness(reference, missing):
        # This leaves like claims as the only witness.
        grounds = grounds.doubted("referent", f"{likeness}, which in prose may be chance")
    elif notes := _notes_that_name(project, reference.text.text):
        grounds = grounds.doubted("referent", _IN_PROSE)
        grounds = grounds.witnessed("source", f"the release notes in `{notes}` have it, and no source does")
    else:
        return guess.witnessed("history", _removed_from(project, missing, holder))
    grounds = grounds.among(cause_of(project, document, reference))
    if len(grounds.witnesses) < len(grounds.doubts):
        grounds = grounds.witnessed("history", _removed_from(project, missing, holder))
    return grounds.doubted("model", _why_of_other_code(project, document))


def _is_own_call(project: Project, reference: PythonReference) -> bool:
    """Whether it is written as `shop.price(sku)` is."""
    name = reference.text
    has_arguments = _ARGUMENTS.match(name.source.text, name.end) is not None
    return has_arguments and is_own(project, name.text.partition(".")[0])


@query
def _why_of_other_code(project: Project, document: Document) -> str | None:
    """Why the page may describe a plan or an earlier design: too many of its names miss."""
    prose = [each for each in python_references(project, document) if each.is_prose]
    held = {each.name for each in prose if isinstance(each.answer, Found)}
    # A key or a logger is no miss, and a module that has moved is one, however many of its members the page names.
    missed = {each.answer.name for each in prose if isinstance(each.answer, Missing) and each.looks_like_python}
    if len(missed) >= _FEWEST_MISSES_OF_A_PLAN and len(held) < _MOST_HELD_PER_MISS * len(missed):
        return f"{len(missed)} names on the page miss, so it may describe a plan or an earlier design"
    return None


@stored_query
def _notes_that_name(project: Project, name: str) -> str | None:
    """The path of release notes that have this name as code, which shows that it once was the project's."""
    for path in text_pages(project):
        source = project.source(path)
        offset = source.text.find(f"`{name}`") if source else -1
        for document in readable_documents(project, path) if offset >= 0 else ():
            if any(sign.kind == "history" for sign in roles_at(project, document, offset)):
                return path
    return None


def _likeness(reference: PythonReference, missing: Missing) -> str | None:
    """How it resembles a member, other than by a slip."""
    words = words_of(missing.name)
    if same := next((each for each in missing.candidates if words_of(each) == words), None):
        is_telling = reference.is_link or len(words) > 1
        return f"it has the words of `{same}`" if is_telling and not missing.slip() else None
    alike = (each for each in missing.candidates if style_of(each) == style_of(missing.name))
    near = nearest(missing.name, alike, cutoff=Likeness.CLOSE) if reference.is_link or len(words) > 1 else None
    return f"it is very like `{near}`" if near and not missing.slip() else None


def _at_base(project: Project, reference: PythonReference) -> str | None:
    """The witness that the name existed at the base of `--since`."""
    base = project.base
    return "it held before this change" if base and isinstance(resolve(base, reference.name), Found) else None


def _in_git(project: Project, missing: Missing, holder: PyModule | PyClass | None) -> str | None:
    """The witness that a commit deleted the module, or took the name out."""
    for folder in holder.folders if isinstance(holder, PyModule) else ():
        if commit := _deleted_module(project, f"{folder}/{missing.name}"):
            return f"commit {commit} removed that module"
    return _removed_from(project, missing, holder)


def _removed_from(project: Project, missing: Missing, holder: PyModule | PyClass | None) -> str | None:
    """The witness that a commit took the name out of this very module or class, if no source has it now."""
    if holder is None:
        return None
    folders = holder.folders if isinstance(holder, PyModule) else ()
    gone = None if occurs(project, missing.name) else removal(project, missing.name)
    files = holder.files if isinstance(holder, PyModule) else (holder.location.path,)
    if gone and (gone.path in files or any(is_within(gone.path, folder) for folder in folders)):
        return f"it was removed {gone.when}"
    return None


@stored_query
def _deleted_module(project: Project, stem: str) -> str | None:
    wanted = {f"{stem}.py", f"{stem}/__init__.py"}
    commit = next((commit for commit, paths in deletions(project).paths.items() if not wanted.isdisjoint(paths)), None)
    return commit and commit_details(project, commit).short_id
