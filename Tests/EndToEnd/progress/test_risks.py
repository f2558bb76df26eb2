"""The published risk equations, through the API and against another implementation."""

import random
import uuid

import pyprevent
import pytest

from api.seeding import READINGS, Pages, act, born, day, midday_patient
from daily.medicines import do, prescribe

MARKERS = {
    "sbp": ("Systolic Blood Pressure", "mmHg"),
    "cholesterol": ("Total Cholesterol", "mg/dL"),
    "hdl": ("HDL Cholesterol", "mg/dL"),
    "egfr": ("eGFR", "mL/min/1.73m²"),
    "bmi": ("BMI", "kg/m²"),
}
EXAMPLE = {"sbp": 160, "cholesterol": 200, "hdl": 45, "egfr": 90, "bmi": 35}


def measured(server, values, **profile):
    patient = midday_patient(server, **{"birth_date": born(50)} | profile)
    rows = [
        {
            "patient_id": patient.id,
            "marker_name": MARKERS[key][0],
            "marker_unit": MARKERS[key][1],
            "marker_value": value,
        }
        for key, value in values.items()
    ]
    patient.table(READINGS).insert(rows).execute()
    return patient


def risk(patient, **given):
    return act(patient, "heart_risk", **given).raise_for_status().json()


def test_prevent_matches_pyprevent_on_a_thousand_random_people(server):
    chance, patient = random.Random(22), measured(server, EXAMPLE)
    names = {name: key for key, (name, _) in MARKERS.items()}
    compared = 0
    # Each of 125 sets of results is shared by eight people, who differ in age, sex and all four of the flags.
    for _ in range(125):
        values = {
            "sbp": chance.randint(90, 200),
            "cholesterol": chance.randint(130, 320),
            "hdl": chance.randint(20, 100),
        }
        values |= {"egfr": chance.randint(15, 140), "bmi": chance.randint(185, 399) / 10}
        cases = " ".join(f"when marker_name = '{name}' then {values[key]}" for name, key in names.items())
        server.sql(
            f"""update {READINGS} set marker_value = case {cases} end, is_confirmed = true
            where patient_id = %s and data_source <> 'calculated'""",
            [patient.id],
        )
        for _ in range(8):
            age, sex = chance.randint(30, 79), chance.choice(["female", "male"])
            server.sql("update users set birth_date = %s, gender = %s where id = %s", [born(age), sex, patient.id])
            smokes, diabetes, statin, treated = (chance.random() < 0.4 for _ in range(4))
            found = risk(patient, smokes=smokes, has_diabetes=diabetes, takes_statin=statin, treats_pressure=treated)
            person = (sex, age, values["cholesterol"], values["hdl"], values["sbp"], diabetes, smokes)
            person += (values["bmi"], values["egfr"], treated, statin)
            for outcome in ("cvd", "ascvd", "heart_failure"):
                for years in (10, 30):
                    ours = found["prevent"][f"{outcome}_{years}y"]
                    if years == 30 and age >= 60:
                        assert ours is None
                        continue
                    theirs = getattr(pyprevent, f"calculate_{years}_yr_{outcome}_risk")(*person)
                    assert ours == pytest.approx(theirs, abs=0.001), (person, outcome, years)
            compared += 1
    assert compared == 1000


def test_the_record_gives_the_flags_and_what_is_lacking_is_named(server):
    patient = measured(server, {key: value for key, value in EXAMPLE.items() if key != "hdl"}, gender="female")
    assert risk(patient)["prevent"]["missing"] == ["hdl_c", "8.01"]
    assert "HDL Cholesterol" in Pages(server, patient).http.get("/risk").text
    patient.record("HDL Cholesterol", 1.1637, "mmol/L")
    patient.answer(8.01, 1)
    prescribe(patient, "Amlodipine 5 mg", "08:00")
    patient.table("patient_conditions").insert({"patient_id": patient.id, "condition": "diabetes"}).execute()
    assert risk(patient)["prevent"]["cvd_10y"] == pytest.approx(14.684, abs=0.001)
    assert risk(patient, has_diabetes=False)["prevent"]["cvd_10y"] < 7
    pages = Pages(server, patient)
    assert "PREVENT CVD 10-year 14.7%, 30-year 53.0%" in pages.http.get("/report").text
    assert "<b>about 15</b>" in pages.http.get("/risk").text


def test_score2_asks_for_the_country_and_keeps_it(server):
    patient = measured(server, {"sbp": 140, "cholesterol": 6.3 / 0.02586, "hdl": 1.4 / 0.02586}, region="europe")
    patient.answer(8.01, 0)
    assert risk(patient)["score2"]["missing"] == ["country"]
    pages = Pages(server, patient)
    assert pages.submit("/risk", country="DE", **{"shown:country": ""}).status_code == 303
    assert round(risk(patient)["score2"]["percent"], 1) == 8.1
    assert round(risk(patient, country="BG")["score2"]["percent"], 1) == 15.1
    for details in ({"country": "Germany"}, {"diabetes_age": 51}, {"diabetes_age": 0}):
        assert act(patient, "save_risk_details", **details).status_code == 400
        assert act(patient, "heart_risk", **details).status_code == 400


def test_what_if_moves_a_risk_by_ldl_and_by_smoking(server):
    patient = measured(server, EXAMPLE)
    patient.record("LDL Cholesterol", 130, "mg/dL")
    patient.answer(8.01, 0)

    def supposing(item, value):
        risks = act(patient, "what_if", changes=[{"item_id": item, "value": value}]).json()["risks"]
        return next(entry["to"] for entry in risks if entry["id"] == "prevent_10y")

    assert supposing("8.01", 2) == risk(patient, smokes=False)["prevent"]["cvd_10y"]
    lower = risk(measured(server, EXAMPLE | {"cholesterol": 160}), smokes=True)["prevent"]["cvd_10y"]
    assert supposing("ldl_c", 90) == supposing("non_hdl_c", 115) == lower


def test_a_new_result_says_whether_it_really_differs_and_a_medicine_shows_before_and_after(server):
    patient = midday_patient(server)
    for name, value, days_ago in [
        ("LDL Cholesterol", 160, 100),
        ("LDL Cholesterol", 95, 3),
        ("ALT", 30, 100),
        ("ALT", 33, 3),
    ]:
        patient.record(name, value, "U/L" if name == "ALT" else "mg/dL", reading_date=f"{day(days_ago)}T12:00:00Z")
    medicine = str(uuid.uuid4())
    do(patient, "save_medication", medication={"id": medicine, "name": "Atorvastatin", "started_on": day(90)})
    pages = Pages(server, patient)
    ldl, alt, statin = (
        pages.http.get(path).text for path in ("/markers/ldl_c", "/markers/alt", f"/medications/{medicine}")
    )
    assert "It is 41% lower. That is more than the 23% by which it can fall" in ldl
    assert "Could be chance" in alt and "A real" not in alt
    assert "160 mg/dL → 95 mg/dL" in statin and "Other things may have changed too" in statin
    patient.record("Sodium", 140, "mmol/L")
    assert "Started Atorvastatin" in ldl and "Atorvastatin" not in pages.http.get("/markers/sodium").text
