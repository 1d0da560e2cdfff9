"""What truedoc makes of a project's only site, in forms that compare with a real build."""

import posixpath
from urllib.parse import unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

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


def ids_in(html_file):
    return {node.attributes["id"] for node in LexborHTMLParser(html_file.read_text(encoding="utf-8")).css("[id]")}


def leads_somewhere(build, page_url, href):
    """Whether a plain web server has what an `href` names, with its fragment."""
    target = urlsplit(urljoin(page_url, href))
    file = build / posixpath.normpath(unquote(target.path)).lstrip("/")
    file = file / "index.html" if file.is_dir() else file
    return file.is_file() and (not target.fragment or unquote(target.fragment) in ids_in(file))
