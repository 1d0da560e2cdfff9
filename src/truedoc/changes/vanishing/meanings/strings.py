"""Mentions of a key, a command or a registered string, and of a field or a parameter that is written as a key."""

from __future__ import annotations

from functools import cached_property

from truedoc.changes.vanishing import command_lines, page_code
from truedoc.changes.vanishing.company import (
    is_about_a_wrapped_package,
    is_another_tools_block,
    singular_words,
    sorts_of,
)
from truedoc.changes.vanishing.meanings.reader import GIVEN_A_VALUE, Reader, callee_of, qualifier_of
from truedoc.changes.vanishing.mentions import Mention
from truedoc.document.sections import sentence_around
from truedoc.text.spelling import is_compound


class StringReader(Reader):
    def means_it(self, mention: Mention) -> bool:
        gone = self.gone
        if not self.is_a_name_by_itself(mention) or self.is_a_shell_variable(mention):
            return False
        if self.lives_on_as_an_alias:
            return False
        if self._is_the_pages_own or self.is_said_to_be_anothers(mention) or self.is_in_a_foreign_call(mention):
            return False
        is_bare_removal = gone.kind == "key" and gone.successor is None
        if is_bare_removal and is_about_a_wrapped_package(self.project, self.document, mention, gone):
            return False
        around = command_lines.steps_around(self.project, self.document, mention)
        if gone.was.owner == "console_scripts":
            is_run = any(step.launch.word.value == gone.word for step in around)
            return is_run or (mention.setting == "inline" and mention.stands_alone and self.is_distinct(mention))
        if command_lines.is_given_to_us(self.project, self.document, mention, gone):
            return self._fits_its_place_on_the_line(mention)
        if around and not mention.is_key:
            return gone.kind == "key" and mention.before.endswith(".") and self.is_distinct(mention)
        if self.origin(qualifier_of(mention)) == "foreign":
            return False
        if mention.setting == "python":
            return self._is_ours_in_python(mention)
        if mention.setting in ("data", "block"):
            return self._is_ours_in_a_block(mention)
        is_ambiguous = gone.successor is None and (gone.has_namesake or not is_compound(gone.word))
        if is_ambiguous and not mention.opens_an_entry and not self._is_said_to_be_of_its_sort(mention):
            return False
        return not self.bindings and self.is_placed(mention) and self.is_distinct(mention)

    def _fits_its_place_on_the_line(self, mention: Mention) -> bool:
        """A command is a word by itself, a key is given a value, and a registered string may be any value."""
        if self.gone.kind == "command":
            return mention.before.endswith(" ") and mention.after[:1] in ("", " ")
        if self.gone.kind == "string":
            return is_compound(self.gone.word) or self.is_distinct(mention) or self._follows_an_option(mention)
        is_clear = (is_compound(self.gone.word) and not self.gone.has_namesake) or self._follows_an_option(mention)
        return is_clear or mention.after.startswith("=") or self.has_company(mention)

    def _follows_an_option(self, mention: Mention) -> bool:
        """Whether it is the value of an option that names its sort, as in `--format csv`."""
        option = mention.before.rstrip(" =\"'").rpartition(" ")[2]
        return option.startswith("-") and self._names_its_sort(option.rpartition("-")[2])

    def _is_ours_in_a_block(self, mention: Mention) -> bool:
        gone = self.gone
        if gone.kind == "command" and command_lines.follows_our_name(self.project, mention, gone):
            return True
        if is_another_tools_block(self.project, mention) or not self.is_placed(mention):
            return False
        if gone.kind in ("string", "command"):
            is_whole = is_compound(gone.word) or mention.is_quoted or not mention.after.strip(" ,]")
            return (is_whole and self.is_distinct(mention)) or self._is_value_of_our_key(mention)
        if mention.is_key:
            return is_compound(gone.word) or self.is_distinct(mention)
        return (is_compound(gone.word) and self.is_distinct(mention)) or self._is_value_of_our_key(mention)

    def _is_value_of_our_key(self, mention: Mention) -> bool:
        """Whether a line such as `printer: laser` gives it to a key that names its sort."""
        key = mention.key_before
        return key is not None and self._names_its_sort(key)

    def _is_ours_in_python(self, mention: Mention) -> bool:
        gone = self.gone
        if mention.is_quoted:
            return self._is_our_literal(mention)
        if gone.kind not in ("key", "string") or not is_compound(gone.word):
            return False
        if self.is_set_for_the_project(mention):
            return not gone.has_namesake
        if gone.kind != "key":
            return False
        if GIVEN_A_VALUE.match(mention.after) and (callee := callee_of(mention)):
            if callee.last == "dict":
                return True
            is_known = self.origin(callee) == "ours" or self.was_defined(callee.last)
            return is_known and self.origin(callee) != "page" and not gone.has_namesake
        return mention.before.endswith(".") and not gone.has_namesake and not self.bindings

    def _is_our_literal(self, mention: Mention) -> bool:
        gone = self.gone
        if mention.before[:-1].endswith("["):
            mapping = self.origin(page_code.chain_ending(mention.holder.text, mention.at - 2))
            if mapping in ("ours", "foreign"):
                return mapping == "ours"
        is_a_value = not mention.after[1:].startswith((":", "]")) and not mention.before[:-1].endswith("(")
        is_common = not is_compound(gone.word) and gone.successor is None
        if gone.kind == "key" and gone.has_namesake and (is_a_value or is_common):
            return False
        # A script compares its own values.
        if is_common and mention.before[:-1].rstrip().endswith(("==", "!=")):
            return False
        if (is_compound(gone.word) and gone.successor is not None) or self.is_distinct(mention):
            return True
        is_given_to_us = self.origin(callee_of(mention)) == "ours"
        return is_given_to_us and self._names_its_sort(mention.key_before or "")

    def _is_said_to_be_of_its_sort(self, mention: Mention) -> bool:
        """Whether its sentence names the file or the registry that had it: "The printers are `laser` and `inkjet`"."""
        return not sorts_of(self.base, self.gone.was).isdisjoint(singular_words(sentence_around(mention.text)))

    def _names_its_sort(self, word: str) -> bool:
        """Whether a word names what the string was one of: `printer`, of a string in `printers.py` or `PRINTERS`."""
        return not sorts_of(self.base, self.gone.was).isdisjoint(singular_words(word))

    @cached_property
    def _is_the_pages_own(self) -> bool:
        """Whether the page's own example registers the string, or has a field of that name."""
        gone = self.gone
        declarations = self.declarations_of(gone.word)
        # To subscribe to an event is to use it. To call what declared it is to declare it anew.
        if gone.kind == "string" and gone.was.owner and "regist" not in gone.was.owner.lower():
            declarations = [each for each in declarations if gone.was.owner in each]
        return bool(declarations) or not self.bindings.isdisjoint(("definition", "class body"))
