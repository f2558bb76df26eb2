"""A change that lands while a form is being saved is kept too."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from api.seeding import Pages, act
from clinic import Carer, Staff
from harness import eventually

GOALS = "patient_clinician_goals"


def saved_during(server, patient, change, submit):
    """Lets the page read the record, and commits the change before the page can write."""
    with psycopg.connect(server.database_url) as other, ThreadPoolExecutor(1) as pool:
        other.execute("select from patient_grants where patient_id = %s for no key update", [patient.id])
        other.execute(change + " where patient_id = %s", [patient.id])
        answer = pool.submit(submit)
        blocked = "select count(*) from pg_stat_activity where %s = any(pg_blocking_pids(pid))"
        eventually(lambda: server.sql(blocked, [other.info.backend_pid])[0][0])
        other.commit()
        return answer.result()


def grant(server, patient, columns):
    return tuple(server.sql(f"select {columns} from patient_grants where patient_id = %s", [patient.id])[0])


@pytest.fixture
def doctor(server, patient):
    staff = Staff(server)
    staff.take_on(patient)
    return staff


def test_photos_that_were_just_made_private_stay_private_from_a_practice(server, patient, doctor):
    act(patient, "share_with_practice", practice_id=doctor.practice_id, shares_photos=True, shares_notes=False)
    pages, form = Pages(server, patient), {"practice": doctor.practice_id, "photos": "on", "notes": "on"}
    change = "update patient_grants set shares_photos = false"
    assert saved_during(server, patient, change, lambda: pages.submit("/care", **form)).status_code == 303
    assert grant(server, patient, "shares_photos, shares_notes") == (False, True)


def test_photos_that_were_just_made_private_stay_private_from_a_carer(server, patient):
    carer, pages = Carer(server, patient, shares_photos=True), Pages(server, patient)
    change, page = "update patient_grants set shares_photos = false", f"/carers/{carer.id}"
    assert saved_during(server, patient, change, lambda: pages.submit(page, photos="on", notes="on")).status_code == 303
    assert grant(server, patient, "shares_photos, shares_notes") == (False, True)


def test_a_goal_takes_both_changes_or_says_that_they_conflict(patient, doctor):
    def revise(previous, **changes):
        return doctor.act(patient, "set_goal", **previous | changes, previous=previous)

    none = {"subject_key": "ldl_c"}
    first = none | {"at_most": 100}
    assert [revise(none, at_most=limit).status_code for limit in (100, 90)] == [204, 409]
    assert [revise(first, at_most=70).status_code, revise(first, note="Keep going").status_code] == [204, 204]
    assert revise(first, at_most=80).status_code == 409
    assert [(row["at_most"], row["note"]) for row in patient.rows(GOALS)] == [(70, "Keep going")]
    doctor.act(patient, "set_goal", **none).raise_for_status()
    assert revise(first, note="Too late").status_code == 404
    assert patient.rows(GOALS) == []
