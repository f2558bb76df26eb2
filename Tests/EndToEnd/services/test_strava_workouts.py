"""What arrives from Strava's API, and where it may and may not go."""

import uuid
from datetime import UTC, datetime, timedelta

from harness import eventually
from member import Member, facts_in, words_of
from strava_data import days_ago
from strava_stand_in import Strava


def test_a_history_longer_than_a_page_arrives_whole_with_one_detail_call_each(strava, member):
    athlete = strava.athlete()
    starts = [days_ago(40) - timedelta(hours=hours) for hours in range(205)]
    expected = {athlete.add(start, calories=100.0 + n): 100 + n for n, start in enumerate(starts)}
    assert member.connect(strava, athlete).settle().workouts() == expected
    details = [int(r.path.rsplit("/", 1)[1]) for r in athlete.requests if not r.path.endswith("/activities")]
    assert sorted(details) == sorted(expected)
    assert sum(member.exercise().values()) == sum(expected.values())
    assert facts_in(member.web.get("/strava"))["Older workouts"] == "All listed"


def test_figures_are_stored_as_given_and_missing_ones_stay_unknown(strava, member):
    athlete, start = strava.athlete(), days_ago(5).replace(hour=2, minute=30)
    local = start - timedelta(hours=5)
    sensors = {"average_speed": 2.78, "max_speed": 4.1, "average_heartrate": 148.3, "distance": 8123.4}
    zone = {"timezone": "(GMT-05:00) America/Bogota", "utc_offset": -18000.0, "start_date_local": f"{local:%FT%TZ}"}
    extras = {"sport_type": "TrailRun", "max_heartrate": 173.6, "total_elevation_gain": 212.5, "calories": 612.6}
    ride = {"type": "Ride", "sport_type": "Ride"}
    full = athlete.add(start, **sensors | zone | extras)
    expected = {
        full: 613,
        athlete.add(days_ago(6), **ride, kilojoules=700.0, calories=780.0): 780,
        athlete.add(days_ago(7), **ride, kilojoules=540.4, calories=None): 540,
        athlete.add(days_ago(8), **ride, kilojoules=300.0, calories=0.0): 300,
        athlete.add(days_ago(9), private=True): 400,
        (bare := athlete.add(days_ago(10), sport_type="SportOfTheFuture", distance=None, calories=None)): 0,
    }
    assert member.connect(strava, athlete).settle().workouts() == expected

    rows = {row["strava_id"]: row for row in member.table("activities").select("*").execute().data}
    wanted = sensors | {"type": "TrailRun", "duration": 1800, "max_heartrate": 174, "elevation_gain": 212.5}
    wanted |= {"time_zone": "America/Bogota", "local_time": f"{local:%FT%T}", "local_day": str(local.date())}
    assert {name: rows[full][name] for name in wanted} == wanted
    assert datetime.fromisoformat(rows[full]["start_date"]) == start
    unknown = [*sensors, "max_heartrate", "elevation_gain"]
    assert [rows[bare][name] for name in [*unknown, "type"]] == [None] * 6 + ["SportOfTheFuture"]
    assert member.sync().workouts() == expected


def test_workouts_feed_only_their_owners_list_and_energy(online, strava, shared_member):
    member, athlete, day = Member(online, weight=80, height=180), strava.athlete(), str(days_ago(1).date())
    scored = ("patient_scores", "patient_item_scores", "patient_behavioral_values_current")
    before = [member.rows(relation) for relation in scored]
    workouts = {athlete.add(days_ago(n)): 400 for n in range(1, 22)}
    assert member.connect(strava, athlete).settle().exercise() == {str(days_ago(n).date()): 400 for n in range(1, 22)}
    assert member.rows("patient_data_entry_values") == []
    assert [member.rows(relation) for relation in scored] == before
    listed = words_of(member.web.get("/workouts").text)
    assert "Canal loop" in listed and "Powered by Strava" in listed

    own, service = f"/rest/v1/activities?user_id=eq.{member.id}", online.http(online.service_key)
    assert service.get(own).json() == shared_member.http.get(own).json() == []
    assert service.get(f"/rest/v1/users?id=eq.{member.id}&select=activities(name)").json() == [{"activities": []}]

    id = member.workouts("id")[min(workouts)]
    typed = {"name": "Typed", "type": "Run", "local_time": f"{day}T12:05:00", "duration": 1700, "calories": 400}
    forged = {"user_id": member.id, "name": "Forged", "type": "Run", "duration": 60, "calories": 1, "start_date": day}
    for client in (member.http, service):
        client.patch(own, json={"calories": 1})
        client.patch(own, json={"data_source": "wellpath_app"})
        client.delete(own)
        assert client.post("/rest/v1/activities", json=forged | {"data_source": "strava"}).is_client_error
    assert member.http.post("/rest/v1/rpc/save_workout", json=typed | {"id": id, "calories": 1}).is_client_error
    assert member.http.post("/rest/v1/rpc/delete_workout", json={"id": id}).is_client_error
    assert member.workouts() == workouts
    assert set(member.workouts("data_source").values()) == {"strava"}

    # The same run, typed too, counts once for energy, and is the person's own for the tracker.
    member.call("save_workout", id=str(uuid.uuid4()), **typed)
    assert member.exercise()[day] == 400
    assert [(e["origin"], e["local_day"]) for e in member.rows("patient_data_entry_values")] == [("workout", day)]


def test_keep_days_drops_older_workouts_and_fetches_none(another_server, empty_database):
    with Strava() as strava:
        athlete = strava.athlete()
        recent, old = athlete.add(days_ago(2)), athlete.add(days_ago(10))
        with another_server(*strava.options, database=empty_database) as server:
            member = Member(server).connect(strava, athlete).settle()
            assert member.workouts() == {recent: 400, old: 400}
        with another_server(*strava.options, "--strava-keep-days", "7", database=empty_database) as server:
            eventually(lambda: server.sql("select strava_id from public.activities") == [(recent,)])
            newcomer, other = Member(server), strava.athlete()
            kept, too_old = other.add(days_ago(6)), other.add(days_ago(8))
            newcomer.connect(strava, other)
            webhook = f"{server.url}{strava.subscriptions[0]['callback_url'].removeprefix(member.server.url)}"
            assert strava.send_event(other, "update", too_old, to=webhook) == 200
            assert newcomer.settle().workouts() == {kept: 400}
            earliest = min(int(request.query["after"]) for request in other.requests if request.query)
            assert round((datetime.now(UTC).timestamp() - earliest) / 86400) == 7
            server.wait_for_catch_up()
            days = "select date from public.daily_summaries where user_id = %s"
            assert server.sql(days, [member.id]) == [(days_ago(2).date(),)]
