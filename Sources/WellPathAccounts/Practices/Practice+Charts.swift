import Foundation
import Postgres
import WellPathAPI
import WellPathImport
import WellPathPlatform
import WellPathStore

/// Charts: records that a practice starts, which nobody can sign in to until their patient claims them.
extension Practice {
    /// Sorts out those who are on the list already, by record number or by name and date of birth.
    package func newcomers(in roster: Roster) async throws -> Roster {
        try await services.database.ownerPool.use { try newcomers(in: roster, on: $0) }
    }

    /// All or nothing, but for those who are on the list already.
    /// - Parameter like: Whose time zone and region the charts take.
    /// - Returns: The new charts.
    @discardableResult
    package func startCharts(for roster: Roster, like profile: Profile) async throws -> [UserID] {
        let clinicians = try await colleagues().filter { $0.role == .clinician }
        return try await services.database.withOwnerConnection { connection in
            try connection.transaction {
                // Holding the practice makes a double tap wait, and then find everyone there.
                try connection.run("select from auth.practices where id = \(staff.practiceId) for no key update")
                let charts = try newcomers(in: roster, on: connection).people.map { (id: UserID(), person: $0) }
                for (id, person) in charts {
                    let responsible =
                        Self.clinician(named: person.clinician, among: clinicians)
                        ?? clinicians.first { $0.id == staff.id }
                    try connection.run(start(id, for: person, under: responsible, like: profile))
                }
                // Only now, since signing holds until the transaction ends.
                let today = Day(ServerClock.now, in: TimeZone(identifier: profile.timeZone) ?? .gmt)
                for (id, person) in charts where !person.history.isEmpty {
                    try connection.run(
                        ChartAccess(staff, in: id, session: nil).signing + history(of: person, in: id, on: today))
                }
                try connection.run(log(.write, "Start of the record", of: charts.map(\.id)))
                return charts.map(\.id)
            }
        }
    }

    package func isUnclaimed(_ patient: UserID) async throws -> Bool {
        try await services.runAsOwner("select from auth.users where \(isChart(patient))")
            .affected > 0
    }

    /// The practice's own name and number for a patient.
    /// - Parameter details: Taken only while the chart is not claimed, since after that they are the patient's to give.
    package func label(_ chart: ChartAccess, as revision: Revision<ChartLabel>, details: (any TransactionalWrite)?)
        async throws
    {
        try await services.database.ownerPool.use { connection in
            try connection.transaction {
                try connection.run(chart.signing)
                let isGrant = isLive(for: chart.patient)
                guard let stored: ChartLabel = try connection.lockedRow(of: "patient_grants", where: isGrant) else {
                    throw DomainError.noSuchRow
                }
                let label = try revision.applied(to: stored)
                try connection.run(
                    "update public.patient_grants set known_as = \(label.knownAs), record_number = \(label.recordNumber) where \(isGrant)"
                )
                guard
                    try connection.run(
                        "select from derived.panel where practice_id = \(staff.practiceId) and lower(record_number) = lower(\(label.recordNumber))"
                    ).affected < 2
                else {
                    throw DomainError(.duplicate, "Another patient has that record number.")
                }
                guard
                    try connection.run("select from auth.users where \(isChart(chart.patient)) for share").affected > 0
                else { return }
                try details?.apply(for: chart.patient, on: connection)
            }
        }
        await services.database.refresh(after: .grantee(chart))
    }

    /// Ends the practice's access to someone who has their own account.
    package func release(_ chart: ChartAccess) async throws {
        guard staff.role == .clinician else { throw DomainError.forClinicians }
        guard try await !isUnclaimed(chart.patient) else {
            throw DomainError(.conflict, "Nobody could reach this chart again. Delete it instead.")
        }
        try await services.endGrant(of: chart.patient, to: staff.practiceId, kind: .practice, signedBy: chart)
    }

    package func deleteChart(_ patient: UserID) async throws {
        guard staff.role == .clinician else { throw DomainError.forClinicians }
        if try await isUnclaimed(patient) { try await services.removeImportFiles(of: patient) }
        guard try await services.runAsOwner("delete from auth.users where \(isChart(patient))").affected > 0 else {
            throw DomainError(.conflict, "The patient has claimed this record, so it is theirs to delete.")
        }
    }

    private func isChart(_ patient: UserID) -> SQL { "id = \(patient) and chart_of = \(staff.practiceId)" }

    /// The one clinician whom a roster's cell names, by their name or their address.
    package static func clinician(named name: String?, among colleagues: [Colleague]) -> Colleague? {
        let words = Set(PersonName(name ?? "").words)
        let fitting = colleagues.filter { colleague in
            let isNamed = !words.isEmpty && words.isSubset(of: PersonName(colleague.staffName).words)
            return colleague.role == .clinician && (isNamed || colleague.email == name?.lowercased())
        }
        return fitting.count == 1 ? fitting[0] : nil
    }

    private func start(_ id: UserID, for person: Roster.Person, under clinician: Colleague?, like profile: Profile)
        -> [SQL]
    {
        UnclaimedRecord(id: id, services: services).creation(
            name: person.name, birthDate: person.birthDate, gender: person.gender, like: profile,
            owner: ("chart_of", "\(staff.practiceId)"), isSample: isSample) + [
                """
                insert into public.patient_grants (patient_id, practice_id, practice_name, known_as, record_number, recorded_by, given_on, clinician_id, clinician_name)
                values (\(id), \(staff.practiceId), \(staff.practiceName), \(person.name), \(person.recordNumber), \(staff.name), \(person.consentedOn),
                    \(clinician?.id), \(clinician?.staffName))
                """,
                // Catch-up would do this too, but the next roster is checked against it.
                "update derived.panel set birth_date = \(person.birthDate), gender = \(person.gender) where patient_id = \(id)",
            ]
    }

    private func history(of person: Roster.Person, in chart: UserID, on today: Day) -> [SQL] {
        person.history.map { entry in
            let row = entry.row(in: services.database.catalog, today: today)
            let table: SQL = "public.\(identifier: entry.kind.relation)"
            let columns = row.keys.sorted().map { "\(identifier: $0)" as SQL }.joined(by: ", ")
            return """
                insert into \(table) (patient_id, \(columns))
                select \(chart), \(columns) from json_populate_record(null::\(table), \(JSON.object(row).text)) on conflict do nothing
                """
        }
    }

    private func newcomers(in roster: Roster, on connection: Connection) throws -> Roster {
        let listed = try connection.run(
            "select known_as, birth_date, record_number from derived.panel where practice_id = \(staff.practiceId)")
        return roster.without(listed.values.map { ($0[0] ?? "", $0[1].flatMap(Day.init), $0[2]) })
    }
}
