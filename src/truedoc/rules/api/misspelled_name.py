"""A code-like name occurs nowhere in the repository's source, while a very near one does.

This is the fallback for names that no other rule can place: an argument in a sentence, a key that Go or Rust code
reads, a method without its class. It reads inline code, and snake_case names in text and docstrings. Comments and
docstrings don't count as source, so a slip that was copied from one is still found.

It is a warning. It rests on the name being absent from all code, tests and settings files in any language, and on the
product's own code having one that is a letter or two apart, or has one inner word more or less.

Wrong:

    -- shop/till.py --
    def close(keep_receipts=True): ...
    -- README.md --
    Pass `keep_reciepts=False` to save paper.

Right:

    -- README.md --
    Pass `keep_receipts=False` to save paper.

It stays silent on names that the page's examples define, on plurals and other inflections in a sentence, on siblings
such as `min_size` beside `max_size`, on two ordinary words that merely resemble a variable, on paths and placeholders,
on members of other packages, on a class name with one more word, and where the sentence or heading says that the name
is old, wrong or someone else's.
"""

import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import sentence_around, speaks_of_the_past
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.references.mentions import Mention, mentions, words_in_examples
from truedoc.rules.base import Rule
from truedoc.text.regex import regex
from truedoc.text.spelling import differs_in_number, dropped_word, style_of, words_of
from truedoc.text.suggest import did_you_mean
from truedoc.vocabulary.lookups import is_declared_type, near_names, occurs, occurs_in_core, place_of, quoted_at

RULE = Rule(
    "warning",
    needs=("has_names",),
    skips_history=True,
    yields_to=("snippet", "link", "api", "example", "cli", "config", "change"),
)

_EXCUSES = regex(
    r"\b(?:renamed|formerly|previously|used to|no longer|removed|replaced|old|legacy|misspel\w+|typos?|mistyp\w+|"
    r"deprecated|instead of|rather than|upstream|equivalent|corresponds?|called|named|name it|not to be confused)\b",
    re.IGNORECASE,
)
_ILLUSTRATES = regex(r"\b(?:e\.g\.|for (?:example|instance)|such as|like|suppose|say)\W", re.IGNORECASE)
_OWNER = regex(r"(\w+)(?:\.\w+)*\.$")
_INFLECTION = regex(r"(?:e?[sdr]|e|ing|ies|y|ion|ly|al|ors?|ers?)$")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    verified = 0
    for mention in mentions(project, document):
        is_compound = len(words_of(mention.name)) > 1
        if not is_compound and not (len(mention.name) >= 8 and mention.name.islower() and not mention.before):
            continue
        if occurs(project, mention.name):
            verified += 1
        elif meant := _meant(project, document, mention, is_compound):
            yield _problem(project, mention, meant)
        elif is_compound and mention.is_code:
            yield Unverified(mention.text.location(), "the source has no such name, nor one very near it")
    yield Verified(verified)


