"""The check that all that was derived step by step equals a rebuild from the facts."""

from contextlib import contextmanager

from databases import main_server


def assert_matches_a_rebuild(server):
    server.wait_for_catch_up()
    check = server.command("recompute", "--check")
    assert check.returncode == 0, check.stdout + check.stderr


@contextmanager
def checked_server(folder):
    """A main server, which is checked after its last test."""
    with main_server(folder) as server:
        yield server
        assert_matches_a_rebuild(server)
