"""Counts the rows that PostgreSQL reads, which shows a bad plan without timing anything."""

from api.seeding import answer_everything, day
from harness import Patient, Server, new_email, wellpath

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


def test_a_newcomer_is_expected_to_have_as_many_rows_as_others(tmp_path):
    answers = "select * from patient_behavioral_values_history where patient_id = '{}'"
    with Server(tmp_path) as server:
        patients = [Patient(server) for _ in range(4)]
        for patient in patients:
            answer_everything(patient)
        server.sql("analyze")
        usual = len(server.sql(answers.format(patients[0].id)))
        ((plans,),) = server.sql(f"explain (format json) {answers.format(Patient(server).id)}")
    assert usual > 100
    assert plans[0]["Plan"]["Plan Rows"] == usual
