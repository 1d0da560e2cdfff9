"""The tools from outside Python that a few tests need."""

import os

import pytest


def require(found, name):
    """What was found of a tool. Without it the test is skipped, but in CI, where nobody reads skips, it fails."""
    if not found and os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"{name} is missing, and CI must run every test; see .ci/tools.sh", pytrace=False)
    return found or pytest.skip(f"{name} is missing")
