import Foundation
import Postgres
import WellPathAPI
import WellPathAccounts
import WellPathPlatform
import WellPathStore

// A patient cannot write consents, or they could put themselves on any practice's list.
// So these run as the database's owner.

extension AcceptInvitation: ActionHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        let link = try await JoinLink(token: token, using: services)
        guard let account = try await services.accounts.find(id: patient) else { throw DomainError.noSuchRow }
        try await link.accept(
            as: account, JoinLink.Answer(birthDate: birthDate, keepsCarer: keepsCarer == true), in: caller.session)
    }
}

extension ShareWithPractice: RevisableHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await Self.perform(Revision(self, previous: nil), for: patient, as: caller, using: services)
    }

    package static func perform(
        _ revision: Revision<Self>, for patient: UserID, as caller: Caller, using services: Services
    ) async throws {
        let isGrant: SQL =
            "patient_id = \(patient) and practice_id = \(revision.action.practiceId) and revoked_at is null"
        try await services.database.ownerTransaction(for: caller) { connection in
            guard let stored: Self = try connection.lockedRow(of: "patient_grants", where: isGrant) else {
                throw GrantKind.practice.missing
            }
            let merged = try revision.applied(to: stored)
            try connection.run(
                """
                update public.patient_grants set shares_photos = \(merged.sharesPhotos), shares_notes = \(merged.sharesNotes)
                where \(isGrant)
                """)
        }
    }
}

extension RevokeConsent: ActionHandler {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await services.endGrant(of: patient, to: practiceId, kind: .practice)
    }
}
