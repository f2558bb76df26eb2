"""Which day a fact belongs to, and what the score was on each day."""

from itertools import product

import psycopg
import pytest

from harness import Patient
from seeding import ANSWERS, READINGS, ago, answer_everything, current, day, item, midday_patient


def history(server, patient, pillar):
    server.wait_for_catch_up()
    rows = patient.rows("patient_wellpath_score_history_by_pillar", pillar_id=pillar)
    return {row["score_date"]: row["pillar_percentage"] for row in rows}


def days_below_full_marks(scores):
    return sorted(date for date, percentage in scores.items() if percentage < 90)


def span(first, last):
    return [day(days_ago) for days_ago in range(first, last - 1, -1)]


def test_each_write_shows_in_the_very_next_read(patient):
    row = patient.record("LDL Cholesterol", 70, "mg/dL")
    for value, percentage in [(100, 90), (130, 62), (160, 35), (190, 12), (250, 0), (70, 100)]:
        patient.table(READINGS).update({"marker_value": value}).eq("id", row["id"]).execute()
        assert item(patient, "LDL Cholesterol")["score_percentage"] == percentage
    patient.table(READINGS).delete().eq("id", row["id"]).execute()
    assert item(patient, "LDL Cholesterol")["status"] == "missing"


def test_the_newest_by_its_own_date_counts_and_not_the_last_entered(patient):
    patient.record("LDL Cholesterol", 100, "mg/dL", reading_date=ago(2))
    patient.record("LDL Cholesterol", 190, "mg/dL", reading_date=ago(9))
    assert current(patient, "LDL Cholesterol")["marker_value"] == item(patient, "LDL Cholesterol")["value"] == 100
    patient.answer(5.01, 5, effective_date=ago(2))
    patient.answer(5.01, 1, effective_date=ago(9))
    assert patient.rows("patient_behavior_scores_by_pillar", question_number=5.01)[0]["response_text"] == "Excellent"


def test_history_holds_each_day_as_things_stood_on_it(server):
    patient = midday_patient(server)
    answer_everything(patient, days_ago=10)
    assert history(server, patient, "nutrition") == dict.fromkeys(span(10, 0), 90)

    poor = patient.record("LDL Cholesterol", 250, "mg/dL", reading_date=ago(6))
    patient.record("LDL Cholesterol", 70, "mg/dL", reading_date=ago(2))
    assert days_below_full_marks(history(server, patient, "nutrition")) == span(6, 3)

    patient.table(READINGS).update({"reading_date": ago(4)}).eq("id", poor["id"]).execute()
    assert days_below_full_marks(history(server, patient, "nutrition")) == span(4, 3)

    patient.table(READINGS).delete().eq("id", poor["id"]).execute()
    assert history(server, patient, "nutrition") == dict.fromkeys(span(10, 0), 90)


def test_deleting_every_fact_takes_the_history_away(server):
    patient = midday_patient(server)
    answer_everything(patient, days_ago=3)
    assert len(history(server, patient, "sleep")) == 4
    patient.table(ANSWERS).delete().eq("patient_id", patient.id).execute()
    assert history(server, patient, "sleep") == {}


def test_a_reading_counts_through_its_shelf_life_and_is_then_only_shown(server):
    patient = midday_patient(server)
    answer_everything(patient, days_ago=95)
    # Its shelf life is 90 days.
    patient.record("Sleep Duration", 4, "h", reading_date=ago(93))
    assert days_below_full_marks(history(server, patient, "sleep")) == span(93, 3)
    shown = item(patient, "Sleep Duration")
    assert (shown["status"], shown["value"], shown["max_points"]) == ("unusable", 4, 0)
    assert "90 days" in shown["reason"]


def test_a_passing_condition_changes_only_its_own_days(server):
    patient = midday_patient(server)
    answer_everything(patient, days_ago=8)
    patient.answer(4.02, 120, effective_date=ago(7))
    period = {"patient_id": patient.id, "condition": "shift_work", "started_on": day(5), "ended_on": day(3)}
    patient.table("patient_conditions").insert(period).execute()
    assert days_below_full_marks(history(server, patient, "sleep")) == span(7, 6) + span(2, 0)


