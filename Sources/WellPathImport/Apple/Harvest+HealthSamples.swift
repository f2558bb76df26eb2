import Foundation

extension Harvest {
    /// The stored rows that a kind is made into: a table, and where it holds others too, a column's values.
    package typealias Place = (relation: String, subject: (column: String, values: [String])?)

    package static let appleProvider: String = AppleKind.provider

    /// Reads a phone's samples, and keeps what they say of `days`.
    package func add(_ samples: [HealthSample], of kind: HealthKind, on days: ClosedRange<Day>) throws {
        let apple = AppleRecords(self)
        let types = kind.types.map { (name: $0.name, unit: $0.unit ?? "", kind: AppleKind(named: $0.name)) }
        for sample in samples {
            guard let type = types.first(where: { $0.name == sample.type }) else {
                throw ImportError("\"\(sample.type.excerpt)\" is not a type of \(kind.rawValue).")
            }
            // An export has whole seconds, and slots follow from the times.
            let (start, end) = (sample.start.wholeSeconds, sample.end.wholeSeconds)
            try attempt(line: nil) {
                guard let kind = type.kind else { return try add(workout: sample, from: start, to: end) }
                var record = AppleRecords.Record(
                    kind: kind, start: start, end: end, value: sample.value.flatMap { abs($0) < 1e15 ? $0 : nil },
                    unit: type.unit, stage: sample.name.flatMap(AppleKind.stage(named:)), sourceName: sample.source)
                record.metadata = [
                    "HKWasUserEntered": sample.isTyped == true ? "1" : nil, "HKTimeZone": sample.timeZone,
                    "HKFoodType": sample.name, "Meal": sample.meal,
                ].compactMapValues { $0 }
                try apple.keep(record)
            }
        }
        try apple.finish()
        summary.formats = [AppleKind.provider]
        keep(only: days)
    }

    package func place(of kind: HealthKind) -> Place {
        let kinds = kind.types.compactMap { AppleKind(named: $0.name) }
        switch kinds.first {
        case nil: return ("activities", nil)
        case .nutrient: return ("food_logs", nil)
        case .amount(let key), .minutes(let key): return place(ofTracker: key)
        case .sleep: return place(ofTracker: "SLEEP")
        case .reading:
            let names = kinds.compactMap { if case .reading(let key) = $0 { catalog.marker(key)?.name } else { nil } }
            return (Self.readings, ("marker_name", names))
        }
    }

    private func place(ofTracker key: String) -> Place {
        (Self.entries, ("field_id", [catalog.tracking.tracker(key)?.fieldID].compactMap { $0 }))
    }

    private func add(workout sample: HealthSample, from start: Date, to end: Date) throws {
        let type = sample.name?.nonEmpty ?? "Workout"
        var workout = GivenWorkout(
            start: Moment(start, in: zone(named: sample.timeZone)), type: type, name: type.inWords,
            seconds: sample.value ?? end.timeIntervalSince(start), provider: AppleKind.provider)
        (workout.metres, workout.calories) = (sample.distance, sample.calories)
        workout.heartRate = (sample.averageHeartRate, sample.highestHeartRate)
        try add(workout)
    }
}

extension Date {
    fileprivate var wholeSeconds: Date { Date(timeIntervalSince1970: timeIntervalSince1970.rounded(.down)) }
}
