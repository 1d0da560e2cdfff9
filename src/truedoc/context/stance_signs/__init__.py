"""The signs of a stance: each module reads one kind, from structure or from words."""
