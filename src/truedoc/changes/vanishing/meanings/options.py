"""Mentions of a command-line option."""

from __future__ import annotations

import re

from truedoc.changes.vanishing import command_lines
from truedoc.changes.vanishing.meanings.reader import Reader
from truedoc.changes.vanishing.mentions import Mention
from truedoc.document.sections import sentence_around


class OptionReader(Reader):
    def means_it(self, mention: Mention) -> bool:
        project, document, gone = self.project, self.document, self.gone
        if self.declarations_of(mention.text.text) or "class body" in self.bindings:
            return False
        if command_lines.steps_around(project, document, mention):
            return command_lines.is_given_to_us(project, document, mention, gone)
        if command_lines.follows_our_name(project, mention, gone):
            return True
        if mention.setting != "prose" and not command_lines.is_listed_alone(mention):
            return False
        is_derived = gone.kind != "option"
        if self.is_said_to_be_anothers(mention) or (is_derived and not gone.successor and not self.names_its_owner):
            return False
        others = command_lines.other_programs(project, document, gone)
        is_shared = gone.has_namesake or any(mention.text.text in words for words in others.values())
        may_be_anothers = is_shared and not command_lines.is_ever_given_to_us(project, document, gone)
        if may_be_anothers or mention.setting in ("python", "data"):
            return self.has_company(mention) or self._sentence_names(mention, command_lines.own_programs(project))
        return not self._sentence_names(mention, frozenset(others))

    def _sentence_names(self, mention: Mention, programs: frozenset[str]) -> bool:
        is_in_text = mention.setting in ("inline", "prose")
        return is_in_text and not programs.isdisjoint(re.findall(r"[\w-]+", sentence_around(mention.text)))
