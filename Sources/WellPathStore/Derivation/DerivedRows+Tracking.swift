import Foundation
import Postgres

extension DerivedRows {
    private static let rollups: TableSync = TableSync(
        table: "derived.rollups", key: ["metric_id", "grain", "period_end"],
        columns: [
            "period_start", "first_day", "average", "total", "least", "most", "entry_count", "day_count", "weight",
        ])
    private static let trackedAnswers: TableSync = TableSync(
        table: "public.patient_behavioral_values_history", key: ["id"],
        columns: [
            "question_number", "response_value", "response_text", "effective_date", "local_day", "last_day",
            "data_source",
            "created_at",
        ])

    /// Tracked answers that still held on `day` or later, in the form that their index serves.
    static func isTracked(onOrAfter day: Day?) -> SQL {
        "data_source = 'tracked_data_auto_update' and coalesce(last_day, 'infinity') >= \(day?.description ?? "-infinity")"
    }

    /// Replaces a tracker's rollups in the buckets that hold one of `days`, or in all.
    func write(rollups: RollupBatch, of tracker: Tracker, around days: Set<Day>?) throws -> Int {
        let metrics = catalog.tracking.metrics(of: tracker).map(\.id)
        // Until it has statistics of a new patient, the planner looks up a range in the index, but not a list.
        var owned: SQL = """
            stored.metric_id = any(\(metrics)) and stored.metric_id between
            (select min(id) from unnest(\(metrics)::text[]) as id) and (select max(id) from unnest(\(metrics)::text[]) as id)
            """
        if let days {
            let buckets = Grain.allCases.map { grain -> SQL in
                let spans = Set(days.map(grain.days(around:)))
                let (first, last) = (spans.map(\.lowerBound).min(), spans.map(\.upperBound).max()?.advanced(by: 1))
                return """
                    (stored.grain = \(literal: grain.rawValue) and \(.column("stored.first_day", isAmong: spans.map(\.lowerBound)))
                     and stored.period_end between \(first?.midnight.iso8601) and \(last?.midnight.iso8601))
                    """
            }
            // The outer bounds let the key's index find the rows without reading the metric's whole history.
            let (first, last) = (days.min()?.midnight.iso8601, days.max()?.advanced(by: 32).midnight.iso8601)
            owned = """
                \(owned) and stored.grain = any(\(Grain.allCases.map(\.rawValue))) and stored.period_end between \(first) and \(last)
                and (\(buckets.joined(by: " or ")))
                """
        }
        switch rollups {
        case .compared(let rollups): return try apply(sync(Self.rollups, rollups, replacing: owned))
        case .copied(let text, let count):
            try connection.run(
                "delete from derived.rollups as stored where stored.patient_id = \(patient) and \(owned)")
            try connection.copy("copy derived.rollups (\(RollupBatch.columns)) from stdin", from: text)
            return count
        }
    }

    /// Replaces the tracked answers that held on or after `day`, or all of them.
    func write(tracked answers: [Answer], since day: Day?) throws -> Int {
        let rows: [JSON] = answers.map { answer in
            [
                "id": .string(Self.id(of: "question \(answer.question)", on: answer.day)),
                "question_number": "\(answer.question)",
                "response_value": .number(answer.value),
                "response_text": JSON(catalog.question(answer.question)?.option(answer.value)?.text),
                "effective_date": .string(answer.givenAt.iso8601), "local_day": "\(answer.day)",
                "last_day": JSON(answer.lastDay?.description),
                "data_source": .string(answer.source.rawValue), "created_at": .string(answer.enteredAt.iso8601),
            ]
        }
        return try apply(sync(Self.trackedAnswers, rows, replacing: Self.isTracked(onOrAfter: day)))
    }
}
