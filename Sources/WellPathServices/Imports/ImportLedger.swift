import Foundation

/// Moves one import's parts into a patient's facts, and takes them out again. Use it inside one transaction.
struct ImportLedger {
    private struct Part: Decodable {
        let importId: UUID
        let id: UUID
        let relation: String
        let columns: [String]
        let firstDay: Day?
        let lastDay: Day?
        let isVerbatim: Bool
        let storedAt: Date?
    }

    private static let profileColumns: SQL =
        "display_name, birth_date, gender, reference_sex, activity_level, time_zone, region, preferred_units, hides_weight, own_answers"

    let connection: Connection
    let patient: UUID
    let id: UUID

    private var own: SQL { "patient_id = \(patient) and import_id = \(id)" }
    /// The patient's imports and each practice's never take over one another's rows.
    private var isAkin: SQL {
        "import_id in (select id from private.imports where patient_id = \(patient) and practice_id is not distinct from (select practice_id from private.imports where \(record)))"
    }
    private var record: SQL { "patient_id = \(patient) and id = \(id)" }

    /// Keeps a part for storing later.
    /// Verbatim rows may replace nothing, so those that the person has of their own are dropped.
    /// - Returns: How many of its rows are in the record already.
    func stage(_ given: ImportPart) throws -> Int {
        let table = ImportedTable(given.relation, of: patient, on: connection)
        let slots = Set(given.slots)
        let stored = try table.keys(on: given.isVerbatim ? nil : given.days).filter {
            slots.contains(table.slot(of: $0))
        }
        var part = given
        if given.isVerbatim, !stored.isEmpty {
            // A slot that another import speaks for is kept, in case that one is undone.
            let others = try connection.run(
                """
                select unnest(slots) from private.import_parts where patient_id = \(patient) and relation = \(given.relation) and stored_at is not null and \(isAkin)
                intersect select unnest(\(given.slots)::text[])
                """)
            let taken = Set(stored.map(table.slot(of:))).subtracting(others.values.compactMap { $0[0] })
            part.slots.removeAll(where: taken.contains)
            part.rows.removeAll { row in
                (try? JSON(parsing: Data(row.utf8)))?[table.key]?.string.map { taken.contains(table.slot(of: $0)) }
                    == true
            }
        }
        try connection.run(
            """
            insert into private.import_parts (patient_id, import_id, relation, columns, slots, rows, first_day, last_day, is_verbatim)
            values (\(patient), \(id), \(part.relation), \(part.columns), \(part.slots), \("[\(part.rows.joined(separator: ","))]"), \(part.days?.lowerBound),
                \(part.days?.upperBound), \(part.isVerbatim))
            """)
        return min(stored.count, given.rows.count)
    }

    /// Stores the parts that are waiting.
    func store(progress: (Double) throws -> Void) throws {
        try hold()
        try takeProfile()
        let parts = try parts(where: "\(own) and stored_at is null")
        for (index, part) in parts.enumerated() {
            try write(part, only: nil, replacing: !part.isVerbatim)
            try progress(Double(index + 1) / Double(parts.count))
        }
        try connection.run([
            // What a sync has now said again in full need not be kept.
            """
            delete from private.import_parts as old where \(own) and stored_at is not null and exists (
                select from private.import_parts as new
                where \(own) and stored_at is null and (new.relation, new.first_day) = (old.relation, old.first_day) and new.slots @> old.slots)
            """,
            // No other import can replace a picture, so there is no need for a second copy.
            "update private.import_parts set rows = '[]' where \(own) and relation = \(ImportedTable.pictures)",
            "update private.import_parts set stored_at = \(Date().iso8601) where \(own) and stored_at is null",
        ])
    }

    /// Gives each of this import's slots back to the newest other import that speaks for it, or else empties it.
    func undo() throws {
        try hold()
        var freed: [String: [String: Part]] = [:]
        for part in try parts(where: "\(own) and stored_at is not null") {
            freed[part.relation, default: [:]].merge(try slots(of: part).map { ($0, part) }) { newer, _ in newer }
        }
        for part in try parts(
            where:
                "patient_id = \(patient) and import_id <> \(id) and \(isAkin) and stored_at is not null and relation = any(\(Array(freed.keys)))"
        ) {
            // Only where this import replaced the other's rows is there anything to put back.
            let regained = try slots(of: part).filter { slot in
                guard let ours = freed[part.relation]?.removeValue(forKey: slot) else { return false }
                return !ours.isVerbatim && ours.storedAt ?? .distantPast > part.storedAt ?? .distantPast
            }
            if !regained.isEmpty { try write(part, only: Set(regained), replacing: true) }
        }
        for (relation, slots) in freed {
            try ImportedTable(relation, of: patient, on: connection).empty(Set(slots.keys))
        }
        try connection.run("delete from private.import_parts where \(own)")
        try restoreProfile()
    }

    /// Imports take turns with each other, and with refresh.
    private func hold() throws {
        try connection.run("select from public.users where id = \(patient) for no key update")
        try connection.beginBulkChange(of: patient)
    }

    private func takeProfile() throws {
        guard let given = try connection.run("select profile from private.imports where \(record)").scalar else {
            return
        }
        let before = try profile()
        try setProfile(given)
        try connection.run(
            "update private.imports set profile = \((["before": before, "after": try profile()] as JSON).text) where \(record)"
        )
    }

    /// What the person has changed since stays as they made it.
    private func restoreProfile() throws {
        guard let text = try connection.run("select profile from private.imports where \(record)").scalar else {
            return
        }
        let kept = try JSON(parsing: Data(text.utf8))
        let restored = (try profile().object ?? [:]).map { column, value in
            (column, value == kept["after"]?[column] ? kept["before"]?[column] ?? value : value)
        }
        try setProfile(JSON.object(Dictionary(restored) { $1 }).text)
        try connection.run("update private.imports set profile = null where \(record)")
    }

    private func profile() throws -> JSON {
        let row = try connection.run("select to_jsonb(users) from public.users where id = \(patient)").scalar ?? "{}"
        return try JSON(parsing: Data(row.utf8))
    }

    private func setProfile(_ row: String) throws {
        let columns = Self.profileColumns
        try connection.run([
            "set local wellpath.deriving to 'off'",
            "update public.users set (\(columns)) = (select \(columns) from jsonb_populate_record(null::public.users, \(row))) where id = \(patient)",
        ])
    }

    private func write(_ part: Part, only wanted: Set<String>?, replacing: Bool) throws {
        let table = ImportedTable(part.relation, of: patient, on: connection)
        let rows = try connection.run(
            "select rows from private.import_parts where patient_id = \(patient) and import_id = \(part.importId) and id = \(part.id)"
        ).scalar
        let days = part.firstDay.flatMap { first in part.lastDay.map { first...$0 } }
        let slots = try replacing ? wanted ?? Set(slots(of: part)) : []
        try table.write(
            rows ?? "[]", columns: part.columns, only: wanted, isChecked: part.isVerbatim,
            replacing: slots.isEmpty ? [] : try table.keys(on: days).filter { slots.contains(table.slot(of: $0)) })
    }

    /// The newest first.
    private func parts(where condition: SQL) throws -> [Part] {
        try connection.all(
            Part.self,
            "select import_id, id, relation, columns, first_day, last_day, is_verbatim, stored_at from private.import_parts where \(condition) order by stored_at desc, relation, first_day"
        )
    }

    private func slots(of part: Part) throws -> [String] {
        try connection.run(
            "select unnest(slots) from private.import_parts where patient_id = \(patient) and import_id = \(part.importId) and id = \(part.id)"
        )
        .values.compactMap { $0[0] }
    }
}
