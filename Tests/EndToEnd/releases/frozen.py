"""What each release left in `Tests/Releases`, and how the same is read from a running server."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from api.whole_record import DERIVED
from databases import distribute, empty_database, workers
from harness import PASSWORD, ROOT, Server, environment, wellpath

FOLDER = ROOT / "Tests/Releases"
RELEASES = sorted(FOLDER.glob("*.*.*"))
# A folder with each release's binary, named by its version.
RELEASED_BINARIES = os.environ.get("RELEASED_BINARIES")
# The server moves these on by itself as days pass.
TIMED_COLUMNS = {"users": {"age", "bmr", "tdee", "updated_at"}}


def read(release, name):
    return json.loads((release / name).read_text())


@contextmanager
def opened(version, backup, folder, *commands):
    """A server on what a release stored. On Citus, that release's own binary restores the backup and shards it."""
    if not (RELEASED_BINARIES and workers()):
        with started(folder, [["restore", backup], *commands]) as server:
            yield server
        return
    with empty_database() as (url, *_):
        for words in (["restore", backup], ["distribute", "--workers", ",".join(workers())]):
            command = [Path(RELEASED_BINARIES) / version, *words, "--data-dir", folder / "data", "--database-url", url]
            subprocess.run(command, check=True, env=environment())
        with started(folder, commands, "--database-url", url) as server:
            yield server
        assert "already sharded" in distribute(folder / "data", url).stdout


def started(folder, commands, *options):
    for command in commands:
        done = wellpath(folder / "data", *command, *options)
        assert done.returncode == 0, done.stderr
    return Server(folder, *options)


def restored(release, folder):
    """A server on a release's backup, with every derived row worked out afresh."""
    return opened(release.name, release / "backup.zip", folder, ["recompute"])


def sign_in(server, email):
    """The official client, and the session that the password alone gives."""
    client = server.client()
    return client, client.auth.sign_in_with_password({"email": email, "password": PASSWORD}).session


def facts(client, relation):
    """Through the API, whose relations outlast any change to the tables."""
    rows = client.table(relation).select("*").execute().data
    return [
        {column: value for column, value in row.items() if column not in TIMED_COLUMNS.get(relation, ())}
        for row in rows
        if not row.get("origin") and row.get("data_source") not in DERIVED
    ]


def scores(client, last_day):
    """The points, out of 1000, and the coverage of each pillar and the whole on each day up to this one."""
    rows = client.table("patient_score_history").select("*").lte("day", last_day).execute().data
    return {f"{row['day']} {row['scope']}": [row["points"], row["coverage"]] for row in rows}
