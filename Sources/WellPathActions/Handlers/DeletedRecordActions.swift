import Foundation
import Postgres
import WellPathAPI
import WellPathStore

extension RestoreEntry: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let isChild: SQL = "patient_id = \(patient) and parent_id = \(id)"
        let children = try connection.run(
            """
            select id, deleted_at = (select deleted_at from public.patient_deleted_entries where patient_id = \(patient) and id = \(id))
            from public.patient_deleted_entries where \(isChild)
            """
        ).values
        // A tracker's entries that were deleted before it stay deleted, and can then be restored one by one.
        if !children.isEmpty {
            try connection.run("update public.patient_deleted_entries set parent_id = null where \(isChild)")
        }
        let deletedWithParent = children.filter { $0[1] == "t" }.compactMap { $0[0].flatMap(UUID.init) }
        for id in try connection.deletedTogether(with: id, of: patient) + deletedWithParent {
            try PatientTable.restore(id, of: patient, on: connection)
        }
    }
}

extension EraseEntry: DatabaseAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        let ids = try connection.deletedTogether(with: id, of: patient)
        let erased = try connection.run(
            "delete from public.patient_deleted_entries where patient_id = \(patient) and (id = any(\(ids)) or parent_id = \(id))"
        )
        guard erased.affected > 0 else {
            throw DomainError(.missing, "There is no such deleted record that you can erase.")
        }
    }
}
