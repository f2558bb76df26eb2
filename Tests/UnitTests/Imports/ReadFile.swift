import Foundation
import Testing
import WellPathCore
import WellPathImport
import WellPathRecords

/// What a file would add to an empty record in UTC, worked out with no database.
struct ReadFile {
    private(set) var rows: [FactRow] = []
    private(set) var skipped: [String] = []
    /// What is listed as not kept.
    private(set) var unused: [String] = []
    /// The keys of the questions that must be answered first.
    private(set) var questions: [String] = []

    /// Each as in `2026-02-20 hs-CRP <0.3 mg/L`.
    var readings: Set<String> {
        Set(
            rows.map { row in
                let value = row.text("comparator") + (row["marker_value"]?.text ?? "")
                return "\(row.text("local_day")) \(row.text("marker_name")) \(value) \(row.text("marker_unit"))"
            })
    }

    init(_ text: String, answers: [String: String] = [:], zone: TimeZone = .gmt) throws {
        try self.init(Data(text.utf8), answers: answers, zone: zone)
    }

    init(_ bytes: Data, answers: [String: String] = [:], zone: TimeZone = .gmt) throws {
        let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
        try Self.write(Array(bytes), to: path)
        defer { try? FileManager.default.removeItem(at: path) }
        let context = ImportContext(
            catalog: catalog, zone: zone, zoneNames: [zone.identifier, "UTC"], now: today.midnight, birthDate: nil,
            answers: answers)
        let importer = Importer(context, patient: UUID(), scratch: path.deletingLastPathComponent().path)
        switch try importer.read(InputFile.all(at: path.path)) {
        case .parsed(let parsed):
            rows = try parsed.resolvedRows(in: context)
            skipped = parsed.summary.skipped.map(\.reason)
            unused = parsed.summary.unused.keys.sorted()
        case .asks(let asked): questions = asked.map(\.key)
        case .report: break
        }
    }

    /// A sample that starts with a form feed is a folder. Each of its files has one, and then its name on a line.
    static func write(_ bytes: [UInt8], to path: URL) throws {
        guard bytes.first == 0x0C else { return try Data(bytes).write(to: path) }
        try FileManager.default.createDirectory(at: path, withIntermediateDirectories: true)
        for part in bytes.split(separator: 0x0C) {
            let name = part.prefix { $0 != 0x0A }
            guard !name.isEmpty, name.allSatisfy({ $0 > 0x20 }) else { continue }
            let file = path.appending(path: String(decoding: name, as: UTF8.self).replacing("..", with: ""))
            // A damaged name may be none that a file can have.
            try? FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try? Data(part.dropFirst(name.count + 1)).write(to: file)
        }
    }
}

extension ParsedImport {
    /// Its records take the way that they would through the database, as text.
    func resolvedRows(in context: ImportContext) throws -> [FactRow] {
        var batches: [RecordKind: [StoredBatch]] = [:]
        for (place, content) in takeBatches() {
            #expect(!content.text.contains("\\u0000"), "PostgreSQL's JSON cannot hold this.")
            batches[place.kind, default: []].append(
                StoredBatch(
                    id: UUID(), day: place.day, origin: RecordOrigin(.files), importID: nil, position: place.file,
                    storedAt: context.now, content: try SourceBatch(text: content.text)))
        }
        return batches.flatMap { kind, stored in
            let days = stored.map(\.day)
            let all = days[0].advanced(by: -2)...days[days.count - 1].advanced(by: 2)
            return RecordResolver(kind, catalog: context.catalog).resolve(stored, on: all).rows
        }
    }
}
