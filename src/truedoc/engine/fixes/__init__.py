"""Checks and applies fixes.

`vetting` decides which fixes are offered: `frozen` knows the text that is never edited, `trial` runs rules as if a fix
were written, and `verdict` reads the result. `columns` fits an edit into a drawn table or a title,
`escaping` spells it for its file, and `edits` applies it.
"""
