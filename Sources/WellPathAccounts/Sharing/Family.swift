import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

/// A patient's side of sharing with carers.
package struct Family: Sendable {
    package struct Invitation: Decodable, Sendable {
        package let id: UUID
        package let carerName: String?
        package let canLog: Bool
        package let expiresAt: Date
    }

    /// Each can admit a new account, also where sign-up is closed.
    private static let mostCarers: Int = 10

    private let patient: UserID
    private let services: Services

    package init(of patient: UserID, using services: Services) {
        self.patient = patient
        self.services = services
    }

    package func invite(_ wanted: InviteCarer) async throws -> SharedLink {
        try await services.refuseSample(patient)
        let name = try wanted.carerName.map { try checked(name: $0, of: "the carer") }
        let (link, hash) = services.newLink()
        let rights = wanted.rights.values
        let made = try await services.runAsOwner(
            """
            insert into auth.family_invitations (patient_id, token_hash, carer_name, expires_at, \(rights.map(\.column).joined(by: ", ")))
            select \(patient), \(hash), \(name), \(link.expiresAt.iso8601), \(rights.map(\.value).joined(by: ", "))
            where (select count(*) from auth.family_invitations where patient_id = \(patient) and expires_at > private.now())
                + (select count(*) from public.patient_carers where patient_id = \(patient) and revoked_at is null) < \(Self.mostCarers)
            """)
        guard made.affected > 0 else {
            throw DomainError(.refused, "You can have at most \(Self.mostCarers) carers and unused links together.")
        }
        return link
    }

    /// Those that can still be used, the newest first.
    package func invitations() async throws -> [Invitation] {
        try await services.runAsOwner(
            .json(
                "select * from auth.family_invitations where patient_id = \(patient) and expires_at > private.now() order by expires_at desc"
            )
        ).decode()
    }

    package func cancelInvitation(_ id: UUID) async throws {
        try await services.runAsOwner(
            "delete from auth.family_invitations where patient_id = \(patient) and id = \(id)")
    }

    package func change(_ revision: Revision<ShareWithCarer>) async throws {
        let carer = revision.action.carerId
        let isGrant: SQL = "patient_id = \(patient) and carer_id = \(carer) and revoked_at is null"
        try await services.database.ownerPool.use { connection in
            try connection.transaction {
                guard let rights: CarerRights = try connection.lockedRow(of: "patient_grants", where: isGrant) else {
                    throw GrantKind.carer.missing
                }
                let merged = try revision.applied(to: ShareWithCarer(carerId: carer, rights: rights))
                let changes = merged.rights.values.map { "\($0) = \($1)" as SQL }.joined(by: ", ")
                try connection.run("update public.patient_grants set \(changes) where \(isGrant)")
            }
        }
    }
}

extension CarerRights {
    var values: [Assignment] {
        [
            ("can_log", "\(canLog)"), ("shares_photos", "\(sharesPhotos)"), ("shares_notes", "\(sharesNotes)"),
            ("shares_documents", "\(sharesDocuments)"), ("shares_mental_health", "\(sharesMentalHealth)"),
        ]
    }
}

extension Services {
    /// Anyone can open a sample with no account, so it must let nobody else in.
    func refuseSample(_ id: UserID) async throws {
        guard try await accounts.find(id: id)?.isSample == false else {
            throw DomainError(.refused, "A sample cannot be shared.")
        }
    }
}
