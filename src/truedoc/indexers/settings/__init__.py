"""Answers the queries of `model.settings`."""

from truedoc.indexers.settings.schemas import schema_shapes
from truedoc.indexers.settings.survey import survey

__all__ = ["schema_shapes", "survey"]
