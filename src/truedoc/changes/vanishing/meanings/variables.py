"""Mentions of an environment variable."""

from __future__ import annotations

import re
from functools import cached_property

from truedoc.changes.vanishing.difference import difference
from truedoc.changes.vanishing.meanings.reader import Reader
from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.ownership import has_own_prefix
from truedoc.settings.environment import variables_named
from truedoc.text.spelling import is_compound


class VariableReader(Reader):
    def means_it(self, mention: Mention) -> bool:
        gone = self.gone
        is_expanded = mention.before.endswith(("$", "${"))
        if self._is_read_by_the_page or not (is_expanded or self.is_a_name_by_itself(mention)):
            return False
        if self.is_set_for_the_project(mention):
            return True
        if gone.has_namesake or not is_compound(gone.word):
            return mention.text.start in self._called_variables or self.has_company(mention)
        is_attribute = mention.before.endswith(".") and mention.setting == "python"
        return not self.bindings and not is_attribute and not self.is_said_to_be_anothers(mention)

    @cached_property
    def _called_variables(self) -> set[int]:
        return {each.start for each in variables_named(self.project, self.document)}

    @cached_property
    def _is_read_by_the_page(self) -> bool:
        """Whether the variable serves the page's own code. One that it exports may be meant for the project too."""
        # The project set it, for just such code to read.
        if any(each.role == "passed" for each in difference(self.project).lost[self.gone.word]):
            return False
        word = re.escape(self.gone.word)
        code = "\n".join(block.code.text for block in self.document.code_blocks)
        if re.search(rf"(?:environ\.get|getenv)\([\"']{word}[\"']|environ\[[\"']{word}[\"']\](?! ?=[^=])", code):
            return True
        is_exported = re.search(rf"\bexport {word}\b", code) and has_own_prefix(self.base, self.gone.word)
        return not is_exported and re.search(rf"(?:\$\{{?|\benv[:.] ?){word}\b(?!=| =)", code) is not None
