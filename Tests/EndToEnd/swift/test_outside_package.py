"""Builds the manual's example in a package outside the checkout, which depends on this one by a git URL."""

import re
import shutil
import subprocess

import pytest
from PIL import Image

from clinic import code
from harness import PASSWORD, ROOT, environment, new_email
from seeding import ENTRIES, act, ago, answer_everything
from whole_record import full_patient


@pytest.fixture(scope="module")
def run(server, tmp_path_factory):
    """Runs one of the package's programs, and gives what it prints."""
    library, app = tmp_path_factory.mktemp("library") / "wellpath", tmp_path_factory.mktemp("app")
    for folder in ("Sources", "Plugins", "Assets", "Catalog", "Database", "Tests/UnitTests"):
        shutil.copytree(ROOT / folder, library / folder)
    shutil.copy(ROOT / "Package.swift", library)
    for words in ("init -q -b main", "add .", "-c user.name=Test -c user.email=test@example.com commit -q -m Copy"):
        subprocess.run(["git", *words.split()], cwd=library, check=True)

    manifest, example = re.findall(r"```swift\n(.*?)```", (ROOT / "docs/swift.md").read_text(), re.DOTALL)
    probe = 'package.targets.append(.executableTarget(name: "Probe", dependencies: package.targets[0].dependencies))\n'
    (app / "Package.swift").write_text(manifest.replace("file:///path/to/wellpath", library.as_uri()) + probe)
    for name, source in [("LogProtein", example), ("Probe", (ROOT / "Tests/EndToEnd/swift/Probe.swift").read_text())]:
        (app / "Sources" / name).mkdir(parents=True)
        (app / "Sources" / name / "main.swift").write_text(source)
    built = subprocess.run(
        ["swift", "build", "--manifest-cache", "local", "--cache-path", ".cache"],
        cwd=app,
        capture_output=True,
        text=True,
    )
    assert built.returncode == 0, built.stdout + built.stderr
    assert not re.search("libpq|microhttpd|sodium", subprocess.getoutput(f"ldd {app}/.build/debug/LogProtein"))

    def run(program, *words, **settings):
        settings |= {"URL": server.url, "KEY": server.anon_key, "PASSWORD": PASSWORD, "no_proxy": "127.0.0.1"}
        done = subprocess.run(
            [app / ".build/debug" / program, *words],
            env=environment(**settings),
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def findings(text):
    return dict(line.split("=", 1) for line in text.splitlines())


def test_the_example_signs_in_logs_protein_and_prints_the_score(run, patient):
    answer_everything(patient)
    printed = run("LogProtein", EMAIL=patient.email)
    assert [row["field_value"] for row in patient.rows(ENTRIES)] == [30]
    assert printed == f"Your score is {round(patient.rows('patient_scores', scope='overall')[0]['points'] / 10)}.\n"


def test_real_rows_decode_and_page_past_the_limit(run, server):
    patient = full_patient(server)
    steps = [{"patient_id": patient.id, "field_id": "FIELD_STEPS", "field_value": 1, "recorded_at": ago(2)}] * 1100
    patient.table(ENTRIES).insert(steps).execute()
    server.wait_for_catch_up()
    found = findings(run("Probe", "rows", EMAIL=patient.email))
    (odd,) = patient.rows("patient_marker_values_history", marker_name="+Odd test")
    total = server.sql(f"select count(*) from {ENTRIES} where patient_id = %s", [patient.id])[0][0]
    assert [found.pop(key) for key in ("odd", "all", "devices")] == [
        f'["{odd["local_day"]} 0.5"]',
        str(total),
        "The WellPath app",
    ]
    assert found == {relation: str(len(patient.http.get(f"/rest/v1/{relation}").json())) for relation in found}
    assert len(found) == 24 and "0" not in found.values()


def test_a_session_refreshes_once_outlasts_an_outage_and_ends_when_the_server_says(run, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.jpg")
    found = findings(run("Probe", "session", EMAIL=new_email(), PHOTO=str(tmp_path / "photo.jpg")))
    assert found.pop("refused").startswith("400 Steps must be")
    assert found == {
        "expiresAt": "1",
        "accessToken": "1",
        "outage": "502 The server answered with status 502. true",
        "text": "415 That is not a JPEG, PNG or HEIC image.",
        "photo": "1 [255, 216]",
        "ended": "401 Sign in first. true",
    }


def test_signing_in_takes_a_second_factor(run, patient):
    factor = patient.client.auth.mfa.enroll({"factor_type": "totp"})
    patient.client.auth.mfa.challenge_and_verify({"factor_id": factor.id, "code": code(factor.totp.secret)})
    found = findings(run("Probe", "code", EMAIL=patient.email, CODE=code(factor.totp.secret, 1)))
    assert [found[key][:3] for key in ("early", "wrong")] == ["403", "422"]
    assert [found[key] for key in ("needs", "after", "out")] == ["true", "1 true", "true"]
    assert len(act(patient, "list_devices").json()) == 1
