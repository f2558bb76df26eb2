"""Filters, order, paging and the forms of an answer."""

import pytest
from postgrest import APIError

from library import error


def ids(reader, query):
    response = reader.http.get(f"books?select=id&{query}")
    assert response.status_code == 200, response.text
    return [row["id"] for row in response.json()]


FILTERS = {
    "pages=eq.200": [2],
    "pages=neq.200": [1, 3],
    "pages=gt.200": [3],
    "pages=gte.200": [2, 3],
    "pages=lt.200": [1],
    "pages=lte.200": [1, 2],
    "pages=gt.100&pages=lt.300": [2],
    "title=eq.Soups,+Stews": [2],
    "title=like.*ing+B*": [1, 3],
    "title=like.*bread": [],
    "title=ilike.*bread": [1],
    "title=match.^[BG]": [1, 3],
    "title=imatch.^soups": [2],
    "pages=is.null": [4],
    "pages=is.NULL": [4],
    "pages=is.not_null": [1, 2, 3],
    "in_print=is.true": [1, 3],
    "in_print=is.false": [2],
    "in_print=is.unknown": [4],
    "pages=isdistinct.200": [1, 3, 4],
    "id=in.(1,3,9)": [1, 3],
    "id=in.()": [],
    'title=in.("Soups, Stews",Untitled)': [2, 4],
    "topics=cs.{food,oven}": [1],
    "topics=cd.{food,oven}": [1, 2],
    "topics=ov.{soil,oven}": [1, 3],
    'details=cs.{"sizes":[3]}': [2],
    "years=sl.[2005,2006)": [1],
    "years=sr.[2005,2006)": [3],
    "years=nxr.[2000,2010)": [1, 2],
    "years=nxl.[2000,2010)": [2, 3],
    "years=adj.[2000,2010)": [1, 3],
    "title=fts.bake|bean": [1, 3],
    "title=plfts(english).beans+grow": [3],
    "title=phfts.beans+grow": [],
    "title=phfts.grow+beans": [3],
    "title=wfts.soup+or+bread": [1, 2],
    "words=fts.bake": [1],
    "pages=eq(any).{100,300}": [1, 3],
    "pages=gt(all).{100,200}": [3],
    "title=like(any).{Ba*,Un*}": [1, 4],
    "title=ilike(all).{*ING*,*ans}": [3],
    "pages=not.eq.200": [1, 3],
    "id=not.in.(1,2)": [3, 4],
    "pages=not.is.null": [1, 2, 3],
    "or=(pages.lt.200,pages.is.null)": [1, 4],
    "and=(pages.gt.100,in_print.is.true)": [3],
    "or=(id.eq.4,and(pages.gt.100,in_print.not.is.true))": [2, 4],
    "not.or=(id.eq.1,id.eq.2)": [3, 4],
    "not.and=(id.gt.1,id.lt.4)": [1, 4],
    "and=(id.lt.4,not.or(id.eq.1,id.eq.2))": [3],
    "or=(id.eq.1,id.eq.2)&or=(id.eq.2,id.eq.3)": [2],
    'or=(title.eq."Soups, Stews",id.in.(3,4),topics.cs.{food,oven})': [1, 2, 3, 4],
    "details->cover->>colour=eq.red": [1, 3],
    "details->sizes->0=gt.2": [2],
    "or=(details->cover->>colour.eq.blue,id.eq.4)": [2, 4],
}


@pytest.mark.parametrize("query", FILTERS)
def test_a_filter_keeps_the_rows_that_match(reader, query):
    assert ids(reader, f"{query}&order=id") == FILTERS[query]


ORDERS = {
    "order=title": [1, 3, 2, 4],
    "order=pages.desc": [4, 3, 2, 1],
    "order=pages.desc.nullslast": [3, 2, 1, 4],
    "order=pages.asc.nullsfirst": [4, 1, 2, 3],
    "order=in_print,pages.desc": [2, 3, 1, 4],
    "order=details->cover->>colour,id.desc": [2, 3, 1, 4],
    "order=id&limit=2": [1, 2],
    "order=id&limit=2&offset=3": [4],
    "order=id&limit=0": [],
}


