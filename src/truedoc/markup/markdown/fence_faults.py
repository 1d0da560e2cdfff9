"""Says what a page's renderer makes of a flawed fence."""

from __future__ import annotations

from truedoc.document.languages import script_language
from truedoc.markup.markdown.fences import Extent, Fence
from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.reading import Reading, margin_before
from truedoc.syntax.values import mapping
from truedoc.text import Fragment
from truedoc.text.excerpts import quoted
from truedoc.text.regex import regex

_MYST = regex(
    r"\s*\{(code-block|code|code-cell|sourcecode|literalinclude|include|toctree|eval-rst|note|tip|hint|warning|"
    r"important|caution|danger|error|attention|seealso|admonition|figure|image|list-table|csv-table|contents|raw|math|"
    r"tab-set|tab-item|dropdown|grid|card|versionadded|versionchanged|deprecated|auto[a-z]+)\}"
)
_MYST_OPTIONS = regex(r"[ \t>]*+(?::[\w-]+:|---+\n)")
_CODE_DIRECTIVES = ("code-block", "code", "code-cell", "sourcecode")
# SuperFences takes a language, then attributes in braces or the options that it knows. Anything else is no fence.
_SUPERFENCES_HEADER = regex(
    r"""[ \t]*(?:\.?[\w#.+-]+(?:[ \t]+|$))?(?:\{.*\}|(?:\w+=(?:"[^"]*"|'[^']*')[ \t]*)*)[ \t]*"""
)
_SUPERFENCES_OPTIONS = ("hl_lines", "linenums", "title", "title_mode")
_FENCED_CODE_HEADER = regex(r"""\s*(?:\{.*\}|[\w#.+-]*\s*(?:hl_lines=(?:"[^"]*"|'[^']*'))?)\s*""")
_QUOTED = regex(r"""'[^']*'|"[^"]*\"""")
_DOUBLED_QUOTE = regex(r'="[^"]++""(?!\S)')
_OPTION_NAME = regex(r"(\w++)=")
_CITATION = regex(r"\d+:\d+:\S+")
_OPTION = regex(r"(?<=[\s,:])[\w-]++")
_LONGEST_HEADER = 500
_KRAMDOWN_HEADER = regex(r"\s*\S*\s*")


def report_extent(reading: Reading, fence: Fence, extent: Extent) -> None:
    """Reports a fence that the renderer doesn't close where its author meant it to."""
    if extent.flaw is None:
        return
    if extent.is_guess:
        # One slip can put every later fence out of step, and a misread page would repeat its false alarm.
        if reading.has_guessed_at_fence:
            return
        reading.has_guessed_at_fence = True
    opener = fence.region.text[fence.start : fence.line_end].strip()
    if reading.flavour.is_docstring and (joined := _line_joined_to_closer(fence, extent)):
        message = f"the backslash on line {joined} joins the closing fence to the code, so the block stays open"
        reading.fault("unclosed-fence", opener, message, "remove the backslash, or make the docstring a raw string")
    else:
        _report_flaw(reading, fence, extent, opener)


