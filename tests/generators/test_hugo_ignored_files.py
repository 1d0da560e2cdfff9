from support.generators import run_tool
from support.projects import check_json, write_files

SITE = {
    "hugo.toml": 'baseURL = "https://example.org/"\nignoreFiles = ["/drafts/.*[.]md$"]\n',
    "layouts/_default/single.html": "{{ .Content }}",
    "content/menu.md": "---\ntitle: Menu\n---\n[Tea](/drafts/tea/) and [hours](/hours/)\n",
    "content/hours.md": "---\ntitle: Hours\n---\nNine to five.\n",
    "content/drafts/tea.md": "---\ntitle: Tea\n---\nGreen.\n",
}


def test_a_link_to_an_ignored_page_names_the_setting(tmp_path):
    (finding,) = check_json(write_files(tmp_path, SITE))["findings"]
    assert finding["message"].endswith("`/drafts/tea/`, because `ignoreFiles` leaves out `content/drafts/tea.md`")

    run_tool(tmp_path, "hugo")
    assert (tmp_path / "public/hours/index.html").exists()
    assert not (tmp_path / "public/drafts/tea").exists()
