import Foundation

/// One sleep, with a timeline or with totals.
struct GivenSleep {
    var start: Moment
    var end: Date
    var stages: [SleepSegment] = []
    /// Minutes, by the keys of the sleep tracker's details.
    var totals: [String: Double] = [:]
    var provider: String
    var source: String?
    /// Whether it may be only part of its night, so that it replaces just the sleep that began at the same time.
    var isPartial: Bool = false
}

extension Harvest {
    static let entries: String = "patient_data_entry_values"
    private static let mostStages: Int = 500

    /// - Parameter amount: In the tracker's first unit, unless another is given.
    func add(
        _ amount: Double, in unit: MarkerUnit? = nil, to tracker: Tracker, at given: Moment, provider: String,
        notes: String? = nil
    ) throws {
        let (moment, unit) = (try checked(given), unit ?? tracker.referenceUnit)
        do { try tracker.checkPlausible(amount, in: unit) } catch {
            throw InputProblem("\(tracker.name), \(amount.text(upTo: 2)): \(error.message)")
        }
        guard tracker.input != .rating || amount == amount.rounded() else {
            throw InputProblem("\(tracker.name) must be a whole number.")
        }
        func slot(_ instant: Date) -> Slot {
            Slot(provider, tracker.key, "\(Int((instant.timeIntervalSince1970 / 3600).rounded(.down)))")
        }
        // A day's total speaks for all of its hours.
        if !moment.hasTime {
            let bounds = [moment.day, moment.day.advanced(by: 1)].map {
                Moment($0, seconds: 0, in: moment.zone).instant
            }
            for hour in stride(from: bounds[0], to: bounds[1], by: 3600) {
                try cover(slot(hour), of: Self.entries, on: moment.day)
            }
        }
        try add(
            row(of: tracker, amount.rounded(places: 6), unit, at: moment, provider: provider, notes: notes),
            to: Self.entries, in: moment.hasTime ? slot(moment.instant) : Slot(provider, tracker.key, "\(moment.day)"),
            on: moment.day,
            as: tracker.name)
    }

    /// A device's hours take the place of a total that it gave for their day.
    func dropTotal(of tracker: Tracker, on day: Day, provider: String) throws {
        try cover(Slot(provider, tracker.key, "\(day)"), of: Self.entries, on: day)
    }

    func add(_ sleep: GivenSleep) throws {
        guard let tracker = catalog.tracking.tracker("SLEEP") else { return }
        let start = try checked(sleep.start)
        let end = try checked(Moment(sleep.end, in: sleep.start.zone))
        let minutes = (end.instant.timeIntervalSince(start.instant) / 60).rounded(places: 4)
        guard tracker.plausible.contains(minutes) else {
            throw InputProblem(
                """
                A sleep on \(end.day) lasts \(minutes.text(upTo: 0)) minutes, and only \
                \(Int(tracker.plausible.lowerBound)) to \(Int(tracker.plausible.upperBound)) can be kept.
                """
            )
        }
        var stages = sleep.stages
        var totals = sleep.totals.mapValues { ($0 * 100).rounded(.down) / 100 }
        // One unbroken stretch says nothing about waking, and a timeline that is too long is kept as its totals.
        if stages.count > Self.mostStages {
            for (key, stage) in [("awake", SleepSegment.Stage.awake), ("deep", .deep), ("rem", .rem)]
            where stages.contains(where: { $0.stage == stage }) {
                totals[key] = stages.filter { $0.stage == stage }.sum { $0.end.timeIntervalSince($0.start) / 60 }
                    .rounded(.down)
            }
        }
        if stages.count > Self.mostStages || stages.map(\.stage) == [.asleep] { stages = [] }
        guard totals.values.allSatisfy({ $0 >= 0 }), totals.values.sum(of: { $0 }) <= minutes else {
            throw InputProblem("The stages of the sleep on \(end.day) add up to more than its length.")
        }
        let night = Night.day(endingAt: end.clock, in: .gmt)
        var row = row(
            of: tracker, minutes, tracker.referenceUnit, at: start, provider: sleep.provider, notes: sleep.source)
        row["ended_at"] = .string(end.instant.iso8601)
        row["local_end_time"] = .string(end.clock.iso8601)
        row["local_day"] = "\(night)"
        row["details"] = .object(totals.mapValues(JSON.number))
        row["stages"] =
            stages.isEmpty
            ? .null
            : .array(
                stages.map {
                    [
                        "stage": .string($0.stage.rawValue), "start": .string($0.start.iso8601),
                        "end": .string($0.end.iso8601),
                    ]
                })
        try add(
            row, to: Self.entries,
            in: Slot(sleep.provider, tracker.key, sleep.isPartial ? start.instant.iso8601 : "\(night)"), on: night,
            as: tracker.name)
    }

    private func row(
        of tracker: Tracker, _ amount: Double, _ unit: MarkerUnit, at moment: Moment, provider: String, notes: String?
    ) -> [String: JSON] {
        [
            "field_id": .string(tracker.fieldID), "field_value": .number(amount),
            "unit": JSON(unit.symbol.isEmpty ? nil : unit.symbol),
            "recorded_at": .string(moment.instant.iso8601), "time_zone": .string(context.name(of: moment.zone)),
            "local_time": .string(moment.clock.iso8601),
            "local_day": "\(moment.day)", "details": [:], "notes": JSON(notes?.stored(2000)),
            "provider": .string(provider), "ended_at": .null, "local_end_time": .null,
            "stages": .null,
        ]
    }
}
