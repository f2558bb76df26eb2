"""Insert, upsert, update and delete, and calls to an operator's SQL functions."""

import pytest

from library import error

ROWS = {"prefer": "return=representation"}
SINGLE = {"accept": "application/vnd.pgrst.object+json"}
AT_FIRST = [(1, "first"), (2, "second")]


@pytest.fixture(autouse=True)
def two_notes(reader):
    reader.server.sql("delete from notes; insert into notes values (1, 'a', 'first'), (2, 'b', 'second')")


def stored(reader):
    return reader.server.sql("select id, body from notes order by id")


def test_an_insert_answers_with_its_rows_only_when_asked(reader):
    quiet = reader.http.post("notes", json={"id": 3})
    assert (quiet.status_code, quiet.text) == (201, "")
    shown = reader.http.post("notes?select=id,shelves(name)", json={"id": 4, "shelf": 2}, headers=ROWS)
    assert (shown.status_code, shown.json()) == (201, [{"id": 4, "shelves": {"name": "Garden"}}])
    assert stored(reader) == [*AT_FIRST, (3, "blank"), (4, "blank")]


@pytest.mark.parametrize(("default_to_null", "body"), [(True, None), (False, "blank")])
def test_a_key_missing_from_one_row_is_null_or_the_default(reader, default_to_null, body):
    reader.table("notes").insert([{"id": 3, "body": "third"}, {"id": 4}], default_to_null=default_to_null).execute()
    assert stored(reader) == [*AT_FIRST, (3, "third"), (4, body)]


def test_a_number_keeps_every_digit(reader):
    digits = "12345678901234567890.12345678901234567890"
    response = reader.http.post("notes?select=amount", content=f'{{"id": 3, "amount": {digits}}}', headers=ROWS)
    assert response.json(parse_float=str) == [{"amount": digits}]


@pytest.mark.parametrize(("ignore", "second"), [(False, "new"), (True, "second")])
def test_an_upsert_merges_or_ignores_what_is_there(reader, ignore, second):
    rows = [{"id": 2, "body": "new"}, {"id": 3, "body": "third"}]
    reader.table("notes").upsert(rows, ignore_duplicates=ignore).execute()
    assert stored(reader) == [(1, "first"), (2, second), (3, "third")]


def test_an_upsert_can_match_on_another_key_and_says_whether_it_inserted(reader):
    merge = {"prefer": "resolution=merge-duplicates"}
    rows = [{"id": 7, "code": "b"}, {"id": 8, "code": "c"}]
    assert [reader.http.post("notes?on_conflict=code", json=r, headers=merge).status_code for r in rows] == [200, 201]
    assert stored(reader) == [(1, "first"), (7, "second"), (8, "blank")]


def test_an_update_returns_its_rows_even_if_they_no_longer_match(reader):
    rows = reader.table("notes").update({"body": "changed"}).eq("body", "first").execute().data
    assert [(row["id"], row["body"], row["code"]) for row in rows] == [(1, "changed", "a")]
    assert stored(reader) == [(1, "changed"), (2, "second")]


def test_an_update_of_no_rows_or_no_columns_is_no_error(reader):
    assert reader.http.patch("notes?id=eq.9", json={"body": "changed"}).status_code == 204
    assert reader.http.patch("notes?id=eq.1", json={}).status_code == 204
    assert stored(reader) == AT_FIRST


