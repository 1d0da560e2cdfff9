"""Whether a name that no source has is a slip for the one that it comes near, or means what it says."""

from __future__ import annotations

import re

from truedoc.document.model import Document
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project, stored_query
from truedoc.references.mentions import Mention
from truedoc.text import Location
from truedoc.text.spelling import dropped_word, is_relative, stem, style_of, words_of
from truedoc.vocabulary.lookups import is_declared_type, matches_in_core, occurs


def near_miss_grounds(project: Project, document: Document, mention: Mention, meant: str) -> Grounds:
    """The grounds for calling a mention a slip for `meant`. Likeness is no witness: most names are near another."""
    if coined := _why_coined(project, document, mention, meant):
        return CERTAIN.doubted("referent", coined)
    return (
        CERTAIN.doubted("referent", "a bare name may be another project's, or the text's own")
        .witnessed("slip", why_garbled(project, mention.name, meant))
        .witnessed("source", _why_at_hand(project, document, mention, meant))
    )


def _why_coined(project: Project, document: Document, mention: Mention, meant: str) -> str | None:
    """Why the text may have made the name up from words at hand."""
    word = re.escape(mention.name)
    if re.search(rf"{word}(?:(?<=[^\W_]_{word})\b|_[^\W_])", document.text.source.text):
        return "it is a part of a longer name in the same file"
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
