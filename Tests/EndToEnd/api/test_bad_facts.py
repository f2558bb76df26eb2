"""Facts that cannot be right are refused."""

import pytest

from harness import Patient
from seeding import ANSWERS, READINGS, ago


@pytest.fixture(scope="module")
def careless(server):
    return Patient(server)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"marker_value": -5}, "outside what is possible"),
        ({"marker_value": 130, "marker_unit": "mmol/L"}, "outside what is possible"),
        ({"marker_value": "NaN"}, "must be a number"),
        ({"marker_value": "Infinity"}, "must be a number"),
        ({"marker_name": "Unlisted Marker", "marker_value": 1e300}, "must be a number"),
        ({"marker_value": "high"}, "numeric"),
        ({"marker_value": None}, "marker_value"),
        ({"marker_unit": "kg"}, "mg/dL, mmol/L"),
        ({"marker_unit": None}, "mg/dL, mmol/L"),
        ({"marker_name": "  "}, "marker_name"),
        ({"reading_date": ago(-2)}, "future"),
        ({"reading_date": "infinity"}, "future"),
        ({"reading_date": "1850-01-01"}, "1900"),
        ({"reading_date": "2025-02-30"}, "out of range"),
        ({"time_zone": "Mars/Olympus"}, "time zone"),
        ({"lab_range_low": 9, "lab_range_high": 1}, "lab_range_low"),
        ({"comparator": "~"}, "comparator"),
        ({"notes": "x" * 2001}, "notes"),
        ({"notes": "before\0after"}, "\\u0000"),
    ],
    # The ids must not hold the time, since every worker has to collect the same ones.
    ids=lambda value: "-".join(value) if isinstance(value, dict) else value,
)
def test_a_bad_reading_is_named_and_takes_its_batch_with_it(careless, change, cause):
    good = {"patient_id": careless.id, "marker_name": "LDL", "marker_value": 100, "marker_unit": "mg/dL"}
    response = careless.http.post(
        f"/rest/v1/{READINGS}",
        params={"columns": ",".join(good | change)},
        headers={"prefer": "missing=default"},
        json=[good, good | change],
    )
    assert response.status_code == 400
    assert cause in f"{response.json()['message']} {response.json()['details']}"
    assert careless.rows(READINGS) == []


def test_an_edit_is_checked_like_a_new_reading(patient):
    row = patient.record("LDL", 130, "mg/dL")
    edit = patient.http.patch(f"/rest/v1/{READINGS}?id=eq.{row['id']}", json={"marker_unit": "mmol/L"})
    assert edit.status_code == 400
    assert patient.rows(READINGS) == [row]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"question_number": 5.01, "response_value": 9}, "1 (Poor)"),
        ({"question_number": 5.01, "response_text": "Splendid"}, "1 (Poor)"),
        ({"question_number": 77.01, "response_value": 1}, "no question 77.01"),
        ({"question_number": 5.01, "response_value": 1, "effective_date": ago(-2)}, "future"),
    ],
)
def test_an_answer_that_is_not_on_offer_is_refused(careless, answer, cause):
    response = careless.http.post(f"/rest/v1/{ANSWERS}", json=answer | {"patient_id": careless.id})
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_an_answer_can_be_given_by_its_wording(patient):
    assert patient.answer(2.09, None, response_text="yes")["response_value"] == 1
