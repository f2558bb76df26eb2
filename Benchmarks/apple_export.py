"""Writes a made-up Apple Health export: a phone and a watch, with the mix of records that real ones have."""

import random
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

DEVICE = (
    "&lt;&lt;HKDevice: 0x3018d4a50&gt;, name:{0}, manufacturer:Apple"
    " Inc., model:{0}, hardware:{0}6,2, software:10.1&gt;"
)
WATCH = f'sourceName="Apple Watch" sourceVersion="10.1" device="{DEVICE.format("Watch")}"'
PHONE = f'sourceName="iPhone" sourceVersion="17.1" device="{DEVICE.format("iPhone")}"'
APP = 'sourceName="Diary" sourceVersion="4"'
MOTION = '  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="1"/>\n'
# About what one day takes at a density of 1.
DAY_BYTES = 258_000


def stamp(instant: datetime) -> str:
    return f"{instant.isoformat(' ')[:19]} +0000"


def record(kind: str, source: str, unit: str, start: datetime, seconds: int, value: object, inner: str = "") -> str:
    family, end = "Quantity" if unit else "Category", stamp(start + timedelta(seconds=seconds))
    unit_text = f' unit="{unit}"' if unit else ""
    head = (
        f' <Record type="HK{family}TypeIdentifier{kind}" {source}{unit_text} creationDate="{end}" '
        f'startDate="{stamp(start)}" endDate="{end}" value="{value}"'
    )
    return f"{head}>\n{inner} </Record>\n" if inner else f"{head}/>\n"


class Export:
    def __init__(self, density: float, seed: int) -> None:
        self.density = density
        self.random = random.Random(seed)

    def times(self, day: datetime, count: int, first_hour: int = 7) -> Iterator[tuple[datetime, int]]:
        """Stretches that do not overlap, through the waking day."""
        total = round(count * self.density)
        step = (23 - first_hour) * 3600 // total
        for index in range(total):
            start = first_hour * 3600 + index * step + self.random.randrange(step // 3)
            yield day + timedelta(seconds=start), self.random.randrange(step // 6, step * 2 // 3)

    def series(
        self, kind: str, source: str, unit: str, count: int, low: float, high: float
    ) -> Callable[[datetime], str]:
        def write(day: datetime) -> str:
            return "".join(
                record(
                    kind, source, unit, start, seconds, round(self.random.uniform(low, high), None if low >= 1 else 3)
                )
                for start, seconds in self.times(day, count)
            )

        return write

    def heart(self, day: datetime) -> str:
        return "".join(
            record("HeartRate", WATCH, "count/min", start, 0, self.random.randrange(52, 130), MOTION)
            for start, _ in self.times(day, 230, first_hour=0)
        )

    def vitals(self, day: datetime) -> str:
        noon = day + timedelta(hours=12)
        rows = [record("RestingHeartRate", WATCH, "count/min", noon, 3600, self.random.randrange(54, 66))]
        for hour in (2, 6, 11, 16, 21):
            at = day + timedelta(hours=hour)
            rows.append(record("HeartRateVariabilitySDNN", WATCH, "ms", at, 60, self.random.randrange(25, 80)))
        if day.weekday() in (0, 3):
            rows.append(record("BodyMass", APP, "kg", noon, 0, round(self.random.gauss(78, 0.6), 1)))
        if day.weekday() == 5:
            rows.append(record("VO2Max", WATCH, "mL/min·kg", noon, 0, round(self.random.gauss(41, 1), 1)))
            rows.append(record("MindfulSession", APP, "", noon, 600, "HKCategoryValueNotApplicable"))
        return "".join(rows)

    def sleep(self, day: datetime) -> str:
        start = day + timedelta(minutes=self.random.randrange(-90, -10))
        rows = [record("SleepAnalysis", PHONE, "", start, 8 * 3600, "HKCategoryValueSleepAnalysisInBed")]
        for stage, minutes in [
            ("AsleepCore", 30),
            ("AsleepDeep", 15),
            ("AsleepCore", 20),
            ("AsleepREM", 20),
            ("Awake", 3),
        ] * 5:
            seconds = round(minutes * self.random.uniform(0.7, 1.3)) * 60
            rows.append(record("SleepAnalysis", WATCH, "", start, seconds, f"HKCategoryValueSleepAnalysis{stage}"))
            start += timedelta(seconds=seconds)
        return "".join(rows)

    def food(self, day: datetime) -> str:
        """Like most people, this one kept a diary for only some months."""
        nutrients = [
            ("EnergyConsumed", "kcal", 650),
            ("Protein", "g", 28),
            ("Carbohydrates", "g", 75),
            ("FatTotal", "g", 24),
        ]
        return "".join(
            record(
                f"Dietary{kind}",
                APP,
                unit,
                day + timedelta(hours=hour),
                0,
                round(amount * self.random.uniform(0.6, 1.4)),
            )
            for hour in ((8, 13, 19) if day.month <= 3 else ())
            for kind, unit, amount in nutrients
        )

    def workout(self, day: datetime) -> str:
        if day.weekday() % 2:
            return ""
        start, minutes = day + timedelta(hours=17), self.random.randrange(25, 60)
        kind = self.random.choice(["Running", "Cycling", "TraditionalStrengthTraining", "Yoga"])
        times = f'startDate="{stamp(start)}" endDate="{stamp(start + timedelta(minutes=minutes))}"'
        return (
            f' <Workout workoutActivityType="HKWorkoutActivityType{kind}" duration="{minutes}"'
            f' durationUnit="min" {WATCH} {times}>\n'
            f'  <WorkoutStatistics type="HKQuantityTypeIdentifierActiveEnergyBurned" {times}'
            f' sum="{minutes * 7}" unit="kcal"/>\n'
            " </Workout>\n"
        )

    def kinds(self) -> list[Callable[[datetime], str]]:
        steps = 260 / self.density
        return [
            self.heart,
            self.series("StepCount", WATCH, "count", 45, 5, steps),
            self.series("StepCount", PHONE, "count", 25, 5, steps),
            self.series("DistanceWalkingRunning", WATCH, "km", 60, 0.005, 0.2),
            self.series("BasalEnergyBurned", WATCH, "kcal", 50, 0.5, 40),
            self.series("ActiveEnergyBurned", WATCH, "kcal", 170, 0.1, 6),
            self.series("AppleExerciseTime", WATCH, "min", 25, 1, 1),
            self.vitals,
            self.sleep,
            self.food,
            self.workout,
        ]


def write_export(path: Path, megabytes: int, years: int, seed: int = 1) -> int:
    """Like Apple's, it lists one kind of record after another. Returns the size of its XML in bytes."""
    last_day = datetime.combine(date.today() - timedelta(days=2), datetime.min.time(), UTC)
    days = [last_day - timedelta(days=back) for back in reversed(range(years * 365))]
    export = Export(megabytes * 1e6 / (len(days) * DAY_BYTES), seed)
    name = "apple_health_export/export.xml"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(name, "w", force_zip64=True) as xml:
            xml.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">\n')
            for kind in export.kinds():
                for day in days:
                    xml.write(kind(day).encode())
            xml.write(b"</HealthData>\n")
        return archive.getinfo(name).file_size
