"""The `users` row: body size follows the readings, and energy follows from it."""

import pytest
from postgrest import APIError

from harness import Patient
from seeding import READINGS, ago, born, day


def row_of(patient):
    return patient.table("users").select("*").eq("id", patient.id).single().execute().data


def test_a_new_account_has_a_row_with_every_column_of_the_app_model(patient):
    row = row_of(patient)
    assert [row[column] for column in ("weight", "height", "activity_level", "bmr", "tdee")] == [None] * 5
    assert (row["id"], row["gender"]) == (patient.id, "male")
    assert row["created_at"] and row["updated_at"] and row["age"]


@pytest.mark.parametrize(
    ("gender", "age", "weight", "height", "activity", "bmr", "tdee"),
    [
        ("male", 40, 80, 180, "moderately_active", 1730, 2681.5),
        ("female", 30, 60, 165, "sedentary", 1320.25, 1584.3),
    ],
)
def test_energy_follows_mifflin_st_jeor(server, gender, age, weight, height, activity, bmr, tdee):
    row = row_of(
        Patient(server, gender=gender, birth_date=born(age), weight=weight, height=height, activity_level=activity)
    )
    assert (row["age"], row["bmr"], row["tdee"]) == (age, bmr, tdee)


def test_an_app_that_knows_only_an_age_reads_it_back(patient):
    patient.update(age=33)
    assert row_of(patient)["age"] == 33


def test_writing_weight_and_height_records_readings_once(patient):
    patient.update(weight=81.5, height=179)
    patient.update(weight=81.5, height=179, region="uk")
    rows = patient.rows(READINGS, data_source="wellpath_app")
    assert sorted((row["marker_name"], row["marker_value"], row["marker_unit"]) for row in rows) == [
        ("Height", 179, "cm"),
        ("Weight", 81.5, "kg"),
    ]


def test_weight_and_height_follow_the_newest_readings_in_metric_units(patient):
    newest = patient.record("Weight", 185.5, "lbs", marker_type="biometric", data_source="wellpath_app")
    patient.record("Weight", 90, "kg", reading_date=ago(3))
    patient.record("Height", 70, "in")
    assert (row_of(patient)["weight"], row_of(patient)["height"]) == (84.14, 177.8)

    patient.table(READINGS).delete().eq("id", newest["id"]).execute()
    assert row_of(patient)["weight"] == 90
    patient.table(READINGS).delete().eq("marker_name", "Weight").execute()
    assert (row_of(patient)["weight"], row_of(patient)["bmr"]) == (None, None)


def test_an_upsert_reaches_the_existing_row(patient):
    patient.table("users").upsert({"id": patient.id, "weight": 72}).execute()
    assert row_of(patient)["weight"] == 72


def test_energy_that_an_app_writes_is_replaced_by_the_formula(server):
    patient = Patient(server, birth_date=born(40), weight=80, height=180, activity_level="moderately_active")
    patient.update(bmr=9000, tdee=9999)
    assert (row_of(patient)["bmr"], row_of(patient)["tdee"]) == (1730, 2681.5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"weight": 5}, "Weight"),
        ({"height": 900}, "Height"),
        ({"age": 200}, "age"),
        ({"gender": "robot"}, "gender"),
        ({"birth_date": day(-5)}, "birth_date"),
        ({"time_zone": "UTC+3"}, "time zone"),
        ({"preferred_units": {"weight": 1}}, "preferred_units"),
    ],
)
def test_an_impossible_profile_is_refused_whole(patient, change, cause):
    with pytest.raises(APIError, match=cause):
        patient.update(display_name="Changed", **change)
    assert row_of(patient)["display_name"] is None


def test_a_write_returns_the_energy_that_follows_from_it(patient):
    patient.update(birth_date=born(40), height=180, weight=90)
    written = patient.table("users").update({"weight": 80}).eq("weight", 90).execute().data
    assert written == [row_of(patient)] and written[0]["bmr"] == 1730


@pytest.mark.parametrize("zone", ["CET", "localtime", "posix/Europe/Paris"])
def test_a_zone_must_be_a_place(patient, zone):
    with pytest.raises(APIError, match="is not a time zone"):
        patient.update(time_zone=zone)
