"""The words by which a sentence offers the target of a link to its reader."""

EXAMPLE_LEADS = ("see also", "such as", "for example", "e.g.")
"""Anywhere before a link, in its sentence, they offer it to the reader: "Some readers, such as"."""

POINTING_VERBS = ("use", "call", "see")
"""Right before a link, they offer it where they open a clause or follow one of `URGINGS`: "To pay by card, use"."""

URGINGS = ("can", "should", "just", "simply", "please")
