import re

import pytest
from playwright.sync_api import expect

from clinic import Staff
from test_food_diary import day, give_a_body, owned

ENTRIES = "patient_data_entry_values"

pytestmark = pytest.mark.usefixtures("around_noon")


def eat(patient, calories, days):
    """A line of food on each day, at about noon there."""
    zone = patient.update(region="uk")["time_zone"]
    offset = -int(zone.removeprefix("Etc/GMT"))
    food = {"user_id": patient.id, "food_name": "Stew", "calories": calories, "serving_size": "1"}
    food |= {"protein": 0, "carbs": 0, "fat": 0}
    patient.table("food_logs").insert([food | {"logged_at": f"{day(n)}T12:00{offset:+03}:00"} for n in days]).execute()


def complete(patient, days):
    patient.table("patient_complete_days").insert([{"patient_id": patient.id, "day": day(n)} for n in days]).execute()


def work_out(visitor, values):
    visitor.page.goto("/workouts/new")
    visitor.fill(values)
    visitor.press("Save")


def test_exercise_is_not_added_on_top_of_a_days_burn(visitor, patient):
    give_a_body(patient)
    patient.update(activity_level="moderately_active")
    eat(patient, 2200, [0])
    balance = visitor.page.locator(".balance dd")
    work_out(visitor, {"Kind": "Run", "Minutes": "45", "Started at": "06:00", "Energy (kcal)": "500"})
    visitor.page.goto("/energy")
    # 1730 × 1.55, which is more than 1730 + 500.
    expect(visitor.page.locator(".statistics dd")).to_have_text(["1730 kcal", "2682 kcal"])
    expect(balance).to_have_text(["2200 kcal", "2682 kcal"])
    work_out(visitor, {"Kind": "Cycle", "Hours": "2", "Started at": "08:00", "Energy (kcal)": "1,000"})
    visitor.page.goto("/energy")
    expect(balance).to_have_text(["2200 kcal", "3230 kcal"])


def test_three_weeks_of_food_and_weights_imply_an_expenditure(open_browser, patient):
    patient.update(height=180)
    eat(patient, 2000, range(1, 22))
    complete(patient, range(1, 21))
    for ago in (21, 14, 7, 1):
        patient.record("Weight", 80 + ago / 10, "kg", reading_date=f"{day(ago)}T12:00:00Z")
    visitor = open_browser("phone")
    visitor.sign_in(patient.email)
    visitor.page.goto("/energy")
    visitor.sees("20 of 21 complete days")
    complete(patient, [21])
    visitor.page.reload()
    # 2000 kcal eaten, and 0.1 kg a day at 7700 kcal. In the UK a change is said in pounds.
    visitor.sees("2770 kcal a day", "Eaten, over 21 days", "Down 1.5 lb")
    assert "give or take" not in visitor.text
    visitor.inspect("energy")


def test_energy_asks_for_what_it_lacks(visitor, server, patient):
    visitor.page.goto("/energy")
    visitor.sees("No food logged", "We need your weight, height and date of birth", "0 of 21 complete days")

    staff = Staff(server)
    staff.take_on(patient)
    visitor.context.clear_cookies()
    visitor.sign_in(staff.email)
    for path in ("energy", "food", "workouts", "today", "browse", "browse/nutrition", "trackers/STEPS/history"):
        response = visitor.context.request.get(f"/patients/{patient.id}/{path}")
        assert response.status == 200
        assert re.findall(r".{0,30}\b[Yy]our?\b.{0,30}", response.text()) == [], path


def test_a_workout_is_checked_feeds_its_tracker_and_is_edited_deleted_and_brought_back(visitor, patient):
    def minutes():
        return [(row["field_id"], row["field_value"]) for row in patient.rows(ENTRIES, origin="workout")]

    work_out(visitor, {"Kind": "Run", "Minutes": "30", "Distance": "5000", "Name": "<b>Park</b> run"})
    assert owned(patient, "activities") == []
    visitor.inspect("workout-form")
    visitor.fill({"Distance": "7,5"})
    visitor.press("Save")
    visitor.sees("<b>Park</b> run", "7.5 km · 4:00 /km", "30 min")
    visitor.inspect("workouts")
    assert minutes() == [("FIELD_CARDIO_DURATION", 30)]

    visitor.follow("<b>Park</b> run")
    visitor.fill({"Kind": "Weights", "Hours": "1", "Minutes": "5", "Distance": ""})
    visitor.press("Save changes")
    visitor.sees("1 h 5 min")
    assert minutes() == [("FIELD_STRENGTH_DURATION", 65)]
    visitor.follow("<b>Park</b> run")
    visitor.press("Delete")
    assert minutes() == []
    visitor.press("Undo")
    assert minutes() == [("FIELD_STRENGTH_DURATION", 65)]


def test_the_same_workout_typed_twice_counts_once(visitor, patient):
    for time in ("07:00", "07:05"):
        work_out(visitor, {"Kind": "Run", "Minutes": "30", "Started at": time, "Energy (kcal)": "300"})
    expect(visitor.page.get_by_text("Counted once")).to_have_count(1)
    assert [row["field_value"] for row in patient.rows(ENTRIES, origin="workout")] == [30]
    assert [row["calories_burned_exercise"] for row in owned(patient, "daily_summaries")] == [300]


def test_a_workouts_hidden_calories_survive_an_edit(visitor, patient):
    work_out(visitor, {"Kind": "Swim", "Minutes": "30", "Energy (kcal)": "300"})
    patient.update(hides_weight=True)
    visitor.page.goto("/workouts")
    assert "kcal" not in visitor.text
    visitor.follow("Swim")
    assert "kcal" not in visitor.text
    visitor.fill({"Minutes": "25"})
    visitor.press("Save changes")
    assert [(row["duration"], row["calories"]) for row in owned(patient, "activities")] == [(1500, 300)]
