"""Runs the real renderers over the pages of the pinned projects, and counts where truedoc agrees with them.

For each kind of warning, and of markup that leaks into the rendered text, it gives how many truedoc shows by default,
how many it holds only `possible`, and on how many it is silent. A finding reports a complaint if it lies in the same
block. It also counts the default findings on markup about which the renderer has no complaint.

The pages are all that truedoc checks, changelogs and unread ones too, but no docstrings or notebooks. For docutils,
every warning counts but these:

- An unknown role or directive. The bodies of those that hold reST are still parsed, and Sphinx's own directives are
  held to their real arguments and options.
- That reading files and raw output are switched off.
- A target, footnote or substitution that the build supplies: from `conf.py`, from a file that the page includes, or
  from a page that includes it. Likewise an option that one of the site's extensions is known to add.
- Any on a template: a file of no site with lines of Jinja, which is no reST until a program has filled it in.

The last two kinds are counted under the tables.

Markdown has no warnings. Python-Markdown renders the pages of MkDocs sites, with those of their extensions that come
with it or with PyMdown and read no file, and with no plugin or hook. cmark-gfm renders READMEs, top-level pages and
those of `.github`. A list that shows other numbers or another nesting than it is written with counts as a leak.
"""

from __future__ import annotations

import argparse
import hashlib
import importlib
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from projects import PINS, chosen, folder_name, lay_out
from rendering.model import Complaint, Renderer
from runs import findings_in

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.recording import RecordingProject

MARKUP_RULES = ("malformed-directive", "malformed-markup", "unclosed-fence", "wrong-dialect")
COLUMNS = ("shown", "possible", "silent")
_MODULES = Path(__file__).with_name("rendering")
RENDERERS = sorted(each.stem.removeprefix("by_").replace("_", "-") for each in _MODULES.glob("by_*.py"))

Finding = dict[str, Any]


def _module_name(renderer: str) -> str:
    return "by_" + renderer.replace("-", "_")


def load(renderer: str) -> Renderer:
    return importlib.import_module(f"rendering.{_module_name(renderer)}").RENDERER


def render(renderer: Renderer, tree: Path) -> dict[str, list[Complaint]]:
    """The complaints about each page that the renderer reads."""
    plan = make_plan(Options(cwd=str(tree)))
    project = RecordingProject(plan.tree(), plan.config)
    pages = [page_at(project, path) for path in checked_files(project) if not path.endswith(".py")]
    rendered = [page for page in pages if page and page.kind == "text" and renderer.renders(page)]
    return {page.path: list(renderer.complaints(project, page)) for page in rendered if project.source(page.path)}


def complaints_about(project: str, renderer: str, tree: Path) -> dict[str, list[Complaint]]:
    """As `render`, but kept beside the trees until the pin or the renderer's own modules change."""
    helpers = _MODULES.glob("docutils_*.py" if renderer == "docutils" else "markdown_*.py")
    own_modules = [_MODULES / "model.py", _MODULES / f"{_module_name(renderer)}.py", *sorted(helpers)]
    key = hashlib.sha256(repr([PINS[project], *(each.read_bytes() for each in own_modules)]).encode()).hexdigest()
    cache = tree.parent / ".rendered" / renderer / f"{folder_name(project)}.{key[:16]}.json"
    if not cache.exists():
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps(render(load(renderer), tree)), encoding="utf-8")
    stored = json.loads(cache.read_text(encoding="utf-8"))
    return {path: [Complaint(*row) for row in rows] for path, rows in stored.items()}


def findings_by_page(tree: Path, pages: list[str], rules: tuple[str, ...]) -> dict[str, list[Finding]]:
    found = defaultdict(list)
    if pages:
        for place, finding in findings_in(tree, f"--select={','.join(rules)}", "--", *pages).items():
            found[place.path].append(finding)
    return found


def reports(finding: Finding, complaint: Complaint) -> bool:
    first, last = complaint.lines
    return finding["line"] <= last and first <= finding["end_line"]


def column_of(complaint: Complaint, findings: list[Finding]) -> str:
    levels = {each["confidence"] for each in findings if reports(each, complaint)}
    if not levels:
        return "silent"
    return "possible" if levels == {"possible"} else "shown"


def is_contradicted(finding: Finding, complaints: list[Complaint]) -> bool:
    is_claimed = finding["rule"] in MARKUP_RULES and finding["confidence"] != "possible"
    return is_claimed and not any(reports(finding, each) for each in complaints)


class Comparison:
    """One renderer's complaints against truedoc's findings, added up over projects."""

    def __init__(self, renderer: str, *, is_listed: bool) -> None:
        self.renderer = renderer
        self.is_listed = is_listed
        self.tallies: dict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self.contradicted: Counter[str] = Counter()

    def add(self, project: str, tree: Path) -> None:
        pages = complaints_about(project, self.renderer, tree)
        findings = findings_by_page(tree, list(pages), MARKUP_RULES + load(self.renderer).other_rules)
        for path, complaints in pages.items():
            for complaint in complaints:
                column = column_of(complaint, findings[path])
                self.tallies[complaint.source][complaint.kind][column] += 1
                if column != "shown" and complaint.source != "left out":
                    what = f"{complaint.source} [{complaint.kind}] {complaint.detail}"
                    self._list(f"{column} {project} {path}:{complaint.line} {what}")
            for finding in findings[path]:
                if is_contradicted(finding, complaints):
                    self.contradicted[finding["rule"]] += 1
                    what = f"[{finding['rule']}] {finding['message']}"
                    self._list(f"contradicted {project} {path}:{finding['line']} {what}")

    def _list(self, line: str) -> None:
        if self.is_listed:
            print(" ".join(line.split()), flush=True)

    def print_tables(self) -> None:
        for source, heading in (("warning", "Warning of"), ("leak", "Leak in")):
            kinds = self.tallies[source]
            print(f"\n| {heading} {self.renderer} | Shown | `possible` | Silent | Share shown | With `possible` |")
            print("|---|--:|--:|--:|--:|--:|")
            for kind, tally in [*sorted(kinds.items()), ("All", sum(kinds.values(), Counter()))]:
                counted = (tally["shown"], tally["shown"] + tally["possible"])
                shares = [f"{count / tally.total():.1%}" if tally else "-" for count in counted]
                print(f"| {' | '.join([kind, *(str(tally[column]) for column in COLUMNS), *shares])} |")
        for reason, tally in sorted(self.tallies["left out"].items()):
            print(f"\nLeft out, as {reason}: {tally.total()}")
        counts = ", ".join(f"{count} {rule}" for rule, count in sorted(self.contradicted.items()))
        print(f"\nDefault findings that {self.renderer} contradicts: {counts or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="only the projects whose names hold one of these words")
    parser.add_argument("--clones", type=Path, required=True, help="a folder of git clones, each named owner+name")
    parser.add_argument("--work", type=Path, help="keep the work trees, and what the renderers said, here between runs")
    parser.add_argument("--renderer", choices=RENDERERS, help="run only this one")
    parser.add_argument("--list", action="store_true", help="print each place where the two disagree")
    options = parser.parse_args()
    renderers = [options.renderer] if options.renderer else RENDERERS
    comparisons = [Comparison(each, is_listed=options.list) for each in renderers]
    with tempfile.TemporaryDirectory() as scratch:
        for project in chosen(options.names):
            tree = lay_out(project, options.clones, options.work or Path(scratch)).resolve()
            for comparison in comparisons:
                comparison.add(project, tree)
    for comparison in comparisons:
        comparison.print_tables()


if __name__ == "__main__":
    main()
