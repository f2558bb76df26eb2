import Foundation

/// One patient's rows of a table that imports write to.
struct ImportedTable {
    static let pictures: String = "objects"

    private let facts: ExportedTable?
    private let table: SQL
    private let patient: UUID
    private let connection: Connection

    init(_ relation: String, of patient: UUID, on connection: Connection) {
        facts = ExportedTable.all.first { $0.name == relation }
        (table, self.patient, self.connection) = (
            facts.map { "public.\(identifier: $0.name)" } ?? "storage.objects", patient, connection
        )
    }

    var key: String { facts?.key ?? "name" }

    private var owner: SQL { "\(identifier: facts?.owner ?? "patient_id")" }

    /// Imports run as the database's owner, so this is what keeps a patient's from deleting a practice's rows.
    private var isOurs: SQL {
        [ReadingRow.relation, AnswerRow.relation].contains(facts?.name)
            ? "(data_source like 'clinician%') = (auth.chart() is not null)" : "true"
    }

    func slot(of key: String) -> String { facts?.slot(of: key) ?? key }

    /// The keys of the rows on or near some days, or of all rows.
    func keys(on days: ClosedRange<Day>?) throws -> [String] {
        var near: SQL = ""
        // A corrected lab result can move to any day.
        if let days, let column = facts?.dayColumn, facts?.name != ReadingRow.relation {
            near =
                "and \(identifier: column) between \(days.lowerBound.advanced(by: -2)) and \(days.upperBound.advanced(by: 2))"
        }
        let isFact: SQL = facts?.name == ReadingRow.relation ? "and data_source <> 'calculated'" : ""
        return try connection.run(
            "select \(identifier: key) from \(table) where \(owner) = \(patient) \(near) \(isFact)"
        ).values.compactMap { $0[0] }
    }

    /// Inserts rows. Those of `replacing` that they do not equal go first, so that a repeat changes nothing.
    /// - Parameters:
    ///   - wanted: Limits the rows to some slots.
    ///   - isChecked: Whether triggers check and mark each row. If not, the importer has checked them, and they are
    ///     marked together.
    func write(
        _ rows: String, columns given: [String], only wanted: Set<String>?, isChecked: Bool, replacing keys: [String]
    ) throws {
        let writable = try connection.run(
            "select attname from pg_attribute where attrelid = \(table.rendered.text)::regclass and attnum > 0 and not attisdropped and attgenerated = ''"
        ).values.compactMap { $0[0] }
        let columns = writable.filter { given.contains($0) && $0 != facts?.owner ?? "patient_id" }.map {
            "\(identifier: $0)" as SQL
        }.joined(by: ", ")
        let slot: SQL = key == "id" ? "left(id::text, \(Slot.length))" : "\(identifier: key)::text"
        let fresh: SQL =
            "from json_populate_recordset(null::\(table), \(rows)) \(wanted.map { "where \(slot) in (select unnest(\(Array($0))::text[]))" as SQL } ?? "")"
        let stale: SQL = """
            delete from \(table) where \(owner) = \(patient) and \(isOurs) and \(identifier: key) = any(array(select \(identifier: key) from (
                select \(columns) from \(table) where \(owner) = \(patient) and \(identifier: key) = any(\(keys)) except select \(columns) \(fresh)) as differing))
            """
        try run(
            (keys.isEmpty ? [] : [stale]) + [
                "insert into \(table) (\(owner), \(columns)) select \(patient), \(columns) \(fresh) on conflict do nothing"
            ], isChecked: isChecked)
    }

    func empty(_ slots: Set<String>) throws {
        let keys = try keys(on: nil).filter { slots.contains(slot(of: $0)) }
        try run(
            ["delete from \(table) where \(owner) = \(patient) and \(isOurs) and \(identifier: key) = any(\(keys))"],
            isChecked: facts?.markSubject == nil)
    }

    private func run(_ changes: [SQL], isChecked: Bool) throws {
        let settings: [SQL] = [
            "set local wellpath.deriving to \(literal: isChecked ? "off" : "on")",
            "set local wellpath.restoring to 'on'",
        ]
        let marked = changes.map { change -> SQL in
            guard !isChecked, let subject = facts?.markSubject else { return change }
            return """
                with changed as (\(change) returning \(raw: subject)::text as subject, local_day)
                insert into derived.marks (patient_id, subject, day) select distinct \(patient)::uuid, subject, local_day from changed
                """
        }
        try connection.run(settings + marked)
    }
}
