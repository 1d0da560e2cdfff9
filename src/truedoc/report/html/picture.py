"""A square for each file, by folder, that shows whether it is verified, unknown or wrong."""

from __future__ import annotations

from collections import Counter, defaultdict

from truedoc.findings import Report
from truedoc.report.html.markup import text
from truedoc.text.plurals import counted

_STATES = {"wrong": "wrong", "unknown": "partly or wholly unknown", "verified": "verified", "silent": "no claims"}
_LARGEST_GROUP = 120
_SMALLEST_GROUP = 8


def picture(report: Report) -> str:
    wrong = Counter(finding.path for finding in report.findings)
    unknown = Counter(claim.location.path for claim in report.unknown_claims)
    squares, states = {}, Counter[str]()
    for path in sorted({*report.verified_by_file, *wrong, *unknown}):
        verified = sum(report.verified_by_file.get(path, {}).values())
        state = _state(wrong=wrong[path], unknown=unknown[path], verified=verified)
        if state == "silent" and path.endswith((".py", ".pyi")):
            continue  # most modules, which would crowd out the pages
        states[state] += 1
        # An unknown square fills up with the share of its claims that were verified.
        share = f" share{4 * verified // (verified + unknown[path])}" if state == "unknown" else ""
        label = text(f"{path}: {counted(wrong[path], 'finding')}, {verified:,} verified, {unknown[path]:,} unknown")
        # Only a square with findings is a tab stop, or a keyboard would need thousands of presses to get past.
        skip = "" if wrong[path] else ' tabindex="-1"'
        squares[path] = f'<button class="page {state}{share}" data-path="{text(path)}" title="{label}"{skip}></button>'
    legend = "".join(f'<li><i class="page {name}"></i>{states[name]:,} {words}</li>' for name, words in _STATES.items())
    folders = "\n".join(
        f'<div class="folder"><code>{text(folder or "./")}</code>'
        f"<div>{''.join(map(squares.__getitem__, paths))}</div></div>"
        for folder, paths in sorted(_by_folder(list(squares)).items())
    )
    return f'<section><h2>Pages</h2><ul class="legend">{legend}</ul><div id="picture">{folders}</div></section>'


def _state(*, wrong: int, unknown: int, verified: int) -> str:
    """The state of a file with so many claims of each kind. The worst of them decides."""
    if wrong:
        return "wrong"
    if unknown:
        return "unknown"
    return "verified" if verified else "silent"


def _by_folder(paths: list[str]) -> dict[str, list[str]]:
    """Groups the paths by top-level folder. In a large folder, each larger subfolder gets a group of its own."""
    groups, pending = {}, [("", paths)]
    while pending:
        folder, members = pending.pop()
        below: defaultdict[str, list[str]] = defaultdict(list)
        if not folder or len(members) > _LARGEST_GROUP:
            for path in members:
                below[path[: path.find("/", len(folder)) + 1]].append(path)
        apart = {name: each for name, each in below.items() if name and (not folder or len(each) >= _SMALLEST_GROUP)}
        pending += apart.items()
        if rest := sorted(set(members).difference(*apart.values())):
            groups[folder] = rest
    return groups
