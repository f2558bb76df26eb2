"""What each release stored opens whole in this one."""

import hashlib
import json
import re

import httpx
import pytest

from api.seeding import BUCKET, ENTRIES, READINGS, Pages, day, run_import, table, undo_import
from api.whole_record import ATTRIBUTED, NOT_RESTORED
from clinic import code
from harness import ROOT, Patient, Server
from releases import frozen


def as_imported(row):
    """A practice's row keeps its names, marked as imported, and loses its ids."""
    names = {key: f"{row[key]} (imported)" for key in ("entered_by", "changed_by", "practice_name") if row.get(key)}
    unsigned = {"data_source": "import", "provider": "Your clinician, by an export", "practice_id": None}
    marks = {"is_imported": True} if "is_imported" in row else {}
    return row | names | marks | (unsigned if row.get("data_source") == "clinician_web" else {})


class Installation:
    """A release's backup, as this version has restored and upgraded it."""

    def __init__(self, release, server):
        self.release, self.server, self.known = release, server, frozen.read(release, "installation.json")
        self.email = self.known["patient"]
        self.client, session = frozen.sign_in(server, self.email)
        self.id, self.http = session.user.id, server.http(session.access_token)
        self.expected = frozen.read(release, "facts.json")
        # Read now, since some tests go on to change the record.
        self.facts = {relation: frozen.facts(self.client, relation) for relation in self.expected}
        self.scores = frozen.scores(self.client, self.known["day"])

    def imported_steps(self, on):
        rows = self.client.table(ENTRIES).select("*").match({"field_id": "FIELD_STEPS", "local_day": on}).execute().data
        return [row["field_value"] for row in rows if row["data_source"] == "import"]


@pytest.fixture(scope="module", params=frozen.RELEASES, ids=lambda release: release.name)
def old(request, tmp_path_factory):
    with frozen.restored(request.param, tmp_path_factory.mktemp("released")) as server:
        yield Installation(request.param, server)


def comparable(rows, columns):
    rows = json.loads(json.dumps(rows), parse_int=float)
    return sorted(json.dumps({column: row[column] for column in columns}, sort_keys=True) for row in rows)


def test_there_is_a_release_to_check():
    assert frozen.RELEASES[0].name == "1.0.0"


@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)
def test_no_released_migration_is_edited_and_new_ones_come_after(release):
    released = frozen.read(release, "migrations.json")
    present = sorted(ROOT.glob("Database/migrations/*.sql"))[: len(released)]
    checksums = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in present}
    assert checksums == released, "Put the released migrations back, and add one with the next number."


def test_every_fact_reads_as_it_did(old):
    for relation, rows in old.expected.items():
        assert comparable(old.facts[relation], rows[0]) == comparable(rows, rows[0]), relation
    readings = {(row["marker_name"], row["marker_value"], row["marker_unit"]) for row in old.facts[READINGS]}
    assert {("LDL Cholesterol", 3.1, "mmol/L"), ("+Odd test", 0.5, "U/L"), ("HbA1c", 5.4, "%")} <= readings


def test_scores_worked_out_afresh_are_those_of_the_release(old):
    expected = frozen.read(old.release, "scores.json")
    assert 0 < expected[f"{old.known['day']} overall"][0] < 1000
    assert old.scores == expected, "If scoring was meant to change, run: make freeze ARGS=--rescore"


def test_the_photo_and_the_api_key_are_the_same(old):
    photo = old.http.get(f"/storage/v1/object/{BUCKET}/{old.id}/front.jpg").raise_for_status().content
    assert hashlib.sha256(photo).hexdigest() == old.known["photo_sha256"]
    assert old.server.anon_key == old.known["anon_key"]


def test_the_operators_marker_and_switch_hold(old):
    items = {row["item_id"] for row in old.client.table("patient_item_scores").select("item_id").execute().data}
    assert "balance_time" in items and "ferritin" not in items


def test_the_authenticator_still_guards_its_account(old):
    guard = old.known["two_factor"]
    client, session = frozen.sign_in(old.server, guard["email"])
    assert old.server.http(session.access_token).get("/rest/v1/users").status_code in (401, 403)
    client.auth.mfa.challenge_and_verify({"factor_id": guard["factor_id"], "code": code(guard["secret"])})
    assert len(client.table("users").select("id").execute().data) == 1


def test_the_clinician_still_has_consent(old):
    _, session = frozen.sign_in(old.server, old.known["clinician"])
    chart = old.server.http(session.access_token)
    found = chart.get(f"/rest/v1/{READINGS}?data_source=eq.clinician_web", headers={"x-wellpath-patient": old.id})
    assert [row["marker_name"] for row in found.raise_for_status().json()] == ["HbA1c"]


