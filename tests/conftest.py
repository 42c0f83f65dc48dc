import pytest
from hypothesis import settings

from tests import releases

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
# scripts/test-long picks this one, with --hypothesis-profile.
settings.register_profile("long", settings.get_profile("seeded"), max_examples=300)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return releases.build(tmp_path_factory.mktemp("release"))


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test sees the developer's own key or house rules."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("HARD_LANDING_KEY", raising=False)
