"""--database-url, with an empty database in the cluster of another server that the tests started."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from databases import execute
from harness import ROOT, Patient, Server, new_email, wellpath


@pytest.fixture
def database(server):
    name = f"outside_{uuid.uuid4().hex}"
    server.sql(f"create database {name}")
    yield server.database_url.replace("/postgres?", f"/{name}?")
    server.sql(f"drop database {name} with (force)")


def test_a_server_uses_the_given_database_and_so_do_commands_beside_it(tmp_path, database):
    with Server(tmp_path, "--database-url", database) as server:
        patient = Patient(server, weight=81, height=180)
        assert patient.rows("patient_marker_values_current", marker_name="BMI")[0]["marker_value"] == 25
        assert server.database_url == database
        assert patient.email in server.command("user", "list").stdout
    assert patient.email in server.command("user", "list", env={"WELLPATH_DATABASE_URL": database}).stdout
    forgetful = server.command("backup", str(tmp_path / "empty.zip"))
    assert forgetful.returncode == 1 and "uses an outside database" in forgetful.stderr
    assert not (server.data_dir / "postgres").exists()


def test_an_extensions_views_are_not_served(tmp_path, database):
    execute(database, "create extension pg_stat_statements")
    with Server(tmp_path, "--database-url", database) as server:
        assert server.sql("select has_table_privilege('anon', 'public.pg_stat_statements', 'select')") == [(True,)]
        assert server.http().get("/rest/v1/pg_stat_statements").status_code == 404


def test_the_owner_of_the_database_need_not_be_a_superuser(tmp_path, server):
    name = f"plain_{uuid.uuid4().hex}"
    server.sql(
        f"create role {name} login in role anon, authenticated, service_role, practice_staff, practice_staff_with_notes"
    )
    server.sql(f"create database {name} owner {name}")
    url = server.database_url.replace("/postgres?", f"/{name}?").replace("user=wellpath", f"user={name}")
    with Server(tmp_path, "--database-url", url) as outside:
        assert outside.sql("select current_user::text") == [(name,)]
        Patient(outside, weight=90, height=170)
        patient = Patient(outside, weight=81, height=180)
        rows = patient.table("patient_marker_values_current").select("marker_value").eq("marker_name", "BMI")
        assert rows.execute().data == [{"marker_value": 25}]
        assert outside.command("recompute", "--check").returncode == 0


def test_an_owner_who_cannot_take_on_the_request_roles_is_told_what_to_ask_for(tmp_path, server):
    url = server.plain_database()
    ((owner,),) = execute(url, "select current_user::text")
    server.sql(f"alter role {owner} nocreaterole")
    refused = wellpath(tmp_path, "user", "add", new_email(), "--database-url", url)
    assert refused.returncode == 1 and f"grant anon to {owner}" in refused.stderr
    assert execute(url, "select to_regclass('public.users')") == [(None,)]


def test_two_servers_migrate_one_empty_database_at_once(tmp_path, database):
    with ExitStack() as running:

        def start(name):
            (tmp_path / name).mkdir()
            return running.enter_context(Server(tmp_path / name, "--database-url", database))

        with ThreadPoolExecutor(2) as pool:
            servers = list(pool.map(start, ["first", "second"]))
        applied = {name for (name,) in servers[0].sql("select name from private.migrations")}
        assert applied == {file.name for file in ROOT.glob("Database/migrations/*.sql")} | {"definitions", "version"}
        emails = [Patient(server).email for server in servers]
        for server in servers:
            assert [user.email for user in server.client(server.service_key).auth.admin.list_users()] == emails
            assert "failed" not in server.log


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("insert into private.migrations (name, checksum) values ('9999_later.sql', '')", "newer WellPath"),
        ("update private.migrations set checksum = '99.0.0' where name = 'version'", "newer WellPath"),
        ("update private.migrations set checksum = '' where name like '0001%'", "has changed"),
    ],
    ids=["with a newer migration", "from a newer version", "with an edited migration"],
)
def test_a_database_that_this_version_did_not_write_is_refused(tmp_path, database, change, cause):
    assert wellpath(tmp_path, "user", "add", new_email(), "--database-url", database).returncode == 0
    with psycopg.connect(database) as connection:
        connection.execute(change)
    result = wellpath(tmp_path, "serve", "--port", "0", "--database-url", database)
    assert result.returncode == 1 and cause in result.stderr
