"""The setting exists."""
