"""The evidence for each role of a page or region, one module for each."""
