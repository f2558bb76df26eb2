"""The built-in actions under /rest/v1/rpc."""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from seeding import ANSWERS, READINGS, act, current, day, entry, item, midday_patient, profile


@pytest.fixture
def patient(server):
    return midday_patient(server)


def test_a_lab_report_is_saved_with_its_details_and_scored(patient):
    details = {"comparator": "<", "lab_range_low": 0, "lab_range_high": 5, "is_fasting": True, "notes": "Annual"}
    readings = [entry("LDL", 130, "mg/dL", 2), entry("CRP", 0.3, "mg/L", 2, **details)]
    patient.client.rpc("record_readings", {"readings": readings}).execute()
    assert current(patient, "hs-CRP").items() >= (details | {"marker_value": 0.3, "local_day": day(2)}).items()
    assert item(patient, "LDL Cholesterol")["score_percentage"] == 62


def test_a_report_sent_several_times_under_one_id_is_saved_once(patient):
    arguments = {"readings": [entry("LDL", 130, "mg/dL")], "request_id": str(uuid.uuid4())}
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda _: act(patient, "record_readings", **arguments).status_code, range(4)))
    assert statuses == [204] * 4
    assert len(patient.rows(READINGS)) == 1


def test_a_reading_can_be_edited_moved_and_deleted(patient):
    row = patient.record("LDL", 130, "mg/dL")
    assert act(patient, "update_reading", id=row["id"], reading=entry("LDL", 100, "mg/dL")).status_code == 204
    assert current(patient, "LDL Cholesterol") == row | {"marker_value": 100}
    assert act(patient, "update_reading", id=row["id"], reading=entry("LDL", 100, "mg/dL", 4)).status_code == 204
    assert current(patient, "LDL Cholesterol")["local_day"] == day(4)
    assert [act(patient, "delete_reading", id=row["id"]).status_code for _ in range(2)] == [204, 404]
    assert patient.rows(READINGS) == []


def test_only_changed_answers_join_the_history(patient):
    for value in (3, 3, 4):
        assert act(patient, "save_answers", answers=[{"question_number": 5.01, "response_value": value}]).is_success
    assert sorted((row["response_text"], row["data_source"]) for row in patient.rows(ANSWERS)) == [
        ("Good", "questionnaire_initial"),
        ("Very good", "check_in_update"),
    ]


def test_the_profile_is_saved_with_the_conditions_that_hold_today(patient):
    earlier = {"patient_id": patient.id, "condition": "shift_work", "started_on": day(9)}
    patient.table("patient_conditions").insert(earlier).execute()
    changes = {"region": "uk", "preferred_units": {"ldl_c": "mg/dL"}}
    assert act(patient, "save_profile", profile=profile(**changes), conditions=["diabetes"]).status_code == 204
    assert patient.table("users").select("region, preferred_units").execute().data == [changes]
    ends = {row["condition"]: row["ended_on"] for row in patient.rows("patient_conditions")}
    assert ends == {"shift_work": day(1), "diabetes": None}


@pytest.fixture(scope="module")
def careless(server):
    return midday_patient(server)


GOOD = entry("Weight", 80, "kg")
ANSWER = {"question_number": 5.01, "response_value": 3}


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("record_readings", {}, "readings"),
        ("record_readings", {"readings": []}, "1 to 1000"),
        ("record_readings", {"readings": [GOOD] * 1001}, "1 to 1000"),
        ("record_readings", {"readings": [GOOD, entry("LDL", 9000, "mg/dL")]}, "LDL Cholesterol"),
        ("record_readings", {"readings": [GOOD, entry("LDL", 100, "kg")]}, "mmol/L"),
        ("record_readings", {"readings": [GOOD, entry("LDL", 100, "mg/dL", -1)]}, "future"),
        ("record_readings", {"readings": [GOOD, GOOD | {"day": "2025-02-30"}]}, "day"),
        (
            "record_readings",
            {"readings": [GOOD, GOOD | {"marker_value": "heavy"}]},
            "readings.1.marker_value: expected",
        ),
        ("record_readings", {"readings": [GOOD, GOOD | {"notes": "before\0after"}]}, "NUL|0x00"),
        ("save_answers", {"answers": [ANSWER, {"question_number": 4.01, "response_value": 77}]}, "4.01"),
        ("save_answers", {"answers": [ANSWER, {"question_number": 77.01, "response_value": 1}]}, "77.01"),
        ("save_answers", {"answers": [ANSWER, ANSWER]}, "once"),
        ("save_answers", {"answers": [{"question_number": 1e300, "response_value": 1}]}, "question"),
        ("save_profile", {"profile": profile(time_zone="Mars/Olympus"), "conditions": ["diabetes"]}, "time zone"),
        ("save_profile", {"profile": profile(), "conditions": ["diabetes", "hiccups"]}, "conditions"),
        ("delete_reading", {"id": "seven"}, "id"),
    ],
)
def test_wrong_arguments_are_named_and_nothing_is_saved(careless, action, arguments, cause):
    response = act(careless, action, **arguments)
    assert response.status_code == 400
    assert re.search(cause, response.json()["message"], re.IGNORECASE), response.text
    assert [careless.rows(table) for table in (READINGS, ANSWERS, "patient_conditions")] == [[], [], []]


def test_an_action_needs_post_and_takes_no_filter(careless):
    assert careless.http.get("/rest/v1/rpc/save_answers").status_code == 405
    assert careless.http.post("/rest/v1/rpc/save_answers?limit=1", json={"answers": []}).status_code == 400
