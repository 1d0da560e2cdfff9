"""Whether a name that no source has is a slip for the one that it comes near, or means what it says."""

from __future__ import annotations

import re

from truedoc.context.lexicon.attributions import GIVES_IT_TO, SPEAKS_OF_MISSPELLING
from truedoc.context.stance_signs.prose import sentence_with
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.packaging.packages import packages
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project, stored_query
from truedoc.references.mentions import Mention
from truedoc.text import Location
from truedoc.text.spelling import differs_in_number, dropped_word, is_relative, stem, style_of, words_of
from truedoc.vocabulary.lookups import is_declared_type, matches_in_core, occurs


def near_miss_grounds(project: Project, document: Document, mention: Mention, meant: str) -> Grounds:
    """The grounds for calling a mention a slip for `meant`. Likeness is no witness: most names are near another."""
    if coined := _why_coined(project, document, mention, meant):
        return CERTAIN.doubted("referent", coined)
    garbled = why_garbled(project, mention.name, meant)
    if not garbled and (apart := _why_told_apart(mention, meant) or _why_anothers(project, mention)):
        return CERTAIN.doubted("referent", apart)
    return (
        CERTAIN.doubted("referent", "a bare name may be another project's, or the text's own")
        .witnessed("slip", garbled)
        .witnessed("source", _why_at_hand(project, document, mention, meant))
    )


def _why_told_apart(mention: Mention, meant: str) -> str | None:
    """Whoever sets a name beside its plural, or beside one with a word more, sees both and means two things."""
    if dropped_word(mention.name, meant) is None and not differs_in_number(mention.name, meant):
        return None
    line = mention.text.source.line_text(mention.text.line)
    has_both = all(re.search(rf"`{re.escape(meant)}\b", each) for each in (line, sentence_around(mention.text)))
    return f"the text sets it beside `{meant}`, so it may be another thing" if has_both else None


def _why_anothers(project: Project, mention: Mention) -> str | None:
    """Why it may be the name that another library has for the like of ours."""
    own = {word for package in packages(project) for word in (package.name.lower(), *words_of(package.name))}
    sentence = " ".join(sentence_around(mention.text).split())
    marked = re.sub(rf"`+{re.escape(mention.name)}(?:\(\))?`+", "`IT`", sentence)
    for match in GIVES_IT_TO.finditer(marked):
        owner = match["before"] or match["after"] or match["compared"]
        if owner.lower() not in own and not is_declared_type(project, owner):
            return f"the sentence gives it to {owner}"
    return None


def _why_coined(project: Project, document: Document, mention: Mention, meant: str) -> str | None:
    """Why the text may have made the name up from words at hand."""
    word = re.escape(mention.name)
    if re.search(rf"{word}(?:(?<=[^\W_]_{word})\b|_[^\W_])", document.text.source.text):
        return "it is a part of a longer name in the same file"
    if SPEAKS_OF_MISSPELLING.search(sentence_with(mention.text.source.text, mention.text.start, mention.text.end)):
        return "the sentence speaks of a misspelling"
    first, meant_first = words_of(mention.name)[0], words_of(meant)[0]
    is_participle = first != meant_first and first.endswith(("ed", "ing")) and stem(first) == stem(meant_first)
    if is_participle and not mention.after.startswith("(") and _is_function(project, meant):
        return f"it may be a label for what `{meant}` gives"
    is_bent = words_of(mention.name) != words_of(meant) and _stems(mention.name) == _stems(meant)
    if is_bent and not mention.is_code and not mention.after.startswith(("(", "=")):
        return f"the sentence may bend the words of `{meant}`"
    return None


def _stems(name: str) -> list[str]:
    return [stem(word) for word in words_of(name)]


def why_garbled(project: Project, name: str, meant: str) -> str | None:
    """What shows that nobody would choose this name: `reciepts` for `receipts`.

    Sound words that are joined or ordered in another way don't: `time_steps` is as good a name as `timesteps`.
    """
    from rapidfuzz.distance import OSA

    written, right = words_of(name), words_of(meant)
    if "".join(written) == "".join(right):
        return None
    for word, known in zip(written, right, strict=True) if len(written) == len(right) else ():
        if OSA.distance(word, known) == 1 and not is_relative(word, known) and not occurs(project, word):
            return f"`{word}` is one slip from `{known}`, and no source has it"
    return None


def _why_at_hand(project: Project, document: Document, mention: Mention, meant: str) -> str | None:
    """What shows that the text is about the near name."""
    whole = re.compile(rf"{re.escape(meant)}(?<!\w{re.escape(meant)})\b")
    # With a whole word more or less it may be a sibling or a short form, which a text has side by side.
    is_reworded = dropped_word(mention.name, meant) is not None
    # Nobody shortens a name by adding to it, but class names are made up of any words at hand.
    is_padded = len(mention.name) > len(meant) and style_of(meant) != "class"
    if (is_padded or not is_reworded) and whole.search(document.text.text.replace("\\_", "_")):
        return f"the same text has `{meant}`"
    owner = document.owner
    if owner and owner.qualname and whole.search(definition_text(project, Location.of_line(document.path, owner.line))):
        return f"`{owner.qualname}` has `{meant}`"
    if mention.after.startswith("(") and _is_function(project, meant):
        return f"it is called, and `{meant}` is a function of the project"
    # A class of one word has namesakes in other libraries, and in plain English.
    is_distinctive = style_of(meant) == "class" and len(words_of(meant)) > 1
    if not is_reworded and is_distinctive and is_declared_type(project, meant):
        return f"`{meant}` is a class of the project"
    return None


@stored_query
def _is_function(project: Project, name: str) -> bool:
    return any(matches_in_core(project, name, rf"{re.escape(name)}(?<=def {re.escape(name)})"))
