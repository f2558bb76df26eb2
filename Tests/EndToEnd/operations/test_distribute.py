"""`distribute`. All but its refusals need WELLPATH_TEST_DATABASE_URL to name a Citus coordinator with workers."""

import pytest

from api.whole_record import full_patient, stored
from databases import distribute, empty_database, execute, workers
from harness import Patient, Server, wellpath


def test_a_database_without_citus_is_refused_and_left_empty(tmp_path):
    with Server(tmp_path) as server:
        url = server.plain_database()
        refused = server.command("distribute", "--database-url", url)
        assert refused.returncode == 1 and "has not loaded Citus" in refused.stderr
        assert execute(url, "select to_regclass('public.users')") == [(None,)]
        misspelled = server.command("distribute", "--database-url", url, "--workers", "worker")
        assert misspelled.returncode == 2 and "--workers must look like" in misspelled.stderr
        assert server.command("distribute").returncode == 2


@pytest.mark.skipif(not workers(), reason="it needs Citus")
def test_a_database_in_use_is_sharded_whole_and_its_backup_restores_without_citus(tmp_path):
    def everything(server):
        return {name: sorted(map(str, rows)) for name, rows in stored(server, patient).items()}

    data, backup = tmp_path / "data", str(tmp_path / "backup.zip")
    with empty_database() as (url, *shards):
        with Server(tmp_path, "--database-url", url) as server:
            patient, others = full_patient(server), [Patient(server) for _ in range(20)]
            server.wait_for_catch_up()
            before = everything(server)
            assert "Stop every server first" in distribute(data, url).stderr
        done = distribute(data, url)
        assert "over 2 workers" in done.stdout, done.stderr
        assert "already sharded" in distribute(data, url).stdout

        with Server(tmp_path, "--database-url", url) as server:
            assert everything(server) == before
            nodes = server.sql(
                """select distinct nodeport from users
                join pg_dist_shard_placement on shardid = get_shard_id_for_distribution_column('users', id)"""
            )
            assert len(nodes) == len(shards)
            assert server.command("user", "delete", others[0].email, "--yes").returncode == 0
            assert server.sql("select from derived.progress where patient_id = %s", [others[0].id]) == []
            assert server.command("recompute", "--check").returncode == 0
            made = server.command("backup", backup)
            assert made.returncode == 0, made.stderr

    done = wellpath(tmp_path / "plain/data", "restore", backup)
    assert done.returncode == 0, done.stderr
    with Server(tmp_path / "plain") as plain:
        assert everything(plain) == before
        assert plain.command("recompute", "--check").returncode == 0
