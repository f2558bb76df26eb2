"""HL7 version 2 result messages."""

import pytest

from formats.imported import day, utc

HDL = "2085-9^HDL^LN"


def stamp(days_ago):
    return day(days_ago).replace("-", "") + "0800"


def obx(code, value, unit, limits="", status="F", kind="NM", time=""):
    return f"OBX|1|{kind}|{code}||{value}|{unit}|{limits}||||{status}|||{time}"


def message(order, *results, patient="p1"):
    """Its first result is its fourth segment."""
    header = f"MSH|^~\\&|LAB||||{stamp(1)}||ORU^R01|{order}|P|2.5.1"
    return "\r".join([header, f"PID|1||{patient}", f"OBR|1||{order}|PANEL|||{stamp(5)}", *results, ""])


@pytest.fixture(scope="module")
def results(new_account):
    return new_account("Asia/Tokyo").load(
        message(
            "A",
            obx("2276-4^Ferritin^LN", "", "ng/mL", status="I"),
            obx("2276-4^Ferritin^LN", 700, "ng/mL", status="W"),
            obx(HDL, 48, "mg/dl", status="P"),
            obx("30522-7^CRP^LN", "<^0.5", "mg/L", "<3.0", kind="SN"),
            obx("L7^Local^L^1558-6^Glucose^LN", "^92", "mg/dL", "70_105", kind="SN", time=stamp(4) + "-0500"),
            "NTE|1||Drawn \\T\\ spun",
            obx("777-3^PLT^LN", 220, "x10*9/L", "[ 150 - 400 ]"),
            obx("A1C^HbA1c^L", 5.2, "%", "4 to 5.6"),
        )
        + message("A", obx(HDL, 51, "mg/dl", ">40"))
        + message("B", obx("2571-8^TG^LN", 130, "mg/dL", status="C"))
        + message("B", obx("2571-8^TG^LN", 310, "mg/dL"))
    )


@pytest.mark.parametrize(
    ("marker", "stored"),
    [
        pytest.param("HDL Cholesterol", (None, 51, "mg/dL", 40, None), id="final replaces preliminary"),
        pytest.param("Triglycerides", (None, 130, "mg/dL", None, None), id="a correction replaces a later final"),
        pytest.param("hs-CRP", ("<", 0.5, "mg/L", None, 3), id="a comparator"),
        pytest.param("Glucose", (None, 92, "mg/dL", 70, 105), id="an alternate code"),
        pytest.param("Platelets", (None, 220, "10^9/L", 150, 400), id="a range in brackets"),
        pytest.param("HbA1c", (None, 5.2, "%", 4, 5.6), id="a local code"),
    ],
)
def test_results(results, marker, stored):
    assert results.values(marker, "comparator marker_value marker_unit lab_range_low lab_range_high") == [stored]


def test_pending_and_wrong_results_are_skipped_with_their_lines(results):
    assert (results.values("Ferritin"), sorted(results.skipped)) == ([], [4, 5])


def test_a_time_is_the_results_own_or_else_its_orders_in_the_persons_zone(results):
    assert results.values("Glucose", "reading_date is_fasting notes") == [(utc(4, "13:00"), True, "Drawn & spun")]
    assert results.values("HbA1c", "reading_date") == [(utc(6, "23:00"),)]


@pytest.mark.parametrize("statuses", ["FP", "PF", "FC"])
def test_the_samples_of_a_tolerance_test_do_not_replace_each_other(account, statuses):
    def samples(statuses, values):
        times = [stamp(5), stamp(5)[:8] + "1000"]
        results = zip(values, statuses, times, strict=True)
        return message("A", *(obx("2345-7^Glucose^LN", v, "mg/dL", status=s, time=t) for v, s, t in results))

    account.load(samples(statuses, [120, 450]))
    assert sorted(account.values("Glucose", "marker_value")) == [(120,), (450,)]
    account.load(samples("CC", [121, 451]))
    assert sorted(account.values("Glucose", "marker_value")) == [(121,), (451,)]


def test_a_final_result_replaces_the_preliminary_one_beside_it(account):
    account.load(message("A", obx(HDL, 48, "mg/dL", status="P"), obx(HDL, 51, "mg/dL")))
    assert account.values("HDL Cholesterol", "marker_value") == [(51,)]


def test_a_final_result_in_a_later_file_replaces_the_preliminary_one(account):
    account.load(message("A", obx(HDL, 48, "mg/dL", status="P")))
    assert account.values("HDL Cholesterol", "marker_value notes") == [(48, "Preliminary")]
    account.load("\ufeff" + message("A", obx(HDL, 51, "mg/dL")).replace("\r", "\n"))
    assert account.values("HDL Cholesterol", "marker_value notes") == [(51, None)]


def test_several_patients_are_never_mixed(account):
    both = message("A", obx(HDL, 41, "mg/dL")) + message("B", obx(HDL, 62, "mg/dL"), patient="p2")
    assert "--patient p2" in account.refusal(both)
    assert account.load(both, "--patient", "p2").values("HDL Cholesterol") == [(62, "mg/dL")]


def test_a_message_that_is_cut_short_stores_nothing(account):
    whole = message("A", obx(HDL, 41, "mg/dL"), obx("2571-8^TG^LN", 130, "mg/dL"))
    assert "cut short" in account.refusal(whole[: whole.rindex("130") + 2])
