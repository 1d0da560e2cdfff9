"""Matches the config keys that pages document or use against the project's schemas, models and reads."""
