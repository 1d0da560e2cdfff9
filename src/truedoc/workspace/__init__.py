"""All access to files, git and the cache."""
