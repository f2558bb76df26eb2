import Foundation

/// Makes, finds, changes and deletes accounts.
package struct Accounts: Sendable {
    /// Metadata travels in every access token.
    private static let metadataBytes: Int = 8000

    let services: Services

    /// Someone making their own account.
    package func signUp(_ details: AccountChanges, invitation: String?, from address: String) async throws -> Account {
        if services.settings.isPublic { try await services.throttle.count(.signUp(address: address)) }
        guard !services.settings.isSignUpOpen else { return try await create(details) }
        guard let invitation, !invitation.isEmpty else {
            throw AuthError(
                422, "signup_disabled", "Sign-up on this server is by invitation. Ask its operator for a link.")
        }
        return try await create(details) { connection, email, _ in
            try services.invitations.redeem(invitation, for: email, on: connection)
        }
    }

    /// - Parameter admit: Runs in the same transaction, with the address and the new account unless that is taken, and
    ///   can refuse.
    package func create(
        _ details: AccountChanges, id: UUID = UUID(),
        admit: @escaping @Sendable (Connection, String, Account?) throws -> Void = { _, _, _ in }
    ) async throws -> Account {
        let email = try Credentials.checked(email: details.email ?? "")
        let hash = try await hash(details)
        let user = try Self.checked(details.userMetadata)
        let app = try Self.checked(details.appMetadata)
        return try await services.database.pool.use { connection in
            try connection.transaction {
                let created = try connection.all(
                    Account.self,
                    """
                    insert into auth.users (id, email, encrypted_password, raw_user_meta_data, raw_app_meta_data)
                    values (\(id), \(email), \(hash),  \(user), \(app))
                    on conflict do nothing returning *
                    """)
                // First, so that someone with no invitation does not learn which addresses have accounts.
                try admit(connection, email, created.first)
                guard let account = created.first else { throw AuthError.addressTaken }
                return account
            }
        }
    }

    /// Checks a password. An unknown address takes as long as a wrong password, and gives the same answer.
    package func authenticate(email: String, password: String, from address: String) async throws -> Account {
        let email = Credentials.normalized(email: email)
        let attempts: [Throttle.Attempt] = [
            .signIn(address: address), .password(email: email, address: address), .account(email: email),
        ]
        for attempt in attempts { try await services.throttle.count(attempt) }
        guard let account = try await find(email: email), let hash = account.encryptedPassword else {
            _ = try await Sodium.hash(password: password)
            throw AuthError.wrongCredentials
        }
        guard await Sodium.verify(password: password, against: hash) else { throw AuthError.wrongCredentials }
        try await services.throttle.forgive(attempts)
        return account
    }

    /// A new password signs out every session but `session`, and cancels a pending recovery.
    @discardableResult
    package func update(_ id: UUID, _ changes: AccountChanges, keeping session: UUID? = nil) async throws -> Account {
        let email = try changes.email.map(Credentials.checked(email:))
        let hash = try await hash(changes)
        let user = try Self.checked(changes.userMetadata)
        let app = try Self.checked(changes.appMetadata)
        do {
            return try await services.database.pool.use { connection in
                try connection.transaction {
                    let updated = try connection.all(
                        Account.self,
                        """
                        update auth.users set email = coalesce(\(email), email), 
                            encrypted_password = coalesce(\(hash), encrypted_password), updated_at = now(),
                            raw_user_meta_data = jsonb_strip_nulls(raw_user_meta_data || \(user)::jsonb),
                            raw_app_meta_data = jsonb_strip_nulls(raw_app_meta_data || \(app)::jsonb)
                        where id = \(id) returning *
                        """)
                    guard let account = updated.first else { throw AuthError.userNotFound }
                    _ = try [account.rawUserMetaData, account.rawAppMetaData].map(Self.checked)
                    if hash != nil || email != nil {
                        try connection.run("delete from auth.recoveries where user_id = \(id)")
                    }
                    if hash != nil {
                        try connection.run(
                            "delete from auth.sessions where user_id = \(id) and id is distinct from \(session)")
                    }
                    return account
                }
            }
        } catch let error as PostgresError where error.code == PostgresError.uniqueViolation {
            throw AuthError(422, "email_exists", AuthError.addressTaken.description)
        }
    }

    /// Removes the account with all of its health data.
    package func delete(_ id: UUID) async throws {
        await Strava(services)?.revoke(id)
        try await Imports(of: id, using: services).removeFiles()
        guard try await services.run("delete from auth.users where id = \(id)").affected > 0 else {
            throw AuthError.userNotFound
        }
    }

    package func find(id: UUID) async throws -> Account? { try await select("where id = \(id)").first }

    package func find(email: String) async throws -> Account? {
        guard let email = try? Credentials.checked(email: email) else { return nil }
        return try await select("where email = \(email)").first
    }

    /// Oldest first.
    package func list(offset: Int = 0, limit: Int? = nil) async throws -> [Account] {
        try await select("order by created_at, id limit \(limit) offset \(offset)")
    }

    package func count() async throws -> Int {
        try await services.run("select count(*) from auth.users").scalar.flatMap(Int.init) ?? 0
    }

    private func select(_ clause: SQL) async throws -> [Account] {
        try await services.run(.json("select * from auth.users \(clause)")).decode()
    }

    private func hash(_ changes: AccountChanges) async throws -> String? {
        guard let password = changes.password else { return nil }
        return try await Credentials.hash(newPassword: password)
    }

    private static func checked(_ metadata: JSON?) throws(AuthError) -> String {
        guard let metadata, metadata != .null else { return "{}" }
        guard metadata.object != nil, metadata.text.utf8.count <= metadataBytes, !metadata.text.contains("\\u0000")
        else {
            throw AuthError(
                400, "validation_failed",
                "Metadata must be a JSON object of at most \(metadataBytes) bytes, without NUL.")
        }
        return metadata.text
    }
}
