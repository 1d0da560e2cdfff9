"""Whether a mention means the thing that has vanished, rather than something else of that name."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from truedoc.changes.vanishing import command_lines, page_code
from truedoc.changes.vanishing.company import has_company, is_another_tools_block, names_its_owner
from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.model import Role, Vanished
from truedoc.changes.vanishing.ownership import FILE_SUFFIX, has_own_prefix
from truedoc.changes.vanishing.page_code import Chain, Origin
from truedoc.changes.vanishing.spellings import spellings
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project
from truedoc.settings.environment import variables_named
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, words_of
from truedoc.vocabulary.lookups import is_declared_type, matches_in_core, occurs_in_core

_WORDS_OF_A_RARE_NAME = 3
_KEYWORD = regex(r" ?=(?!=)")
_POSSESSOR = regex(r"([\w-]++)`*['’]s (?:own )?`*\Z")
_HOST = regex(r"(?:\w++://)?(?P<host>[^\s/\"'`(]*+)(?P<prefix>(?:/[^\s/\"'`]++)*+)\Z")
_ANY_HOST = regex(r"localhost|127\.0\.0\.1|0\.0\.0\.0|example|your|my|host|server|^:\d|[$<{\[]|^$")
_LAST_WORD = regex(r"[^\s\"'`(=]*+\Z")
_DECLARING = (
    r"(?:@[\w.]++|\b(?:\w{0,40}(?:option|argument)|Option|add_parser|\w{0,40}regist\w*+))"
    r"""\(\s*+(?:["'][^"'\n]*+["'],\s*+|name=)?"""
)


class Reader:
    """Reads the mentions of one vanished word in one document."""

    def __init__(self, project: Project, document: Document, gone: Vanished) -> None:
        self._project = project
        self._base = project.base or project
        self._document = document
        self._gone = gone

    def means_it(self, mention: Mention) -> bool:
        kind = self._gone.kind
        if kind == "route":
            return self._is_our_route(mention)
        if mention.text.text.startswith("--"):
            return self._is_our_option(mention)
        if _is_part_of_something_else(mention) or (kind != "variable" and self._is_a_shell_variable(mention)):
            return False
        if mention.setting == "prose" and not self._is_unmistakable(mention):
            return False
        if kind == "variable":
            return self._is_our_variable(mention)
        if kind in ("key", "string", "command") or mention.text.text.replace("\\", "") != self._gone.word:
            return self._is_our_string(mention)
        return self._is_our_name(mention)

    def _is_a_shell_variable(self, mention: Mention) -> bool:
        if mention.before.endswith("$") or (mention.before.endswith("${") and mention.setting != "data"):
            return True
        is_assigned = mention.before.strip() in ("", "export", "local") and mention.after.startswith("=")
        return is_assigned and re.search(rf"\$\{{?{re.escape(self._gone.word)}\b", self._document.text.text) is not None

    def _is_unmistakable(self, mention: Mention) -> bool:
        """Whether running text can only mean code. `PayPal` may be a brand and `dry-run` is English."""
        if self._gone.has_namesake:
            return False
        is_called = mention.after.startswith("(") and is_compound(self._gone.word)
        is_renamed_class = self._gone.kind == "class" and is_compound(self._gone.word) and bool(self._gone.successor)
        return "_" in mention.text.text or is_called or is_renamed_class

    def _is_distinct(self, mention: Mention) -> bool:
        """Whether the word alone shows that the thing is meant. A common word needs its siblings, or a rename."""
        if is_compound(self._gone.word) and not self._gone.has_namesake:
            return True
        if self._gone.has_namesake and not self._gone.successor:
            return False
        is_renamed = bool(self._gone.successor) and not self._gone.has_namesake
        return is_renamed or has_company(self._project, self._document, mention, self._gone)

    def _is_placed(self, mention: Mention) -> bool:
        """Whether the page is about the class or function that had the word. Many have a `run_id` or a `batch_size`."""
        gone = self._gone
        if gone.kind not in ("parameter", "attribute", "field") or names_its_owner(self._document, gone):
            return True
        is_rare = len(words_of(gone.word)) >= _WORDS_OF_A_RARE_NAME and not gone.has_namesake
        if gone.kind != "field":
            return is_rare and gone.successor is not None
        return is_rare or gone.successor is not None or has_company(self._project, self._document, mention, gone)

    def _origin(self, chain: Chain | None) -> Origin | None:
        return page_code.origin_of(self._project, self._document, chain.root) if chain else None

    # Python names

    def _is_our_name(self, mention: Mention) -> bool:
        gone, code = self._gone, mention.holder.text
        if mention.setting == "python" and page_code.is_in_an_import(code, mention.index):
            module = page_code.imported_names(self._project, self._document).get(gone.word)
            return (
                not gone.was.owner and self._origin(Chain(module.partition(".")[0], "") if module else None) == "ours"
            )
        if mention.before.endswith("."):
            return self._is_our_member(mention)
        if mention.setting == "python" and page_code.is_a_parameter(code, mention.index):
            return gone.kind == "parameter" and self._implements_its_owner(mention)
        if _KEYWORD.match(mention.after) and (callee := page_code.callee_around(code, mention.index)):
            return self._is_our_keyword(callee)
        if mention.setting == "python" and not mention.is_quoted:
            return self._is_our_free_name(mention)
        if mention.setting in ("data", "block") and mention.is_key and gone.kind in ("field", "parameter"):
            return self._is_our_string(mention)
        return self._is_our_bare_name(mention)

    def _is_our_member(self, mention: Mention) -> bool:
        gone = self._gone
        chain = page_code.chain_ending(mention.holder.text, mention.index - 1)
        origin = self._origin(chain)
        if origin == "foreign" or (gone.kind == "parameter" and mention.setting == "python"):
            return False
        if chain is None:
            return self._is_our_bare_name(mention)
        owners = gone.owners or {_module_of(gone.was.path)}
        if chain.last in owners and origin != "page":
            return True
        if not self._bindings.isdisjoint(("definition", "field", "class body")):
            return False
        if any(words_of(chain.last) == words_of(owner) for owner in owners):
            return True
        if gone.has_namesake or not is_compound(gone.word):
            return False
        if not gone.was.owner:
            return origin == "ours"
        return origin == "ours" or not chain.root[0].isupper() or is_declared_type(self._base, chain.root)

    def _is_our_keyword(self, callee: Chain) -> bool:
        gone = self._gone
        if gone.kind not in ("parameter", "field") or self._origin(callee) in ("foreign", "page"):
            return False
        if callee.last in gone.owners:
            return True
        # Another function of ours may pass it on to the owner, or a subclass inherit it.
        is_clear = is_compound(gone.word) and not gone.has_namesake and not self._bindings
        is_surely_gone = gone.kind == "field" or gone.successor is not None
        return is_clear and is_surely_gone and _defines(self._base, callee.last)

    def _is_our_free_name(self, mention: Mention) -> bool:
        gone, code = self._gone, mention.holder.text
        if mention.before.endswith("def ") or (
            not mention.before.strip(" .") and mention.after.startswith((" =", ":"))
        ):
            return self._implements_it(code, mention.index, is_function=mention.before.endswith("def "))
        # Where the page imports it, the import is the one place to mend first.
        if self._bindings or gone.word in page_code.imported_names(self._project, self._document):
            return False
        return not gone.was.owner and gone.kind != "parameter" and self._is_distinct(mention)

    def _implements_it(self, code: str, index: int, *, is_function: bool) -> bool:
        """Whether the page's definition is meant for the project to find: a hook, an override or a setting."""
        gone = self._gone
        bases = page_code.bases_around(code, index)
        if not gone.was.owner:
            is_setting = gone.kind == "constant" and gone.word.isupper() and bases is None and self._is_never_read
            return gone.kind == "hook" if is_function else is_setting and is_compound(gone.word)
        if is_function != (gone.kind in ("hook", "method")) or gone.kind == "parameter":
            return False
        if gone.kind == "hook" and is_compound(gone.word) and "@" in code[:index] and not bases:
            return any(origin == "ours" for origin in page_code.origins(self._project, self._document).values())
        # What the project never called, the page may go on defining for its own callers.
        if gone.kind == "method" and not gone.successor and not _had_role(self._base, gone, gone.word, "member"):
            return False
        if not gone.owners.isdisjoint(bases or ()):
            return True
        is_derived = any(self._origin(Chain(each, each)) == "ours" for each in bases or ())
        return is_derived and is_compound(gone.word) and self._is_never_read

    def _implements_its_owner(self, mention: Mention) -> bool:
        """Whether a parameter is that of the page's own version of a hook."""
        code = mention.holder.text
        function = page_code.callee_around(code, mention.index)
        cls, _, name = self._gone.was.owner.rpartition(".")
        if function is None or function.last != name or mention.after.startswith("="):
            return False
        header = code.rfind("def ", 0, mention.index)
        if cls:
            return cls.rpartition(".")[2] in (page_code.bases_around(code, header) or ())
        return _had_role(self._base, self._gone, name, "hook")

    def _is_our_bare_name(self, mention: Mention) -> bool:
        gone = self._gone
        if self._bindings or page_code.origins(self._project, self._document).get(gone.word) == "foreign":
            return False
        if self._is_said_to_be_anothers(mention) or self._is_in_a_foreign_call(mention):
            return False
        if not self._is_placed(mention):
            return False
        if mention.setting in ("data", "block", "python") and not is_compound(gone.word):
            return False
        return self._is_distinct(mention)

    @cached_property
    def _bindings(self) -> set[str]:
        """The ways in which the page binds the word for its own ends."""
        found = set()
        for code, match in page_code.bindings(self._project, self._document, self._gone.word):
            how = match.lastgroup or ""
            index = match.start(how)
            if how in ("definition", "assignment") and self._implements_it(
                code, index, is_function=how == "definition"
            ):
                continue
            is_in_a_class = how == "assignment" and page_code.bases_around(code, index) is not None
            found.add("class body" if is_in_a_class else how)
        return found

    @cached_property
    def _is_never_read(self) -> bool:
        """Whether the page's code only ever defines the word."""
        word = re.escape(self._gone.word)
        read = re.compile(rf"(?<!def )(?<!\w){word}(?!\w| = |: )")
        return not any(read.search(block.code.text) for block in self._document.code_blocks)

    def _is_in_a_foreign_call(self, mention: Mention) -> bool:
        if mention.setting not in ("python", "inline"):
            return False
        callee = page_code.callee_around(mention.holder.text, mention.index)
        return self._origin(callee) == "foreign"

    def _is_said_to_be_anothers(self, mention: Mention) -> bool:
        """Whether the text gives it an owner that isn't the project, as in "pip's `--no-deps`"."""
        source, start = mention.text.source.text, mention.text.start
        possessor = _POSSESSOR.search(source[max(0, start - 60) : start])
        if possessor is None or canonical_name(possessor[1]) in command_lines.own_programs(self._project):
            return False
        return not _defines(self._base, possessor[1])

    # Keys, commands and registered strings

    def _is_our_string(self, mention: Mention) -> bool:
        gone = self._gone
        if self._is_declared_by_the_page or self._is_said_to_be_anothers(mention):
            return False
        if around := command_lines.steps_around(self._project, self._document, mention):
            if gone.kind == "command" and any(step.launch.word.value == gone.word for step in around):
                return gone.was.owner == "console_scripts"
            if any(command_lines.is_given_to_us(self._project, step, mention, gone) for step in around):
                return self._fits_its_place_on_the_line(mention)
            if mention.setting != "data" and not mention.is_key:
                return gone.kind == "key" and mention.before.endswith(".") and self._is_distinct(mention)
        if mention.setting == "python":
            return self._is_our_string_in_python(mention)
        if mention.before.endswith(".") and self._origin(
            page_code.chain_ending(mention.holder.text, mention.index - 1)
        ):
            return not gone.has_namesake and is_compound(gone.word) and not self._is_on_a_foreign_name(mention)
        if mention.setting in ("data", "block"):
            if gone.kind == "command" and command_lines.follows_our_name(self._project, mention, gone):
                return True
            if is_another_tools_block(self._project, self._document, mention, gone):
                return False
            if mention.is_key and gone.kind != "command" and gone.has_namesake:
                return is_compound(gone.word) or self._is_distinct(mention)
            if gone.kind in ("key", "field", "parameter") and not mention.is_key and not is_compound(gone.word):
                return False
        if not self._is_placed(mention):
            return False
        is_pages_own = mention.setting in ("inline", "prose") and bool(self._bindings)
        return not is_pages_own and not self._is_in_a_foreign_call(mention) and self._is_distinct(mention)

    def _is_on_a_foreign_name(self, mention: Mention) -> bool:
        return self._origin(page_code.chain_ending(mention.holder.text, mention.index - 1)) == "foreign"

    def _fits_its_place_on_the_line(self, mention: Mention) -> bool:
        """A command comes before the operands, a key is given a value, and a registered string may be any value."""
        if self._gone.kind == "command":
            return mention.before.endswith(" ") and mention.after[:1] in ("", " ")
        if is_compound(self._gone.word):
            return True
        return mention.after.startswith("=") if self._gone.kind == "key" else self._is_distinct(mention)

    def _is_our_string_in_python(self, mention: Mention) -> bool:
        gone, code = self._gone, mention.holder.text
        if self._is_in_a_foreign_call(mention):
            return False
        if mention.is_quoted:
            if mention.before[:-1].endswith("[") and self._origin(page_code.chain_ending(code, mention.index - 2)):
                return self._origin(page_code.chain_ending(code, mention.index - 2)) == "ours"
            return (is_compound(gone.word) and gone.successor is not None) or self._is_distinct(mention)
        if gone.kind != "key" or gone.has_namesake or not is_compound(gone.word):
            return False
        if mention.before.endswith("."):
            return not self._bindings and not self._is_on_a_foreign_name(mention)
        if _KEYWORD.match(mention.after):
            callee = page_code.callee_around(code, mention.index)
            is_known = callee is not None and (self._origin(callee) == "ours" or _defines(self._base, callee.last))
            return is_known and self._origin(callee) != "page"
        # A settings module assigns it, and leaves the reading to the project.
        return not mention.before and mention.after.startswith(" = ") and self._is_never_read

    @cached_property
    def _is_declared_by_the_page(self) -> bool:
        """Whether the page's own example registers the string, or has a field or an option of that name."""
        word = re.escape(self._gone.word)
        declaration = re.compile(rf"{_DECLARING}[\"']{word}[\"'/=]")
        is_event = self._gone.kind == "string" and not re.search(r"(?i)regist", self._gone.was.owner or "regist")
        for block in self._document.code_blocks:
            for match in declaration.finditer(block.code.text):
                # To subscribe to an event is to use it. To call what declared it is to declare it anew.
                if not is_event or self._gone.was.owner in match[0]:
                    return True
        return not self._bindings.isdisjoint(("definition", "class body"))

    # Options, variables and routes

    def _is_our_option(self, mention: Mention) -> bool:
        project, gone = self._project, self._gone
        option = gone._replace(word=mention.text.text)
        if Reader(project, self._document, option)._is_declared_by_the_page or self._is_declared_by_the_page:
            return False
        if around := command_lines.steps_around(project, self._document, mention):
            return any(command_lines.is_given_to_us(project, step, mention, gone) for step in around)
        if command_lines.follows_our_name(project, mention, gone):
            return True
        if gone.kind != "option" and not gone.successor and not names_its_owner(self._document, gone):
            return False
        if mention.setting != "prose" and not command_lines.is_listed_alone(mention):
            return False
        others = list(command_lines.other_programs(project, self._document, option))
        if self._is_said_to_be_anothers(mention):
            return False
        if any(is_given for _, is_given in others) or gone.has_namesake or mention.setting in ("python", "data"):
            return has_company(project, self._document, mention, gone)
        sentence = set(re.findall(r"[\w-]+", sentence_around(mention.text)))
        return sentence.isdisjoint(name for name, _ in others)

    def _is_our_variable(self, mention: Mention) -> bool:
        gone = self._gone
        if self._is_read_by_the_page:
            return False
        if gone.has_namesake or not is_compound(gone.word):
            named = variables_named(self._project, self._document)
            return any(each.start == mention.text.start for each in named)
        is_attribute = mention.before.endswith(".") and mention.setting == "python"
        return not self._bindings and not is_attribute and not self._is_said_to_be_anothers(mention)

    @cached_property
    def _is_read_by_the_page(self) -> bool:
        """Whether the variable serves the page's own code. One that it exports may be meant for the project too."""
        word = re.escape(self._gone.word)
        code = "\n".join(block.code.text for block in self._document.code_blocks)
        if _had_role(self._base, self._gone, self._gone.word, "passed"):
            return False
        if re.search(rf"(?:environ\.get|getenv)\([\"']{word}[\"']|environ\[[\"']{word}[\"']\](?! ?=[^=])", code):
            return True
        is_exported = re.search(rf"\bexport {word}\b", code) and has_own_prefix(self._base, self._gone.word)
        return not is_exported and re.search(rf"(?:\$\{{?|\benv[:.] ?){word}\b(?!=| =)", code) is not None

    def _is_our_route(self, mention: Mention) -> bool:
        lead = _LAST_WORD.search(mention.before)
        address = _HOST.match(lead[0]) if lead else None
        if address is None or self._is_declared_by_the_page:
            return False
        host, prefix = address["host"], address["prefix"]
        if not _ANY_HOST.search(host) and not any(name in host for name in command_lines.own_programs(self._project)):
            return False
        if prefix:
            # The router that held it may be mounted there.
            return all(occurs_in_core(self._project, each) for each in prefix.split("/") if each)
        return bool(host) or mention.setting != "prose" or mention.before.rstrip().endswith(("GET", "POST", "PUT"))


def _had_role(base: Project, gone: Vanished, word: str, role: Role) -> bool:
    """Whether the file that lost a thing had this word in this role."""
    return any(each.role == role for each in spellings(base, gone.was.path).get(word, ()))


def _is_part_of_something_else(mention: Mention) -> bool:
    """Whether it is a piece of a path, a file's name, an anchor or a placeholder."""
    before, after = mention.before, mention.after
    is_in_a_path = before.endswith(("/", "\\")) or after.startswith("/") or FILE_SUFFIX.match(after)
    is_slot = (before[-1:], after[:1]) in (("<", ">"), ("{", "}")) and not before.endswith("${")
    return bool(is_in_a_path) or is_slot or before.endswith("#")


def _module_of(path: str) -> str:
    return posixpath.basename(path.removesuffix("/__init__.py")).partition(".")[0]


def _defines(side: Project, name: str) -> bool:
    """Whether the product has a function or class of this name."""
    word = re.escape(name)
    return any(matches_in_core(side, name, rf"{word}(?:(?<=def {word})|(?<=class {word}))"))
