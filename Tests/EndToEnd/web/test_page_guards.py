import re

import httpx
import pytest

from clinic import Staff
from harness import PASSWORD, Patient, Server, new_email


def open_client(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=60)


def submit(client, path, **fields):
    token = re.search(r'name="form-token" value="([^"]+)"', client.get(path).text)[1]
    return client.post(path, data={"form-token": token} | fields)


@pytest.fixture
def client(server, patient):
    with open_client(server) as client:
        assert submit(client, "/sign-in", email=patient.email, password=PASSWORD).status_code == 303
        yield client


def test_the_session_cookie_is_closed_to_scripts_and_other_sites(server, patient):
    response = submit(open_client(server), "/sign-in", email=patient.email, password=PASSWORD)
    assert {"HttpOnly", "SameSite=Lax"} <= set(response.headers["set-cookie"].split("; "))


def test_pages_are_never_cached_and_allow_no_inline_or_foreign_content(client):
    headers = client.get("/").headers
    assert headers["cache-control"] == "no-store"
    sources = {source for rule in headers["content-security-policy"].split(";") for source in rule.split()[1:]}
    assert sources == {"'self'", "'none'"}


def test_a_form_is_refused_without_this_sessions_token_or_from_another_site(server, client, patient):
    pattern = r'name="form-token" value="([^"]+)"'
    own = re.search(pattern, client.get("/settings").text)[1]
    foreign = re.search(pattern, open_client(server).get("/sign-in").text)[1]
    fields = {"day": "2025-01-01", "weight": "80", "weight-unit": "kg"}
    for token, site in [("", "same-origin"), (foreign, "same-origin"), (own, "cross-site")]:
        refused = client.post(
            "/add/measurements", data=fields | {"form-token": token}, headers={"sec-fetch-site": site}
        )
        assert refused.status_code == 403
    assert patient.rows("patient_marker_values_history") == []
    assert client.post("/add/measurements", data=fields | {"form-token": own}).status_code == 303


def test_another_persons_reading_is_not_found(server, client):
    theirs = Patient(server).record("Weight", 80, "kg")
    assert client.get(f"/readings/{theirs['id']}").status_code == 404


@pytest.mark.parametrize(("wanted", "given"), [("/results", "/results"), ("//a.invalid", "/"), ("/\\a.invalid", "/")])
def test_signing_in_returns_only_to_this_site(server, patient, wanted, given):
    path = str(httpx.URL("/sign-in", params={"next": wanted}))
    assert submit(open_client(server), path, email=patient.email, password=PASSWORD).headers["location"] == given


def test_a_signed_out_cookie_no_longer_works(server, client):
    cookies = dict(client.cookies)
    token = re.search(r'name="form-token" value="([^"]+)"', client.get("/settings").text)[1]
    client.post("/sign-out", data={"form-token": token})
    with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False) as replay:
        assert replay.get("/").headers["location"] == "/sign-in"


def test_a_local_server_answers_to_no_other_name(server):
    assert open_client(server).get("/sign-in", headers={"host": "rebound.invalid"}).status_code == 421


@pytest.mark.parametrize(
    "path", ["/markers/nothing", "/markers?name=%00", "/answers/1e9", "/pillars/sleep/x", "/readings/1"]
)
def test_a_wrong_address_gets_a_page_that_says_so(client, path):
    response = client.get(path)
    assert response.status_code in (400, 404)
    assert "Go to WellPath" in response.text


def test_every_catalog_page_opens(server, client):
    paths = [f"/markers/{key}" for (key,) in server.sql("select marker_key from markers_base")]
    paths += [f"/answers/{number}" for (number,) in server.sql("select question_number from questions_base")]
    for (pillar,) in server.sql("select pillar_id from pillars_base"):
        paths += [f"/pillars/{pillar}{part}" for part in ("", "/biomarkers", "/behaviors", "/education")]
    assert len(paths) > 200
    assert [path for path in paths for tab in ("", "?tab=about") if client.get(path + tab).status_code != 200] == []


def test_a_chart_does_not_call_its_reader_the_patient(server, patient):
    staff = Staff(server)
    staff.take_on(patient)
    patient.record("LDL Cholesterol", 120, "mg/dL")
    with open_client(server) as client:
        submit(client, "/sign-in", email=staff.email, password=PASSWORD)
        for path in ("", "steps", "change", "indices", "what-if", "results", "pillars/sleep/biomarkers"):
            page = client.get(f"/patients/{patient.id}/{path}").raise_for_status().text
            assert re.findall(r"\b(?:your|my|you have|you are)\b", page.split("<main")[1], re.IGNORECASE) == [], path


def test_a_public_server_has_no_sample_and_takes_only_the_invited(tmp_path):
    with Server(tmp_path, "--public-url", "http://wellpath.invalid") as server:
        client = open_client(server)
        page = client.get("/sign-in").text
        assert "sample" not in page
        token = re.search(r'name="form-token" value="([^"]+)"', page)[1]
        assert client.post("/sample", data={"form-token": token}).headers["location"] == "/sign-in"
        uninvited = client.post("/sign-up", data={"form-token": token, "email": new_email(), "password": PASSWORD})
        assert "by invitation" in uninvited.text
        assert server.sql("select count(*) from auth.users") == [(0,)]

        link = server.command("user", "invite").stdout.strip().removeprefix("http://wellpath.invalid")
        assert submit(client, link, email=new_email(), password="short").status_code == 422
        assert submit(client, link, email=new_email(), password=PASSWORD).status_code == 303
        assert "has been used" in submit(open_client(server), link, email=new_email(), password=PASSWORD).text
