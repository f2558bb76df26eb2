"""Dose schedules, and a person's own trackers."""

import re
import uuid

import psycopg
import pytest

from api.seeding import Pages, act, day, midday_patient, own_field
from clinic import Carer
from daily.medicines import do, doses, prescribe, record_dose


@pytest.fixture
def patient(server):
    return midday_patient(server)


def test_a_dose_has_one_answer_and_the_later_one_stands(patient):
    medicine, due = prescribe(patient, "Ramipril", "08:00", "20:00"), f"{day(1)} 08:00"
    for _ in range(2):
        record_dose(patient, medicine, due)
    assert doses(patient) == [("Ramipril", due, 1)]
    record_dose(patient, medicine, due, is_skipped=True, seconds_ago=3600)
    assert doses(patient) == [("Ramipril", due, 1)]
    record_dose(patient, medicine, due, is_skipped=True)
    assert doses(patient) == [("Ramipril", due, 0)]


def test_today_says_which_carer_logged_a_dose(server, patient):
    medicine = prescribe(patient, "Ramipril", "08:00", "09:00")
    carer = Carer(server, patient, carer_name="Sam <son>", can_log=True)
    dose = {"id": str(uuid.uuid4()), "medication_id": medicine, "due": f"{day()} 08:00"}
    carer.act(patient, "record_dose", **dose).raise_for_status()
    record_dose(patient, medicine, f"{day()} 09:00")
    assert re.findall("Logged by ([^<]+)", Pages(server, patient).http.get("/today").text) == ["Sam &lt;son&gt;"]


@pytest.mark.parametrize("due", ["tomorrow", "2026-01-01 25:00", "2999-01-01 08:00", "2026-01-01 #0"])
def test_a_dose_that_cannot_be_is_refused(patient, due):
    refusal = act(patient, "record_dose", id=str(uuid.uuid4()), medication_id=prescribe(patient, "A", "08:00"), due=due)
    assert (refusal.status_code, doses(patient)) == (400, [])


def test_an_app_that_knows_no_dose_times_leaves_them_alone(patient):
    medicine = prescribe(patient, "Ramipril", "20:00", "08:00", dose_days=[4, 1])
    old = {"id": medicine, "name": "Ramipril", "dose": "5 mg", "times_per_day": 2, "started_on": "2020-01-01"}
    do(patient, "save_medication", medication=old)
    (row,) = patient.rows("patient_medications")
    assert (row["dose"], row["dose_times"], row["dose_days"]) == ("5 mg", ["08:00", "20:00"], [1, 4])
    do(patient, "save_medication", medication=old | {"times_per_day": 3})
    (row,) = patient.rows("patient_medications")
    assert (row["times_per_day"], row["dose_times"]) == (3, [])


def test_adherence_is_against_the_schedule_and_outlives_a_new_name(server, patient):
    medicine = prescribe(patient, "Ramipril", "08:00", "20:00")
    with psycopg.connect(server.database_url) as connection:
        connection.execute("set citus.propagate_set_commands to local")
        connection.execute("set local wellpath.restoring to 'on'")
        backdate = "update patient_medications set schedule_since = %s where patient_id = %s"
        connection.execute(backdate, [day(3), patient.id])
    for due in (f"{day(2)} 08:00", f"{day(2)} 20:00"):
        record_dose(patient, medicine, due)
    record_dose(patient, medicine, f"{day(1)} 08:00", is_skipped=True)
    patient.table("patient_medications").update({"name": "Altace"}).eq("id", medicine).execute()
    page = Pages(server, patient).http.get("/screens/SCREEN_MEDICATIONS").text
    assert "2 of 4 doses taken since" in page and "1 skipped, 1 not logged" in page
    assert "1 not logged yesterday" in page


def test_a_notification_s_answer_outlives_a_deleted_medicine(server, patient):
    gone, kept = (prescribe(patient, name, "08:00") for name in ("Aspirin", "Ramipril"))
    do(patient, "delete_medication", id=gone)
    pages = Pages(server, patient)
    token = re.search(r'data-token="([^"]+)"', pages.http.get("/today").text)[1]
    answer = {"form-token": token, "request": "1", "dose": f"{gone} {day(1)} 08:00\n{kept} {day(1)} 08:00"}
    assert pages.http.post("/doses", data=answer).status_code == 303
    assert doses(patient) == [("Ramipril", f"{day(1)} 08:00", 1)]


def test_an_own_tracker_is_checked_rolled_up_and_deleted_whole(server, patient):
    tracker = {"id": str(uuid.uuid4()), "name": "Reading", "kind": "amount", "unit": "pages"}
    do(patient, "save_tracker", tracker=tracker)
    field = own_field(tracker["id"])

    def log(person, value):
        return act(person, "log_entry", id=str(uuid.uuid4()), entry={"field_id": field, "field_value": value})

    assert [log(patient, value).status_code for value in (12, 30.5, -1)] == [204, 204, 400]
    assert "Reading" not in log(midday_patient(server), -1).text
    (total,) = patient.rows("patient_rollups", metric_id=field.removeprefix("FIELD_"), grain="day")
    assert total["total"] == 42.5
    assert act(patient, "save_tracker", tracker=tracker | {"unit": "books"}).status_code == 400
    assert patient.http.delete(f"/rest/v1/patient_trackers?id=eq.{tracker['id']}").status_code == 400
    do(patient, "delete_tracker", id=tracker["id"])
    for table in ("patient_trackers", "patient_data_entry_values", "patient_rollups"):
        assert patient.rows(table) == [], table
    do(patient, "erase_entry", id=tracker["id"])
    assert patient.rows("patient_deleted_entries") == []


def test_a_deleted_tracker_comes_back_with_the_entries_that_went_with_it(server, patient):
    tracker = {"id": str(uuid.uuid4()), "name": "Reading", "kind": "amount", "unit": "pages"}
    do(patient, "save_tracker", tracker=tracker)
    field, entries = own_field(tracker["id"]), {value: str(uuid.uuid4()) for value in (1, 20, 300)}
    for value, entry in entries.items():
        do(patient, "log_entry", id=entry, entry={"field_id": field, "field_value": value})

    def total():
        return [
            row["total"] for row in patient.rows("patient_rollups", metric_id=field.removeprefix("FIELD_"), grain="day")
        ]

    do(patient, "delete_entry", id=entries[1])
    do(patient, "delete_tracker", id=tracker["id"])
    assert act(patient, "restore_entry", id=entries[20]).status_code == 400
    pages = Pages(server, patient)
    listed = re.findall(r'aria-label="Restore: ([^"]+)"', pages.http.get("/deleted").text)
    assert listed == ["Reading, Your own tracker, with its entries"]
    assert pages.submit("/deleted", id=tracker["id"], intent="restore").status_code == 303
    assert [(row["name"], row["unit"]) for row in patient.rows("patient_trackers")] == [("Reading", "pages")]
    assert total() == [320]
    assert len(re.findall('aria-label="Restore: Reading', pages.http.get("/deleted").text)) == 1
    do(patient, "restore_entry", id=entries[1])
    assert total() == [321]
