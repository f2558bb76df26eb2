import Foundation
import Postgres
import WellPathAPI
import WellPathStore

extension SaveTracker: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let unit = tracker.kind == .amount ? tracker.unit : nil
        try PatientTable(OwnTracker.relation, of: patient, on: connection).upsert(
            key: ("id", "\(tracker.id)"),
            [("name", "\(tracker.name)"), ("kind", "\(tracker.kind.rawValue)"), ("unit", "\(unit)")])
    }
}

extension DeleteTracker: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let trackers = PatientTable(OwnTracker.relation, of: patient, on: connection)
        guard let tracker: OwnTracker = try trackers.find(id) else { throw DomainError.noSuchRow }
        try connection.run([
            "delete from public.patient_data_entry_values where patient_id = \(patient) and field_id = \(tracker.fieldId)",
            """
            update public.patient_deleted_entries set parent_id = \(id)
            where patient_id = \(patient) and relation = \(EntryRow.relation) and entry ->> 'field_id' = \(tracker.fieldId)
            """,
            "delete from public.patient_tracker_settings where patient_id = \(patient) and tracker_key = \(tracker.key)",
            "delete from public.patient_pattern_pairs where patient_id = \(patient) and \(tracker.key) in (cause, outcome)",
        ])
        try trackers.delete(id)
    }
}
