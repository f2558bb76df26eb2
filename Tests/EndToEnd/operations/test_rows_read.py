"""Counts the rows that PostgreSQL reads, which shows a bad plan without timing anything."""

from api.seeding import day
from harness import Server, new_email, wellpath

MARKERS = [
    ("Weight", 80, "kg"),
    ("Resting Heart Rate", 60, "bpm"),
    ("Systolic Blood Pressure", 120, "mmHg"),
    ("Diastolic Blood Pressure", 80, "mmHg"),
]
# With much less, the right index wins even on wrong statistics.
DAYS = 1800
READ = "select seq_tup_read + idx_tup_fetch from pg_stat_user_tables where relname = 'patient_marker_values_history'"


def test_scoring_an_import_does_not_depend_on_statistics_that_know_the_patient(tmp_path):
    file = tmp_path / "readings.csv"
    rows = [f"{day(back)},{name},{value},{unit}" for back in range(1, DAYS) for name, value, unit in MARKERS]
    file.write_text("\n".join(["date,metric,value,unit", *rows]))
    totals = [0]
    for _ in range(2):
        email = new_email()
        for words in (["user", "add", email], ["import", str(file), "--user", email]):
            done = wellpath(tmp_path / "data", *words)
            assert done.returncode == 0, done.stderr
        with Server(tmp_path) as server:
            totals.append(server.sql(READ)[0][0])
            server.sql("vacuum analyze")
    assert len(rows) < totals[2] - totals[1] < 30 * len(rows), totals
