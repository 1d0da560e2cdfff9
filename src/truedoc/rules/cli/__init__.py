"""The command would run."""
