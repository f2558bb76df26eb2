import Foundation
import Postgres
import WellPathCore
import WellPathRecords

/// Turns the imports that release 1.0.0 stored into batches and edits, without changing a row that the person sees.
///
/// That release kept each import as parts, which list finished rows and the slots that they fill, and showed the rows of
/// the newest import in each slot. It kept no edits, so those are found by comparing the parts with the fact tables.
struct LegacyImports {
    private struct Part: Decodable {
        let importId: UUID
        let id: UUID
        let relation: String
        let columns: [String]
        let isVerbatim: Bool
        /// `nil` for a preview that is not confirmed yet.
        let storedAt: Date?
        let practiceId: UUID?
        let zone: String
    }

    let ledger: SourceLedger

    private var connection: Connection { ledger.connection }
    private var patient: UserID { ledger.patient }

    func upgrade() throws {
        let parts = try connection.all(
            Part.self,
            """
            select import_id, part.id, relation, columns, is_verbatim, part.stored_at, practice_id,
                coalesce(profile #>> '{after,time_zone}', summary ->> 'time_zone', 'UTC') as zone
            from private.import_parts as part join private.imports on (imports.patient_id, imports.id) = (\(patient), import_id)
            where part.patient_id = \(patient) and is_legacy order by part.stored_at desc nulls first, part.id
            """)
        // The newest part in a slot supplied its rows, and each older one that had rows there is told so.
        var newer: [String: [Part]] = [:]
        var replaced: [UUID: BatchBuilders] = [:]
        for part in parts {
            let (rows, slots) = try content(of: part)
            let records = rows.compactMap { record(of: $0, in: part) }
            var builders = BatchBuilders()
            for (kind, record) in records {
                builders.add(record, as: kind)
                for later in part.storedAt == nil ? [] : newer[StableHash.prefix(of: record.id)] ?? [] {
                    replaced[later.id, default: BatchBuilders()].add(
                        replacedSlot: StableHash.prefix(of: record.id), of: kind, on: record.time.filingDay)
                }
            }
            try insert(builders, as: part)
            try keepVerbatimRows(of: part, rows)
            guard part.storedAt != nil, SourcedTable.relations.contains(part.relation) else { continue }
            try link(records.filter { newer[StableHash.prefix(of: $0.record.id)] == nil }, of: part)
            let filled = part.isVerbatim ? records.map { StableHash.prefix(of: $0.record.id) } : slots
            for slot in Set(filled) { newer[slot, default: []].append(part) }
        }
        for part in parts { if let builders = replaced[part.id] { try insert(builders, as: part) } }
    }

    private func row(of part: Part) -> SQL {
        "patient_id = \(patient) and import_id = \(part.importId) and id = \(part.id)"
    }

    private func content(of part: Part) throws -> (rows: [FactRow], slots: [String]) {
        let rows: SQL = part.relation == "objects" ? "'[]'" : "rows"
        let results = try connection.run([
            "select \(rows) from private.import_parts where \(row(of: part))",
            "select unnest(slots) from private.import_parts where \(row(of: part))",
        ])
        return (
            try JSON(parsing: Data((results[0].scalar ?? "[]").utf8)).array?.compactMap(\.object) ?? [],
            results[1].values.compactMap { $0[0] }
        )
    }

    /// An export's typed rows are not records of a source, and nor are rows that the database has yet to check.
    private func record(of row: FactRow, in part: Part) -> (kind: RecordKind, record: SourceRecord)? {
        let isSourced =
            !part.isVerbatim
            || (part.storedAt != nil && row["data_source"] == "import" && LegacyRow.isImported(row.text("id")))
        guard isSourced, let kind = RecordKind(of: row, in: part.relation) else { return nil }
        let zone = TimeZone(identifier: part.zone) ?? .gmt
        return LegacyRow.record(of: row, as: kind, in: zone, practice: part.practiceId, catalog: ledger.catalog).map {
            (kind, $0)
        }
    }

