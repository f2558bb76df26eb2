"""Keeps this version's interface and a small installation in `Tests/Releases`. `make freeze` runs it."""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from api.seeding import BUCKET, act, day, run_import, table
from api.test_sync import Phone
from api.whole_record import full_patient, tables
from clinic import Staff, code
from harness import BINARY, ROOT, Patient, Server
from operations.test_operator_catalog import ADD, ADDED_MARKER
from releases import frozen, interface
from tracking.logbook import at, log, sleep


def write(file, value):
    """An object with a line for each key, so that a change can be read."""
    lines = [f"{json.dumps(key)}: {json.dumps(value[key], sort_keys=True)}" for key in sorted(value)]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def populate(server):
    """Uses every kind of stored thing, and returns the patient and what a test must know to use them again."""
    server.sql(ADD, [json.dumps(ADDED_MARKER)])
    server.sql("update markers_base set is_active = false where marker_key = 'ferritin'")
    server.wait_for_catch_up()
    patient = full_patient(server)
    patient.record("LDL Cholesterol", 3.1, "mmol/L", reading_date=at(400))
    patient.record("Balance Time", 30, "s", reading_date=at(2))
    stages = [("core", "01:00", "03:00"), ("deep", "03:00", "04:00"), ("rem", "04:00", "07:00")]
    stages = [{"stage": stage, "start": at(1, start), "end": at(1, end)} for stage, start, end in stages]
    log(patient, sleep(at(1, "01:00"), at(1, "07:00"), stages=stages))
    # It hides the 9,000 steps that an earlier import gave that hour.
    later_import = run_import(server, patient, table((day(1), "09:00", "Steps", 12000, "steps")))["id"]
    clinician = Staff(server)
    clinician.take_on(patient)
    clinician.enter(patient, "HbA1c", 5.4, "%", days_ago=1)
    for (email,) in server.sql("select email from auth.users where role <> 'patient'"):
        server.command("user", "confirm", email).check_returncode()
    token = Phone(server, patient).token
    guarded = Patient(server)
    factor = guarded.client.auth.mfa.enroll({"factor_type": "totp"})
    guarded.client.auth.mfa.challenge_and_verify({"factor_id": factor.id, "code": code(factor.totp.secret, -1)})
    act(patient, "mark_day", day=day(2), is_complete=True).raise_for_status()
    server.wait_for_catch_up()
    photo = patient.http.get(f"/storage/v1/object/{BUCKET}/{patient.id}/front.jpg").raise_for_status().content
    return patient, {
        "day": day(),
        "patient": patient.email,
        "clinician": clinician.email,
        "two_factor": {"email": guarded.email, "factor_id": factor.id, "secret": factor.totp.secret},
        "anon_key": server.anon_key,
        "sync_token": token,
        "later_import": {"id": later_import, "day": day(1), "steps": 12000},
        "photo_sha256": hashlib.sha256(photo).hexdigest(),
    }


def freeze(server, folder):
    (folder / "interface.txt").write_text("\n".join(sorted(interface.served(server))) + "\n")
    promised = interface.documented(interface.swift_declarations(), (ROOT / "docs/reference/swift.md").read_text())
    (folder / "swift.txt").write_text("\n".join(sorted(promised)) + "\n")
    migrations = sorted(ROOT.glob("Database/migrations/*.sql"))
    write(folder / "migrations.json", {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in migrations})
    patient, installation = populate(server)
    relations = {name.removeprefix("public.") for name in tables(server) if name.startswith("public.")}
    # The first two expire, and the last is derived.
    relations -= {"patient_deleted_entries", "patient_record_edits", "daily_summaries"}
    write(folder / "installation.json", installation)
    write(folder / "facts.json", {relation: frozen.facts(patient.client, relation) for relation in relations})
    write(folder / "scores.json", frozen.scores(patient.client, day()))
    for command in (["export", folder / "export.zip", "--user", patient.email], ["backup", folder / "backup.zip"]):
        done = server.command(*command)
        assert done.returncode == 0, done.stderr


def rescore(release, scratch):
    installation = frozen.read(release, "installation.json")
    with frozen.restored(release, scratch) as server:
        client, _ = frozen.sign_in(server, installation["patient"])
        write(release / "scores.json", frozen.scores(client, installation["day"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rescore", action="store_true", help="only rewrite scores.json, after a change of scoring")
    with tempfile.TemporaryDirectory() as scratch:
        if parser.parse_args().rescore:
            for release in frozen.RELEASES:
                rescore(release, Path(tempfile.mkdtemp(prefix="wellpath-", dir=scratch)))
            return
        release, draft = frozen.FOLDER / interface.run(BINARY, "--version").split()[-1], Path(scratch) / "release"
        if release.exists():
            sys.exit(f"{release.name} is frozen already. Raise Release.version first.")
        draft.mkdir()
        with Server(scratch) as server:
            freeze(server, draft)
        shutil.copytree(draft, release, copy_function=shutil.copyfile)


if __name__ == "__main__":
    main()
