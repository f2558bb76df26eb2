"""Related rows inside an answer."""

import pytest

from library import error

EMBEDS = {
    "to one, or null": (
        "books?select=id,shelves(name)&id=gte.3&order=id",
        [{"id": 3, "shelves": {"name": "Garden"}}, {"id": 4, "shelves": None}],
    ),
    "to one, by its column and renamed": ("books?select=place:shelf(name)&id=eq.1", [{"place": {"name": "Kitchen"}}]),
    "one to one": (
        "shelves?select=plaques(wording)&id=lt.3&order=id",
        [{"plaques": {"wording": "Recipes"}}, {"plaques": None}],
    ),
    "to many, or an empty list": (
        "shelves?select=books(id)&order=id&books.order=id.desc",
        [{"books": [{"id": 2}, {"id": 1}]}, {"books": [{"id": 3}]}, {"books": []}],
    ),
    "paged": (
        "shelves?select=books(id)&id=eq.1&books.order=id&books.limit=1&books.offset=1",
        [{"books": [{"id": 2}]}],
    ),
    "filtered, keeping the parents": (
        "shelves?select=id,books(id)&id=lt.3&order=id&books.or=(pages.gt.250,pages.lt.50)",
        [{"id": 1, "books": []}, {"id": 2, "books": [{"id": 3}]}],
    ),
    "inner, dropping the parents": (
        "shelves?select=id,books!inner(id)&books.pages=gt.250",
        [{"id": 2, "books": [{"id": 3}]}],
    ),
    "only to filter": ("shelves?select=id,books()&books=is.null", [{"id": 3}]),
    "only to filter, negated": ("shelves?select=id,books()&books=not.is.null&order=id", [{"id": 1}, {"id": 2}]),
    "spread": (
        "books?select=id,...shelves(place:name)&id=gte.3&order=id",
        [{"id": 3, "place": "Garden"}, {"id": 4, "place": None}],
    ),
    "many to many": (
        "books?select=labels(name)&id=lt.3&order=id&labels.order=name",
        [{"labels": [{"name": "new"}, {"name": "signed"}]}, {"labels": []}],
    ),
    "nested, with an inner filter two levels down": (
        "shelves?select=id,books!inner(id,labels!inner(name))&books.labels.name=eq.signed",
        [{"id": 1, "books": [{"id": 1, "labels": [{"name": "signed"}]}]}],
    ),
    "chosen by a hint": (
        "moves?select=was:shelves!origin(name),now:shelves!moves_target_fkey(name)",
        [{"was": {"name": "Kitchen"}, "now": {"name": "Garden"}}],
    ),
    "ordering the parents": ("books?select=id,shelves()&order=shelves(name),id", [{"id": i} for i in (3, 1, 2, 4)]),
    "from a view of WellPath's own": (
        "wellpath_pillars_about?select=pillars_base(pillar_name)&pillar_id=eq.sleep",
        [{"pillars_base": {"pillar_name": "Restorative Sleep"}}],
    ),
}


@pytest.mark.parametrize("kind", EMBEDS)
def test_a_relation_is_embedded(reader, kind):
    query, expected = EMBEDS[kind]
    assert reader.http.get(query).json() == expected


def test_a_count_leaves_out_the_parents_that_an_inner_embed_drops(reader):
    assert reader.table("shelves").select("id, books!inner(id)", count="exact").limit(1).execute().count == 2


@pytest.mark.parametrize(
    ("query", "expected", "cause"),
    [
        ("moves?select=shelves(name)", (300, "PGRST201"), "moves_origin_fkey"),
        ("labels?select=moves(id)", (400, "PGRST200"), "moves"),
        ("books?select=id&shelves.name=eq.Garden", (400, "PGRST108"), "shelves"),
        ("shelves?select=books(id)&order=books(id)", (400, "PGRST118"), "to-many"),
        ("shelves?select=...books(id)", (400, "PGRST100"), "spread"),
    ],
)
def test_an_embed_that_cannot_be_made_says_why(reader, query, expected, cause):
    response = reader.http.get(query)
    assert error(response) == expected
    assert cause in response.text
