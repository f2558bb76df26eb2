import Foundation
import WellPathCore

/// A record that was deleted by hand, and can still be restored with `RestoreEntry`.
package struct DeletedRecord: Relation {
    package enum Column: String {
        case id
        case patientId = "patient_id"
        case deletedAt = "deleted_at"
        /// For an entry of a deleted tracker, that tracker.
        case parentId = "parent_id"
    }

    package static let relation: String = "patient_deleted_entries"
    /// How long it waits. Keep in step with `private.expire_deleted_records`.
    package static let keptDays: Int = 30

    package let id: UUID
    /// The table that it came from.
    package let relation: String
    /// The row as it was.
    package let entry: JSON
    /// Set where a practice deleted it, and so only that practice can restore it.
    package let practiceId: UUID?
    package let deletedAt: Date
}
