"""Text that looks like syntax is kept, found and given back exactly."""

import csv
import io

import pytest

from harness import Patient
from seeding import READINGS, act, entry

AWKWARD = [
    'O\'Clock "quoted" \\ back',
    "'); drop table users; --",
    "a,b.c:(d)&e=f+g%20{h}",
    "🩺 👩‍👩‍👧",
    "e\u0301 and \u00e9",
    '\u0301"\u0301,\u0301\\\u0301',
    "שלום\u202e",
    "two\r\nlines\t",
    "NULL",
]


@pytest.fixture(scope="module")
def wordy(server):
    patient = Patient(server)
    for text in AWKWARD:
        patient.record("Weight", 80, "kg", notes=text)
    assert act(patient, "record_readings", readings=[entry("LDL", 90, "mg/dL", 2, notes=t) for t in AWKWARD]).is_success
    return patient


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_text_is_kept_and_found_exactly(wordy, text):
    quoted = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    for query in ({"notes": f"eq.{text}"}, {"notes": f"in.({quoted},other)"}, {"or": f"(notes.eq.{quoted})"}):
        response = wordy.http.get(f"/rest/v1/{READINGS}", params=query | {"select": "notes"})
        assert response.json() == [{"notes": text}] * 2, query


def test_awkward_text_survives_csv(wordy):
    response = wordy.http.get(f"/rest/v1/{READINGS}?select=notes&marker_name=eq.Weight", headers={"accept": "text/csv"})
    header, *rows = csv.reader(io.StringIO(response.text, newline=""))
    assert (header, sorted(rows)) == (["notes"], sorted([text] for text in AWKWARD))


@pytest.mark.parametrize("query", ["notes=eq.NULL%00tail", "notes=in.(NULL%00tail)", "select=%22a%00b%22:notes"])
def test_a_nul_in_a_query_is_refused_and_never_cuts_it_short(wordy, query):
    assert wordy.http.get(f"/rest/v1/{READINGS}?{query}").status_code == 400