def _report_flaw(reading: Reading, fence: Fence, extent: Extent, opener: Fragment) -> None:
    """Reports what the extent's flaw does to the page, with a fix where a closing fence is all that it lacks."""
    flavour, region = reading.flavour, fence.region
    line = region.text.source.line_of(region.text.offset(extent.witness))
    # CommonMark ends a block where its container ends. The other renderers show its fence as text.
    needs_closer = not flavour.is_commonmark or (flavour.is_docstring and flavour.dialect != "myst")
    last_line = region.text[: extent.end].location().end_line
    help = f"close it with {fence.marker} on a line of its own, after line {last_line}"
    match extent.flaw:
        case "hidden" | "unclosed" if extent.end == fence.line_end and not fence.info.strip():
            if not (extent.swallows or needs_closer):
                return
            help = "remove it, or mend the fence that should pair with it"
            reading.fault("unclosed-fence", opener, "this fence has no partner", help)
            return
        case "hidden":
            message = f"this fence is not closed, so it swallows the text up to the block on line {line}"
        case "unclosed" if extent.swallows or needs_closer:
            outcome = "its code shows as running text" if needs_closer else "the text after it shows as code"
            message = f"this fence is never closed, so {outcome}"
        case "misfit" if extent.swallows or needs_closer:
            message = f"this fence is not closed by line {line}"
            help = f"write line {line} as {fence.marker} alone, indented like the opening fence"
        case "nested":
            message = f"the inner fence on line {line} ends this block early, and its own closing fence opens another"
            help = f"open and close the outer block with {fence.marker + fence.marker[0]}"
        case "overlong":
            message = f"this fence is longer than the one on line {line}, so it swallows the text and blocks after it"
            help = "close each block with a fence as long as its opening one"
        case "outdented" if _minds_indent(reading, fence):
            message = f"line {line} is indented less than this fence, so the block breaks off there"
            help = "indent the code and the closing fence like the opening fence"
        case _:
            return
    margin = margin_before(opener)
    if margin is None or extent.flaw in ("nested", "outdented", "overlong"):
        reading.fault("unclosed-fence", opener, message, help)
        return
    is_botched = extent.flaw == "misfit"
    replaces_line = is_botched and extent.witness == region.line_start(extent.end)
    end = region.text[: extent.end].end
    start = region.text[extent.witness : extent.end].start if is_botched else end
    source = opener.source
    if replaces_line:
        start = source.offset(source.line_of(start))
    closer = ("" if replaces_line else "\n") + margin + fence.marker
    reading.fault("unclosed-fence", opener, message, help, closer, replaced=Fragment.of(source, start, end))


def _line_joined_to_closer(fence: Fence, extent: Extent) -> int | None:
    """The line of a docstring whose backslash takes the closing fence off a line of its own."""
    for line in fence.region.text[fence.start : extent.end].lines():
        place = line.location()
        if place.end_line > place.line and line.source.line_text(place.end_line).strip() == fence.marker:
            return place.end_line - 1
    return None


def _minds_indent(reading: Reading, fence: Fence) -> bool:
    """Whether a line that is indented less than the fence ends its block.

    kramdown and Pandoc take such a line for a lazy continuation, and doc-builder keeps to the fences.
    """
    return reading.flavour.dialect in ("github", "myst", "mkdocs", "mdx") and bool(fence.container.indent)


def report_header(reading: Reading, fence: Fence, info: Fragment) -> bool:
    """Report an opening line that the renderer refuses. True where it is another dialect's directive, and no code."""
    flavour = reading.flavour
    header = info.strip()
    if (directive := _MYST.match(info.text)) and flavour.dialect != "quarto":
        if flavour.dialect != "github" or "jupytext" not in (reading.builder.front_matter or {}):
            _report_myst(reading, fence, directive[1], header, info[directive.end() :].text.strip())
        return True
    if flavour.dialect == "mkdocs":
        _report_python_markdown(reading, fence, header)
    elif flavour.is_kramdown and not _KRAMDOWN_HEADER.fullmatch(fence.info):
        _report_refused(reading, header, "write the language alone")
    elif _CITATION.fullmatch(header.text) and not flavour.is_docstring:
        message = f"{quoted(header.text)} is an editor's citation and no language, so the code is not highlighted"
        language = script_language(header.text)
        help = f"write `{language}`" if language else "write the language"
        reading.fault("malformed-markup", header, message, help, language)
    return False


