"""No request crashes or hangs the server, or gets a 500. `make faults` tries many more."""

import http.client
import json
import os
import random
import re
import socket
import uuid
from contextlib import suppress
from urllib.parse import quote, urlencode

import pytest

from api import seeding as seed
from harness import PASSWORD, SEED, Server

TRIES = 100 * int(os.environ.get("FAULT_ROUNDS", 2))
PIECES = [
    *(b"0", b"-1", b"1e308", b"-1e999", b"NaN", b"inf", b"9223372036854775807", b"-9223372036854775808", b"1e-320"),
    *(b"0001-01-01", b"9999-12-31", b"2026-02-30", b"null", b"true", b"[]", b"{}", b'""', b"\\u0000", b"\\ud800"),
    *(b"%00", b"%ff", b"%", b"\xff", b"\x00", b"\xcc\x81"),
    *(b"(", b")", b",", b".", b"*", b"'", b'"', b"\\", b"->", b"::"),
    *(b"\r\n", b"--", b"(" * 300, b"[" * 300, b"9" * 400, b"a" * 5000, b""),
]


def mutate(chance, original):
    """Mostly swaps a word or a number, which gets further in than broken syntax does."""
    data = original
    for _ in range(chance.choice([1, 1, 2, 4])):
        words = list(re.finditer(rb"[\w.-]+" if chance.random() < 0.7 else rb"-?\d[\d.-]*", data))
        if words and chance.random() < 0.75:
            start, end = chance.choice(words).span()
        else:
            start = chance.randint(0, len(data))
            end = start + chance.choice([0, 1, 8])
        data = data[:start] + chance.choice([*PIECES, data[end : end + 30], chance.randbytes(2)]) + data[end:]
    return data


class Target:
    def __init__(self, server):
        self.server, self.port = server, int(server.url.split(":")[-1])
        self.patient = seed.midday_patient(server, weight=80, height=180)
        seed.answer_everything(self.patient, days_ago=3)
        self.ids = seed.track_everything(self.patient) | seed.keep_a_diary(server, self.patient)
        # Signed in once, as mutated passwords soon lock the account.
        self.pages = pages = seed.Pages(server, self.patient).http
        self.form_token = re.search(r'name="form-token" value="([^"]+)"', pages.get("/profile").text)[1]
        self.headers = {name: self.patient.http.headers[name] for name in ("apikey", "authorization")}
        self.headers["cookie"] = "; ".join(f"{name}={value}" for name, value in pages.cookies.items())

    def send(self, method, path, body=None, content_type="application/json"):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, self.headers | {"content-type": content_type})
            answer = connection.getresponse()
            text = answer.read()
        except OSError as error:
            pytest.fail(f"{error!r} for {method} {path[:300]} {(body or b'')[:600]}\n{self.server.log[-2000:]}")
        connection.close()
        assert answer.status < 500, (method, path[:300], (body or b"")[:600], text[:300])
        return answer.status

    def try_mutations(self, originals, send):
        """Each original must be taken as it stands, or its mutations would prove little."""
        chance = random.Random(SEED + TRIES - 1)
        assert [(path, data) for path, data in originals if send(path, data) >= 400] == []
        for _ in range(TRIES):
            path, data = chance.choice(originals)
            send(path, mutate(chance, data))
        checked = self.server.command("recompute", "--check")
        assert checked.returncode == 0, checked.stdout


@pytest.fixture
def target(tmp_path):
    """A server for each test, since thousands of mutated passwords stop anyone from signing in from this machine."""
    with Server(tmp_path) as server:
        yield Target(server)


def test_queries(target):
    addresses = [
        "/rest/v1/patient_scores?select=scope,p:points::text&or=(points.gt.5,and(scope.in.(a,b),coverage.lt.1))&limit=5",
        "/rest/v1/markers_base?select=definition->units->0->>symbol,marker_groups!inner(*)&order=marker_key.desc&offset=3",
        f"/rest/v1/patient_rollups?period_end=gte.{seed.day(9)}&metric_id=like(any).{{P*,S*}}&total=not.is.null",
        "/trackers/PROTEIN?span=6M&page=1&unit=g",
        "/trackers/SLEEP?span=D&page=2",
        "/trackers/PROTEIN/history?skip=1",
        f"/change?from={seed.day(2)}&to={seed.day(0)}&days=30",
        f"/food?day={seed.day(1)}",
        f"/energy?day={seed.day(1)}&page=1",
        "/markers/weight?period=year",
        "/what-if?weight=70&sbp=120",
    ]

    def send(path, query):
        return target.send("GET", f"{path}?{quote(query, safe='%&=(),.*:')}")

    target.try_mutations([(text.split("?")[0], text.split("?")[1].encode()) for text in addresses], send)


