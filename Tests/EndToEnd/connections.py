"""Keeps database connections between statements. Opening one for each takes an eighth of the suite's time."""

from collections import defaultdict
from contextlib import contextmanager, suppress

import psycopg

idle = defaultdict(list)


def take(url):
    """A connection that is as good as new. Tests kill PostgreSQL, so a kept one may have been cut."""
    with suppress(IndexError):
        while True:
            connection = idle[url].pop()
            with suppress(psycopg.OperationalError):
                connection.execute("reset all")
                return connection
            connection.close()
    return psycopg.connect(url, autocommit=True, prepare_threshold=None)


def give_back(url, connection):
    idle[url].append(connection)


@contextmanager
def borrowed(url):
    """A connection that commits each statement. No other thread uses it meanwhile."""
    connection = take(url)
    try:
        yield connection
    finally:
        give_back(url, connection)


def close_all(url):
    for connection in idle.pop(url, []):
        connection.close()
