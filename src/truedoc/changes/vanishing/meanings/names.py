"""Mentions of a class, a function, a member or a parameter."""

from __future__ import annotations

import posixpath
import re

from truedoc.changes.vanishing import page_code
from truedoc.changes.vanishing.meanings.reader import GIVEN_A_VALUE, Reader, callee_of, qualifier_of
from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.model import Role
from truedoc.changes.vanishing.page_code import Chain
from truedoc.changes.vanishing.spellings import spellings
from truedoc.document.sections import outline, sentence_around
from truedoc.text.spelling import is_compound, words_of
from truedoc.vocabulary.lookups import is_declared_type


class NameReader(Reader):
    def means_it(self, mention: Mention) -> bool:
        if not self.is_a_name_by_itself(mention) or self.is_a_shell_variable(mention):
            return False
        gone, code = self.gone, mention.holder.text
        is_python = mention.setting == "python"
        if is_python and page_code.is_in_an_import(code, mention.at):
            module = page_code.imported_names(self.project, self.document).get(gone.word, "")
            is_ours = self.origin(Chain(module.partition(".")[0], "")) == "ours"
            return is_ours and not gone.was.owner and not gone.rivals
        if mention.before.endswith("."):
            return self._is_our_member(mention)
        if is_python and page_code.is_a_parameter(code, mention.at):
            return gone.kind == "parameter" and self._implements_its_owner(mention)
        if GIVEN_A_VALUE.match(mention.after) and (callee := callee_of(mention)):
            return self._is_our_keyword(callee)
        if is_python and not mention.is_quoted:
            return self._is_our_free_name(mention)
        return self._is_our_bare_name(mention)

    def _is_our_member(self, mention: Mention) -> bool:
        """Whether a mention after a dot, as in `cart.total`, is the member that vanished."""
        gone, chain = self.gone, qualifier_of(mention)
        origin = self.origin(chain)
        if origin == "foreign" or (gone.kind == "parameter" and mention.setting == "python"):
            return False
        if chain is None:
            return mention.setting == "inline" and self._is_our_bare_name(mention)
        owners = gone.owners or {_module_of(gone.was.path)}
        if chain.last in owners and origin != "page":
            return True
        if not self.bindings.isdisjoint(("definition", "field", "class body")):
            return False
        if gone.owners and any(words_of(chain.last) == words_of(owner) for owner in owners):
            return not self._names_a_rival or not gone.rivals
        if gone.has_namesake or not is_compound(gone.word):
            return False
        if not gone.was.owner or (origin == "ours" and not gone.is_orphan):
            return origin == "ours"
        is_ours_or_a_variable = not chain.root[0].isupper() or is_declared_type(self.base, chain.root)
        return is_ours_or_a_variable and self.is_placed(mention)

    def _is_our_keyword(self, callee: Chain) -> bool:
        """Whether a keyword argument in a call of `callee` is the parameter or field that vanished."""
        gone = self.gone
        if gone.kind not in ("parameter", "field") or self.origin(callee) in ("foreign", "page"):
            return False
        if callee.last in gone.owners:
            return True
        # Another function of ours may pass it on to the owner, or a subclass inherit it.
        is_clear = is_compound(gone.word) and not gone.has_namesake and not self.bindings
        is_surely_gone = gone.kind == "field" or gone.successor is not None
        return is_clear and is_surely_gone and (callee.last == "dict" or self.was_defined(callee.last))

    def _is_our_free_name(self, mention: Mention) -> bool:
        """Whether a name that stands by itself in Python code is the one that vanished."""
        gone = self.gone
        is_assigned = not mention.before.strip(" .") and mention.after.startswith((" =", ":"))
        if mention.before.endswith("def ") or is_assigned:
            return self.implements_it(mention.holder.text, mention.at)
        # Where the page imports it, the import is the place to mend.
        if self.bindings or gone.word in page_code.imported_names(self.project, self.document):
            return False
        is_used = is_compound(gone.word) or mention.after.startswith(("(", "."))
        return is_used and not gone.was.owner and not gone.rivals and self.is_distinct(mention)

    def implements_it(self, code: str, index: int) -> bool:
        """Whether the page's definition at this index is a hook, an override or a setting for the project to find."""
        gone = self.gone
        is_function = code.endswith("def ", 0, index)
        bases = page_code.bases_around(code, index)
        if not gone.was.owner:
            is_setting = gone.kind == "constant" and gone.word.isupper() and bases is None and not gone.rivals
            if is_function:
                return gone.kind == "hook" and (self.is_never_read or self._is_decorated(code, index))
            return is_setting and is_compound(gone.word) and self.is_never_read
        if is_function != (gone.kind in ("hook", "method")) or gone.kind == "parameter":
            return False
        # A plugin's class need not derive from the one that specifies the hooks.
        is_plugins = bases == [] and is_compound(gone.word) and self.is_never_read and not gone.has_namesake
        if gone.kind == "hook" and (is_plugins or self._is_decorated(code, index)):
            return True
        # What the project never called, the page may go on defining for its own callers.
        if gone.kind == "method" and not gone.successor and not self._had_role(gone.word, "member"):
            return False
        if not gone.owners.isdisjoint(bases or ()):
            return True
        is_derived = any(self.origin(Chain(each, each)) == "ours" for each in bases or ())
        return is_derived and is_compound(gone.word) and self.is_never_read and not gone.rivals

    def _is_decorated(self, code: str, index: int) -> bool:
        """Whether the line above a definition marks it as the project's hook."""
        line_start = max(0, code.rfind("\n", 0, index))
        decorator = re.match(r"[\s.>]*@(\w+)", code[code.rfind("\n", 0, line_start) + 1 : line_start])
        return decorator is not None and ("hook" in decorator[0] or self.origin(Chain(decorator[1], "")) == "ours")

    def _implements_its_owner(self, mention: Mention) -> bool:
        """Whether a parameter is that of the page's own version of a hook."""
        function = callee_of(mention)
        cls, _, name = self.gone.was.owner.rpartition(".")
        if function is None or function.last not in self.gone.owners or mention.after.startswith("="):
            return False
        code = mention.holder.text
        header = code.rfind("def ", 0, mention.at)
        # An override may call a positional parameter what it likes. A plugin system goes by the name.
        is_plugins = not cls or self._is_decorated(code, header)
        return self._had_role(name, "hook") and is_plugins

    def _is_our_bare_name(self, mention: Mention) -> bool:
        """Whether a name in text, in data or in a string is the one that vanished."""
        gone = self.gone
        if self.bindings or page_code.origins(self.project, self.document).get(gone.word) == "foreign":
            return False
        if self.is_said_to_be_anothers(mention) or self.is_in_a_foreign_call(mention) or not self.is_placed(mention):
            return False
        if self.lives_on_as_an_alias:
            return False
        if gone.rivals:
            return mention.setting == "inline" and not self._names_a_rival and self._stands_with_its_owner(mention)
        # In a log or a traceback, nobody minds it.
        if mention.setting == "block" and not (mention.after.startswith("(") or mention.before.endswith(":")):
            return mention.is_quoted and is_compound(gone.word) and self.is_distinct(mention)
        if mention.setting in ("data", "block", "python") and not is_compound(gone.word):
            return False
        is_plain_word = not is_compound(gone.word) and gone.successor is None and not gone.word[0].isupper()
        if is_plain_word and not (mention.after.startswith("(") or mention.opens_an_entry):
            return False
        return self.is_distinct(mention)

    @property
    def _names_a_rival(self) -> bool:
        around = self.document.owner.qualname.split(".") if self.document.owner else ()
        return not self.gone.rivals.isdisjoint({*around, *page_code.names_on(self.project, self.document)})

    def _stands_with_its_owner(self, mention: Mention) -> bool:
        """Whether its sentence or its section's title names the owner. A function has its siblings instead."""
        if not self.gone.owners:
            return is_compound(self.gone.word) and self.has_company(mention)
        section = outline(self.project, self.document).section_at(mention.text.start)
        titles = [each.heading.plain for each in section.lineage()[:2]] if section else []
        named = re.findall(r"\w+", " ".join([sentence_around(mention.text), *titles]))
        is_called = mention.after.startswith("(") or is_compound(self.gone.word)
        return is_called and self.gone.kind != "parameter" and not self.gone.owners.isdisjoint(named)

    def _had_role(self, word: str, role: Role) -> bool:
        """Whether the file that lost the thing had this word in this role."""
        return any(each.role == role for each in spellings(self.base, self.gone.was.path).get(word, ()))


def _module_of(path: str) -> str:
    return posixpath.basename(path.removesuffix("/__init__.py")).partition(".")[0]
