"""A code-like name occurs nowhere in the repository's source, while a very near one does.

This is the fallback for names that no other rule can place: an argument in a sentence, a key that Go or Rust code
reads, a method without its class. It reads inline code, and snake_case names in text and docstrings. Comments and
docstrings don't count as source, so a slip that was copied from one is still found.

Wrong:

    -- shop/till.py --
    def close(keep_receipts=True): ...
    -- README.md --
    Pass `keep_reciepts=False` to save paper.

Right:

    -- README.md --
    Pass `keep_receipts=False` to save paper.

It is never proved. The name must be absent from all code, tests and settings files in any language. The product's own
code must have one that is a letter or two apart, or has one inner word more or less. A class may also differ by a
capital within a word.

It is `likely` where:

- the difference makes a word that no source has;
- the page, or the definition that the docstring describes, has the near name too;
- the near name is a function that the text calls, or a class of several words.

A name that lacks a whole word may be a short form, so it is `likely` only in a call, or against the docstring's own
definition.

Anything else is `possible`, even with the very letters of a name elsewhere. So are:

- a part of a longer name in the same file;
- a name whose words a sentence bends, or that its line sets beside a plural or a longer form of it;
- a label for a function's result, such as `sorted_items` beside `sort_items()`;
- a name of sound words that the sentence gives to another library;
- a name that the sentence calls a misspelling.

It stays silent on:

- names that the page's examples define, and members of other packages;
- plurals and other inflections in a sentence;
- siblings such as `min_size` beside `max_size`, and a class name with one more word;
- two ordinary words that merely resemble a variable;
- paths, placeholders, and fragments such as `receipt_`.
"""

import re
from collections.abc import Iterator

from truedoc.changes.vanishing.candidates import lost_words_of_file
from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.history.offered import defined_at
from truedoc.history.removals import removal
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.references.mentions import Mention, mentions, words_in_examples
from truedoc.references.near_misses import near_miss_grounds, why_garbled
from truedoc.rules.base import Rule
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.regex import regex
from truedoc.text.spelling import (
    differs_by_inner_word,
    differs_in_number,
    is_compound,
    is_relative,
    reorderings,
    stem,
    style_of,
    words_of,
)
from truedoc.text.suggest import Fit, did_you_mean, suggest, weigh
from truedoc.vocabulary.lookups import is_declared_type, near_names, occurs, occurs_in_core, place_of, quoted_at

RULE = Rule(
    "warning",
    "code",
    needs=("has_names",),
    skips_history=True,
    yields_to=("snippet", "link", "api", "example", "cli", "config", "change"),
)

_OWNER = regex(r"(\w+)(?:\.\w+)*\.$")
_INNER_CAPITAL = regex(r"(?<=[a-z])[A-Z](?=[a-z])")

# The shorter a name, the likelier it is to come near some name of a large source by chance.
_SHORTEST_NAME = 7
_SHORTEST_LONE_WORD = 8
_SHORTEST_RECASED_NAME = 12
_MOST_REWORDINGS = 2
"""With more, the name is one of a family that the source has only in part."""
_LONGEST_ABBREVIATION = 4
_SHARED_START = 4
"""How many first letters a slip usually leaves alone."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    verified, places = 0, []
    for mention in mentions(project, document):
        has_several_words = is_compound(mention.name)
        if not has_several_words and not _is_distinctive_word(mention):
            continue
        if occurs(project, mention.name):
            verified += 1
            # Only these would count if the source lacked them. Any source has a word such as "GitHub".
            if has_several_words and mention.is_code:
                places.append(mention.text.location())
        elif meant := _meant(project, document, mention):
            yield _in_hindsight(project, document, _problem(project, document, mention, meant), meant)
        elif has_several_words and mention.is_code:
            yield Unverified(mention.text.location(), "the source has no such name, nor one very near it")
    yield Verified(verified, places=tuple(places))


def _is_distinctive_word(mention: Mention) -> bool:
    return len(mention.name) >= _SHORTEST_LONE_WORD and mention.name.islower() and not mention.before


def _meant(project: Project, document: Document, mention: Mention) -> str | None:
    """The source's name that the page meant by one which the source lacks. None where it may mean what it says."""
    if len(mention.name) < _SHORTEST_NAME or mention.name in words_in_examples(project, document):
        return None
    near = near_names(project, mention.name)
    recased = None if near.typos else _recased_class(project, mention.name)
    if not (near.typos or near.reworded or recased) or _is_spoken_for(project, document, mention):
        return None
    if recased:
        return recased
    if len(words_of(mention.name)) == 1:
        return _misspelled_word(project, document, mention.name, near.typos)
    if near.typos:
        return _misspelled_compound(project, document, mention, near.typos)
    return _reworded_compound(project, mention, near.reworded)


