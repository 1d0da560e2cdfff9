"""What a page and its words say about a claim: whether it is asserted, and of today's code."""
