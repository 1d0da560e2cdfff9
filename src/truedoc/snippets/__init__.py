"""The Python, JSON, YAML and TOML that a page shows, wherever it stands, parsed with its shorthand allowed."""
