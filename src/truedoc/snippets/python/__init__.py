"""The Python that a page shows, as syntax trees whose nodes know their place in the page."""
