"""A patient with rows in every table that the system catalogs list, and ways to compare two such records."""

import json
import uuid

import connections
from api import seeding as seed
from api.seeding import ENTRIES, day, midday_patient, run_import, table
from clinic import PRACTICE_TABLES, Staff

AWKWARD = "=cmd|x \"quoted\", 'single'\nsecond line; µ \\N"
DERIVED = ("calculated", "tracked_data_auto_update")
NOT_IN_ZIP = {
    "auth.users": "a password's hash; the email is in the manifest",
    "storage.objects": "they are the files under pictures/",
    "storage.documents": "they are the files under documents/",
    "private.import_pages": "work in hand",
    "derived.advice": "it follows from the facts, and changes from day to day",
    "private.imports": "their records are among the facts",
    "private.import_parts": "their records are among the facts",
    "private.source_batches": "their records are among the facts",
    "private.deleted_pictures": "kept only for undoing a deletion",
    **dict.fromkeys(["private.strava_queue", "requests.receipts"], "work in hand"),
    **dict.fromkeys(["auth.sessions", "auth.recoveries", "private.connections"], "secrets"),
    **dict.fromkeys(["derived.marks", "derived.changes", "derived.progress"], "work in hand"),
    "private.found_foods": "a cache of outside services' answers",
    "auth.reminder_settings": "an agreement with this server",
    "auth.push_subscriptions": "secrets",
    "private.sent_reminders": "work in hand",
    "derived.rollups": "sums of the entries",
    **dict.fromkeys(["derived.panel", "derived.cohort_facts"], "a practice's view of the facts"),
    **dict.fromkeys(["private.inbox_items", "private.urgent_alerts"], "a practice's work in hand"),
    "auth.family_invitations": "secrets",
    **dict.fromkeys(["auth.passkeys", "auth.identities"], "ways of signing in to this server"),
}
# A practice's rows that come back marked as imported.
ATTRIBUTED = {
    f"public.patient_{name}"
    for name in ("clinician_notes", "clinician_goals", "reading_corrections", "handover_notes", "replies")
}
NOT_RESTORED = {
    "public.strava_connections": "one connects again",
    "public.patient_deleted_entries": "kept only for undoing a deletion",
    **dict.fromkeys(set(PRACTICE_TABLES) - ATTRIBUTED, "they would give a practice rights"),
}
# They are empty once catch-up is done, and unless a password is being reset or a report waits.
FLEETING = {"private.import_pages", "derived.marks", "derived.changes", "auth.recoveries"}


def tables(server):
    """Each table's column that names a patient."""
    return dict(
        server.sql("""
        select relnamespace::regnamespace || '.' || relname, attname from pg_class as class
        join pg_attribute on attrelid = class.oid and not attisdropped
        where relkind in ('r', 'p')
            and (attname in ('patient_id', 'user_id') or (relname, attname) = ('users', 'id'))""")
    )


def stored(server, patient):
    server.wait_for_catch_up()
    with connections.borrowed(server.database_url) as connection:
        query = "select to_jsonb(r) from {} as r where {} = %s"
        return {
            name: [row for (row,) in connection.execute(query.format(name, owner), [patient.id])]
            for name, owner in tables(server).items()
        }


def edit_keys(server, patient):
    return {
        (edit["id"], key) for edit in stored(server, patient)["public.patient_record_edits"] for key in edit["keys"]
    }


def record(server, patient):
    """Facts and scores, without whose they are and without the stamps of what is worked out again."""

    def plain(name, row):
        is_derived = row.get("origin") or row.get("data_source") in DERIVED
        stamps = {"id", "created_at"} if is_derived or name in ("public.users", "public.daily_summaries") else set()
        if name in ATTRIBUTED:
            stamps = {"practice_id", "author_id", "is_imported"}
        if name == "public.patient_record_edits":
            # A restored correction gains the keys of the corrected row. `edit_keys` compares them.
            stamps = {"keys"} if row["state"] == "kept" else {"state", "kind", "day"}
        kept = {column: value for column, value in row.items() if column not in stamps | {"updated_at"}}
        text = json.dumps(json.loads(json.dumps(kept), parse_int=float), sort_keys=True)
        return text.replace(patient.id, "OWNER").replace(" (imported)", "")

    skipped = (NOT_IN_ZIP | NOT_RESTORED).keys() - {"derived.rollups", "storage.documents"}
    return {
        name: sorted(plain(name, row) for row in rows)
        for name, rows in stored(server, patient).items()
        if name not in skipped
    }


def assert_same(found, expected):
    differences = {
        name: sorted(set(rows) ^ set(expected[name]))[:4] for name, rows in found.items() if rows != expected[name]
    }
    assert not differences, differences


def full_patient(server):
    patient = midday_patient(server, display_name="@Sam", region="uk", country="IE", diabetes_age=30)
    seed.answer_everything(patient, days_ago=6)
    seed.measure_everything(patient, days_ago=4)
    seed.track_everything(patient)
    seed.keep_a_diary(server, patient)
    patient.record(
        "Systolic Blood Pressure", 190, "mmHg", notes=AWKWARD, time_zone="Asia/Tokyo", reading_date=seed.ago(3)
    )
    patient.record(
        "+Odd test",
        0.5,
        "U/L",
        comparator="<",
        lab_range_low=0.1,
        lab_range_high=2.5,
        marker_type="biomarker",
        notes=AWKWARD,
    )
    abroad = {
        "field_id": "FIELD_STEPS",
        "field_value": 4000,
        "recorded_at": seed.ago(5),
        "time_zone": "Pacific/Auckland",
    }
    patient.table(ENTRIES).insert(abroad | {"patient_id": patient.id, "notes": "-2+3"}).execute()
    patient.table("patient_conditions").insert({"patient_id": patient.id, "condition": "shift_work"}).execute()
    recipe = seed.own_food(str(uuid.uuid4()), name='=1+1 "stew"', makes=4, ingredients=[seed.helping(servings=2)])
    seed.act(patient, "save_own_food", food=recipe).raise_for_status()
    run_import(server, patient, table(*[(day(ago), "09:00", "Steps", 9000, "steps") for ago in range(1, 9)]))
    seed.bring_in_everything(server, patient)
    (imported, *_) = patient.rows(ENTRIES, field_value=9000)
    patient.table(ENTRIES).update({"field_value": 8500, "notes": "Corrected"}).eq("id", imported["id"]).execute()
    Staff(server).leave_a_trace(patient)
    patient.record("Diastolic Blood Pressure", 130, "mmHg", reading_date=seed.ago(3))
    server.wait_for_jobs("urgent alerts")
    assert {name for name, rows in stored(server, patient).items() if not rows} == FLEETING
    return patient
