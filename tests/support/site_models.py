"""What truedoc makes of a project's only site, in forms that compare with a real build."""

from truedoc.discovery.sites import all_sites
from truedoc.sites.view import view_of

from support.projects import check_json, open_project


def only_view(root):
    project = open_project(root)
    (site,) = all_sites(project)
    return view_of(project, site)


def reported_lines(root, page):
    """The lines of a page on which a default run finds a fault of a link."""
    findings = check_json(root, "--select", "link")["findings"]
    return {each["line"] for each in findings if each["path"] == page}


def one_to_a_paragraph(lines, header=""):
    """A page's text, with the number of the line that each of these gets."""
    first = header.count("\n") + 1
    return header + "".join(f"{line}\n\n" for line in lines), {first + 2 * at: line for at, line in enumerate(lines)}
