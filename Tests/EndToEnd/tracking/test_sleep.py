"""How sessions of sleep become nights."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from postgrest import APIError

from api.seeding import ENTRIES, current, day
from harness import Patient
from logbook import at, bars, log, remove, sleep, synced


def night(days_ago, bedtime="23:00", waking="07:00", **more):
    return sleep(at(days_ago + (bedtime > waking), bedtime), at(days_ago, waking), **more)


def stages(*timeline):
    """From clock times with the name of a stage between each two, all on yesterday."""
    times, names = timeline[::2], timeline[1::2]
    return [{"stage": name, "start": at(1, times[n]), "end": at(1, times[n + 1])} for n, name in enumerate(names)]


def assert_yesterday(patient, **expected):
    found = {name: bars(patient, f"SLEEP_{name.upper()}", calculation="AVG").get(day(1), 0) for name in expected}
    assert found == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("start", "end", "days_ago"), [("23:00", "07:00", 2), ("15:59", "17:59", 2), ("16:00", "18:00", 1)]
)
def test_a_sleep_belongs_to_the_day_of_waking_which_turns_at_six_in_the_evening(patient, start, end, days_ago):
    log(patient, night(2, start, end))
    assert list(bars(patient, "SLEEP_DURATION")) == [day(days_ago)]


def test_a_nap_adds_to_the_day_and_stays_out_of_bedtime(patient):
    log(patient, night(1), night(1, "14:00", "14:40"))
    assert_yesterday(patient, duration=520, hours=520 / 60, naps=40, sessions=2, bedtime=1380, wake_time=420)


def test_the_longest_sleep_is_the_main_one_at_any_hour(patient):
    log(patient, night(1, "02:00", "02:30"), night(1, "09:00", "16:00"))
    assert_yesterday(patient, naps=30, bedtime=540, wake_time=960)


def test_a_staged_night_gives_every_child(patient):
    timeline = stages(
        "00:00", "awake", "00:20", "core", "02:20", "deep", "03:50", "awake", "04:00", "rem", "05:30", "core", "08:00"
    )
    log(patient, night(1, "00:00", "08:00", stages=timeline, **synced("watch")))
    assert_yesterday(patient, duration=450, time_in_bed=8, deep=1.5, rem=1.5, core=4.5, stages_unassigned=0)
    assert_yesterday(patient, deep_percentage=20, rem_percentage=20, core_percentage=60, awake_percentage=1000 / 480)
    assert_yesterday(patient, latency=20, awake=10, awakenings=1, efficiency=93.75)


def test_a_night_entered_by_hand_takes_its_stages_as_totals(patient):
    log(patient, night(1, details={"latency": 15, "awake": 45, "deep": 60, "rem": 90, "awakenings": 2}))
    assert_yesterday(patient, duration=420, deep=1, rem=1.5, core=4.5, efficiency=87.5, latency=15, awakenings=2)


def test_overlapping_sessions_count_each_minute_once(patient):
    log(patient, night(1, "23:00", "05:00", **synced("phone")), night(1, "01:00", "07:00", **synced("phone")))
    assert_yesterday(patient, duration=480)
    log(patient, night(1, "06:00", "08:00"))
    assert_yesterday(patient, duration=540, time_in_bed=9)


def test_overlapping_sessions_of_one_provider_merge_into_one_night(patient):
    log(patient, night(1, "23:00", "05:00", **synced("phone")), night(1, "01:00", "07:00", **synced("phone")))
    assert_yesterday(patient, bedtime=1380, wake_time=420, naps=0)


def test_sessions_that_overlap_across_the_turn_of_the_day_count_each_minute_once(patient):
    log(patient, night(2, "15:00", "17:30", **synced("phone")), night(2, "15:00", "18:30", **synced("phone")))
    assert sum(bars(patient, "SLEEP_DURATION").values()) == 210


def test_overlapping_stages_count_each_minute_once(patient):
    timeline = stages("00:00", "core", "05:00") + stages("04:00", "deep", "06:00")
    log(patient, night(1, "00:00", "06:00", stages=timeline, **synced("watch")))
    assert_yesterday(patient, duration=360)


def test_one_provider_counts_each_day(patient):
    ring = log(patient, night(1, "23:00", "07:00", **synced("ring")))
    log(patient, *(night(n, "01:00", "08:00", **synced("watch")) for n in (1, 2)))
    assert bars(patient, "SLEEP_DURATION") == {day(2): 420, day(1): 480}
    remove(patient, *ring)
    assert bars(patient, "SLEEP_DURATION") == {day(2): 420, day(1): 420}


def test_bedtimes_either_side_of_midnight_average_to_midnight(server):
    patient = Patient(server, time_zone="UTC")
    log(patient, sleep("2024-06-04T23:30Z", "2024-06-05T07:00Z"), sleep("2024-06-06T00:30Z", "2024-06-06T08:00Z"))
    assert bars(patient, "SLEEP_BEDTIME", "6month", "AVG") == {"2024-06-03": 0}
    assert bars(patient, "SLEEP_WAKE_TIME", "yearly", "AVG") == {"2024-06-01": 450}


@pytest.mark.parametrize(("later", "expected"), [(("23:00", "07:00"), 100), (("00:00", "08:00"), 83.33)])
def test_regularity_compares_each_night_with_the_next(patient, later, expected):
    rows = log(patient, *(night(n, *later) if n % 2 else night(n) for n in range(1, 29)))
    assert current(patient, "Sleep Regularity")["marker_value"] == pytest.approx(expected, abs=0.005)
    remove(patient, *rows[10:13])
    assert current(patient, "Sleep Regularity")["marker_value"] == pytest.approx(expected, abs=0.005)


def test_deleting_the_nights_takes_back_their_readings(patient):
    rows = log(patient, *map(night, range(1, 8)))
    assert current(patient, "Sleep Duration")["marker_value"] == 8
    remove(patient, *rows)
    assert patient.rows("patient_marker_values_current") == []


def test_a_night_that_overlaps_another_entered_by_hand_is_refused(patient):
    log(patient, night(1))
    with pytest.raises(APIError, match="overlaps the sleep"):
        log(patient, night(1, "06:59", "09:00"))
    (lie_in,) = log(patient, night(1, "07:00", "09:00"))
    with pytest.raises(APIError, match="overlaps the sleep"):
        patient.table(ENTRIES).update({"recorded_at": at(1, "06:00")}).eq("id", lie_in["id"]).execute()
    assert_yesterday(patient, duration=600)


def test_of_overlapping_nights_sent_at_once_one_is_kept(patient):
    def send(_):
        row = night(1, patient_id=patient.id, id=str(uuid.uuid4()))
        return patient.http.post(f"/rest/v1/{ENTRIES}", json=row).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == [201, 400, 400, 400]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ended_at": None}, "must end after"),
        ({"ended_at": at(2, "22:00")}, "must end after"),
        ({"ended_at": at(1, "23:00")}, "from 5 to 1200"),
        ({"recorded_at": at(0, "09:00"), "ended_at": at(0, "18:00")}, "in the future"),
        ({"details": {"deep": 300, "rem": 300}}, "more than the time in bed"),
        ({"stages": stages("06:00", "rem", "08:00")}, "within the sleep"),
        ({"stages": stages("01:00", "dozing", "02:00")}, "Each stage must be"),
    ],
)
def test_an_impossible_night_is_refused_with_the_reason(patient, change, reason):
    with pytest.raises(APIError, match=reason):
        log(patient, night(1) | change)


def test_shortening_a_staged_night_trims_its_stages(patient):
    timeline = [
        {"stage": "deep", "start": at(2, "23:00"), "end": at(1, "03:00")},
        {"stage": "rem", "start": at(1, "03:00"), "end": at(1, "07:00")},
    ]
    [row] = log(patient, night(1, stages=timeline))
    patient.table(ENTRIES).update({"ended_at": at(1, "06:00")}).eq("id", row["id"]).execute()
    assert bars(patient, "SLEEP_REM") == {day(1): 3}


def test_of_two_equal_records_the_same_one_counts_after_an_undo(patient):
    def all_of(stage):
        return night(1, stages=[{"stage": stage, "start": at(2, "23:00"), "end": at(1, "07:00")}], **synced("Watch"))

    [first], _ = log(patient, all_of("deep")), log(patient, all_of("rem"))
    for action in ("delete_entry", "restore_entry"):
        patient.client.rpc(action, {"id": first["id"]}).execute()
    assert bars(patient, "SLEEP_DEEP") == {day(1): 8}


def test_bedtime_consistency_is_the_spread_of_the_last_nights_across_midnight(patient):
    bedtimes = [at(4, "23:30"), at(2, "00:30"), at(1, "00:00")]
    log(patient, *[sleep(start, at(3 - index, "07:00")) for index, start in enumerate(bedtimes)])
    # Thirty minutes either side of midnight and once on it: the root of 600.
    assert {when: round(value, 2) for when, value in bars(patient, "SLEEP_BEDTIME_CONSISTENCY").items()} == {
        day(1): 24.49
    }
