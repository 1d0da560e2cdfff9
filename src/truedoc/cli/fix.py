"""The `--fix` and `--diff` of `truedoc check`."""

from __future__ import annotations

import argparse
from pathlib import Path

from truedoc.cli.streams import emit, log, tell
from truedoc.engine.live import LiveProject
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.run import Checked
from truedoc.engine.settle import Fixes, settle, write_fixes
from truedoc.report import View
from truedoc.report.diff import patch, shown
from truedoc.text import decode
from truedoc.text.plurals import counted


def apply_fixes(checked: Checked, options: Options, arguments: argparse.Namespace) -> int:
    """Writes the fixes to disk, and returns how many findings were mended."""
    fixes = write_fixes(_settled(checked, options, arguments), Path(checked.root))
    _tell_of_refusals(fixes)
    return len(fixes.fixed)


def show_diff(checked: Checked, options: Options, arguments: argparse.Namespace, view: View) -> bool:
    """Prints or saves the patch that `--fix` would apply, and returns whether there is anything to change."""
    fixes = _settled(checked, options, arguments)
    changes = fixes.changes.items()
    if arguments.output_file:
        emit(b"".join(patch(path, *change, view) for path, change in changes), arguments.output_file)
    else:
        texts = [(path, _text(path, change.before), _text(path, change.after)) for path, change in changes]
        emit("".join(line for each in texts for line in shown(*each, view)))
    _tell_of_refusals(fixes)
    if not arguments.quiet:
        unsafe = sum(each.fix.safety == "unsafe" for each in checked.report.findings if each.fix)
        hidden = 0 if arguments.unsafe_fixes else unsafe
        would = f"Would fix {counted(len(fixes.fixed), 'finding')} in {counted(len(changes), 'file')}"
        more = f" ({hidden:,} more with --unsafe-fixes)" if hidden else ""
        log(f"{would if changes else 'Nothing to fix'}{more}.")
    return bool(changes)


def _settled(checked: Checked, options: Options, arguments: argparse.Namespace) -> Fixes:
    unsafe = arguments.unsafe_fixes
    if not any(finding.fix and (unsafe or finding.fix.safety == "safe") for finding in checked.report.findings):
        return Fixes({}, [], {})
    return settle(LiveProject(make_plan(options)), unsafe=unsafe)


def _text(path: str, data: bytes) -> str:
    text, encoding, mark = decode(path, data)
    return mark.decode(encoding) + text


def _tell_of_refusals(fixes: Fixes) -> None:
    for path, reason in sorted(fixes.left_alone.items()):
        tell(f"warning: fixes in {path} were not applied: {reason}")
