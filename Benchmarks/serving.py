"""Reads, writes, pages and memory, on a seeded population with a year of data and one patient with ten years."""

import argparse
import json
import statistics
import time
from pathlib import Path

import httpx

import latency
import population
import reads
from load import Call, rate, start_wrk
from server import Server, scratch_folder, serving

CLIENTS = 200


def soak(server: Server, folder: Path, people: list[tuple[str, httpx.Client]], seconds: int) -> None:
    calls = []
    for number, (patient, client) in enumerate(people):
        headers = reads.api_headers(client)
        cookies = server.browser(population.email(number)).cookies
        cookie = {"cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
        entry = {"patient_id": patient, "field_id": "FIELD_STEPS", "field_value": 10}
        calls += [Call(reads.SCORE.format(patient), headers), Call(reads.CHART.format(patient), headers)]
        calls += [Call("/rest/v1/patient_data_entry_values", headers, json.dumps(entry))]
        calls += [Call(path, cookie) for path in ("/", "/today", "/trackers/STEPS?span=Y")]
    wrk = start_wrk(server, folder, calls, CLIENTS, seconds)
    samples = []
    while wrk.poll() is None:
        samples.append(server.megabytes())
        time.sleep(1)
    tenth = max(1, len(samples) // 10)
    means = [statistics.mean(samples[start : start + tenth]) for start in range(0, tenth * 10, tenth)]
    print(f"{CLIENTS} clients reading, writing and opening pages for {seconds} s, {rate(wrk):.0f} requests a second")
    print(f"  memory: {max(samples):.0f} MB at most (target: under 300, and not growing)")
    print(f"  in each tenth of the time: {' '.join(f'{mean:.0f}' for mean in means)} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patients", type=int, default=1000)
    parser.add_argument("--soak-seconds", type=int, default=600)
    parser.add_argument("--data-dir", type=Path, help="keep the population here, to use it again the same day")
    parser.add_argument("--only", choices=["reads", "latency", "soak"], action="append")
    options = parser.parse_args()
    parts = options.only or ["reads", "latency", "soak"]
    with scratch_folder() as folder:
        data = options.data_dir or folder / "data"
        with serving(data) as server:
            if not server.sql("select from auth.users where email = %s", population.email(options.patients - 1)):
                population.populate(server, options.patients, days=365)
                ((size,),) = server.sql("select pg_database_size(current_database())")
                print(
                    f"{options.patients} patients with a year: {size / options.patients / 1e6:.1f} MB each", flush=True
                )
            if not server.sql("select from auth.users where email = %s", population.email("ten")):
                population.add_original(server, population.email("ten"), days=3652)
            server.wait_for_catch_up()
        # Started afresh, so that seeding leaves nothing in its memory.
        with serving(data) as server:
            if "latency" in parts:
                latency.compare(server)
            if parts == ["latency"]:
                return
            people = [server.sign_in(population.email(number)) for number in range(min(CLIENTS, options.patients))]
            if "reads" in parts:
                reads.compare(server, folder, people)
            if "soak" in parts:
                soak(server, folder, people, options.soak_seconds)


if __name__ == "__main__":
    main()
