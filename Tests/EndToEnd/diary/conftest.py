import pytest

from api.seeding import midday_patient
from databases import main_server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """After the last test, all that was derived step by step must equal a rebuild from the facts."""
    with main_server(tmp_path_factory.mktemp("diary")) as running:
        yield running
        running.wait_for_catch_up()
        check = running.command("recompute", "--check")
        assert check.returncode == 0, check.stdout + check.stderr


@pytest.fixture
def patient(server):
    return midday_patient(server)
