"""Reads shell commands as their author meant them: placeholders, slips and all."""
