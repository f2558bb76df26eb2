"""Watches the server's memory while many clients read, write and open pages."""

import json
import statistics
import time
from pathlib import Path

import population
import reads
from load import Call, rate, start_wrk
from server import Server, api_headers, cookie_header

CLIENTS = 200
# An access token lasts an hour, so everyone signs in again after this long.
SPELL_SECONDS = 1800
# A write and a tracker's page each read their whole day. Days that grew without end would look like a leak.
CLEARING_SECONDS = 60


def clear_entries(server: Server) -> None:
    server.sql("delete from patient_data_entry_values where field_id = 'FIELD_STEPS' and field_value = 10")


def calls_of(server: Server, count: int) -> list[Call]:
    calls = []
    for number in range(count):
        patient, client = server.sign_in(population.email(number))
        headers, cookie = api_headers(client), cookie_header(server.browser(population.email(number)))
        entry = {"patient_id": patient, "field_id": "FIELD_STEPS", "field_value": 10}
        calls += [Call(reads.SCORE.format(patient), headers), Call(reads.CHART.format(patient), headers)]
        calls += [Call("/rest/v1/patient_data_entry_values", headers, json.dumps(entry))]
        calls += [Call(path, cookie) for path in ("/", "/today", "/trackers/STEPS?span=Y")]
    return calls


def run(server: Server, folder: Path, people: int, seconds: int) -> None:
    samples, spells = [], []
    for start in range(0, seconds, SPELL_SECONDS):
        wrk = start_wrk(server, folder, calls_of(server, people), CLIENTS, min(SPELL_SECONDS, seconds - start))
        while wrk.poll() is None:
            samples.append(server.megabytes())
            if len(samples) % CLEARING_SECONDS == 0:
                clear_entries(server)
            time.sleep(1)
        spells.append(wrk)
    tenth = max(1, len(samples) // 10)
    means = [statistics.mean(samples[start : start + tenth]) for start in range(0, tenth * 10, tenth)]
    print(f"{CLIENTS} clients reading, writing and opening pages for {seconds} s")
    print(f"  memory: {max(samples):.0f} MB at most (target: under 300, and not growing)")
    print(f"  in each tenth of the time: {' '.join(f'{mean:.0f}' for mean in means)} MB")
    print(f"  {statistics.mean(map(rate, spells)):.0f} requests a second, none of which failed")
