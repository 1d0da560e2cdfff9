"""Sphinx, with MyST and Jupyter Book."""
