import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

/// An action that the server can also take as a `Revision`.
package protocol RevisableHandler: ActionHandler, Revisable {
    /// Merges the revision with the stored record and saves the result, all under one lock.
    static func perform(_ revision: Revision<Self>, for patient: UserID, as caller: Caller, using services: Services)
        async throws
}

extension Revision: ActionHandler where Change: RevisableHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        guard previous != nil else { return try await action.perform(for: patient, as: caller, using: services) }
        try await Change.perform(self, for: patient, as: caller, using: services)
    }
}

/// A revisable action that runs with the caller's own rights, as nearly all do.
package protocol RevisableAction: DatabaseAction, RevisableHandler {
    /// The action that would leave this one's record as it is now, or `nil` if there is no such record to change.
    /// The record stays locked until the transaction ends.
    func stored(for patient: UserID, on connection: Connection) throws -> Self?
}

extension RevisableAction {
    package static func perform(
        _ revision: Revision<Self>, for patient: UserID, as caller: Caller, using services: Services
    ) async throws {
        try await services.database.transaction(as: caller) { try revision.apply(for: patient, on: $0) }
    }
}

extension Revision: TransactionalWrite where Change: RevisableAction {
    package func apply(for patient: UserID, on connection: Connection) throws {
        guard previous != nil else { return try action.apply(for: patient, on: connection) }
        guard let stored = try action.stored(for: patient, on: connection) else {
            throw DomainError(.missing, "This has been deleted, or is not yours to change.")
        }
        try applied(to: stored).apply(for: patient, on: connection)
    }
}

extension PatientTable {
    /// Writes only the columns that are to change, and nothing at all if there are none.
    func update(_ id: UUID, from old: [Assignment], to new: [Assignment]) throws {
        let changes = new.differing(from: old)
        if !changes.isEmpty { try update(id, changes) }
    }
}

extension [Assignment] {
    /// A column whose value is the same is better left unwritten: it may hold more digits than a `Double` does, and
    /// writing it again would count as a correction.
    func differing(from old: [Assignment]) -> [Assignment] {
        filter { new in
            !old.contains { $0.column.rendered == new.column.rendered && $0.value.rendered == new.value.rendered }
        }
    }
}
