"""Answers the queries of `model.removals`."""

from truedoc.indexers.removals.definitions import defined_at
from truedoc.indexers.removals.diffs import edited_modules, recent_losses

__all__ = ["defined_at", "edited_modules", "recent_losses"]
