"""The role of each string in a Python file, by what the code around it does with it."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from truedoc.changes.vanishing.model import HOLE, Role, Spelling
from truedoc.syntax.python.trees import FunctionNode, dotted_name, last_name, parents_in, string_value
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

WORD = regex(r"[A-Za-z][\w-]{0,80}(?:[.:][A-Za-z][\w-]{0,80}){0,5}", re.ASCII)
VARIABLE = regex(r"[A-Z][A-Z0-9]*+(?:_++[A-Z0-9]++)++")
OPTION = regex(r"--[A-Za-z][\w.-]*\w")

_LONGEST_STRING = 200
_OPTIONS = regex(r"(?:-[\w.-]++(?:[=\[ ][^\s,/]*+)?[ ,/|]*+)++")
_HOLE_IN_TEXT = regex(r"\{[^{}]*\}|%s")
_PATH = regex(r"\^?/[\w{<(:.-][^\s]*|\^?[\w-]+/[^\s]*")
_PATH_PARAMETER = regex(r"\{[^{}/]*\}|(?<!\?P)<[^<>/]*>|(?<=/):\w+|(?<=/)\((?:\[\^/[^\]]*\]|[^()/])*\)(?![?*])")
_PLAIN_PATH = regex(r"(?:[\w/.~-]|\{\})*")

_DECLARES_OPTIONS = regex(r"(?i)option|argument|flag|switch|param|^(?:add_?)?(?:opt|arg)$")
_TAKES_BARE_OPTIONS = regex(r"option|DEFINE_\w+")
_DECLARES_COMMANDS = regex(r"(?:add_|sub|register_)?(?:command|group)|add_parser")
_DECLARES_ROUTES = regex(r"(?i)route|url_rule|endpoint|^(?:re_)?path$|^url$|^mount$|^add_(?:get|post|put|patch|delete)")
_REGISTERS = regex(r"(?i)regist|^(?:emit|publish|dispatch|fire|trigger|signal)(?:_event|_hook)?$")
_ADDS = regex(r"(?:add|define|declare)_\w*(?:config|setting|value|key|hook|event|action|type|task|filter|tool)")
_EXTENSIBLE = regex(r"(?i)settings|plugin|hook")
_LOOKS_UP = ("get", "pop", "setdefault", "getboolean", "getint", "getfloat")
_ENVIRONMENT = regex(r"(?i)environ|getenv|(?:^|[._])env(?:$|[._]|var)")
SETTINGS = regex(r"(?i)conf|cfg|setting|option|opts|pref|kwargs|toml|yaml")
_NAMING_KEYWORDS = ("name", "alias", "key", "id", "path", "rule")
_NAMING_ATTRIBUTE = regex(r"(?i)(?:\w+_)?(?:name|alias(?:es)?|key|id|slug|type|kind|scheme)")
_TESTS_AN_END = ("startswith", "endswith", "removeprefix", "removesuffix")
_GENERIC_TYPE = regex(r"[A-Z][a-z]\w*|list|dict|set|frozenset|tuple|type")
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set)


class _Reading(NamedTuple):
    role: Role
    is_firm: bool = True
    callee: str = ""


class _Site(NamedTuple):
    """Where a string stands, once a list that holds it is seen through."""

    node: ast.Constant
    held: ast.AST
    """The string, or its list."""
    holder: ast.AST
    """What has `held`. For a keyword argument, the call."""
    keyword: str | None
    is_in_function: bool

    @property
    def callee(self) -> str:
        return last_name(self.holder) if isinstance(self.holder, ast.Call) else ""


def root_name(node: ast.AST) -> str:
    """`cart` for `cart.items[0].price()`. Empty where the chain starts with no name."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def route_template(path: str) -> str:
    """`/orders/{}` for `/orders/<int:id>/`, `orders/{id}` and `^/orders/(\\d+)$`."""
    plain = _PLAIN_PATH.match(_PATH_PARAMETER.sub(HOLE, path.removeprefix("^")).replace("\\.", "."))
    return "/" + (plain[0].strip("/.") if plain else "")


