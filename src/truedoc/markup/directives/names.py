"""The directives and roles of docutils, Sphinx and their common extensions, by what they hold."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABELLED_CODE = words("code-block code sourcecode code-cell code-tab")
"""Their argument is the language of their body."""

FIXED_CODE = {
    "doctest": "pycon",
    "testcode": "python",
    "testsetup": "python",
    "testcleanup": "python",
    "testoutput": "text",
    "ipython": "ipython",
    "jupyter-execute": "ipython3",
    "plot": "python",
}

ADMONITIONS = words("admonition attention caution danger error hint important note seealso tip todo warning")
VERSION_NOTES = words(
    """deprecated version-added version-changed version-deprecated version-removed versionadded versionchanged
    versionremoved"""
)
PYTHON_OBJECTS = words(
    "attribute class classmethod data decorator decoratormethod exception function method property staticmethod type"
)
AUTODOC = words(
    """autoattribute autoclass autodata autodecorator autoexception autofunction automethod automodule autoproperty
    autotype"""
)
TITLED = VERSION_NOTES | words(
    """admonition card centered csv-table dropdown grid-item-card group-tab list-table replace rubric sidebar tab
    tab-item table topic"""
)
"""Their argument is inline markup."""

_NO_ARGUMENT = (ADMONITIONS - {"admonition"}) | words(
    """acks autosummary compound epigraph footer glossary header highlights hlist line-block meta parsed-literal
    pull-quote tab-set tabs toctree"""
)
MARKUP_BODY = (
    ADMONITIONS
    | TITLED
    | PYTHON_OBJECTS
    | AUTODOC
    | words(
        """acks cmdoption collapse compound confval container cssclass describe envvar epigraph figure footer glossary
        grid grid-item header highlights hlist ifconfig margin module object only option pull-quote rst-class tab-set
        tabs toggle"""
    )
) - {"csv-table"}
OTHER_BODY = words(
    """autosummary codeauthor contents csv-table currentmodule date default-domain default-role digraph graph graphviz
    highlight image include index inheritance-diagram line-block literalinclude math mermaid meta moduleauthor
    parsed-literal productionlist program raw role sectionauthor sectnum tabularcolumns target-notes title toctree
    unicode uml"""
)
KNOWN = LABELLED_CODE | frozenset(FIXED_CODE) | MARKUP_BODY | OTHER_BODY
_DOMAINS = ("py:", "c:", "cpp:", "js:", "rst:", "std:", "http:")

CODE_ROLES = words("code command file literal program samp")
TEXT_ROLES = words(
    """abbr dfn emphasis guilabel kbd mailheader math menuselection mimetype raw regexp strong sub subscript sup
    superscript title title-reference"""
)
KNOWN_ROLES = (
    CODE_ROLES
    | TEXT_ROLES
    | words(
        """any attr class confval const data deco doc download envvar eq exc func keyword meth mod numref obj option pep
        ref rfc term token"""
    )
)


def is_code(name: str) -> bool:
    return name in LABELLED_CODE or name in FIXED_CODE


def is_known(name: str) -> bool:
    return name in KNOWN or name.startswith(_DOMAINS)


def takes_argument(name: str) -> bool:
    """Whether the text after the directive's name is an argument, rather than the start of its body."""
    return name not in _NO_ARGUMENT
