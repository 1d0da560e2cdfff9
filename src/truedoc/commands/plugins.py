"""Finds the plugin that a page brings in for a key, a subcommand or an option."""

from __future__ import annotations

from truedoc.context.lexicon.settings import NAMES_A_PLUGIN
from truedoc.document.model import Document
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

_INSTALLED = regex(r" (?:install|add) ([^\n]{1,200})")
_DISTRIBUTION = regex(r"[\w-]+")


def plugin_for(project: Project, document: Document, name: str) -> str | None:
    """A distribution that the page installs or calls a plugin, named after the project and the name's first word."""
    own = own_names(project)
    plugins = {f"{each}-{word}" for each in own for word in words_of(name)[:1]}.difference(own)
    return min(plugins & _brought_in(project, document), default=None)


@query
def _brought_in(project: Project, document: Document) -> set[str]:
    """The words that the page installs, or calls a plugin."""
    installed = {word for line in _INSTALLED.findall(document.text.text) for word in _DISTRIBUTION.findall(line)}
    return installed.union(NAMES_A_PLUGIN.findall(document.text.text))
