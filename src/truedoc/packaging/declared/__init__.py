"""Reads `pyproject.toml`, `setup.cfg` and `setup.py`, each into one `Declaration`."""
