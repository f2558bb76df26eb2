from datetime import UTC, datetime

import pytest
from playwright.sync_api import sync_playwright

from browser import Visitor


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        # The same engine as the whole browser, for about a quarter less CPU.
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium-headless-shell")


@pytest.fixture
def open_browser(chromium, server):
    visitors = []

    def open_one(size="desk", at=server, **options):
        visitors.append(Visitor(chromium, at, size, **options))
        return visitors[-1]

    yield open_one
    for visitor in visitors:
        visitor.close()


@pytest.fixture
def visitor(open_browser, patient):
    """A browser in which `patient` is signed in."""
    visitor = open_browser()
    visitor.sign_in(patient.email)
    return visitor


@pytest.fixture
def around_noon(patient):
    """Puts the patient in a zone where it is about noon, so that no test straddles their midnight."""
    patient.update(time_zone=f"Etc/GMT{datetime.now(UTC).hour - 12:+d}", region="uk")
