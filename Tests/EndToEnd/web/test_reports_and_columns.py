"""Photos of a lab report, tables that need explaining, near matches and documents, in a browser."""

import io
import json
from datetime import date, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

DAY = date.today() - timedelta(days=9)
READINGS = "patient_marker_values_history"
PAGES = [
    [("Potassium", "3.5 - 5.1", "6.4", "mmol/L"), ("Haemoglobin", "120 - 155", "131", "g/L")],
    [
        ("Ferritin", "15 - 150", "48", "ng/mL"),
        ("Triglycerides screen", "0.4 - 1.7", "0.9", "mmol/L"),
        ("Gastrin", "13 - 60", "31", "U/L"),
    ],
]


def printed(visitor, rows):
    cells = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    printer = visitor.context.new_page()
    printer.set_viewport_size({"width": 800, "height": 1000})
    printer.set_content(f"""<body style="font: 17px/2 Inter; margin: 60px"><h2>Riverside Laboratory</h2>
        <p>Collected: {DAY:%d %b %Y}</p><table width=100%><tr><td>Test<td>Reference<td>Result<td>Unit{cells}</table>""")
    return printer


def photographed(printer, degrees):
    page = Image.open(io.BytesIO(printer.screenshot(scale="css"))).convert("L").resize((1600, 2000), Image.LANCZOS)
    shaded = Image.composite(page, page.point(lambda shade: shade * 0.6), Image.linear_gradient("L").resize(page.size))
    photo = io.BytesIO()
    shaded.rotate(degrees, Image.BICUBIC, expand=True, fillcolor=90).save(photo, "JPEG")
    return photo.getvalue()


def upload(visitor, title, *files):
    visitor.page.goto("/import")
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": content} for name, content in files]
    visitor.page.locator("input[type=file]").set_input_files(chosen)
    arrives(visitor, title)


def arrives(visitor, title):
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(title, timeout=180_000)
    visitor.page.wait_for_load_state()


def stored(patient):
    return {row["marker_name"]: row["marker_value"] for row in patient.rows(READINGS, data_source="import")}


@pytest.fixture(params=["phone", "desk"])
def at(request, open_browser, patient):
    visitor = open_browser(request.param)
    visitor.sign_in(patient.email)
    return visitor


def test_photos_of_two_pages_are_confirmed_beside_their_pictures(at, patient):
    photos = [("image.jpg", photographed(printed(at, rows), tilt)) for rows, tilt in zip(PAGES, (4, -3), strict=True)]
    upload(at, "Check the results", *photos)
    rows = at.page.locator(".review")
    expect(at.page.locator(".group").first).to_contain_text("Save it as Triglycerides")
    assert (
        rows.count(),
        rows.locator(".piece").count(),
        at.page.locator(".review :checked[type=checkbox]").count(),
    ) == (5, 5, 0)
    assert (
        at.page.request.get(rows.locator("image").first.get_attribute("href")).headers["content-type"] == "image/jpeg"
    )
    at.inspect("import-photos")
    for name in ("Potassium", "Ferritin", "Save it as Triglycerides"):
        at.page.get_by_role("checkbox", name=name).check()
    at.press("Save selected results")
    assert stored(patient) == {"Potassium": 6.4, "Ferritin": 48, "Triglycerides": 0.9}
    assert {row["local_day"] for row in patient.rows(READINGS)} == {str(DAY)}
    assert len({row["document_id"] for row in patient.rows(READINGS, data_source="import")}) == 2
    at.page.get_by_role("link", name="Documents").click()
    at.inspect("documents")
    at.page.get_by_role("link", name="Lab report, page 1").click()
    at.sees("Read from it")
    at.inspect("document")
    at.page.goto("/documents/new")
    at.inspect("document-new")