def test_a_delete_returns_and_counts_what_it_removed(reader):
    result = reader.table("notes").delete(count="exact").or_("id.eq.2,id.eq.9").execute()
    assert ([row["id"] for row in result.data], result.count) == ([2], 1)
    assert stored(reader) == [(1, "first")]


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "expected"),
    [
        ("POST", "notes", [{"id": 3}, {"id": 1}], {}, (409, "23505")),
        ("POST", "notes", {"id": 3, "shelf": 9}, {}, (409, "23503")),
        ("POST", "notes", {"body": "no id"}, {}, (400, "23502")),
        ("POST", "notes", {"id": 3, "amount": 1e40}, {}, (400, "23514")),
        ("POST", "notes", {"id": 3.5}, {}, (400, "22P02")),
        ("POST", "notes", {"id": 3, "colour": "red"}, {}, (400, "PGRST204")),
        ("POST", "notes", [{"id": 3}, {"id": 4, "body": "more"}], {}, (400, "PGRST102")),
        ("POST", "notes", [{"id": 3}, 4], {}, (400, "PGRST102")),
        ("POST", "notes?id=eq.1", {"id": 3}, {}, (400, "PGRST100")),
        ("POST", "notes", {"id": 3}, {"prefer": "tx=rollback"}, (400, "PGRST122")),
        ("POST", "notes", {"id": 3}, {"prefer": "handling=strict, colour=red"}, (400, "PGRST122")),
        ("POST", "notes", [{"id": 3}, {"id": 4}], SINGLE, (406, "PGRST116")),
        ("POST", "shelves", {"id": 9, "name": "Attic"}, {}, (403, "42501")),
        ("PATCH", "notes", {"body": "all"}, {}, (400, "21000")),
        ("PATCH", "notes?id=gt.0", {"body": "all"}, SINGLE, (406, "PGRST116")),
        ("PATCH", "notes?id=gt.0", [{"body": "all"}], {}, (400, "PGRST102")),
        ("PUT", "notes?id=eq.1", {"id": 1, "body": "put"}, {}, (405, "PGRST117")),
        ("DELETE", "notes", None, {}, (400, "21000")),
        ("DELETE", "notes?id=gt.0&limit=1", None, {}, (400, "PGRST100")),
        ("DELETE", "notes?id=gt.0", None, {"prefer": "max-affected=1"}, (400, "PGRST124")),
        ("DELETE", "notes?id=gt.0&colour=eq.red", None, {}, (400, "42703")),
        ("GET", "rpc/jot?id=3", None, {}, (405, "25006")),
        ("POST", "rpc/complain", {"code": "P0001"}, {}, (400, "P0001")),
        ("POST", "rpc/complain", {"code": "PT402"}, {}, (402, "PT402")),
        ("POST", "rpc/forbidden", {}, {}, (403, "42501")),
        ("POST", "rpc/absent", {}, {}, (404, "PGRST202")),
        ("POST", "rpc/jot", {"id": 3, "colour": "red"}, {}, (404, "PGRST202")),
        ("POST", "rpc/jot", [3], {}, (400, "PGRST102")),
    ],
)
def test_a_refused_write_changes_nothing(reader, method, path, body, headers, expected):
    assert error(reader.http.request(method, path, json=body, headers=headers)) == expected
    assert stored(reader) == AT_FIRST


def test_an_upsert_that_names_one_row_twice_is_the_callers_mistake(reader):
    rows = [{"id": 1, "body": "once"}, {"id": 1, "body": "twice"}]
    response = reader.http.post("notes", json=rows, headers={"prefer": "resolution=merge-duplicates"})
    assert stored(reader) == AT_FIRST
    assert error(response) == (400, "21000")


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("add_up", {"a": 1, "b": 2}, 3),
        ("add_up", {"a": 1}, 11),
        ("total", {"parts": [1, 2, 4]}, 7),
        ("first_shelf", {}, {"id": 1, "name": "Kitchen"}),
        ("squares", {"up_to": 2}, [{"n": 1, "square": 1}, {"n": 2, "square": 4}]),
    ],
)
def test_a_function_gives_a_value_an_object_or_a_list(reader, name, arguments, expected):
    assert reader.client.rpc(name, arguments).execute().data == expected


def test_a_function_takes_its_arguments_from_the_query_on_get(reader):
    assert reader.http.get("rpc/total?parts={1,2,4}").json() == 7
    assert reader.http.get("rpc/squares?up_to=4&square=gt.4&select=n&order=n.desc").json() == [{"n": 4}, {"n": 3}]


def test_the_rows_of_a_function_can_be_filtered_and_embedded_into(reader):
    call = reader.client.rpc("longer_than", {"least_pages": 100}).select("id, shelves(name)").eq("in_print", True)
    assert call.execute().data == [{"id": 3, "shelves": {"name": "Garden"}}]


def test_a_void_function_runs_and_answers_204(reader):
    assert reader.http.post("rpc/jot", json={"id": 3}).status_code == 204
    assert stored(reader) == [*AT_FIRST, (3, "blank")]


def test_a_function_runs_as_its_caller_and_never_as_the_one_before(reader):
    anonymous = reader.server.http()
    for _ in range(5):
        assert reader.http.post("rpc/who").json() == reader.id
        assert anonymous.post("/rest/v1/rpc/who").json() is None


def test_a_functions_error_comes_with_its_detail_and_hint(reader):
    body = reader.http.post("rpc/complain", json={"code": "P0001"}).json()
    assert body == {"code": "P0001", "message": "No luck", "details": "Why", "hint": "How"}


def test_a_statement_that_takes_too_long_is_cancelled(reader):
    response = reader.http.post("rpc/dawdle")
    assert response.json()["code"] == "57014" and "timeout" in response.json()["message"]
    assert reader.http.get("rpc/add_up?a=1").json() == 11
