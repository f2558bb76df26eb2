import os

import pytest

from harness import Patient, Server


def pytest_collection_modifyitems(items):
    """Starts the files that drive a browser or a compiler first, so that no worker ends the run alone."""
    items.sort(key=lambda item: item.path.parent.name not in ("web", "swift"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that change nothing outside their own accounts."""
    outside = os.environ.get("WELLPATH_TEST_DATABASE_URL")
    with Server(tmp_path_factory.mktemp("shared"), *(["--database-url", outside] if outside else [])) as running:
        yield running


@pytest.fixture
def patient(server):
    return Patient(server)
