"""Today, on a phone: how many taps each job takes, and what can be done from there."""

import io
import re
import uuid

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from api.seeding import day, helping, own_food
from daily.medicines import do, doses, prescribe
from harness import PASSWORD, new_email

# Counts every press of a pointer, across pages.
COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"
# What has run over the edge of its own box, or has had a word broken in two.
BROKEN_TEXT = """() => {
    const broken = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (!parent.checkVisibility() || parent.closest("svg, option, .visually-hidden, .skip, table")) continue;
        if (parent.getBoundingClientRect().width <= 1) continue;
        for (const word of node.data.matchAll(/[A-Za-z]{3,13}/g)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const boxes = [...range.getClientRects()];
            if (boxes.length > 1 || boxes.some(box => box.right > innerWidth)) broken.push(word[0]);
        }
    }
    return broken;
}"""


def taps(phone):
    return int(phone.page.evaluate("{ const taps = sessionStorage.taps ?? 0; sessionStorage.taps = 0; taps }"))


@pytest.fixture
def phone(open_browser, patient, around_noon):
    zone = patient.table("users").select("time_zone").execute().data[0]["time_zone"]
    phone = open_browser("phone", timezone_id=zone)
    phone.page.add_init_script(COUNT_TAPS)
    phone.sign_in(patient.email)
    return phone


def open_today(phone):
    phone.page.goto("/today")
    taps(phone)


def test_a_first_score_takes_at_most_25_taps_from_signing_up(open_browser):
    phone = open_browser("phone")
    phone.page.add_init_script(COUNT_TAPS)
    phone.page.goto("/sign-up")

    def tap_and_type(label, text):
        phone.field(label).click()
        phone.field(label).fill(text)

    tap_and_type("Email", new_email())
    tap_and_type("Password", PASSWORD)
    phone.press("Create account")
    tap_and_type("Date of birth", "1974-05-02")
    phone.page.get_by_label("Female").first.click()
    phone.press("Save and continue")
    phone.inspect("first-questions")
    for question in phone.page.locator(".thread > fieldset").all():
        question.locator("label").nth(1).click()
    phone.press("See my score")
    phone.sees("Provisional", "out of 100")
    assert taps(phone) <= 25
    phone.follow("Answer the questions")
    assert 3 <= phone.page.locator(".thread").count() <= 5


def test_a_dose_takes_one_tap_a_pressure_three_and_a_usual_meal_two_at_most(phone, patient):
    prescribe(patient, "Ramipril", "08:00", "20:00", dose="5 mg")
    prescribe(patient, "Paracetamol")
    do(patient, "save_pressure", id=str(uuid.uuid4()), systolic=131, diastolic=82, day=day(2))
    for back, names in [(1, ["Soup"]), (2, ["Rice", "Dal"]), (3, ["Rice", "Dal"])]:
        for name in names:
            do(patient, "log_food", id=str(uuid.uuid4()), helping=helping(name=name), day=day(back), meal="lunch")
    open_today(phone)
    phone.inspect("today-due")
    phone.press("Take Ramipril 5 mg, 08:00")
    assert (taps(phone), [count for *_, count in doses(patient)]) == (1, [1])
    assert phone.page.evaluate("document.activeElement.id") == "doses"

    phone.follow("Log Blood pressure")
    phone.field("Systolic").click()
    phone.page.keyboard.type("128")
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.type("79")
    phone.press("Save")
    phone.sees("Latest 128/79")
    assert taps(phone) == 3

    phone.press("Log your usual lunch")
    eaten = patient.table("food_logs").select("food_name").order("local_day", desc=True).limit(2).execute().data
    assert (taps(phone), sorted(row["food_name"] for row in eaten)) == (1, ["Dal", "Rice"])
    phone.press("Undo")
    phone.sees("Your usual lunch")

    phone.press("Skip Ramipril 5 mg, 20:00")
    phone.press("Take Paracetamol")
    phone.sees("Taken", "Skipped", "Last taken today at")
    phone.inspect("today-done")
    phone.press("Undo Ramipril 5 mg, 08:00")
    assert [count for *_, count in doses(patient)] == [1, 0]


def test_a_medicine_gets_its_times_and_days(phone, patient):
    phone.page.goto("/screens/SCREEN_MEDICATIONS")
    phone.follow("Add a medicine")
    phone.fill({"Name": "Methotrexate"})
    phone.press("Save")
    phone.sees("Give a time, or choose")
    phone.field("Mon").check()
    phone.press("Save")
    phone.sees("Once a day, on Mon")
    phone.follow("Methotrexate")
    phone.fill({"Time 1": "21:00", "Time 2": "09:00"})
    phone.inspect("medicine-form")
    phone.press("Save")
    phone.sees("09:00 and 21:00, on Mon")
    phone.follow("Methotrexate")
    phone.field("Only as needed").check()
    phone.press("Save")
    (row,) = patient.rows("patient_medications")
    assert (row["dose_times"], row["times_per_day"]) == ([], None)


