"""Mentions of a route."""

from __future__ import annotations

from truedoc.changes.vanishing.command_lines import own_programs
from truedoc.changes.vanishing.meanings.reader import Reader
from truedoc.changes.vanishing.mentions import Mention
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs_in_core

_SEPARATOR = regex(r"""[\s"'`(=]""")
_ADDRESS = regex(r"(?:\w++://)?(?P<host>[^/]*+)(?P<prefix>.*+)")
_ANY_HOST = regex(r"localhost|127\.0\.0\.1|0\.0\.0\.0|example|your|^my|host|server|^:\d|[$<{\[]|^$")
_METHOD = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE)\W{1,4}$")


class RouteReader(Reader):
    def means_it(self, mention: Mention) -> bool:
        address = _ADDRESS.match(_SEPARATOR.split(mention.before)[-1])
        if address is None or self.declarations_of(mention.text.text):
            return False
        host, prefix = address["host"], address["prefix"]
        if not _ANY_HOST.search(host) and not any(name in host for name in own_programs(self.project)):
            return False
        if prefix:
            # The router that held it may be mounted there.
            is_requested = bool(host) or bool(_METHOD.search(mention.before.removesuffix(prefix)))
            return is_requested and all(occurs_in_core(self.project, each) for each in prefix.split("/") if each)
        if host or _METHOD.search(mention.before):
            return True
        # Without a host, an operand of a command is a file's path.
        is_named = mention.setting == "inline" and not mention.before
        return is_named or (mention.setting == "python" and mention.is_quoted and not self._is_a_file(mention))

    def _is_a_file(self, mention: Mention) -> bool:
        return mention.before[:-1].endswith(("open(", "Path("))
