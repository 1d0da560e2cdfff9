"""Answers a project's queries, runs the selected rules over it, and assembles the report."""

from truedoc.engine.options import Options
from truedoc.engine.run import Checked, run_check

__all__ = ["Checked", "Options", "run_check"]
