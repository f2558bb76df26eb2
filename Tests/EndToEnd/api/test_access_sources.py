"""A patient writes only their own facts, and only in their own name."""

import pytest
from postgrest import APIError

from databases import workers
from harness import Patient
from seeding import (
    ANSWERS,
    READINGS,
    act,
    answer_everything,
    current,
    entry,
    item,
    keep_a_diary,
    midday_patient,
)

FACTS = {
    READINGS: {"marker_name": "LDL Cholesterol", "marker_value": 190, "marker_unit": "mg/dL"},
    ANSWERS: {"question_number": 5.01, "response_value": 1},
}


@pytest.mark.parametrize(
    ("table", "source"),
    [
        (READINGS, "clinician_web"),
        (READINGS, "calculated"),
        (ANSWERS, "clinician_entry"),
        (ANSWERS, "tracked_data_auto_update"),
    ],
)
def test_a_patient_cannot_claim_the_source_of_a_clinician_or_the_server(patient, table, source):
    row = FACTS[table] | {"patient_id": patient.id}
    own = patient.table(table).insert(row).execute().data
    for response in (
        patient.http.post(f"/rest/v1/{table}", json=row | {"data_source": source}),
        patient.http.patch(f"/rest/v1/{table}?id=eq.{own[0]['id']}", json={"data_source": source}),
    ):
        assert response.status_code == (400 if source == "calculated" else 403)
    assert patient.rows(table) == own


@pytest.mark.parametrize(("table", "source"), [(READINGS, "clinician_web"), (ANSWERS, "clinician_entry")])
def test_a_patient_reads_but_cannot_change_a_clinicians_row(server, patient, table, source):
    row = FACTS[table] | {"patient_id": patient.id, "data_source": source}
    (saved,) = server.client(server.service_key).table(table).insert(row).execute().data
    own_source = {"data_source": "wellpath_app" if table == READINGS else "check_in_update"}

    assert patient.table(table).update(own_source).eq("id", saved["id"]).execute().data == []
    assert patient.table(table).delete().eq("id", saved["id"]).execute().data == []
    with pytest.raises(APIError, match="42501"):
        patient.table(table).upsert(saved | own_source).execute()
    assert act(patient, "delete_reading", id=saved["id"]).status_code == 404
    assert act(patient, "update_reading", id=saved["id"], reading=entry("LDL", 70, "mg/dL", 2)).status_code == 404
    assert patient.rows(table) == [saved]


def test_workouts_from_strava_are_written_by_the_server_and_read_by_their_owner_alone(server):
    patient, service = midday_patient(server), server.http(server.service_key)
    keep_a_diary(server, patient)
    path = f"/rest/v1/activities?user_id=eq.{patient.id}&data_source=eq."
    (row,) = patient.http.get(path + "strava").json()
    assert (service.get(path + "strava").json(), len(service.get(path + "wellpath_app").json())) == ([], 1)
    claim = {name: value for name, value in row.items() if name not in ("id", "strava_id")}
    for http in (patient.http, service):
        assert http.post("/rest/v1/activities", json=claim).json()["code"] == "42501"
        assert http.patch(path + "wellpath_app", json={"data_source": "strava"}).json()["code"] == "42501"
        http.patch(path + "strava", json={"data_source": "import"})
        http.delete(path + "strava")
    assert act(patient, "delete_workout", id=row["id"]).status_code == 404
    assert patient.http.get(path + "strava").json() == [row]


def test_a_reading_from_the_service_key_is_scored_at_once(server, patient):
    row = FACTS[READINGS] | {"patient_id": patient.id, "data_source": "clinician_web"}
    server.client(server.service_key).table(READINGS).insert(row).execute()
    assert item(patient, "LDL Cholesterol")["score_percentage"] == 12


def test_a_patient_cannot_change_a_calculated_reading(server):
    patient = Patient(server, weight=81, height=180)
    bmi = current(patient, "BMI")
    change = {"marker_value": 21, "data_source": "wellpath_app"}
    assert patient.table(READINGS).update(change).eq("id", bmi["id"]).execute().data == []
    assert patient.table(READINGS).delete().eq("id", bmi["id"]).execute().data == []
    assert current(patient, "BMI") == bmi


@pytest.mark.parametrize("view", ["patient_scores", "patient_score_history", "patient_notices"])
def test_a_patient_cannot_write_their_own_derived_rows(patient, view):
    answer_everything(patient)
    patient.record("HbA1c", 12, "%")
    row, path = patient.rows(view)[0], f"/rest/v1/{view}"
    own = f"{path}?patient_id=eq.{patient.id}"
    responses = [patient.http.post(path, json=row), patient.http.patch(own, json=row), patient.http.delete(own)]
    assert [response.status_code for response in responses] == [403] * 3


def test_a_patient_cannot_give_themselves_a_role(server, patient):
    assert patient.http.put("/auth/v1/user", json={"role": "clinician"}).status_code == 400
    assert patient.http.put("/auth/v1/user", json={"app_metadata": {"role": "clinician"}}).status_code == 403
    patient.client.auth.update_user({"data": {"role": "clinician"}})
    assert server.sql("select role from auth.users where id = %s", [patient.id]) == [("patient",)]


@pytest.mark.skipif(bool(workers()), reason="Citus cannot embed patients' rows in a catalog relation")
def test_an_embed_does_not_reach_other_patients(server, patient):
    Patient(server).record("LDL Cholesterol", 100, "mg/dL")
    rows = patient.table("pillars_base").select("patient_item_scores(patient_id)").execute().data
    assert {score["patient_id"] for row in rows for score in row["patient_item_scores"]} == {patient.id}


def test_a_fact_cannot_take_the_id_of_a_calculated_reading(patient):
    patient.record("Height", 180, "cm")
    weight = patient.record("Weight", 80, "kg")
    [bmi] = patient.rows(READINGS, marker_name="BMI")
    patient.table(READINGS).delete().eq("id", weight["id"]).execute()
    with pytest.raises(APIError, match="kept for rows that the server derives"):
        patient.record("HbA1c", 12, "%", id=bmi["id"])
