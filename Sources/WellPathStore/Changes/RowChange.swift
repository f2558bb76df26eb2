import Foundation
import Postgres

/// That a row changed. It holds no value, so each listener reads the row with their own rights.
package struct RowChange: Codable, Sendable {
    package enum Operation: String, Codable, Sendable {
        case insert = "INSERT"
        case update = "UPDATE"
        case delete = "DELETE"
        /// More rows than are worth naming, as in an import.
        case bulk = "BULK"
    }

    /// Keep in step with the triggers in `changes.sql`.
    package static let relations: [String] = [
        "users", "patient_conditions", "patient_marker_values_history", "patient_behavioral_values_history",
        "patient_data_entry_values",
        "patient_complete_days", "patient_tracker_settings", "patient_medications", "patient_foods",
        "patient_favorite_foods",
        "patient_education_progress", "food_logs", "activities", "progress_photos", "daily_summaries",
        "patient_consents",
        "patient_clinician_notes", "patient_clinician_goals", "patient_scores", "patient_notices",
    ]

    package let patientId: UUID
    package var relation: String
    package let operation: Operation
    package var key: [String: String]
    package let changedAt: Date
    private let audience: String?

    package var isOverallScore: Bool { relation == ScoreRow.relation && key["scope"] == ScoreRow.overallScope }

    /// Whether the caller may learn of it without reading the row, which is all that can be done for a deletion.
    /// It follows the policies, for a caller who works in this patient's record.
    package func isVisible(to caller: Caller) -> Bool {
        switch caller {
        case .anonymous: false
        case .patient(let id, _): id == patientId
        case .service: audience != "owner"
        case .staff(let chart):
            chart.patient == patientId && [nil, chart.staff.practiceId.sqlText].contains(audience)
                && (relation != ProgressPhoto.relation || chart.staff.seesPhotos)
                // A day's summary changes with a workout from Strava's API.
                && relation != "daily_summaries"
        }
    }
}

extension Connection {
    /// From this many rows, a transaction's changes are announced as one.
    static let bulkCount: Int = 200

    /// Stops this transaction from noting each row, but for scores and notices.
    package func beginBulkChange(of patient: UUID) throws {
        try run([
            "set local wellpath.bulk to 'on'",

            "insert into derived.changes (patient_id, relation, operation, key) values (\(patient), '', 'BULK', '{}')",
        ])
    }

    /// Sends a patient's changes to every server as this transaction commits. Holding the patient keeps them in order.
    /// - Returns: The relations that changed.
    func announceChanges(of patient: UUID) throws -> Set<String> {
        let taken = try run(
            "with taken as (delete from derived.changes where patient_id = \(patient) returning *) select to_json(taken), relation from taken order by changed_at"
        ).values
        let changes = taken.compactMap { $0[0] }
        // A notification holds under 8000 bytes, and a change is under 700.
        let batches = stride(from: 0, to: changes.count, by: 10).map {
            "[\(changes.dropFirst($0).prefix(10).joined(separator: ","))]"
        }
        if !batches.isEmpty {
            try run("select pg_notify(\(ChangeFeed.channel), batch) from unnest(\(batches)::text[]) as batch")
        }
        return Set(taken.compactMap { $0[1] })
    }
}
