"""All that each release offered to other programs is still there."""

import pytest

from releases import frozen, interface

each_release = pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)


def lines(release, name):
    return set((release / name).read_text().splitlines())


@pytest.fixture(scope="module")
def declarations():
    return interface.swift_declarations()


@each_release
def test_no_relation_catalog_entry_action_command_or_flag_is_gone(server, release):
    assert sorted(lines(release, "interface.txt") - interface.served(server)) == []


@each_release
def test_no_swift_declaration_is_gone_or_changed(declarations, release):
    assert sorted(lines(release, "swift.txt") - declarations) == []


@each_release
def test_no_closed_enum_has_a_new_case_and_no_protocol_a_new_requirement(declarations, release):
    """Either would stop an app from compiling."""
    released = lines(release, "swift.txt")
    closed = set()
    for line in released:
        owner, declaration = line.split(": ", 1)
        if declaration.startswith(("enum ", "protocol ")):
            closed.add(f"{owner}.{declaration.split()[1]}".removeprefix("-."))
    assert {"Meal", "SleepSegment.Stage", "Backend"} <= closed and "HealthKind" not in closed
    added = [line.split(": ", 1) for line in sorted(declarations - released)]
    assert [(owner, new) for owner, new in added if owner in closed and new.startswith(("case ", "requires "))] == []
