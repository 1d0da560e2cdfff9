"""What truedoc and docutils each see in some reST, in one shape that can be compared."""

import io

from docutils import nodes
from docutils.core import publish_doctree

from truedoc.document import blocks
from truedoc.document.page import Page
from truedoc.markup.rst import reader as rst
from truedoc.text import Fragment, Source


def read_rst(text, site=None):
    page = Page("page.rst", "text", "rst", site)
    return rst.read_file(None, page, Fragment.of(Source(page.path, text)))[0]


def doctree(text):
    settings = {
        "warning_stream": io.StringIO(),
        "halt_level": 5,
        "report_level": 2,
        "doctitle_xform": False,
        "docinfo_xform": False,
        "file_insertion_enabled": False,
        "syntax_highlight": "none",
    }
    return publish_doctree(text, settings_overrides=settings)


def _words(text):
    return " ".join(text.split())


def _code(text):
    return [line.rstrip() for line in text.expandtabs().strip("\n").split("\n")]


def _ancestors(node):
    while (node := node.parent) is not None:
        yield node


_CONTAINERS = (
    nodes.list_item,
    nodes.block_quote,
    nodes.definition_list_item,
    nodes.field,
    nodes.option_list_item,
    nodes.footnote,
    nodes.Admonition,
    nodes.table,
)


def seen_by_docutils(text):
    tree = doctree(text)
    for message in list(tree.findall(nodes.system_message)):
        message.parent.remove(message)
    for section in list(tree.findall(nodes.section)):
        if "system-messages" in section["classes"]:
            section.parent.remove(section)
    return {
        "headings": [
            (sum(isinstance(each, nodes.section) for each in _ancestors(node)), node.astext())
            for node in tree.findall(nodes.title)
            if isinstance(node.parent, nodes.section)
        ],
        "paragraphs": sorted(
            (_words(node.rawsource).rstrip(": "), sum(isinstance(each, _CONTAINERS) for each in _ancestors(node)))
            for node in tree.findall(nodes.paragraph)
        ),
        "code": [
            _code(node.astext())
            for node in tree.findall(lambda node: isinstance(node, nodes.literal_block | nodes.doctest_block))
        ],
        "items": [node.parent.index(node) for node in tree.findall(nodes.list_item)],
        "rows": [[len(row) for row in table.findall(nodes.row)] for table in tree.findall(nodes.table)],
        "inline code": sorted(
            _words(node.astext())
            for node in tree.findall(lambda node: isinstance(node, nodes.literal | nodes.title_reference))
        ),
        "urls": sorted(
            {node["refuri"] for node in tree.findall(nodes.Element) if node.get("refuri", "")[:4] == "http"}
        ),
        "comments": [_words(node.astext()) for node in tree.findall(nodes.comment) if node.astext()],
    }


def seen_by_truedoc(text):
    document = read_rst(text)
    return {
        "headings": [(heading.level, heading.plain) for heading in document.headings],
        "paragraphs": sorted(
            (_words(block.text.text).rstrip(": "), len(list(block.ancestors())))
            for block in document.blocks
            if isinstance(block, blocks.Paragraph)
        ),
        "code": [_code(block.code.text) for block in document.code_blocks],
        "items": [block.position for block in document.blocks if isinstance(block, blocks.ListItem)],
        "rows": [[len(row) for row in (table.header, *table.rows) if row] for table in document.tables],
        "inline code": sorted(_words(code.text.text) for code in document.inline_code),
        "urls": sorted({link.target.text for link in document.links if link.target.text[:4] == "http"}),
        "comments": [_words(comment.text) for comment in document.comments],
    }
