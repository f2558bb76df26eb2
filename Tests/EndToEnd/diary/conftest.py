import pytest

from api.seeding import midday_patient
from rebuilding import checked_server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with checked_server(tmp_path_factory.mktemp("diary")) as running:
        yield running


@pytest.fixture
def patient(server):
    return midday_patient(server)
