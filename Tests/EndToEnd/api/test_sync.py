"""A phone that sends data with a token made on /sync."""

import html
import json
import re
import uuid

import httpx
import pytest

from harness import eventually
from seeding import ENTRIES, READINGS, Pages, day, import_status, midday_patient, run_import, table


class Phone:
    def __init__(self, server, patient, name="iPhone"):
        self.server, self.patient, self.pages = server, patient, Pages(server, patient)
        (form,) = (form for form in self.pages.http.get("/sync").text.split("<form") if 'name="name"' in form)
        hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]+)"', form)
        page = self.pages.submit("/sync", **dict(hidden), name=name).text
        self.token = re.search(r">Bearer ([^<]+)<", page)[1]
        self.id = str(
            server.sql("select id from private.imports where patient_id = %s and name = %s", [patient.id, name])[0][0]
        )

    def send(self, body=None, token=None, **options):
        headers = {"authorization": f"Bearer {token or self.token}"}
        return httpx.post(
            f"{self.server.url}/sync/v1", content=body, headers=headers, trust_env=False, timeout=60, **options
        )

    @property
    def page(self):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", self.pages.http.get("/sync").text)).split())

    @property
    def steps(self):
        return sorted((row["local_time"][11:16], row["field_value"]) for row in self.patient.rows(ENTRIES))


@pytest.fixture
def phone(server):
    patient = midday_patient(server)
    patient.update(time_zone="UTC")
    return Phone(server, patient)


def as_json(steps):
    points = [{"date": f"{day(2)} {time}:00 +0000", "qty": count, "source": "Watch"} for time, count in steps.items()]
    return json.dumps({"data": {"metrics": [{"name": "step_count", "units": "count", "data": points}]}})


def as_table(steps):
    return table(*[(day(2), time, "Steps", count, "steps") for time, count in steps.items()])


@pytest.mark.parametrize("body", [as_json, as_table])
def test_the_same_hours_again_replace_and_the_others_stay(phone, body):
    first = phone.send(body({"08:00": 100, "09:00": 200}))
    assert (first.status_code, first.json()["counts"]) == (200, {"Steps": 2})
    for _ in range(2):
        assert phone.send(body({"09:00": 260, "10:00": 300})).status_code == 200
        assert phone.steps == [("08:00", 100), ("09:00", 260), ("10:00", 300)]


def test_a_multipart_file_is_scored_by_the_time_of_the_answer(phone):
    file = table((day(2), "", "LDL Cholesterol", 95, "mg/dL"))
    assert phone.send(files={"file": ("labs.csv", file.encode())}).status_code == 200
    assert {row["value"] for row in phone.patient.rows("patient_item_scores", item_name="LDL Cholesterol")} == {95}


def test_the_page_shows_the_last_sync_and_the_last_error(phone):
    assert "Last sync Not yet" in phone.page
    assert phone.token not in phone.page
    phone.send(as_json({"08:00": 100, "09:00": 200}))
    assert "Not yet" not in phone.page
    refused = phone.send(as_json({"08:00": 999, "09:00": 999})[:-30])
    assert refused.status_code == 422
    assert f"It brought 2 records The last try failed. {refused.json()['message']}" in phone.page
    assert phone.steps == [("08:00", 100), ("09:00", 200)]
    phone.send(as_json({"10:00": 5}))
    assert "It brought 1 record " in phone.page
    assert "failed" not in phone.page


def test_doubts_are_settled_in_the_address(phone):
    file = table(("03/04/2025", "", "Weight", 80, "kg"))
    asked = phone.send(file)
    assert (asked.status_code, phone.patient.rows(READINGS)) == (422, [])
    assert "?date-order=day-first" in asked.json()["message"]
    assert phone.send(file, params={"date-order": "sideways"}).status_code == 422
    assert phone.send(file, params={"date-order": "month-first"}).status_code == 200
    assert [row["local_day"] for row in phone.patient.rows(READINGS)] == ["2025-03-04"]
    assert phone.send(table((day(2), "", "Weight", 80, ""))).status_code == 422


def test_only_a_live_sync_token_is_taken(server, phone):
    body = as_table({"08:00": 100})
    changed = phone.token[:5] + ("A" if phone.token[5] != "A" else "B") + phone.token[6:]
    for wrong in ("nonsense", changed, phone.patient.session.access_token, server.anon_key, server.service_key):
        assert phone.send(body, token=wrong).status_code == 401
    assert phone.steps == []
    tablet = Phone(server, phone.patient, "Tablet")
    Pages(server, midday_patient(server)).submit("/sync", revoke=phone.id)
    assert phone.send(body).status_code == 200
    phone.pages.submit("/sync", revoke=phone.id)
    refused = phone.send(as_table({"08:00": 999}))
    assert (refused.status_code, refused.json()) == (401, {"message": "This token has been revoked."})
    assert tablet.send(as_table({"09:00": 200})).status_code == 200
    assert phone.steps == [("08:00", 100), ("09:00", 200)]
    assert server.command("user", "delete", phone.patient.email, "--yes").returncode == 0
    assert tablet.send(body).status_code == 401


def test_a_token_reads_nothing(server, phone):
    phone.send(as_table({"08:00": 100}))
    with server.http(phone.token) as http:
        for path in (f"/rest/v1/{ENTRIES}", "/rest/v1/users", "/auth/v1/user"):
            assert http.get(path).status_code in (401, 403), path
        assert http.get("/sync/v1").status_code == 405
        for path in ("/sync", f"/import/{phone.id}", "/settings/export"):
            assert http.get(path).headers["location"].startswith("/sign-in"), path
    assert phone.token not in server.log


def test_a_stranger_cannot_see_a_source(server, phone):
    stranger = Pages(server, midday_patient(server)).http
    assert [stranger.get(f"/import/{id}").status_code for id in (phone.id, uuid.uuid4())] == [404, 404]


def test_removing_a_sources_data_revokes_it_and_gives_its_hours_back(server, phone):
    run_import(server, phone.patient, as_table({"08:00": 50}))
    phone.send(as_table({"08:00": 100, "09:00": 200}))
    phone.send(as_table({"09:00": 250}))
    phone.pages.submit(f"/import/{phone.id}", intent="delete")
    eventually(lambda: import_status(server, phone.id) == "undone")
    assert phone.steps == [("08:00", 50)]
    assert phone.send(as_table({"09:00": 200})).status_code == 401
