import Foundation
import Postgres

/// Who a request runs as. Row-level security decides the rest.
package enum Caller: Sendable {
    case anonymous
    /// With a session, the request fails once that session is signed out.
    case patient(UUID, session: UUID?)
    /// A member of staff in one patient's chart.
    case staff(ChartAccess)
    case service

    package var role: String {
        switch self {
        case .anonymous: "anon"
        case .patient: "authenticated"
        case .staff(let access): access.staff.seesNotes ? "practice_staff_with_notes" : "practice_staff"
        case .service: "service_role"
        }
    }

    /// Whose record it works in.
    package var patientID: UUID? { if case .patient(let id, _) = self { id } else { chart?.patient } }
    package var chart: ChartAccess? { if case .staff(let access) = self { access } else { nil } }
    package var session: UUID? { if case .patient(_, let session) = self { session } else { chart?.session } }

    /// The statements that open every request. Their effect ends with the transaction.
    func opening(readOnly: Bool, isSharded: Bool) -> [SQL] {
        var statements: [SQL] = []
        if let session { statements.append("select private.require_session(\(session))") }
        if let chart { statements.append(chart.consentCheck) }
        let settings =
            [
                ("role", role), ("request.jwt.claim.sub", (chart?.staff.id ?? patientID)?.sqlText ?? ""),
                ("statement_timeout", "\(Limits.statementSeconds)s"),
                ("transaction_read_only", readOnly ? "on" : "off"),
            ] + (chart?.settings ?? [])
        // Citus passes SET LOCAL on to its workers, but not set_config.
        if isSharded { return statements + settings.map { "set local \(raw: $0) to \(literal: $1)" } }
        let calls = settings.map { "set_config(\(literal: $0), \($1), true)" as SQL }
        return statements + ["select \(calls.joined(by: ", "))"]
    }
}

extension BackendError {
    /// Gives a database error the status that PostgREST gives it.
    package init(_ error: PostgresError, for caller: Caller) {
        if let outage = Outage(error) {
            self.init(503, error.code, outage.message)
            return
        }
        let family = error.code.prefix(2)
        let status: Int =
            switch error.code {
            case "23503", "23505": 409
            case "42501": if case .anonymous = caller { 401 } else { 403 }
            case "42P01", "42883": 404
            case "25006": 405

            // PostgREST answers 500 to the last two, but they are the caller's: an upsert that names a row twice,
            // and a write to a view that takes none.
            case "P0001", "21000", "55000": 400
            case "42P17", "53400": 500
            case _ where family == "PT":
                Int(error.code.dropFirst(2)).flatMap { (400...599).contains($0) ? $0 : nil } ?? 500
            case _ where ["0L", "0P", "28"].contains(family): 403

            case _
            where ["09", "25", "2D", "38", "39", "3B", "40", "55", "57", "58", "F0", "HV", "XX", "P0"].contains(family):
                500
            default: 400
            }
        self.init(status, error.code, error.message, details: error.detail, hint: error.hint)
    }
}