def _report_python_markdown(reading: Reading, fence: Fence, header: Fragment) -> None:
    """Reports an opening line that neither `fenced_code` nor SuperFences takes, as far as the site enables them."""
    flavour, info = reading.flavour, fence.info[:_LONGEST_HEADER]
    if flavour.lacks("pymdownx.superfences") and not flavour.is_docstring:
        opener = fence.region.text[fence.start : fence.line_end].strip()
        if margin_before(opener) and header.text:
            message = "the site doesn't enable `pymdownx.superfences`, so an indented fence opens no code block"
            reading.fault("malformed-markup", opener, message, "add it to `markdown_extensions`", marker=fence.marker)
            return
        if _SUPERFENCES_HEADER.fullmatch(info) and not _FENCED_CODE_HEADER.fullmatch(info):
            _report_refused(reading, header, "add `pymdownx.superfences` to `markdown_extensions`")
            return
    if flavour.options("pymdownx.superfences").get("relaxed_headers") or _may_have_own_options(flavour, header.text):
        return
    if _DOUBLED_QUOTE.search(info):
        return  # Older releases of SuperFences take it for a part of the value.
    if not _SUPERFENCES_HEADER.fullmatch(info):
        _report_refused(reading, header, 'write the language alone, or with options such as `title="name"`')
    elif "{" not in _QUOTED.sub("", info) and (unknown := _unknown_options(info)):
        help = f"put the options in braces, since SuperFences has no `{unknown[0]}`"
        _report_refused(reading, header, help, unknown[0])


def _unknown_options(info: str) -> list[str]:
    return [name for name in _OPTION_NAME.findall(_QUOTED.sub("", info)) if name not in _SUPERFENCES_OPTIONS]


def _may_have_own_options(flavour: Flavour, header: str) -> bool:
    """Whether the site may read options that SuperFences doesn't have."""
    if "=" not in header or '"' in _QUOTED.sub("", header):
        return False
    site = flavour.page.site
    if site is None or flavour.setting("hooks") or flavour.may_have("markdown-exec"):
        return True
    fences = flavour.options("pymdownx.superfences").get("custom_fences") or []
    names = [mapping(each).get("name") for each in fences] if isinstance(fences, list) else ["*"]
    return any(not isinstance(name, str) or name in ("*", header.split()[0]) for name in names)


def _report_refused(reading: Reading, header: Fragment, help: str, marker: str | None = None) -> None:
    if "{{" not in header.text:
        message = (
            f"{reading.flavour.renderer} opens no code block with {quoted(header.text)}, so the code shows as text"
        )
        option = _OPTION.search(header.text)
        marker = marker or (option[0] if option else header.text)
        reading.fault("malformed-markup", header, message, help, marker=marker)


def _report_myst(reading: Reading, fence: Fence, name: str, header: Fragment, argument: str) -> None:
    message = f"`{{{name}}}` is a MyST directive, which {reading.flavour.renderer} doesn't know"
    if name in _CODE_DIRECTIVES:
        help = "write a plain fence with the language, and remove any `:option:` lines"
        has_options = _MYST_OPTIONS.match(fence.region.mask, fence.body_start) is not None
        reading.fault("wrong-dialect", header, message, help, argument if argument and not has_options else None)
    else:
        reading.fault("wrong-dialect", header, message, admonition_help(reading, name))


def admonition_help(reading: Reading, name: str) -> str | None:
    """How this page's dialect writes an admonition."""
    name = name.lower()
    if name not in ("note", "tip", "warning", "important", "caution", "danger", "hint", "info"):
        return None
    if reading.flavour.setting("has_callout_elements"):
        element = {"important": "Info", "caution": "Warning", "hint": "Tip"}.get(name, name.title())
        return f"write `<{element}>`, the body and `</{element}>`"
    alert = name.upper() if name not in ("danger", "hint", "info") else "NOTE"
    forms = {
        "mkdocs": f"`!!! {name}` with an indented body",
        "myst": f"a fence that opens with `{{{name}}}`",
        "mdx": f"`:::{name}`, the body and `:::`",
        "quarto": f"`::: {{.callout-{name}}}`, the body and `:::`",
        "jekyll": "a block quote",
        "starlight": f"`:::{name if name in ('tip', 'caution', 'danger') else 'note'}`, the body and `:::`",
    }
    return "write " + forms.get(reading.flavour.dialect, f"a block quote that opens with `> [!{alert}]`")