def _recased_class(project: Project, name: str) -> str | None:
    """The class that a name is a slip for, apart from a capital within a word: `TillChekOut` for `TillCheckout`."""
    if style_of(name) != "class" or len(name) < _SHORTEST_RECASED_NAME:
        return None
    for capital in _INNER_CAPITAL.finditer(name):
        joined = name[: capital.start()] + capital[0].lower() + name[capital.end() :]
        for known in near_names(project, joined).typos:
            if why_garbled(project, joined, known) and is_declared_type(project, known):
                return known
    return None


def _is_spoken_for(project: Project, document: Document, mention: Mention) -> bool:
    """Whether the page defines the name, gives it to another package, or capitalises it in a sentence."""
    name, owner = mention.name, _owner(mention)
    return (
        any(each.name == name and each.after.startswith(" = ") for each in mentions(project, document))
        or (owner is not None and not occurs_in_core(project, owner))
        or ("_" in name and occurs(project, name[0].lower() + name[1:]))
    )


def _owner(mention: Mention) -> str | None:
    """The start of the dotted name that the mention ends: `shop` in `shop.till.close_day`."""
    match = _OWNER.search(mention.before)
    return match[1] if match else None


def _is_marked(mention: Mention) -> bool:
    """Whether code style or emphasis sets it apart from running text."""
    return mention.is_code or mention.text.source.text[mention.text.start - 1] == "*"


def _misspelled_word(project: Project, document: Document, word: str, typos: tuple[str, ...]) -> str | None:
    """The key that a lone word is a slip for, if any.

    A lone word may be English, or any other tool's. So it counts only as a key that the page also spells right.
    """
    for known in typos:
        if not is_relative(word, known) and known in document.text.text.lower() and quoted_at(project, known):
            return known
    return None


def _misspelled_compound(project: Project, document: Document, mention: Mention, typos: tuple[str, ...]) -> str | None:
    """Which of the names that are a letter or two away was meant, if any."""
    name = mention.name
    is_inflected = any(differs_in_number(name, each) or stem(name) == stem(each) for each in typos)
    if is_inflected and not _is_called_or_assigned(mention):
        return None
    if _is_a_name_of_its_own(project, document, mention, typos[0]):
        return None
    # Of several, the page's own spelling or one that starts alike is likelier than the first in the alphabet.
    meant = min(typos, key=lambda each: (each not in document.text.text, each[:_SHARED_START] != name[:_SHARED_START]))
    changed_words = set(words_of(meant)) - set(words_of(name))
    may_be_abbreviated = any(len(word) <= _LONGEST_ABBREVIATION for word in changed_words)
    return None if may_be_abbreviated and not _is_marked(mention) else meant


def _is_called_or_assigned(mention: Mention) -> bool:
    """Whether `(` or `=` follows the name. A sentence may bend a name that stands alone, but not one used as code."""
    return mention.after.startswith(("=", "("))


