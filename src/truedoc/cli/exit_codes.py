"""The exit codes, which are the same for every verb and format."""

CLEAN = 0
FINDINGS = 1
USAGE = 2
INTERNAL = 101
INTERRUPTED = 130
