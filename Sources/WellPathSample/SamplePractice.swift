import Foundation
import WellPathAPI
import WellPathAccounts
import WellPathActions
import WellPathPlatform
import WellPathStore

extension Services {
    /// A throwaway clinician, whose practice has the sample patient and a few shorter charts.
    /// All go on sign-out, or after a day.
    package func createSampleClinician() async throws -> Account {
        let id = try await createSampleAccount()
        let practice = UUID()
        let today = Day(ServerClock.now, in: .gmt)
        let staff = Staff(
            id: id, name: "Sample clinician", role: .clinician, practice: (practice, "Sample practice"), route: .web)
        let patients = (0...SampleChart.all.count).map { _ in UserID() }
        try await database.ownerPool.use { connection in
            try connection.run([
                "insert into auth.practices (id, name, sample_of) values (\(practice), \(staff.practiceName), \(id))",
                "update auth.users set role = 'clinician', practice_id = \(practice), staff_name = \(staff.name), is_administrator = true where id = \(id)",
            ])
            for (index, (patient, letter)) in zip(patients, "ABCDEFGHIJ").enumerated() {
                try connection.run([
                    "insert into auth.users (id, email, is_sample, chart_of) values (\(patient), \("sample-\(patient.sqlText)@wellpath.invalid"), true, \(practice))",
                    """
                    insert into public.patient_grants (patient_id, practice_id, practice_name, known_as, record_number, recorded_by, given_on, clinician_id, clinician_name)
                    values (\(patient), \(practice), \(staff.practiceName), \("Sample patient \(letter)"), \("S-10\(index)"), \(staff.name), private.now()::date - 400, \(id), \(staff.name))
                    """,
                ])
            }
            for (patient, chart) in zip(patients.dropFirst(), SampleChart.all) {
                try connection.run(
                    "update public.users set birth_date = \(today.advanced(by: -chart.age * 366 - 40)), gender = \(chart.gender.rawValue) where id = \(patient)"
                )
            }
        }
        func backend(in patient: UserID) -> LocalBackend {
            LocalBackend(services: self, caller: .grantee(ChartAccess(staff, in: patient, session: nil)))
        }
        for (patient, chart) in zip(patients.dropFirst(), SampleChart.all) {
            func record(laterVisit isLater: Bool) async throws {
                let readings = chart.readings(ofLaterVisit: isLater, on: today, catalog: database.catalog)
                try await backend(in: patient).perform(RecordReadings(readings: readings))
            }
            // Only the later visit waits in the inbox.
            try await record(laterVisit: false)
            try await backend(in: patient).perform(ReviewResults(id: UUID(), version: nil, comment: nil))
            try await runAsOwner(chart.answers(of: patient.uuid, on: today, catalog: database.catalog))
            try await record(laterVisit: true)
        }
        try await fillSampleYear(of: patients[0])
        var goal = SetGoal(subjectKey: "ldl_c")
        goal.atMost = 100
        let remarks: [any PracticeAction] = [
            goal, AddNote(id: UUID(), body: "A good year. Let us repeat your lipids at the next visit."),
            SaveTask(id: UUID(), title: "Order a lipid panel", dueOn: today.advanced(by: 14)),
        ]
        for remark in remarks {
            try await remark.write(as: .grantee(ChartAccess(staff, in: patients[0], session: nil)), using: self)
        }
        for (index, patient) in patients.enumerated() {
            try await database.catchUp(patient)
            // Half of them have been seen to.
            guard index % 2 == 0 else { continue }
            if try await backend(in: patient).answer(ListUnreviewed()).alerts.isEmpty {
                try await backend(in: patient).perform(ReviewResults(id: UUID(), version: nil, comment: nil))
            }
        }
        guard let account = try await accounts.find(id: id) else { throw AuthError.userNotFound }
        return account
    }
}
