"""How code asks about a project, so that each answer is worked out once and can be cached."""
