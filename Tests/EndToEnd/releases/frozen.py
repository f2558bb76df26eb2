"""What each release left in `Tests/Releases`, and how the same is read from a running server."""

import json

from api.whole_record import DERIVED
from harness import PASSWORD, ROOT, Server, wellpath

FOLDER = ROOT / "Tests/Releases"
RELEASES = sorted(FOLDER.glob("*.*.*"))
# The server moves these on by itself as days pass.
TIMED_COLUMNS = {"users": {"age", "bmr", "tdee", "updated_at"}}


def read(release, name):
    return json.loads((release / name).read_text())


def restored(release, folder):
    """A server on a release's backup, with every derived row worked out afresh."""
    for command in (["restore", release / "backup.zip"], ["recompute"]):
        done = wellpath(folder / "data", *command)
        assert done.returncode == 0, done.stderr
    return Server(folder)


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
