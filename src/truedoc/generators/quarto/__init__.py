"""Quarto: websites and books."""
