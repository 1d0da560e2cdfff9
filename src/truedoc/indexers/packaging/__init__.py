"""Reads packaging metadata, requirements, and the recipe of the docs build."""

from truedoc.indexers.packaging.environment import distribution_of_module, docs_environment, docs_provider
from truedoc.indexers.packaging.installed import installed_distributions, installed_entry_points
from truedoc.indexers.packaging.own import distributions
from truedoc.indexers.packaging.requirements import requirements_file

__all__ = [
    "distribution_of_module",
    "distributions",
    "docs_environment",
    "docs_provider",
    "installed_distributions",
    "installed_entry_points",
    "requirements_file",
]
