"""A link leads somewhere."""
