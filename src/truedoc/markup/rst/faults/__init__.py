"""Recognises reST that docutils reads otherwise than its author meant."""
