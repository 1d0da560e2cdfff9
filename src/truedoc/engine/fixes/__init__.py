"""Applies fixes. `escaping` spells an edit for its file, `edits` merges and applies them, `settle` runs `--fix`."""
