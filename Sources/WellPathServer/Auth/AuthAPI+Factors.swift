import Foundation

extension AuthAPI {
    /// `/factors`, for one authenticator app to an account.
    func factors(_ request: Request, _ body: JSON, at path: [String], in session: Session) async throws -> Response {
        let twoFactor = services.twoFactor
        switch (request.method, path) {
        case ("POST", []): return try await enrol(body, in: session)
        case ("POST", ["recovery-codes"]):
            return Response(json: [
                "recovery_codes": .array(try await twoFactor.newRecoveryCodes(in: session).map(JSON.string))
            ])
        default: break
        }
        guard let factor = session.account.factor, factor.id == path.first.flatMap(UUID.init(uuidString:)) else {
            throw TwoFactor.noFactor
        }
        switch (request.method, Array(path.dropFirst())) {
        case ("POST", ["challenge"]):
            let challenge = twoFactor.challenge(in: session)
            return Response(json: [
                "id": .string(challenge.id.sqlText), "type": "totp", "expires_at": .integer(challenge.expiresAt),
            ])
        case ("POST", ["verify"]):
            try twoFactor.check(challenge: try body.required("challenge_id"), in: session)
            return Response(json: json(try await twoFactor.verify(try body.required("code"), in: session)))
        case ("DELETE", []):
            try await twoFactor.remove(in: session)
            return Response(json: ["id": .string(factor.id.sqlText)])
        default: throw AuthError.unsupported(request)
        }
    }

    private func enrol(_ body: JSON, in session: Session) async throws -> Response {
        guard try body.optional("factor_type") ?? "totp" == "totp" else {
            throw AuthError.invalid("factor_type must be totp.")
        }
        let enrolment = try await services.twoFactor.enrol(session, name: try body.optional("friendly_name") ?? "")
        return Response(json: [
            "id": .string(enrolment.factor.id.sqlText), "type": "totp", "friendly_name": .string(enrolment.factor.name),
            "totp": [
                "qr_code": .string(QRCode(enrolment.uri)?.svg ?? ""), "secret": .string(enrolment.secret),
                "uri": .string(enrolment.uri),
            ],
        ])
    }
}
