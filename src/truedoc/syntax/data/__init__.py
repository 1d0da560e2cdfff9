"""JSON, YAML and TOML as one kind of tree."""
