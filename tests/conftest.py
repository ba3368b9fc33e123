import pytest
from helpers import SHOP, Project, index_tree
from hypothesis import Phase, settings
from shared_work import shared_work  # noqa: F401

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
# Shrinking an example that builds a site would take many minutes.
settings.register_profile("sites", settings.get_profile("seeded"), max_examples=5, phases=[Phase.generate])
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_user_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("user-cache")))
        yield


@pytest.fixture
def project(tmp_path):
    """An empty repository with a docs project in it."""
    return Project(tmp_path / "repo")


@pytest.fixture
def shop(project):
    """A small library with a test and a README."""
    return project.write(SHOP)


@pytest.fixture
def index_of(tmp_path):
    """Writes files, and gives their index."""
    return lambda files: index_tree(tmp_path, files)
