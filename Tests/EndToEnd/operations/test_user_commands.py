"""`wellpath user`, beside a running server and without one."""

import json

from api.accounts import sign_in
from harness import PASSWORD, Server, new_email, wellpath


def printed_password(result):
    assert result.returncode == 0, result.stderr
    return result.stdout.partition("Password: ")[2].strip()


def roles(data_dir):
    return {row["email"]: row["role"] for row in json.loads(wellpath(data_dir, "user", "list", "--json").stdout)}


def test_an_added_account_signs_in_with_the_printed_password(server):
    email = new_email()
    password = printed_password(server.command("user", "add", email))
    assert sign_in(server.http(), email, password).status_code == 200
    assert email in server.command("user", "list").stdout


def test_a_role_can_be_given_and_taken_back(server, patient):
    for role in ("clinician", "patient"):
        assert server.command("user", "role", patient.email, role).returncode == 0
        assert roles(server.data_dir)[patient.email] == role


def test_resetting_a_password_signs_the_account_out(server, patient):
    password = printed_password(server.command("user", "reset-password", patient.email))
    assert patient.http.get("/rest/v1/users").status_code == 401
    assert [sign_in(server.http(), patient.email, word).status_code for word in (PASSWORD, password)] == [400, 200]


def test_deleting_asks_first_and_then_takes_the_health_data_too(server, patient):
    patient.record("Weight", 80, "kg")
    count = f"select count(*) from patient_marker_values_history where patient_id = '{patient.id}'"
    assert server.command("user", "delete", patient.email, stdin="yes\n").returncode == 1
    assert server.sql(count) == [(1,)]
    assert server.command("user", "delete", patient.email, stdin=f"{patient.email}\n").returncode == 0
    assert server.sql(count) == [(0,)]
    assert patient.email not in roles(server.data_dir)


def test_refusals_name_the_cause(server, patient):
    for words, cause in [
        (["add", patient.email], "already exists"),
        (["add", "no-at-sign"], "email address"),
        (["add", new_email(), "--password-stdin"], "8 to 256"),
        (["role", new_email(), "clinician"], "no account"),
    ]:
        result = server.command("user", *words, stdin="short\n")
        assert result.returncode == 1 and cause in result.stderr, words


def test_without_a_server_a_command_starts_postgresql_and_stops_it_again(tmp_path):
    data_dir, kept, removed = tmp_path / "data", new_email(), new_email()
    for words in (
        ["add", kept],
        ["add", removed],
        ["reset-password", kept, "--password-stdin"],
        ["role", kept, "clinician"],
        ["delete", removed, "--yes"],
    ):
        result = wellpath(data_dir, "user", *words, stdin=f"{PASSWORD}\n")
        assert result.returncode == 0 and PASSWORD not in result.stdout, result.stderr
        assert not (data_dir / "postgres/data/postmaster.pid").exists()
    assert roles(data_dir) == {kept: "clinician"}
    with Server(tmp_path) as server:
        assert sign_in(server.http(), kept, PASSWORD).status_code == 200
