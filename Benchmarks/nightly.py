"""Times the catch-up after midnight, for 1,000 patients and then for ten times as many."""

import argparse
import time

import population
from server import Server, scratch_folder, serving

# Enough for tracked answers. A night reads no further back than 28 days, however long the history.
DAYS = 14


def night(server: Server) -> tuple[float, float]:
    """Puts everyone back to yesterday. Gives the seconds until all are current, and the most memory in MB."""
    with server.database.transaction():
        server.sql("delete from derived.score_history where day = current_date")
        server.sql(
            """update derived.progress
            set scored_through = current_date - 1, answered_through = current_date - 1, due_at = now()"""
        )
    start, memory = time.perf_counter(), 0.0
    while server.sql("select from derived.progress where due_at <= now() limit 1"):
        memory = max(memory, server.megabytes())
        time.sleep(0.2)
    return time.perf_counter() - start, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patients", type=int, default=1000)
    fewer = parser.parse_args().patients
    print("The nightly catch-up (target: at most 12 times as long, in flat memory)")
    times = []
    with scratch_folder() as folder:
        for count in (fewer, fewer * 10):
            with serving(folder / "data") as server:
                population.populate(server, count, DAYS)
            with serving(folder / "data") as server:
                seconds, memory = night(server)
                scored = "select count(*) from derived.score_history where day = current_date and scope = 'overall'"
                assert server.sql(scored) == [(count,)]
            times.append(seconds)
            print(f"  {count} patients: {seconds:.1f} s, {memory:.0f} MB", flush=True)
    print(f"  {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
