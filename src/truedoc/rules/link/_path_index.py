"""Finds paths by how they end."""

from truedoc.discovery.file_names import paths_ending as paths_ending