def test_travel_is_noticed_and_asks_before_it_moves_doses(open_browser, patient):
    patient.update(time_zone="Europe/London")
    prescribe(patient, "Ramipril", "08:00")
    phone = open_browser("phone", timezone_id="Asia/Tokyo")
    phone.sign_in(patient.email)
    phone.page.goto("/today")
    phone.press("Use that time")
    phone.inspect("today-travel")
    assert re.search(r"Ramipril\s+[45]:00 PM", phone.text)
    phone.press("Move to Tokyo time")
    assert re.search(r"Ramipril\s+8:00 AM", phone.text)


def test_an_own_tracker_is_made_pinned_ordered_and_found(phone):
    open_today(phone)
    phone.follow("Log anything")
    phone.inspect("add")
    phone.follow("Make your own tracker")
    phone.fill({"Name": "Knee <pain>"})
    phone.inspect("own-tracker-form")
    phone.press("Make tracker")
    phone.follow("Log")
    phone.field("6").check()
    phone.press("Save")
    phone.sees("6 of 10")
    phone.inspect("own-tracker")
    phone.page.goto("/today/edit")
    phone.fill({"Pin something else": "Weight"})
    phone.press("Pin")
    phone.press("Move Weight up")
    phone.press("Unpin Food")
    phone.inspect("edit-today")
    phone.page.goto("/today")
    titles = phone.page.locator(".glances .row-title").all_inner_texts()
    assert titles[-2:] == ["Weight", "Knee <pain>"] and "Food" not in titles
    phone.follow("Search everything")
    phone.page.keyboard.type("kene")
    expect(phone.page.locator("#results .row-title").first).to_have_text("Knee <pain>")
    phone.inspect("search")


def test_results_are_filtered_and_have_sparklines(phone, patient):
    # The total cholesterol is in a better range too, but by less than it varies by itself.
    for name, values in {
        "LDL Cholesterol": (171, 96),
        "Triglycerides": (120, 230),
        "Total Cholesterol": (203, 197),
    }.items():
        for back, value in zip((200, 5), values, strict=True):
            patient.record(name, value, "mg/dL", reading_date=f"{day(back)}T12:00:00Z")
    patient.record("TSH", 2, "mIU/L", reading_date=f"{day(90)}T12:00:00Z")
    phone.page.goto("/results")
    assert phone.page.locator(".sparkline").count() == 3
    phone.inspect("results-at-a-glance")
    for choice, names in [("Out of range", ["Triglycerides"]), ("Improved", ["LDL Cholesterol"])]:
        phone.follow(choice)
        assert phone.page.locator(".flow .row-title").all_inner_texts() == names
    phone.sees("New 3")


def test_a_barcode_is_read_from_a_photo(phone, patient):
    do(patient, "save_own_food", food=own_food(str(uuid.uuid4()), name="Oat bar", barcode="036000291452"))
    bars = zxingcpp.create_barcode("036000291452", zxingcpp.BarcodeFormat.UPCA).to_image(scale=5)
    photos = [Image.new("L", (600, 400), 180), Image.fromarray(bars).rotate(4, Image.BICUBIC, True, fillcolor=255)]
    phone.page.goto(f"/food/{day(1)}/snack")
    phone.follow("Scan a barcode")
    for photo, outcome in zip(photos, ["No barcode could be read", "Oat bar"], strict=True):
        photo.save(content := io.BytesIO(), "JPEG")
        with phone.page.expect_navigation():
            file = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": content.getvalue()}
            phone.field("Photo of the barcode").set_input_files(file)
        phone.sees(outcome)


def test_a_day_can_be_logged_by_keyboard(phone, patient):
    prescribe(patient, "Ramipril", "08:00")
    open_today(phone)
    for _ in range(20):
        phone.page.keyboard.press("Tab")
        if phone.page.evaluate("document.activeElement.ariaLabel") == "Take Ramipril, 08:00":
            break
    with phone.page.expect_navigation():
        phone.page.keyboard.press("Enter")
    assert len(doses(patient)) == 1


def test_a_year_s_dashboard_is_under_120_kb_and_pages_hold_at_twice_the_text_size(open_browser):
    phone = open_browser("phone")
    phone.page.goto("/sign-in")
    phone.press("Explore a sample patient")
    loaded = "performance.getEntries().map(file => file.encodedBodySize ?? 0)"
    assert 50_000 < sum(phone.page.evaluate(loaded)) < 120_000
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    paths = """/ /today /today/edit /add /add/pressure /add/labs /search?q=sleep /reminders /offline /food /food/goals
        /browse /results /markers/ldl_c /markers/sbp /pillars/sleep /pillars/sleep/behaviors /steps /change /what-if
        /indices /trackers/SLEEP /trackers/PROTEIN/log /screens/SCREEN_MEDICATIONS /energy /workouts /learn /questions
        /questions/sleep /settings /profile /import /sync /care /documents /trackers"""
    faults = {}
    for path in paths.split():
        assert phone.page.goto(path).ok, path
        assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        phone.screenshot("large" + re.sub(r"\W", "-", path))
        is_too_wide = phone.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        faults[path] = phone.page.evaluate(BROKEN_TEXT) + ["scrolls sideways"] * is_too_wide
    assert not any(faults.values()), str({path: words for path, words in faults.items() if words})
