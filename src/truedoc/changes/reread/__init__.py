"""The passages that describe code which a change altered. Prose can't be verified, but it can be pointed at."""
