import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def isolated_environment(tmp_path_factory):
    """No test, and no fixture of any scope, sees the developer's environment, colours, cache or CI service."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("VIRTUAL_ENV", "PRE_COMMIT", "NO_COLOR", "FORCE_COLOR", "GITHUB_STEP_SUMMARY"):
            patch.delenv(name, raising=False)
        patch.setenv("TRUEDOC_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
        yield
