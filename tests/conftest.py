from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

NETWORKS = Path(__file__).parents[2] / "shared" / "networks"


@pytest.fixture(scope="session")
def networks():
    """The folder of public network files, which belong to others and are not part of the project."""
    if not NETWORKS.is_dir():
        pytest.skip("the public networks are not in ../shared/networks")
    return NETWORKS
