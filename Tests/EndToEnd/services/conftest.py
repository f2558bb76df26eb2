import shutil
import uuid
from contextlib import contextmanager

import pytest

from food_stand_ins import FoodDataCentral, OpenFoodFacts
from harness import Server, eventually
from member import Member
from rebuilding import assert_matches_a_rebuild
from strava_stand_in import Strava


@pytest.fixture(scope="session")
def strava():
    with Strava() as running:
        yield running


@pytest.fixture(scope="session")
def usda():
    with FoodDataCentral() as running:
        yield running


@pytest.fixture(scope="session")
def open_food_facts():
    with OpenFoodFacts() as running:
        yield running


@pytest.fixture(scope="session")
def online(tmp_path_factory, strava, usda, open_food_facts):
    """A server whose outside services are all stand-ins. It is checked after its last test."""
    options = [*strava.options, *usda.options, *open_food_facts.options, "--outside-timeout", "60"]
    with Server(tmp_path_factory.mktemp("online"), *options) as running:
        eventually(lambda: "webhook" in running.log)
        yield running
        assert_matches_a_rebuild(running)


@pytest.fixture(scope="session")
def another_server(tmp_path_factory, online):
    """Starts one with `online`'s keys and database, or a given database. Services are off unless named."""

    @contextmanager
    def start(*options, database=online.database_url):
        folder = tmp_path_factory.mktemp("another")
        (folder / "data").mkdir(mode=0o700)
        shutil.copy(online.data_dir / "keys.json", folder / "data")
        with Server(folder, "--database-url", database, *options) as running:
            yield running

    return start


@pytest.fixture
def empty_database(online):
    name = f"services_{uuid.uuid4().hex}"
    online.sql(f"create database {name}")
    yield online.database_url.replace("/postgres?", f"/{name}?")
    online.sql(f"drop database {name} with (force)")


@pytest.fixture(autouse=True)
def fresh_allowances(online, strava, usda, open_food_facts):
    """No test meets the faults, pauses or counts of the one before it."""
    for service in (strava, usda, open_food_facts):
        service.fault = None
        service.requests.clear()
    strava.reset_usage()
    usda.remaining = 1000
    online.sql("delete from private.service_pauses; delete from auth.attempts")


@pytest.fixture
def member(online):
    return Member(online)


@pytest.fixture(scope="module")
def shared_member(online):
    """For the tests that leave their account as they found it."""
    return Member(online)
