"""The config keys and environment variables that the project reads, and the pages' claims about them."""