    /// A preview that is confirmed later counts as a new import.
    private func insert(_ builders: BatchBuilders, as part: Part) throws {
        let position = part.storedAt == nil ? 1 : StoredBatch.legacyPosition
        try ledger.batchTable.insert(builders.batches(at: position, storedAt: part.storedAt), into: part.importId)
    }

    /// What is left of a part is its list of the rows that an undo removes, now by their whole ids.
    private func keepVerbatimRows(of part: Part, _ rows: [FactRow]) throws {
        guard part.isVerbatim else {
            try connection.run("delete from private.import_parts where \(row(of: part))")
            return
        }
        let ids = rows.compactMap { $0["id"]?.string }
        try connection.run(
            """
            update private.import_parts set is_legacy = false, rows = case when stored_at is null then rows else '[]' end,
                slots = \(ids.isEmpty  ? "slots" : "\(ids)" as SQL)
            where \(row(of: part))
            """)
    }

    /// Marks the fact rows as coming from a source, and notes an edit for each that differs from its record or is gone.
    private func link(_ records: [(kind: RecordKind, record: SourceRecord)], of part: Part) throws {
        guard let first = records.first else { return }
        let facts = SourcedTable(kind: first.kind, connection: connection, patient: patient)
        // A part leaves out its nulls and defaults. The database spells a night's stages in its own way.
        let unset: FactRow = ["servings": .integer(1), "food_groups": [], "food_id": .null, "usda_fdc_id": .null]
        let compared = Set(part.columns + (first.kind == .food ? Array(unset.keys) : []))
            .subtracting(["id", "stages", "created_at", "data_source", "practice_id", "entered_by", "local_day"])
        let given: [JSON] = records.map { kind, record in
            let blank = Dictionary(uniqueKeysWithValues: compared.map { ($0, unset[$0] ?? .null) })
            return [
                "id": .string(record.id.sqlText), "kind": .string(kind.name), "day": record.row["local_day"] ?? .null,
                "time": .string(record.time.text), "mark": ["source_time": .string(record.time.text)],
                "row": .object(blank.merging(record.row.filter { compared.contains($0.key) }) { _, own in own }),
            ]
        }
        let list: SQL = """
            jsonb_to_recordset(\(JSON.array(given).text))
                as given (id uuid, kind text, day date, time text, mark jsonb, "row" jsonb)
            """
        let fact: SQL = "\(facts.table) as fact where fact.\(facts.owner) = \(patient) and fact.id = given.id"
        try connection.run([
            """
            insert into public.patient_record_edits (patient_id, id, state, kind, day, keys, changed_columns, row_values, is_applied)
            select \(patient), given.id, case
                    when found.stored is not null then 'kept'
                    when exists (select from public.patient_deleted_entries where patient_id = \(patient) and id = given.id) then 'deleted'
                    else 'erased' end,
                kind, day, array[given.id], coalesce(changed, '{}'), coalesce(stored, '{}'), false
            from \(list) left join lateral (
                select to_jsonb(fact) - 'patient_id' - 'user_id' as stored, array(
                    select key from jsonb_each(to_jsonb(jsonb_populate_record(fact, given."row"))) where value <> to_jsonb(fact) -> key
                ) as changed from \(fact) offset 0) as found on true
            where found.stored is null or cardinality(changed) > 0
            on conflict (patient_id, id) do update set is_typed = false, kind = excluded.kind, day = excluded.day, is_applied = false
            """,
            """
            update \(facts.table) as fact set source_time = given.time from \(list)
            where fact.\(facts.owner) = \(patient) and fact.id = any(\(records.map(\.record.id))) and fact.id = given.id
            """,
            """
            update public.patient_deleted_entries as deleted set entry = entry || given.mark from \(list)
            where patient_id = \(patient) and deleted.id = given.id
            """,
        ])
    }
}
