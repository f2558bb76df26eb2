import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

/// Something that staff do in a chart to their practice's own rows. Triggers sign and log what it writes.
///
/// It runs as the database's owner once the grant has been checked, since it also reads accounts and the inbox. So each
/// of its statements must name the patient and the practice.
package protocol PracticeAction: ActionHandler {
    var isForClinicians: Bool { get }

    func apply(in chart: ChartAccess, on connection: Connection) throws
}

extension PracticeAction {
    package var isForClinicians: Bool { true }

    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        try await write(as: caller, using: services)
    }

    package func write(as caller: Caller, using services: Services) async throws {
        let chart = try chart(of: caller)
        try await services.database.ownerTransaction(for: caller) { try apply(in: chart, on: $0) }
    }

    /// Throws if the caller may not do this there.
    func chart(of caller: Caller) throws -> ChartAccess {
        guard let chart = caller.chart, chart.staff != nil, chart.isClinician || !isForClinicians else {
            throw DomainError.forClinicians
        }
        return chart
    }
}

extension ChartAccess {
    var isOfPractice: SQL { "patient_id = \(patient) and practice_id = \(grantee.practiceId)" }
}

extension Connection {
    func colleague(_ id: UUID, of chart: ChartAccess) throws -> (name: String?, isClinician: Bool) {
        let found = try run(
            "select staff_name, role from auth.users where id = \(id) and practice_id = \(chart.grantee.practiceId)")
        guard let row = found.values.first else {
            throw DomainError(.invalid, "That person does not work at your practice.")
        }
        return (row[0], row[1] == Staff.Role.clinician.rawValue)
    }
}
