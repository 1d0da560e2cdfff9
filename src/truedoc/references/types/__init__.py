"""The types that docs state, and whether the code contradicts them."""
