"""What the files around a site say of its build."""

from __future__ import annotations

import posixpath

from truedoc.generators.base.strict import recipes_near
from truedoc.queries.project import Project, text_of
from truedoc.text.regex import regex

_BUILD = regex(r"\bhugo((?: (?!serve)[^\s&|;]+)++)")
_CONTINUATION = regex(r"(?:(?<![ \t])[ \t]++)?\\\n[ \t]*")
_HOSTS_SETTINGS = "netlify.toml"


def build_flags(project: Project, home: str) -> set[str]:
    """The words after `hugo` in the commands that build the site. Those that only preview it don't count."""
    texts = [*recipes_near(project, posixpath.join(home, "hugo.toml")).values()]
    texts += [text_of(project, posixpath.join(folder, _HOSTS_SETTINGS)) for folder in (home, "")]
    lines = (words for text in texts if "hugo" in text for words in _BUILD.findall(_CONTINUATION.sub(" ", text)))
    return {word.strip("\"'").partition("=")[0] for words in lines for word in words.split()}
