import Foundation

// The shapes that Supabase's clients decode.

extension AuthAPI {
    func json(_ session: Session) -> JSON {
        let account = session.account
        let now = Int(Date().timeIntervalSince1970)
        let expiry = now + Gate.accessTokenSeconds
        let claims: JSON = [
            "iss": "\(services.settings.url)/auth/v1", "sub": .string(account.id.sqlText), "aud": "authenticated",
            "role": "authenticated", "iat": .integer(now), "exp": .integer(expiry), "email": .string(account.email),
            "phone": "",
            "app_metadata": account.appMetadata, "user_metadata": account.rawUserMetaData,
            "aal": session.hasSecondFactor ? "aal2" : "aal1",
            "amr": .array(
                ((session.hasSecondFactor ? ["totp"] : []) + ["password"]).map {
                    ["method": .string($0), "timestamp": .integer(Int(session.createdAt.timeIntervalSince1970))]
                }),
            "session_id": .string(session.id.sqlText), "is_anonymous": false,
            // Makes two tokens of one session differ even within a second.
            "jti": .string(UUID().sqlText),
        ]
        return [
            "access_token": .string(services.keys.token(claims: claims)), "token_type": "bearer",
            "expires_in": .integer(Gate.accessTokenSeconds), "expires_at": .integer(expiry),
            "refresh_token": .string(services.sessions.refreshToken(for: session)), "user": account.json,
        ]
    }
}

extension Account {
    var json: JSON {
        [
            "id": .string(id.sqlText), "aud": "authenticated", "role": "authenticated", "email": .string(email),
            "phone": "",
            // Addresses are not confirmed by mail, so an account is usable from its creation.
            "email_confirmed_at": .string(createdAt.iso8601), "confirmed_at": .string(createdAt.iso8601),
            "last_sign_in_at": JSON(lastSignInAt?.iso8601), "created_at": .string(createdAt.iso8601),
            "updated_at": .string(updatedAt.iso8601), "app_metadata": appMetadata, "user_metadata": rawUserMetaData,
            "identities": [], "factors": .array([factor?.json].compactMap { $0 }), "is_anonymous": false,
        ]
    }

    fileprivate var appMetadata: JSON {
        .object((rawAppMetaData.object ?? [:]).merging(["provider": "email", "providers": ["email"]]) { $1 })
    }
}

extension AuthError {
    static func invalid(_ message: String) -> AuthError { AuthError(400, "validation_failed", message) }

    init(wrapping error: any Error) {
        switch error {
        case let error as AuthError: self = error
        case Gate.Refusal.badKey: self.init(401, "no_authorization", Gate.Refusal.badKey.message)
        case let refusal as Gate.Refusal: self.init(403, "bad_jwt", refusal.message)
        case let error as BackendError where error.status < 500: self.init(error.status, "bad_json", error.message)
        case let error as PostgresError where error.code.hasPrefix("22"): self = .invalid(error.message)
        default:
            Log.failure(error, during: "An auth request")
            let outage = Outage(error)
            self.init(
                outage == nil ? 500 : 503, "unexpected_failure",
                outage?.message ?? "The server failed to answer this request.")
        }
    }

    /// Clients that send an API version expect `code` to be the name; older ones expect the status there.
    func json(isVersioned: Bool) -> JSON {
        var body: [String: JSON] =
            isVersioned
            ? ["code": .string(code), "message": .string(description)]
            : ["code": .integer(status), "error_code": .string(code), "msg": .string(description)]
        if code == "weak_password" { body["weak_password"] = ["reasons": ["length"]] }
        return .object(body)
    }
}
