"""Python, shell, JSON, YAML and TOML, from text to trees whose nodes know their place."""
