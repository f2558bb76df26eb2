"""Imports, syncs and corrections that release 1.0.0 stored live on after the upgrade. The tests run in order."""

import json
from types import SimpleNamespace

import httpx
import pytest

from api.seeding import READINGS, Pages, run_import, undo_import
from rebuilding import assert_matches_a_rebuild
from records.routes import import_into_chart, undo_in_chart
from releases import frozen
from releases.imported_history import BACKUP, FILES, KNOWN, PRACTICE_FILE, SYNCS, facts, hl7

OLD = json.loads(KNOWN.read_text())


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with frozen.opened("1.0.0", BACKUP, tmp_path_factory.mktemp("imported")) as server:
        server.wait_for_catch_up()
        client, session = frozen.sign_in(server, OLD["email"])
        yield SimpleNamespace(server=server, client=client, email=OLD["email"], id=session.user.id)


def amounts(found):
    """Each row without what may change when another record of it arrives."""
    passing = {"id", "created_at", "strava_id"}
    return {
        relation: sorted(json.dumps({key: row[key] for key in sorted(row.keys() - passing)}) for row in rows)
        for relation, rows in json.loads(json.dumps(found), parse_int=float).items()
    }


def test_every_row_is_as_it_was_and_equals_a_rebuild(old):
    assert facts(old.client) == OLD["facts"]
    assert_matches_a_rebuild(old.server)
    assert facts(old.client) == OLD["facts"]


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Asia/Kolkata"])
def test_the_same_files_and_syncs_again_double_nothing_and_keep_the_corrections(old, zone):
    old.client.table("users").update({"time_zone": zone}).eq("id", old.id).execute()
    repeats = [run_import(old.server, old, content)["id"] for content in FILES.values()]
    for body in SYNCS:
        headers = {"authorization": f"Bearer {OLD['token']['secret']}"}
        httpx.post(f"{old.server.url}/sync/v1", content=body, headers=headers, trust_env=False).raise_for_status()
    pages = Pages(old.server, SimpleNamespace(email=OLD["clinician"]))
    path = import_into_chart(pages, old, PRACTICE_FILE)
    assert amounts(facts(old.client)) == amounts(OLD["facts"])
    assert len(old.client.table("patient_sample_days").select("id").execute().data) == 3
    for id in repeats:
        undo_import(old.server, old, id)
    undo_in_chart(pages, path)
    assert amounts(facts(old.client)) == amounts(OLD["facts"])


def test_a_labs_correction_finds_the_result_that_the_release_stored(old):
    def potassium():
        return sorted(row["marker_value"] for row in facts(old.client)[READINGS] if row["marker_name"] == "Potassium")

    corrected = run_import(old.server, old, hl7(5.2, "C").replace("202603090830", "202603080830"))
    assert potassium() == [4.7, 5.2]
    undo_import(old.server, old, corrected["id"])
    assert potassium() == [4.7, 4.9]


def test_its_imports_can_be_undone(old):
    for id in [*OLD["imports"].values(), OLD["token"]["id"]]:
        undo_import(old.server, old, id)
    assert [row["data_source"] for rows in facts(old.client).values() for row in rows] == ["clinician_web"]
    assert_matches_a_rebuild(old.server)
