"""Alerts such as `> [!NOTE]` that are mistyped or misplaced, or that the page's renderer doesn't have."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Directive, ListItem, Paragraph, Quote
from truedoc.markup.markdown.fence_faults import admonition_help
from truedoc.markup.markdown.myst import lacks_extension
from truedoc.markup.markdown.reading import Reading, normalised
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.suggest import Likeness, nearest

ALERTS = ("note", "tip", "important", "warning", "caution")

_NEAR_ALERT = regex(
    r"(?m)(?:\A|^[ \t]*+>[ \t>]*+)"
    r"(?P<marker>(?P<open>[\[{(] ?[!！] ?|!\[)(?P<name>[A-Za-z]{3,12})(?P<close> ?[\]})]|$))(?![(\[])"
)
# Alone on the first line of a quote, less is needed: `[NOTE]`, `!NOTE`, `[NOTE!]`, `[!NOTE:]`.
_FAINT_ALERT = regex(r"(?P<marker>(?P<open>\[!?|!)(?P<name>[A-Z]{3,9})(?P<close>[!:]?\]?))[ \t]*\n")
_SHOWS_NOTHING = regex(r"(?:\s|\\|<br ?/?>|<!--(?:(?!-->).)*+-->)*+")
_WITH_ALERTS = ("doc-builder", "github", "vitepress")
_ADDS_ALERTS = regex("callout|alert|admonitions|obsidian|gfm|github")


def check_alert(reading: Reading, marker: Fragment, title: str, quote: Directive) -> None:
    """Reports a well-spelled alert that shows as text all the same."""
    flavour, name = reading.flavour, marker.text[2:-1].lower()
    if flavour.dialect == "github" and flavour.is_certain:
        if refusal := _why_github_refuses(title, quote):
            reason, help = refusal
            reading.fault("malformed-directive", marker, f"GitHub shows `{marker.text}` as text {reason}", help)
    elif not flavour.is_docstring and _lacks_alerts(reading):
        message = f"`{marker.text}` is a GitHub alert, which {flavour.renderer} shows as text"
        reading.fault("wrong-dialect", marker, message, admonition_help(reading, name))


def _why_github_refuses(title: str, quote: Directive) -> tuple[str, str] | None:
    """The reason and the remedy."""
    if not _SHOWS_NOTHING.fullmatch(title):
        return "unless it stands alone on its line", "move the text after it to the next line of the quote"
    if "\n" not in quote.text.text.rstrip(" \t\n>"):
        return "where its quote holds nothing else", "put its text on the next line, after `>`"
    if isinstance(quote.parent, ListItem | Quote):
        return "inside a list or another quote", "move it out, or write a plain quote that starts with a bold word"
    return None


def _lacks_alerts(reading: Reading) -> bool:
    flavour, site = reading.flavour, reading.flavour.page.site
    if site is None or any(_ADDS_ALERTS.search(name) for name in site.extensions):
        return False
    if flavour.dialect == "myst":
        is_on_github_too = not site.holds(flavour.page.path) or "readme." in flavour.page.path.lower()
        return lacks_extension(reading, "alert") and not flavour.setting("myst_gfm_only") and not is_on_github_too
    return flavour.dialect == "mkdocs" and not flavour.may_have("pymdownx.quotes")


def check_near_alert(reading: Reading, prose: str, block: Paragraph) -> None:
    """Reports what is left of an alert in a paragraph, since no quote starts with its right marker."""
    match = _NEAR_ALERT.search(prose) or _FAINT_ALERT.match(prose)
    if match is None or reading.flavour.is_docstring or normalised(match["name"]) in reading.labels:
        return
    marker, name = block.text.group(match, "marker"), match["name"].lower()
    meant = nearest(name, ALERTS, cutoff=Likeness.CLOSE) if name not in ALERTS else name
    mended = f"[!{(meant or 'note').upper()}]"
    is_well_formed = match["open"] + match["close"] == "[!]"
    has_fixed_kinds = reading.flavour.dialect == "doc-builder" or (
        reading.flavour.dialect == "github" and reading.flavour.is_certain
    )
    if not is_well_formed:
        if name in ALERTS and _is_quoted(block.parent):
            message = f"`{marker.text}` is no alert's marker, so it shows as text"
            if _lacks_alerts(reading):
                reading.fault("malformed-directive", marker, message, admonition_help(reading, name))
            else:
                replacement = mended if _opens_a_full_quote(block, marker) else None
                is_safe = reading.flavour.dialect in _WITH_ALERTS and len(list(block.ancestors())) == 1
                reading.fault("malformed-directive", marker, message, f"write `{mended}`", replacement, is_safe=is_safe)
    elif has_fixed_kinds and name in ALERTS:
        message = f"`{marker.text}` shows as text, because it is not the first line of a quote"
        help = "start a quote of its own with it, after a blank line, and put `>` before each line"
        reading.fault("malformed-directive", marker, message, help)
    elif has_fixed_kinds and _is_quoted(block.parent):
        message = f"{reading.flavour.renderer} has no alert `{marker.text}`, so it shows as text"
        help = f"write `{mended}`" if meant else f"use one of {', '.join(ALERTS).upper()}"
        reading.fault("malformed-directive", marker, message, help, mended if meant else None)


def _opens_a_full_quote(block: Paragraph, marker: Fragment) -> bool:
    """Whether the marker stands alone on the first line of a quote that has more, as an alert's must."""
    if block.parent is None or block.parent.text.line != marker.line:
        return False
    first, _, rest = block.parent.text.text.partition("\n")
    return first.strip(" \t>") == marker.text and bool(rest.strip(" \t\n>"))


def _is_quoted(parent: Block | None) -> bool:
    return parent is not None and re.match(r"[ \t]*>", parent.text.text) is not None
