"""Times single requests that take turns: writes, the dashboard, and one year of history against ten."""

import http.client
import json
import re
import statistics
import time
import uuid
from collections.abc import Callable
from datetime import date

import population
from reads import SCORE
from server import Server, api_headers, cookie_header

ROUNDS = 150


class Person:
    """Each method gives milliseconds. httpx would add more to them than some of the requests take."""

    def __init__(self, server: Server, email: str) -> None:
        self.id, self.client = server.sign_in(email)
        self.browser = server.browser(email)
        self.headers = api_headers(self.client)
        self.cookie = cookie_header(self.browser)
        self.connection = http.client.HTTPConnection(server.status["url"].removeprefix("http://"))

    def time(self, method: str, path: str, headers: dict[str, str], body: object = None) -> float:
        encoded = None if body is None else json.dumps(body).encode()
        start = time.perf_counter()
        self.connection.request(method, path, encoded, headers)
        answer = self.connection.getresponse()
        text = answer.read()
        elapsed = time.perf_counter() - start
        assert answer.status < 300, text
        return elapsed * 1000

    def write(self, relation: str, row: dict[str, object]) -> float:
        """The row is deleted again, untimed, so that every round meets the same record."""
        key = str(uuid.uuid4())
        elapsed = self.time("POST", f"/rest/v1/{relation}", self.headers, row | {"patient_id": self.id, "id": key})
        self.time("DELETE", f"/rest/v1/{relation}?id=eq.{key}", self.headers)
        return elapsed

    def plain_insert(self) -> float:
        return self.write("patient_medications", {"name": "Vitamin D", "started_on": date.today().isoformat()})

    def log_entry(self) -> float:
        entry = {"field_id": "FIELD_PROTEIN_GRAMS", "field_value": 30, "details": {"meal": "lunch"}}
        return self.write("patient_data_entry_values", dict(entry))

    def record_reading(self) -> float:
        reading = {"marker_name": "LDL Cholesterol", "marker_value": 90, "marker_unit": "mg/dL"}
        return self.write("patient_marker_values_history", dict(reading))

    def score(self) -> float:
        return self.time("GET", SCORE.format(self.id), self.headers)

    def dashboard(self) -> float:
        return self.time("GET", "/", self.cookie)

    def dashboard_after_change(self) -> float:
        self.record_reading()
        return self.dashboard()

    def year_chart(self) -> float:
        return self.time("GET", "/trackers/PROTEIN?span=Y", self.cookie)

    def dashboard_bytes(self) -> int:
        page = self.browser.get("/")
        assets = set(re.findall(r'<(?:link|script|img)\b[^>]*(?:href|src)="(/[^"]+)"', page.text))
        return sum(answer.num_bytes_downloaded for answer in [page, *map(self.browser.get, assets)])


def report(title: str, measured: Callable[[], float], yardstick: Callable[[], float]) -> None:
    rounds = [(measured(), yardstick()) for _ in range(ROUNDS)]
    first, second = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"  {title}: {first:.2f} ms against {second:.2f} ms: {first / second:.2f} times", flush=True)


def compare(server: Server) -> None:
    one, ten = Person(server, population.email(0)), Person(server, population.email("ten"))
    print(f"Writes against an insert that derives nothing, medians of {ROUNDS} (target for an entry: at most 8)")
    report("an entry", one.log_entry, one.plain_insert)
    report("a lab result", one.record_reading, one.plain_insert)
    print("The dashboard against a score read (target: at most 6, and under 100 kB)")
    report("as it was last seen", one.dashboard, one.score)
    report("first after the score changes", one.dashboard_after_change, one.score)
    print(f"  with its assets: {one.dashboard_bytes() / 1000:.0f} kB")
    print("Ten years of history against one (target: at most 1.5)")
    report("an entry", ten.log_entry, one.log_entry)
    report("the dashboard", ten.dashboard, one.dashboard)
    report("the dashboard, first after a change", ten.dashboard_after_change, one.dashboard_after_change)
    report("the year chart", ten.year_chart, one.year_chart)
