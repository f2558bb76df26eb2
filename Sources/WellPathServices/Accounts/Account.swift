import Foundation

package struct Account: Decodable, Sendable {
    package enum Role: String, Decodable, CaseIterable, Sendable {
        case patient, clinician, assistant
    }

    package let id: UUID
    package let email: String
    package let role: Role
    package let isSample: Bool
    package let rawUserMetaData: JSON
    package let rawAppMetaData: JSON
    package let lastSignInAt: Date?
    package let createdAt: Date
    package let updatedAt: Date
    let encryptedPassword: String?
    package let factor: Factor?
    let recoveryCodeHashes: [String]
    package let practiceId: UUID?
    package let staffName: String?
    /// The practice that started this record, until its patient claims it.
    package let chartOf: UUID?

    package var isStaff: Bool { role != .patient && practiceId != nil }
    package var hasTwoFactor: Bool { factor?.verifiedAt != nil }
    package var recoveryCodeCount: Int { recoveryCodeHashes.count }
}

/// What to set on an account; `nil` leaves a field as it is.
package struct AccountChanges: Sendable {
    package var email: String?
    package var password: String?
    /// Merged into what is there. A null value removes its key.
    package var userMetadata: JSON?
    package var appMetadata: JSON?

    package init(email: String? = nil, password: String? = nil) {
        (self.email, self.password) = (email, password)
    }
}