def test_the_command_gives_a_pdfs_draft_and_stores_nothing(server, visitor, patient, tmp_path):
    printed(visitor, PAGES[0] + PAGES[1]).pdf(path=tmp_path / "report.pdf")
    words = ("import", str(tmp_path / "report.pdf"), "--user", patient.email)
    draft = json.loads(server.command(*words, "--dry-run", "--json").stdout)
    assert [
        tuple(row[key] for key in ("marker_name", "marker_value", "marker_unit", "is_ticked"))
        for row in draft["results"]
    ] == [
        ("Potassium", 6.4, "mmol/L", True),
        ("Hemoglobin", 131, "g/L", True),
        ("Ferritin", 48, "ng/mL", True),
        ("Triglycerides screen", 0.9, "mmol/L", False),
        ("Gastrin", 31, "U/L", False),
    ]
    assert "confirmed row by row" in server.command(*words).stderr and stored(patient) == {}


def test_a_person_says_which_column_is_which(at, patient):
    upload(at, "Before we go on", ("log.csv", f"Wann,Morgens,Laune\n{DAY},61,<b>ok</b>\n".encode()))
    at.sees("<b>ok</b>")
    at.page.get_by_label("Morgens").select_option(label="Pulse")
    at.inspect("import-columns")
    at.press("Go on")
    arrives(at, "Ready to import")
    at.press("Say what the columns are")
    arrives(at, "Before we go on")
    at.page.get_by_label("Morgens").select_option(label="Resting Heart Rate")
    at.press("Go on")
    arrives(at, "Ready to import")
    at.press("Import")
    arrives(at, "Imported")
    assert stored(patient) == {"Resting Heart Rate": 61}
    at.page.goto("/import/choices")
    at.inspect("import-choices")
    at.page.get_by_role("button", name="Forget").click()
    at.sees("Nothing to remember")


def test_repeated_columns_outlast_the_question_and_their_dangerous_results_raise_notices(at, patient):
    earlier = DAY - timedelta(days=90)
    rows = [
        f"{earlier},71,12",
        "Test,Unit,Date,Result,Date,Result",
        f"Potassium,mmol/L,{earlier},4.1,{DAY},6.9",
        f"# Neutrophils,10^9/L,{earlier},3.2,{DAY},0.3",
        f"# Ferritin,ng/mL,{earlier},48,,",
    ]
    upload(at, "Ready to import", ("labs.csv", "".join(f"{row}\n" for row in rows).encode()))
    expect(at.page.get_by_text("The rows above the titles on line 2")).to_be_visible()
    at.inspect("import-repeated-columns")
    at.press("Say what the columns are")
    arrives(at, "Before we go on")
    at.inspect("import-repeated-columns-question")
    at.press("Go on")
    arrives(at, "Ready to import")
    at.press("Import")
    arrives(at, "Imported")
    assert sorted(row["marker_value"] for row in patient.rows(READINGS, data_source="import")) == [0.3, 3.2, 4.1, 6.9]
    notices = json.dumps(patient.rows("patient_notices")).lower()
    assert "potassium" in notices and "neutrophil" in notices


def test_a_near_match_is_offered_in_the_preview_and_on_the_tests_page(at, patient):
    rows = f"date,test,value,unit\n{DAY},Potasium,7.1,mmol/L\n{DAY},Feritin,48,ng/mL\n"
    upload(at, "Ready to import", ("labs.csv", rows.encode()))
    at.page.get_by_label("Feritin is Ferritin").check()
    at.inspect("import-near-match")
    at.press("Import")
    arrives(at, "Imported")
    assert stored(patient) == {"Potasium": 7.1, "Ferritin": 48}
    at.page.goto("/results")
    at.page.get_by_role("link", name="Is this Potassium?").click()
    at.inspect("marker-near-match")
    at.press("Yes, it is")
    assert stored(patient) == {"Potassium": 7.1, "Ferritin": 48}
    assert [row["urgency"] for row in patient.rows("patient_notices")] == ["today"]


def test_a_report_with_another_date_of_birth_is_queried_in_ones_own_record(at, patient):
    report = f"Patient: Jo Example\nDOB: 21/07/1955\nCollected: {DAY}\n\nPotassium 4.2 mmol/L 3.5-5.1\n"
    at.page.goto("/import/paste")
    at.page.locator("textarea").fill(report)
    at.page.locator("form:has(textarea) button[type=submit]").click()
    arrives(at, "Check the results")
    at.sees("This may be someone else's")
    at.inspect("report-of-someone-else")
    assert stored(patient) == {}
