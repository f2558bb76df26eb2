import Foundation
import WellPathAPI
import WellPathAccounts
import WellPathPlatform
import WellPathStore

extension InviteCarer: LookupHandler {
    func answer(for patient: UserID, as caller: Caller, using services: Services) async throws -> SharedLink {
        try await Family(of: patient, using: services).invite(self)
    }
}

extension ShareWithCarer: RevisableHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await Self.perform(Revision(self, previous: nil), for: patient, as: caller, using: services)
    }

    package static func perform(
        _ revision: Revision<Self>, for patient: UserID, as caller: Caller, using services: Services
    ) async throws {
        try await Family(of: patient, using: services).change(revision)
    }
}

extension RevokeCarer: ActionHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await services.endGrant(of: patient, to: carerId, kind: .carer)
    }
}

extension ListCaredFor: LookupHandler {
    func answer(for patient: UserID, as caller: Caller, using services: Services) async throws -> Result {
        guard let account = try await services.accounts.find(id: patient) else { return [] }
        return try await Carer(account, using: services).recordsWithNotices()
    }
}

extension ShareReport: LookupHandler {
    func answer(for patient: UserID, as caller: Caller, using services: Services) async throws -> SharedLink {
        try await services.reportLinks.make(self, of: patient)
    }
}

extension RevokeReportLink: ActionHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await services.endGrant(of: patient, to: id, kind: .link)
    }
}
