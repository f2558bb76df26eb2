"""What an app needs beyond Supabase's protocol: the anon key by address, writes applied once, and Health sync."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from clinic import Staff
from harness import Patient
from seeding import ENTRIES, READINGS, Pages, act, day, entry


def weigh(patient, key, kilograms=80):
    return act(patient, "record_readings", once=key, readings=[entry("Weight", kilograms, "kg", days_ago=1)])


def sync(patient, source, count=1200, **changed):
    walk = {"type": "StepCount", "start": f"{day(2)}T09:00:00Z", "end": f"{day(2)}T09:20:00Z", "source": "iPhone"}
    batch = {"source_id": source, "source_name": "Phone", "kind": "steps", "first_day": day(3), "last_day": day(1)}
    return act(patient, "sync_health", **batch | {"samples": [walk | {"value": count}]} | changed)


def steps(patient):
    return [row["field_value"] for row in patient.rows(ENTRIES)]


def test_the_address_alone_gives_the_anon_key(server):
    assert httpx.get(f"{server.url}/.well-known/wellpath", trust_env=False).json() == {"anon_key": server.anon_key}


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


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"first_day": day(32)}, "1 to 31 days"),
        ({"first_day": day(0)}, "first_day first"),
        ({"source_name": ""}, "source_name"),
        ({"kind": "moods"}, "kind"),
    ],
)
def test_a_bad_batch_is_refused_and_leaves_the_days_as_they_were(patient, changed, cause):
    source = str(uuid.uuid4())
    sync(patient, source).raise_for_status()
    answer = sync(patient, source, count=5, **changed)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]
    assert steps(patient) == [1200]


def test_a_revoked_phone_is_refused_but_stays_signed_in(server, patient):
    source = str(uuid.uuid4())
    sync(patient, source).raise_for_status()
    Pages(server, patient).submit("/sync", revoke=source)
    answer = sync(patient, source, count=5)
    assert (answer.status_code, answer.json()["code"]) == (403, "sync_revoked")
    assert steps(patient) == [1200]


def test_another_persons_source_id_reaches_nothing_of_theirs(server, patient):
    source, other = str(uuid.uuid4()), Patient(server)
    sync(patient, source).raise_for_status()
    sync(other, source, count=5).raise_for_status()
    assert (steps(patient), steps(other)) == ([1200], [5])
