import Foundation

/// The steps of one import. They block, and run on a connection of their own.
struct ImportRun {
    typealias Progress = (ImportRecord.Status, Double) throws -> Void

    enum Reading {
        case harvested(Harvest)
        case asks([ImportQuestion])
        case report(String)
    }

    private static let mostPictures: Int = 10_000

    let services: Services
    let connection: Connection
    let patient: UUID
    let id: UUID
    var staff: Staff?
    var progress: Progress = { _, _ in }

    var row: SQL { "patient_id = \(patient) and id = \(id)" }

    private var ledger: ImportLedger { ImportLedger(connection: connection, patient: patient, id: id) }

    /// Keeps every other process off this import for as long as the connection lasts.
    func claim() throws -> Bool {
        try connection.run("select pg_try_advisory_lock(hashtextextended(\(id), 0))").scalar == "t"
    }

    func context(answers: [String: String]) throws -> ImportContext {
        let results = try connection.run([
            .json("select * from public.users where id = \(patient)"), "select name from private.time_zones",
        ])
        guard let profile = try results[0].decode(Profile.self).first else {
            throw ImportError("This account no longer exists.")
        }
        let names = Set(results[1].values.compactMap { $0[0] })
        let name = answers["time-zone"] ?? profile.timeZone
        guard names.contains(name), let zone = TimeZone(identifier: name) else {
            throw ImportError("\"\(name.excerpt)\" is not a time zone. Use a name such as Europe/London.")
        }
        var context = ImportContext(
            catalog: services.database.catalog, zone: zone, zoneNames: names, now: Date(), birthDate: profile.birthDate,
            answers: answers)
        context.practice = staff?.practiceId
        return context
    }

    func read(_ path: String, named name: String?, answers: [String: String]) throws -> Reading {
        let context = try context(answers: answers)
        return try services.directory.withScratchFolder { scratch in
            switch try Importer(context, patient: patient, scratch: scratch).read(
                try InputFile.all(at: path, named: name), progress: { try progress(.reading, $0) })
            {
            case .harvested(let harvest): .harvested(harvest)
            case .asks(let questions): .asks(questions)
            case .report(let text): .report(text)
            case .pdf(let file): .report(try file.textOfPDF(scratch: scratch))
            }
        }
    }

    /// Keeps what was read until it is confirmed. Call it inside a transaction.
    func stage(_ harvest: Harvest, isSync: Bool = false) throws -> ImportSummary {
        var summary = harvest.summary
        try harvest.takeParts(isByDay: isSync) { summary.knownCount += try ledger.stage($0) }
        for (name, file) in harvest.pictures { try stage(file, asPicture: name, noting: &summary) }
        let hasFacts = ExportedTable.all.filter { $0.dayColumn != nil }.map { table -> SQL in
            "exists (select from public.\(identifier: table.name) where \(identifier: table.owner) = \(patient))"
        }
        let isEmpty = try connection.run("select not (\(hasFacts.joined(by: " or ")))").scalar == "t"
        if harvest.profile != nil {
            summary.notes.append(
                isEmpty
                    ? "Your profile and settings are taken from the export."
                    : "This account is in use, so it keeps its own profile.")
        }
        try connection.run(
            "update private.imports set summary = \(try JSONEncoder.wellPath.text(summary)), profile = \(isEmpty ? harvest.profile?.text : nil) where \(row)"
        )
        return summary
    }

    /// All or nothing. Call it inside a transaction.
    func store() throws {
        try sign()
        do {
            try ledger.store { try progress(.storing, $0) }
        } catch let error as PostgresError where ["22", "23"].contains(error.code.prefix(2)) {
            // Those two classes of SQLSTATE are bad data and broken constraints.
            throw ImportError("A record was refused, so nothing was stored: \(error.message.excerpt(300))")
        }
        try connection.run(
            "update private.imports set status = 'scoring', progress = 0, attempts = 0, stored_at = now(), error = null, report = null where \(row)"
        )
    }

    /// Call it inside a transaction.
    func undo() throws {
        try sign()
        try ledger.undo()
        try connection.run(
            "update private.imports set status = 'rescoring', progress = 0, attempts = 0, is_revoked = is_sync where \(row)"
        )
    }

    /// Fills the score history backwards, after storing or undoing.
    func score() throws {
        try services.database.catchUp(patient, on: connection) { try progress(.scoring, $0) }
        try connection.run(
            "update private.imports set status = case when status = 'scoring' then 'done' else 'undone' end, attempts = 0 where \(row) and status in ('scoring', 'rescoring')"
        )
    }

    /// Makes the transaction's writes those of the member of staff, if the patient still consents.
    private func sign() throws {
        guard let staff else { return }
        do {
            try connection.run(ChartAccess(staff, in: patient, session: nil).signing)
        } catch let error as PostgresError where error.code == "PT403" {
            throw ImportError(error.message)
        }
    }

    /// A picture from an export is cleaned like any other.
    private func stage(_ file: InputFile, asPicture name: String, noting summary: inout ImportSummary) throws {
        do {
            try Bucket.check(name)
            guard file.size <= Limits.photoBytes, summary.counts["Pictures"] ?? 0 < Self.mostPictures else {
                throw StorageError.tooLarge
            }
            let picture = try services.directory.withScratchFolder { scratch in
                try file.copy(to: "\(scratch)/picture")
                return try Picture("\(scratch)/picture", scratch: scratch)
            }
            var part = ImportPart(
                relation: ImportedTable.pictures, columns: ["name", "mimetype", "content", "thumbnail"],
                isVerbatim: true)
            let row: JSON = [
                "name": .string(name), "mimetype": .string(picture.mimetype), "content": .string(picture.content.bytea),
                "thumbnail": .string(picture.thumbnail.bytea),
            ]
            (part.slots, part.rows) = ([name], [row.text])
            summary.knownCount += try ledger.stage(part)
            summary.counts["Pictures", default: 0] += 1
        } catch let error as StorageError {
            throw ImportError("\(file.name.excerpt) cannot be used, so nothing was stored. \(error.message)")
        }
    }
}

extension Data {
    /// As PostgreSQL reads bytes from text.
    fileprivate var bytea: String {
        let digits = Array("0123456789abcdef".utf8)
        var text = Array("\\x".utf8)
        for byte in self {
            text.append(digits[Int(byte >> 4)])
            text.append(digits[Int(byte & 15)])
        }
        return String(decoding: text, as: UTF8.self)
    }
}
