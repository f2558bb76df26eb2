"""An operator's changes to the catalog tables rescore everyone, and survive a restart."""

import json

import pytest
from postgrest import APIError

from api.seeding import Pages, answer_everything
from harness import Patient, Server, eventually

ADDED_MARKER = {
    "key": "balance_time",
    "name": "Balance Time",
    "type": "biometric",
    "aliases": ["One-Leg Stand"],
    "units": [{"symbol": "s", "decimals": 0}],
    "plausible": [0, 600],
    "shelfLifeDays": 365,
    "bands": [{"steps": [{"label": "Short", "tone": "fair", "below": 20}, {"label": "Long", "tone": "good"}]}],
    "curves": [{"points": [[0, 0], [40, 1]]}],
    "curveBasis": "Made up for a test.",
    "weights": {"movement": 2},
    "sources": [{"title": "Made up for a test", "covers": "everything", "check": "secondhand"}],
    "about": {"what": "Standing on one leg.", "why": "Balance.", "range": "Longer is better.", "improve": "Practise."},
}
ADD = "insert into markers_base (marker_key, group_id, definition) values ('balance_time', 'fitness', %s)"


def column(server, query):
    return [value for (value,) in server.sql(query)]


def test_a_pillar_that_is_switched_off_leaves_the_score_until_switched_on(tmp_path):
    pillars = "select pillar_id from patient_wellpath_score_by_pillar order by 1"
    overall = "select patient_score from patient_wellpath_score_overall"
    with Server(tmp_path) as server:
        patient = Patient(server)
        answer_everything(patient)
        # This question feeds Emotional Wellbeing alone.
        patient.answer(9.01, 3)
        with_nine = column(server, overall)
        assert with_nine[0] < 900
        server.sql("update pillars_base set is_active = false where pillar_id in ('emotional', 'environment')")
        eventually(lambda: len(column(server, pillars)) == 7)

    with Server(tmp_path) as server:
        server.wait_for_catch_up()
        seven = ["cognitive", "connection", "core_care", "movement", "nutrition", "sleep", "stress"]
        assert (column(server, pillars), column(server, overall)) == (seven, [900])
        assert column(server, "select subject_id from patient_notices") == ["phq2"]
        assert server.command("recompute", "--check").returncode == 0
        server.sql("update pillars_base set is_active = true")
        eventually(lambda: len(column(server, pillars)) == 9)
        assert column(server, overall) == with_nine


def test_an_added_marker_scores_earlier_readings_and_is_checked_like_any_other(tmp_path):
    score = "select score_percentage from patient_biometric_scores_by_pillar where biometric_name = 'Balance Time'"
    with Server(tmp_path) as server:
        Patient(server).record("Balance Time", 10, "s", marker_type="biometric")
        server.sql(ADD, [json.dumps(ADDED_MARKER)])
        assert eventually(lambda: column(server, score)) == [25]

    with Server(tmp_path) as server:
        patient = Patient(server)
        assert patient.record("one-leg stand", 30, "s")["marker_name"] == "Balance Time"
        assert sorted(column(server, score)) == [25, 75]
        with pytest.raises(APIError, match="outside what is possible"):
            patient.record("Balance Time", 601, "s")
        assert server.command("recompute", "--check").returncode == 0


def test_an_added_marker_takes_in_earlier_readings_under_its_other_names(tmp_path):
    with Server(tmp_path) as server:
        patient = Patient(server)
        patient.record("One-Leg Stand", 10, "s", marker_type="biometric")
        server.sql(ADD, [json.dumps(ADDED_MARKER)])
        (row,) = eventually(lambda: patient.rows("patient_item_scores", item_id="balance_time"))
        check = server.command("recompute", "--check")
        assert (row["score_percentage"], check.returncode) == (25, 0), check.stdout


def test_an_invalid_addition_is_reported_and_can_be_mended_with_the_server_stopped(tmp_path):
    with Server(tmp_path) as server:
        server.sql(ADD, [json.dumps(ADDED_MARKER | {"curves": [{"points": [[40, 1], [0, 0]]}]})])
        eventually(lambda: "curve points must ascend" in server.log)
        patient = Patient(server)
        patient.record("LDL", 130, "mg/dL")
        assert {row["score_percentage"] for row in patient.rows("patient_item_scores", item_id="ldl_c")} == {62}

    refused = server.command("user", "list")
    assert refused.returncode == 1 and "curve points must ascend" in refused.stderr and "wellpath sql" in refused.stderr
    added = "from markers_base where not is_built_in"
    assert server.command("sql", f"select marker_key, null as n {added}").stdout == "marker_key\tn\nbalance_time\t\n"
    assert "syntax error" in server.command("sql", f"delet {added}").stderr
    assert server.command("sql", f"delete {added}").stdout == "Done. Rows changed: 1.\n"
    assert patient.email in server.command("user", "list").stdout


def test_a_running_server_follows_a_renamed_group_and_a_moved_marker(tmp_path):
    with Server(tmp_path) as server:
        patient = Patient(server)
        patient.record("LDL Cholesterol", 100, "mg/dL")
        pages = Pages(server, patient).http
        server.sql("update markers_base set group_id = 'fitness' where marker_name = 'LDL Cholesterol'")
        server.sql("update marker_groups set group_name = 'Our own' where group_id = 'fitness'")
        eventually(lambda: "Our own" in pages.get("/results").text)
