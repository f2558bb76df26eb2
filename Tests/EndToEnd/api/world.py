"""One patient with rows everywhere, and everyone who might ask for them."""

import html
import re
import uuid
from typing import NamedTuple

import psycopg

import connections
from clinic import Carer, Staff
from databases import Role, ours
from harness import ROOT
from seeding import (
    act,
    answer_everything,
    bring_in_everything,
    day,
    keep_a_diary,
    measure_everything,
    midday_patient,
    run_import,
    table,
    track_everything,
)

HISTORY = {
    f"patient_{name}"
    for name in ("conditions", "medications", "allergies", "vaccines", "family_history", "screenings", "contacts")
}
JOURNAL = "Dear diary, a zebra"
# Patient relations that the seeding cannot fill. Any other must have rows, or its checks would prove nothing.
EMPTY = {"auth.recoveries", "private.import_pages", "derived.marks", "derived.changes"}


class Relation(NamedTuple):
    schema: str
    name: str
    owner_column: str | None
    is_table: bool
    is_readable: bool
    generated_columns: tuple[str, ...]

    def __str__(self):
        return f"{self.schema}.{self.name}"


class World:
    """An owner, a stranger with a few rows of their own, staff of several practices, and carers."""

    def __init__(self, server):
        self.server = server
        self.relations = [
            Relation(*row, tuple(generated))
            for *row, generated in server.sql(f"""
                select nspname, relname,
                    (select min(attname::text) from pg_attribute where attrelid = class.oid and not attisdropped
                     and (attname in ('patient_id', 'user_id') or (relname, attname) = ('users', 'id'))),
                    relkind in ('r', 'p'), has_any_column_privilege('authenticated', class.oid, 'select'),
                    array(select attname::text from pg_attribute where attrelid = class.oid and attgenerated <> '')
                from pg_class as class join pg_namespace on pg_namespace.oid = relnamespace
                where relkind in ('r', 'p', 'v', 'm', 'f') and {ours("class.oid")} order by 1, 2""")
        ]
        self.personal = [relation for relation in self.relations if relation.owner_column]
        self.shared = [relation for relation in self.relations if not relation.owner_column]
        self.readable_before = self.shared_as_seen_by(str(uuid.uuid4()))
        self.owner, self.stranger = midday_patient(server), midday_patient(server)
        answer_everything(self.owner, days_ago=2)
        measure_everything(self.owner, days_ago=2)
        self.owner.record("Systolic Blood Pressure", 190, "mmHg")
        for person in (self.owner, self.stranger):
            person.record("Weight", 80, "kg")
            person.answer(5.01, 3)
            track_everything(person)
            keep_a_diary(server, person)
            run_import(server, person, table((day(3), "09:00", "Steps", 500, "steps")))
            bring_in_everything(server, person)
            person.table("patient_conditions").insert({"patient_id": person.id, "condition": "shift_work"}).execute()
        journal = {"field_id": "FIELD_JOURNALING_DURATION", "field_value": 10, "notes": JOURNAL}
        act(self.owner, "log_entry", id=str(uuid.uuid4()), entry=journal).raise_for_status()
        self.consented, self.revoked, self.unrelated = Staff(server), Staff(server), Staff(server)
        self.assistant = Staff(server, "assistant", self.consented.practice)
        self.revoked.leave_a_trace(self.owner)
        self.share(self.revoked, photos=True, notes=True)
        act(self.owner, "revoke_consent", practice_id=self.revoked.practice_id).raise_for_status()
        self.consented.leave_a_trace(self.owner)
        Staff(server).leave_a_trace(self.owner)
        self.owner.answer(9.19, 1)
        mood = {"field_id": "FIELD_MOOD", "field_value": 2}
        act(self.owner, "log_entry", id=str(uuid.uuid4()), entry=mood).raise_for_status()
        everything = {f"shares_{part}": True for part in ("photos", "notes", "documents", "mental_health")}
        self.looking_carer, self.logging_carer = Carer(server, self.owner), Carer(server, self.owner, can_log=True)
        self.trusted_carer = Carer(server, self.owner, **everything)
        self.revoked_carer = Carer(server, self.owner, can_log=True, **everything)
        act(self.owner, "revoke_carer", carer_id=self.revoked_carer.id).raise_for_status()
        self.strangers_carer = Carer(server, self.stranger, can_log=True, **everything)
        # Someone whom each of them may see, so that seeing one patient is shown not to open another.
        for staff in (self.consented, self.revoked, self.unrelated):
            staff.take_on(self.stranger)
        server.wait_for_catch_up()
        server.wait_for_jobs("urgent alerts")
        self.stored_at_first = self.stored()

    def share(self, staff, photos, notes):
        sharing = {"practice_id": staff.practice_id, "shares_photos": photos, "shares_notes": notes}
        act(self.owner, "share_with_practice", **sharing).raise_for_status()

    def acting_as(self, role, *settings):
        return Role(self.server, role, *settings)

    def owners_rows(self, relation):
        return f"select to_jsonb(r) from {relation} as r where {relation.owner_column} = '{self.owner.id}' order by 1"

    def stored(self):
        with connections.borrowed(self.server.database_url) as connection:
            return {r: [row for (row,) in connection.execute(self.owners_rows(r))] for r in self.personal}

    def shared_as_seen_by(self, patient_id):
        with self.acting_as("authenticated", patient_id) as connection:
            digest = "select md5(string_agg(r::text, '' order by r::text)) from {} as r"
            return {str(r): connection.execute(digest.format(r)).fetchone() for r in self.shared if r.is_readable}

    def forgeries(self, relation):
        """A row that the owner could have written: under its own key, and under a new one."""
        derived = ("calculated", "tracked_data_auto_update", "strava")
        stored = self.stored_at_first[relation]
        rows = [row for row in stored if row.get("data_source") not in derived and not row.get("origin")]
        row = rows[0] if rows else {relation.owner_column: self.owner.id}
        # A value for a generated column is refused before anyone's rights are looked at.
        row = {column: value for column, value in row.items() if column not in relation.generated_columns}
        return row, (row | {"id": str(uuid.uuid4())} if "id" in row and relation.owner_column != "id" else row)


