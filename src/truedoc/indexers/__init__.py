"""Facts about code, parsers, packaging and sites. `indexers.TOPIC` answers what `model.TOPIC` declares."""
