"""Compares truedoc's model of a site with a real build of it."""

import posixpath
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from truedoc.discovery.sites import all_sites
from truedoc.evidence.lookup import Found, Missing
from truedoc.markup.documents import documents
from truedoc.sites.fragments import resolve_fragment
from truedoc.sites.links import resolve_link
from truedoc.sites.view import view_of

from support.projects import check_json


def built_files(out):
    return {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}


def only_view(project):
    (site,) = all_sites(project)
    return view_of(project, site)


def our_routes(project):
    return only_view(project).routes()


def parsed(path):
    return LexborHTMLParser(path.read_text(encoding="utf-8"))


def built_ids(path, within="body"):
    return {node.id for node in parsed(path).css(f"{within} [id]")}


def real_verdicts(out, page, within="body"):
    """The text of each link on a built page, with whether a browser would find its file and its anchor."""
    links = parsed(out / page).css(f"{within} a[href]")
    return {link.text().strip(): leads_somewhere(out, page, link.attributes["href"] or "") for link in links}


def leads_somewhere(out, page, href):
    url = urlsplit(href)
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), unquote(url.path))) if url.path else page
    names = [f"{path}/index.html"] if url.path.endswith("/") else [path, f"{path}/index.html", f"{path}.html"]
    tried = (out / f"./{each}" for each in names)
    target = next((each for each in tried if each.is_file()), None)
    return target is not None and (not url.fragment or unquote(url.fragment) in built_ids(target))


def our_verdicts(project, path):
    """The text of each link in a source, with whether it holds. None where there is no telling."""
    (document,) = documents(project, path)
    verdicts = {}
    for link in (each for each in document.links if each.label and not each.is_image):
        answer = resolve_link(project, document, link)
        if isinstance(answer, Found) and answer.value.fragment:
            answer = resolve_fragment(project, document, link, answer.value)
        verdicts[link.label.text] = {Found: True, Missing: False}.get(type(answer))
    return verdicts


def assert_same_verdicts(project, source, out, page, within="body"):
    """Each link of a source holds exactly if its namesake on the built page does, and there are some of each."""
    ours, real = our_verdicts(project, source), real_verdicts(out, page, within)
    differing = {text: verdict for text, verdict in ours.items() if verdict != real.get(text, False)}
    assert not differing, differing
    assert set(ours.values()) == {True, False}


def reported_lines(root, page):
    """The lines of a page on which a default run finds a fault of a link."""
    findings = check_json(root, "--select", "link")["findings"]
    return {each["line"] for each in findings if each["path"] == page}


def one_to_a_paragraph(lines, header=""):
    """A page's text, with the number of the line that each of these gets."""
    first = header.count("\n") + 1
    return header + "".join(f"{line}\n\n" for line in lines), {first + 2 * at: line for at, line in enumerate(lines)}


def link_list(*targets):
    """Markdown with one link to each target, told apart by their texts."""
    return "".join(f"\n[to {target}]({target})\n" for target in targets)
