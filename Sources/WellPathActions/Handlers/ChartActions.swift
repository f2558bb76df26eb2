import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

extension SetGoal: PracticeAction, RevisableHandler {
    package static func perform(
        _ revision: Revision<Self>, for patient: UserID, as caller: Caller, using services: Services
    ) async throws {
        let key = revision.action.subjectKey
        let chart = try revision.action.chart(of: caller)
        try await services.database.ownerTransaction(for: caller) { connection in
            // A new goal has no row of its own to lock yet.
            try connection.run("select from public.patient_grants where \(chart.isOfPractice) for no key update")
            let stored: Self? = try connection.lockedRow(
                of: ClinicianGoal.relation, where: "\(chart.isOfPractice) and subject_key = \(key)")
            if stored == nil, revision.previous?.hasBound == true {
                throw DomainError(.missing, "A colleague has ended this goal.")
            }
            try revision.applied(to: stored ?? SetGoal(subjectKey: key)).apply(in: chart, on: connection)
        }
    }

    private var hasBound: Bool { atLeast != nil || atMost != nil }

    package func apply(in chart: ChartAccess, on connection: Connection) throws {
        guard hasBound else {
            try connection.run(
                "delete from public.patient_clinician_goals where \(chart.isOfPractice) and subject_key = \(subjectKey)"
            )
            return
        }
        try connection.run(
            """
            insert into public.patient_clinician_goals (patient_id, subject_key, at_least, at_most, per, note)
            values (\(chart.patient), \(subjectKey), \(atLeast), \(atMost), \(per?.rawValue), \(note))
            on conflict (patient_id, practice_id, subject_key) do update
            set at_least = excluded.at_least, at_most = excluded.at_most, per = excluded.per, note = excluded.note
            """)
    }
}

extension AcknowledgeAlert: PracticeAction {
    package func perform(for patient: UserID, as caller: Caller, using services: Services) async throws {
        guard
            try await ListAlerts().answer(for: patient, as: caller, using: services).contains(where: { $0.key == key })
        else {
            throw DomainError(.missing, "That alert no longer stands. The record has changed since you opened it.")
        }
        try await write(as: caller, using: services)
    }

    package func apply(in chart: ChartAccess, on connection: Connection) throws {
        try connection.run(
            """
            insert into public.patient_acknowledgements (patient_id, alert_key) values (\(chart.patient), \(key))
            on conflict (patient_id, practice_id, alert_key) do update set created_at = excluded.created_at
            """)
    }
}

extension ListAlerts: LookupHandler {
    func answer(for patient: UserID, as caller: Caller, using services: Services) async throws -> Result {
        try await services.runAsOwner(
            "select alerts from derived.panel where patient_id = \(patient) and practice_id = \(caller.chart?.grantee.practiceId)"
        ).decode()
    }
}
