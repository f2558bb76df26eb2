"""Where the main suites keep their data: a private cluster, or the server of WELLPATH_TEST_DATABASE_URL."""

import os
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

import connections
from harness import Server, wellpath

OUTSIDE = os.environ.get("WELLPATH_TEST_DATABASE_URL")


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description is not None else None


def workers():
    """As HOST:PORT. There are none unless the outside database is a Citus coordinator."""
    if not OUTSIDE or not execute(OUTSIDE, "select from pg_extension where extname = 'citus'"):
        return []
    return [f"{host}:{port}" for host, port in execute(OUTSIDE, "select * from citus_get_active_worker_nodes()")]


@contextmanager
def empty_database():
    """Its URLs: on the outside server, and then on each of that one's workers."""
    name, given = f"test_{uuid.uuid4().hex}", urlsplit(OUTSIDE)
    user = given.netloc[: given.netloc.rfind("@") + 1]
    nodes = [given, *(given._replace(netloc=user + address) for address in workers())]
    urls = [node._replace(path=name).geturl() for node in nodes]
    for node in nodes:
        execute(node.geturl(), f"create database {name}")
    for url in urls[1:]:
        execute(url, "create extension citus")
    try:
        yield urls
    finally:
        for node in nodes:
            execute(node.geturl(), f"drop database {name} with (force)")


def distribute(data_dir, url):
    return wellpath(data_dir, "distribute", "--database-url", url, "--workers", ",".join(workers()))


@contextmanager
def main_server(folder):
    if not OUTSIDE:
        with Server(folder) as server:
            yield server
        return
    with empty_database() as (url, *shards):
        if shards:
            done = distribute(folder / "data", url)
            assert "Sharded" in done.stdout, done.stderr
        with Server(folder, "--database-url", url) as server:
            yield server


class Role:
    """Runs each statement as a request would: in a transaction of its own, with settings that Citus passes on."""

    def __init__(self, server, role, patient_id="", chart="", staff=""):
        self.url = server.database_url
        self.connection = connections.take(self.url)
        self.connection.execute("set citus.propagate_set_commands to local; set time zone 'UTC'")
        settings = {
            "role": role,
            "request.jwt.claim.sub": patient_id,
            "wellpath.chart": chart,
            "wellpath.grantee": staff,
        }
        self.opening = [f"set local {name} to '{value}'" for name, value in settings.items()]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        connections.give_back(self.url, self.connection)

    def execute(self, statement, parameters=None):
        with self.connection.transaction():
            for setting in self.opening:
                self.connection.execute(setting)
            return self.connection.execute(statement, parameters)


def ours(oid):
    """An SQL condition that leaves out what belongs to PostgreSQL or to an extension."""
    extension = f"select from pg_depend where objid in ({oid}, pg_namespace.oid) and deptype = 'e'"
    return f"nspname !~ '^pg_' and nspname <> 'information_schema' and not exists ({extension})"
