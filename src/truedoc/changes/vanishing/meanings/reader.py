"""What the readers of all kinds of word ask of a page."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from functools import cached_property

from truedoc.changes.vanishing import page_code
from truedoc.changes.vanishing.command_lines import own_programs
from truedoc.changes.vanishing.company import has_company, names_its_owner
from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.model import Vanished
from truedoc.changes.vanishing.ownership import FILE_SUFFIX
from truedoc.changes.vanishing.page_code import Chain, Origin
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, words_of
from truedoc.vocabulary.lookups import matches_in_core, occurs_in_core

GIVEN_A_VALUE = regex(r" ?=(?!=)")

_WORDS_OF_A_RARE_NAME = 3
_POSSESSOR = regex(r"([\w-]++)`*['’]s (?:own )?`*\Z")
_ROOT_IN_CODE = regex(r"(?<![\w`])`++([a-z]\w++)(?:`|\.(\w))")
_POSSESSOR_REACH = 60
_DECLARING = (
    r"(?:@[\w.]++|\b(?:\w{0,40}(?:option|argument)|Option|add_parser|\w{0,40}regist\w*+))"
    r"""\(\s*+(?:["'][^"'\n]*+["'],\s*+|name=)?"""
)


class Reader(ABC):
    """Reads the mentions of one vanished word in one document."""

    def __init__(self, project: Project, document: Document, gone: Vanished) -> None:
        self.project = project
        self.base = project.base or project
        self.document = document
        self.gone = gone

    @abstractmethod
    def means_it(self, mention: Mention) -> bool:
        """Whether the mention can only mean the thing that vanished, and no namesake."""

    def is_a_name_by_itself(self, mention: Mention) -> bool:
        """Whether it is no piece of a path, an anchor or a placeholder, nor a word of running text."""
        before, after = mention.before, mention.after
        is_in_a_path = before.endswith(("/", "\\")) or after.startswith("/") or FILE_SUFFIX.match(after)
        is_slot = (before[-1:], after[:1]) in (("<", ">"), ("{", "}")) and not before.endswith("${")
        if is_in_a_path or is_slot or before.endswith("#"):
            return False
        return mention.setting != "prose" or self._is_unmistakable(mention)

    def _is_unmistakable(self, mention: Mention) -> bool:
        """Whether running text can only mean code. `PayPal` may be a brand and `dry-run` is English."""
        gone = self.gone
        if gone.has_namesake or not is_compound(gone.word):
            return False
        is_renamed_class = gone.kind == "class" and gone.successor is not None
        return "_" in mention.text.text or mention.after.startswith("(") or is_renamed_class

    def is_a_shell_variable(self, mention: Mention) -> bool:
        """Whether it is a variable that the page's own shell code sets or expands."""
        if mention.before.endswith("$") or (mention.before.endswith("${") and mention.setting != "data"):
            return True
        is_assigned = mention.before.strip() in ("", "export", "local") and mention.after.startswith("=")
        return is_assigned and self._is_expanded

    @cached_property
    def _is_expanded(self) -> bool:
        return re.search(rf"\$\{{?{re.escape(self.gone.word)}\b", self.document.text.text) is not None

    def is_distinct(self, mention: Mention) -> bool:
        """Whether the word shows that the thing is meant. A common one needs a rename, or its siblings around it."""
        gone = self.gone
        is_telling = is_compound(gone.word) or gone.successor is not None
        return (is_telling and not gone.has_namesake) or self.has_company(mention)

    def has_company(self, mention: Mention) -> bool:
        return has_company(self.project, self.document, mention, self.gone)

    def is_placed(self, mention: Mention) -> bool:
        """Whether the page is about the class or function that had the word. Many have a `run_id` or a `batch_size`."""
        gone = self.gone
        if self.names_its_owner or not (gone.is_orphan or gone.kind in ("parameter", "attribute", "field")):
            return True
        if gone.is_orphan:
            return self._is_rare and gone.kind == "field"
        if gone.kind != "field":
            return self._is_rare and gone.successor is not None
        is_an_entry = is_compound(gone.word) or mention.is_key or mention.opens_an_entry
        return self._is_rare or gone.successor is not None or (is_an_entry and self.has_company(mention))

    @property
    def lives_on_as_an_alias(self) -> bool:
        """Whether a field only went from camel case to snake case, as it does where data keeps the old form."""
        gone = self.gone
        return gone.kind == "field" and "_" not in gone.word and words_of(gone.successor or "") == words_of(gone.word)

    @cached_property
    def names_its_owner(self) -> bool:
        return names_its_owner(self.document, self.gone)

    def origin(self, chain: Chain | None) -> Origin | None:
        return page_code.origin_of(self.project, self.document, chain.root) if chain else None

    def is_in_a_foreign_call(self, mention: Mention) -> bool:
        return mention.setting in ("python", "inline") and self.origin(callee_of(mention)) == "foreign"

    def is_said_to_be_anothers(self, mention: Mention) -> bool:
        """Whether the text gives it an owner that isn't the project, as in "pip's `--no-deps`"."""
        if self._is_said_beside_another_package(mention):
            return True
        source, start = mention.text.source.text, mention.text.start
        possessor = _POSSESSOR.search(source[max(0, start - _POSSESSOR_REACH) : start])
        if possessor is None or canonical_name(possessor[1]) in own_programs(self.project):
            return False
        return not self.was_defined(possessor[1]) and not self.was_defined(possessor[1].title())

    def _is_said_beside_another_package(self, mention: Mention) -> bool:
        """Whether a short word shares its sentence with another package's name."""
        gone = self.gone
        is_clear = self._is_rare or (gone.successor is not None and is_compound(gone.word))
        if is_clear or mention.setting not in ("inline", "prose"):
            return False
        for root, member in _ROOT_IN_CODE.findall(sentence_around(mention.text)):
            origin = self.origin(Chain(root, root))
            is_unknown_module = origin is None and member.isupper() and not occurs_in_core(self.base, root)
            if root != gone.word and (origin == "foreign" or is_unknown_module):
                return True
        return False

    @property
    def _is_rare(self) -> bool:
        return len(words_of(self.gone.word)) >= _WORDS_OF_A_RARE_NAME and not self.gone.has_namesake

    def was_defined(self, name: str) -> bool:
        """Whether the product had a function or class of this name."""
        word = re.escape(name)
        return any(matches_in_core(self.base, name, rf"{word}(?:(?<=def {word})|(?<=class {word}))"))

    def declarations_of(self, word: str) -> list[str]:
        """The calls and decorators by which the page's own examples declare an option or register a string."""
        return _declarations(self.project, self.document, word)

    @cached_property
    def bindings(self) -> set[str]:
        """The ways in which the page's Python binds the word for its own ends: `class body`, or as `page_code` says."""
        found = set()
        for code, match in page_code.bindings(self.project, self.document, self.gone.word):
            how = match.lastgroup or ""
            index = match.start(how)
            if how in ("definition", "assignment") and self.implements_it(code, index):
                continue
            is_in_a_class = how == "assignment" and page_code.bases_around(code, index) is not None
            found.add("class body" if is_in_a_class else how)
        return found

    def implements_it(self, code: str, index: int) -> bool:
        """Whether the page defines the word at this index for the project to find, as a settings module does."""
        is_at_top_level = index == 0 or code[index - 1] == "\n"
        return is_at_top_level and self.gone.was.role != "variable" and self.is_never_read

    def is_set_for_the_project(self, mention: Mention) -> bool:
        """Whether Python code assigns it at the top level and never reads it, as a settings module does."""
        is_assigned = mention.setting == "python" and mention.after.startswith(" = ")
        return is_assigned and self.implements_it(mention.holder.text, mention.at)

    @cached_property
    def is_never_read(self) -> bool:
        """Whether the page's code only ever defines the word."""
        read = re.compile(rf"(?<!def )(?<!\w){re.escape(self.gone.word)}(?!\w| = |: )")
        return not any(read.search(block.code.text) for block in self.document.code_blocks)


@query
def _declarations(project: Project, document: Document, word: str) -> list[str]:
    pattern = re.compile(rf"{_DECLARING}[\"']{re.escape(word)}[\"'/=]")
    codes = (block.code.text for block in document.code_blocks)
    return [found for code in codes if word in code for found in pattern.findall(code)]


def callee_of(mention: Mention) -> Chain | None:
    return page_code.callee_around(mention.holder.text, mention.at)


def qualifier_of(mention: Mention) -> Chain | None:
    """What stands before the dot of `cart.total`."""
    return page_code.chain_ending(mention.holder.text, mention.at - 1) if mention.before.endswith(".") else None