@pytest.mark.parametrize("query", ORDERS)
def test_rows_are_ordered_and_paged(reader, query):
    assert ids(reader, query) == ORDERS[query]


def test_columns_can_be_renamed_cast_and_reached_into(reader):
    columns = 'name:title, pages::text, length:pages::text, "in_print", details->cover, details->cover->>colour'
    rows = reader.table("books").select(f"{columns}, second:details->sizes->1").eq("id", 1).execute().data
    plain = {"name": "Baking Bread", "pages": "100", "length": "100", "in_print": True}
    assert rows == [plain | {"cover": {"colour": "red"}, "colour": "red", "second": 2}]


def test_the_official_client_gets_a_page_and_the_whole_count(reader):
    page = reader.table("books").select("id", count="exact").gt("id", 1).order("id").range(1, 1).execute()
    assert (page.data, page.count) == ([{"id": 3}], 3)
    assert reader.table("books").select("*", count="exact", head=True).execute().count == 4


@pytest.mark.parametrize(
    ("query", "headers", "status", "content_range"),
    [
        ("", {}, 200, "0-3/*"),
        ("", {"prefer": "count=exact"}, 200, "0-3/4"),
        ("limit=2&offset=1", {"prefer": "count=exact"}, 206, "1-2/4"),
        ("id=eq.9", {"prefer": "count=exact"}, 200, "*/0"),
        ("", {"range": "1-2"}, 200, "1-2/*"),
        ("limit=2", {"range": "0-9"}, 200, "0-1/*"),
        ("offset=1&limit=9", {"range": "0-2"}, 200, "1-2/*"),
        ("", {"range": "2-", "prefer": "count=exact"}, 206, "2-3/4"),
    ],
)
def test_content_range_says_which_rows_these_are(reader, query, headers, status, content_range):
    for method in ("GET", "HEAD"):
        response = reader.http.request(method, f"books?{query}", headers=headers)
        assert (response.status_code, response.headers["content-range"]) == (status, content_range)


def test_a_page_past_the_end_is_refused_when_counting(reader):
    assert error(reader.http.get("books?offset=5", headers={"prefer": "count=exact"})) == (416, "PGRST103")


def test_an_answer_holds_at_most_1000_rows_and_the_count_shows_the_rest(reader):
    first = reader.table("numbers").select("n", count="exact").order("n").limit(5000).execute()
    rest = reader.table("numbers").select("n").order("n").offset(1000).execute()
    assert (len(first.data), first.count) == (1000, 1500)
    assert [row["n"] for row in first.data + rest.data] == list(range(1, 1501))


def test_single_gives_an_object_or_says_how_many_rows_there_were(reader):
    assert reader.table("books").select("id").eq("id", 2).single().execute().data == {"id": 2}
    for above, count in [(4, 0), (1, 3)]:
        with pytest.raises(APIError) as refusal:
            reader.table("books").select("id").gt("id", above).single().execute()
        assert (refusal.value.code, refusal.value.details) == ("PGRST116", f"The result contains {count} rows")


def test_csv_has_a_header_quotes_and_empty_nulls(reader):
    text = reader.table("books").select("id, name:title, in_print").in_("id", [2, 4]).order("id").csv().execute().data
    assert text == 'id,name,in_print\n2,"Soups, Stews",f\n4,Untitled,'


def test_csv_keeps_a_formula_as_text_and_a_negative_number_as_a_number(reader):
    formulas = ["=1+1", "+A1", "-A1", "@SUM(A1)"]
    reader.table("notes").insert([{"id": i, "body": text, "amount": -2.5} for i, text in enumerate(formulas)]).execute()
    text = reader.table("notes").select("body, amount").order("id").csv().execute().data
    assert text.splitlines()[1:] == [f"'{formula},-2.5" for formula in formulas]
