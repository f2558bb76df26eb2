from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from browser import SIZES

ENTRIES = "patient_data_entry_values"
# These two are drawn as bars over a week.
SINGLE_SPANS = {"stages": "D", "heat-map": "M"}
CHARTS = {
    "bars": "/trackers/PROTEIN?",
    "stacked": "/trackers/PROTEIN/more?section=SOURCES_SERVINGS&",
    "horizontal": "/trackers/VEGETABLES/more?section=SOURCES&",
    "line": "/trackers/MOOD?",
    "area": "/trackers/OUTDOOR_TIME?",
    "heat-map": "/trackers/GRATITUDE?",
    "range": "/screens/SCREEN_SLEEP_CONSISTENCY?",
    "stages": "/screens/SCREEN_SLEEP_ANALYSIS?",
}

pytestmark = pytest.mark.usefixtures("around_noon")


def log_days(server, patient, days):
    """One entry a day for each kind of chart, going through every protein source."""
    sources = [name for (name,) in server.sql("select id from protein_types order by display_order")]
    [(greens,)] = server.sql(
        "select details #> '{source,options}' from data_entry_fields where tracker_key = 'VEGETABLES'"
    )
    rows = []
    for day in days:
        now = datetime.now(UTC) - timedelta(days=day)
        bedtime = now - timedelta(hours=13, minutes=day % 5 * 20)
        stages = [
            {
                "stage": stage,
                "start": str(bedtime + timedelta(hours=2 * k)),
                "end": str(bedtime + timedelta(hours=2 * k + 2)),
            }
            for k, stage in enumerate(["core", "deep", "rem", "core"])
        ]
        entries = [
            ("FIELD_PROTEIN_GRAMS", 50 + day % 4 * 25, {"meal": "lunch", "source": sources[day % 15]}),
            ("FIELD_VEGETABLES_SERVINGS", 1 + day % 4, {"source": greens[day % 4]}),
            ("FIELD_MOOD", 1 + day // 40 % 5, {}),
            ("FIELD_OUTDOOR_TIME_DURATION", 30 + day % 50, {}),
            ("FIELD_GRATITUDE", 1 + day % 3, {}),
        ]
        rows += [{"field_id": f, "field_value": v, "details": d, "recorded_at": str(now)} for f, v, d in entries]
        sleep = {"recorded_at": str(bedtime), "ended_at": stages[-1]["end"], "stages": stages}
        rows.append({"field_id": "FIELD_SLEEP_DURATION"} | sleep)
    patient.table(ENTRIES).insert([row | {"patient_id": patient.id} for row in rows], returning="minimal").execute()


def table(visitor):
    return visitor.page.locator("tr[data-x] td:last-child").all_text_contents()


def test_every_chart_type_draws_no_data_one_point_and_a_full_year(open_browser, server, patient):
    visitor = open_browser("phone")
    visitor.sign_in(patient.email)
    patient.table("patient_tracker_settings").insert(
        {"patient_id": patient.id, "tracker_key": "MOOD", "goal_at_least": 3, "goal_at_most": 4.5}
    ).execute()
    for name, days, span in [("none", [], "W"), ("one", [0], "W"), ("year", range(1, 366), "Y")]:
        if days:
            log_days(server, patient, days)
        for chart, path in CHARTS.items():
            visitor.page.goto(f"{path}span={SINGLE_SPANS.get(chart, span) if name == 'one' else span}")
            visitor.screenshot(f"chart-{chart}-{name}")
            drawn = visitor.page.locator("tr[data-x], .ranking .bar").count()
            one, year = {"stages": (4, 12), "horizontal": (1, 4), "heat-map": (1, None)}.get(chart, (1, 12))
            if name == "year" and year is None:
                assert drawn > 334
            else:
                assert drawn == {"none": 0, "one": one, "year": year}[name], (chart, name)
            assert ("Nothing is logged" in visitor.text) == (name == "none")

    visitor.page.goto(CHARTS["line"] + "span=Y")
    expect(visitor.page.locator(".plot .zone")).to_have_count(1)
    visitor.page.goto(CHARTS["stacked"] + "span=M")
    colours = visitor.page.locator(".swatch").evaluate_all("all => all.map(s => getComputedStyle(s).backgroundColor)")
    assert len(set(colours)) == 16


@pytest.mark.parametrize("size", SIZES)
def test_a_parent_card_leads_through_its_sections_to_a_child(open_browser, server, patient, size):
    log_days(server, patient, [0, 1, 8])
    visitor = open_browser(size, has_touch=True)
    page = visitor.page
    visitor.sign_in(patient.email)
    page.goto("/browse")
    expect(page.locator('[href="/browse/nutrition"]')).to_contain_text("Last entry: Today")
    expect(page.locator('[href="/browse/movement"]')).not_to_contain_text("Last entry")
    visitor.follow("Healthful Nutrition")
    visitor.inspect("browse-pillar")
    visitor.follow("Protein")
    assert table(visitor) == ["3 servings", "2 servings"]
    visitor.sees("3 of 30")
    visitor.inspect("tracker")
    page.locator(".plot").tap()
    expect(page.locator(".readout span")).to_contain_text("3 servings")

    page.get_by_role("link", name="g", exact=True).click()
    page.wait_for_url("**unit=g")
    assert table(visitor) == ["75 g", "50 g"]
    visitor.follow("Earlier")
    assert table(visitor) == ["50 g"]
    visitor.follow("Later")
    page.get_by_role("link", name="M", exact=True).click()
    page.wait_for_url("**span=M*")
    assert table(visitor) == ["50 g", "75 g", "50 g"]

    # The first tab opens by itself, with the parent's period and unit, and offers no period of its own.
    visitor.follow("Show more")
    assert table(visitor) == ["50 g (Lunch 50)", "75 g (Lunch 75)", "50 g (Lunch 50)"]
    assert page.get_by_role("navigation", name="Period").count() == 0
    expect(page.locator(".legend a:visible > span:not(.swatch)")).to_have_text(["Lunch"])
    page.get_by_text("4 with nothing recorded").click()
    expect(page.locator(".legend a:visible > span:not(.swatch)")).to_have_text(
        ["Lunch", "Breakfast", "Dinner", "Snack", "Unassigned"]
    )
    visitor.inspect("tracker-sections")
    with page.expect_navigation():
        page.dispatch_event(".legend", "pointerdown", {"pointerType": "touch", "clientX": 300})
        page.dispatch_event(".legend", "pointerup", {"pointerType": "touch", "clientX": 100})
    expect(page.locator(".section-tabs [aria-current]")).to_have_text("Type")
    visitor.follow("Sources")
    visitor.follow("Tofu")
    assert table(visitor) == ["50 g"]
    visitor.inspect("tracker-child")
    visitor.follow("Protein")
    visitor.follow("Protein")
    assert table(visitor) == ["50 g", "75 g", "50 g"]


def test_every_screen_takes_an_entry_through_its_form_and_draws_it(visitor, server, patient):
    page = visitor.page
    patient.record("Systolic Blood Pressure", 120, "mmHg")
    patient.record("VO2 Max", 40, "mL/kg/min")
    screens = [definition for (definition,) in server.sql("select definition from screens_base")]
    trackers = [tracker for screen in screens for tracker in screen["trackers"]]
    assert len(screens) == 46

    for tracker in trackers:
        page.goto(f"/trackers/{tracker['key']}/log")
        if tracker["input"] == "sleep":
            visitor.fill({"Went to bed": "23:00", "Got up": "07:00"})
        elif tracker["input"] == "rating":
            page.locator("[name=amount]").last.check()
        else:
            if page.locator("#unit").count():
                page.select_option("#unit", index=0)
            page.fill("#amount", str(tracker.get("usual") or max(1, tracker["plausible"][0])))
        for select in page.locator("select[name^=detail]").all():
            select.select_option(index=1)
        for field in page.locator("input[type=text][name^=detail]").all():
            field.fill("5")
        for box in page.locator("input[type=checkbox]").all()[:2]:
            box.check()
        visitor.press("Save")
        visitor.sees("Logged.")
    assert len(patient.rows(ENTRIES)) == len(trackers)

    def text(path):
        response = visitor.context.request.get(path)
        assert response.status == 200, path
        return response.text()

    for screen in screens:
        for span in ("D", "W", "M", "6M", "Y"):
            assert "<tr data-x" in text(f"/screens/{screen['screen']['id']}?span={span}"), (
                screen["screen"]["id"],
                span,
            )
    for tracker in trackers:
        for section in tracker["sections"]:
            assert 'class="legend' in text(f"/trackers/{tracker['key']}/more?section={section['id']}")
    children = """
        select tracker_key, substr(display_metric_id, 6)
        from display_metrics join data_entry_fields using (field_id) where kind = 'child'
    """
    for key, metric in server.sql(children):
        assert "chart-top" in text(f"/trackers/{key}/metrics/{metric}?span=D")
