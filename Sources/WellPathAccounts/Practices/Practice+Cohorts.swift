import Foundation
import Postgres
import WellPathAPI
import WellPathPlatform
import WellPathStore

extension Practice {
    package struct SavedCohort: Decodable, Sendable {
        package let name: String
        package let criteria: CohortCriteria
    }

    private struct Total: Decodable {
        let total: Int
    }

    private static let mostCohorts: Int = 100

    package func cohort(_ wanted: FindCohort) async throws -> FindCohort.Result {
        try await cohort(
            wanted.criteria, paging: try Self.paging(wanted.page, extra: 0), loggedAs: "Search for a cohort")
    }

    /// All of it, for an export.
    package func wholeCohort(_ criteria: CohortCriteria) async throws -> [FindCohort.Line] {
        try await cohort(criteria, paging: "", loggedAs: "Export of a cohort").patients
    }

    /// The phone numbers and email addresses of patients whose export has been logged.
    package func contacts(of lines: [FindCohort.Line]) async throws -> [UUID: [Contact]] {
        let rows = try await services.runAsOwner(
            .json(
                """
                select contact.* from public.patient_contacts as contact join derived.panel using (patient_id)
                where panel.practice_id = \(staff.practiceId) and patient_id = any(\(lines.map(\.patientId))::uuid[]) order by value
                """))
        let owners = try rows.decode(ContactOwner.self).map(\.patientId)
        return Dictionary(zip(owners, try rows.decode(Contact.self).map { [$0] }), uniquingKeysWith: +)
    }

    package func savedCohorts() async throws -> [SavedCohort] {
        try await services.runAsOwner(
            .json("select * from auth.cohorts where practice_id = \(staff.practiceId) order by lower(name)")
        ).decode()
    }

    /// It replaces one of the same name.
    package func saveCohort(_ criteria: CohortCriteria, named name: String) async throws {
        _ = try conditions(of: criteria)
        let name = try checked(name: name, of: "the cohort")
        guard try await savedCohorts().count(where: { $0.name != name }) < Self.mostCohorts else {
            throw DomainError(.refused, "A practice can save at most \(Self.mostCohorts) cohorts.")
        }
        try await services.runAsOwner(
            """
            insert into auth.cohorts values (\(staff.practiceId), \(name), \(try JSONEncoder.wellPath.text(criteria)))
            on conflict (practice_id, name) do update set criteria = excluded.criteria
            """)
    }

    package func deleteCohort(named name: String) async throws {
        try await services.runAsOwner(
            "delete from auth.cohorts where practice_id = \(staff.practiceId) and name = \(try checked(name: name, of: "the cohort"))"
        )
    }

    private func cohort(_ criteria: CohortCriteria, paging: SQL, loggedAs subject: String) async throws
        -> FindCohort.Result
    {
        let all = ["panel.practice_id = \(staff.practiceId)"] + (try conditions(of: criteria))
        // Citus cannot plan a join that a null makes false.
        let marker = criteria.markerKey ?? ""
        let rows = try await services.runAsOwner(
            .json(
                """
                select panel.patient_id, known_as, record_number, birth_date, gender, result.value, result.day, count(*) over () as total
                from derived.panel left join derived.cohort_facts as result
                    on result.patient_id = panel.patient_id and result.practice_id = \(staff.practiceId)
                    and result.kind = 'result' and result.name = \(marker)
                where \(all.joined(by: " and ")) order by sort_name, panel.patient_id \(paging)
                """))
        let lines: [FindCohort.Line] = try rows.decode()
        try await services.runAsOwner(log(.read, subject, of: lines.map { UserID($0.patientId) }))
        return FindCohort.Result(patients: lines, total: try rows.decode(Total.self).first?.total ?? 0)
    }

    private func conditions(of criteria: CohortCriteria) throws -> [SQL] {
        try check(criteria)
        func has(_ kind: CohortFact.Kind, _ test: SQL) -> SQL {
            """
            exists (select from derived.cohort_facts as fact where fact.patient_id = panel.patient_id
                and fact.practice_id = \(staff.practiceId) and fact.kind = \(kind.rawValue) and \(test))
            """
        }
        func ago(_ span: SQL) -> SQL { "(private.now() - make_interval(\(span)))::date" }
        let alternatives: [SQL] = [
            criteria.above.map { "result.value > \($0)" as SQL }, criteria.below.map { "result.value < \($0)" as SQL },
            criteria.noneInMonths.map { "coalesce(result.day < \(ago("months => \($0)")), true)" as SQL },
        ].compactMap { $0 }
        let result: SQL = alternatives.isEmpty ? "result.day is not null" : "(\(alternatives.joined(by: " or ")))"
        let parts: [SQL?] = [
            criteria.condition.map { has(.condition, "fact.name = \($0.rawValue)") },
            criteria.problem.map { has(.problem, "strpos(fact.name, \($0.lowercased())) > 0") },
            criteria.medicine.map { has(.medicine, "strpos(fact.name, \($0.lowercased())) > 0") },
            criteria.screeningDue.map { has(.screeningDue, "fact.name = \($0)") },
            criteria.gender.map { "gender = \($0.rawValue)" },
            criteria.minAge.map { "birth_date <= \(ago("years => \($0)"))" },
            criteria.maxAge.map { "birth_date > \(ago("years => \($0 + 1)"))" },
            criteria.markerKey.map { _ in result },
        ]
        return parts.compactMap { $0 }
    }

    private func check(_ criteria: CohortCriteria) throws {
        let catalog = services.database.catalog
        let asksOfResult = criteria.above != nil || criteria.below != nil || criteria.noneInMonths != nil
        let rules: [(holds: Bool, message: String)] = [
            (
                criteria.markerKey.map { catalog.marker($0) != nil } ?? !asksOfResult,
                "Name a test that the catalog has."
            ),
            (
                criteria.screeningDue.map(catalog.tracking.screenings.map(\.id).contains) ?? true,
                "There is no such screening."
            ),
            (
                [criteria.minAge, criteria.maxAge].allSatisfy { (0...130).contains($0 ?? 0) },
                "An age is from 0 to 130."
            ),
            ((1...600).contains(criteria.noneInMonths ?? 1), "Give from 1 to 600 months."),
            (
                [criteria.problem, criteria.medicine].compactMap { $0 }.allSatisfy {
                    $0.count <= 100 && !$0.contains("\0")
                },
                "Search for at most 100 characters."
            ),
        ]
        if let broken = rules.first(where: { !$0.holds }) { throw DomainError(.malformed, broken.message) }
    }
}

private struct ContactOwner: Decodable {
    let patientId: UUID
}
