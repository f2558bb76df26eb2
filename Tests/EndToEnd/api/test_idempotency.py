"""An action with an `Idempotency-Key` is applied once."""

import uuid
from concurrent.futures import ThreadPoolExecutor

from clinic import Staff
from harness import Patient
from seeding import READINGS, act, entry


def weigh(patient, key, kilograms=80):
    return act(patient, "record_readings", once=key, readings=[entry("Weight", kilograms, "kg", days_ago=1)])


def test_one_key_sent_many_times_at_once_records_once(patient):
    key = uuid.uuid4()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: weigh(patient, key).status_code, range(8))) == {204}
    assert len(patient.rows(READINGS)) == 1


def test_a_late_repeat_does_not_bring_back_what_was_deleted(patient):
    key = uuid.uuid4()
    weigh(patient, key).raise_for_status()
    act(patient, "delete_reading", id=patient.rows(READINGS)[0]["id"]).raise_for_status()
    assert weigh(patient, key).status_code == 204
    assert patient.rows(READINGS) == []


def test_a_refusal_does_not_use_up_its_key(patient):
    key = uuid.uuid4()
    assert weigh(patient, key, kilograms=9000).status_code == 400
    weigh(patient, key).raise_for_status()
    assert [row["marker_value"] for row in patient.rows(READINGS)] == [80]


def test_keys_are_each_persons_own(server, patient):
    key, other = uuid.uuid4(), Patient(server)
    for person in (patient, other):
        weigh(person, key).raise_for_status()
        assert len(person.rows(READINGS)) == 1


def test_a_key_is_refused_if_it_is_no_uuid_or_is_sent_in_a_chart(server, patient):
    assert "must be a UUID" in weigh(patient, "first").json()["message"]
    staff = Staff(server)
    answer = staff.chart(staff.take_on(patient)).post(
        "/rest/v1/rpc/record_readings",
        json={"readings": [entry("Weight", 80, "kg")]},
        headers={"idempotency-key": str(uuid.uuid4())},
    )
    assert "own record" in answer.json()["message"]
    assert patient.rows(READINGS) == []
