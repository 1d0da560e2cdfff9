"""Quick fixes. They come from the same applier as those of `--fix`."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from truedoc.engine.settle import next_batch
from truedoc.findings import Finding
from truedoc.server.diagnostics import diagnostic, plain
from truedoc.server.places import Places

FIX_ALL = "source.fixAll.truedoc"
KINDS = (types.CodeActionKind.QuickFix.value, FIX_ALL)

_LONGEST_QUOTE = 50


def code_actions(
    places: Places, path: str, request: types.CodeActionParams, *, versioned: bool
) -> Iterator[types.CodeAction]:
    """The fixes on offer for the requested range, and one action for all safe fixes of the file.

    `versioned` says that the editor can refuse an edit to a file that has changed since.
    """
    only = request.context.only
    wanted = [kind for kind in KINDS if not only or any(f"{kind}.".startswith(each + ".") for each in only)]
    fixable = [finding for finding in places.opened.findings if finding.path == path and finding.fix]
    start, end = places.point(path, request.range.start), places.point(path, request.range.end)
    for finding in fixable if types.CodeActionKind.QuickFix in wanted else ():
        is_near = finding.location.start <= end and start <= finding.location.end
        if is_near and finding.fix and (edit := _edit(places, [finding], unsafe=True, versioned=versioned)):
            yield types.CodeAction(
                title=plain(_title(finding)),
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic(finding, places)],
                is_preferred=finding.fix.safety == "safe",
                edit=edit,
            )
    if FIX_ALL in wanted and (edit := _edit(places, fixable, unsafe=False, versioned=versioned)):
        yield types.CodeAction(title="truedoc: apply all safe fixes in this file", kind=FIX_ALL, edit=edit)


def _title(finding: Finding) -> str:
    edits = finding.fix.edits if finding.fix else ()
    text = edits[0].text if len(edits) == 1 and edits[0].location == finding.location else ""
    is_quotable = text.strip() and len(text) <= _LONGEST_QUOTE and "\n" not in text
    action = f"change to `{text}`" if is_quotable else f"fix {finding.rule}"
    return f"truedoc: {action}" + (" (unsafe)" if finding.fix and finding.fix.safety == "unsafe" else "")


def _edit(places: Places, findings: list[Finding], *, unsafe: bool, versioned: bool) -> types.WorkspaceEdit | None:
    batch, _ = next_batch(places.opened.live, findings, {}, unsafe=unsafe)
    documents = []
    for path, edits in batch.edits.items():
        buffer = places.buffer(path)
        ending = "\r\n" if buffer and "\r\n" in buffer.text else "\n"
        listed = [types.TextEdit(places.range(edit.location), edit.text.replace("\n", ending)) for edit in edits]
        documents.append((places.uri(path), buffer.version if buffer else None, listed))
    if not documents:
        return None
    if not versioned:
        return types.WorkspaceEdit(changes={uri: listed for uri, _, listed in documents})
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version), listed)
            for uri, version, listed in documents
        ]
    )