def test_json(target):
    ids, now = target.ids, f"{seed.day(1)}T07:00:00Z"
    protein = {"field_id": "FIELD_PROTEIN_GRAMS", "field_value": 30, "details": {"meal": "lunch"}}
    sample = {"type": "StepCount", "start": now, "end": now.replace("07:00", "07:30"), "source": "Phone", "value": 900}
    days = {"first_day": seed.day(2), "last_day": seed.day(1)}
    bodies = {
        "rpc/update_entry": {"id": ids["entry"], "entry": protein | {"local_time": now}},
        "rpc/update_food": {"id": ids["food"], "helping": seed.helping(), "day": seed.day(1), "meal": "lunch"},
        "rpc/save_workout": seed.typed_workout(ids["workout"], distance=5000, calories=300),
        "rpc/record_readings": {"readings": [seed.entry("LDL", 100, "mg/dL", days_ago=1)]},
        "rpc/save_answers": {"answers": [{"question_number": 2.09, "response_value": 1}]},
        "rpc/what_if": {"changes": [{"item_id": "weight", "value": 70}]},
        "rpc/score_change": {"from": seed.day(2), "to": seed.day(0)},
        "rpc/submit_quiz": {"content_id": "sleep-quiz", "choices": [0] * 5},
        "rpc/search_foods": {"text": "apple", "online_page": 1},
        "rpc/sync_health": {"source_id": str(uuid.uuid4()), "source_name": "A", "kind": "steps", "samples": [sample]}
        | days,
        seed.ENTRIES: protein | {"patient_id": target.patient.id, "recorded_at": now},
    }
    originals = [(f"/rest/v1/{name}", json.dumps(body).encode()) for name, body in bodies.items()]
    originals.append(("/storage/v1/object/list/progress-photos", b'{"prefix": "a", "limit": 5, "offset": 0}'))
    originals.append(
        (
            "/auth/v1/token?grant_type=password",
            json.dumps({"email": target.patient.email, "password": PASSWORD}).encode(),
        )
    )
    target.try_mutations(originals, lambda path, body: target.send("POST", path, body))


def test_forms(target):
    """The fields and values are those that each page itself offers."""
    paths = ["/profile", "/trackers/PROTEIN/goal", "/food/goals", f"/entries/{target.ids['entry']}"]
    paths += [f"/workouts/{target.ids['workout']}", f"/medications/{target.ids['medication']}"]
    originals = []
    for path in paths:
        page, fields = target.pages.get(path).raise_for_status().text, {}
        for tag in re.findall(r"<input [^>]*>", page):
            name, value = (re.search(rf' {key}="([^"]*)"', tag) for key in ("name", "value"))
            if name and ("checked" in tag or not re.search("radio|checkbox|hidden", tag)):
                fields[name[1]] = value[1] if value else "on" if "checked" in tag else ""
        for name, options in re.findall(r'<select [^>]*name="([^"]+)"(.*?)</select>', page, re.DOTALL):
            fields[name] = next(iter(re.findall(r'value="([^"]*)" selected', options)), "")
        originals.append((path, urlencode(fields).encode()))

    def send(path, body):
        return target.send(
            "POST", path, f"form-token={target.form_token}&".encode() + body, "application/x-www-form-urlencoded"
        )

    target.try_mutations(originals, send)


def test_multipart_bodies(target):
    def part(disposition, content):
        return f"--edge\r\nContent-Disposition: form-data; {disposition}\r\n\r\n{content}\r\n"

    file = seed.table((seed.day(2), "09:00", "Steps", 9000, "steps"))
    body = part('name="note"', "text") + part('name="file"; filename="a.csv"', file) + "--edge--\r\n"
    token = part('name="form-token"', target.form_token).encode()

    def send(path, data):
        return target.send("POST", path, token + data, "multipart/form-data; boundary=edge")

    target.try_mutations([("/import", body.encode())], send)


def test_websocket_frames(target):
    def frame(payload, opcode=1):
        """Masked with zeros, so that a mutation of the frame is one of its text."""
        return bytes([0x80 | opcode, 0x80 | 126]) + len(payload).to_bytes(2) + bytes(4) + payload

    binding = {"event": "*", "schema": "public", "table": seed.ENTRIES, "filter": "field_value=gt.5"}
    payload = {"config": {"postgres_changes": [binding]}, "access_token": target.patient.session.access_token}
    join = json.dumps(["1", "2", "realtime:test", "phx_join", payload]).encode()
    handshake = (
        f"GET /realtime/v1/websocket?apikey={target.server.anon_key}&vsn=2.0.0 HTTP/1.1\r\nHost: localhost\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )

    def talk(data, until=None):
        heard = b""
        with socket.create_connection(("127.0.0.1", target.port), timeout=60) as client:
            client.sendall(handshake.encode())
            assert client.recv(1000).startswith(b"HTTP/1.1 101"), data
            # The server may hang up at any point. A timeout is a hang, and must not be swallowed.
            with suppress(ConnectionError):
                client.sendall(data)
                if not until:
                    with suppress(OSError):
                        client.shutdown(socket.SHUT_WR)
                while not (until and until in heard) and (chunk := client.recv(1 << 16)):
                    heard += chunk
        return heard

    chance = random.Random(SEED + TRIES - 1)
    for _ in range(TRIES):
        head = bytearray(frame(join))
        head[chance.randrange(4)] = chance.randrange(256)
        talk(
            chance.choice(
                [frame(mutate(chance, join), chance.choice([1, 1, 1, 2, 0, 8, 9])), mutate(chance, frame(join)), head]
            )
        )
    assert b"Subscribed" in talk(frame(join), until=b"Subscribed")
