import pytest
from helpers import Project, index_tree
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    """An empty repository with a docs project in it."""
    return Project(tmp_path / "repo")


@pytest.fixture
def index_of(tmp_path):
    """Writes files, and gives their index."""
    return lambda files: index_tree(tmp_path, files)
