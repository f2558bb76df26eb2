import Foundation
import Postgres
import Threading
import WellPathAPI
import WellPathImport
import WellPathPlatform
import WellPathStore

/// One lab file for many patients. Each person in it who has a chart gets an ordinary import there, which waits in its
/// preview until the whole file is confirmed.
package struct LabBatch: Decodable, Sendable {
    package struct Person: Codable, Sendable {
        /// As the file gives them.
        package let number: String?
        package let name: String?
        package let born: String?
        package let doubt: String?
        /// These are `nil` where no one chart fits.
        package let patientId: UserID?
        package let chartName: String?
        package let chartNumber: String?
        package let chartBirth: Day?
        package let importId: UUID?
    }

    package static let mostPeople: Int = 200
    package static let byteLimit: Int = 20 << 20

    package let id: UUID
    package let name: String
    package let people: [Person]
}

package struct LabBatches: Sendable {
    private let staff: Staff
    private let services: Services

    package init(by staff: Staff, using services: Services) {
        self.staff = staff
        self.services = services
    }

    /// - Parameter noting: Told of the charts that the file is matched to, before anything is put in them.
    package func start(path: String, name: String, noting: ([UserID]) async throws -> Void) async throws -> UUID {
        let named = try await people(at: path, named: name)
        let charts: [ChartMatch.Chart] = try await services.runAsOwner(
            .jsonAcrossPatients(
                "select patient_id, known_as, record_number, birth_date from derived.panel where practice_id = \(staff.practiceId)"
            )
        ).decode()
        let matches = named.map { ChartMatch(id: $0.number, name: $0.name, births: $0.births, among: charts) }
        try await noting(Set(matches.compactMap(\.patient)).map(UserID.init))

        var people: [LabBatch.Person] = []
        for (person, match) in zip(named, matches) {
            let chart = charts.first { $0.patientId == match.patient }
            let patient = match.patient.map(UserID.init)
            let isShared = patient != nil && matches.count { $0.patient == match.patient } > 1
            var doubt = match.doubt ?? (isShared ? "Two people in the file fit this chart." : nil)
            var importID: UUID?
            do {
                if let patient {
                    importID = try await imports(of: patient).start(
                        files: [(path, name)], answers: ["patient": person.id])
                }
            } catch let error as DomainError where error.kind == .tooMany {
                doubt = "This chart has too many imports waiting."
            }
            people.append(
                LabBatch.Person(
                    number: person.number == person.name ? nil : person.number, name: person.name, born: person.born,
                    doubt: doubt, patientId: patient,
                    chartName: chart?.knownAs, chartNumber: chart?.recordNumber, chartBirth: chart?.birthDate,
                    importId: importID))
        }
        let id = UUID()
        try await services.runAsOwner(
            "insert into auth.lab_batches (id, practice_id, name, people) values (\(id), \(staff.practiceId), \(name.excerpt(120)), \(try JSONEncoder.wellPath.text(people)))"
        )
        return id
    }

    package func find(_ id: UUID) async throws -> LabBatch? {
        try await services.runAsOwner(
            .json("select * from auth.lab_batches where id = \(id) and practice_id = \(staff.practiceId)")
        ).decode(LabBatch.self).first
    }

    /// Those of today that may not be finished, the newest first.
    package func recent() async throws -> [LabBatch] {
        try await services.runAsOwner(
            .json(
                "select * from auth.lab_batches where practice_id = \(staff.practiceId) order by created_at desc limit 20"
            )
        ).decode()
    }

    /// By their ids. One that was discarded is missing, as is that of a patient who has stopped sharing.
    package func imports(in batch: LabBatch) async throws -> [UUID: ImportRecord] {
        let records: [ImportRecord] = try await services.runAsOwner(
            .jsonAcrossPatients(
                """
                select imports.* from private.imports join derived.panel using (patient_id, practice_id)
                where practice_id = \(staff.practiceId) and patient_id = any(\(batch.people.compactMap(\.patientId))::uuid[])
                    and id = any(\(batch.people.compactMap(\.importId))::uuid[])
                """)
        ).decode()
        return Dictionary(uniqueKeysWithValues: records.map { ($0.id, $0) })
    }

    package func imports(of patient: UserID) -> Imports { Imports(of: patient, by: staff, using: services) }

    private func people(at path: String, named name: String) async throws -> [NamedPerson] {
        let people = try await Imports.working.runBlocking(for: staff.id) { [services] in
            let context = ImportContext(
                catalog: services.database.catalog, zone: .gmt, zoneNames: [], now: ServerClock.now, birthDate: nil,
                answers: [:])
            return try services.directory.withScratchFolder { scratch in
                try Importer.people(in: try InputFile.all(at: path, named: name), context, scratch: scratch)
            }
        }
        guard !people.isEmpty else {
            throw ImportError(
                """
                We found nobody named in this file. It needs to be HL7, FHIR, C-CDA, or a table with a column for the \
                patient's number or name. Import a PDF or a photo in its patient's chart.
                """)
        }
        guard people.count <= LabBatch.mostPeople else {
            throw ImportError("The file names \(people.count) people. Give at most \(LabBatch.mostPeople) at a time.")
        }
        return people
    }
}
