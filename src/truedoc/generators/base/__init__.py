"""The protocol that a generator implements, and the parts that generators share."""
