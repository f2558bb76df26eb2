/// A table of facts that an export holds, and that importing the export brings back.
package struct ExportedTable: Sendable {
    package static let format: String = "wellpath-export"
    /// What a summary calls an export.
    package static let formatName: String = "WellPath export"
    package static let version: Int = 1

    package let name: String
    /// What a preview calls its rows.
    let kind: String
    package var owner: String = "patient_id"
    /// With the owner, its primary key.
    package var key: String = "id"
    package var dayColumn: String?
    /// The SQL for what a change to a row is marked as, where rows can be stored without their triggers.
    package var markSubject: String?

    package static let all: [ExportedTable] = [
        ExportedTable(name: "patient_conditions", kind: "Conditions"),
        ExportedTable(
            name: "patient_marker_values_history", kind: "Results and measurements", dayColumn: "local_day",
            markSubject: "marker_name"),
        ExportedTable(name: "patient_behavioral_values_history", kind: "Answers", dayColumn: "local_day"),
        ExportedTable(
            name: "patient_data_entry_values", kind: "Tracker entries", dayColumn: "local_day", markSubject: "field_id"),
        ExportedTable(name: "patient_complete_days", kind: "Complete days", key: "day", dayColumn: "day"),
        ExportedTable(name: "patient_tracker_settings", kind: "Goals and pins", key: "tracker_key"),
        ExportedTable(name: "patient_education_progress", kind: "Lessons", key: "content_id"),
        ExportedTable(name: "patient_medications", kind: "Medications"),
        ExportedTable(name: "patient_foods", kind: "Own foods and recipes"),
        ExportedTable(name: "patient_favorite_foods", kind: "Favourite foods", key: "food_id"),
        ExportedTable(
            name: "food_logs", kind: "Foods", owner: "user_id", dayColumn: "local_day", markSubject: "'food'"),
        ExportedTable(
            name: "activities", kind: "Workouts", owner: "user_id", dayColumn: "local_day", markSubject: "'workouts'"),
        ExportedTable(name: "progress_photos", kind: "Photos", owner: "user_id", dayColumn: "local_day"),
    ]

    /// The slot of a row with this key.
    package func slot(of key: String) -> String {
        self.key == "id" ? Slot(ofID: key).text : key
    }
}