class StringClassifier:
    """Gives each string of one file its role."""

    def __init__(self, path: str, tree: ast.Module, imported: Container[str]) -> None:
        """`imported` has the names that the file takes from other packages."""
        self._path = path
        self._parents = parents_in(tree)
        self._imported = imported
        loads_settings = any(each in imported for each in ("tomllib", "tomli", "toml", "configparser", "yaml"))
        self._is_about_settings = loads_settings or bool(SETTINGS.search(posixpath.basename(path)))

    def spellings(self, node: ast.Constant, *, is_in_function: bool) -> Iterator[Spelling]:
        text = node.value
        if not isinstance(text, str) or len(text) > _LONGEST_STRING or isinstance(self._parents[node], ast.Expr):
            return
        for word, reading in self._readings(text, self._site(node, is_in_function)):
            yield Spelling(word, reading.role, self._path, node.lineno, reading.callee, reading.is_firm)

    def _site(self, node: ast.Constant, is_in_function: bool) -> _Site:
        held = self._parents[node] if isinstance(self._parents[node], _COLLECTIONS) else node
        holder = self._parents[held]
        if isinstance(holder, ast.keyword):
            return _Site(node, held, self._parents[holder], holder.arg, is_in_function)
        return _Site(node, held, holder, None, is_in_function)

    def _readings(self, text: str, site: _Site) -> Iterator[tuple[str, _Reading]]:
        is_joined = isinstance(self._parents[site.node], (ast.JoinedStr, ast.BinOp))
        if site.callee in _TESTS_AN_END:
            yield text, _Reading("piece", callee=site.callee)
        elif is_joined or text.startswith("_") or text.endswith(("_", "-", ".")) or _HOLE_IN_TEXT.search(text):
            yield from ((piece, _Reading("piece")) for piece in _HOLE_IN_TEXT.split(text) if piece)
        if text.startswith("-") and _OPTIONS.fullmatch(text):
            reading = self._of_option(site)
            for option in OPTION.findall(text):
                yield option, reading
                if _has_negative_form(site.holder):
                    yield f"--no-{option[2:]}", reading
        elif _PATH.fullmatch(text):
            yield route_template(text), self._of_path(text, site)
        elif WORD.fullmatch(text):
            yield text, self._of_word(text, site)
            if _is_first_argument(site) and _TAKES_BARE_OPTIONS.fullmatch(site.callee):
                yield f"--{text}", _Reading("option", callee=site.callee)

    def _of_option(self, site: _Site) -> _Reading:
        holder = site.holder
        if isinstance(holder, ast.Call):
            has_help = any(each.arg == "help" for each in holder.keywords)
            if has_help or _DECLARES_OPTIONS.search(site.callee) or self._is_decorator(holder):
                return _Reading("option", callee=site.callee)
            return _Reading("passed")
        if isinstance(holder, (ast.Compare, ast.MatchValue)):
            return _Reading("option")
        if isinstance(holder, ast.Dict) and not site.is_in_function:
            return _Reading("option", is_firm=False)
        neighbours = [string_value(each) or "" for each in getattr(site.held, "elts", [site.node])]
        is_command_line = site.is_in_function or not all(each.startswith("-") for each in neighbours)
        return _Reading("passed") if is_command_line else _Reading("option", is_firm=False)

    def _of_path(self, text: str, site: _Site) -> _Reading:
        holder = site.holder
        is_rooted = text.startswith(("/", "^"))
        if isinstance(holder, ast.Call):
            is_declared = bool(_DECLARES_ROUTES.search(site.callee)) and site.callee != "Path"
            has_handler = len(holder.args) + len(holder.keywords) > 1
            if (is_declared and has_handler) or (is_rooted and self._is_decorator(holder)):
                return _Reading("route", callee=site.callee)
        elif is_rooted and (_leads_to_a_handler(site) or isinstance(holder, (ast.Compare, ast.MatchValue))):
            return _Reading("route")
        return _Reading("route", is_firm=False) if is_rooted else _Reading("piece")

    def _of_word(self, text: str, site: _Site) -> _Reading:
        receiver = _looked_up_in(site)
        if text.isupper() and (reading := self._of_variable(text, site, receiver)):
            return reading
        if receiver is not None:
            return _Reading("key", is_firm=self._is_about_settings or bool(SETTINGS.search(receiver)))
        holder = site.holder
        if isinstance(holder, ast.Dict) and site.held in holder.keys:
            return _Reading("key", is_firm=not site.is_in_function)
        if isinstance(holder, ast.Subscript) and isinstance(holder.ctx, ast.Store):
            return _Reading("key", is_firm=not site.is_in_function)
        if isinstance(holder, ast.Call):
            return self._of_argument(holder, site)
        if self._is_offered(site):
            return _Reading("string")
        # A constant that is named after its string stands for a key or a name: `PAPER_KEY = "paper"`.
        is_named = not site.is_in_function and "." not in text and words_of(text)[-1] in words_of(_target_of(holder))
        is_compared = isinstance(holder, (ast.Compare, ast.MatchValue))
        return _Reading("string" if is_named or is_compared or VARIABLE.fullmatch(text) else "value", is_firm=False)

    def _of_variable(self, text: str, site: _Site, receiver: str | None) -> _Reading | None:
        holder = site.holder
        if isinstance(holder, ast.Subscript) and not isinstance(holder.ctx, ast.Load):
            return _Reading("passed") if _ENVIRONMENT.search(dotted_name(holder.value) or "") else None
        if site.callee in ("setdefault", "putenv", "setenv", "pop") and _ENVIRONMENT.search(receiver or site.callee):
            return _Reading("passed")
        if any(_ENVIRONMENT.search(each or "") for each in (receiver, site.callee, site.keyword)):
            return _Reading("variable")
        if isinstance(holder, ast.Dict) and site.is_in_function and VARIABLE.fullmatch(text):
            return _Reading("passed")
        return None

    def _of_argument(self, call: ast.Call, site: _Site) -> _Reading:
        callee = site.callee
        if callee in ("getattr", "hasattr") and call.args[1:2] == [site.node]:
            return _Reading("string", is_firm=bool(_EXTENSIBLE.search(dotted_name(call.args[0]) or "")))
        is_name = _is_first_argument(site) or site.keyword in _NAMING_KEYWORDS or site.keyword == "aliases"
        if is_name and _DECLARES_COMMANDS.fullmatch(callee) and (callee != "group" or self._is_decorator(call)):
            return _Reading("command", callee=callee)
        if site.keyword == "choices" or callee == "Choice" or site.keyword in ("alias", "validation_alias"):
            return _Reading("string")
        # What a module hands to a function of its own while it is imported, it declares.
        is_declared = self._is_decorator(call) or not site.is_in_function or bool(_ADDS.match(callee))
        is_ours = root_name(call) not in self._imported and not _DECLARES_OPTIONS.search(callee)
        is_firm = is_name and (bool(_REGISTERS.search(callee)) or (is_declared and is_ours))
        if is_firm:
            return _Reading("string", callee=callee)
        return _Reading("string" if is_name and is_ours else "value", is_firm=False)

    def _is_offered(self, site: _Site) -> bool:
        """Whether a string outside any call is one of a closed set, or the name of its class."""
        holder = site.holder
        if isinstance(holder, ast.Subscript):
            return last_name(holder.value) == "Literal"
        if isinstance(holder, (ast.Compare, ast.MatchValue)):
            return self._refuses_the_rest(holder)
        if site.is_in_function or not isinstance(holder, (ast.Assign, ast.AnnAssign)):
            return False
        target = _target_of(holder)
        if site.held is not site.node:
            # A list of dotted strings points at things elsewhere: modules, hosts or another file's tables.
            return not target.startswith("__") and "." not in (string_value(site.node) or "")
        cls = self._parents[holder]
        if not isinstance(cls, ast.ClassDef):
            return False
        is_enum = any(last_name(each).endswith("Enum") for each in cls.bases)
        # An annotated attribute is a field, whose default may be anyone's word.
        return is_enum or (isinstance(holder, ast.Assign) and bool(_NAMING_ATTRIBUTE.fullmatch(target)))

    def _refuses_the_rest(self, comparison: ast.AST) -> bool:
        """Whether the choice that a comparison belongs to ends in a `raise`."""
        choice = self._parents[comparison]
        if isinstance(choice, ast.match_case):
            statement = self._parents[choice]
            return isinstance(statement, ast.Match) and isinstance(statement.cases[-1].body[-1], ast.Raise)
        if not isinstance(choice, ast.If):
            return False
        if isinstance(comparison, ast.Compare) and isinstance(comparison.ops[0], ast.NotIn):
            return isinstance(choice.body[-1], ast.Raise)
        last: ast.stmt = choice
        while isinstance(last, ast.If) and last.orelse:
            last = last.orelse[-1]
        function = self._parents[choice]
        if isinstance(function, FunctionNode) and isinstance(choice.body[-1], ast.Return) and last is choice:
            last = function.body[-1]
        return isinstance(last, ast.Raise)

    def _is_decorator(self, call: ast.Call) -> bool:
        return call in getattr(self._parents[call], "decorator_list", ())


