"""The one shape in which every page and docstring is held, whatever its markup."""