def _meant(project: Project, document: Document, mention: Mention, is_compound: bool) -> str | None:
    name = mention.name
    if len(name) < 7 or name in words_in_examples(project, document):
        return None
    near = near_names(project, name)
    if not (near.typos or near.reworded):
        return None
    if any(each.name == name and each.after.startswith(" = ") for each in mentions(project, document)):
        return None
    owner = _OWNER.search(mention.before)
    sentence = sentence_around(mention.text)
    if (owner and not occurs_in_core(project, owner[1])) or _EXCUSES.search(sentence):
        return None
    is_capitalised = "_" in name and occurs(project, name[0].lower() + name[1:])
    if is_capitalised or speaks_of_the_past(project, document, mention.text):
        return None
    if not is_compound:
        # A lone word may be English, or any other tool's, so it needs to be a key that the page spells right as well.
        slips = (each for each in near.typos if not _is_relative(name, each) and each in document.text.text.lower())
        return next((each for each in slips if quoted_at(project, each)), None)
    if any(_is_inflection(mention, each) for each in near.typos):
        return None
    is_marked = mention.is_code or mention.text.source.text[mention.text.start - 1] == "*"
    if near.typos and _is_a_name_of_its_own(project, document, mention, near.typos[0]):
        return None
    if near.typos:
        # Of several, the page's own spelling or one that starts alike is likelier than the first in the alphabet.
        meant = min(near.typos, key=lambda each: (each not in document.text.text, each[:4] != name[:4]))
        # Running text abbreviates as it likes.
        changed = set(words_of(meant)) - set(words_of(name))
        return meant if is_marked or all(len(word) > 4 for word in changed) else None
    is_foreign = owner and owner[1] not in {package.name for package in packages(project)}
    if is_foreign or not is_marked or _ILLUSTRATES.search(sentence) or len(near.reworded) > 2:
        return None
    other = next((each for each in near.reworded if _lacks_inner_word(name, each)), None)
    # Another package's family of classes has members that this one never uses.
    if other is None or (style_of(name) == "class" and not is_declared_type(project, other)):
        return None
    # A class with one more word is how a subclass or a sibling is named, often in another package.
    is_specialised = style_of(name) == "class" and len(name) > len(other)
    return _reordered(project, name) or (None if is_specialised else other)


def _is_relative(word: str, known: str) -> bool:
    """Whether a lone word is an inflection of the known one, its start or end, or the same without underscores."""
    is_extended = word.startswith(known) or (word.endswith(known) and word[0] != word[1])
    return _stem(word) == _stem(known) or is_extended or known.replace("_", "").startswith(word)


def _is_a_name_of_its_own(project: Project, document: Document, mention: Mention, known: str) -> bool:
    """Two sound words, as in `user_name`, come near some variable of any large source by chance."""
    words, theirs = words_of(mention.name), words_of(known)
    if len(words) > 2 or "".join(words) == "".join(theirs) or differs_in_number(mention.name, known):
        return False
    if mention.after.startswith(("=", "(")) or known in document.text.text:
        return False
    is_bent = list(map(_stem, words)) == list(map(_stem, theirs))
    if is_bent and (words[0].endswith("ed") or quoted_at(project, known)):
        return False
    return all(occurs(project, each) for each in words if each not in theirs)


def _reordered(project: Project, name: str) -> str | None:
    """The source's name that has two neighbouring words of this one the other way round."""
    joint = "_" if "_" in name else ""
    words = name.split("_") if joint else re.findall(r".[^A-Z]*", name)
    swapped = (joint.join([*words[:at], words[at + 1], words[at], *words[at + 2 :]]) for at in range(len(words) - 1))
    return next((each for each in swapped if occurs_in_core(project, each)), None)


def _stem(name: str) -> str:
    return _INFLECTION.sub("", name)


def _is_inflection(mention: Mention, known: str) -> bool:
    """Sentences bend a name that stands alone, but not one that is called or assigned."""
    is_bent = differs_in_number(mention.name, known) or _stem(mention.name) == _stem(known)
    return is_bent and not mention.after.startswith(("=", "("))


def _lacks_inner_word(name: str, known: str) -> bool:
    """A word at either end makes a relative of the name rather than a slip."""
    shorter = min(len(words_of(name)), len(words_of(known)))
    return (dropped_word(name, known) or 0) > 0 and shorter >= 3 and style_of(name) != "constant"


def _problem(project: Project, mention: Mention, meant: str) -> Problem:
    location, place = mention.text.location(), place_of(project, meant)
    return Problem(
        location,
        f"`{mention.name}` occurs nowhere in the source",
        subject=mention.name,
        help=did_you_mean(meant),
        related=(Related(place, f"`{meant}` occurs here"),) if place else (),
        fix=Fix.unsafe(location, meant.replace("_", "\\_") if "\\" in mention.text.text else meant),
    )
