"""The verdict on an import or attribute, and the advice that goes with it."""

from __future__ import annotations

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.intent import is_about_style, is_deliberate
from truedoc.examples.uses import NameUse
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.packaging.packages import module_name
from truedoc.python.modules import is_installed, is_own
from truedoc.python.survey import homes_of, own_module_files
from truedoc.python.symbols import Instance, PyModule, full_name, location_of
from truedoc.queries.project import Project
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean, nearest_member
from truedoc.vocabulary.lookups import occurs, occurs_in_compiled

_STAND_IN = regex(
    r"(?:[Mm]y|[Yy]our|[Ss]ome|MY|YOUR)(?:_|[A-Z]|app$|mod|pro|pack|plug)|(?i:foo|bar|baz|xyz|abc|something|whatever)$"
    r"|(?i:.*xxx)|.*XX|xx|[A-Z]$|(?:module|class|function|method|model|attribute|feature|plugin|backend)_?name$"
    r"|(?:Module|Class|Model)Name"
)


def is_stand_in(name: str) -> bool:
    """Whether the reader is meant to put a name of their own in its place."""
    return bool(_STAND_IN.match(name))


def is_behind_stub(project: Project, definition: Location | None, name: str) -> bool:
    """Whether a stub may have fallen behind the extension module that it describes."""
    return definition is not None and definition.path.endswith(".pyi") and occurs_in_compiled(project, name)


def verdict(project: Project, document: Document, use: NameUse, *exceptions: str) -> Outcome:
    """The outcome for an import or attribute. `exceptions` are those that the use would raise if it is wrong."""
    match use.answer:
        case Found():
            return VERIFIED
        case Unknown(reason):
            return Unverified(use.location, reason)
    missing = use.answer
    name = missing.name or use.name
    near = nearest_member(name, missing.candidates)
    if use.doubt and not (near and (is_typo(name, near) or _was_renamed(project, use))):
        return Unverified(use.location, use.doubt)
    if is_stand_in(name):
        return Unverified(use.location, f"`{name}` stands for a name of the reader's")
    if is_behind_stub(project, missing.where, name):
        return Unverified(use.location, f"the stub lacks `{name}`, but the compiled source has it")
    if use.kind in ("import", "module") and is_about_style(project, document, use.text):
        return Unverified(use.location, "the page shows only how imports are laid out")
    if is_deliberate(project, document, use.setting, use.text, *exceptions):
        return Unverified(use.location, "the page shows it as a mistake, or as the old way")
    return _problem(project, use, missing, near)


def _was_renamed(project: Project, use: NameUse) -> bool:
    """Whether a name that resembles one of an object's is distinctive, and yet nowhere in the source."""
    is_own_object = isinstance(use.owner, Instance) and not is_installed(use.owner.cls.module)
    return is_own_object and "_" in use.name.strip("_") and not occurs(project, use.name)


def _problem(project: Project, use: NameUse, missing: Missing, near: str | None) -> Problem:
    name = missing.name or use.name
    start = f".{use.name}.".find(f".{name}.")
    location = use.text[start : start + len(name)].location() if start >= 0 else use.location
    owner = full_name(use.owner) if use.owner else ""
    message = f"`{owner}` has no `{name}` to import" if use.kind == "import" else missing.evidence
    related = [Related(missing.where, "defined here")] if missing.where else []
    advice, fix = did_you_mean(near), Fix.unsafe(location, near) if near else None
    if isinstance(use.owner, PyModule) and is_own(project, owner):
        homes = [each for each in homes_of(project, name) if each[0].split(".")[0] == owner.split(".")[0]]
        if homes:
            dotted, symbol = homes[0]
            advice, fix = f"it lives in `{dotted.rpartition('.')[0]}`", None
            related += [Related(place, f"`{dotted}` is here") for place in [location_of(symbol)] if place]
    elif use.kind == "module" and not near and (home := _module_elsewhere(project, use.name)):
        advice, fix = f"it lives at `{home}`", Fix.unsafe(use.location, home)
    return Problem(location, message, f"{owner}.{use.name}".lstrip("."), advice, tuple(related), fix)


def _module_elsewhere(project: Project, dotted: str) -> str | None:
    package, last = dotted.partition(".")[0], dotted.rpartition(".")[2]
    paths = [each for each in own_module_files(project) if each.endswith((f"/{last}.py", f"/{last}/__init__.py"))]
    names = {name for path in paths if (name := module_name(project, path)) and name.startswith(f"{package}.")}
    return names.pop() if len(names) == 1 else None
