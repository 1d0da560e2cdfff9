"""Answers a project's queries, runs the selected rules over it, and assembles the report."""
