"""What docs write in place of a value, in shell and in data alike."""

ANGLE_PLACEHOLDER = r"<(?![\s<(&])(?:[^<>\n]|<[^<>\n]{1,60}>){1,120}(?<!\s)>"
"""A pattern for `<your name>` and `<list<int>>`, but not `< in >`, `<<EOF` or `<(command)`."""
