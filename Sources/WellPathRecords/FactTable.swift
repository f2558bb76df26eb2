import WellPathCore

/// A table that holds part of a patient's record, and all that follows from that.
///
/// The triggers for invalidations, live updates and "Recently deleted" are made from this list, as are the policies of a
/// plain table. An export finds every table by itself, and `title` brings one back from an export. Erasure follows from
/// the table's foreign key to `users`.
package struct FactTable: Sendable {
    /// Who may write its rows.
    package enum Access: Sendable {
        /// The patient may write any row, and their practices and carers may read them all.
        case plain
        /// The same, but practices and carers who may log write it too. Each row says who entered it.
        case history
        /// Only a practice, so rows from an export are marked as imported. It has policies of its own.
        case practice
        /// Its policies in `Database/policies` say.
        case custom
    }

    /// What a change to a row makes stale.
    package enum Effect: Sendable {
        case subject(Invalidation.Subject)
        /// The subject is the text in this column, such as a test's name.
        case column(String)
    }

    /// What becomes of a row that is deleted by hand.
    package enum Deletion: Sendable {
        case final, restorable
        /// It can be restored, and no later import brings it back. This is its `RecordKind`, or the column that has that.
        case outlivesImports(kind: String)
    }

    package let name: String
    /// What a preview calls its rows. It is `nil` for a table that is not brought back from an export.
    package let title: String?
    package var access: Access = .custom
    package var owner: String = "patient_id"
    /// The rest of the primary key. Its last column tells whether an imported row is in the record already.
    package var key: [String] = ["id"]
    /// The column with the first day that a row bears on.
    package var dayColumn: String?
    package var invalidates: Effect?
    package var deletion: Deletion = .final
    /// Whether listeners hear of its changes.
    package var isLive: Bool = true

    /// In the order in which an export's tables are stored. An edit comes after the row that it is about.
    package static let all: [FactTable] = [
        FactTable(name: "users", title: nil, owner: "id", key: []),
        FactTable(
            name: "patient_conditions", title: "Conditions", access: .history, dayColumn: "started_on",
            invalidates: .subject(.conditions), deletion: .restorable),
        FactTable(
            name: "patient_marker_values_history", title: "Results and measurements", dayColumn: "local_day",
            invalidates: .column("marker_name"), deletion: .outlivesImports(kind: "readings")),
        FactTable(
            name: "patient_text_results", title: "Results in words", dayColumn: "local_day",
            invalidates: .subject(.textResults), deletion: .outlivesImports(kind: "text results")),
        FactTable(name: "patient_documents", title: "Documents", deletion: .restorable, isLive: false),
        FactTable(
            name: ImportChoice.relation, title: "Choices about files", key: ["subject"],
            invalidates: .subject(.textResults), isLive: false),
        FactTable(
            name: "patient_seen_notices", title: "Notices that a clinician has seen", access: .plain,
            key: ["notice_key"],
            dayColumn: "seen_on", invalidates: .subject(.seenNotices), isLive: false),
        FactTable(
            name: "patient_behavioral_values_history", title: "Answers", dayColumn: "local_day",
            invalidates: .subject(.answers), deletion: .restorable),
        FactTable(name: "patient_trackers", title: "Own trackers", access: .plain, deletion: .restorable),
        FactTable(
            name: "patient_data_entry_values", title: "Tracker entries", dayColumn: "local_day",
            invalidates: .column("field_id"), deletion: .outlivesImports(kind: "field_id")),
        FactTable(
            name: "patient_complete_days", title: "Complete days", access: .plain, key: ["day"], dayColumn: "day",
            invalidates: .subject(.completeDays)),
        FactTable(name: "patient_tracker_settings", title: "Goals and pins", access: .plain, key: ["tracker_key"]),
        FactTable(name: "patient_plans", title: "Plans", access: .plain),
        FactTable(name: "patient_pattern_pairs", title: "Pairs for patterns", access: .plain),
        FactTable(name: "patient_education_progress", title: "Lessons", key: ["content_id"]),
        FactTable(
            name: "patient_medications", title: "Medications", access: .history, dayColumn: "started_on",
            invalidates: .subject(.medicines), deletion: .restorable),
        FactTable(name: "patient_allergies", title: "Allergies", access: .history, deletion: .restorable),
        FactTable(name: "patient_vaccines", title: "Vaccines", access: .history, deletion: .restorable),
        FactTable(name: "patient_family_history", title: "Family history", access: .history, deletion: .restorable),
        FactTable(
            name: "patient_screenings", title: "Screening history", access: .history, dayColumn: "occurred_on",
            invalidates: .subject(.screenings), deletion: .restorable),
        FactTable(name: "patient_contacts", title: "Contact details", access: .history, deletion: .restorable),
        FactTable(name: "patient_foods", title: "Own foods and recipes", access: .plain, deletion: .restorable),
        FactTable(name: "patient_favorite_foods", title: "Favourite foods", access: .plain, key: ["food_id"]),
        FactTable(
            name: "food_logs", title: "Foods", owner: "user_id", dayColumn: "local_day", invalidates: .subject(.food),
            deletion: .outlivesImports(kind: "food")),
        FactTable(
            name: "activities", title: "Workouts", owner: "user_id", dayColumn: "local_day",
            invalidates: .subject(.workouts), deletion: .outlivesImports(kind: "workouts")),
        FactTable(
            name: "progress_photos", title: "Photos", owner: "user_id", dayColumn: "local_day", deletion: .restorable),
        FactTable(name: "daily_summaries", title: nil, owner: "user_id", key: ["date"]),
        FactTable(name: "patient_clinician_notes", title: "A practice's notes", access: .practice),
        FactTable(name: "patient_handover_notes", title: "Handover notes", access: .practice, isLive: false),
        FactTable(name: "patient_replies", title: "Replies to notes", access: .practice),
        FactTable(
            name: "patient_clinician_goals", title: "A practice's goals", access: .practice,
            key: ["practice_id", "subject_key"]),
        FactTable(
            name: "patient_reading_corrections", title: "A practice's corrections", access: .practice, isLive: false),
        FactTable(name: edits, title: "Your corrections and deletions", isLive: false),
    ]
}

extension FactTable {
    package static let edits: String = "patient_record_edits"
    /// Those that importing an export brings back.
    package static let importable: [FactTable] = all.filter { $0.title != nil }

    package static func named(_ name: String) -> FactTable? { all.first { $0.name == name } }

    package var importKey: String { key.last ?? owner }

    /// The column with the day on which a row happened. It is `nil` where a row lasts, as a medicine does.
    package var eventDayColumn: String? { dayColumn.flatMap { ["local_day", "day"].contains($0) ? $0 : nil } }
}
