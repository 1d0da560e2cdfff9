"""Starlight, the docs theme of Astro."""
