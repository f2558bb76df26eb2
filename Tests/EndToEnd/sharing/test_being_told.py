"""Mail to staff about a danger, to those who are invited, and to a carer about a dose."""

import re
import uuid
from datetime import timedelta

import httpx
import pytest

from api.seeding import Pages, act, midday_patient
from clinic import Carer, Grantee, Staff
from harness import PASSWORD, Patient, Server, eventually, new_email


@pytest.fixture(scope="module")
def server(tmp_path_factory, inbox):
    with Server(tmp_path_factory.mktemp("told"), *inbox.options) as running:
        yield running


def settle(server):
    server.wait_for_catch_up()
    for kind in ("urgent alerts", "reminders", "mail"):
        server.wait_for_jobs(kind)


def counts(server, inbox, *people):
    settle(server)
    return [len(inbox.mail.get(person.email, [])) for person in people]


@pytest.fixture
def team(server):
    doctor = Staff(server)
    return doctor, Staff(server, practice=doctor.practice), Staff(server, "assistant", doctor.practice)


def test_the_responsible_clinician_is_told_and_then_everyone_else_once(server, inbox, team):
    patient = team[0].take_on(midday_patient(server), "Ada Lovelace")
    patient.record("Sodium", 140, "mmol/L")
    assert counts(server, inbox, *team) == [0, 0, 0]
    patient.record("Potassium", 6.9, "mmol/L")
    assert counts(server, inbox, *team) == [1, 0, 0]
    patient.record("Weight", 70, "kg")
    server.move_clock(minutes=28)
    assert counts(server, inbox, *team) == [1, 0, 0]
    server.move_clock(minutes=3)
    assert counts(server, inbox, *team) == [1, 1, 1]
    for person in team:
        (mail,) = inbox.mail[person.email]
        text = mail["subject"] + mail.get_payload(decode=True).decode()
        assert f"{server.url}/inbox" in text and not re.search(
            f"Ada|Lovelace|otassium|6\\.9|{patient.id}", text.replace(server.url, "")
        )
    server.stop()
    server.start()
    server.set_clock(None)
    assert counts(server, inbox, *team) == [1, 1, 1]


def test_an_acknowledgement_stops_it_and_a_positive_screen_starts_it_again(server, inbox, team):
    patient = team[0].take_on(midday_patient(server))
    assert Pages(server, team[1]).http.post("/practice", data={"minutes": "5"}).status_code == 403
    assert Pages(server, team[0]).submit("/practice", minutes="5").status_code == 303
    patient.record("Potassium", 6.9, "mmol/L")
    assert counts(server, inbox, *team) == [1, 0, 0]
    team[1].act(patient, "review_results", id=str(uuid.uuid4())).raise_for_status()
    server.move_clock(minutes=6)
    assert counts(server, inbox, *team) == [1, 0, 0]
    act(patient, "save_answers", answers=[{"question_number": number, "response_value": 3} for number in (9.01, 9.02)])
    assert counts(server, inbox, *team) == [2, 0, 0]
    server.move_clock(minutes=6)
    assert counts(server, inbox, *team) == [2, 1, 1]
    server.set_clock(None)


def test_with_nobody_responsible_every_clinician_is_told_and_nobody_who_has_left(server, inbox, team):
    leaver = Staff(server, practice=team[0].practice)
    patient = leaver.take_on(midday_patient(server))
    assert Pages(server, team[0]).submit(f"/practice/{leaver.id}", intent="delete").status_code == 303
    assert leaver.chart(patient).get("/rest/v1/users").status_code == 403
    patient.record("Potassium", 6.9, "mmol/L")
    assert counts(server, inbox, *team, leaver) == [1, 1, 0, 0]


def test_an_administrator_invites_a_colleague_by_mail_and_only_that_address_can_join(server, inbox, team):
    email, pages = new_email(), Pages(server, team[0])
    assert Pages(server, team[1]).http.get("/practice/invite").status_code == 403
    pages.submit("/practice/invite", name="Dr New", email=email.upper(), role="clinician").raise_for_status()
    token = re.search(r"/join/(\S+)", inbox.read(email))[1]
    assert act(Grantee(server), "accept_invitation", token=token).status_code == 400

    def sign_up(address):
        body = {"email": address, "password": PASSWORD, "data": {"practice_invitation": token}}
        return server.http().post("/auth/v1/signup", json=body)

    assert sign_up(new_email()).status_code == 422
    newcomer = server.http(sign_up(email).raise_for_status().json()["access_token"])
    assert (
        newcomer.post("/rest/v1/rpc/list_inbox", json={}).status_code == 200
        and "Dr New" in pages.http.get("/practice").text
    )


def test_a_practice_keeps_an_administrator_and_their_links_end_with_their_right(server, team):
    pages = Pages(server, team[0])
    assert pages.submit(f"/practice/{team[0].id}", intent="delete").status_code == 409
    assert pages.http.get(f"/practice/{Staff(server).id}").status_code == 404
    link = re.search(
        r"http://\S+/join/[\w-]+", pages.submit("/practice/invite", name="A", email=new_email(), role="assistant").text
    )[0]
    pages.submit(f"/practice/{team[2].id}", intent="administrator", **{"is": "on"})
    assert httpx.get(link, trust_env=False).status_code == 200
    assert Pages(server, team[2]).submit(f"/practice/{team[0].id}", intent="delete").status_code == 303
    assert httpx.get(link, trust_env=False).status_code == 404


def test_a_patients_invitation_is_mailed_without_their_name(server, inbox, team):
    email = new_email()
    assert (
        team[2].act(None, "invite_patient", known_as="Ada", email="a@example.com\nBcc: b@example.com").status_code
        == 400
    )
    url = team[2].act(None, "invite_patient", known_as="Ada Lovelace", email=email).json()["url"]
    text = inbox.read(email)
    assert url in text and team[0].practice in text and "Lovelace" not in text


def test_a_carer_is_reminded_of_a_dose_until_they_are_revoked(server, inbox):
    noon = server.now().replace(minute=0, second=0)
    patient = Patient(server, time_zone=f"Etc/GMT{noon.hour - 12:+d}", display_name="Ada")
    carer = Carer(server, patient)
    server.sql("update auth.users set email_confirmed_at = now() where id = %s", [carer.id])
    settings = {
        "by_mail": True,
        "muted_kinds": ["check_in", "test"],
        "quiet_from": "00:00",
        "quiet_until": "00:00",
        "shows_details": False,
    }
    act(carer, "save_reminder_settings", settings=settings).raise_for_status()
    medicine = {"id": str(uuid.uuid4()), "name": "Warfarin", "started_on": str(noon.date())}
    medicine["dose_times"] = ["13:30", "14:30"]
    act(patient, "save_medication", medication=medicine).raise_for_status()
    patient.answer(9.19, 2)
    Pages(server, carer).submit(f"/family/{patient.id}/options", intent="remind")
    assert counts(server, inbox, carer) == [0]

    server.set_clock(noon + timedelta(minutes=91))
    (mail,) = eventually(lambda: inbox.mail.get(carer.email))
    text = mail.get_payload(decode=True).decode()
    assert (
        mail["subject"] == "For Ada: time for a medicine"
        and f"/family/{patient.id}/today" in text
        and "Warfarin" not in text
    )
    assert server.sql(
        "select count(*) from patient_access_log where staff_id = %s and subject = 'Reminders'", [carer.id]
    ) == [(1,)]

    server.sql("update patient_grants set revoked_at = now() where carer_id = %s", [carer.id])
    server.move_clock(hours=1)
    assert counts(server, inbox, carer) == [1]
    server.set_clock(None)