def test_staff_count_as_confirmed_and_everyone_else_does_not(old):
    users = old.server.client(old.server.service_key).auth.admin.list_users()
    confirmed = {user.email for user in users if user.email_confirmed_at}
    assert confirmed == {email for (email,) in old.server.sql("select email from auth.users where role <> 'patient'")}
    assert old.known["clinician"] in confirmed and old.email not in confirmed


def test_the_phone_can_still_sync(old):
    body, token = table((day(1), "03:00", "Steps", 77, "steps")), {"authorization": f"Bearer {old.known['sync_token']}"}
    sent = httpx.post(f"{old.server.url}/sync/v1", content=body, headers=token, trust_env=False, timeout=60)
    assert sent.raise_for_status().json()["counts"] == {"Steps": 1}


def test_an_import_can_be_undone_and_brings_back_what_it_hid(old):
    later = old.known["later_import"]
    # Release 1.0.0 did not write down its amount.
    steps = later.get("steps", 1234)
    assert steps in old.imported_steps(later["day"]) and 9000 not in old.imported_steps(later["day"])
    undo_import(old.server, old, later["id"])
    assert 9000 in old.imported_steps(later["day"]) and steps not in old.imported_steps(later["day"])


def test_the_pages_that_the_dashboard_leads_to_open(old):
    pages = Pages(old.server, old).http
    paths = set(re.findall(r'<a [^>]*href="(/[^"#]*)', pages.get("/").raise_for_status().text)) - {"/live"}
    assert {"/results", "/settings"} <= paths
    assert [path for path in paths if pages.get(path.replace("&amp;", "&")).is_error] == []


def test_its_export_gives_a_new_account_the_same_facts(old):
    heir = Patient(old.server)
    assert run_import(old.server, heir, (old.release / "export.zip").read_bytes())["skipped"] == []
    for relation, rows in old.expected.items():
        if f"public.{relation}" in NOT_RESTORED or relation == "patient_consents":
            continue
        # Only Strava can speak as Strava, and only a practice as a practice.
        rows = [as_imported(row) for row in rows if row.get("data_source") != "strava"]
        columns = rows[0].keys() - ({"created_at"} if relation == "users" else set())
        columns -= {"practice_id", "author_id"} if f"public.{relation}" in ATTRIBUTED else set()
        found = [row.replace(heir.id, old.id) for row in comparable(frozen.facts(heir.client, relation), columns)]
        assert sorted(found) == comparable(rows, columns), relation


def test_an_operators_entries_make_way_for_new_built_in_ones_and_keep_their_answers(tmp_path):
    """Release 1.0.0 had no question 8.17 and no marker `inr`, so an operator could add their own."""
    question = {
        "number": "8.17",
        "topic": "Our own",
        "text": "Have you visited our clinic?",
        "options": [{"value": 0, "text": "Never"}, {"value": 1, "text": "Once or more"}],
        "basis": "It is not scored.",
        "about": {"why": "To know.", "improve": "Visit."},
    }
    follow_up = question | {"number": "8.90", "askIf": {"question": "8.17", "values": [1]}}
    marker = {
        "key": "inr",
        "name": "INR",
        "type": "biomarker",
        "units": [{"symbol": "", "decimals": 1}],
        "plausible": [0, 30],
        "shelfLifeDays": 30,
        "unscoredReason": "It is charted only.",
        "about": {"what": "Ours.", "why": "Ours.", "range": "Ours.", "improve": "Ours."},
    }
    with Server(tmp_path) as server:
        patient = Patient(server)
        server.sql(
            "update questions_base set is_built_in = false, definition = %s where question_number = 8.17",
            [json.dumps(question)],
        )
        server.sql(
            "insert into questions_base (question_number, pillar_id, definition) values (8.9, 'core_care', %s)",
            [json.dumps(follow_up)],
        )
        server.sql(
            "update markers_base set is_built_in = false, definition = %s where marker_key = 'inr'",
            [json.dumps(marker)],
        )
        patient.answer(8.17, 1)
        patient.record("INR", 7.9, None)
        server.sql("delete from private.installed_catalog")

    with Server(tmp_path) as server:
        server.wait_for_catch_up()
        added = (
            "select question_number::text, definition #>> '{askIf,question}' from questions_base where not is_built_in"
        )
        assert sorted(server.sql(added)) == [("8.98", None), ("8.99", "8.98")]
        answers = "select question_number::text, response_text from patient_reported_values_current"
        assert server.sql(answers) == [("8.98", "Once or more")]
        assert server.sql("select marker_name from markers_base where not is_built_in") == [("INR (added)",)]
        assert server.sql("select subject_id from patient_notices") == [("inr",)]
        assert server.command("recompute", "--check").returncode == 0
