"""Which blocks of a page count as data."""

from truedoc.markup.documents import documents
from truedoc.snippets.data import unlabelled_data

from support.projects import open_project


def test_unlabelled_blocks_count_only_where_they_parse(tmp_path):
    page = '```\n{"a": 1, ...}\n```\n\n```text\nb:\n  c: 2\n```\n\n```\n{"a": 1,}\n```\n\n```\nplain words\n```\n'
    project = open_project(tmp_path, {"README.md": page})
    (document,) = documents(project, "README.md")
    assert [each.piece.language for each in unlabelled_data(project, document)] == ["json", "yaml"]
