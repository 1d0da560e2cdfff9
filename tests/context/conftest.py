import pytest

from truedoc.context.stance import stances_at

from support.markdown import read_markdown
from support.projects import open_project


@pytest.fixture(scope="module")
def stance(tmp_path_factory):
    """Gives the stance that a page of Markdown takes towards the text between « and »."""
    project = open_project(tmp_path_factory.mktemp("empty"))

    def first_stance(page, claim="code", dialect="mkdocs"):
        document = read_markdown(page.replace("«", "").replace("»", ""), dialect)
        text = document.text[page.index("«") : page.index("»") - 1]
        return next((sign.kind for sign in stances_at(project, document, text, claim)), None)

    return first_stance
