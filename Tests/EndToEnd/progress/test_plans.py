"""Plans and the weekly review, through the API and the pages."""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from api.seeding import ENTRIES, Pages, act, ago, answer_everything, day, midday_patient
from daily.medicines import do


@pytest.fixture
def patient(server):
    """He walks little, smokes, drinks, eats few vegetables and has a raised LDL."""
    patient = midday_patient(server)
    answer_everything(patient, days_ago=60)
    for number, value in [(3.03, 4000), (8.01, 0), (8.03, 8), (2.01, 1), (8.08, 0)]:
        patient.answer(number, value, effective_date=ago(50))
    patient.record("LDL Cholesterol", 150, "mg/dL", reading_date=ago(100))
    patient.record("Height", 180, "cm")
    patient.record("Weight", 100, "kg")
    return patient


def start(patient, item, **more):
    return act(patient, "start_plan", id=str(uuid.uuid4()), item_id=item, **more)


def started(server, patient, item, days_ago=0):
    start(patient, item).raise_for_status()
    moved = ", ".join(f"{column} = {column} - {days_ago}" for column in ("started_on", "ends_on", "retest_on"))
    server.sql(f"update patient_plans set {moved} where patient_id = %s and item_id = %s", [patient.id, item])
    return patient.rows("patient_plans", item_id=item)[0]


def log(patient, field, values):
    row = {"patient_id": patient.id, "field_id": field}
    rows = [row | {"field_value": value, "recorded_at": ago(days_ago)} for days_ago, value in values.items()]
    patient.table(ENTRIES).insert(rows).execute()


def test_there_are_at_most_three_however_they_are_sent(patient):
    with ThreadPoolExecutor(5) as pool:
        answers = pool.map(lambda item: start(patient, item).status_code, ["3.03", "8.01", "8.03", "2.01", "ldl_c"])
    assert sorted(answers) == [204, 204, 204, 409, 409]
    first, *_ = patient.rows("patient_plans")
    assert act(patient, "start_plan", id=first["id"], item_id=first["item_id"]).status_code == 204
    do(patient, "stop_plan", id=first["id"])
    assert start(patient, "8.08").status_code == 204
    assert len(patient.rows("patient_plans")) == 4


def test_a_caution_refuses_a_plan_and_pauses_one_that_runs(server, patient):
    plan, pages = started(server, patient, "weight"), Pages(server, patient)
    assert (plan["start_value"], plan["target_value"], plan["ends_on"]) == (100, 95, day(-69))
    assert f"/plans/{plan['id']}" in pages.http.get("/today").text
    assert re.search(r"Goal (95(\.0)? kg|209\.4 lb)", pages.http.get("/today").text)
    condition = {"patient_id": patient.id, "condition": "heart_failure"}
    patient.table("patient_conditions").insert(condition).execute()
    assert f"/plans/{plan['id']}" not in pages.http.get("/today").text
    assert "Paused" in pages.http.get(f"/plans/{plan['id']}").text
    do(patient, "stop_plan", id=plan["id"])
    assert [start(patient, item).status_code for item in ("weight", "bmi", "3.03")] == [400] * 3
    patient.update(hides_weight=True)
    assert pages.http.get(f"/plans/{plan['id']}").status_code == 404
    assert "weight" not in pages.http.get("/progress").text.lower()


def test_the_suggested_calories_follow_a_weight_goal(server, patient):
    pages = Pages(server, patient)

    def suggested():
        return int(re.search(r'class="note">of ([\d,]+)<', pages.http.get("/food").text)[1].replace(",", ""))

    patient.update(activity_level="very_active")
    usual = suggested()
    plan = started(server, patient, "weight")
    assert usual - suggested() in (590, 600)
    # A sedentary person uses less than 600 kcal above their resting expenditure.
    patient.update(activity_level="sedentary")
    assert 0 <= suggested() - patient.http.get("/rest/v1/users").json()[0]["bmr"] < 10
    patient.update(activity_level="very_active")
    do(patient, "stop_plan", id=plan["id"])
    assert suggested() == usual


def test_an_ended_plan_shows_how_it_was_kept_and_asks_for_its_retest(server, patient):
    plan, pages = started(server, patient, "ldl_c", days_ago=85), Pages(server, patient)
    field = f"FIELD_{plan['tracker_key']}"
    log(patient, field, dict.fromkeys([*range(85, 15, -1), 15, 14], 1))
    assert "See how your plan went" in pages.http.get("/today").text
    assert "whether your plan has worked" in pages.http.get("/due").text
    patient.record("LDL Cholesterol", 105, "mg/dL")
    assert "whether your plan has worked" not in pages.http.get("/due").text
    page = pages.http.get(f"/plans/{plan['id']}").text
    for words in ("Kept in 10 of 12 weeks, with too little logged in 1", "150 mg/dL → 105 mg/dL", "A real fall"):
        assert words in page
    do(patient, "delete_plan", id=plan["id"])
    assert (patient.rows("patient_trackers"), patient.rows(ENTRIES, field_id=field)) == ([], [])


def test_the_review_counts_only_logged_days_and_names_one_thing(server, patient):
    sunday = date.fromisoformat(day()).weekday() + 1
    log(patient, "FIELD_STEPS", {sunday + back: 9000 if back > 6 else 5000 for back in range(14)})
    log(patient, "FIELD_WATER_ML", {sunday + back: 2000 for back in (0, 1, 2, 3, 4)})
    patient.record("LDL Cholesterol", 100, "mg/dL", reading_date=ago(sunday + 1))
    page = Pages(server, patient).http.get("/review").text
    well, slipped, changes, focus = (
        page.index(title) for title in ("Went well", "Slipped", "Real changes", "One thing")
    )
    assert "goal met on 5 of 5 days" in page[well:slipped]
    assert "5000 steps a day, goal met on 0 of 7 days" in page[slipped:changes]
    assert "150 mg/dL → 100 mg/dL" in page[changes:focus]
    assert "Stop smoking" in page[focus:]