def outcome(connection, statement, parameters=None):
    """How many rows a statement reached, or the SQLSTATE that refused it."""
    try:
        return connection.execute(statement, parameters).rowcount
    except psycopg.Error as error:
        return error.sqlstate


def crawl(http, start, inside, stays=False):
    """One page of each shape that links lead to, by its address. With `stays`, none that lies outside."""
    pages, shapes, waiting = {}, set(), list(start)
    while waiting:
        address = waiting.pop()
        path = address.split("?")[0].split("#")[0].removeprefix(inside)
        shape = re.sub(r"(?<=/)([0-9.-]+|[0-9a-f-]{36})(?=/|$)", "*", path)
        shape = re.sub(r"^/(markers|learn|pillars|questions|add/[a-z]+|trackers(?=/[A-Z_]+/))/[^/]+", r"/\1/*", shape)
        shape = re.sub(r"/metrics/.*", "/metrics/*", shape)
        if shape not in shapes and (address.startswith(inside) or not stays):
            shapes.add(shape)
            pages[address] = http.get(address, follow_redirects=True)
            main = pages[address].text.partition("<main")[2]
            waiting += [html.unescape(link) for link in re.findall(r'(?:href|src)="(/[^"]*)"(?! data-live)', main)]
    return pages


def routes():
    """An address of every kind of page that is opened in a record, from the list that the unit tests keep current."""
    lines = (ROOT / "Tests/Snapshots/routes.txt").read_text().splitlines()
    return {address for address, access in (line.split("  ") for line in lines) if access not in ("anyone", "portal")}
