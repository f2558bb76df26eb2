"""Logs entries and reads their charts. Days count back from a zone where it is noon."""

from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from api.seeding import ENTRIES, MIDDAY_ZONE, day
from databases import Role

PROTEIN, STEPS, SLEEP = "FIELD_PROTEIN_GRAMS", "FIELD_STEPS", "FIELD_SLEEP_DURATION"


def at(days_ago, clock="09:00"):
    return datetime.fromisoformat(f"{day(days_ago)}T{clock}").replace(tzinfo=ZoneInfo(MIDDAY_ZONE)).isoformat()


def amount(field, value, when, **more):
    return {"field_id": field, "field_value": value, "recorded_at": when} | more


def sleep(start, end, **more):
    return {"field_id": SLEEP, "recorded_at": start, "ended_at": end} | more


def synced(provider):
    return {"data_source": "healthkit", "provider": provider}


def log(patient, *entries):
    rows = [{"patient_id": patient.id} | entry for entry in entries]
    return patient.table(ENTRIES).insert(rows, default_to_null=False).execute().data


def remove(patient, *rows):
    patient.table(ENTRIES).delete().in_("id", [row["id"] for row in rows]).execute()


def bars(patient, metric, period="daily", calculation="SUM"):
    """A metric's values by the day on which each bar starts."""
    rows = patient.rows(
        "aggregation_results_cache", agg_metric_id=f"AGG_{metric}", period_type=period, calculation_type_id=calculation
    )
    values = {row["period_start"][: 13 if period == "hourly" else 10]: row["value"] for row in rows}
    assert len(values) == len(rows), "a bar is doubled"
    return values


@contextmanager
def signed_in(server, patient):
    """A function that runs SQL with the patient's rights."""
    with Role(server, "authenticated", patient.id) as connection:
        yield lambda statement, *parameters: connection.execute(statement, parameters or None).fetchall()
