"""Questions that several rules share, answered from the model alone."""