@pytest.mark.parametrize(
    ("zone", "days"),
    [
        # Clocks went forward on 9 March, a day of 23 hours, and back on 2 November, a day of 25.
        ("America/New_York", {"03-09T04:59": "03-08", "03-09T05:00": "03-09", "03-10T03:59": "03-09"}),
        ("America/New_York", {"03-10T04:00": "03-10", "11-03T04:59": "11-02", "11-03T05:00": "11-03"}),
        ("Asia/Kolkata", {"06-01T18:29": "06-01", "06-01T18:30": "06-02"}),
        ("Asia/Kathmandu", {"06-01T18:14": "06-01", "06-01T18:15": "06-02"}),
        ("America/St_Johns", {"12-02T03:29": "12-01", "12-02T03:30": "12-02"}),
    ],
)
def test_the_day_turns_at_local_midnight(server, zone, days):
    patient = Patient(server, time_zone=zone)
    inserts = [
        f"insert into {READINGS} (patient_id, reading_date, marker_name, marker_value) values (%s, %s, 'Unlisted', 1)",
        f"insert into {ANSWERS} (patient_id, effective_date, question_number, response_value) values (%s, %s, 5.01, 3)",
    ]
    # Rolled back, or catch-up would score every day since 2025.
    with psycopg.connect(server.database_url) as connection, connection.transaction(force_rollback=True):
        for (instant, expected), insert in product(days.items(), inserts):
            saved = connection.execute(f"{insert} returning local_day", [patient.id, f"2025-{instant}Z"])
            assert str(saved.fetchone()[0]) == f"2025-{expected}"


def test_travel_does_not_move_earlier_readings(server):
    patient = Patient(server, time_zone="America/Los_Angeles")
    instant = f"{day(3)}T03:00:00Z"
    at_home = patient.record("Weight", 80, "kg", reading_date=instant)
    patient.update(time_zone="Asia/Tokyo")
    (edited,) = patient.table(READINGS).update({"marker_value": 81}).eq("id", at_home["id"]).execute().data
    assert at_home["local_day"] == edited["local_day"] == day(4)
    assert patient.record("Weight", 80, "kg", reading_date=instant)["local_day"] == day(3)


def test_a_readings_own_zone_beats_the_profiles(patient):
    row = patient.record("Weight", 80, "kg", reading_date=f"{day(3)}T20:00:00Z", time_zone="Australia/Adelaide")
    assert row["local_day"] == day(2)


def test_a_reading_from_tomorrow_still_counts_after_flying_west(server):
    # These zones are 25 hours apart, so their dates always differ.
    patient = Patient(server, time_zone="Pacific/Kiritimati")
    patient.record("LDL Cholesterol", 130, "mg/dL")
    patient.update(time_zone="Pacific/Pago_Pago")
    assert item(patient, "LDL Cholesterol")["score_percentage"] == 62


def test_the_newer_reading_wins_after_flying_west_over_the_date_line(patient):
    patient.record("Weight", 80, "kg", reading_date="2025-06-01T10:30:00Z", time_zone="Pacific/Kiritimati")
    patient.record("Weight", 70, "kg", reading_date="2025-06-01T10:45:00Z", time_zone="Pacific/Pago_Pago")
    assert [row["marker_value"] for row in patient.rows("patient_marker_values_current")] == [70]
    assert patient.table("users").select("weight").single().execute().data == {"weight": 70}


def test_many_readings_with_their_own_zone_are_saved_at_once(patient):
    row = {"patient_id": patient.id, "marker_name": "Weight", "marker_value": 80, "marker_unit": "kg"}
    assert len(patient.table(READINGS).insert([row | {"time_zone": "Europe/London"}] * 500).execute().data) == 500
