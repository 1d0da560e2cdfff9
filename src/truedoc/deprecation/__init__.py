"""What is deprecated, by all the evidence of code, docstrings and pages, and whether the docs say so."""