def _is_a_name_of_its_own(project: Project, document: Document, mention: Mention, known: str) -> bool:
    """Whether it is two sound words, such as `user_name`, which come near some variable of any source by chance."""
    words, known_words = words_of(mention.name), words_of(known)
    if len(words) > 2 or "".join(words) == "".join(known_words) or differs_in_number(mention.name, known):
        return False
    if _is_called_or_assigned(mention) or known in document.text.text:
        return False
    has_same_stems = list(map(stem, words)) == list(map(stem, known_words))
    if has_same_stems and (words[0].endswith("ed") or quoted_at(project, known)):
        return False
    return all(occurs(project, each) for each in words if each not in known_words)


def _reworded_compound(project: Project, mention: Mention, reworded: tuple[str, ...]) -> str | None:
    """Which of the names with one word more or less was meant, if any."""
    name, owner = mention.name, _owner(mention)
    is_another_packages = owner is not None and owner not in {package.name for package in packages(project)}
    if is_another_packages or not _is_marked(mention) or len(reworded) > _MOST_REWORDINGS:
        return None
    meant = next((each for each in reworded if differs_by_inner_word(name, each)), None)
    is_class = style_of(name) == "class"
    # Another package's family of classes has members that this one never uses.
    if meant is None or (is_class and not is_declared_type(project, meant)):
        return None
    if reordered := next((each for each in reorderings(name) if occurs_in_core(project, each)), None):
        return reordered
    # A class with one more word is how a subclass or a sibling is named, often in another package.
    return None if is_class and len(name) > len(meant) else meant


def _fit(project: Project, document: Document, mention: Mention, meant: str) -> Fit:
    """How well the near name can replace the written one.

    It fits poorly if only it is private, if the same line has both names, or if another name is just as near.
    """
    is_private = meant.startswith("_") and not mention.name.startswith("_")
    line = mention.text.source.line_text(mention.text.line)
    is_beside = kinship(mention.name, meant) < Kinship.SLIP and re.search(rf"\b{re.escape(meant)}\b", line)
    best = None if meant in document.text.text else suggest(mention.name, near_names(project, mention.name).typos)
    has_rival = best is not None and bool(best.rivals)
    return Fit.POOR if is_private or is_beside or has_rival else Fit.GOOD


def _problem(project: Project, document: Document, mention: Mention, meant: str) -> Problem:
    location, place = mention.text.location(), place_of(project, meant)
    # The finding rests on this name, so it is always given.
    suggestion = weigh(mention.name, meant, fit=_fit(project, document, mention, meant), is_singled_out=True)
    if suggestion and "\\" in mention.text.text:
        suggestion = suggestion.spelled(lambda name: name.replace("_", "\\_"))
    return Problem(
        location,
        f"`{mention.name}` occurs nowhere in the source",
        subject=mention.name,
        help=did_you_mean(meant),
        related=(Related(place, f"`{meant}` occurs here"),) if place else (),
        fix=Fix.suggested(location, suggestion),
        grounds=near_miss_grounds(project, document, mention, meant),
    )


def _in_hindsight(project: Project, document: Document, problem: Problem, near: str) -> Problem:
    """The problem with the right advice, where git shows that the code had the name until lately.

    Such a name is no slip. The diff may show its successor, and a near name that stood beside it is another thing.
    """
    name = problem.subject
    if name in lost_words_of_file(project, document.path) and project.base:
        from truedoc.changes.vanishing.words import vanished

        successor = next((each.successor for each in vanished(project, name)), None)
        stood_beside, when = occurs_in_core(project.base, near), "by this change"
    elif gone := removal(project, name):
        successor, when = gone.successor, gone.when
        stood_beside = any(each.name == near for each in defined_at(project, gone.last_revision, gone.path))
    else:
        return problem
    if successor and successor != near:
        fix = Fix.unsafe(problem.location, successor)
        return problem._replace(help=f"it was renamed to `{successor}` {when}", related=(), fix=fix)
    if stood_beside and not successor:
        return problem._replace(help=f"it was removed {when}", related=(), fix=None)
    return problem
