"""Where a docstring's sections and sessions end. Each end is the index of the line after the last."""

from __future__ import annotations

from truedoc.markup.docstrings.items import SECTIONS
from truedoc.markup.rst.fences import fence_end
from truedoc.markup.rst.lines import (
    BLANK,
    Line,
)


def is_numpy_header(lines: list[Line], index: int) -> bool:
    """Whether the line is a title with an underline of hyphens or equals signs."""
    if (
        index + 1 >= len(lines)
        or lines[index + 1].indent != lines[index].indent
        or not lines[index].content[:1].isalpha()
    ):
        return False
    rule = lines[index + 1].content
    return len(rule) >= 3 and rule[0] in "-=" and not rule.strip(rule[0])


def numpy_end(lines: list[Line], index: int) -> int:
    """The end of the section whose underlined title is at `index`: its last text before the next such title."""
    end = number = index + 2
    is_in_session = False
    while number < len(lines) and lines[number].indent >= lines[index].indent:
        content = lines[number].content
        is_in_session = content.startswith(">>> ") or (is_in_session and bool(content))
        # What a session prints may be underlined too.
        may_be_title = not is_in_session or content.lower() in SECTIONS
        if may_be_title and lines[number].indent == lines[index].indent and is_numpy_header(lines, number):
            break
        number += 1
        end = number if lines[number - 1].content else end
    return end


def google_end(lines: list[Line], index: int) -> int:
    """The end of the lines that are indented under a title. A fence among them may hold lines that aren't."""
    end = number = index + 1
    while number < len(lines) and lines[number].indent > lines[index].indent:
        content = lines[number].content
        closed = fence_end(lines, number) if content.startswith("```") else 0
        number = closed if closed and lines[closed - 1].indent > lines[index].indent else number + 1
        end = number if content else end
    return end


def flush_list_end(lines: list[Line], index: int) -> int:
    """The end of a bullet list that isn't indented under its title, or 0."""
    end, bullets = 0, ("* ", "- ", "+ ")
    for number in range(index + 1, len(lines)):
        indent, _, content = lines[number]
        is_text = content and indent <= lines[index].indent and not content.startswith(bullets)
        if is_text and (end != number or content.endswith((":", ":**"))):
            break
        end = number + 1 if content else end
    return end


def session_end(lines: list[Line], index: int) -> int:
    """The index of the line after a session: a blank one, or one where the text steps back out.

    What a session prints may look like a field, so no field is looked for inside it.
    """
    end = next(
        (
            at
            for at in range(index + 1, len(lines))
            if lines[at].indent == BLANK or lines[at].indent < lines[index].indent
        ),
        len(lines),
    )
    prints_gaps = any(content == "<BLANKLINE>" for _, _, content in lines[index:end])
    # Without such a marker, a field right under a session is more likely one that lacks its blank line.
    glued = (at for at in range(index + 1, end) if not prints_gaps and not lines[at].content.startswith((">>>", "...")))
    return next(glued, end)
