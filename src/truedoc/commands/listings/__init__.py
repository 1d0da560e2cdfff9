"""What a page lists of a command: pasted `--help` output, and tables and lists of options."""
