"""Finds the sites and the pages."""

from truedoc.indexers.sites.discovery import all_sites
from truedoc.indexers.sites.pages import page_at
from truedoc.indexers.sites.selection import checked_files

__all__ = ["all_sites", "checked_files", "page_at"]