def _is_first_argument(site: _Site) -> bool:
    return isinstance(site.holder, ast.Call) and site.holder.args[:1] == [site.node]


def _target_of(node: ast.AST) -> str:
    """The name that a statement assigns. Empty for any other node."""
    if isinstance(node, ast.Assign):
        return last_name(node.targets[0])
    return last_name(node.target) if isinstance(node, ast.AnnAssign) else ""


def _has_negative_form(call: ast.AST) -> bool:
    keywords = call.keywords if isinstance(call, ast.Call) else ()
    return any(last_name(each.value) == "BooleanOptionalAction" for each in keywords)


def _leads_to_a_handler(site: _Site) -> bool:
    """Whether a path is paired with a name, in a dict or a tuple: `{"/orders": list_orders}`."""
    if isinstance(site.holder, ast.Dict) and site.held in site.holder.keys:
        return isinstance(site.holder.values[site.holder.keys.index(site.held)], (ast.Name, ast.Attribute, ast.Lambda))
    return isinstance(site.held, ast.Tuple) and isinstance(site.held.elts[-1], (ast.Name, ast.Attribute))


def _looked_up_in(site: _Site) -> str | None:
    """The name of the mapping in which a string is looked up, or "" where that has none. None for any other use."""
    match site.holder:
        case ast.Subscript(mapping, key, ast.Load()):
            is_lookup = key is site.node and not _GENERIC_TYPE.fullmatch(last_name(mapping))
        case ast.Compare(key, [ast.In() | ast.NotIn()], [mapping]):
            is_lookup = key is site.node
        case ast.Call(ast.Attribute(mapping, method)):
            is_lookup = method in _LOOKS_UP and _is_first_argument(site)
        case _:
            return None
    return (dotted_name(mapping) or root_name(mapping)) if is_lookup else None
